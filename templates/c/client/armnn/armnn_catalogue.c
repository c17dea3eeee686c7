{{>c/common.c#banner}}
/** @file
 * Joins the counters of all registered schemas in one directory, and gives them their uids.
 */
#include "armnn_sampler.h"

#define TSM_MOST_UID 65534u

static uint32_t tsm_built_in_values[{{value_count}}];
tsm_armnn_member tsm_armnn_members = {&armnn_schema, NULL, 0, tsm_built_in_values, NULL};

bool tsm_armnn_register(tsm_armnn_member *members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tsm_armnn_member *last = &tsm_armnn_members;
        while (last->next && last->schema != members[i].schema)
            last = last->next;
        if (last->schema == members[i].schema)
            continue;
        if ({{client}}.protocol)
            return false;
        last->next = &members[i];
    }
    return true;
}

/* The directory's lists, while they are counted and then filled. */
typedef struct tsm_lists {
    armnn_device *devices;
    armnn_counter_set *sets;
    armnn_category *categories;
    size_t device_count;
    size_t set_count;
    size_t category_count;
} tsm_lists;

/* Devices and sets share one sequence of uids, in which each schema's own order is kept. */
static uint16_t tsm_group_uid(const tsm_counter_group *group)
{
    size_t earlier = 0;
    for (const tsm_armnn_member *member = &tsm_armnn_members; member && group; member = member->next) {
        const tsm_schema *const schema = member->schema;
        for (size_t i = 0; i < schema->device_count; i++)
            if (schema->devices[i] == group)
                return (uint16_t)(earlier + i + 1);
        earlier += schema->device_count;
        for (size_t i = 0; i < schema->set_count; i++)
            if (schema->sets[i] == group)
                return (uint16_t)(earlier + i + 1);
        earlier += schema->set_count;
    }
    return 0;
}

static bool tsm_is_same(tsm_string one, tsm_string other)
{
    return one.size == other.size && memcmp(one.data, other.data, one.size) == 0;
}

static bool tsm_starts_category(const tsm_counter_table *table, size_t i)
{
    return i == 0 ||
           !tsm_is_same(tsm_string_of(table->items[i].category), tsm_string_of(table->items[i - 1].category));
}

static void tsm_add_source(tsm_armnn_catalogue *catalogue, const tsm_counter_table *table,
                           const tsm_backend *backend, uint32_t *values)
{
    const tsm_armnn_source source = {table, backend, values, (uint16_t)catalogue->uid_count, NULL, 0};
    catalogue->sources[catalogue->source_count++] = source;
    catalogue->uid_count += table->id_count;
}

static bool tsm_list_sources(tsm_armnn_catalogue *catalogue, tsm_memory *memory)
{
    size_t most = 0;
    for (const tsm_armnn_member *member = &tsm_armnn_members; member; member = member->next)
        most += 1 + member->backend_count;
    catalogue->sources = (tsm_armnn_source *)tsm_memory_take(memory, most, sizeof(tsm_armnn_source));
    for (const tsm_armnn_member *member = &tsm_armnn_members; member && catalogue->sources; member = member->next) {
        if (member->schema->counters)
            tsm_add_source(catalogue, member->schema->counters, NULL, member->values);
        for (size_t i = 0; i < member->backend_count; i++)
            tsm_add_source(catalogue, member->backends[i]->counters, member->backends[i], NULL);
    }
    return catalogue->sources != NULL;
}

static void tsm_make_lists(tsm_lists *lists, const tsm_armnn_catalogue *catalogue, tsm_memory *memory)
{
    size_t devices = 0, sets = 0, categories = 0;
    for (const tsm_armnn_member *member = &tsm_armnn_members; member; member = member->next) {
        devices += member->schema->device_count;
        sets += member->schema->set_count;
    }
    for (size_t i = 0; i < catalogue->source_count; i++)
        for (size_t k = 0; k < catalogue->sources[i].table->count; k++)
            categories += tsm_starts_category(catalogue->sources[i].table, k);
    memset(lists, 0, sizeof *lists);
    lists->devices = (armnn_device *)tsm_memory_take(memory, devices, sizeof(armnn_device));
    lists->sets = (armnn_counter_set *)tsm_memory_take(memory, sets, sizeof(armnn_counter_set));
    lists->categories = (armnn_category *)tsm_memory_take(memory, categories, sizeof(armnn_category));
}

static void tsm_list_groups(tsm_lists *lists, const tsm_schema *schema)
{
    for (size_t i = 0; i < schema->device_count; i++) {
        const armnn_device device = {(uint16_t)(lists->device_count + lists->set_count + 1),
                                     schema->devices[i]->count, tsm_string_of(schema->devices[i]->title)};
        lists->devices[lists->device_count++] = device;
    }
    for (size_t i = 0; i < schema->set_count; i++) {
        const armnn_counter_set set = {(uint16_t)(lists->device_count + lists->set_count + 1),
                                       schema->sets[i]->count, tsm_string_of(schema->sets[i]->title)};
        lists->sets[lists->set_count++] = set;
    }
}

static void tsm_describe_counter(armnn_counter *record, const tsm_counter *counter, uint16_t first_uid)
{
    record->uid = (uint16_t)(first_uid + counter->id);
    record->max_uid = (uint16_t)(record->uid + counter->cores - 1);
    record->device = tsm_group_uid(counter->device);
    record->counter_set = tsm_group_uid(counter->set);
    record->class_ = counter->is_absolute ? ARMNN_COUNTER_CLASS_ABSOLUTE : ARMNN_COUNTER_CLASS_DELTA;
    record->interpolation = counter->is_step ? ARMNN_INTERPOLATION_STEP : ARMNN_INTERPOLATION_LINEAR;
    record->multiplier = counter->multiplier;
    record->name = tsm_string_of(counter->title);
    record->description = tsm_string_of(counter->description);
    record->has_units = counter->units != NULL;
    if (counter->units)
        record->units = tsm_string_of(counter->units);
}

static void tsm_list_counters(tsm_lists *lists, const tsm_armnn_source *source, tsm_memory *memory)
{
    const tsm_counter_table *const table = source->table;
    armnn_counter *const records = (armnn_counter *)tsm_memory_take(memory, table->count, sizeof *records);
    for (size_t i = 0; records && i < table->count; i++) {
        tsm_describe_counter(&records[i], &table->items[i], source->first_uid);
        if (tsm_starts_category(table, i)) {
            armnn_category *const category = &lists->categories[lists->category_count++];
            category->name = tsm_string_of(table->items[i].category);
            category->counters.items = &records[i];
        }
        lists->categories[lists->category_count - 1].counters.count++;
    }
}

/* Finds a name that two records of an array share. Their names are terminated here. */
static const char *tsm_find_repeat(const void *records, size_t count, size_t stride, size_t name_offset)
{
    const uint8_t *const names = (const uint8_t *)records + name_offset;
    for (size_t i = 1; i < count; i++) {
        const tsm_string name = *(const tsm_string *)(const void *)(names + i * stride);
        for (size_t k = 0; k < i; k++)
            if (tsm_is_same(name, *(const tsm_string *)(const void *)(names + k * stride)))
                return name.data;
    }
    return NULL;
}

/* Within a schema and its imports this was checked when they were generated. */
static const char *tsm_check_names(const tsm_lists *lists)
{
    const char *name = tsm_find_repeat(lists->categories, lists->category_count, sizeof(armnn_category),
                                       offsetof(armnn_category, name));
    if (!name)
        name = tsm_find_repeat(lists->devices, lists->device_count, sizeof(armnn_device),
                               offsetof(armnn_device, name));
    if (!name)
        name = tsm_find_repeat(lists->sets, lists->set_count, sizeof(armnn_counter_set),
                               offsetof(armnn_counter_set, name));
    if (!name)
        return NULL;
    tsm_client_warn(&{{client}}, name, "two schemas use this name; rename one");
    return "two schemas give one name to a category, a device or a counter set";
}

const char *tsm_armnn_make_catalogue(tsm_armnn_catalogue *catalogue, tsm_memory *memory)
{
    static const char too_small[] = "the memory is too small for the counter directory";
    tsm_lists lists;
    memset(catalogue, 0, sizeof *catalogue);
    if (!tsm_list_sources(catalogue, memory))
        return too_small;
    tsm_make_lists(&lists, catalogue, memory);
    if (memory->is_short)
        return too_small;
    for (const tsm_armnn_member *member = &tsm_armnn_members; member; member = member->next)
        tsm_list_groups(&lists, member->schema);
    if (catalogue->uid_count > TSM_MOST_UID + 1 || lists.device_count + lists.set_count > TSM_MOST_UID)
        return "together, the schemas need uids above 65534";
    for (size_t i = 0; i < catalogue->source_count; i++)
        tsm_list_counters(&lists, &catalogue->sources[i], memory);

    catalogue->directory.devices.items = lists.devices;
    catalogue->directory.devices.count = lists.device_count;
    catalogue->directory.counter_sets.items = lists.sets;
    catalogue->directory.counter_sets.count = lists.set_count;
    catalogue->directory.categories.items = lists.categories;
    catalogue->directory.categories.count = lists.category_count;
    return memory->is_short ? too_small : tsm_check_names(&lists);
}
