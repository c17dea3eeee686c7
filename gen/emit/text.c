/* Users' documentation and numbers, as C wants them. */
#include "emit/emitter.h"

#include <inttypes.h>

enum {
    LINE_BYTES = 90
};

const char *ts_emit_doc_text(TsArena *arena, const char *text)
{
    if (!text || !strpbrk(text, "\\@<>&#%`"))
        return text;
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        const char *span_end = *at == '`' ? strchr(at + 1, '`') : NULL;
        if (span_end && span_end > at + 1) {
            g_string_append_len(out, at, span_end - at);
            at = span_end;
        } else if (*at == '`') {
            g_string_append_c(out, '\'');
            continue;
        } else if (strchr("\\@<>&#%", *at)) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *at);
    }
    return ts_arena_strdup(arena, out->str);
}

static void add_lines(TsItems lines, const char *text)
{
    while (*text) {
        size_t length = strnlen(text, LINE_BYTES + 1);
        if (length > LINE_BYTES) {
            const char *space = memrchr(text, ' ', LINE_BYTES);
            length = space ? (size_t)(space - text) : strcspn(text, " ");
        }
        ts_set_span(ts_add_item(lines), "line", text, length);
        text += length + strspn(text + length, " ");
    }
}

void ts_emit_doc(TsObject *object, const TsInfo *info)
{
    if (!info->doc && !info->since && !info->deprecated) {
        ts_set_object(object, "doc", NULL);
        return;
    }
    TsArena *arena = object->arena;
    const char *text = info->doc ? ts_emit_doc_text(arena, ts_info_brief(arena, info)) : "";
    TsObject *doc = ts_set_new_object(object, "doc");
    ts_set_text(doc, "text", text);
    ts_set_flag(doc, "is_short", strlen(text) <= LINE_BYTES && !info->since && !info->deprecated);
    ts_set_text(doc, "since", info->since);
    ts_set_text(doc, "deprecated", ts_emit_doc_text(arena, info->deprecated));
    add_lines(ts_set_list(doc, "lines"), text);
}

const char *ts_emit_literal(TsArena *arena, uint64_t value, bool is_signed, bool is_hex)
{
    int64_t number = (int64_t)value;
    if (is_signed && number == INT64_MIN)
        return "INT64_MIN";
    if (is_signed && number < 0)
        return ts_arena_printf(
            arena, number < -INT32_MAX ? "(-INT64_C(%" PRId64 "))" : "(-%" PRId64 ")", -number);
    const char *digits = ts_arena_printf(arena, is_hex ? "0x%" PRIX64 : "%" PRIu64, value);
    if (value > (is_signed ? INT32_MAX : UINT32_MAX))
        return ts_arena_printf(arena, "%sINT64_C(%s)", is_signed ? "" : "U", digits);
    return is_signed ? digits : ts_arena_printf(arena, "%su", digits);
}
