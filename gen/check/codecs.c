/* Chooses the samples on which each type's encoder and decoder are tried. Inner types come first,
 * so a fault is reported at the type that has it, and not at all that hold it. */
#include "check/trial.h"
#include "layout/layout.h"

enum {
    LONG_COUNT = 259, /* needs a second byte */
    EVERY_STRING_SIZE = 40,
    MOST_CODED_PARTS = 1 << 11, /* beside the type's own fields */
    MOST_FOCUSED_FIELDS = 64,
    SMALL_ELEMENT_BYTES = 64,
};

typedef struct {
    TsTrial trial;
    unsigned faulty_halves;
} Series;

static void judge(Series *series, TsHalf half, bool (*judgement)(TsTrial *))
{
    if (!(series->faulty_halves & half) && !judgement(&series->trial))
        series->faulty_halves |= half;
}

static void try_recipe(Series *series, TsRecipe recipe, bool tries_guards)
{
    const TsSample *sample = &series->trial.sample;
    if (series->faulty_halves == (TS_ENCODING | TS_DECODING))
        return;
    ts_sample_make(&series->trial.sample, series->trial.type, recipe);
    if (sample->is_too_large)
        return;
    bool is_encodable = !recipe.is_swapped && !recipe.is_noisy;
    if (is_encodable)
        judge(series, TS_ENCODING, ts_trial_encodes);
    if (sample->misfit)
        return;
    judge(series, TS_DECODING, ts_trial_decodes);
    if (tries_guards) {
        judge(series, TS_ENCODING, ts_trial_encoder_guards);
        judge(series, TS_DECODING, ts_trial_decoder_guards);
    }
}

/* The least length at which there are that many codes with half of their bits set. */
static unsigned code_bits_for(size_t code_count)
{
    unsigned half = 1;
    for (uint64_t codes = 2; codes < code_count; half++)
        codes = codes * (2 * half + 1) * 2 / (half + 1);
    return 2 * half;
}

/* Shows that each bit of the value has its own place, and no other bit reaches that place. */
static void try_wiring(Series *series, TsRecipe recipe, size_t bit_count)
{
    const TsSample *sample = &series->trial.sample;
    bool is_small = sample->part_count <= sample->value->slot_count + MOST_CODED_PARTS;
    recipe.fill = is_small ? TS_FILL_CODED : TS_FILL_RANDOM;
    recipe.code_bits = recipe.fill == TS_FILL_CODED ? code_bits_for(bit_count) : 2;
    for (recipe.round = 0; recipe.round < recipe.code_bits; recipe.round++)
        try_recipe(series, recipe, false);
    for (recipe.fill = TS_FILL_ZEROS; is_small && recipe.fill <= TS_FILL_ONES; recipe.fill++)
        try_recipe(series, recipe, false);
}

/* Each part that varies is, in turn, the only one that is there, and the only one that is not. */
static void try_shapes(Series *series, TsRecipe full)
{
    try_recipe(series, (TsRecipe){0}, true);
    try_recipe(series, (TsRecipe){.elements = 1, .characters = LONG_COUNT}, false);
    size_t tried = 0;
    TS_EACH(const TsField, field, series->trial.type->fields) {
        if (field->kind != TS_FIELD_VALUE || field->size_bytes >= 0 ||
            tried++ >= MOST_FOCUSED_FIELDS)
            continue;
        try_recipe(series, (TsRecipe){.characters = 1, .focus = field, .focus_elements = 3}, false);
        full.focus = field;
        try_recipe(series, full, false);
        if (ts_field_is_list(field) && field->type->least_bytes <= SMALL_ELEMENT_BYTES)
            try_recipe(series, (TsRecipe){.focus = field, .focus_elements = LONG_COUNT}, false);
    }
}

static void try_special_values(Series *series, TsRecipe recipe)
{
    TsMachine *machine = series->trial.checker->machine;
    g_autoptr(GHashTable) suspects = g_hash_table_new(NULL, NULL);
    TsList specials = {0};
    for (recipe.round = 1; recipe.round <= 2; recipe.round++) {
        g_autoptr(GArray) contrasts = g_array_new(FALSE, FALSE, sizeof(TsContrast));
        machine->contrasts = contrasts;
        try_recipe(series, recipe, false);
        if (!series->trial.sample.is_too_large)
            specials = ts_trial_special_values(&series->trial, suspects);
        machine->contrasts = NULL;
        if (g_hash_table_size(suspects) == 0)
            return;
    }
    TS_EACH(const TsSpecialValue, special, specials) {
        recipe.chosen = special->field;
        for (uint64_t step = 0; step < 3; step++) {
            recipe.chosen_number = special->number - 1 + step;
            try_recipe(series, recipe, false);
        }
    }
}

static void try_strings(Series *series)
{
    uint64_t capacity = ts_string_capacity(series->trial.type->string);
    for (unsigned size = 0; size <= MIN(capacity, EVERY_STRING_SIZE); size++)
        try_recipe(series, (TsRecipe){.round = size, .characters = size},
                   size == MIN(capacity, 3) || size == MIN(capacity, EVERY_STRING_SIZE / 2 + 1));
    try_recipe(series, (TsRecipe){.characters = MIN(capacity, LONG_COUNT)}, false);
    if (capacity <= UINT16_MAX && ts_named_type(series->trial.checker, "size_t")->size_bytes > 2)
        try_recipe(series, (TsRecipe){.characters = (unsigned)capacity + 1}, false);
}

static void try_record(Series *series, TsRecipe full, size_t bit_count)
{
    const TsType *type = series->trial.type;
    if (type->kind != TS_TYPE_UNION && bit_count > 0) {
        try_wiring(series, full, bit_count);
        try_special_values(series, full);
    }
    try_recipe(series, full, true);
    TsRecipe recipe = full;
    TS_EACH(const TsType, option, type->cases) {
        recipe.option = option;
        try_recipe(series, recipe, false);
    }
    if (!type->is_fixed)
        try_shapes(series, full);
    recipe = full;
    for (recipe.carried = 1; type->needs_writer && recipe.carried <= 8; recipe.carried++) {
        recipe.round = recipe.carried;
        try_recipe(series, recipe, true);
    }
}

static void try_type(Series *series)
{
    TsTrial *trial = &series->trial;
    const TsType *type = trial->type;
    if (!ts_trial_find_sample(trial, (TsRecipe){0})) {
        ts_mismatch(
            trial->checker,
            (TsMismatch){.severity = TS_WARNING,
                         .message = TS_SAY(
                             trial->checker, "the functions of '%s' are not checked, since %s",
                             type->info.name,
                             trial->sample.is_too_large ? "even its least value is too large to try"
                                                        : "no value was found that it can hold"),
                         .origin = &type->info});
        return;
    }
    TsRecipe full = trial->sample.recipe;
    if (type->kind == TS_TYPE_STRING)
        try_strings(series);
    else
        try_record(series, full, trial->sample.bit_count);
    full.is_noisy = true;
    for (full.round = 0; full.round < (type->schema->stream.magic ? 4U : 2U); full.round++) {
        full.fill = full.round == 0 ? TS_FILL_ONES : TS_FILL_RANDOM;
        full.is_swapped = full.round >= 2;
        try_recipe(series, full, false);
    }
}

static void claim_functions(TsChecker *checker, const TsType *type)
{
    const char *const names[] = {type->c.measure, type->c.put, type->c.encode, type->c.decode};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i])
            ts_machine_set_owner(checker->machine, ts_syntax_find(checker->syntax, names[i]), type);
    TS_EACH(const TsField, field, type->fields)
        if (field->c_next)
            ts_machine_set_owner(checker->machine, ts_syntax_find(checker->syntax, field->c_next),
                                 type);
    checker->machine->subject = type;
}

void ts_check_codecs(TsChecker *checker, const TsSchema *schema)
{
    Series series;
    ts_trial_init(&series.trial, checker);
    const char *const makers[] = {schema->c.writer, schema->c.cursor, schema->c.reader};
    for (size_t i = 0; i < G_N_ELEMENTS(makers) && checker->error_count == 0; i++)
        if (makers[i])
            ts_trial_has_initial_state(&series.trial, schema, makers[i]);
    TS_EACH(const TsType, type, schema->types) {
        series.trial.type = type;
        claim_functions(checker, type);
        series.faulty_halves = ts_trial_faulty_halves(&series.trial);
        if (type->kind >= TS_TYPE_STRING)
            try_type(&series);
        g_hash_table_insert(checker->faulty_halves, (void *)type,
                            GUINT_TO_POINTER(series.faulty_halves));
    }
    ts_trial_clear(&series.trial);
}
