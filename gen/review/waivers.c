/* Reads the file in which a project accepts deliberate breaks. */
#include "base/file.h"
#include "base/suggest.h"
#include "review/review.h"
#include "schema/element.h"
#include "schema/load.h"

#include <string.h>

static void check_attributes(TsArena *arena, const TsElement *element, const char *const *known,
                             TsDiagnostics *diagnostics)
{
    for (size_t i = 0; i < element->attribute_count; i++) {
        const TsAttribute *attribute = &element->attributes[i];
        if (g_strv_contains(known, attribute->name))
            continue;
        TsSuggestion suggestion = {.word = attribute->name};
        for (const char *const *name = known; *name; name++)
            ts_suggestion_offer(&suggestion, *name);
        ts_error(diagnostics, attribute->name_location, "<%s> has no attribute '%s'%s",
                 element->name, attribute->name, ts_suggestion_text(arena, &suggestion, ""));
    }
}

static const char *read_required(TsArena *arena, const TsElement *element, const char *name,
                                 TsDiagnostics *diagnostics)
{
    const char *value = ts_element_value(element, name);
    char *text = g_strstrip(ts_arena_strdup(arena, value ? value : ""));
    if (!*text)
        ts_error(diagnostics, element->location, "a waiver needs a %s; write it as %s=\"...\"",
                 name, name);
    return text;
}

static void read_waiver(TsReview *review, const TsElement *element, TsDiagnostics *diagnostics)
{
    static const char *const attributes[] = {"rule", "subject", "from", "to", "reason", NULL};
    TsArena *arena = review->arena;
    if (!ts_element_is(element, "waiver")) {
        ts_error(diagnostics, element->location, "only <waiver> belongs here, not <%s>",
                 element->name);
        return;
    }
    check_attributes(arena, element, attributes, diagnostics);
    TsWaiver *waiver = TS_NEW(arena, TsWaiver, 1);
    waiver->rule = read_required(arena, element, "rule", diagnostics);
    waiver->subject = read_required(arena, element, "subject", diagnostics);
    waiver->reason = read_required(arena, element, "reason", diagnostics);
    waiver->before = ts_element_value(element, "from");
    waiver->after = ts_element_value(element, "to");
    waiver->location = element->location;
    ts_list_add(arena, &review->waivers, waiver);
}

static bool has_known_format(const TsElement *root, TsDiagnostics *diagnostics)
{
    const TsAttribute *format = ts_element_attribute(root, "format");
    if (!ts_element_is(root, "waivers") || !format)
        ts_error(diagnostics, root->location,
                 "a file of waivers starts with <waivers format=\"1\">");
    else if (strcmp(format->value, "1") != 0)
        ts_error(diagnostics, format->location,
                 "this program reads waivers of format 1, not '%s'; use a newer Tracesmith",
                 format->value);
    else
        return true;
    return false;
}

static bool accepts(const TsWaiver *waiver, const TsFinding *finding)
{
    return !finding->waiver && g_ascii_strcasecmp(waiver->rule, finding->rule) == 0 &&
           (!waiver->before || g_strcmp0(waiver->before, finding->before) == 0) &&
           (!waiver->after || g_strcmp0(waiver->after, finding->after) == 0);
}

static void hand_out_waivers(const TsReview *review)
{
    g_autoptr(GHashTable) by_subject =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    TS_EACH(TsFinding, finding, review->findings) {
        if (!g_hash_table_contains(by_subject, finding->subject))
            g_hash_table_insert(by_subject, (char *)finding->subject, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_subject, finding->subject), finding);
    }
    TS_EACH(TsWaiver, waiver, review->waivers) {
        const GPtrArray *findings = g_hash_table_lookup(by_subject, waiver->subject);
        for (size_t i = 0; findings && i < findings->len && !waiver->is_used; i++) {
            TsFinding *finding = findings->pdata[i];
            waiver->is_used = accepts(waiver, finding);
            if (waiver->is_used)
                finding->waiver = waiver;
        }
    }
}

bool ts_review_waive(TsReview *review, const char *path, TsDiagnostics *diagnostics)
{
    size_t error_count = ts_diagnostics_count(diagnostics, TS_ERROR);
    const TsText *text = ts_file_read(review->arena, path, TS_SCHEMA_MOST_BYTES, diagnostics);
    const TsElement *root = text ? ts_element_parse(review->arena, text, diagnostics) : NULL;
    if (!root || !has_known_format(root, diagnostics))
        return false;
    check_attributes(review->arena, root, (const char *[]){"format", NULL}, diagnostics);
    for (const TsElement *element = root->children; element; element = element->next)
        read_waiver(review, element, diagnostics);
    if (ts_diagnostics_count(diagnostics, TS_ERROR) > error_count)
        return false;
    hand_out_waivers(review);
    return true;
}
