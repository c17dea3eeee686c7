#include "index/unit.h"

#include "index/entry.h"

enum {
    MOST_PARSES = 3
};

size_t ts_identifier_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] == '$' ||
           (unsigned char)text[length] >= 0x80)
        length++;
    return g_ascii_isdigit(*text) ? 0 : length;
}

static uint32_t classify_file(TsReading *reading, CXFile file)
{
    g_autofree char *name = ts_clang_take(reading->clang, reading->clang->getFileName(file));
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    uint32_t number = ts_table_get(&reading->nodes_by_path, ts_digest_text(path));
    if (number != TS_INDEX_NONE)
        return TS_ORIGIN_PROJECT + number;
    if (strcmp(path, TS_STAND_INS_PATH) == 0)
        return TS_ORIGIN_STAND_INS;
    if (g_str_has_prefix(path, TS_BUILT_IN_FOLDER))
        return strstr(path, "/std/") ? TS_ORIGIN_LIBRARY : TS_ORIGIN_OWN;
    ts_record_add(reading->reply, TS_RECORD_DEPENDENCY, 0, name, strlen(name) + 1);
    return TS_ORIGIN_SYSTEM;
}

TsSpot ts_unit_file(TsReading *reading, CXFile file)
{
    if (!file)
        return (TsSpot){TS_ORIGIN_OWN, NULL, 0};
    uint32_t *known = ts_table_at(&reading->known_files, (uintptr_t)file);
    if (*known == TS_INDEX_NONE)
        *known = classify_file(reading, file);
    if (*known < TS_ORIGIN_PROJECT)
        return (TsSpot){*known, NULL, 0};
    return (TsSpot){TS_ORIGIN_PROJECT, reading->project->nodes.items[*known - TS_ORIGIN_PROJECT],
                    0};
}

TsSpot ts_unit_spot(TsReading *reading, CXSourceLocation location)
{
    CXFile file;
    unsigned offset;
    reading->clang->getFileLocation(location, &file, NULL, NULL, &offset);
    TsSpot spot = ts_unit_file(reading, file);
    // A file that came in unforeseen was read from the disk, and may be longer than our text.
    spot.offset = spot.node ? (uint32_t)MIN(offset, spot.node->size_bytes) : offset;
    return spot;
}

void ts_unit_blame(TsReading *reading, const TsNode *node, uint32_t verdict)
{
    TS_EACH(TsRoot, root, reading->unit->roots)
        TS_EACH(TsNode, file, root->node->closure)
            if (file == node)
                reading->verdicts[root->node->number] |= verdict;
}

static void list_files(TsReading *reading)
{
    TsArena *arena = reading->project->arena;
    size_t node_count = reading->project->nodes.count;
    reading->hosts = TS_NEW(arena, TsRoot *, node_count);
    reading->was_read = TS_NEW(arena, bool, node_count);
    reading->is_surprising = TS_NEW(arena, bool, node_count);
    reading->verdicts = TS_NEW(arena, uint32_t, node_count);
    g_auto(TsTable) listed = {0};
    TS_EACH(TsRoot, root, reading->unit->roots) {
        TS_EACH(TsNode, guest, root->guests)
            reading->hosts[guest->number] = root;
        TS_EACH(TsNode, file, root->node->closure)
            if (ts_table_add(&listed, file->number))
                ts_list_add(arena, &reading->files, file);
    }
    TS_EACH(TsNode, node, reading->project->nodes)
        *ts_table_at(&reading->nodes_by_path, node->path_hash) = node->number;
}

void ts_unit_index(void *context, GString *reply)
{
    TsReading *reading = context;
    reading->reply = reply;
    list_files(reading);
    for (int parses = 1;; parses++) {
        reading->parsed = ts_unit_parse(reading);
        if (!reading->parsed) {
            static const char message[] = "libclang does not accept the compiler's flags";
            ts_record_add(reply, TS_RECORD_FAILURE, 0, message, sizeof message);
            return;
        }
        if (!ts_unit_judge_errors(reading) || parses == MOST_PARSES)
            break;
        memset(reading->verdicts, 0, reading->project->nodes.count * sizeof *reading->verdicts);
    }
    ts_entries_write(reading, ts_facts_collect(reading));
    TS_EACH(TsRoot, root, reading->unit->roots)
        ts_record_add(reply, TS_RECORD_VERDICT, root->node->number,
                      &reading->verdicts[root->node->number], sizeof(uint32_t));
}
