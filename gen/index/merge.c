#include "index/merge.h"

enum {
    AMBIGUOUS = TS_INDEX_NONE - 1
};

typedef struct {
    TsArena *arena;
    GArray *entities;
    TsTable by_anchor;
    TsTable by_place;
    TsTable by_linkage;
    TsTable linked_in_file;
    TsTable outsiders;
} Merger;

static uint32_t add_entity(Merger *merger, TsIndexEntity entity)
{
    g_array_append_val(merger->entities, entity);
    return merger->entities->len - 1;
}

static void place_declaration(Merger *merger, uint32_t file, const TsEntryDeclaration *declaration,
                              const TsTarget *target)
{
    uint32_t unused = TS_INDEX_NONE;
    uint32_t *linked =
        target->linkage ? ts_table_at(&merger->by_linkage, target->linkage) : &unused;
    uint32_t *entity = ts_table_at(&merger->by_anchor, declaration->anchor);
    // Linkage says nothing of constraints, so two functions of one file may share it.
    bool is_first_in_file = target->kind != TS_INDEX_FUNCTION || !target->linkage ||
                            ts_table_add(&merger->linked_in_file, ts_mix(target->linkage, file));
    if (*entity == TS_INDEX_NONE && !declaration->is_definition && *linked < AMBIGUOUS &&
        is_first_in_file)
        *entity = *linked;
    if (*entity == TS_INDEX_NONE) {
        *entity =
            add_entity(merger, (TsIndexEntity){target->kind, {file, declaration->offset}, NULL});
        *linked = *linked == TS_INDEX_NONE ? *entity : AMBIGUOUS;
    }
    *ts_table_at(&merger->by_place, target->place) = *entity;
}

static uint32_t find_entity(Merger *merger, const TsEntryParts *entry, const TsTarget *target)
{
    uint32_t entity = ts_table_get(&merger->by_place, target->place);
    if (entity == TS_INDEX_NONE && target->linkage)
        entity = ts_table_get(&merger->by_linkage, target->linkage);
    if (entity < AMBIGUOUS)
        return entity;
    if (!target->outside_name)
        return TS_INDEX_NONE;
    const char *name = entry->strings + target->outside_name;
    uint32_t *outsider = ts_table_at(&merger->outsiders, ts_digest_text(name));
    if (*outsider == TS_INDEX_NONE)
        *outsider = add_entity(merger, (TsIndexEntity){target->kind, {TS_INDEX_NONE, 0}, name});
    return *outsider;
}

static const TsIndexExpansion *read_expansion(TsArena *arena, const char *name, uint32_t parent)
{
    TsIndexExpansion *expansion = TS_NEW(arena, TsIndexExpansion, 1);
    const char *type = name + strlen(name) + 1;
    *expansion = (TsIndexExpansion){name, type, type + strlen(type) + 1, parent};
    return expansion;
}

static void translate(Merger *merger, const TsEntryParts *entry, TsIndexFile *file)
{
    // One place before the first lets TS_INDEX_NONE, plus one, stand for itself.
    g_autofree uint32_t *entities = g_new(uint32_t, entry->head.target_count + 1);
    entities[0] = TS_INDEX_NONE;
    for (uint32_t i = 0; i < entry->head.target_count; i++)
        entities[i + 1] = find_entity(merger, entry, &entry->targets[i]);

    file->declaration_count = entry->head.declaration_count;
    TsIndexDeclaration *declarations =
        TS_NEW(merger->arena, TsIndexDeclaration, file->declaration_count);
    file->declarations = declarations;
    for (size_t i = 0; i < file->declaration_count; i++) {
        const TsEntryDeclaration *from = &entry->declarations[i];
        declarations[i] = (TsIndexDeclaration){
            from->offset, entities[from->target + 1], from->is_definition,
            from->expansion ? read_expansion(merger->arena, entry->strings + from->expansion,
                                             entities[from->parent + 1])
                            : NULL};
    }
    file->references = entry->references;
    file->reference_count = entry->head.reference_count;
    for (size_t i = 0; i < file->reference_count; i++)
        entry->references[i].entity = entities[entry->references[i].entity + 1];
    file->relations = entry->relations;
    for (uint32_t i = 0; i < entry->head.relation_count; i++) {
        TsIndexRelation relation = entry->relations[i];
        relation.subject = entities[relation.subject + 1];
        relation.object = entities[relation.object + 1];
        if (relation.subject != TS_INDEX_NONE && relation.object != TS_INDEX_NONE)
            entry->relations[file->relation_count++] = relation;
    }
}

void ts_merge(TsArena *arena, const TsEntryParts *entries, TsIndexFile *files, TsIndex *index)
{
    g_autoptr(GArray) entities = g_array_sized_new(FALSE, FALSE, sizeof(TsIndexEntity), 1);
    Merger merger = {.arena = arena, .entities = entities};
    for (int definitions = 1; definitions >= 0; definitions--) {
        for (uint32_t file = 0; file < index->file_count; file++) {
            const TsEntryParts *entry = &entries[file];
            for (uint32_t i = 0; i < entry->head.declaration_count; i++) {
                const TsEntryDeclaration *declaration = &entry->declarations[i];
                if ((declaration->is_definition != 0) == definitions)
                    place_declaration(&merger, file, declaration,
                                      &entry->targets[declaration->target]);
            }
        }
    }
    for (size_t file = 0; file < index->file_count; file++)
        translate(&merger, &entries[file], &files[file]);
    index->entities = ts_arena_copy(arena, entities->data, entities->len * sizeof(TsIndexEntity));
    index->entity_count = entities->len;
    ts_table_clear(&merger.by_anchor);
    ts_table_clear(&merger.by_place);
    ts_table_clear(&merger.by_linkage);
    ts_table_clear(&merger.linked_in_file);
    ts_table_clear(&merger.outsiders);
}
