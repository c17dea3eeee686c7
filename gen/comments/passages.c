/* Scans every comment and Markdown file, on all cores. */
#include "base/parallel.h"
#include "comments/project.h"

#include <string.h>

/* A comment further to the right than this keeps no more of its column. */
enum {
    MAX_COLUMN = 256
};

typedef struct {
    TsComments *comments;
    const TsOutlines *outlines;
    TsList *passages;
} Job;

typedef struct {
    TsComments *comments;
    TsArena *arena;
    GString *text;
    GArray *pieces;
} Reader;

TsScanOptions ts_scan_options(const TsComments *comments, bool is_comment)
{
    return (TsScanOptions){.enabled_sections = comments->config->enabled_sections,
                           .commands = true,
                           .markdown = comments->config->markdown_support || !is_comment,
                           .is_comment = is_comment,
                           .internal = comments->config->internal_docs};
}

bool ts_expand_aliases(TsComments *comments, const TsPiece *place, GString *text)
{
    size_t cost_bytes = ts_aliases_expand(comments->aliases, text);
    if (cost_bytes > TS_MAX_ALIAS_BYTES) {
        g_autofree char *reason =
            g_strdup_printf("the aliases here pass the limit of %d levels or %d MiB",
                            TS_MAX_ALIAS_DEPTH, TS_MAX_ALIAS_BYTES >> 20);
        ts_refuse(comments, place->origin->file, place->line, reason);
    }
    return cost_bytes ? ts_spend(comments, place, cost_bytes) : !comments->is_refused;
}

static TsPassage *scan(Reader *reader, const TsInput *file, const TsComment *comment)
{
    unsigned line = comment ? comment->extent.first_line : 1;
    TsOrigin *origin = TS_NEW(reader->arena, TsOrigin, 1);
    origin->file = file;
    size_t written_bytes = reader->text->len;
    TsPiece place = {.line = line, .origin = origin};
    if (!ts_expand_aliases(reader->comments, &place, reader->text))
        return NULL;
    TsScanOptions options = ts_scan_options(reader->comments, comment != NULL);
    g_array_set_size(reader->pieces, 0);
    ts_pieces_scan(reader->pieces, reader->arena,
                   ts_arena_copy(reader->arena, reader->text->str, reader->text->len), line, origin,
                   &options);
    if (reader->text->len > written_bytes &&
        !ts_spend(reader->comments, &place, reader->pieces->len * sizeof(TsPiece)))
        return NULL;
    TsPassage *passage = TS_NEW(reader->arena, TsPassage, 1);
    *passage = (TsPassage){.comment = comment, .file = file, .count = reader->pieces->len};
    passage->pieces =
        ts_arena_copy(reader->arena, reader->pieces->data, passage->count * sizeof(TsPiece));
    return passage;
}

static TsPassage *scan_comment(Reader *reader, const TsComment *comment)
{
    const TsConfig *config = reader->comments->config;
    const char *file = comment->input->text, *start = file + comment->extent.start, *line = start;
    while (line > file && line[-1] != '\n' && start - line < MAX_COLUMN)
        line--;
    g_string_truncate(reader->text, 0);
    ts_text_clean(reader->text, line, (size_t)(start - line), config->tab_size);
    size_t column = reader->text->len;
    g_string_truncate(reader->text, 0);
    ts_text_clean(reader->text, line, (size_t)(file + comment->extent.end - line),
                  config->tab_size);
    memset(reader->text->str, ' ', column);
    ts_text_blank_markers(reader->text);
    ts_text_translate_xml(reader->text);

    TsPassage *passage = scan(reader, comment->input, comment);
    if (!passage || comment->in_body)
        return passage;
    bool is_one_line = comment->extent.first_line == comment->extent.last_line;
    passage->starts_with_brief = start[2] == '!' ? config->qt_autobrief : config->javadoc_autobrief;
    passage->is_all_brief = start[1] == '/' && (is_one_line || config->multiline_cpp_is_brief);
    return passage;
}

static void scan_file(size_t index, unsigned thread, void *context)
{
    Job *job = context;
    const TsOutline *outline = &job->outlines->files[index];
    const TsInput *file = outline->input;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(TsPiece));
    Reader reader = {job->comments, job->comments->workers[thread].arena, text, pieces};
    size_t count = file->kind == TS_INPUT_MARKDOWN ? 1 : outline->comment_count;
    if (file->kind == TS_INPUT_MARKDOWN)
        ts_text_clean(text, file->text, file->length, job->comments->config->tab_size);
    for (size_t i = 0; i < count; i++) {
        TsPassage *passage = file->kind == TS_INPUT_MARKDOWN
                                 ? scan(&reader, file, NULL)
                                 : scan_comment(&reader, &outline->comments[i]);
        if (!passage)
            return;
        ts_list_add(reader.arena, &job->passages[index], passage);
    }
    ts_conditions_apply(&job->comments->workers[thread], job->comments->config,
                        job->passages[index]);
}

TsList *ts_passages_scan(TsComments *comments, const TsOutlines *outlines)
{
    Job job = {comments, outlines,
               TS_NEW(comments->workers->arena, TsList, comments->inputs->count + 1)};
    ts_parallel_for(comments->inputs->count, scan_file, &job);
    return job.passages;
}
