/* The rules for what a schema names and counts. */
#include "base/numbers.h"
#include "review/rules.h"

#include <string.h>

static const char *key_text(G_GNUC_UNUSED TsComparison *comparison, const TsNode *node)
{
    return node->term->text;
}

static const char *key_title(TsComparison *comparison, const TsNode *node)
{
    if (node->kind != TS_NODE_COUNTER)
        return node->group->title;
    return ts_arena_printf(comparison->arena, "%s %s", node->in_category->info->name,
                           node->counter->title);
}

static const char *key_description(TsComparison *comparison, const TsNode *node)
{
    return ts_key_within_schema(comparison, node, node->counter->description);
}

static const char *key_backend(G_GNUC_UNUSED TsComparison *comparison, const TsNode *node)
{
    if (node->is_implied || node->children.count == 0)
        return NULL;
    return ((const TsNode *)node->children.items[0])->counter->title;
}

/* A category is known by its first counter that both versions have. */
static const char *key_category(TsComparison *comparison, const TsNode *node)
{
    TS_EACH(const TsCounter, counter, node->category->counters) {
        const TsNode *member = ts_node_of(comparison, counter);
        if (member->partner)
            return ts_node_path(comparison->arena, node->is_old ? member : member->partner);
    }
    return NULL;
}

/* By name in its place, by name anywhere, by what else identifies it, then by its documentation. */
static void match_kind(TsComparison *comparison, TsNodeKind kind, TsKeyOf identity)
{
    TsList old = comparison->old.nodes[kind];
    TsList new = comparison->new.nodes[kind];
    ts_match_names(comparison, old, new);
    ts_match(comparison, old, new, ts_key_name);
    ts_match(comparison, old, new, identity);
    ts_match(comparison, old, new, ts_key_doc);
}

static void compare_kind(TsComparison *comparison, TsNodeKind kind, TsCompare compare)
{
    ts_compare_each(comparison, comparison->old.nodes[kind], comparison->new.nodes[kind], compare);
}

static void compare_label(TsComparison *comparison, TsNode *old, TsNode *new)
{
    if (!old->is_implied || !new->is_implied)
        ts_compare_texts(comparison, old, "guid-changed", TS_CHANGES_MEANING, old->term->text,
                         new->term->text);
}

static void compare_event_class(TsComparison *comparison, TsNode *old, TsNode *new)
{
    ts_compare_texts(comparison, old, "guid-changed", TS_CHANGES_MEANING, old->term->text,
                     new->term->text);
    const TsTerm *old_label = old->term->label;
    const TsTerm *new_label = new->term->label;
    if (!ts_are_partners(comparison, old_label, new_label))
        ts_compare_texts(comparison, old, "event-class-relabelled", TS_CHANGES_MEANING,
                         old_label->text, new_label->text);
}

static void compare_group(TsComparison *comparison, TsNode *old, TsNode *new)
{
    ts_compare_texts(comparison, old, "title-changed", TS_CHANGES_MEANING, old->group->title,
                     new->group->title);
    ts_compare_numbers(comparison, old,
                       old->kind == TS_NODE_DEVICE ? "cores-changed" : "counter-set-resized",
                       TS_EXTENDS, old->group->count, new->group->count);
}

static void compare_samples(TsComparison *comparison, const TsNode *node)
{
    static const char *const classes[] = {"delta", "absolute"};
    static const char *const interpolations[] = {"linear", "step"};
    const TsCounter *old = node->counter;
    const TsCounter *new = node->partner->counter;
    ts_compare_texts(comparison, node, "units-changed", TS_CHANGES_MEANING, old->units, new->units);
    ts_compare_texts(comparison, node, "counter-class-changed", TS_CHANGES_MEANING,
                     classes[old->is_absolute], classes[new->is_absolute]);
    ts_compare_texts(comparison, node, "interpolation-changed", TS_CHANGES_MEANING,
                     interpolations[old->is_step], interpolations[new->is_step]);
    if (old->multiplier != new->multiplier)
        ts_found_change(comparison, node, "multiplier-changed", TS_CHANGES_MEANING,
                        ts_real_text(comparison->arena, old->multiplier),
                        ts_real_text(comparison->arena, new->multiplier));
}

static void compare_membership(TsComparison *comparison, const TsNode *node, const char *rule,
                               const TsCounterGroup *old, const TsCounterGroup *new)
{
    if (!ts_are_partners(comparison, old, new))
        ts_compare_texts(comparison, node, rule, TS_EXTENDS, old ? old->info.name : NULL,
                         new ? new->info.name : NULL);
}

static void compare_counter(TsComparison *comparison, TsNode *node, TsNode *partner)
{
    const TsCounter *old = node->counter;
    const TsCounter *new = partner->counter;
    ts_compare_texts(comparison, node, "title-changed", TS_CHANGES_MEANING, old->title, new->title);
    if (node->in_category->partner != partner->in_category)
        ts_compare_texts(comparison, node, "counter-moved", TS_CHANGES_MEANING,
                         node->in_category->info->name, partner->in_category->info->name);
    compare_samples(comparison, node);
    /* The user's function is told which core to read only if there are several. */
    bool has_new_signature = old->c_read && (old->cores > 1) != (new->cores > 1);
    ts_compare_numbers(comparison, node, "cores-changed",
                       has_new_signature ? TS_BREAKS_SOURCE : TS_EXTENDS, old->cores, new->cores);
    compare_membership(comparison, node, "counter-device-changed", old->device, new->device);
    compare_membership(comparison, node, "counter-set-changed", old->set, new->set);
    if (g_strcmp0(old->info.doc, new->info.doc) == 0 &&
        strcmp(old->description, new->description) != 0)
        ts_found(comparison, node, "description-changed", 0);

    bool are_ids_announced = comparison->old.root->schema->counter_directory.size_bytes > 0 &&
                             comparison->new.root->schema->counter_directory.size_bytes > 0;
    if (!are_ids_announced)
        ts_compare_numbers(comparison, node, "counter-id-changed", TS_CHANGES_MEANING, old->id,
                           new->id);
}

/* A category that comes or goes takes counters with it, which are reported. */
static void compare_categories(TsComparison *comparison)
{
    TS_EACH(TsNode, old, comparison->old.nodes[TS_NODE_CATEGORY]) {
        if (!old->partner)
            continue;
        ts_compare_info(comparison, old);
        ts_compare_texts(comparison, old, "category-renamed", TS_CHANGES_MEANING, old->info->name,
                         old->partner->info->name);
    }
}

/* A backend's stub has a function for each of its counters. */
static void name_new_stub_functions(TsComparison *comparison)
{
    TS_EACH(const TsNode, node, comparison->new.nodes[TS_NODE_COUNTER]) {
        if (node->fate && node->counter->c_read) {
            node->fate->after = node->counter->c_read;
            node->fate->detail = "needs_stub";
        }
    }
}

/* An implied label comes and goes with its event class. If that stays, the label is news. */
static void settle_implied_labels(TsComparison *comparison, const TsTree *tree)
{
    TS_EACH(const TsNode, event_class, tree->nodes[TS_NODE_EVENT_CLASS]) {
        TsNode *label = ts_node_of(comparison, event_class->term->label);
        if (!label->is_implied || label->fate)
            continue;
        const TsNode *partner = event_class->partner;
        label->fate = event_class->fate || !partner ? event_class->fate : partner->fate;
        label->is_implied = label->fate != NULL;
        ts_report_unpaired(comparison, label);
    }
}

void ts_compare_vocabulary(TsComparison *comparison)
{
    match_kind(comparison, TS_NODE_LABEL, key_text);
    match_kind(comparison, TS_NODE_EVENT_CLASS, key_text);
    match_kind(comparison, TS_NODE_DEVICE, key_title);
    match_kind(comparison, TS_NODE_COUNTER_SET, key_title);
    match_kind(comparison, TS_NODE_BACKEND, key_backend);
    match_kind(comparison, TS_NODE_COUNTER, key_title);
    ts_match(comparison, comparison->old.nodes[TS_NODE_COUNTER],
             comparison->new.nodes[TS_NODE_COUNTER], key_description);
    match_kind(comparison, TS_NODE_CATEGORY, key_category);

    compare_kind(comparison, TS_NODE_LABEL, compare_label);
    compare_kind(comparison, TS_NODE_EVENT_CLASS, compare_event_class);
    compare_kind(comparison, TS_NODE_DEVICE, compare_group);
    compare_kind(comparison, TS_NODE_COUNTER_SET, compare_group);
    compare_kind(comparison, TS_NODE_BACKEND, NULL);
    compare_kind(comparison, TS_NODE_COUNTER, compare_counter);
    compare_categories(comparison);
    name_new_stub_functions(comparison);
    settle_implied_labels(comparison, &comparison->old);
    settle_implied_labels(comparison, &comparison->new);
}
