#include "index/unit.h"

#include "index/entry.h"
#include "index/searched.h"

enum {
    // Clang stops at 200, and from then on enters no file that it has read before.
    DEEPEST_INCLUDE = 198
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
    if (number != TS_INDEX_NONE) {
        ts_depend_on_probes(reading, path, ((TsNode *)reading->project->nodes.items[number])->text);
        return TS_ORIGIN_PROJECT + number;
    }
    if (strcmp(path, TS_STAND_INS_PATH) == 0)
        return TS_ORIGIN_STAND_INS;
    if (strcmp(path, TS_APPENDIX_PATH) == 0)
        return TS_ORIGIN_APPENDIX;
    if (g_str_has_prefix(path, TS_BUILT_IN_FOLDER))
        return strstr(path, "/std/") ? TS_ORIGIN_LIBRARY : TS_ORIGIN_OWN;
    ts_record_add_text(reading->reply, TS_RECORD_DEPENDENCY, name);
    g_autofree char *text = NULL;
    if (g_file_get_contents(name, &text, NULL, NULL))
        ts_depend_on_probes(reading, path, text);
    return TS_ORIGIN_SYSTEM;
}

TsSpot ts_unit_file(TsReading *reading, CXFile file)
{
    if (!file)
        return (TsSpot){.origin = TS_ORIGIN_OWN};
    uint32_t *known = ts_table_at(&reading->known_files, (uintptr_t)file);
    if (*known == TS_INDEX_NONE)
        *known = classify_file(reading, file);
    void **nodes = reading->project->nodes.items;
    if (*known >= TS_ORIGIN_PROJECT)
        return (TsSpot){.origin = TS_ORIGIN_PROJECT, .node = nodes[*known - TS_ORIGIN_PROJECT]};
    uint32_t includer = ts_table_get(&reading->includers, (uintptr_t)file);
    return (TsSpot){.origin = *known,
                    .includer = includer == TS_INDEX_NONE ? NULL : nodes[includer]};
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

void ts_unit_clash(TsReading *reading, const TsRoot *root, TsClash clash)
{
    if (clash.victim && reading->when_read[clash.victim->number] >= TS_READ_IN_APPENDIX) {
        reading->when_read[clash.victim->number] = TS_READ_IN_VAIN;
        return;
    }
    TsVerdict *verdict = &reading->verdicts[root->node->number];
    if (!verdict->has_clash)
        g_debug("clash in %s with %s: %s", root->node->path,
                clash.culprit ? clash.culprit->path : "?", clash.why);
    verdict->has_clash = true;
    verdict->has_clash_in_header |= clash.victim != root->node;
    if (clash.culprit)
        ts_verdict_teach(verdict, (TsLesson){clash.is_mutual ? TS_LESSON_AVOID : TS_LESSON_PRECEDE,
                                             clash.culprit->number});
}

static void note_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    TsReading *reading = data;
    TsSpot spot = ts_unit_file(reading, file);
    if (spot.node && !reading->when_read[spot.node->number])
        reading->when_read[spot.node->number] =
            depth > 1 && ts_unit_spot(reading, stack[depth - 2]).origin == TS_ORIGIN_APPENDIX
                ? TS_READ_IN_APPENDIX
                : TS_READ_IN_ROOT;
    TsList roots = reading->unit->roots;
    for (size_t i = 0; spot.node && depth >= DEEPEST_INCLUDE && i < roots.count; i++)
        if (ts_reaches(roots.items[i], spot.node))
            reading->first_ruin = MIN(reading->first_ruin, i);
    for (unsigned i = 0; spot.origin == TS_ORIGIN_SYSTEM && !spot.includer && i < depth; i++)
        if ((spot.includer = ts_unit_spot(reading, stack[i]).node))
            *ts_table_at(&reading->includers, (uintptr_t)file) = spot.includer->number;
}

static void list_files(TsReading *reading)
{
    TsArena *arena = reading->project->arena;
    size_t node_count = reading->project->nodes.count;
    reading->hosts = TS_NEW(arena, TsRoot *, node_count);
    reading->when_read = TS_NEW(arena, TsWhenRead, node_count);
    reading->is_surprising = TS_NEW(arena, bool, node_count);
    reading->error_offsets = TS_NEW(arena, GArray *, node_count);
    reading->verdicts = TS_NEW(arena, TsVerdict, node_count);
    g_auto(TsTable) listed = {0};
    TS_EACH(TsRoot, root, reading->unit->roots) {
        TS_EACH(TsNode, guest, root->guests)
            reading->hosts[guest->number] = root;
        root->reach = TS_NEW(arena, uint8_t, node_count / 8 + 1);
        TS_EACH(TsNode, file, root->node->closure) {
            root->reach[file->number / 8] |= (uint8_t)(1U << file->number % 8);
            if (ts_table_add(&listed, file->number))
                ts_list_add(arena, &reading->files, file);
        }
    }
    TS_EACH(TsNode, node, reading->project->nodes) {
        *ts_table_at(&reading->nodes_by_path, node->path_hash) = node->number;
        const char *alias = ts_unit_path(arena, node);
        if (alias != node->path)
            *ts_table_at(&reading->nodes_by_path, ts_digest_text(alias)) = node->number;
    }
}

static void spoil_the_rest(TsReading *reading)
{
    TsList roots = reading->unit->roots;
    for (size_t i = reading->first_ruin; i < roots.count; i++) {
        TsVerdict *verdict = &reading->verdicts[((TsRoot *)roots.items[i])->node->number];
        if (i == reading->first_ruin)
            verdict->must_be_alone = true;
        else
            *verdict = (TsVerdict){.is_spoilt = true};
    }
    TS_EACH(TsNode, file, reading->files)
        if (reading->when_read[file->number] == TS_READ_IN_APPENDIX)
            reading->when_read[file->number] = TS_READ_IN_VAIN;
}

void ts_unit_index(void *context, GString *reply)
{
    TsReading *reading = context;
    reading->reply = reply;
    reading->first_ruin = SIZE_MAX;
    list_files(reading);
    reading->parsed = ts_unit_parse(reading);
    if (!reading->parsed) {
        ts_record_add_text(reply, TS_RECORD_FAILURE,
                           "libclang does not accept the compiler's flags");
        return;
    }
    reading->clang->getInclusions(reading->parsed, note_inclusion, reading);
    ts_unit_judge_errors(reading);
    TsFacts *facts = ts_facts_collect(reading);
    // The root after the last mark that was found left a brace open, and swallowed the rest.
    if (facts->mark_count < reading->mark_count)
        reading->first_ruin = MIN(reading->first_ruin, facts->mark_count);
    if (reading->first_ruin != SIZE_MAX)
        spoil_the_rest(reading);
    ts_entries_write(reading, facts);
    for (size_t i = 0; i < reading->unit->roots.count; i++) {
        const TsRoot *root = reading->unit->roots.items[i];
        ts_verdict_write(reply, i, &reading->verdicts[root->node->number]);
    }
}
