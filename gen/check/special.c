/* Finds the values that a type's code singles out. If a comparison's operand is the same member in
 * two runs on random values, then the other operand, and its neighbours, are worth a trial. */
#include "base/digest.h"
#include "check/trial.h"

enum {
    FEWEST_BITS = 3, /* the coded rounds give a narrower member each of its values */
    MOST_VALUES = 64
};

/* The sample's own members, by their values. */
static GHashTable *index_members(const TsPart *value)
{
    GHashTable *members = g_hash_table_new(g_int64_hash, g_int64_equal);
    TS_EACH_SLOT(slot, value) {
        const TsField *field = slot->field;
        if (slot->count > 0 && ts_field_is_member(field) && ts_type_is_number(field->type) &&
            field->type->kind != TS_TYPE_BOOL && field->width_bits >= FEWEST_BITS && !field->sets)
            g_hash_table_insert(members, &slot->items->number, (void *)field);
    }
    return members;
}

TsList ts_trial_special_values(TsTrial *trial, GHashTable *suspects)
{
    TsChecker *checker = trial->checker;
    const GArray *contrasts = checker->machine->contrasts;
    g_autoptr(GHashTable) members = index_members(trial->sample.value);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    TsList values = {0};
    for (unsigned i = 0; i < contrasts->len && values.count < MOST_VALUES; i++) {
        const TsContrast *contrast = &g_array_index(contrasts, TsContrast, i);
        const TsField *field = g_hash_table_lookup(members, &contrast->value);
        /* A clash of these keys costs no more than a needless trial. */
        void *key = (void *)(uintptr_t)ts_mix((uintptr_t)contrast->node, (uintptr_t)field);
        if (!field || !g_hash_table_add(seen, key) || g_hash_table_add(suspects, key))
            continue;
        TsSpecialValue special = {field, contrast->other};
        ts_list_add(checker->arena, &values,
                    ts_arena_copy(checker->arena, &special, sizeof special));
    }
    return values;
}
