#include "comments/extras.h"

#include "comments/pieces.h"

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

void ts_doc_note_extras(TsDoc *doc, TsList pieces)
{
    TS_EACH(TsPiece, piece, pieces) {
        if (piece->kind != TS_PIECE_EXTRA)
            continue;
        for (unsigned extra = 0; extra < G_N_ELEMENTS(COMMANDS); extra++) {
            bool shows = strcmp(piece->command->name, COMMANDS[extra].shows) == 0;
            if (strcmp(piece->command->name, COMMANDS[extra].hides) == 0 ||
                (shows && g_ascii_strcasecmp(piece->option, "no") == 0))
                doc->hidden_extras |= 1U << extra;
            else if (shows)
                doc->shown_extras |= 1U << extra;
        }
    }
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
