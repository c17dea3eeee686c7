/* The rules for declared types, the bodies of packets, and constants. */
#include "review/rules.h"
#include "review/uses.h"

#include <string.h>

static void compare_type(TsComparison *comparison, TsNode *old, TsNode *new);

static const char *code_of(TsComparison *comparison, const TsNode *node)
{
    if (node->kind == TS_NODE_PACKET)
        return ts_key_packet_id(comparison, node);
    return ts_decimal(comparison, node->kind == TS_NODE_CASE ? node->type->id : node->value->value);
}

/* Gives `effect` to each node that one version alone has, if the other has another use for its id,
 * tag or value. */
static void blame_reused_codes(TsComparison *comparison, TsList nodes, TsList others,
                               unsigned effect)
{
    g_autoptr(GHashTable) taken = NULL;
    TS_EACH(const TsNode, node, nodes) {
        if (node->partner || !node->fate)
            continue;
        if (!taken) {
            taken = g_hash_table_new(g_str_hash, g_str_equal);
            TS_EACH(const TsNode, other, others)
                g_hash_table_add(taken, (char *)code_of(comparison, other));
        }
        if (g_hash_table_contains(taken, code_of(comparison, node))) {
            node->fate->effects |= effect;
            node->fate->detail = "reused";
        }
    }
}

static void blame_unpaired(TsList nodes, unsigned effect)
{
    TS_EACH(const TsNode, node, nodes)
        if (!node->partner && node->fate)
            node->fate->effects |= effect;
}

static void compare_coded(TsComparison *comparison, TsList old, TsList new, TsCompare compare)
{
    ts_compare_each(comparison, old, new, compare);
    blame_reused_codes(comparison, old, new, TS_BREAKS_NEW_READER);
    blame_reused_codes(comparison, new, old, TS_BREAKS_OLD_READER);
}

static void compare_value(TsComparison *comparison, TsNode *old, TsNode *new)
{
    ts_compare_numbers(comparison, old, "value-changed", TS_BREAKS_WIRE, old->value->value,
                       new->value->value);
}

static void compare_enum(TsComparison *comparison, TsNode *old, TsNode *new)
{
    /* The fields of this type say what its size does to the wire. */
    bool is_same_in_c = g_bit_storage(old->type->width_bytes * 8 - 1) ==
                        g_bit_storage(new->type->width_bytes * 8 - 1);
    if (!comparison->is_trial)
        ts_compare_numbers(comparison, old, "enum-resized",
                           is_same_in_c ? TS_EXTENDS : TS_BREAKS_SOURCE, old->type->width_bytes,
                           new->type->width_bytes);
    compare_coded(comparison, old->children, new->children, compare_value);
}

static void compare_union(TsComparison *comparison, TsNode *old, TsNode *new)
{
    ts_compare_numbers(comparison, old, "tag-resized", TS_BREAKS_WIRE, old->type->width_bytes,
                       new->type->width_bytes);
    compare_coded(comparison, old->children, new->children, compare_type);
    /* A case has no length, so a reader cannot skip one that it does not know. */
    blame_unpaired(old->children, TS_BREAKS_NEW_READER);
    blame_unpaired(new->children, TS_BREAKS_OLD_READER);
}

static void compare_body(TsComparison *comparison, TsNode *node)
{
    static const char *const declared[] = {[TS_DECLARES_NOTHING] = "nothing",
                                           [TS_DECLARES_LABEL] = "labels",
                                           [TS_DECLARES_EVENT_CLASS] = "event classes",
                                           [TS_DECLARES_COUNTERS] = "counters"};
    const TsType *old = node->type;
    const TsType *new = node->partner->type;
    size_t finding_count = comparison->findings.count;
    ts_compare_fields(comparison, node, node->partner);
    /* An example has to follow its fields. */
    if (finding_count == comparison->findings.count &&
        !ts_data_are_equal(old->example, new->example))
        ts_found(comparison, node, "example-changed", 0);
    ts_compare_texts(comparison, node, "declares-changed",
                     old->declares ? TS_CHANGES_MEANING : TS_EXTENDS, declared[old->declares],
                     declared[new->declares]);
    ts_compare_texts(comparison, node, "c-struct-changed", TS_EXTENDS, old->bound_struct,
                     new->bound_struct);
}

static bool has_wide_numbers(const TsType *type)
{
    TS_EACH(const TsField, field, type->fields)
        if (field->type && ts_type_is_number(field->type) && field->type->width_bytes > 1)
            return true;
    return type->string && type->string->length_bytes > 1;
}

static void compare_byte_order(TsComparison *comparison, const TsNode *node, const TsSchema *old,
                               const TsSchema *new, bool matters)
{
    static const char *const orders[] = {"little-endian", "big-endian"};
    unsigned effects = (old->stream.magic ? 0 : TS_BREAKS_OLD_READER) |
                       (new->stream.magic ? 0 : TS_BREAKS_NEW_READER);
    ts_compare_texts(comparison, node, "byte-order-changed", TS_EXTENDS | (matters ? effects : 0),
                     orders[old->is_big_endian], orders[new->is_big_endian]);
}

static void compare_type(TsComparison *comparison, TsNode *old, TsNode *new)
{
    if (!ts_are_partners(comparison, old->type->schema, new->type->schema) &&
        has_wide_numbers(old->type))
        compare_byte_order(comparison, old, old->type->schema, new->type->schema, true);
    switch (old->type->kind) {
    case TS_TYPE_ENUM:
        compare_enum(comparison, old, new);
        return;
    case TS_TYPE_STRING:
        ts_compare_string(comparison, old);
        return;
    case TS_TYPE_UNION:
        compare_union(comparison, old, new);
        return;
    case TS_TYPE_CASE:
        ts_compare_numbers(comparison, old, "case-tag-changed", TS_BREAKS_WIRE, old->type->id,
                           new->type->id);
        break;
    case TS_TYPE_PACKET:
        ts_compare_framing(comparison, old);
        break;
    default:
        break;
    }
    compare_body(comparison, old);
}

static TsNode *copy_for_trial(TsComparison *comparison, const TsType *type)
{
    TsNode *node = ts_arena_copy(comparison->arena, ts_node_of(comparison, type), sizeof *node);
    node->children = (TsList){0};
    ts_node_add_members(comparison, node, type);
    return node;
}

unsigned ts_try_types(TsComparison *comparison, const TsType *old, const TsType *new)
{
    if (old->kind != new->kind)
        return TS_BREAKS_WIRE;
    char *key = ts_arena_printf(comparison->arena, "%p %p", (const void *)old, (const void *)new);
    unsigned effects = GPOINTER_TO_UINT(g_hash_table_lookup(comparison->trials, key));
    if (effects)
        return effects;

    TsComparison trial = *comparison;
    trial.findings = (TsList){0};
    trial.is_trial = true;
    TsNode *old_node = copy_for_trial(&trial, old);
    TsNode *new_node = copy_for_trial(&trial, new);
    ts_link(old_node, new_node);
    ts_match_members(&trial, old_node, new_node);
    compare_type(&trial, old_node, new_node);

    effects = TS_EXTENDS;
    TS_EACH(const TsFinding, finding, trial.findings) {
        effects |= finding->effects & ~(unsigned)TS_BREAKS_SOURCE;
        /* In another enum, a value that is missing or has another name means something else. */
        if (finding->old && finding->old->kind == TS_NODE_VALUE && finding == finding->old->fate)
            effects |= TS_CHANGES_MEANING;
    }
    g_hash_table_insert(comparison->trials, key, GUINT_TO_POINTER(effects));
    return effects;
}

static const char *key_bytes(TsComparison *comparison, const TsNode *node)
{
    const TsBytes *bytes = &node->constant->bytes;
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, bytes->data, bytes->size_bytes);
    return ts_arena_strdup(comparison->arena, digest);
}

/* Bytes that differ only because the layout does are explained by the findings on the layout. */
static void compare_constant(TsComparison *comparison, TsNode *old, TsNode *new)
{
    if (strcmp(key_bytes(comparison, old), key_bytes(comparison, new)) != 0 &&
        (!ts_data_are_equal(old->constant->value, new->constant->value) ||
         !ts_are_partners(comparison, old->constant->type, new->constant->type)))
        ts_found(comparison, old, "constant-changed", TS_CHANGES_MEANING);
}

static void compare_byte_orders(TsComparison *comparison)
{
    TS_EACH(const TsNode, node, comparison->old.nodes[TS_NODE_SCHEMA]) {
        if (!node->partner || node->schema->is_big_endian == node->partner->schema->is_big_endian)
            continue;
        bool matters = false;
        TS_EACH(const TsType, type, node->schema->types)
            matters |= has_wide_numbers(type);
        compare_byte_order(comparison, node, node->schema, node->partner->schema, matters);
    }
}

void ts_compare_types(TsComparison *comparison)
{
    const TsList *old = comparison->old.nodes;
    const TsList *new = comparison->new.nodes;
    ts_note_uses(comparison, &comparison->old);
    ts_note_uses(comparison, &comparison->new);
    ts_match_names(comparison, old[TS_NODE_CONSTANT], new[TS_NODE_CONSTANT]);
    ts_match(comparison, old[TS_NODE_CONSTANT], new[TS_NODE_CONSTANT], key_bytes);

    compare_byte_orders(comparison);
    ts_compare_each(comparison, old[TS_NODE_TYPE], new[TS_NODE_TYPE], compare_type);
    compare_coded(comparison, old[TS_NODE_PACKET], new[TS_NODE_PACKET], compare_type);
    ts_compare_each(comparison, old[TS_NODE_CONSTANT], new[TS_NODE_CONSTANT], compare_constant);
}
