#include "index/trail.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    // Only includes that multiply without end reach this, and the trail then stops among them.
    MOST_TRAIL_BYTES = 64 << 20,
    DEEPEST_INCLUDE = 256,
};

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
#define BASE (sizeof digits - 1)

const char *ts_shortcut(TsArena *arena, const TsNode *node)
{
    char *name = TS_NEW(arena, char, 8);
    name[0] = '=';
    for (uint32_t rest = node->number, i = 1; rest; rest /= BASE)
        name[i++] = digits[rest % BASE];
    return name;
}

static TsNode *node_at(const TsProject *project, const char *path)
{
    static const char prefix[] = TS_SHORTCUT_FOLDER "=";
    if (!g_str_has_prefix(path, prefix))
        return NULL;
    path += strlen(prefix);
    size_t number = 0;
    for (size_t i = strspn(path, digits); i-- > 0;)
        number = number * BASE + (size_t)(strchr(digits, path[i]) - digits);
    return number < project->nodes.count ? project->nodes.items[number] : NULL;
}

int ts_trail_open(void)
{
    int trail = memfd_create("trail", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (ftruncate(trail, MOST_TRAIL_BYTES) == 0)
        fcntl(trail, F_ADD_SEALS, F_SEAL_GROW);
    return trail;
}

void ts_trail_mark(int trail, TsArena *arena, const TsNode *node)
{
    dprintf(trail, ". " TS_SHORTCUT_FOLDER "%s\n", ts_shortcut(arena, node));
}

TsList ts_trail_end(int trail, const TsProject *project)
{
    off_t size_bytes = MAX(lseek(trail, 0, SEEK_CUR), 0);
    g_autofree char *text = g_malloc0((size_t)size_bytes + 1);
    TsNode *open[DEEPEST_INCLUDE] = {0};
    size_t depth = 0;
    char *rest = pread(trail, text, (size_t)size_bytes, 0) > 0 ? text : NULL;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        size_t dots = strspn(line, ".");
        if (dots == 0 || dots > DEEPEST_INCLUDE || line[dots] != ' ')
            continue;
        while (depth < dots)
            open[depth++] = NULL;
        depth = dots;
        open[depth - 1] = node_at(project, line + dots + 1);
    }
    TsList nodes = {0};
    for (size_t i = 0; i < depth; i++)
        if (open[i])
            ts_list_add(project->arena, &nodes, open[i]);
    return nodes;
}
