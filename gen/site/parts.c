#include "site/parts.h"

#include "config/keys.h"
#include "config/xml.h"

#include <string.h>

#define SUMMARIES_OF(prefix, access)                                           \
    {prefix "-types", "memberdecl", " " access "types "},                      \
        {prefix "-methods", "memberdecl", " " access "methods "},              \
        {prefix "-static-methods", "memberdecl", " " access "staticmethods "}, \
        {prefix "-attribs", "memberdecl", " " access "attributes "},           \
        {prefix "-static-attribs", "memberdecl", " " access "staticattributes "}

/* By TsPartKind: the id, and the elements that stand for it in a layout file, within spaces. */
static const struct {
    const char *id, *container, *elements;
} known[] = {
    {"lead", NULL, " briefdescription "},
    {"includes", NULL, " includes "},
    {"diagrams", NULL, " inheritancegraph includegraph includedbygraph "},
    {"source_link", NULL, " sourcelink "},
    {"groups", "memberdecl", " nestedgroups "},
    {"subdirs", "memberdecl", " dirs "},
    {"files", "memberdecl", " files "},
    {"namespaces", "memberdecl", " namespaces nestednamespaces "},
    {"nested-classes", "memberdecl", " classes nestedclasses "},
    {"concepts", "memberdecl", " concepts "},
    {"define-members", "memberdecl", " defines "},
    {"typedef-members", "memberdecl", " typedefs "},
    {"enum-members", "memberdecl", " enums "},
    {"func-members", "memberdecl", " functions "},
    {"var-members", "memberdecl", " variables "},
    SUMMARIES_OF("pub", "public"),
    SUMMARIES_OF("pro", "protected"),
    SUMMARIES_OF("pri", "private"),
    {"friends", "memberdecl", " friends "},
    {"related", "memberdecl", " related "},
    {"mixed_groups", "memberdecl", " membergroups "},
    {"only_inherited", NULL, " memberdecl "},
    {"description", NULL, " detaileddescription "},
    {"inlined", "memberdef", " inlineclasses "},
    {"doc-define-members", "memberdef", " defines "},
    {"doc-typedef-members", "memberdef", " typedefs "},
    {"doc-enum-members", "memberdef", " enums "},
    {"doc-constructors", "memberdef", " constructors "},
    {"doc-func-members", "memberdef", " functions "},
    {"doc-related-members", "memberdef", " related "},
    {"doc-var-members", "memberdef", " variables "},
    {"member_list", NULL, " allmemberslink "},
    {"used_files", NULL, " usedfiles "},
};
G_STATIC_ASSERT(G_N_ELEMENTS(known) == TS_PART_COUNT);

typedef struct {
    TsArena *arena;
    const TsConfig *config;
    TsPageLayout layout;
    bool is_placed[TS_PART_COUNT];
    size_t count;
} Reader;

TsPageLayout ts_page_layout_usual(void)
{
    TsPageLayout layout;
    for (TsPartKind kind = 0; kind < TS_PART_COUNT; kind++) {
        layout.parts[kind] = (TsPart){.id = known[kind].id};
        layout.order[kind] = kind;
    }
    return layout;
}

bool ts_layout_hides(const TsConfig *config, const xmlNode *element)
{
    g_autofree char *visible = g_ascii_strdown(ts_xml_attribute(element, "visible"), -1);
    const TsConfigKey *key = *visible == '$' ? ts_key_find(visible + 1) : NULL;
    if (key && key->type == TS_KEY_FLAG)
        return !G_STRUCT_MEMBER(bool, config, key->offset);
    return g_strv_contains((const char *[]){"no", "false", "0", NULL}, visible);
}

static void place(Reader *reader, TsPartKind kind, size_t at)
{
    TsPartKind *order = reader->layout.order;
    memmove(order + at + 1, order + at, (reader->count++ - at) * sizeof *order);
    order[at] = kind;
    reader->is_placed[kind] = true;
}

/* Where several elements stand for one part, it is shown if any of them is. */
static void read_part(Reader *reader, const xmlNode *element, TsPartKind kind)
{
    TsPart *part = &reader->layout.parts[kind];
    part->is_hidden =
        ts_layout_hides(reader->config, element) && (part->is_hidden || !reader->is_placed[kind]);
    if (!reader->is_placed[kind])
        place(reader, kind, reader->count);
    /* The titles for other programming languages follow a bar. */
    const char *title = ts_xml_attribute(element, "title");
    if (*title && *title != '|')
        part->title = ts_arena_copy(reader->arena, title, strcspn(title, "|"));
}

static void read_elements(Reader *reader, const xmlNode *parent, const char *container)
{
    for (const xmlNode *element = parent->children; element; element = element->next) {
        if (element->type != XML_ELEMENT_NODE)
            continue;
        if (!container)
            read_elements(reader, element, (const char *)element->name);
        g_autofree char *word = g_strconcat(" ", element->name, " ", NULL);
        for (TsPartKind kind = 0; kind < TS_PART_COUNT; kind++)
            if (g_strcmp0(known[kind].container, container) == 0 &&
                strstr(known[kind].elements, word))
                read_part(reader, element, kind);
    }
}

TsPageLayout ts_page_layout_read(TsArena *arena, const TsConfig *config, const xmlNode *page,
                                 bool hides_omitted)
{
    Reader reader = {.arena = arena, .config = config, .layout = ts_page_layout_usual()};
    read_elements(&reader, page, NULL);
    size_t after_previous = 0;
    for (TsPartKind kind = 0; kind < TS_PART_COUNT; kind++) {
        if (!reader.is_placed[kind]) {
            reader.layout.parts[kind].is_hidden = hides_omitted;
            place(&reader, kind, after_previous);
        }
        for (size_t at = after_previous; at < reader.count; at++)
            after_previous = reader.layout.order[at] == kind ? at + 1 : after_previous;
    }
    return reader.layout;
}
