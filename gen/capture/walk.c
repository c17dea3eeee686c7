/* Each function takes the place where its part begins, and returns where it ends, or NULL. */
#include "capture/walk.h"

#include "layout/layout.h"

#include <inttypes.h>

/* Offsets may overlap, so without a budget a small packet could stand for a vast one. */
enum {
    BUDGET_PER_BYTE = 8,
    BUDGET_FLOOR_BYTES = 64
};

static const uint8_t *walk_record(TsWalker *walker, const TsPlan *plan, const TsField *field,
                                  const uint8_t *at);

void ts_walker_clear(TsWalker *walker)
{
    g_free(walker->nodes);
    g_free(walker->slots);
    g_free(walker->fault);
}

G_GNUC_PRINTF(3, 4)
static const uint8_t *fail(TsWalker *walker, const uint8_t *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(walker->fault);
    walker->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    walker->fault_offset_bytes = (size_t)(at - walker->start);
    return NULL;
}

static size_t bytes_left(const TsWalker *walker, const uint8_t *at)
{
    return (size_t)(walker->end - at);
}

static const uint8_t *fail_short(TsWalker *walker, const uint8_t *at, const char *name,
                                 uint64_t needed_bytes)
{
    return fail(walker, at, "'%s' needs %" PRIu64 " bytes, and the packet has %zu left", name,
                needed_bytes, bytes_left(walker, at));
}

static const uint8_t *skip(TsWalker *walker, const uint8_t *at, const char *name, uint64_t size)
{
    return size <= bytes_left(walker, at) ? at + size : fail_short(walker, at, name, size);
}

static bool grow_nodes(TsWalker *walker, const uint8_t *at, size_t count)
{
    if (walker->node_count + count > TS_MOST_NODES) {
        fail(walker, at, "it holds more values than the limit of %d", TS_MOST_NODES);
        return false;
    }
    walker->node_room = MIN(TS_MOST_NODES, 2 * (walker->node_count + count));
    walker->nodes = g_renew(TsNode, walker->nodes, walker->node_room);
    return true;
}

static inline bool reserve_nodes(TsWalker *walker, const uint8_t *at, size_t count)
{
    return walker->node_count + count <= walker->node_room || grow_nodes(walker, at, count);
}

static inline TsNode *add_node(TsWalker *walker, const TsField *field, TsNodeKind kind)
{
    TsNode *node = &walker->nodes[walker->node_count++];
    *node = (TsNode){.field = field, .kind = kind};
    return node;
}

static void close_node(TsWalker *walker, size_t index)
{
    walker->nodes[index].inner_count = (uint32_t)(walker->node_count - index - 1);
}

static inline const uint8_t *walk_number(TsWalker *walker, const TsStep *step, const uint8_t *at)
{
    const TsField *field = step->field;
    TsLoad load = field->sized_by ? ts_load_whole(walker->carried[field->sized_by->index],
                                                  step->load.is_big_endian)
                                  : step->load;
    const uint8_t *next = skip(walker, at, field->info.name, load.width_bytes);
    if (next)
        add_node(walker, field, TS_NODE_NUMBER)->number = ts_load(&load, at);
    return next;
}

static const uint8_t *walk_string(TsWalker *walker, const TsStep *step, const uint8_t *at)
{
    const TsStringFormat *format = step->field->type->string;
    const char *name = step->field->info.name;
    const char *text = (const char *)at + format->length_bytes;
    size_t left = bytes_left(walker, at);
    uint64_t length = 0;
    if (!skip(walker, at, name, MAX(format->length_bytes, format->fixed_bytes)))
        return NULL;
    if (format->length_bytes > 0) {
        length = ts_load(&step->load, at);
        if (length < format->is_terminated)
            return fail(walker, at, "the length of '%s' is 0, but must count a terminator", name);
        length -= format->is_terminated;
    } else {
        length = strnlen(text, format->fixed_bytes > 0 ? format->fixed_bytes : left);
    }

    uint64_t size = ts_string_size(format, length);
    uint64_t filled = format->length_bytes + length;
    if (step->field->is_trimmed_tail && size == left + walker->trim_bytes && filled <= left)
        size = left;
    if (size > left)
        return fail_short(walker, at, name, size);
    if (format->is_terminated && filled < size && text[length] != '\0')
        return fail(walker, at, "'%s' does not end in a zero byte", name);
    TsNode *node = add_node(walker, step->field, TS_NODE_TEXT);
    node->text = text;
    node->count = (uint32_t)length;
    return at + size;
}

static inline const uint8_t *walk_union(TsWalker *walker, const TsStep *step, const uint8_t *at)
{
    const TsPlan *plan = step->plan;
    if (!skip(walker, at, plan->type->info.name, plan->tag.width_bytes))
        return NULL;
    uint64_t tag = ts_load(&plan->tag, at);
    const TsPlan *choice = ts_plan_choose(plan, tag);
    if (!choice)
        return fail(walker, at, "'%s' has no case with the tag %" PRIu64, plan->type->info.name,
                    tag);
    size_t index = walker->node_count;
    at = walk_record(walker, choice, step->field, at);
    if (at)
        walker->nodes[index].count = (uint32_t)(choice - plan->choices);
    return at;
}

/* Leaves no node if it fails. */
static inline const uint8_t *walk_element(TsWalker *walker, const TsStep *step, const uint8_t *at)
{
    size_t index = walker->node_count;
    if (!step->plan && !reserve_nodes(walker, at, 1))
        return NULL;
    switch (step->field->type->kind) {
    case TS_TYPE_UNION:
        at = walk_union(walker, step, at);
        break;
    case TS_TYPE_RECORD:
        at = walk_record(walker, step->plan, step->field, at);
        break;
    case TS_TYPE_STRING:
        return walk_string(walker, step, at);
    default:
        return walk_number(walker, step, at);
    }
    if (!at)
        walker->node_count = index;
    return at;
}

/* Leaves `at` for where an offset leads, and pays for what was read since the last such jump.
 * `slots` is where the record's own slots begin. */
static const uint8_t *follow(TsWalker *walker, const TsStep *step, size_t slots, const uint8_t *at,
                             uint64_t offset)
{
    const uint8_t *base = walker->start + walker->slots[slots + step->base_slot];
    uint64_t cost = (uint64_t)(at - walker->landed) + 1;
    if (offset > bytes_left(walker, base))
        return fail(walker, base, "the offset %" PRIu64 " of '%s' leads out of the packet", offset,
                    step->field->info.name);
    if (cost > walker->budget_bytes)
        return fail(walker, walker->landed, "its offsets lead to the same bytes again and again");
    walker->budget_bytes -= cost;
    return walker->landed = base + offset;
}

static const uint8_t *walk_entry(TsWalker *walker, const TsStep *step, size_t slots,
                                 const uint8_t *at, uint64_t index)
{
    const uint8_t *table = walker->start + walker->slots[slots + step->table_slot];
    uint64_t offset = ts_load(&step->entry, table + index * step->entry.width_bytes);
    at = follow(walker, step, slots, at, offset);
    return at ? walk_element(walker, step, at) : NULL;
}

static const uint8_t *walk_list(TsWalker *walker, const TsStep *step, size_t slots,
                                const uint8_t *at)
{
    const TsField *field = step->field;
    size_t index = walker->node_count;
    add_node(walker, field, TS_NODE_LIST);
    uint64_t count = 0;
    if (field->multiplicity == TS_TO_THE_END) {
        while (at < walker->end && (at = walk_element(walker, step, at)))
            count++;
    } else {
        uint64_t wanted =
            field->count_field ? walker->slots[slots + step->count_slot] : field->count;
        while (count < wanted && (at = field->table ? walk_entry(walker, step, slots, at, count)
                                                    : walk_element(walker, step, at)))
            count++;
    }
    walker->nodes[index].count = (uint32_t)count;
    close_node(walker, index);
    return at;
}

static bool is_present(const TsWalker *walker, const TsStep *step, size_t slots, const uint8_t *at)
{
    switch (step->field->presence) {
    case TS_IF_BYTES_REMAIN:
        return at < walker->end;
    case TS_IF_FLAG:
        return walker->slots[slots + step->flag_slot] != 0;
    case TS_IF_OFFSET:
        return walker->slots[slots + step->offset_slot] != 0;
    default:
        return true;
    }
}

/* A table or a base. */
static const uint8_t *walk_place(TsWalker *walker, const TsStep *step, size_t slots,
                                 const uint8_t *at)
{
    walker->slots[slots + step->slot] = (uint64_t)(at - walker->start);
    uint64_t count = step->field->count_field ? walker->slots[slots + step->count_slot] : 0;
    return skip(walker, at, step->field->info.name,
                MIN(count, UINT32_MAX) * step->load.width_bytes);
}

static const uint8_t *walk_field(TsWalker *walker, const TsStep *step, size_t slots,
                                 const uint8_t *at)
{
    const TsField *field = step->field;
    if (!is_present(walker, step, slots, at)) {
        add_node(walker, field, TS_NODE_ABSENT);
        return at;
    }
    if (field->offset_field &&
        !(at = follow(walker, step, slots, at, walker->slots[slots + step->offset_slot])))
        return NULL;
    if (step->kind == TS_STEP_PLACE)
        return walk_place(walker, step, slots, at);
    return field->multiplicity == TS_ONE ? walk_element(walker, step, at)
                                         : walk_list(walker, step, slots, at);
}

static const uint8_t *check_constant(TsWalker *walker, const TsStep *step, const uint8_t *run,
                                     const uint8_t *at)
{
    const TsField *field = step->field;
    uint64_t found = ts_load(&step->load, run + step->offset_bytes) & step->load.mask;
    uint64_t expected = field->constant & step->load.mask;
    if (found != expected)
        return fail(walker, run + step->offset_bytes, "'%s' is 0x%" PRIx64 ", not 0x%" PRIx64,
                    field->info.name, found, expected);
    if (field->tells_byte_order)
        add_node(walker, field, TS_NODE_NUMBER)->number = found;
    return at;
}

static size_t open_slots(TsWalker *walker, const TsPlan *plan, const uint8_t *at)
{
    size_t slots = walker->slot_count;
    walker->slot_count += plan->slot_count;
    if (walker->slot_count > walker->slot_room) {
        walker->slot_room = 2 * walker->slot_count;
        walker->slots = g_renew(uint64_t, walker->slots, walker->slot_room);
    }
    walker->slots[slots] = (uint64_t)(at - walker->start);
    return slots;
}

static const uint8_t *walk_record(TsWalker *walker, const TsPlan *plan, const TsField *field,
                                  const uint8_t *at)
{
    size_t index = walker->node_count;
    if (!reserve_nodes(walker, at, plan->step_count + 1))
        return NULL;
    TsNode *record = add_node(walker, field, TS_NODE_RECORD);
    record->type = plan->type;
    record->offset_bytes = (uint32_t)(at - walker->start);

    size_t slots = open_slots(walker, plan, at);
    const uint8_t *run = at;
    const TsStep *last = plan->steps + plan->step_count;
    for (const TsStep *step = plan->steps; at && step < last; step++) {
        if (G_LIKELY(step->kind == TS_STEP_MEMBER)) {
            add_node(walker, step->field, TS_NODE_NUMBER)->number =
                ts_load(&step->load, run + step->offset_bytes);
        } else if (step->kind == TS_STEP_RUN) {
            run = at;
            at = skip(walker, at, plan->type->info.name, step->size_bytes);
        } else if (step->kind == TS_STEP_CARRIED) {
            at = walk_number(walker, step, at);
        } else if (step->kind == TS_STEP_HELPER) {
            walker->slots[slots + step->slot] = ts_load(&step->load, run + step->offset_bytes);
        } else if (step->kind == TS_STEP_CONSTANT) {
            at = check_constant(walker, step, run, at);
        } else {
            at = walk_field(walker, step, slots, at);
            /* The field's own nodes took the room that was reserved for the remaining steps. */
            if (at && !reserve_nodes(walker, at, (size_t)(last - step)))
                at = NULL;
        }
    }
    walker->slot_count = slots;
    close_node(walker, index);
    return at;
}

bool ts_walk(TsWalker *walker, const TsPlan *plan, const uint8_t *data, size_t size_bytes)
{
    walker->start = walker->landed = data;
    walker->end = data + size_bytes;
    walker->trim_bytes = plan->type->trim_bytes;
    walker->budget_bytes = BUDGET_PER_BYTE * (uint64_t)size_bytes + BUDGET_FLOOR_BYTES;
    return walk_record(walker, plan, NULL, data) != NULL;
}
