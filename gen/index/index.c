#include "index/index.h"

#include "index/director.h"
#include "index/merge.h"
#include "index/worker.h"

#include <sys/mman.h>

enum {
    PROGRESS_MILLISECONDS = 100
};

struct TsIndexer {
    TsArena *arena;
    TsCommission commission;
    TsWorker *director;
    GString *reply;
    TsIndex index;
};

TsIndexer *ts_index_start(const TsIndexSource *sources, size_t count, const TsIndexOptions *options)
{
    TsTally *tally =
        mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED)
        g_error("out of memory");
    TsArena *arena = ts_arena_new();
    TsIndexer *indexer = TS_NEW(arena, TsIndexer, 1);
    indexer->arena = arena;
    indexer->commission = (TsCommission){sources, count, *options, tally, NULL};
    indexer->director =
        ts_worker_start_with_sequel(ts_direct, ts_save_results, &indexer->commission);
    return indexer;
}

static void warn_of_fault(const TsIndexSource *source, TsEntryState state,
                          TsDiagnostics *diagnostics)
{
    if (state != TS_ENTRY_INDEXED)
        ts_warning(diagnostics, TS_NOWHERE, "libclang %s %s, so that file has fewer links",
                   ts_fault_words(state), source->path);
}

static bool read_reply(TsIndexer *indexer, TsDiagnostics *diagnostics)
{
    TsIndex *index = &indexer->index;
    size_t count = indexer->commission.count;
    TsIndexFile *files = TS_NEW(indexer->arena, TsIndexFile, count);
    g_autofree TsEntryParts *entries = g_new0(TsEntryParts, count);
    TsList dependencies = {0};
    index->search = "";
    for (const TsRecord *record = NULL; (record = ts_record_next(indexer->reply, record));) {
        const void *data = ts_record_data(record);
        switch (record->kind) {
        case TS_RECORD_ENTRY:
            entries[record->key] = ts_entry_parts(record);
            warn_of_fault(&indexer->commission.sources[record->key],
                          entries[record->key].head.state, diagnostics);
            break;
        case TS_RECORD_INCLUDES:
            files[record->key].includes = data;
            files[record->key].include_count = record->size_bytes / sizeof(TsIndexInclude);
            break;
        case TS_RECORD_DEPENDENCY:
            ts_list_add(indexer->arena, &dependencies, data);
            break;
        case TS_RECORD_SEARCH:
            index->search = data;
            break;
        case TS_RECORD_WARNING:
            ts_warning(diagnostics, TS_NOWHERE, "%s", (const char *)data);
            break;
        case TS_RECORD_EFFORT:
            index->indexed_count = ((const TsEffort *)data)->indexed_count;
            index->unit_count = ((const TsEffort *)data)->unit_count;
            break;
        default:
            ts_failure(diagnostics, "%s", (const char *)data);
            return false;
        }
    }
    ts_list_add(indexer->arena, &dependencies, NULL);
    index->dependencies = (const char *const *)dependencies.items;
    index->files = files;
    index->file_count = count;
    ts_merge(indexer->arena, entries, files, index);
    return true;
}

const TsIndex *ts_index_finish(TsIndexer *indexer, TsDiagnostics *diagnostics)
{
    const TsIndexOptions *options = &indexer->commission.options;
    const TsTally *tally = indexer->commission.tally;
    for (bool has_ended = false; !has_ended;) {
        has_ended = ts_workers_wait(&indexer->director, 1, PROGRESS_MILLISECONDS) == 0;
        if (options->progress && tally->total)
            options->progress(MIN(tally->done, tally->total), tally->total,
                              options->progress_context);
    }
    if (ts_worker_finish(g_steal_pointer(&indexer->director), &indexer->reply) != TS_WORKER_DONE) {
        ts_failure(diagnostics, "the process that indexes the sources ended unexpectedly");
        return NULL;
    }
    return read_reply(indexer, diagnostics) ? &indexer->index : NULL;
}

void ts_index_free(TsIndexer *indexer)
{
    if (!indexer)
        return;
    if (indexer->director)
        ts_worker_cancel(indexer->director);
    if (indexer->reply)
        g_string_free(indexer->reply, TRUE);
    munmap(indexer->commission.tally, sizeof(TsTally));
    ts_workers_reap();
    ts_arena_free(indexer->arena);
}
