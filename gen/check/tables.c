/* The constant tables, entry by entry, and the functions that look GUIDs up. */
#include "check/checker.h"
#include "layout/layout.h"

/* One entry of a table. Only its first mismatch is reported. */
typedef struct {
    TsChecker *checker;
    TsCell cell;
    const TsInfo *origin;
    bool has_failed;
} Entry;

/* The item of a global's initialiser that fills this cell, or else the global. */
static TsCPlace place_of(TsChecker *checker, TsCell cell)
{
    TsCEntity *global = cell.at.block->entity;
    const TsCNode *value = ts_syntax_code(checker->syntax, global);
    for (unsigned i = 0; value && value->kind == TS_NODE_INITIALISER && i < value->count; i++)
        if (value->operands[i]->number == cell.at.bits)
            return ts_syntax_place(checker->syntax, value->operands[i]->origin);
    return ts_syntax_place(checker->syntax, global->origin);
}

static void mismatch(Entry *entry, const char *member, const char *actual, const char *expected)
{
    TsChecker *checker = entry->checker;
    TsCell cell = member ? ts_cell_member(entry->cell, member) : entry->cell;
    if (!entry->has_failed)
        ts_mismatch(
            checker,
            (TsMismatch){place_of(checker, cell),
                         TS_SAY(checker, "in %s, %s is %s", cell.at.block->name,
                                member ? TS_SAY(checker, "'%s'", member) : "an element", actual),
                         .origin = entry->origin,
                         .expectation = TS_SAY(checker, "the schema makes it %s", expected)});
    entry->has_failed = true;
}

static const char *show_number(TsChecker *checker, uint64_t number, const TsCType *type)
{
    if (type && type->form == TS_FORM_FLOAT)
        return TS_SAY(checker, "%.17g", ts_word_real(number, type));
    return TS_SAY(checker, number > UINT32_MAX ? "0x%016" PRIx64 : "%" PRIu64, number);
}

static void expect_number(Entry *entry, const char *member, uint64_t expected)
{
    TsCell cell = member ? ts_cell_member(entry->cell, member) : entry->cell;
    TsWord value;
    bool is_set = ts_cell_read(cell, &value);
    if (!is_set || value.bits != expected)
        mismatch(entry, member,
                 is_set ? show_number(entry->checker, value.bits, cell.type) : "missing",
                 show_number(entry->checker, expected, cell.type));
}

static const char *show_text(TsChecker *checker, const char *text)
{
    return text ? TS_SAY(checker, "\"%s\"", text) : "NULL";
}

static void expect_text(Entry *entry, const char *member, const char *expected)
{
    TsWord value;
    ts_cell_read(ts_cell_member(entry->cell, member), &value);
    if (g_strcmp0(ts_word_text(value), expected) != 0)
        mismatch(entry, member, show_text(entry->checker, ts_word_text(value)),
                 show_text(entry->checker, expected));
}

/* A pointer to the global or function `name`, or NULL. */
static void expect_pointer(Entry *entry, const char *member, const char *name)
{
    TsWord value;
    ts_cell_read(member ? ts_cell_member(entry->cell, member) : entry->cell, &value);
    const char *actual = value.block && value.block->entity ? value.block->entity->name : NULL;
    if (g_strcmp0(actual, name) != 0 || value.bits != 0)
        mismatch(entry, member, value.block ? value.block->name : "NULL",
                 name ? TS_SAY(entry->checker, "'%s'", name) : "NULL");
}

static Entry open_global(TsChecker *checker, const TsSchema *schema, const char *name,
                         const char *spelling, size_t count, const TsInfo *origin)
{
    TsCEntity *global = ts_syntax_find(checker->syntax, name);
    ts_machine_reset(checker->machine);
    Entry entry = {checker, ts_machine_global(checker->machine, global), origin, false};
    const TsCType *type = entry.cell.type;
    if (type && count > 0)
        type = type->form == TS_FORM_ARRAY && type->count == count ? type->target : NULL;
    if (type && global->is_defined && ts_type_is_spelled(checker->syntax, type, spelling))
        return entry;
    const char *problem = !global || !global->is_defined
                              ? "is not defined"
                              : TS_SAY(checker, "has the type '%s'",
                                       ts_syntax_written_type(checker->syntax, global->origin));
    ts_mismatch(
        checker,
        (TsMismatch){ts_entity_place(checker, global, schema->c.tables_header_file),
                     TS_SAY(checker, "'%s' %s", name, problem), .origin = origin,
                     .expectation = TS_SAY(checker, "the schema calls for '%s%s'", spelling,
                                           count > 0 ? TS_SAY(checker, "[%zu]", count) : "")});
    entry.has_failed = true;
    return entry;
}

/* An element of the array that `member` points to, or of the entry itself. */
static Entry open_element(Entry *table, const char *member, size_t index, const TsInfo *origin)
{
    TsCell cell =
        ts_cell_element(member ? ts_cell_member(table->cell, member) : table->cell, index);
    if (!cell.type || !ts_block_holds(cell.at, cell.type->size_bytes) || !cell.at.block->entity)
        mismatch(table, member, "too short",
                 TS_SAY(table->checker, "reach '%s'", origin->name ? origin->name : "this"));
    return (Entry){table->checker, cell, origin, table->has_failed};
}

static void check_bytes(TsChecker *checker, const TsSchema *schema, const TsBytes *bytes,
                        const TsInfo *origin)
{
    if (!bytes->c_name)
        return;
    Entry array =
        open_global(checker, schema, bytes->c_name, "uint8_t", MAX(bytes->size_bytes, 1), origin);
    for (size_t i = 0; i < bytes->size_bytes && !array.has_failed; i++) {
        Entry byte = open_element(&array, NULL, i, origin);
        expect_number(&byte, NULL, bytes->data[i]);
        array.has_failed = byte.has_failed;
    }
}

static void check_terms(TsChecker *checker, const TsSchema *schema)
{
    Entry table = open_global(checker, schema, schema->c.terms, "tsm_term_table", 0, &schema->info);
    size_t count = schema->terms.count;
    expect_number(&table, "count", count);
    for (size_t i = 0; i < count; i++) {
        const TsTerm *term = schema->sorted_terms.items[i];
        Entry entry = open_element(&table, "items", i, &term->info);
        expect_number(&entry, "guid", term->guid);
        expect_number(&entry, "label", term->label ? term->label->guid : 0);
        expect_text(&entry, "text", term->text);
        expect_text(&entry, "name", ts_term_name(term));
    }
}

static void check_groups(Entry *descriptor, const char *member, const char *counter, TsList groups)
{
    expect_number(descriptor, counter, groups.count);
    for (size_t i = 0; i < groups.count; i++) {
        const TsCounterGroup *group = groups.items[i];
        Entry pointer = open_element(descriptor, member, i, &group->info);
        expect_pointer(&pointer, NULL, group->c_name);
        Entry entry = open_global(descriptor->checker, group->schema, group->c_name,
                                  "tsm_counter_group", 0, &group->info);
        expect_text(&entry, "title", group->title);
        expect_number(&entry, "uid", group->uid);
        expect_number(&entry, "count", group->count);
    }
}

static void check_counter(Entry entry, const TsCategory *category, const TsCounter *counter)
{
    expect_text(&entry, "category", category->info.name);
    expect_text(&entry, "title", counter->title);
    expect_text(&entry, "description", counter->description);
    expect_text(&entry, "units", counter->units);
    expect_pointer(&entry, "device", counter->device ? counter->device->c_name : NULL);
    expect_pointer(&entry, "set", counter->set ? counter->set->c_name : NULL);
    const TsCType *real = ts_cell_member(entry.cell, "multiplier").type;
    expect_number(&entry, "multiplier", real ? ts_word_of_real(counter->multiplier, real) : 0);
    expect_number(&entry, "id", counter->id);
    expect_number(&entry, "uid", counter->uid);
    expect_number(&entry, "cores", counter->cores);
    expect_number(&entry, "is_absolute", counter->is_absolute);
    expect_number(&entry, "is_step", counter->is_step);
}

static void check_backend(TsChecker *checker, const TsSchema *schema, const TsBackend *backend)
{
    const TsInfo *info = backend->info.name ? &backend->info : &schema->info;
    Entry table = open_global(checker, schema, backend->c_counters, "tsm_counter_table", 0, info);
    size_t count = 0;
    TS_EACH(const TsCategory, category, backend->categories)
        TS_EACH(const TsCounter, counter, category->counters)
            check_counter(open_element(&table, "items", count++, &counter->info), category,
                          counter);
    expect_number(&table, "count", count);
    expect_number(&table, "id_count", backend->id_count);
    if (!backend->info.name)
        return;

    const TsBackendNames *c = &backend->c;
    Entry entry = open_global(checker, schema, c->descriptor, "tsm_backend", 0, info);
    expect_text(&entry, "name", info->name);
    expect_pointer(&entry, "counters", backend->c_counters);
    expect_pointer(&entry, "register_counters", c->register_counters);
    expect_pointer(&entry, "activate", c->activate);
    expect_pointer(&entry, "report", c->report);
    expect_pointer(&entry, "enable", c->enable);
    expect_pointer(&entry, "enable_timeline", c->enable_timeline);
    if (checker->error_count == 0)
        ts_check_sampling(checker, backend);
}

static void check_packets(TsChecker *checker, const TsSchema *schema)
{
    const TsStream *stream = &schema->stream;
    Entry table = open_global(checker, schema, stream->c_packets, "tsm_packet_info",
                              stream->packets.count, &stream->header->info);
    for (size_t i = 0; i < stream->packets.count; i++) {
        const TsType *packet = stream->packets.items[i];
        Entry entry = open_element(&table, NULL, i, &packet->info);
        expect_text(&entry, "name", packet->info.name);
        expect_number(&entry, "id", packet->id);
        expect_number(&entry, "from", packet->from);
        const TsCEntity *kind = ts_syntax_find(checker->syntax, packet->c.kind);
        if (!kind || kind->value != i)
            ts_mismatch(checker,
                        (TsMismatch){ts_entity_place(checker, kind, schema->c.codec_header_file),
                                     TS_SAY(checker, "'%s' is not %zu", packet->c.kind, i),
                                     .origin = &packet->info,
                                     .expectation = "that is this packet's place in the table"});
    }
}

static bool gives(TsChecker *checker, const char *function, bool is_right, const char *actual,
                  const char *expected, const TsInfo *origin)
{
    const char *expectation = is_right && !checker->machine->fault
                                  ? NULL
                                  : TS_SAY(checker, "the schema calls for %s", expected);
    if (expectation && !ts_mismatch_fault(checker, origin, "", expectation))
        ts_mismatch_at(checker, ts_function_site(checker, function), NULL,
                       (TsMismatch){.message = TS_SAY(checker, "gives %s", actual),
                                    .origin = origin,
                                    .expectation = expectation});
    return !expectation;
}

/* Every length up to a few words, so that each way through the hash is taken. */
static void check_hash(TsChecker *checker, const TsSchema *schema)
{
    static const char text[] = "\xC3\xA9v\xC3\xA9nement d'une \xC3\xA9preuve";
    for (size_t size = 0; size < sizeof text; size++) {
        ts_machine_reset(checker->machine);
        TsWord at = {0, ts_block_new(checker->machine->arena, "the text", size)};
        ts_block_write(at, text, size);
        uint64_t guid = TS_CALL(checker, schema->c.guid_of, at, {.bits = size}).bits;
        uint64_t expected = ts_static_guid(schema->guid_hash, text, size);
        if (!gives(checker, schema->c.guid_of, guid == expected,
                   TS_SAY(checker, "0x%016" PRIx64 " for a text of %zu bytes", guid, size),
                   show_number(checker, expected, NULL), &schema->info))
            return;
    }
}

static void check_names(TsChecker *checker, const TsSchema *schema)
{
    TS_EACH(const TsSchema, other, schema->closure)
        TS_EACH(const TsTerm, term, other->terms) {
            ts_machine_reset(checker->machine);
            const char *name =
                ts_word_text(TS_CALL(checker, schema->c.guid_name, {.bits = term->guid}));
            const char *expected = ts_term_name(term);
            if (!gives(checker, schema->c.guid_name, g_strcmp0(name, expected) == 0,
                       show_text(checker, name), show_text(checker, expected), &term->info))
                return;
        }
    ts_machine_reset(checker->machine);
    gives(checker, schema->c.guid_name, !TS_CALL(checker, schema->c.guid_name, {.bits = 1}).block,
          "a name for a dynamic GUID", "NULL", &schema->info);
}

static void check_descriptor(TsChecker *checker, const TsSchema *schema)
{
    Entry entry =
        open_global(checker, schema, schema->c.descriptor, "tsm_schema", 0, &schema->info);
    expect_text(&entry, "name", schema->info.name);
    expect_text(&entry, "version", schema->version);
    expect_number(&entry, "import_count", schema->closure.count - 1);
    for (size_t i = 0; i + 1 < schema->closure.count; i++) {
        Entry import = open_element(&entry, "imports", i, &schema->info);
        expect_pointer(&import, NULL, ((const TsSchema *)schema->closure.items[i])->c.descriptor);
    }
    expect_pointer(&entry, "declarations", schema->declarations.c_name);
    expect_number(&entry, "declarations_size", schema->declarations.size_bytes);
    check_groups(&entry, "devices", "device_count", schema->devices);
    check_groups(&entry, "sets", "set_count", schema->sets);
    expect_pointer(&entry, "counters",
                   schema->own_counters ? schema->own_counters->c_counters : NULL);
}

void ts_check_tables(TsChecker *checker, const TsSchema *schema)
{
    check_descriptor(checker, schema);
    check_terms(checker, schema);
    check_bytes(checker, schema, &schema->declarations, &schema->info);
    check_bytes(checker, schema, &schema->counter_directory, &schema->info);
    TS_EACH(const TsConstant, constant, schema->constants)
        check_bytes(checker, schema, &constant->bytes, &constant->info);
    TS_EACH(const TsBackend, backend, schema->backends)
        check_backend(checker, schema, backend);
    if (schema->stream.header)
        check_packets(checker, schema);
    if (checker->error_count == 0) {
        check_hash(checker, schema);
        check_names(checker, schema);
    }
}
