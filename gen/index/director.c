#include "index/director.h"

#include "index/libclang.h"
#include "index/repair.h"
#include "index/rounds.h"

/* What the cache's entries are filed under: hashes of all that decided them. */
typedef struct {
    uint64_t *of_inputs;
    uint64_t all_headers;
} Keys;

static uint64_t hash_strings(uint64_t hash, const char *const *strings)
{
    for (; strings && *strings; strings++)
        hash = ts_mix(hash, ts_digest_text(*strings));
    return ts_mix(hash, 0);
}

static uint64_t hash_settings(const TsProject *project)
{
    const TsIndexOptions *options = project->options;
    // Another build of this program, or of libclang, may see more.
    uint64_t hash = ts_mix(ts_file_stamp("/proc/self/exe"), ts_file_stamp(TS_LIBCLANG_PATH));
    const bool switches[] = {options->bodies, options->name_outsiders, options->unit_per_file,
                             options->system_library, project->needs_cpp20};
    hash = ts_mix(hash, ts_digest(switches, sizeof switches));
    hash = hash_strings(hash, options->include_paths);
    hash = hash_strings(hash, options->defines);
    return hash_strings(hash, options->compiler_flags);
}

static Keys compute_keys(const TsProject *project, TsList roots)
{
    Keys keys = {TS_NEW(project->arena, uint64_t, project->input_count), 0};
    uint64_t settings = hash_settings(project);
    g_autofree uint64_t *root_keys = g_new0(uint64_t, project->nodes.count);
    TS_EACH(TsNode, root, roots) {
        uint64_t key = ts_mix(settings + ts_project_is_cpp(project, root),
                              root->command ? root->command->hash : 0);
        TS_EACH(TsNode, file, root->closure)
            key = ts_mix(key, file->hash);
        root_keys[root->number] = key;
    }
    TS_EACH(TsNode, node, project->nodes) {
        keys.all_headers += node->is_header ? node->hash : 0;
        if (ts_is_input(project, node))
            keys.of_inputs[node->number] = ts_mix(root_keys[node->host->number], node->path_hash);
    }
    return keys;
}

static uint64_t key_of(Keys keys, size_t input, bool depends_on_all)
{
    return keys.of_inputs[input] + (depends_on_all ? keys.all_headers : 0);
}

static const TsEntry *head_of(const TsRecord *record)
{
    return ts_record_data(record);
}

static void consult_cache(TsLedger *ledger, Keys keys)
{
    for (size_t i = 0; i < ledger->project->input_count; i++) {
        const TsRecord *record = ts_cache_find(&ledger->cache, key_of(keys, i, false));
        record = record ? record : ts_cache_find(&ledger->cache, key_of(keys, i, true));
        ledger->entries[i] = record;
        TsNode *node = ledger->project->nodes.items[i];
        node->is_faulty = record && head_of(record)->state != TS_ENTRY_INDEXED;
    }
}

typedef struct TsResults {
    TsLedger ledger;
    Keys keys;
} TsResults;

void ts_save_results(void *context)
{
    TsResults *results = ((const TsCommission *)context)->unsaved;
    if (!results)
        return;
    TsLedger *ledger = &results->ledger;
    for (size_t i = 0; i < ledger->project->input_count; i++) {
        const TsEntry *head = head_of(ledger->entries[i]);
        if (head->state != TS_ENTRY_LOST)
            ts_cache_keep(&ledger->cache, key_of(results->keys, i, head->depends_on_all),
                          ledger->entries[i]);
    }
    ts_cache_save(&ledger->cache);
}

static void prepare_cache(const TsLedger *ledger)
{
    if (!ts_cache_make_folder(&ledger->cache))
        ts_record_add_text(ledger->reply, TS_RECORD_WARNING,
                           ts_arena_printf(ledger->project->arena,
                                           "cannot write %s, so the next run indexes again",
                                           ledger->cache.path));
}

static void reply_for_input(const TsLedger *ledger, const TsNode *node)
{
    const TsRecord *entry = ledger->entries[node->number];
    ts_record_add(ledger->reply, TS_RECORD_ENTRY, node->number, ts_record_data(entry),
                  entry->size_bytes);
    g_autofree TsIndexInclude *includes = g_new(TsIndexInclude, node->scan.include_count);
    size_t count = 0;
    for (size_t i = 0; i < node->scan.include_count; i++)
        if (node->included[i] && ts_is_input(ledger->project, node->included[i]))
            includes[count++] =
                (TsIndexInclude){node->scan.includes[i].offset, node->included[i]->number};
    ts_record_add(ledger->reply, TS_RECORD_INCLUDES, node->number, includes,
                  count * sizeof *includes);
}

static void finish_reply(const TsLedger *ledger)
{
    TsProject *project = ledger->project;
    for (size_t i = 0; i < project->input_count; i++)
        reply_for_input(ledger, project->nodes.items[i]);
    for (guint i = 0; i < ledger->cache.system_files->len; i++)
        ts_project_depend(project, ledger->cache.system_files->pdata[i]);
    TS_EACH(char, path, project->dependencies)
        ts_record_add_text(ledger->reply, TS_RECORD_DEPENDENCY, path);
    ts_record_add_text(ledger->reply, TS_RECORD_SEARCH, project->search);
    ts_record_add_text(ledger->reply, TS_RECORD_WARNING, project->commands.problem);
    ts_record_add(ledger->reply, TS_RECORD_EFFORT, 0, &ledger->effort, sizeof ledger->effort);
}

typedef struct {
    const TsCommission *commission;
    TsResults *results;
    TsRounds *rounds;
} Planning;

static void *plan(void *context)
{
    Planning *planning = context;
    const TsCommission *commission = planning->commission;
    TsLedger *ledger = &planning->results->ledger;
    TsProject *project = ledger->project =
        ts_project_read(commission->sources, commission->count, &commission->options);
    ledger->entries = TS_NEW(project->arena, const TsRecord *, commission->count);
    TsList roots = ts_project_choose_hosts(project, project->nodes);
    ts_repair_choose(project);
    planning->results->keys = compute_keys(project, roots);
    consult_cache(ledger, planning->results->keys);
    planning->rounds = ts_rounds_plan(ledger, roots);
    if (planning->rounds)
        prepare_cache(ledger);
    return NULL;
}

void ts_direct(void *context, GString *reply)
{
    TsCommission *commission = context;
    TsResults *results = g_new0(TsResults, 1);
    results->ledger = (TsLedger){.cache = ts_cache_open(commission->options.cache_folder),
                                 .tally = commission->tally,
                                 .reply = reply};
    Planning planning = {commission, results, NULL};
    // Loading libclang takes longer than reading a small project, and an empty cache means work.
    bool is_cold = results->ledger.cache.old->len == 0;
    GThread *planner = g_thread_new("tracesmith", plan, &planning);
    if (is_cold)
        g_free(ts_clang_load(&(TsClang){0}));
    g_thread_join(planner);
    if (planning.rounds && !ts_rounds_run(planning.rounds))
        return;
    commission->unsaved = planning.rounds ? results : NULL;
    finish_reply(&results->ledger);
}
