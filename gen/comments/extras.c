#include "comments/extras.h"

#include "comments/project.h"

#include <string.h>

static const struct {
    const char *shows, *hides; /* commands */
    size_t setting;            /* the offset of its key in TsConfig */
    bool needs_bodies, needs_dot;
} EXTRAS[] = {
#define KEY(name) offsetof(TsConfig, name)
    [TS_EXTRA_CALL_GRAPH] = {"callgraph", "hidecallgraph", KEY(call_graph), true, true},
    [TS_EXTRA_CALLER_GRAPH] = {"callergraph", "hidecallergraph", KEY(caller_graph), true, true},
    [TS_EXTRA_REFERENCES] = {"showrefs", "hiderefs", KEY(references_relation), true, false},
    [TS_EXTRA_REFERENCED_BY] = {"showrefby", "hiderefby", KEY(referenced_by_relation), true, false},
    [TS_EXTRA_INLINE_SOURCE] = {"showinlinesource", "hideinlinesource", KEY(inline_sources), true,
                                false},
    [TS_EXTRA_INCLUDE_GRAPH] = {"includegraph", "hideincludegraph", KEY(include_graph), false,
                                false},
    [TS_EXTRA_INCLUDED_BY_GRAPH] = {"includedbygraph", "hideincludedbygraph",
                                    KEY(included_by_graph), false, false},
    [TS_EXTRA_INHERITANCE_GRAPH] = {"inheritancegraph", "hideinheritancegraph", KEY(class_graph),
                                    false, false},
#undef KEY
};

static bool is_possible(const TsConfig *config, TsExtra extra)
{
    return config->have_dot || !EXTRAS[extra].needs_dot;
}

bool ts_doc_shows(const TsDoc *doc, const TsConfig *config, TsExtra extra)
{
    return is_possible(config, extra) && !(doc->hidden_extras & 1U << extra) &&
           (G_STRUCT_MEMBER(bool, config, EXTRAS[extra].setting) ||
            (doc->shown_extras & 1U << extra));
}

void ts_doc_note_extra(TsDoc *doc, const TsPiece *piece)
{
    for (TsExtra extra = 0; extra < G_N_ELEMENTS(EXTRAS); extra++) {
        bool shows = strcmp(piece->command->name, EXTRAS[extra].shows) == 0;
        if (strcmp(piece->command->name, EXTRAS[extra].hides) == 0 ||
            (shows && g_ascii_strcasecmp(piece->option, "no") == 0))
            doc->hidden_extras |= 1U << extra;
        else if (shows)
            doc->shown_extras |= 1U << extra;
    }
}

static bool has_command(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++)
        if (at > text && strchr("\\@", at[-1]))
            return true;
    return false;
}

static bool asks_for_bodies(const TsConfig *config, const char *text)
{
    for (TsExtra extra = 0; extra < G_N_ELEMENTS(EXTRAS); extra++)
        if (EXTRAS[extra].needs_bodies && is_possible(config, extra) &&
            has_command(text, EXTRAS[extra].shows))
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
