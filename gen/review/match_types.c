/* Decides which types and members are the same in both versions, even under other names. */
#include "review/rules.h"

#include <inttypes.h>
#include <string.h>

/* A count, offset, flag or table is known by what it describes, whatever it is called. */
static const char *key_job(TsComparison *comparison, const TsNode *node)
{
    const TsField *field = node->field;
    if (field->role == TS_ROLE_ID || field->role == TS_ROLE_LENGTH)
        return field->role == TS_ROLE_ID ? "id" : "length";
    const TsNode *subject = node->subject;
    if (!subject || !subject->partner)
        return NULL;
    return ts_arena_printf(comparison->arena, "%d %d %p", field->kind, field->role,
                           (const void *)(node->is_old ? subject : subject->partner));
}

static const char *shape_of(TsComparison *comparison, const TsField *field)
{
    return ts_arena_printf(comparison->arena, "%d %u %u %d %d %d %" PRId64,
                           ts_type_is_number(field->type) ? field->type->kind == TS_TYPE_FLOAT
                                                          : (int)field->type->kind,
                           field->width_bits, field->low_bit, field->role, field->multiplicity,
                           field->presence, field->word ? 0 : field->size_bytes);
}

static bool stands_alone(const TsNode *node)
{
    return !node->is_implied && !node->is_opened && !node->field->subject;
}

static const char *key_place(TsComparison *comparison, const TsNode *node)
{
    if (!stands_alone(node) || node->field->offset_bytes < 0)
        return NULL;
    return ts_arena_printf(comparison->arena, "%" PRId64 " %s", node->field->offset_bytes,
                           shape_of(comparison, node->field));
}

/* The next field from `*index` on that stands alone, or NULL if one with a partner comes first. */
static TsNode *next_stray(const TsNode *record, size_t *index)
{
    while (*index < record->children.count) {
        TsNode *node = record->children.items[*index];
        if (node->partner)
            break;
        ++*index;
        if (stands_alone(node))
            return node;
    }
    return NULL;
}

/* Pairs fields of one shape that lie equally far behind the start, or behind two partners. */
static void match_neighbours(TsComparison *comparison, const TsNode *old, const TsNode *new)
{
    for (size_t i = 0; i < old->children.count; i++) {
        const TsNode *anchor = i > 0 ? ((const TsNode *)old->children.items[i - 1])->partner : NULL;
        if (i > 0 && (!anchor || anchor->parent != new))
            continue;
        size_t j = anchor ? anchor->index + 1 : 0;
        for (TsNode *before, *after;
             (before = next_stray(old, &i)) && (after = next_stray(new, &j));)
            if (!strcmp(shape_of(comparison, before->field), shape_of(comparison, after->field)))
                ts_link(before, after);
    }
}

static const char *key_field_doc(TsComparison *comparison, const TsNode *node)
{
    return stands_alone(node) ? ts_key_doc(comparison, node) : NULL;
}

static bool holds_a_namesake(const TsType *record, GHashTable *names)
{
    TS_EACH(const TsField, field, record->fields) {
        if (field->info.name && g_hash_table_contains(names, field->info.name))
            return true;
        TS_EACH(const TsField, bit_field, field->bit_fields)
            if (g_hash_table_contains(names, bit_field->info.name))
                return true;
    }
    return false;
}

/* Fields that move into a record of their own, or out of one, may keep their bytes. Returns the
 * children of `node`, with those of each such record among them. */
static TsList open_records(TsComparison *comparison, const TsNode *node)
{
    g_autoptr(GHashTable) stray_names = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(const TsNode, other, node->partner->children)
        if (!other->partner)
            g_hash_table_add(stray_names, (char *)other->info->name);
    TsList fields = {0};
    TS_EACH(TsNode, child, node->children) {
        const TsField *field = child->field;
        child->is_opened = !child->partner && field->kind == TS_FIELD_VALUE &&
                           field->type->kind == TS_TYPE_RECORD &&
                           field->type->schema == field->owner->schema &&
                           field->type->extent == TS_EXTENT_CLOSED &&
                           field->multiplicity == TS_ONE && field->presence == TS_ALWAYS &&
                           !ts_field_is_pooled(field) && holds_a_namesake(field->type, stray_names);
        if (child->is_opened)
            ts_node_add_members(comparison, child, field->type);
        else
            ts_list_add(comparison->arena, &fields, child);
        TS_EACH(const TsNode, inner, child->children)
            ts_list_add(comparison->arena, &fields, inner);
    }
    return fields;
}

/* Returns whether any field is left without a partner. */
static bool release_helpers(const TsNode *node)
{
    bool has_unpaired = false;
    TS_EACH(TsNode, child, node->children) {
        TsNode *partner = child->partner;
        if (partner && child->field->subject && partner->field->subject &&
            strcmp(child->field->subject->info.name, partner->field->subject->info.name) != 0)
            child->partner = partner->partner = NULL;
        has_unpaired |= !child->partner;
    }
    return has_unpaired;
}

static bool are_equal_constants(const TsNode *one, const TsNode *other)
{
    return one && other && one->field->role == TS_ROLE_CONSTANT &&
           other->field->role == TS_ROLE_CONSTANT &&
           one->field->constant == other->field->constant &&
           one->field->width_bits == other->field->width_bits;
}

/* Where two equal constants have changed places, only their names have. */
static void keep_constants_in_place(const TsNode *old, const TsNode *new)
{
    for (size_t i = 0; i < MIN(old->children.count, new->children.count); i++) {
        TsNode *before = old->children.items[i];
        TsNode *after = new->children.items[i];
        if (before->partner != after && !before->field->word && !after->field->word &&
            are_equal_constants(before, after) && are_equal_constants(before, before->partner) &&
            are_equal_constants(after, after->partner) &&
            before->partner->index == after->partner->index) {
            ts_link(after->partner, before->partner);
            ts_link(before, after);
        }
    }
}

static void match_fields(TsComparison *comparison, TsNode *old, TsNode *new)
{
    ts_match_names(comparison, old->children, new->children);
    keep_constants_in_place(old, new);
    if (!release_helpers(old) || !release_helpers(new))
        return;
    TsList old_fields = open_records(comparison, old);
    TsList new_fields = open_records(comparison, new);
    if (old_fields.count != old->children.count || new_fields.count != new->children.count)
        ts_match(comparison, old_fields, new_fields, ts_key_name);
    ts_match(comparison, old->children, new->children, key_place);
    match_neighbours(comparison, old, new);
    ts_match(comparison, old->children, new->children, key_field_doc);
    ts_match(comparison, old->children, new->children, key_job);
    /* The second turn finds the offset of a table that the first has paired. */
    ts_match(comparison, old->children, new->children, key_job);
    ts_match(comparison, old_fields, new_fields, ts_key_name);
}

static const char *key_code(TsComparison *comparison, const TsNode *node)
{
    return ts_decimal(comparison, node->kind == TS_NODE_CASE ? node->type->id : node->value->value);
}

/* Two types with no partner are one if the same field has them. */
static void match_field_types(TsComparison *comparison, const TsNode *field)
{
    if (!field->partner || !field->field->type->schema)
        return;
    TsNode *old = ts_node_of(comparison, field->field->type);
    TsNode *new = ts_node_of(comparison, field->partner->field->type);
    if (new && !old->partner && !new->partner && old->type->kind == new->type->kind &&
        !old->is_implied && !new->is_implied) {
        ts_link(old, new);
        ts_match_members(comparison, old, new);
    }
}

void ts_match_members(TsComparison *comparison, TsNode *old, TsNode *new)
{
    if (old->type->kind >= TS_TYPE_RECORD) {
        match_fields(comparison, old, new);
        TS_EACH(const TsNode, field, old->children)
            if (!comparison->is_trial)
                match_field_types(comparison, field);
        return;
    }
    ts_match_names(comparison, old->children, new->children);
    ts_match(comparison, old->children, new->children, key_code);
    ts_match(comparison, old->children, new->children, ts_key_doc);
    TS_EACH(TsNode, child, old->children)
        if (child->kind == TS_NODE_CASE && child->partner)
            ts_match_members(comparison, child, child->partner);
}

const char *ts_key_packet_id(TsComparison *comparison, const TsNode *packet)
{
    /* Id fields can be reordered, and one that only a single version has is 0 in the other. */
    uint64_t parts[2 * TS_MOST_ID_PARTS] = {0};
    TsList id_fields = packet->type->schema->stream.id_fields;
    for (size_t i = 0; i < id_fields.count; i++) {
        const TsNode *partner = ts_node_of(comparison, id_fields.items[i])->partner;
        size_t slot = packet->is_old ? i : TS_MOST_ID_PARTS + i;
        TsList old_fields = partner && partner->is_old
                                ? partner->field->owner->schema->stream.id_fields
                                : (TsList){0};
        for (size_t old = 0; old < old_fields.count; old++)
            if (old_fields.items[old] == partner->field)
                slot = old;
        parts[slot] = packet->type->id_parts[i];
    }
    g_autofree char *key = g_base64_encode((const guchar *)parts, sizeof parts);
    return ts_key_within_parent(comparison, packet, key);
}

/* An empty packet may share its id with another. */
static const char *key_packet(TsComparison *comparison, const TsNode *node)
{
    return ts_arena_printf(comparison->arena, "%s %d", ts_key_packet_id(comparison, node),
                           node->type->fields.count == 0);
}

static const char *key_contents(TsComparison *comparison, const TsNode *node)
{
    if (node->is_implied)
        return NULL;
    const TsType *type = node->type;
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%d %" PRIu64 " %s", type->kind, type->least_bytes,
                    type->string ? type->string->charset : "");
    TS_EACH(const TsNode, child, node->children)
        g_string_append_printf(key, " %s", child->info->name);
    return ts_key_within_schema(comparison, node, key->str);
}

static const char *key_written_name(TsComparison *comparison, const TsNode *node)
{
    return node->is_implied ? NULL : ts_key_name(comparison, node);
}

static TsList nodes_where(TsComparison *comparison, TsList nodes, bool has_partner)
{
    TsList chosen = {0};
    TS_EACH(const TsNode, node, nodes)
        if ((node->partner != NULL) == has_partner)
            ts_list_add(comparison->arena, &chosen, node);
    return chosen;
}

/* Pairs found on the way have their members matched at once, so the list is drawn up first. */
static void match_members_of(TsComparison *comparison, TsList old)
{
    TsList paired = nodes_where(comparison, old, true);
    TS_EACH(TsNode, node, paired)
        ts_match_members(comparison, node, node->partner);
}

void ts_match_types(TsComparison *comparison)
{
    const TsList *old = comparison->old.nodes;
    const TsList *new = comparison->new.nodes;
    ts_match_names(comparison, old[TS_NODE_TYPE], new[TS_NODE_TYPE]);
    ts_match(comparison, old[TS_NODE_TYPE], new[TS_NODE_TYPE], key_written_name);
    match_members_of(comparison, old[TS_NODE_TYPE]);

    ts_match_names(comparison, old[TS_NODE_HEADER], new[TS_NODE_HEADER]);
    match_members_of(comparison, old[TS_NODE_HEADER]);
    ts_match_names(comparison, old[TS_NODE_PACKET], new[TS_NODE_PACKET]);
    ts_match(comparison, old[TS_NODE_PACKET], new[TS_NODE_PACKET], key_packet);
    ts_match(comparison, old[TS_NODE_PACKET], new[TS_NODE_PACKET], ts_key_doc);
    match_members_of(comparison, old[TS_NODE_PACKET]);

    TsList left = nodes_where(comparison, old[TS_NODE_TYPE], false);
    ts_match(comparison, left, new[TS_NODE_TYPE], key_contents);
    ts_match(comparison, left, new[TS_NODE_TYPE], ts_key_doc);
    match_members_of(comparison, left);
}
