/* Reads labels, event classes, devices, counter sets, backends and counters. */
#include "schema/reader.h"

#include <string.h>

enum {
    MOST_CORES = UINT16_MAX
};

static const char *value_or(const TsElement *element, const char *name, const char *otherwise)
{
    const char *value = ts_element_value(element, name);
    return value ? value : otherwise;
}

static TsTerm *read_term(TsReader *reader, const TsElement *element)
{
    TsTerm *term = TS_NEW(reader->arena, TsTerm, 1);
    term->info = ts_read_info(reader, element);
    term->schema = reader->schema;
    term->is_event_class = ts_element_is(element, "event-class");
    term->text = term->is_event_class
                     ? value_or(element, "key",
                                ts_arena_printf(reader->arena, "%s/event-class/%s",
                                                reader->schema->info.name, term->info.name))
                     : value_or(element, "text", term->info.name);
    TsSpace space = term->is_event_class ? TS_SPACE_EVENT_CLASS : TS_SPACE_LABEL;
    return ts_reader_declare(reader, space, &term->info) ? term : NULL;
}

static TsTerm *find_event_label(TsReader *reader, const TsTerm *event_class,
                                const TsElement *element, GHashTable *labels_by_text)
{
    const TsAttribute *reference = ts_element_attribute(element, "label");
    if (reference)
        return ts_reader_resolve(reader, TS_SPACE_LABEL, reference);
    const char *name = event_class->info.name;
    TsTerm *label = ts_names_find(&reader->spaces[TS_SPACE_LABEL], name);
    if (label || (label = g_hash_table_lookup(labels_by_text, name)))
        return label;
    label = TS_NEW(reader->arena, TsTerm, 1);
    *label = (TsTerm){
        .info = event_class->info, .schema = reader->schema, .is_implied = true, .text = name};
    ts_reader_declare(reader, TS_SPACE_LABEL, &label->info);
    return label;
}

static void read_terms(TsReader *reader, const TsElement *root)
{
    TsList terms = {0};
    TsList elements = {0};
    g_autoptr(GHashTable) labels_by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (const TsElement *element = root->children; element; element = element->next) {
        bool is_label = ts_element_is(element, "label");
        TsTerm *term =
            is_label || ts_element_is(element, "event-class") ? read_term(reader, element) : NULL;
        if (!term)
            continue;
        ts_list_add(reader->arena, &terms, term);
        ts_list_add(reader->arena, &elements, element);
        if (is_label)
            g_hash_table_insert(labels_by_text, (char *)term->text, term);
    }

    /* A reader should meet a label before the event class that it names. */
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < terms.count; i++) {
        TsTerm *term = terms.items[i];
        if (term->is_event_class)
            term->label = find_event_label(reader, term, elements.items[i], labels_by_text);
        if (term->label && term->label->schema == reader->schema &&
            g_hash_table_add(listed, term->label))
            ts_list_add(reader->arena, &reader->schema->terms, term->label);
        if (g_hash_table_add(listed, term))
            ts_list_add(reader->arena, &reader->schema->terms, term);
    }
}

static const char *read_title(TsReader *reader, const TsElement *element, const TsInfo *info)
{
    if (ts_value_is(element, "title", ""))
        ts_fault(reader, element, "title", "a title cannot be empty; leave it out to use the name");
    return value_or(element, "title", info->name);
}

static void read_groups(TsReader *reader, const TsElement *parent)
{
    for (const TsElement *element = parent->children; element; element = element->next) {
        bool is_device = ts_element_is(element, "device");
        if (ts_element_is(element, "backend"))
            read_groups(reader, element);
        if (!is_device && !ts_element_is(element, "counter-set"))
            continue;
        TsCounterGroup *group = TS_NEW(reader->arena, TsCounterGroup, 1);
        group->info = ts_read_info(reader, element);
        group->schema = reader->schema;
        group->title = read_title(reader, element, &group->info);
        group->count = (uint16_t)ts_read_number(reader, element, is_device ? "cores" : "count", 0,
                                                MOST_CORES, 0);
        if (ts_reader_declare(reader, is_device ? TS_SPACE_DEVICE : TS_SPACE_COUNTER_SET,
                              &group->info))
            ts_list_add(reader->arena, is_device ? &reader->schema->devices : &reader->schema->sets,
                        group);
    }
}

static TsCounter *read_counter(TsReader *reader, const TsElement *element)
{
    TsCounter *counter = TS_NEW(reader->arena, TsCounter, 1);
    counter->info = ts_read_info(reader, element);
    counter->title = read_title(reader, element, &counter->info);
    counter->description =
        value_or(element, "description", ts_info_brief(reader->arena, &counter->info));
    if (!counter->description || !*counter->description) {
        if (!element->is_faulty)
            ts_error(reader->diagnostics, counter->info.location,
                     "a counter needs a description; give it a doc or a description");
        counter->description = "?";
    }
    counter->units = ts_value_is(element, "units", "") ? NULL : ts_element_value(element, "units");
    counter->is_absolute = ts_value_is(element, "class", "absolute");
    counter->is_step = ts_value_is(element, "interpolation", "step");
    const char *multiplier = value_or(element, "multiplier", "1");
    if (!ts_parse_real(multiplier, &counter->multiplier) || counter->multiplier == 0) {
        ts_fault(reader, element, "multiplier",
                 "a multiplier is a number other than 0, such as 0.001; '%s' is not", multiplier);
        counter->multiplier = 1;
    }
    counter->device =
        ts_reader_resolve(reader, TS_SPACE_DEVICE, ts_element_attribute(element, "device"));
    counter->set =
        ts_reader_resolve(reader, TS_SPACE_COUNTER_SET, ts_element_attribute(element, "set"));
    uint64_t cores = ts_read_number(reader, element, "cores", 0, MOST_CORES,
                                    counter->device ? counter->device->count : 1);
    counter->cores = (uint16_t)MAX(cores, 1);
    return counter;
}

static void read_categories(TsReader *reader, TsBackend *backend, const TsElement *parent)
{
    g_auto(TsNames) counters = {0};
    for (const TsElement *element = parent->children; element; element = element->next) {
        if (!ts_element_is(element, "category"))
            continue;
        TsCategory *category = TS_NEW(reader->arena, TsCategory, 1);
        category->info = ts_read_info(reader, element);
        bool is_empty = true;
        for (const TsElement *child = element->children; child; child = child->next) {
            TsCounter *counter =
                ts_element_is(child, "counter") ? read_counter(reader, child) : NULL;
            is_empty &= !counter;
            if (counter && ts_names_add(reader, &counters, &counter->info, "counter"))
                ts_list_add(reader->arena, &category->counters, counter);
        }
        if (is_empty)
            ts_error(reader->diagnostics, category->info.location,
                     "the category '%s' is empty; add a <counter> or remove it",
                     category->info.name);
        if (category->info.name[0] != '?')
            ts_list_add(reader->arena, &backend->categories, category);
    }
}

void ts_read_vocabulary(TsReader *reader, const TsElement *root)
{
    read_terms(reader, root);
    read_groups(reader, root);

    TsBackend *own = TS_NEW(reader->arena, TsBackend, 1);
    own->info.location = reader->schema->info.location;
    read_categories(reader, own, root);
    if (own->categories.count > 0) {
        reader->schema->own_counters = own;
        ts_list_add(reader->arena, &reader->schema->backends, own);
    }

    for (const TsElement *element = root->children; element; element = element->next) {
        if (!ts_element_is(element, "backend"))
            continue;
        TsBackend *backend = TS_NEW(reader->arena, TsBackend, 1);
        backend->info = ts_read_info(reader, element);
        read_categories(reader, backend, element);
        if (ts_reader_declare(reader, TS_SPACE_BACKEND, &backend->info))
            ts_list_add(reader->arena, &reader->schema->backends, backend);
    }
}
