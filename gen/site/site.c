/* The pipeline: inputs, index and outlines, symbols, comments, pages. */
#include "site/site.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "comments/extras.h"
#include "site/cache.h"
#include "site/indexing.h"
#include "site/publish.h"
#include "site/stamp.h"

typedef struct {
    TsSite *site;
    const TsSiteOptions *options;
    const char *cache_folder;
    TsStamp stamp;
    TsProgress progress;
    TsArena **text_arenas;         /* one for each thread */
    TsDiagnostics **load_messages; /* one for each input, to keep their order */
    TsIndexer *indexer;
    TsOutlines *outlines;
} Build;

static int compare_inputs(const void *left, const void *right)
{
    return strcmp(((const TsInput *)left)->path, ((const TsInput *)right)->path);
}

static void merge_added_sources(TsSite *site)
{
    TsInputs found = site->inputs;
    TsInputs merged = {TS_NEW(site->arena, TsInput, found.count + site->added_sources.count),
                       found.count};
    for (size_t i = 0; i < found.count; i++)
        merged.files[i] = found.files[i];
    TS_EACH(TsInput, added, site->added_sources) {
        TsInput *same = bsearch(added, merged.files, found.count, sizeof *added, compare_inputs);
        *(same ? same : &merged.files[merged.count++]) = *added;
    }
    qsort(merged.files, merged.count, sizeof *merged.files, compare_inputs);
    site->inputs = merged;
}

static void load_input(size_t index, unsigned thread, void *context)
{
    Build *build = context;
    TsInput *input = &build->site->inputs.files[index];
    build->load_messages[index] = ts_diagnostics_new_collector();
    if (!input->text)
        ts_input_load(input, build->text_arenas[thread], build->site->config,
                      build->load_messages[index]);
}

static void load_inputs(Build *build)
{
    TsSite *site = build->site;
    build->load_messages = TS_NEW(site->arena, TsDiagnostics *, site->inputs.count);
    ts_parallel_for(site->inputs.count, load_input, build);
    for (size_t i = 0; i < site->inputs.count; i++) {
        ts_diagnostics_drain(site->diagnostics, build->load_messages[i]);
        ts_diagnostics_free(build->load_messages[i]);
    }
}

static void watch_all(TsSite *site, TsStrings paths)
{
    for (size_t i = 0; i < paths.count; i++)
        ts_site_watch(site, paths.items[i]);
}

/* libclang works in other processes while this one reads the outlines and comments. */
static bool read_code(Build *build)
{
    TsSite *site = build->site;
    if (!ts_config_shows_references(site->config) &&
        ts_comments_may_need_bodies(&site->inputs, site->config)) {
        TsConfig *config = ts_arena_copy(site->arena, site->config, sizeof *config);
        config->comments_need_bodies = true;
        site->config = config;
    }
    build->indexer = ts_site_start_indexing(site, build->cache_folder, &build->progress);
    ts_heap_expect_growth();
    build->outlines = ts_outlines_read(&site->inputs, site->config, site->diagnostics);
    site->comments =
        ts_comments_scan(build->outlines, &site->inputs, site->config, site->diagnostics);
    ts_site_cache_prune();
    ts_templates_prepare(site->templates, "site/");
    const TsIndex *index = ts_index_finish(build->indexer, site->diagnostics);
    if (!index)
        return false;
    watch_all(site, build->outlines->dependencies);
    for (const char *const *path = index->dependencies; *path; path++)
        ts_site_watch(site, *path);
    build->stamp.search = index->search;

    ts_progress_show(&build->progress, "Linking symbols", 0, 0);
    site->symbols = ts_symbols_new(build->outlines, index, site->config, site->diagnostics);
    if (ts_diagnostics_exit(site->diagnostics) != TS_EXIT_FINE)
        return false;
    ts_comments_attach(site->comments, site->symbols);
    ts_symbols_publish(site->symbols);
    ts_progress_show(&build->progress, "Reading comments", 0, 0);
    return ts_comments_render(site->comments);
}

static bool build_site(Build *build, TsList *files)
{
    TsSite *site = build->site;
    const TsSiteExtension *extension = build->options->extension;
    for (size_t i = 0; i < site->inputs.count; i++)
        ts_site_watch(site, site->inputs.files[i].path);
    for (size_t i = 0; i < site->config->tagfiles.count; i++) {
        const char *entry = site->config->tagfiles.items[i];
        ts_site_watch(site, ts_arena_copy(site->arena, entry, strcspn(entry, "=")));
    }
    if (extension && extension->add_sources &&
        !extension->add_sources(site, &site->inputs, extension->context))
        return false;
    merge_added_sources(site);
    /* An empty site would take the place of a good one, over a slip such as the wrong folder. */
    if (site->inputs.count == 0)
        ts_error(site->diagnostics, TS_NOWHERE,
                 "there is nothing to document: no input is C, C++, Markdown or a schema");
    load_inputs(build);
    return ts_diagnostics_exit(site->diagnostics) == TS_EXIT_FINE && read_code(build) &&
           ts_site_publish(site, build->options, &build->progress, files);
}

static void release(Build *build)
{
    g_clear_pointer(&build->site->comments, ts_comments_free);
    g_clear_pointer(&build->site->symbols, ts_symbols_free);
    g_clear_pointer(&build->outlines, ts_outlines_free);
    g_clear_pointer(&build->indexer, ts_index_free);
    for (unsigned i = 0; i < ts_job_count(); i++)
        ts_arena_free(build->text_arenas[i]);
}

/* What a filter prints cannot be told from dates. */
static bool may_stamp(const TsConfig *config)
{
    return !*config->input_filter && config->filter_patterns.count == 0;
}

bool ts_site_build(const TsConfig *config, const TsSiteOptions *options, TsSiteSummary *summary,
                   TsDiagnostics *diagnostics)
{
    /* Messages are kept until the end: the stamp repeats them, and progress has the terminal. */
    g_autoptr(TsDiagnostics) messages = ts_diagnostics_new_collector();
    g_autoptr(TsSite) site = ts_site_new(config, messages);
    Build build = {.site = site,
                   .options = options,
                   .cache_folder = ts_site_cache_folder(site->arena, config),
                   .progress = ts_progress_start(options->shows_progress)};
    size_t failures = ts_diagnostics_count(diagnostics, TS_FAILURE);
    site->inputs = ts_inputs_find(site->arena, config, diagnostics);
    if (ts_diagnostics_count(diagnostics, TS_FAILURE) > failures)
        return false;
    build.stamp =
        ts_stamp_begin(site->arena, build.cache_folder, options->folder, config, &site->inputs);
    *summary = (TsSiteSummary){ts_stamp_check(&build.stamp, diagnostics), 0};
    if (summary->file_count > 0)
        return true;

    build.text_arenas = TS_NEW(site->arena, TsArena *, ts_job_count());
    for (unsigned i = 0; i < ts_job_count(); i++)
        build.text_arenas[i] = ts_arena_new();
    TsList files = {0};
    bool is_built = build_site(&build, &files);
    if (is_built)
        *summary = (TsSiteSummary){files.count, ts_output_changed_count(site->output)};
    if (is_built && ts_diagnostics_exit(messages) == TS_EXIT_FINE && may_stamp(config))
        ts_stamp_write(&build.stamp, site->watched, files, messages);
    ts_progress_clear(&build.progress);
    ts_diagnostics_drain(diagnostics, messages);
    release(&build);
    return is_built;
}
