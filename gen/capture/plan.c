#include "capture/plan.h"

#include <stdlib.h>

typedef struct {
    TsArena *arena;
    bool is_swapped;
    GHashTable *plans; /* of each type that a field holds */
    GHashTable *slots; /* of each field that others depend on */
} Planner;

static void plan_type(Planner *planner, const TsType *type, TsPlan *plan);

static bool is_big_endian(const TsSchema *schema, bool is_swapped)
{
    return schema->is_big_endian != (is_swapped && schema->stream.magic);
}

TsLoad ts_load_whole(unsigned width_bytes, bool is_big_endian)
{
    return (TsLoad){.mask = ts_bit_mask(width_bytes * 8),
                    .shift = is_big_endian && width_bytes > 0 ? 64 - width_bytes * 8 : 0,
                    .width_bytes = width_bytes,
                    .is_big_endian = is_big_endian};
}

TsLoad ts_load_field(const TsField *field, bool is_swapped)
{
    const TsField *word = field->word ? field->word : field;
    TsLoad load =
        ts_load_whole(word->type->width_bytes, is_big_endian(field->owner->schema, is_swapped));
    load.shift += field->low_bit;
    load.mask = ts_bit_mask(field->width_bits);
    load.sign = field->type->is_signed ? UINT64_C(1) << (field->width_bits - 1) : 0;
    return load;
}

static unsigned slot_of(const Planner *planner, const TsField *field)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(planner->slots, field));
}

static unsigned new_slot(Planner *planner, TsPlan *plan, const TsField *field)
{
    g_hash_table_insert(planner->slots, (void *)field, GUINT_TO_POINTER(plan->slot_count));
    return plan->slot_count++;
}

static const TsPlan *shared_plan(Planner *planner, const TsType *type)
{
    TsPlan *plan = g_hash_table_lookup(planner->plans, type);
    if (!plan) {
        plan = TS_NEW(planner->arena, TsPlan, 1);
        g_hash_table_insert(planner->plans, (void *)type, plan);
        plan_type(planner, type, plan);
    }
    return plan;
}

static void add_run_number(Planner *planner, TsPlan *plan, const TsField *field, GArray *steps)
{
    /* A union has chosen its case by the tag already. */
    if (field->role == TS_ROLE_TAG)
        return;
    TsStep step = {.field = field,
                   .offset_bytes = field->run_offset_bytes,
                   .load = ts_load_field(field, planner->is_swapped)};
    if (field->role == TS_ROLE_CONSTANT) {
        step.kind = TS_STEP_CONSTANT;
    } else if (!ts_field_is_member(field)) {
        step.kind = TS_STEP_HELPER;
        step.slot = new_slot(planner, plan, field);
    }
    g_array_append_val(steps, step);
}

static void add_run_part(Planner *planner, TsPlan *plan, const TsField *field, GArray *steps)
{
    if (field->run_offset_bytes == 0) {
        TsStep run = {.kind = TS_STEP_RUN, .field = field, .size_bytes = field->run_size_bytes};
        g_array_append_val(steps, run);
    }
    if (field->kind == TS_FIELD_VALUE)
        add_run_number(planner, plan, field, steps);
    TS_EACH(const TsField, bit_field, field->bit_fields)
        add_run_number(planner, plan, bit_field, steps);
}

static TsStep step_for(Planner *planner, TsPlan *plan, const TsField *field)
{
    const TsType *type = field->type;
    TsStep step = {.kind = TS_STEP_FIELD,
                   .field = field,
                   .count_slot = slot_of(planner, field->count_field),
                   .flag_slot = slot_of(planner, field->flag_field),
                   .offset_slot = slot_of(planner, field->offset_field),
                   .table_slot = slot_of(planner, field->table),
                   .base_slot = slot_of(planner, field->base)};
    if (field->kind != TS_FIELD_VALUE) {
        step.kind = TS_STEP_PLACE;
        step.slot = new_slot(planner, plan, field);
    } else if (field->sized_by && field->presence == TS_ALWAYS && !ts_field_is_pooled(field)) {
        step.kind = TS_STEP_CARRIED;
    }
    if (field->table)
        step.entry = ts_load_field(field->table, planner->is_swapped);

    if (type && ts_type_is_number(type))
        step.load = ts_load_field(field, planner->is_swapped);
    else if (type && type->kind == TS_TYPE_STRING)
        step.load = ts_load_whole(
            type->string->length_bytes,
            is_big_endian(type->schema ? type->schema : field->owner->schema, planner->is_swapped));
    else if (type)
        step.plan = shared_plan(planner, type);
    return step;
}

/* Of two packets that share an id, the empty one comes first. */
static int compare_choices(const void *left_choice, const void *right_choice)
{
    const TsPlan *left = left_choice;
    const TsPlan *right = right_choice;
    if (left->id != right->id)
        return left->id < right->id ? -1 : 1;
    return (left->type->least_bytes > 0) - (right->type->least_bytes > 0);
}

static void plan_choices(Planner *planner, TsList types, TsPlan *plan)
{
    TsPlan *choices = TS_NEW(planner->arena, TsPlan, types.count);
    for (size_t i = 0; i < types.count; i++)
        plan_type(planner, types.items[i], &choices[i]);
    qsort(choices, types.count, sizeof *choices, compare_choices);
    plan->choices = choices;
    plan->choice_count = types.count;
}

static void plan_type(Planner *planner, const TsType *type, TsPlan *plan)
{
    *plan = (TsPlan){.type = type, .id = type->id, .slot_count = 1};
    if (type->kind == TS_TYPE_UNION) {
        plan->tag =
            ts_load_whole(type->width_bytes, is_big_endian(type->schema, planner->is_swapped));
        plan_choices(planner, type->cases, plan);
        return;
    }
    g_autoptr(GArray) steps = g_array_sized_new(FALSE, FALSE, sizeof(TsStep), 1);
    TS_EACH(const TsField, field, type->fields) {
        if (field->is_in_run) {
            add_run_part(planner, plan, field, steps);
        } else {
            TsStep step = step_for(planner, plan, field);
            g_array_append_val(steps, step);
        }
    }
    plan->steps = ts_arena_copy(planner->arena, steps->data, steps->len * sizeof(TsStep));
    plan->step_count = steps->len;
}

const TsPlan *ts_plan_stream(TsArena *arena, const TsSchema *schema, bool is_swapped)
{
    g_autoptr(GHashTable) plans = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) slots = g_hash_table_new(NULL, NULL);
    Planner planner = {arena, is_swapped, plans, slots};
    TsPlan *plan = TS_NEW(arena, TsPlan, 1);
    plan_type(&planner, schema->stream.header, plan);
    plan_choices(&planner, schema->stream.packets, plan);
    return plan;
}
