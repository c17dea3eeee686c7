/* The generated function that leads each selected id to the user's read function and core. */
#include "check/checker.h"

/* What a stand-in for a read function returns: the id that its counter and core have. */
static TsWord read_counter(void *context, const TsWord *arguments)
{
    const TsCounter *counter = context;
    return (TsWord){.bits = counter->id + (counter->cores > 1 ? arguments[0].bits : 0)};
}

typedef struct {
    TsMachine *machine;
    uint64_t timestamp;
    unsigned sample_count;
    uint64_t id;
    uint64_t value;
    TsSite site;
} Report;

static TsWord begin_moment(void *context, const TsWord *arguments)
{
    ((Report *)context)->timestamp = arguments[1].bits;
    return (TsWord){0};
}

static TsWord add_sample(void *context, const TsWord *arguments)
{
    Report *report = context;
    report->sample_count++;
    report->id = arguments[1].bits;
    report->value = arguments[2].bits;
    report->site = report->machine->site;
    return (TsWord){0};
}

static void plug_in(TsChecker *checker, TsCell cell, TsStandIn stand_in, Report *report)
{
    if (!cell.type || !cell.type->target)
        return;
    TsCEntity *function = TS_NEW(checker->machine->arena, TsCEntity, 1);
    *function = (TsCEntity){.kind = TS_ENTITY_FUNCTION, .name = "", .type = cell.type->target};
    ts_cell_write(cell, ts_machine_replace(checker->machine, function, stand_in, report));
}

static bool check_id(TsChecker *checker, const TsBackend *backend, const TsCounter *counter,
                     unsigned core)
{
    const uint64_t timestamp = UINT64_C(0x8877665544332211);
    TsMachine *machine = checker->machine;
    ts_machine_reset(machine);
    const char *name = backend->c.read_selected;
    Report report = {machine, .site = ts_function_site(checker, name)};
    unsigned id = counter->id + core;
    TsCell ids = ts_machine_new_cell(machine, ts_named_type(checker, "uint16_t"), "the selection");
    ts_cell_set(ids, id);
    TsCell cell = ts_machine_new_cell(machine, ts_named_type(checker, "tsm_report"), "the report");
    ts_cell_write(ts_cell_member(cell, "ids"), ids.at);
    ts_cell_set(ts_cell_member(cell, "id_count"), 1);
    plug_in(checker, ts_cell_member(cell, "begin"), begin_moment, &report);
    plug_in(checker, ts_cell_member(cell, "add"), add_sample, &report);
    TS_CALL(checker, name, cell.at, {.bits = timestamp});
    if (!machine->fault && report.timestamp == timestamp && report.sample_count == 1 &&
        report.id == id && report.value == id)
        return true;

    const char *expectation =
        TS_SAY(checker, "the schema gives that id to core %u of '%s'", core, counter->info.name);
    if (!ts_mismatch_fault(checker, &counter->info, "", expectation))
        ts_mismatch_at(
            checker, report.site, NULL,
            (TsMismatch){.message = TS_SAY(checker, "does not report the id %u from '%s'", id,
                                           counter->c_read),
                         .origin = &counter->info,
                         .expectation = expectation});
    return false;
}

void ts_check_sampling(TsChecker *checker, const TsBackend *backend)
{
    TS_EACH(const TsCategory, category, backend->categories)
        TS_EACH(TsCounter, counter, category->counters)
            ts_machine_replace(checker->machine, ts_syntax_find(checker->syntax, counter->c_read),
                               read_counter, counter);
    TS_EACH(const TsCategory, category, backend->categories)
        TS_EACH(const TsCounter, counter, category->counters)
            if (!check_id(checker, backend, counter, 0) ||
                (counter->cores > 1 && !check_id(checker, backend, counter, counter->cores - 1U)))
                return;
}
