/* The rules for a string's format. */
#include "review/rules.h"
#include "review/uses.h"

#include <string.h>

static const char *describe_string(TsComparison *comparison, const TsStringFormat *format)
{
    if (format->fixed_bytes > 0)
        return ts_arena_printf(comparison->arena, "size %u", format->fixed_bytes);
    g_autoptr(GString) text = g_string_new(NULL);
    if (format->length_bytes > 0)
        g_string_append_printf(text, ", length u%u", format->length_bytes * 8);
    if (format->is_terminated)
        g_string_append(text, ", terminated");
    if (format->pad_bytes > 1)
        g_string_append_printf(text, ", pad %u", format->pad_bytes);
    return ts_arena_strdup(comparison->arena, text->str + strlen(", "));
}

/* The most that a reader steps over beyond what was written. If it never takes more, this is the
 * least that it takes less, which a trimmed packet may still lack. */
static int64_t padding_overrun(unsigned read_pad, unsigned written_pad)
{
    unsigned step = read_pad;
    while (read_pad % step != 0 || written_pad % step != 0)
        step--;
    return step < read_pad ? read_pad - step : -(int64_t)step;
}

/* What the other version's strings do to the reader of `node`, if their formats differ. */
static unsigned string_effect(const TsNode *node)
{
    const TsStringFormat *read = node->type->string;
    const TsStringFormat *written = node->partner->type->string;
    const TsUses *uses = &node->partner->uses;
    int64_t overrun = padding_overrun(read->pad_bytes, written->pad_bytes);
    if (read->length_bytes != written->length_bytes ||
        read->is_terminated != written->is_terminated || read->fixed_bytes < written->fixed_bytes)
        return ts_reader_of(node);
    if (ts_trades_with_reserved(node, node->partner))
        return TS_EXTENDS;
    /* A text that fills the smaller size ends at the zero after it. */
    if (read->fixed_bytes > written->fixed_bytes)
        overrun = uses->reserved_bytes > 0 ? read->fixed_bytes - written->fixed_bytes : INT64_MAX;
    return ts_may_grow(node) && overrun <= uses->spare_bytes ? TS_EXTENDS : ts_reader_of(node);
}

void ts_compare_string(TsComparison *comparison, const TsNode *node)
{
    const TsStringFormat *old = node->type->string;
    const TsStringFormat *new = node->partner->type->string;
    ts_compare_texts(comparison, node, "string-format-changed",
                     string_effect(node) | string_effect(node->partner),
                     describe_string(comparison, old), describe_string(comparison, new));
    if (memcmp(old->allows, new->allows, sizeof old->allows) != 0)
        ts_found_change(comparison, node, "charset-changed", TS_EXTENDS, old->charset,
                        new->charset);
}
