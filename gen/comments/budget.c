/* Aliases, copies and quotations let a few bytes stand for any amount of text. All of them draw on
 * one budget, so that neither one huge comment nor many large ones can exhaust the machine. */
#include "comments/project.h"

enum {
    BASE_BYTES = 64 << 20,
    BYTES_PER_INPUT_BYTE = 32
};

size_t ts_budget_for(const TsInputs *inputs)
{
    size_t budget = BASE_BYTES;
    for (size_t i = 0; i < inputs->count; i++)
        budget += BYTES_PER_INPUT_BYTE * inputs->files[i].length;
    return budget;
}

void ts_refuse(TsComments *comments, const TsInput *file, unsigned line, const char *reason)
{
    if (atomic_exchange(&comments->is_refused, true))
        return;
    const char *at = file->text;
    for (; line > 1 && strchr(at, '\n'); line--)
        at = strchr(at, '\n') + 1;
    TsText text = {file->given_path, file->text, file->length};
    ts_error(comments->diagnostics, ((TsLocation){&text, (uint32_t)(at - file->text), 0}), "%s",
             reason);
}

bool ts_spend(TsComments *comments, const TsPiece *place, size_t size_bytes)
{
    if (atomic_fetch_add(&comments->spent_bytes, size_bytes) + size_bytes >
        comments->budget_bytes) {
        g_autofree char *reason = g_strdup_printf(
            "aliases, copies and quoted files expand to more than this project's limit of %zu MiB",
            comments->budget_bytes >> 20);
        ts_refuse(comments, place->origin->file, place->line, reason);
    }
    return !comments->is_refused;
}
