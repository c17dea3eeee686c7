#include "index/rounds.h"

#include "base/parallel.h"
#include "index/trail.h"
#include "index/unit.h"
#include "index/verdict.h"
#include "index/worker.h"

#include <unistd.h>

enum {
    // A unit takes about a second for each megabyte that it hosts, and the real library one more.
    LEAST_UNIT_SECONDS = 30,
    BYTES_PER_UNIT_SECOND = 32 << 10,
};

struct TsRounds {
    TsLedger *ledger;
    TsProject *project;
    TsArena *arena;
    TsClang clang;
    TsClashes *clashes;
    TsList unplanned; // roots
    GQueue units;
    GQueue retries; // units that failed, or their halves
    size_t share_bytes;
    unsigned fault_count;
    bool has_failed;
};

static void add_roots(TsRounds *rounds, TsList nodes)
{
    TS_EACH(TsNode, node, nodes) {
        TsList guests = {0};
        TS_EACH(TsNode, file, node->closure)
            if (file->host == node && ts_is_input(rounds->project, file) &&
                !rounds->ledger->entries[file->number])
                ts_list_add(rounds->arena, &guests, file);
        if (guests.count == 0)
            continue;
        if (!rounds->clashes)
            rounds->clashes = ts_clashes_find(rounds->project);
        ts_list_add(
            rounds->arena, &rounds->unplanned,
            ts_root_new(rounds->project, node, guests, ts_clashes_terms(rounds->clashes, node)));
    }
}

/* Headers that their host did not read, or that have lost it, become roots themselves. */
static void rehost(TsRounds *rounds, const TsRoot *root)
{
    TsList left = {0};
    TS_EACH(TsNode, guest, root->guests)
        if (!rounds->ledger->entries[guest->number])
            ts_list_add(rounds->arena, &left, guest);
    if (left.count)
        add_roots(rounds, ts_project_choose_hosts(rounds->project, left));
}

static void settle(TsLedger *ledger, size_t input, const TsRecord *entry)
{
    ledger->entries[input] = entry;
    ledger->effort.indexed_count++;
    ledger->tally->done++;
}

static TsWorker *start_unit(TsRounds *rounds, TsUnit *unit)
{
    const TsRoot *first = unit->roots.items[0];
    g_debug("unit of %zu roots and %zu bytes from %s, strikes %u, system library %d",
            unit->roots.count, unit->weight_bytes, first->node->path, first->strikes,
            first->uses_system_library);
    rounds->ledger->effort.unit_count++;
    unit->known_faults = rounds->fault_count;
    unit->trail = ts_trail_open();
    unsigned seconds = rounds->project->options->unit_seconds;
    if (!seconds)
        seconds = LEAST_UNIT_SECONDS + (unsigned)(unit->weight_bytes / BYTES_PER_UNIT_SECOND);
    TsReading reading = {.clang = &rounds->clang, .project = rounds->project, .unit = unit};
    return ts_worker_start(ts_unit_index, &reading, seconds);
}

/* A search for the file that the compiler fails on, among those that one root reads. */
typedef struct {
    const TsRoot *root;
    TsTable tried;
    TsWorkerEnd end;
} Search;

/* Whether the compiler fails on the file alone, with the bodies that the root has it read. */
static bool fails_alone(TsRounds *rounds, Search *search, TsNode *node)
{
    if (!node || node->is_faulty || !ts_table_add(&search->tried, node->number))
        return false;
    TsRoot probe = *search->root;
    probe.node = node;
    probe.guests = (TsList){0};
    TS_EACH(TsNode, file, node->closure)
        if (file->host == search->root->node)
            ts_list_add(rounds->arena, &probe.guests, file);
    TsUnit *unit = ts_unit_new(rounds->arena, (void *[]){&probe}, 1);
    TsWorkerEnd end = ts_worker_finish(start_unit(rounds, unit), NULL);
    close(unit->trail);
    search->end = end == TS_WORKER_DONE ? search->end : end;
    return end != TS_WORKER_DONE;
}

/* The root that the open files belong to: the outermost, or else its host. */
static const TsRoot *find_suspect(const TsUnit *unit, TsList open)
{
    const TsNode *outermost = open.count ? open.items[0] : NULL;
    TS_EACH(TsRoot, root, unit->roots)
        if (unit->roots.count == 1 || (outermost && root->node == outermost->host) ||
            root->node == outermost)
            return root;
    return NULL;
}

/* Only a probe that fails is slow, so the innermost of the open files is tried first. */
static TsNode *find_fault(TsRounds *rounds, const TsUnit *unit, TsList open, Search *search)
{
    search->root = find_suspect(unit, open);
    if (!search->root)
        return NULL;
    TsNode *root = search->root->node;
    TsNode *fault = NULL;
    for (size_t i = open.count; !fault && i-- > 0;)
        if (open.items[i] != root && fails_alone(rounds, search, open.items[i]))
            fault = open.items[i];
    if (!fault && (unit->roots.count == 1 || fails_alone(rounds, search, root)))
        fault = root;
    ts_table_add(&search->tried, root->number);
    // The compiler reads ahead and puts work off, so the trail may have passed the fault.
    for (size_t i = 0; fault && i < fault->scan.include_count;) {
        TsNode *header = fault->included[i++];
        if (fails_alone(rounds, search, header)) {
            fault = header;
            i = 0;
        }
    }
    return fault;
}

static void give_up(TsRounds *rounds, TsNode *node, TsWorkerEnd end)
{
    TsEntryState state = end == TS_WORKER_CRASHED ? TS_ENTRY_CRASHED
                         : end == TS_WORKER_HUNG  ? TS_ENTRY_HUNG
                                                  : TS_ENTRY_LOST;
    node->is_faulty = true;
    rounds->fault_count++;
    if (!ts_is_input(rounds->project, node)) {
        ts_record_add_text(rounds->ledger->reply, TS_RECORD_WARNING,
                           ts_arena_printf(rounds->arena, "libclang %s %s, which is left out",
                                           ts_fault_words(state), node->path));
        return;
    }
    GString *entry = g_string_new(NULL);
    ts_entry_add(entry, node->number, &(TsEntryParts){.head.state = (uint16_t)state});
    settle(rounds->ledger, node->number, ts_record_next(entry, NULL));
}

static void retry(TsRounds *rounds, void *const *roots, size_t count)
{
    if (count)
        g_queue_push_head(&rounds->retries, ts_unit_new(rounds->arena, roots, count));
}

static void recover(TsRounds *rounds, const TsUnit *unit, TsWorkerEnd end)
{
    TsList roots = unit->roots;
    // Another unit may have found the fault meanwhile.
    TsList open = ts_trail_end(unit->trail, rounds->project);
    bool is_explained = false;
    TS_EACH(TsNode, file, open)
        is_explained |= file->is_faulty && unit->known_faults != rounds->fault_count;
    if (is_explained) {
        retry(rounds, roots.items, roots.count);
        return;
    }
    Search search = {.end = end};
    TsNode *fault = find_fault(rounds, unit, open, &search);
    ts_table_clear(&search.tried);
    if (!fault) {
        retry(rounds, roots.items + roots.count / 2, roots.count - roots.count / 2);
        retry(rounds, roots.items, roots.count / 2);
        return;
    }
    give_up(rounds, fault, search.end);
    TsList left = {0};
    TS_EACH(TsRoot, root, roots) {
        if (root->node == fault)
            rehost(rounds, root);
        else
            ts_list_add(rounds->arena, &left, root);
    }
    retry(rounds, left.items, left.count);
}

static void settle_guests(TsRounds *rounds, TsRoot *root, const TsRecord **entries, bool with_root)
{
    TsList left = {0};
    TS_EACH(TsNode, guest, root->guests) {
        if (!entries[guest->number] || (guest == root->node && !with_root))
            ts_list_add(rounds->arena, &left, guest);
        else if (!rounds->ledger->entries[guest->number])
            settle(rounds->ledger, guest->number, entries[guest->number]);
    }
    root->guests = left;
}

static void accept(TsRounds *rounds, const TsUnit *unit, const GString *reply)
{
    g_autofree const TsRecord **entries = g_new0(const TsRecord *, rounds->project->input_count);
    // Verdicts come last.
    for (const TsRecord *record = NULL; (record = ts_record_next(reply, record));) {
        if (record->kind == TS_RECORD_ENTRY) {
            entries[record->key] = record;
        } else if (record->kind == TS_RECORD_DEPENDENCY) {
            ts_cache_depend(&rounds->ledger->cache, ts_record_data(record));
        } else if (record->kind == TS_RECORD_VERDICT) {
            TsRoot *root = unit->roots.items[record->key];
            TsOutcome outcome = ts_verdict_apply(rounds->project, root, record, unit->roots.count);
            if (outcome != TS_KEEP_NOTHING)
                settle_guests(rounds, root, entries, outcome == TS_KEEP_ALL);
            if (outcome == TS_KEEP_ALL)
                rehost(rounds, root);
            else
                ts_list_add(rounds->arena, &rounds->unplanned, root);
        } else {
            ts_record_add_text(rounds->ledger->reply, TS_RECORD_FAILURE, ts_record_data(record));
            rounds->has_failed = true;
        }
    }
}

/* Roots that come back may fit the units that still wait, so all are planned anew. */
static TsUnit *next_unit(TsRounds *rounds)
{
    if (!g_queue_is_empty(&rounds->retries))
        return g_queue_pop_head(&rounds->retries);
    if (rounds->unplanned.count) {
        for (TsUnit *unit; (unit = g_queue_pop_head(&rounds->units));)
            TS_EACH(TsRoot, root, unit->roots)
                ts_list_add(rounds->arena, &rounds->unplanned, root);
        if (!rounds->share_bytes)
            rounds->share_bytes = ts_unit_share(rounds->unplanned, ts_job_count());
        TsList units = ts_units_plan(rounds->arena, rounds->unplanned, rounds->share_bytes);
        rounds->unplanned = (TsList){0};
        TS_EACH(TsUnit, unit, units)
            g_queue_push_tail(&rounds->units, unit);
    }
    return g_queue_pop_head(&rounds->units);
}

static void run_units(TsRounds *rounds)
{
    unsigned jobs = ts_job_count();
    TsWorker **workers = TS_NEW(rounds->arena, TsWorker *, jobs);
    TsUnit **units = TS_NEW(rounds->arena, TsUnit *, jobs);
    unsigned running = 0;
    while (!rounds->has_failed) {
        for (; running < jobs && (units[running] = next_unit(rounds)); running++)
            workers[running] = start_unit(rounds, units[running]);
        if (running == 0)
            return;
        size_t ended = ts_workers_wait(workers, running, -1);
        GString *reply = NULL;
        TsWorkerEnd end = ts_worker_finish(workers[ended], &reply);
        TsUnit *unit = units[ended];
        workers[ended] = workers[--running];
        units[ended] = units[running];
        if (end == TS_WORKER_DONE)
            accept(rounds, unit, reply);
        else
            recover(rounds, unit, end);
        close(unit->trail);
    }
    while (running > 0)
        ts_worker_cancel(workers[--running]);
}

TsRounds *ts_rounds_plan(TsLedger *ledger, TsList roots)
{
    TsRounds *rounds = TS_NEW(ledger->project->arena, TsRounds, 1);
    *rounds =
        (TsRounds){.ledger = ledger, .project = ledger->project, .arena = ledger->project->arena};
    add_roots(rounds, roots);
    TS_EACH(TsRoot, root, rounds->unplanned)
        ledger->tally->total += root->guests.count;
    return rounds->unplanned.count ? rounds : NULL;
}

bool ts_rounds_run(TsRounds *rounds)
{
    g_autofree char *problem = ts_clang_load(&rounds->clang);
    ts_record_add_text(rounds->ledger->reply, TS_RECORD_FAILURE, problem);
    rounds->has_failed = problem != NULL;
    run_units(rounds);
    return !rounds->has_failed;
}
