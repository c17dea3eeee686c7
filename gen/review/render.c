/* Turns a review into the values that the templates of all four formats show. */
#include "review/layouts.h"
#include "review/nodes.h"
#include "template/template.h"

enum {
    MILESTONE_BYTES = 128
};

typedef struct {
    const TsReview *review;
    TsArena *arena;
    TsTemplates *templates;
    GHashTable *milestones; /* for each text, its TsPosition at every MILESTONE_BYTES */
    GString *scratch;
} Renderer;

static const char *const class_names[] = {
    [TS_CLASS_DOCUMENTATION] = "documentation", [TS_CLASS_COMPATIBLE] = "compatible",
    [TS_CLASS_SOURCE] = "source-breaking",      [TS_CLASS_MEANING] = "meaning-changing",
    [TS_CLASS_WIRE] = "wire-breaking",          [TS_CLASS_NONE] = "none",
};

static TsPosition advance(TsPosition start, const TsText *text, size_t offset, size_t size_bytes)
{
    TsText piece = {.text = text->text + offset, .size_bytes = size_bytes};
    TsPosition end = ts_location_position((TsLocation){&piece, (uint32_t)size_bytes, 0});
    return (TsPosition){start.line + end.line - 1,
                        end.line > 1 ? end.column : start.column + end.column - 1};
}

/* A schema may be one long line, so not even a line is scanned for each finding. */
static TsPosition position_of(Renderer *renderer, TsLocation location)
{
    const TsText *text = location.text;
    TsPosition *milestones = g_hash_table_lookup(renderer->milestones, text);
    if (!milestones) {
        size_t last = text->size_bytes / MILESTONE_BYTES;
        milestones = TS_NEW(renderer->arena, TsPosition, last + 1);
        milestones[0] = (TsPosition){1, 1};
        for (size_t i = 0; i < last; i++)
            milestones[i + 1] = advance(milestones[i], text, i * MILESTONE_BYTES, MILESTONE_BYTES);
        g_hash_table_insert(renderer->milestones, (void *)text, milestones);
    }
    size_t rest = location.offset % MILESTONE_BYTES;
    return advance(milestones[location.offset / MILESTONE_BYTES], text, location.offset - rest,
                   rest);
}

static TsObject *describe_location(Renderer *renderer, TsLocation location, const char *revision)
{
    TsObject *data = ts_object_new(renderer->arena);
    TsPosition position = position_of(renderer, location);
    ts_set_text(data, "revision", revision);
    ts_set_text(data, "file", location.text->path);
    ts_set_number(data, "line", position.line);
    ts_set_number(data, "column", position.column);
    return data;
}

static const char *word(Renderer *renderer, const char *template, const TsObject *data)
{
    g_string_truncate(renderer->scratch, 0);
    ts_render(renderer->templates, template, data, renderer->scratch);
    return ts_arena_strdup(renderer->arena, renderer->scratch->str);
}

/* Within an attribute, XML would read these characters back as spaces. */
static const char *word_waiver(Renderer *renderer, const TsObject *finding)
{
    g_autoptr(GString) line = g_string_new(word(renderer, "review/words.txt#waiver", finding));
    g_string_replace(line, "\t", "&#9;", 0);
    g_string_replace(line, "\n", "&#10;", 0);
    g_string_replace(line, "\r", "&#13;", 0);
    return ts_arena_strdup(renderer->arena, line->str);
}

static void describe_finding(Renderer *renderer, const TsFinding *finding, TsObject *data)
{
    const TsReview *review = renderer->review;
    TsChangeClass class = ts_finding_class(finding);
    unsigned effects = finding->effects;
    ts_set_text(data, "rule", finding->rule);
    ts_set_text(data, "class", class_names[class]);
    ts_set_text(data, "subject", finding->subject);
    ts_set_text(data, "noun", ts_node_noun(finding->new ? finding->new : finding->old));
    ts_set_text(data, "before", finding->before);
    ts_set_text(data, "after", finding->after);
    ts_set_text(data, "detail", finding->detail);
    ts_set_flag(data, "is_added", !finding->old);
    ts_set_text(data, "sentence", word(renderer, "review/sentences.txt#finding", data));
    ts_set_flag(data, "breaks_old_reader", effects & TS_BREAKS_OLD_READER);
    ts_set_flag(data, "breaks_new_reader", effects & TS_BREAKS_NEW_READER);
    ts_set_flag(data, "changes_meaning", effects & TS_CHANGES_MEANING);
    ts_set_flag(data, "breaks_source", effects & TS_BREAKS_SOURCE);
    ts_set_flag(data, "also_breaks_source",
                (effects & TS_BREAKS_SOURCE) && class > TS_CLASS_SOURCE);
    ts_set_flag(data, "is_break", class >= TS_CLASS_SOURCE);
    ts_set_flag(data, "fails", ts_finding_fails(review, finding));
    ts_set_object(data, "old",
                  describe_location(renderer, finding->old_location, review->old_revision));
    ts_set_object(data, "new", describe_location(renderer, finding->new_location, NULL));

    TsObject *waiver = NULL;
    if (finding->waiver) {
        waiver = describe_location(renderer, finding->waiver->location, NULL);
        ts_set_text(waiver, "reason", finding->waiver->reason);
    }
    ts_set_object(data, "waiver", waiver);
    TsItems sites = ts_set_list(data, "call_sites");
    TS_EACH(const TsCallSite, site, finding->call_sites) {
        TsObject *item = ts_add_item(sites);
        item->base = describe_location(renderer, site->location, NULL);
        ts_set_text(item, "c_name", site->c_name);
    }
}

/* Returns the findings' values in order. */
static TsList describe_findings(Renderer *renderer, TsObject *data)
{
    const TsReview *review = renderer->review;
    TsItems all = ts_set_list(data, "findings");
    TsItems failing = ts_set_list(data, "failing");
    TsList described = {0};
    int64_t waived_count = 0;
    TS_EACH(const TsFinding, finding, review->findings) {
        TsObject *item = ts_add_item(all);
        describe_finding(renderer, finding, item);
        ts_list_add(renderer->arena, &described, item);
        waived_count += finding->waiver != NULL;
        if (ts_finding_fails(review, finding)) {
            ts_set_text(item, "waiver_line", word_waiver(renderer, item));
            ts_add_item(failing)->base = item;
        }
    }
    ts_set_number(data, "waived_count", waived_count);
    return described;
}

static void group_by_class(const TsReview *review, TsList described, TsObject *data)
{
    TsItems groups = ts_set_list(data, "groups");
    for (size_t next = 0; next < described.count;) {
        size_t first = next;
        TsChangeClass class = ts_finding_class(review->findings.items[first]);
        TsObject *group = ts_add_item(groups);
        TsItems members = ts_set_list(group, "members");
        while (next < described.count && ts_finding_class(review->findings.items[next]) == class)
            ts_add_item(members)->base = described.items[next++];
        ts_set_text(group, "class", class_names[class]);
        ts_set_flag(group, "is_break", class >= TS_CLASS_SOURCE);
        ts_set_number(group, "count", (int64_t)(next - first));
    }
}

static void describe_versions(Renderer *renderer, TsObject *data)
{
    TsItems items = ts_set_list(data, "versions");
    TS_EACH(const TsVersionVerdict, verdict, renderer->review->versions) {
        TsObject *item = ts_add_item(items);
        item->base = describe_location(renderer, verdict->new->info.location, NULL);
        ts_set_text(item, "schema", verdict->new->info.name);
        ts_set_text(item, "old_version", verdict->old->version);
        ts_set_text(item, "new_version", verdict->new->version);
        ts_set_text(item, "step", verdict->step);
        ts_set_text(item, "needed", verdict->needed);
        ts_set_flag(item, "is_given", verdict->is_given);
        ts_set_text(item, "sentence", word(renderer, "review/sentences.txt#version", item));
    }
}

static void describe_unused_waivers(Renderer *renderer, TsObject *data)
{
    TsItems items = ts_set_list(data, "unused_waivers");
    TS_EACH(const TsWaiver, waiver, renderer->review->waivers) {
        if (waiver->is_used)
            continue;
        TsObject *item = ts_add_item(items);
        item->base = describe_location(renderer, waiver->location, NULL);
        ts_set_text(item, "rule", waiver->rule);
        ts_set_text(item, "subject", waiver->subject);
    }
}

void ts_review_render(const TsReview *review, TsReviewFormat format, GString *out,
                      TsDiagnostics *diagnostics)
{
    static const char *const names[] = {[TS_REVIEW_TEXT] = "review/report.txt",
                                        [TS_REVIEW_MARKDOWN] = "review/report.md",
                                        [TS_REVIEW_JSON] = "review/report.json",
                                        [TS_REVIEW_XHTML] = "review/report.xhtml"};
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GHashTable) milestones = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    Renderer renderer = {review, arena, templates, milestones, scratch};

    TsObject *data = ts_object_new(arena);
    ts_set_text(data, "name", review->new->info.name);
    ts_set_text(data, "old_version", review->old->version);
    ts_set_text(data, "new_version", review->new->version);
    ts_set_object(data, "old",
                  describe_location(&renderer, review->old->info.location, review->old_revision));
    ts_set_object(data, "new", describe_location(&renderer, review->new->info.location, NULL));
    ts_set_text(data, "level", class_names[review->level]);
    ts_set_text(data, "waiver_path", review->waiver_path);
    ts_set_flag(data, "requires_version", review->requires_version);
    ts_set_flag(data, "passes", ts_review_passes(review));
    TsList findings = describe_findings(&renderer, data);
    group_by_class(review, findings, data);
    describe_versions(&renderer, data);
    describe_unused_waivers(&renderer, data);
    if (format == TS_REVIEW_XHTML)
        ts_describe_layouts(review, findings, templates, data);
    ts_render(templates, names[format], data, out);
}
