#include "site/progress.h"

#include <glib.h>
#include <stdio.h>

#define ERASE_LINE "\r\033[K"

enum {
    QUIET_START_US = 400 * 1000,
    UPDATE_INTERVAL_US = 80 * 1000,
};

TsProgress ts_progress_start(bool is_enabled)
{
    return (TsProgress){is_enabled, false, g_get_monotonic_time() + QUIET_START_US};
}

void ts_progress_show(TsProgress *progress, const char *activity, size_t done, size_t total)
{
    if (!progress->is_enabled)
        return;
    int64_t now = g_get_monotonic_time();
    bool is_new_activity = total == 0 && progress->is_visible;
    if (now < progress->next_update_us && !is_new_activity)
        return;
    progress->next_update_us = now + UPDATE_INTERVAL_US;
    progress->is_visible = true;
    if (total > 0)
        fprintf(stderr, ERASE_LINE "%s: %zu of %zu", activity, done, total);
    else
        fprintf(stderr, ERASE_LINE "%s", activity);
}

void ts_progress_clear(TsProgress *progress)
{
    if (progress->is_visible)
        fputs(ERASE_LINE, stderr);
    progress->is_visible = false;
}
