#include "layout/encode.h"
#include "layout/layout.h"
#include "support/support.h"

#include <libxml/xmlschemas.h>

#define OPEN "<schema name='s' version='1.0.0'>\n"
#define ARMNN "<import href='armnn/pipe.xml'/>"
#define RECORD(fields) "<record name='r'>" fields "</record>"
#define PACKET(fields) "<packet name='p' id='1'>" fields "</packet>"
#define COUNTER(attributes) ARMNN "<category name='c'><counter name='n' " attributes "/></category>"

/* Each body has one fault, on line 2. A '^' marks where the message must point. */
static const struct {
    const char *body;
    const char *message;
    bool breaks_xsd;
} faults[] = {
    {"<^lable name='a'/>", "did you mean 'label'?", true},
    {"<label ^nmae='a'/>", "did you mean 'name'?", true},
    {"<^label/>", "needs the attribute 'name'", true},
    {"<label name='^1a'/>", "is not a name", true},
    {"<^label name='a'>words</label>", "loose text", true},
    {"<label name='a'><doc><^b/></doc></label>", "holds Markdown", true},
    {"<label name='a' since='^2.0.0'/>", "later than the schema", false},
    {"<label name='a'/><label name='^a'/>", "declared twice", false},
    {"<label name='a'/><label name='^b' text='a'/>", "have the same GUID", false},
    {"<label name='a-b'/><label name='^A_b'/>", "C name 'S_LABEL_A_B'", false},
    {"<label name='job'/><event-class name='e' label='^jbo'/>", "did you mean 'job'?", false},
    {ARMNN "<label name='^a' text='caf\xC3\xA9'/>", "remove '\xC3\xA9'", false},
    {"<import href='^armnn/pip.xml'/>", "did you mean 'armnn/pipe.xml'?", false},
    {"<import href='^s.xml'/>", "form a cycle: s.xml -> s.xml", false},
    {RECORD("<field name='a' type='^u46'/>"), "did you mean 'u64'?", false},
    {RECORD("<field name='a' type='^U8'/>"), "did you mean 'u8'?", false},
    {RECORD("<field name='^a' type='r'/>"), "would hold itself", false},
    {RECORD("<field name='a' type='u8' value='^256'/>"), "fits in 8 unsigned bits", false},
    {RECORD("<field name='a' type='u8'/><field name='^A' type='u8'/>"), "C name 'a'", false},
    {RECORD("<bits type='u8'><field name='a' bits='3-0'/><field name='b' bits='^4-3'/></bits>"),
     "overlap 'a'", false},
    {RECORD("<bits type='u8'><field name='a' bits='^8'/></bits>"), "word's 8 bits", false},
    {RECORD("<bits type='^i8'><field name='a' bits='0'/></bits>"), "did you mean 'u8'?", true},
    {RECORD("<field name='size' type='u8'/><field name='a' type='u8' count='^sise'/>"),
     "did you mean 'size'?", false},
    {RECORD("<field name='n' type='i8'/><field name='a' type='u8' count='^n'/>"), "unsigned",
     false},
    {RECORD("<field name='a' type='u8' count='rest'/><field name='^b' type='u8'/>"),
     "cannot find the end", false},
    {RECORD("<field name='a' type='u8' optional='true'/><field name='^b' type='u8'/>"),
     "follows an optional", false},
    {RECORD("<field name='o' type='u8'/><field name='a' type='u8' at='o'/>"
            "<field name='^b' type='u8'/>"),
     "inline parts come before", false},
    {RECORD("<field name='n' type='u8'/><table name='^t' type='u8' count='n'/>"), "no field uses",
     false},
    {"<record name='e'/>" RECORD("<field name='^a' type='e' count='rest'/>"), "can be empty",
     false},
    {"<record name='r'/><record name='^r_encode'/>", "C name 's_r_encode'", false},
    {"<string name='^t'/>", "cannot find this string's end", false},
    {"<string name='t' size='4' charset='^z-a'/>", "not a character set", false},
    {"<enum name='e' type='u8'><value name='a'/><value name='b' value='^0'/></enum>", "is taken",
     false},
    {"<union name='^u' tag='u8'/>", "needs a <case>", false},
    {PACKET("") "<packet name='^q' id='1'/>", "has the id of 'p'", false},
    {"<packet name='p' id='^65536'/>", "from 0 to 65535", false},
    {"<packet name='^p' id='1' trim='1'><field name='a' type='u8'/></packet>", "'trim'", false},
    {"<packet name='^p' id='1'><field name='a' type='u64' count='9000'/></packet>", "can say",
     false},
    {PACKET("<field name='m' type='u16' value='^0x4141' role='byte-order'/>"), "both byte", false},
    {"<^header><field name='id' type='u8' role='id'/></header>" PACKET(""), "header needs", false},
    {"<header><field name='id' type='u8' role='id'/>"
     "<field name='n' type='u8' count='1' role='^body-length'/></header>" PACKET(""),
     "needs a single unsigned", false},
    {"<string name='t' size='4' charset='^UTF-8'/>", "those very characters", false},
    {RECORD(
         "<field name='o' type='u8'/><reserved bytes='300'/><field name='^a' type='u8' at='o'/>"),
     "never fits", false},
    {RECORD("<field name='o' type='u8'/><base name='b'/>"
            "<field name='^a' type='u8' at='o' base='b' optional='true'/>"),
     "could be 0", false},
    {ARMNN
     "<header><field name='i' type='u8' role='id'/><field name='n' type='u8' "
     "role='body-length'/></header>" PACKET("<field name='m' type='u16' value='1' "
                                            "role='byte-order'/><field name='^v' type='version'/>"),
     "cannot follow this schema's magic", false},
    {"<carried name='c' initial='2' one-of='2 4'/>" RECORD(
         "<field name='a' type='u16' size='^c'/>"),
     "wider than u16", false},
    {RECORD("<field name='a' type='u8'/>") "<constant name='k' type='r'>"
                                           "<set field='a' value='^300'/></constant>",
     "does not fit 'a'", false},
    {COUNTER("doc='d' multiplier='^0'"), "other than 0", false},
    {COUNTER("doc='d' class='^Delta'"), "did you mean 'delta'?", true},
    {COUNTER("doc='d' device='^gpu'"), "unknown device", false},
    {COUNTER("doc='d' set='^bank'"), "unknown counter set", false},
    {ARMNN "<category name='c'><counter name='^n'/></category>", "needs a description", false},
    {ARMNN "<category name='c'><counter name='^n' doc='d' units='a/s'/></category>", "remove '/'",
     false},
    {ARMNN "<category name='c'><counter name='^n' doc='d' cores='65531'/></category>",
     "would pass 65534", false},
    {ARMNN "<category name='c'><counter name='a' doc='d'/><counter name='^b' title='a' doc='d'/>"
           "</category>",
     "called 'a' on the wire", false},
    {ARMNN "<category name='^ArmNN_Runtime'><counter name='a' doc='d'/></category>",
     "two categories", false},
    {ARMNN "<category name='^a-b'><counter name='a' doc='d'/></category>", "remove '-'", false},
    {ARMNN "<category name='^c'/>", "is empty", false},
};

static void ignore_message(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *format, ...)
{
}

static bool libxml2_accepts(const char *path)
{
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(TS_SOURCE_DIR "/schema/tracesmith.xsd");
    xmlSchema *xsd = xmlSchemaParse(parser);
    ck_assert_ptr_nonnull(xsd);
    xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt(xsd);
    xmlSchemaSetValidErrors(validator, ignore_message, ignore_message, NULL);
    bool is_valid = xmlSchemaValidateFile(validator, path, 0) == 0;
    xmlSchemaFreeValidCtxt(validator);
    xmlSchemaFree(xsd);
    xmlSchemaFreeParserCtxt(parser);
    return is_valid;
}

/* Returns the messages of a schema that must be refused. */
static char *refuse(const char *text, size_t error_count)
{
    ts_test_write("s.xml", text);
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    ck_assert_ptr_null(ts_layout_load_file("s.xml", diagnostics));
    ck_assert_msg(ts_diagnostics_count(diagnostics, TS_ERROR) == error_count, "%s",
                  ts_diagnostics_text(diagnostics));
    return g_strdup(ts_diagnostics_text(diagnostics));
}

static TsSchemaSet *accept(const char *path)
{
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    TsSchemaSet *set = ts_layout_load_file(path, diagnostics);
    ck_assert_str_eq(ts_diagnostics_text(diagnostics), "");
    return set;
}

START_TEST(fault_is_reported_once_at_its_place)
{
    g_auto(GStrv) halves = g_strsplit(faults[_i].body, "^", 2);
    g_autofree char *text = g_strconcat(OPEN, halves[0], halves[1], "\n</schema>\n", NULL);
    g_autofree char *messages = refuse(text, 1);
    g_autofree char *place = g_strdup_printf("s.xml:2:%zu: error: ", strlen(halves[0]) + 1);
    ck_assert_contains(messages, place);
    ck_assert_contains(messages, faults[_i].message);
    ck_assert_int_eq(libxml2_accepts("s.xml"), !faults[_i].breaks_xsd);
}

START_TEST(one_run_reports_faults_of_every_stage)
{
    g_free(refuse(OPEN "<lable/><label name='a'/><label name='b' text='a'/>" RECORD(
                      "<field name='a' type='u46'/><field name='b' type='f16'/>")
                      COUNTER("doc='d' units='%'") "</schema>",
                  5));
}

START_TEST(real_collision_of_the_32_bit_hash_is_found)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    unsigned first = 0;
    unsigned second = 0;
    while (first == 0) {
        char text[16];
        size_t size = (size_t)g_snprintf(text, sizeof text, "%u", ++second);
        void *guid = GUINT_TO_POINTER((unsigned)ts_static_guid(TS_HASH_LIBSTDCXX_32, text, size));
        first = GPOINTER_TO_UINT(g_hash_table_lookup(seen, guid));
        g_hash_table_insert(seen, guid, GUINT_TO_POINTER(second));
    }
    ck_assert_uint_eq(ts_static_guid(TS_HASH_LIBSTDCXX_32, "name", 4), 0x80000000cf1b4962);
    g_autofree char *text =
        g_strdup_printf("<schema name='s' version='1.0.0' guid-hash='libstdc++32'><label name='a' "
                        "text='%u'/><label name='b' text='%u'/></schema>",
                        first, second);
    g_autofree char *messages = refuse(text, 1);
    ck_assert_contains(messages, "'b' and 'a' have the same GUID");
}

START_TEST(entities_and_deep_nesting_are_refused)
{
    g_autofree char *doctype =
        refuse("<!DOCTYPE schema [<!ENTITY e SYSTEM 'secret'>]>" OPEN "&e;</schema>", 1);
    ck_assert_contains(doctype, "s.xml:1:1: error: a schema takes no DOCTYPE");

    g_autoptr(GString) text = g_string_new(OPEN);
    for (int i = 0; i < 5000; i++)
        g_string_append(text, "<doc>");
    g_autofree char *deep = refuse(text->str, 1);
    ck_assert_contains(deep, "limit of 128");

    g_string_assign(text, OPEN "<record name='r40'/>");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(text, "<record name='r%d'><field name='a' type='r%d'/></record>", i,
                               i + 1);
    g_autofree char *nested = refuse(g_string_append(text, "</schema>")->str, 1);
    ck_assert_contains(nested, "limit of 32");
}

START_TEST(saved_forms_read_alike)
{
    static const char *const encodings[][3] = {
        {"UTF-8", "UTF-8", "\xEF\xBB\xBF"},
        {"UTF-16", "UTF-16LE", "\xEF\xBB\xBF"},
        {"UTF-16", "UTF-16BE", "\xEF\xBB\xBF"},
        {"ISO-8859-1", "ISO-8859-1", ""},
    };
    g_autofree char *text = g_strdup_printf("%s<?xml version='1.0' encoding='%s'?>\r\n" OPEN
                                            "\t<label\r\n name = ' a ' text='caf\xC3\xA9 &amp; "
                                            "&lt;'><doc>\r\n\t\tone\r\n\r\n\t\ttwo\r\n"
                                            "</doc></label></schema>",
                                            encodings[_i][2], encodings[_i][0]);
    gsize size;
    g_autofree char *saved = g_convert(text, -1, encodings[_i][1], "UTF-8", NULL, &size, NULL);
    ck_assert(g_file_set_contents("s.xml", saved, (gssize)size, NULL));
    g_autoptr(TsSchemaSet) set = accept("s.xml");
    const TsTerm *label = set->root->terms.items[0];
    ck_assert_str_eq(label->info.name, "a");
    ck_assert_str_eq(label->text, "caf\xC3\xA9 & <");
    ck_assert_str_eq(label->info.doc, "one\n\ntwo");
    ck_assert_uint_eq(ts_location_position(label->info.location).line, 4);
    ck_assert_uint_eq(ts_location_position(label->info.location).column, 10);
}

START_TEST(shared_import_is_loaded_once_and_counted_first)
{
    ts_test_write("lib/a.xml",
                  "<schema name='a' version='1.0.0'>" COUNTER("doc='d' cores='3'") "</schema>");
    ts_test_write("s.xml",
                  OPEN ARMNN "<import href='lib/a.xml'/><import href='lib/../lib/a.xml'/>"
                             "<category name='d'><counter name='n' doc='d'/></category></schema>");
    g_autoptr(TsSchemaSet) set = accept("s.xml");
    ck_assert_uint_eq(set->schemas.count, 3);
    const TsBackend *backend = set->root->backends.items[0];
    const TsCounter *counter =
        ((const TsCategory *)backend->categories.items[0])->counters.items[0];
    ck_assert_uint_eq(counter->id, 0);
    ck_assert_uint_eq(counter->uid, 8);
}

START_TEST(constant_has_flags_of_one_and_a_header_of_zeros)
{
    static const char text[] =
        "<schema name='s' version='1.0.0'><record name='r'><field name='x' type='u8'/></record>"
        "<header><field name='i' type='u8' role='id'/><field name='r' type='r'/>"
        "<field name='n' type='u8' role='body-length'/></header>"
        "<packet name='p' id='1'><field name='f' type='u8'/>"
        "<field name='a' type='u8' count='2' if='f'/></packet>"
        "<constant name='k' type='p'><set field='a' value='5'/><set field='a' value='6'/>"
        "</constant></schema>";
    ts_test_write("s.xml", text);
    g_autoptr(TsSchemaSet) set = accept("s.xml");
    const TsBytes *bytes = &((const TsConstant *)set->root->constants.items[0])->bytes;
    ck_assert_uint_eq(bytes->size_bytes, 6);
    ck_assert_mem_eq(bytes->data, "\1\0\3\1\5\6", 6);
    ck_assert_uint_eq(set->root->stream.packet_size_bytes, 3 + 255);
}

START_TEST(every_shipped_type_has_an_example)
{
    static const char *const paths[] = {TS_SOURCE_DIR "/schema/armnn/pipe.xml",
                                        TS_SOURCE_DIR "/schema/examples/telemetry/telemetry.xml"};
    ck_assert(libxml2_accepts(paths[_i]));
    g_autoptr(TsSchemaSet) set = accept(paths[_i]);
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    TS_EACH(const TsType, type, set->root->types) {
        TsEncoded encoded;
        if (type->kind < TS_TYPE_UNION || type->kind == TS_TYPE_HEADER)
            continue;
        ck_assert(ts_encode(set->arena, type, ts_example(set->arena, type), (TsEncodeOptions){0},
                            &encoded, diagnostics));
        size_t covered = 0;
        TS_EACH(const TsSpan, span, encoded.spans) {
            ck_assert_uint_eq(span->offset_bytes, covered);
            covered += span->size_bytes;
        }
        ck_assert_uint_eq(covered, encoded.size_bytes);
    }
}

START_TEST(example_pads_only_the_string_that_its_packet_trims)
{
    ts_test_write(
        "s.xml", OPEN
        "<string name='tight' length='u8' terminated='true'/>"
        "<string name='loose' length='u8' terminated='true' pad='4'/>" RECORD(
            "<field name='x' type='tight'/>") "<packet name='p' id='1' trim='1'><field name='r' "
                                              "type='r'/></packet>"
                                              "<packet name='q' id='2' trim='4'><field name='r' "
                                              "type='r'/>"
                                              "<field name='y' type='loose'/></packet></schema>");
    g_autoptr(TsSchemaSet) set = accept("s.xml");
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    const TsType *type = ts_schema_find_type(set->root, "q");
    TsEncoded encoded;
    ck_assert(ts_encode(set->arena, type, ts_example(set->arena, type), (TsEncodeOptions){0},
                        &encoded, diagnostics));
    ck_assert_uint_eq(encoded.size_bytes, 11);
    ck_assert_mem_eq(encoded.data, "\2\0\7\0\2x\0\4y!!", 11);
}

START_TEST(line_of_spaces_ends_the_first_paragraph)
{
    ts_test_write("s.xml", OPEN "<doc>\n  One\n  line.\n \t   \n  More.\n</doc></schema>");
    g_autoptr(TsSchemaSet) set = accept("s.xml");
    ck_assert_str_eq(ts_info_brief(set->arena, &set->root->info), "One line.");
}

void ts_add_tests(TCase *tests)
{
    tcase_add_test(tests, line_of_spaces_ends_the_first_paragraph);
    tcase_add_test(tests, example_pads_only_the_string_that_its_packet_trims);
    tcase_add_loop_test(tests, fault_is_reported_once_at_its_place, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, one_run_reports_faults_of_every_stage);
    tcase_add_test(tests, real_collision_of_the_32_bit_hash_is_found);
    tcase_add_test(tests, entities_and_deep_nesting_are_refused);
    tcase_add_loop_test(tests, saved_forms_read_alike, 0, 4);
    tcase_add_test(tests, shared_import_is_loaded_once_and_counted_first);
    tcase_add_test(tests, constant_has_flags_of_one_and_a_header_of_zeros);
    tcase_add_loop_test(tests, every_shipped_type_has_an_example, 0, 2);
}
