#include "review/findings.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *added;
    const char *removed;
    const char *renamed;
} FateRules;

static FateRules fate_rules(const TsNode *node)
{
    static const FateRules rules[] = {
        [TS_NODE_SCHEMA] = {"import-added", "import-removed", "schema-renamed"},
        [TS_NODE_LABEL] = {"label-added", "label-removed", "label-renamed"},
        [TS_NODE_EVENT_CLASS] = {"event-class-added", "event-class-removed", "event-class-renamed"},
        [TS_NODE_COUNTER] = {"counter-added", "counter-removed", "counter-renamed"},
        [TS_NODE_PACKET] = {"packet-added", "packet-removed", "packet-renamed"},
        [TS_NODE_TYPE] = {"type-added", "type-removed", "type-renamed"},
        [TS_NODE_CASE] = {"case-added", "case-removed", "case-renamed"},
        [TS_NODE_FIELD] = {"field-added", "field-removed", "field-renamed"},
        [TS_NODE_VALUE] = {"value-added", "value-removed", "value-renamed"},
    };
    return rules[node->kind].added
               ? rules[node->kind]
               : (FateRules){"declaration-added", "declaration-removed", "declaration-renamed"};
}

/* Where the other version has the element, or else what would hold it. */
static TsLocation other_location(const TsComparison *comparison, const TsNode *node)
{
    for (const TsNode *holder = node; holder; holder = holder->parent)
        if (holder->partner)
            return holder->partner->info->location;
    return (node->is_old ? comparison->new : comparison->old).root->info->location;
}

TsFinding *ts_found(TsComparison *comparison, const TsNode *node, const char *rule,
                    unsigned effects)
{
    TsFinding *finding = TS_NEW(comparison->arena, TsFinding, 1);
    TsLocation elsewhere = other_location(comparison, node);
    *finding = (TsFinding){
        .rule = rule,
        .effects = effects,
        .old = node->is_old ? node : node->partner,
        .new = node->is_old ? node->partner : node,
        .old_location = node->is_old ? node->info->location : elsewhere,
        .new_location = node->is_old ? elsewhere : node->info->location,
    };
    finding->subject = ts_node_path(comparison->arena, finding->new ? finding->new : node);
    ts_list_add(comparison->arena, &comparison->findings, finding);
    return finding;
}

TsFinding *ts_found_change(TsComparison *comparison, const TsNode *node, const char *rule,
                           unsigned effects, const char *before, const char *after)
{
    TsFinding *finding = ts_found(comparison, node, rule, effects);
    finding->before = before;
    finding->after = after;
    return finding;
}

void ts_compare_texts(TsComparison *comparison, const TsNode *node, const char *rule,
                      unsigned effects, const char *before, const char *after)
{
    if (g_strcmp0(before, after) != 0)
        ts_found_change(comparison, node, rule, effects, before ? before : "none",
                        after ? after : "none");
}

const char *ts_decimal(TsComparison *comparison, uint64_t number)
{
    return ts_arena_printf(comparison->arena, "%" PRIu64, number);
}

void ts_compare_numbers(TsComparison *comparison, const TsNode *node, const char *rule,
                        unsigned effects, uint64_t before, uint64_t after)
{
    if (before != after)
        ts_found_change(comparison, node, rule, effects, ts_decimal(comparison, before),
                        ts_decimal(comparison, after));
}

void ts_report_unpaired(TsComparison *comparison, TsNode *node)
{
    const TsNode *holder = node->parent;
    while (holder && (holder->is_implied || holder->is_opened) && !holder->partner)
        holder = holder->parent;
    if (node->partner || node->is_implied || node->is_opened || (holder && !holder->partner))
        return;
    FateRules rules = fate_rules(node);
    bool is_named_in_c = node->kind != TS_NODE_FIELD || ts_field_is_member(node->field);
    node->fate = ts_found(comparison, node, node->is_old ? rules.removed : rules.added,
                          node->is_old && is_named_in_c ? TS_BREAKS_SOURCE : TS_EXTENDS);
}

static const char *skip_spaces(const char *text)
{
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

/* Breaking lines elsewhere changes no prose. */
static bool read_alike(const char *old, const char *new)
{
    if (!old || !new)
        return old == new;
    for (;;) {
        const char *old_word = skip_spaces(old);
        const char *new_word = skip_spaces(new);
        if (*old_word != *new_word || !*old_word)
            return *old_word == *new_word;
        if ((old_word == old) != (new_word == new))
            return false;
        old = old_word + 1;
        new = new_word + 1;
    }
}

void ts_compare_info(TsComparison *comparison, TsNode *old)
{
    const TsNode *new = old->partner;
    const TsInfo *before = old->info;
    const TsInfo *after = new->info;
    bool has_moved = old->parent && old->parent->partner != new->parent;
    if (old->kind != TS_NODE_CATEGORY && !(old->is_implied && new->is_implied) &&
        (has_moved || g_strcmp0(before->name, after->name) != 0))
        old->fate = ts_found_change(comparison, old, fate_rules(old).renamed, TS_EXTENDS,
                                    ts_node_path(comparison->arena, old),
                                    ts_node_path(comparison->arena, new));
    /* An implied label has the documentation of its event class. */
    if (old->kind == TS_NODE_LABEL && (old->is_implied || new->is_implied))
        return;
    if (!before->deprecated && after->deprecated)
        ts_found(comparison, old, "deprecated", TS_EXTENDS);
    if (!read_alike(before->doc, after->doc) || g_strcmp0(before->since, after->since) != 0 ||
        (before->deprecated && !read_alike(before->deprecated, after->deprecated)))
        ts_found(comparison, old, "doc-changed", 0);
}

void ts_compare_each(TsComparison *comparison, TsList old, TsList new, TsCompare compare)
{
    TS_EACH(TsNode, node, old) {
        ts_report_unpaired(comparison, node);
        if (node->partner)
            ts_compare_info(comparison, node);
        if (node->partner && compare)
            compare(comparison, node, node->partner);
    }
    TS_EACH(TsNode, node, new)
        ts_report_unpaired(comparison, node);
}

bool ts_data_are_equal(const TsDatum *old, const TsDatum *new)
{
    if (!old || !new)
        return old == new;
    if (g_strcmp0(old->name, new->name) != 0 || g_strcmp0(old->text, new->text) != 0 ||
        old->children.count != new->children.count)
        return false;
    for (size_t i = 0; i < old->children.count; i++)
        if (!ts_data_are_equal(old->children.items[i], new->children.items[i]))
            return false;
    return true;
}
