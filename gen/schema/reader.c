/* Names, look-ups and the attributes that many elements have. */
#include "schema/reader.h"

#include "base/suggest.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_NAME = 200
};

static const char *const space_nouns[TS_SPACE_COUNT] = {
    "type", "label", "event class", "device", "counter set", "backend", "carried value", "constant",
};

void *ts_names_find(const TsNames *names, const char *name)
{
    return names->by_name ? g_hash_table_lookup(names->by_name, name) : NULL;
}

bool ts_names_add(TsReader *reader, TsNames *names, TsInfo *entry, const char *noun)
{
    if (entry->name[0] == '?')
        return false;
    const TsInfo *earlier = ts_names_find(names, entry->name);
    if (earlier) {
        ts_error(reader->diagnostics, entry->location,
                 "the %s '%s' is declared twice; rename or remove one", noun, entry->name);
        ts_note(reader->diagnostics, earlier->location, "the first is here");
        return false;
    }
    if (!names->by_name)
        names->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(names->by_name, (char *)entry->name, entry);
    ts_list_add(reader->arena, &names->entries, entry);
    return true;
}

void ts_names_clear(TsNames *names)
{
    g_clear_pointer(&names->by_name, g_hash_table_unref);
}

bool ts_reader_declare(TsReader *reader, TsSpace space, TsInfo *entry)
{
    return ts_names_add(reader, &reader->spaces[space], entry, space_nouns[space]);
}

static void offer_all(TsSuggestion *suggestion, const TsNames *names)
{
    TS_EACH(const TsInfo, entry, names->entries)
        ts_suggestion_offer(suggestion, entry->name);
}

static void report_unknown(TsReader *reader, TsSpace space, const TsAttribute *reference)
{
    TsSuggestion suggestion = {.word = reference->value};
    if (ts_is_worth_suggesting(reader->diagnostics)) {
        offer_all(&suggestion, &reader->spaces[space]);
        if (space == TS_SPACE_TYPE) {
            offer_all(&suggestion, reader->numbers);
            ts_suggestion_offer(&suggestion, "string");
            ts_suggestion_offer(&suggestion, "cstring");
        }
        TS_EACH(const TsReader, other, reader->imported)
            offer_all(&suggestion, &other->spaces[space]);
    }
    ts_error(reader->diagnostics, reference->location, "unknown %s '%s'%s", space_nouns[space],
             reference->value,
             ts_suggestion_text(reader->arena, &suggestion, "; declare it, or import its schema"));
}

/* What `name` means in that schema, if its qualifier, when it has one, names the schema. */
static void *find_in(const TsReader *reader, TsSpace space, const char *name)
{
    const char *dot = strchr(name, '.');
    const char *schema = reader->schema->info.name;
    if (dot && (strncmp(name, schema, (size_t)(dot - name)) != 0 || schema[dot - name]))
        return NULL;
    return ts_names_find(&reader->spaces[space], dot ? dot + 1 : name);
}

void *ts_reader_resolve(TsReader *reader, TsSpace space, const TsAttribute *reference)
{
    if (!reference)
        return NULL;
    void *found = find_in(reader, space, reference->value);
    if (found)
        return found;
    const char *home = NULL;
    TS_EACH(const TsReader, other, reader->imported) {
        void *candidate = find_in(other, space, reference->value);
        if (candidate && found) {
            ts_error(reader->diagnostics, reference->location,
                     "two imports declare the %s '%s'; write '%s.%s' or '%s.%s'",
                     space_nouns[space], reference->value, home, reference->value,
                     other->schema->info.name, reference->value);
            return NULL;
        }
        if (candidate) {
            found = candidate;
            home = other->schema->info.name;
        }
    }
    if (!found && !reader->lacks_an_import)
        report_unknown(reader, space, reference);
    return found;
}

static bool is_name(const char *name)
{
    size_t length = 0;
    while (g_ascii_isalnum(name[length]) || name[length] == '_' || name[length] == '-')
        length++;
    return g_ascii_isalpha(name[0]) && !name[length] && length <= LONGEST_NAME;
}

/* Markdown would take the XML's indentation for code. */
static void append_dedented(GString *out, const char *text)
{
    size_t margin = SIZE_MAX;
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        size_t indent = strspn(end + 1, " \t");
        if (!strchr("\n", end[1 + indent]))
            margin = MIN(margin, indent);
    }
    for (const char *at = text + strspn(text, " \t\r\n"); *at; at++) {
        g_string_append_c(out, *at);
        if (*at != '\n')
            continue;
        size_t indent = strspn(at + 1, " \t");
        at += at[1 + indent] == '\n' ? indent : MIN(margin, indent);
    }
    while (out->len > 0 && g_ascii_isspace(out->str[out->len - 1]))
        g_string_truncate(out, out->len - 1);
}

static const char *read_doc(TsReader *reader, const TsElement *element)
{
    const char *line = ts_element_value(element, "doc");
    if (!line && !element->children)
        return NULL;
    g_autoptr(GString) doc = g_string_new(line ? g_strstrip((char *)line) : NULL);
    for (const TsElement *child = element->children; child; child = child->next)
        if (child->text && ts_element_is(child, "doc"))
            append_dedented(g_string_append(doc, doc->len > 0 ? "\n\n" : ""), child->text);
    return doc->len > 0 ? ts_arena_strdup(reader->arena, doc->str) : NULL;
}

static const char *read_since(TsReader *reader, const TsElement *element)
{
    const char *since = ts_element_value(element, "since");
    const TsSchema *schema = reader->schema;
    unsigned parts[3];
    if (!since)
        return NULL;
    if (!ts_parse_version(since, parts))
        ts_fault(reader, element, "since", "'%s' is not a version; write it like 1.2.0", since);
    else if (schema->version && ts_compare_versions(parts, schema->version_parts) > 0)
        ts_fault(reader, element, "since", "%s is later than the schema; raise its version from %s",
                 since, schema->version);
    return since;
}

TsInfo ts_read_info(TsReader *reader, const TsElement *element)
{
    TsInfo info = {
        .name = ts_element_value(element, "name"),
        .doc = read_doc(reader, element),
        .since = read_since(reader, element),
        .deprecated = ts_element_value(element, "deprecated"),
        .location = ts_attribute_place(element, "name"),
    };
    if (info.name && !is_name(info.name)) {
        ts_error(reader->diagnostics, info.location,
                 "'%s' is not a name; start with a letter, and use at most %d ASCII letters, "
                 "digits, '_' and '-'",
                 info.name, LONGEST_NAME);
        info.name = NULL;
    }
    if (!info.name)
        info.name = "?";
    return info;
}

uint64_t ts_read_number(TsReader *reader, const TsElement *element, const char *name,
                        uint64_t least, uint64_t most, uint64_t otherwise)
{
    const char *text = ts_element_value(element, name);
    uint64_t number;
    if (!text)
        return otherwise;
    if (ts_parse_integer(text, 64, false, &number) && number >= least && number <= most)
        return number;
    ts_fault(reader, element, name,
             "'%s' must be a number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, least, most,
             text);
    return otherwise;
}

bool ts_value_is(const TsElement *element, const char *name, const char *value)
{
    return g_strcmp0(ts_element_value(element, name), value) == 0;
}

TsLocation ts_attribute_place(const TsElement *element, const char *name)
{
    const TsAttribute *attribute = ts_element_attribute(element, name);
    return attribute ? attribute->location : element->location;
}
