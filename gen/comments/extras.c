#include "comments/extras.h"

#include "comments/project.h"

#include <string.h>

/* By TsExtra. */
static const struct {
    const char *shows, *hides;
} COMMANDS[] = {
    {"callgraph", "hidecallgraph"},
    {"callergraph", "hidecallergraph"},
    {"showrefs", "hiderefs"},
    {"showrefby", "hiderefby"},
    {"showinlinesource", "hideinlinesource"},
    {"includegraph", "hideincludegraph"},
    {"includedbygraph", "hideincludedbygraph"},
    {"inheritancegraph", "hideinheritancegraph"},
};

static bool is_possible(const TsConfig *config, TsExtra extra)
{
    return config->have_dot || extra > TS_EXTRA_CALLER_GRAPH;
}

bool ts_doc_shows(const TsDoc *doc, const TsConfig *config, TsExtra extra)
{
    const bool by_settings[] = {config->call_graph,          config->caller_graph,
                                config->references_relation, config->referenced_by_relation,
                                config->inline_sources,      config->include_graph,
                                config->included_by_graph,   config->class_graph};
    return is_possible(config, extra) && !(doc->hidden_extras & 1U << extra) &&
           (by_settings[extra] || (doc->shown_extras & 1U << extra));
}

static void note_switch(TsDoc *doc, const TsPiece *piece)
{
    for (unsigned extra = 0; extra < G_N_ELEMENTS(COMMANDS); extra++) {
        bool shows = strcmp(piece->command->name, COMMANDS[extra].shows) == 0;
        if (strcmp(piece->command->name, COMMANDS[extra].hides) == 0 ||
            (shows && g_ascii_strcasecmp(piece->option, "no") == 0))
            doc->hidden_extras |= 1U << extra;
        else if (shows)
            doc->shown_extras |= 1U << extra;
    }
}

/* The words are an input file and the name to show for it. Either may be only `""` or `<>`. */
static void note_header(const TsComments *comments, TsDoc *doc, const char *line)
{
    g_auto(GStrv) words = g_regex_split_simple(" +", line, 0, 0);
    if (!words[0])
        return;
    const char *shown = words[1] ? words[1] : words[0];
    const TsSymbol *file = ts_symbols_find_path(comments->symbols, words[0]);
    bool is_file = file && file->file;
    if (!is_file && words[0][strspn(words[0], "\"<>")])
        return;
    doc->is_header_quoted = *shown == '"';
    doc->header = is_file ? file : NULL;
    shown += strspn(shown, "\"<");
    doc->header_name = ts_arena_copy(comments->workers->arena, shown, strcspn(shown, "\">"));
}

void ts_doc_note_extra(const TsComments *comments, TsDoc *doc, const TsPiece *piece)
{
    if (piece->kind == TS_PIECE_EXTRA)
        note_switch(doc, piece);
    if ((piece->kind == TS_PIECE_EXTRA || piece->kind == TS_PIECE_ENTITY) && *piece->text)
        note_header(comments, doc, piece->text);
}

static bool asks_for_bodies(const TsConfig *config, const char *text)
{
    for (TsExtra extra = 0; extra <= TS_EXTRA_INLINE_SOURCE; extra++)
        for (const char *at = text;
             is_possible(config, extra) && (at = strstr(at, COMMANDS[extra].shows)); at++)
            if (at > text && strchr("\\@", at[-1]))
                return true;
    return false;
}

bool ts_comments_may_need_bodies(const TsInputs *inputs, const TsConfig *config)
{
    for (size_t i = 0; i < config->aliases.count; i++)
        if (asks_for_bodies(config, config->aliases.items[i]))
            return true;
    for (size_t i = 0; i < inputs->count; i++)
        if (inputs->files[i].kind != TS_INPUT_MARKDOWN &&
            asks_for_bodies(config, inputs->files[i].text))
            return true;
    return false;
}
