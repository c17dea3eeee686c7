#include "index/sight.h"

#include "index/spelling.h"

enum {
    NEARBY_BYTES = 200
};

/* Among repeats of a macro or typedef the choice must not follow the order of the unit. */
static bool is_preferred(const TsSight *sight, const TsDeclared *a, const TsDeclared *b,
                         const TsDeclared *meant)
{
    if (a->spot.node == b->spot.node)
        return a == meant;
    if (a->spot.node == sight->node || b->spot.node == sight->node)
        return a->spot.node == sight->node;
    return strcmp(a->spot.node->path, b->spot.node->path) < 0;
}

/* It is a type's definition, or else the first. */
TsDeclared *ts_sight_anchor(const TsSight *sight, const TsDeclared *declared)
{
    TsDeclared *anchor = NULL;
    for (TsDeclared *other = declared->first; other; other = other->next) {
        if (!sight->is_visible[other->spot.node->number])
            continue;
        if (declared->kind == TS_INDEX_MACRO || declared->kind == TS_INDEX_TYPEDEF) {
            anchor = !anchor || is_preferred(sight, other, anchor, declared) ? other : anchor;
            continue;
        }
        if (declared->kind == TS_INDEX_NAMESPACE || declared->kind > TS_INDEX_ENUM ||
            other->is_definition)
            return other;
        anchor = anchor ? anchor : other;
    }
    return anchor;
}

static void note_intruder(const TsSight *sight, TsDeclared *declared)
{
    ts_unit_clash(sight->reading, sight->root,
                  (TsClash){sight->node, declared->spot.node,
                            ts_declared_name(sight->reading, declared), false});
}

TsDeclared *ts_sight_resolve(const TsSight *sight, CXCursor cursor)
{
    const TsClang *clang = sight->reading->clang;
    TsDeclared *declared = ts_facts_find(sight->reading, sight->facts, cursor);
    TsDeclared *anchor = declared ? ts_sight_anchor(sight, declared) : NULL;
    if (declared && !anchor && declared->kind != TS_INDEX_NAMESPACE &&
        ts_unit_spot(sight->reading, clang->getCursorLocation(clang->getCanonicalCursor(cursor)))
            .node) {
        note_intruder(sight, declared);
    }
    return anchor;
}

/* The first template of that name, if none that is in sight can come before `offset`. */
static TsDeclared *find_intruder(const TsSight *sight, uint64_t name, uint32_t offset)
{
    uint32_t last = ts_table_get(&sight->facts->by_name, name);
    if (last == TS_INDEX_NONE)
        return NULL;
    TsDeclared *intruder = NULL;
    for (TsDeclared *other = sight->facts->declared.items[last]; other; other = other->namesake) {
        if (!sight->is_visible[other->spot.node->number])
            intruder = other;
        else if (other->spot.node != sight->node || other->spot.offset <= offset)
            return NULL;
    }
    return intruder;
}

/* Broken code keeps few references, and yet how much of it is lost depends on its other names. */
static void check_around_error(const TsSight *sight, uint32_t offset)
{
    const char *text = sight->node->text;
    uint32_t at = offset;
    while (at > 0 && offset - at < NEARBY_BYTES && text[at - 1] != '\n')
        at--;
    while (at < offset + NEARBY_BYTES && text[at] && text[at] != '\n') {
        uint32_t length = (uint32_t)ts_identifier_length(text + at);
        // The name at the error was not found at all. Of the others, templates decide the grammar.
        TsDeclared *intruder = length && at != offset && text[at + length] == '<'
                                   ? find_intruder(sight, ts_digest(text + at, length), at)
                                   : NULL;
        if (intruder)
            note_intruder(sight, intruder);
        at += MAX(length, 1);
    }
}

void ts_sight_check(const TsSight *sight)
{
    // A header is read once in a unit, perhaps after declarations that only another root has.
    TS_EACH(TsDeclared, declared, sight->facts->files[sight->node->number].borrowed)
        if (!ts_sight_anchor(sight, declared))
            note_intruder(sight, declared);
    const GArray *errors = sight->reading->error_offsets[sight->node->number];
    if (sight->reading->hosts[sight->node->number] == sight->root)
        for (guint i = 0; errors && i < errors->len; i++)
            check_around_error(sight, g_array_index(errors, uint32_t, i));
}

TsList ts_sight_turn(TsSight *sight, const TsRoot *root, TsArena *arena)
{
    memset(sight->is_visible, 0, sight->reading->project->nodes.count * sizeof *sight->is_visible);
    sight->root = root;
    sight->is_visible[root->node->number] = true;
    TsList files = {0};
    ts_list_add(arena, &files, root->node);
    for (size_t next = 0; next < files.count; next++) {
        const TsNode *file = files.items[next];
        TS_EACH(TsNode, header, sight->facts->files[file->number].included) {
            if (!sight->is_visible[header->number])
                ts_list_add(arena, &files, header);
            sight->is_visible[header->number] = true;
        }
    }
    return files;
}
