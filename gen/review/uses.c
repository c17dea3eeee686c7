#include "review/uses.h"

const TsUses *ts_uses_of(const TsNode *type)
{
    return &(type->kind == TS_NODE_CASE ? type->parent : type)->uses;
}

bool ts_may_grow(const TsNode *old)
{
    return ts_uses_of(old)->sequel != TS_SEQUEL_READ &&
           ts_uses_of(old->partner)->sequel != TS_SEQUEL_READ;
}

bool ts_trades_with_reserved(const TsNode *old, const TsNode *new)
{
    return old->type->kind == new->type->kind &&
           (old->type->kind == TS_TYPE_RECORD || (old->type->is_fixed && new->type->is_fixed)) &&
           old->uses.reserved_bytes != new->uses.reserved_bytes &&
           old->type->least_bytes + old->uses.reserved_bytes ==
               new->type->least_bytes + new->uses.reserved_bytes;
}

int64_t ts_least_pooled_bytes(const TsField *field)
{
    if (!field->offset_field || field->presence != TS_ALWAYS)
        return 0;
    return (int64_t)field->type->least_bytes * ts_fixed_count(field);
}

/* The reserved bytes from the field at `index` on, up to the next part that a reader looks at. */
static uint32_t reserved_from(const TsType *type, size_t *index)
{
    uint32_t size_bytes = 0;
    for (; *index < type->fields.count; ++*index) {
        const TsField *field = type->fields.items[*index];
        if (field->kind == TS_FIELD_RESERVED)
            size_bytes += field->count;
        else if (field->kind != TS_FIELD_BASE || field->is_base)
            break;
    }
    return size_bytes;
}

static uint32_t reserved_after(const TsField *field)
{
    size_t index = 0;
    while (field->owner->fields.items[index++] != field)
        continue;
    return reserved_from(field->owner, &index);
}

/* Otherwise the type and its holder might both lay claim to the same spare bytes. */
static bool keeps_reserved_after(const TsNode *holder, const TsField *field)
{
    TS_EACH(const TsNode, node, holder->children)
        if (node->field == field && node->partner)
            return reserved_after(field) == reserved_after(node->partner->field);
    return false;
}

/* What follows the field at `index`, within its record. */
static TsUses describe_use(const TsNode *holder, size_t index)
{
    TsList fields = holder->type->fields;
    const TsField *field = fields.items[index];
    if (!field->table && ts_fixed_count(field) != 1)
        return (TsUses){.sequel = TS_SEQUEL_READ};
    if (ts_field_is_pooled(field))
        return (TsUses){.sequel = TS_SEQUEL_IGNORED};

    size_t next = index + 1;
    uint32_t reserved_bytes = reserved_from(holder->type, &next);
    TsUses use = {.reserved_bytes = field->presence == TS_ALWAYS ? reserved_bytes : 0};
    if (next < fields.count)
        use.sequel = ts_field_is_pooled(fields.items[next]) ? TS_SEQUEL_IGNORED : TS_SEQUEL_READ;
    if (reserved_bytes > 0 && use.sequel != TS_SEQUEL_READ)
        use.sequel = keeps_reserved_after(holder, field) ? TS_SEQUEL_IGNORED : TS_SEQUEL_READ;
    return use;
}

static void note_fields(const TsComparison *comparison, const TsNode *holder)
{
    const TsUses *outer = ts_uses_of(holder);
    int64_t spare_bytes = outer->spare_bytes;
    for (size_t i = holder->type->fields.count; i-- > 0;) {
        const TsField *field = holder->type->fields.items[i];
        if (field->type && !ts_type_is_number(field->type)) {
            TsUses use = describe_use(holder, i);
            TsUses *all = &ts_node_of(comparison, field->type)->uses;
            all->sequel = MAX(all->sequel, MAX(use.sequel, outer->sequel));
            all->spare_bytes = all->is_used ? MIN(all->spare_bytes, spare_bytes) : spare_bytes;
            all->reserved_bytes =
                all->is_used ? MIN(all->reserved_bytes, use.reserved_bytes) : use.reserved_bytes;
            all->is_used = true;
        }
        spare_bytes += ts_least_pooled_bytes(field);
    }
}

/* A type that no field uses is the user's to frame: back to back, if both versions can be. */
static void note_own_frame(TsNode *node)
{
    const TsType *other = node->partner ? node->partner->type : node->type;
    if (node->kind == TS_NODE_PACKET)
        node->uses.spare_bytes = -(int64_t)node->type->trim_bytes;
    else if (node->type->extent == TS_EXTENT_CLOSED && other->extent == TS_EXTENT_CLOSED)
        node->uses.sequel = TS_SEQUEL_READ;
}

/* Backwards, each type is met after all that use it. */
void ts_note_uses(const TsComparison *comparison, const TsTree *tree)
{
    TsList closure = tree->root->schema->closure;
    for (size_t i = closure.count; i-- > 0;) {
        const TsSchema *schema = closure.items[i];
        for (size_t j = schema->types.count; j-- > 0;) {
            TsNode *node = ts_node_of(comparison, schema->types.items[j]);
            if (node->kind != TS_NODE_CASE && !node->uses.is_used)
                note_own_frame(node);
            note_fields(comparison, node);
        }
    }
}
