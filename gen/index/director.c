#include "index/director.h"

#include "base/parallel.h"
#include "index/cache.h"
#include "index/repair.h"
#include "index/unit.h"
#include "index/worker.h"

enum {
    // A unit takes about a second for each megabyte that it hosts, and the real library one more.
    LEAST_UNIT_SECONDS = 30,
    BYTES_PER_UNIT_SECOND = 32 << 10,
    MOST_ATTEMPTS = 6,
};

/* Subjects of claims. */
enum {
    FLAGS = 1,
    LIBRARY,
    LEARNT_TYPES,
};

typedef struct {
    const TsCommission *commission;
    TsProject *project;
    TsArena *arena;
    TsClang clang;
    TsClashes *clashes;
    TsCache cache;
    GString *reply;
    uint64_t *keys;           // for each input
    uint64_t all_headers;     // the hash of every header
    const TsRecord **entries; // for each input, once it is done
    TsList unplanned;         // roots
    GQueue units;
    GQueue halves; // of units that failed
    size_t share_bytes;
    uint32_t effort[2]; // files indexed, and units
    unsigned fault_count;
    bool has_failed;
} Director;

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

static void compute_keys(Director *director, TsList roots)
{
    const TsProject *project = director->project;
    uint64_t settings = hash_settings(project);
    uint64_t *root_keys = TS_NEW(director->arena, uint64_t, project->nodes.count);
    TS_EACH(TsNode, root, roots) {
        uint64_t key = ts_mix(settings + ts_project_is_cpp(project, root),
                              root->command ? root->command->hash : 0);
        TS_EACH(TsNode, file, root->closure)
            key = ts_mix(key, file->hash);
        root_keys[root->number] = key;
    }
    TS_EACH(TsNode, node, project->nodes) {
        director->all_headers += node->is_header ? node->hash : 0;
        if (ts_is_input(project, node))
            director->keys[node->number] = ts_mix(root_keys[node->host->number], node->path_hash);
    }
}

static const TsEntry *head_of(const TsRecord *record)
{
    return ts_record_data(record);
}

static uint64_t key_of(const Director *director, size_t input, bool depends_on_all)
{
    return director->keys[input] + (depends_on_all ? director->all_headers : 0);
}

static void consult_cache(Director *director)
{
    for (size_t i = 0; i < director->project->input_count; i++) {
        const TsRecord *record = ts_cache_find(&director->cache, key_of(director, i, false));
        record = record ? record : ts_cache_find(&director->cache, key_of(director, i, true));
        director->entries[i] = record;
        TsNode *node = director->project->nodes.items[i];
        node->is_faulty = record && head_of(record)->state != TS_ENTRY_INDEXED;
    }
}

static TsRoot *new_root(Director *director, TsNode *node)
{
    const TsIndexOptions *options = director->project->options;
    TsRoot *root = TS_NEW(director->arena, TsRoot, 1);
    *root = (TsRoot){.node = node,
                     .strikes = options->unit_per_file ? TS_STRIKES_ALONE : 0,
                     .uses_system_library = options->system_library};
    TS_EACH(TsNode, file, node->closure) {
        root->uses_system_library |= file->needs_system_library;
        if (file->host == node && ts_is_input(director->project, file) &&
            !director->entries[file->number])
            ts_list_add(director->arena, &root->guests, file);
    }
    return root;
}

static void add_roots(Director *director, TsList nodes)
{
    TS_EACH(TsNode, node, nodes) {
        TsRoot *root = new_root(director, node);
        if (root->guests.count == 0)
            continue;
        if (!director->clashes)
            director->clashes = ts_clashes_find(director->project);
        root->terms = ts_clashes_terms(director->clashes, node);
        // One unit has one set of flags.
        bool is_cpp = ts_project_is_cpp(director->project, node);
        ts_terms_claim(&root->terms, FLAGS, (node->command ? node->command->hash : 0) + is_cpp);
        root->uses_system_library &= is_cpp;
        ts_terms_claim(&root->terms, LIBRARY, root->uses_system_library);
        ts_terms_claim(&root->terms, LEARNT_TYPES, false);
        ts_list_add(director->arena, &director->unplanned, root);
    }
}

static void settle(Director *director, size_t input, const TsRecord *entry)
{
    director->entries[input] = entry;
    director->effort[0]++;
    director->commission->tally->done++;
}

static TsWorker *start_unit(Director *director, const TsUnit *unit)
{
    TsReading reading = {.clang = &director->clang,
                         .project = director->project,

                         .unit = unit};
    unsigned seconds = director->project->options->unit_seconds;
    director->effort[1]++;
    const TsRoot *first = unit->roots.items[0];
    g_debug("unit of %zu roots and %zu bytes from %s, strikes %u, system library %d",
            unit->roots.count, unit->weight_bytes, first->node->path, first->strikes,
            first->uses_system_library);
    return ts_worker_start(ts_unit_index, &reading,
                           seconds ? seconds
                                   : LEAST_UNIT_SECONDS +
                                         (unsigned)(unit->weight_bytes / BYTES_PER_UNIT_SECOND));
}

/* Whether the compiler fails on the header alone, with the bodies that `root` has it read. */
static bool fails_alone(Director *director, const TsRoot *root, TsNode *header)
{
    TsRoot probe = *root;
    probe.node = header;
    probe.guests = (TsList){0};
    TS_EACH(TsNode, file, header->closure)
        if (file->host == root->node)
            ts_list_add(director->arena, &probe.guests, file);
    TsUnit *unit = ts_unit_new(director->arena, (void *[]){&probe}, 1);
    return ts_worker_finish(start_unit(director, unit), NULL) != TS_WORKER_DONE;
}

static TsNode *find_fault(Director *director, const TsRoot *root)
{
    g_auto(TsTable) tried = {0};
    TsNode *fault = root->node;
    ts_table_add(&tried, fault->number);
    for (size_t i = 0; i < fault->scan.include_count;) {
        TsNode *header = fault->included[i++];
        if (header && !header->is_faulty && ts_table_add(&tried, header->number) &&
            fails_alone(director, root, header)) {
            fault = header;
            i = 0;
        }
    }
    return fault;
}

static void give_up(Director *director, TsNode *node, TsWorkerEnd end)
{
    node->is_faulty = true;
    if (!ts_is_input(director->project, node))
        return;
    TsEntryParts parts = {.head.state = end == TS_WORKER_CRASHED ? TS_ENTRY_CRASHED
                                        : end == TS_WORKER_HUNG  ? TS_ENTRY_HUNG
                                                                 : TS_ENTRY_LOST};
    GString *entry = g_string_new(NULL);
    ts_entry_add(entry, node->number, &parts);
    settle(director, node->number, ts_record_next(entry, NULL));
}

/* Headers that their host did not read, or that have lost it, become roots themselves. */
static void rehost(Director *director, TsList roots)
{
    TsList left = {0};
    TS_EACH(TsRoot, root, roots)
        TS_EACH(TsNode, guest, root->guests)
            if (!director->entries[guest->number])
                ts_list_add(director->arena, &left, guest);
    add_roots(director, ts_project_choose_hosts(director->project, left));
}

static void recover(Director *director, TsUnit *unit, TsWorkerEnd end)
{
    size_t half = unit->roots.count / 2;
    if (half) {
        g_queue_push_head(&director->halves, ts_unit_new(director->arena, unit->roots.items + half,
                                                         unit->roots.count - half));
        g_queue_push_head(&director->halves, ts_unit_new(director->arena, unit->roots.items, half));
        return;
    }
    TsRoot *root = unit->roots.items[0];
    // Another unit may have found the fault meanwhile.
    if (unit->known_faults != director->fault_count) {
        g_queue_push_head(&director->halves, unit);
        return;
    }
    TsNode *fault = find_fault(director, root);
    director->fault_count++;
    give_up(director, fault, end);
    if (fault == root->node)
        rehost(director, unit->roots);
    else
        g_queue_push_head(&director->halves, unit);
}

/* Returns whether the root's entries can be kept. If not, it is to be indexed again. */
static bool judge(Director *director, const TsUnit *unit, TsRoot *root, const TsVerdict *verdict)
{
    if (++root->attempts >= MOST_ATTEMPTS && unit->roots.count == 1)
        return true;
    if ((verdict->is_unfinished || verdict->is_surprising ||
         (verdict->is_spoilt && root->attempts >= MOST_ATTEMPTS)) &&
        unit->roots.count > 1) {
        root->strikes = TS_STRIKES_ALONE;
    } else if (verdict->has_clash && unit->roots.count > 1) {
        root->strikes++;
        if (verdict->culprit_count == 0)
            root->terms.shuns = ~root->terms.leaks;
        for (uint32_t i = 0; i < verdict->culprit_count; i++)
            ts_terms_claim(&root->terms, verdict->culprits[i], 1);
    } else if (verdict->has_gap && !verdict->is_spoilt && !root->uses_system_library &&
               ts_project_is_cpp(director->project, root->node)) {
        root->uses_system_library = true;
        ts_terms_claim(&root->terms, LIBRARY, true);
    } else if (verdict->unknown_type_count) {
        root->has_learnt_types = true;
        for (uint32_t i = 0; i < verdict->unknown_type_count; i++)
            g_array_append_vals(root->terms.fences,
                                &(TsFence){verdict->unknown_types[i], TS_FENCE_TYPE, 0}, 1);
        ts_terms_claim(&root->terms, LEARNT_TYPES, true);
    } else if (!verdict->is_spoilt) {
        return true;
    }
    ts_list_add(director->arena, &director->unplanned, root);
    return false;
}

static bool spares_headers(const TsVerdict *verdict)
{
    return verdict->has_clash && !verdict->has_clash_in_header && !verdict->has_gap &&
           !verdict->is_spoilt && !verdict->is_unfinished && !verdict->unknown_type_count;
}

static void settle_guests(Director *director, TsRoot *root, const TsRecord **entries,
                          bool with_root)
{
    TsList left = {0};
    TS_EACH(TsNode, guest, root->guests) {
        if (!entries[guest->number] || (guest == root->node && !with_root))
            ts_list_add(director->arena, &left, guest);
        else if (!director->entries[guest->number])
            settle(director, guest->number, entries[guest->number]);
    }
    root->guests = left;
}

static void accept(Director *director, const TsUnit *unit, const GString *reply)
{
    g_autofree const TsVerdict **verdicts =
        g_new0(const TsVerdict *, director->project->nodes.count);
    g_autofree const TsRecord **entries = g_new0(const TsRecord *, director->project->input_count);
    for (const TsRecord *record = NULL; (record = ts_record_next(reply, record));) {
        const void *data = ts_record_data(record);
        if (record->kind == TS_RECORD_ENTRY)
            entries[record->key] = record;
        else if (record->kind == TS_RECORD_VERDICT)
            verdicts[record->key] = data;
        else if (record->kind == TS_RECORD_WITHDRAWAL)
            ts_repair_withdraw(director->project, record->key);
        else if (record->kind == TS_RECORD_DEPENDENCY)
            ts_cache_depend(&director->cache, data);
        else if (!director->has_failed)
            ts_record_add(director->reply, TS_RECORD_FAILURE, 0, data, record->size_bytes);
        director->has_failed |= record->kind == TS_RECORD_FAILURE;
    }
    if (director->has_failed)
        return;
    TsList kept = {0};
    TS_EACH(TsRoot, root, unit->roots) {
        const TsVerdict *verdict = verdicts[root->node->number];
        bool is_kept = judge(director, unit, root, verdict);
        if (is_kept)
            ts_list_add(director->arena, &kept, root);
        if (is_kept || spares_headers(verdict))
            settle_guests(director, root, entries, is_kept);
    }
    rehost(director, kept);
}

/* Roots that come back may fit the units that still wait, so all are planned anew. */
static TsUnit *next_unit(Director *director)
{
    if (!g_queue_is_empty(&director->halves))
        return g_queue_pop_head(&director->halves);
    if (director->unplanned.count) {
        for (TsUnit *unit; (unit = g_queue_pop_head(&director->units));)
            TS_EACH(TsRoot, root, unit->roots)
                ts_list_add(director->arena, &director->unplanned, root);
        if (!director->share_bytes)
            director->share_bytes = ts_unit_share(director->unplanned, ts_job_count());
        TsList units = ts_units_plan(director->arena, director->unplanned, director->share_bytes);
        director->unplanned = (TsList){0};
        TS_EACH(TsUnit, unit, units)
            g_queue_push_tail(&director->units, unit);
    }
    return g_queue_pop_head(&director->units);
}

static void run_units(Director *director)
{
    unsigned jobs = ts_job_count();
    TsWorker **workers = TS_NEW(director->arena, TsWorker *, jobs);
    TsUnit **units = TS_NEW(director->arena, TsUnit *, jobs);
    for (unsigned running = 0; !director->has_failed;) {
        while (running < jobs && (units[running] = next_unit(director))) {
            units[running]->known_faults = director->fault_count;
            workers[running] = start_unit(director, units[running]);
            running++;
        }
        if (running == 0)
            return;
        size_t ended = ts_workers_wait(workers, running, -1);
        GString *reply = NULL;
        TsWorkerEnd end = ts_worker_finish(workers[ended], &reply);
        TsUnit *unit = units[ended];
        workers[ended] = workers[--running];
        units[ended] = units[running];
        if (end == TS_WORKER_DONE)
            accept(director, unit, reply);
        else
            recover(director, unit, end);
    }
}

static void reply_text(Director *director, TsRecordKind kind, const char *text)
{
    if (text && *text)
        ts_record_add(director->reply, kind, 0, text, strlen(text) + 1);
}

static void index_stale_files(Director *director)
{
    TS_EACH(TsRoot, root, director->unplanned)
        director->commission->tally->total += root->guests.count;
    const char *problem = ts_clang_load(&director->clang);
    reply_text(director, TS_RECORD_FAILURE, problem);
    director->has_failed = problem != NULL;

    run_units(director);
    if (director->has_failed)
        return;
    for (size_t i = 0; i < director->project->input_count; i++) {
        const TsEntry *head = head_of(director->entries[i]);
        if (head->state != TS_ENTRY_LOST)
            ts_cache_keep(&director->cache, key_of(director, i, head->depends_on_all),
                          director->entries[i]);
    }
    if (!ts_cache_save(&director->cache))
        reply_text(director, TS_RECORD_WARNING,
                   ts_arena_printf(director->arena,
                                   "cannot write %s, so the next run indexes again",
                                   director->cache.path));
}

static void reply_for_input(Director *director, const TsNode *node)
{
    const TsRecord *entry = director->entries[node->number];
    ts_record_add(director->reply, TS_RECORD_ENTRY, node->number, ts_record_data(entry),
                  entry->size_bytes);
    TsIndexInclude *includes = TS_NEW(director->arena, TsIndexInclude, node->scan.include_count);
    size_t count = 0;
    for (size_t i = 0; i < node->scan.include_count; i++)
        if (node->included[i] && ts_is_input(director->project, node->included[i]))
            includes[count++] =
                (TsIndexInclude){node->scan.includes[i].offset, node->included[i]->number};
    ts_record_add(director->reply, TS_RECORD_INCLUDES, node->number, includes,
                  count * sizeof *includes);
}

static void *load_clang(G_GNUC_UNUSED void *unused)
{
    g_free(ts_clang_load(&(TsClang){0}));
    return NULL;
}

void ts_direct(void *context, GString *reply)
{
    const TsCommission *commission = context;
    TsCache cache = ts_cache_open(commission->options.cache_folder);
    // Loading libclang takes as long as reading a small project, and an empty cache means work.
    GThread *preload = cache.old->len == 0 ? g_thread_new("libclang", load_clang, NULL) : NULL;
    TsProject *project =
        ts_project_read(commission->sources, commission->count, &commission->options);
    Director director = {.commission = commission,
                         .project = project,
                         .arena = project->arena,
                         .cache = cache,
                         .reply = reply,
                         .keys = TS_NEW(project->arena, uint64_t, commission->count),
                         .entries = TS_NEW(project->arena, const TsRecord *, commission->count)};
    TsList roots = ts_project_choose_hosts(project, project->nodes);
    ts_repair_choose(project);
    compute_keys(&director, roots);
    consult_cache(&director);
    add_roots(&director, roots);
    if (preload)
        g_thread_join(preload);
    if (director.unplanned.count)
        index_stale_files(&director);
    if (director.has_failed)
        return;

    for (size_t i = 0; i < project->input_count; i++)
        reply_for_input(&director, project->nodes.items[i]);
    for (guint i = 0; i < director.cache.system_files->len; i++)
        ts_project_depend(project, director.cache.system_files->pdata[i]);
    TS_EACH(char, path, project->dependencies)
        reply_text(&director, TS_RECORD_DEPENDENCY, path);
    reply_text(&director, TS_RECORD_SEARCH, project->search);
    reply_text(&director, TS_RECORD_WARNING, project->commands.problem);
    ts_record_add(reply, TS_RECORD_EFFORT, 0, director.effort, sizeof director.effort);
}
