#include "config/inputs.h"
#include "config/keys.h"
#include "support/support.h"

#include <sys/stat.h>
#include <unistd.h>

static TsArena *arena;
static TsDiagnostics *diagnostics;

static void set_up(void)
{
    arena = ts_arena_new();
    diagnostics = ts_diagnostics_new_collector();
}

static void tear_down(void)
{
    ts_diagnostics_free(diagnostics);
    ts_arena_free(arena);
}

static const char *messages(void)
{
    return ts_diagnostics_text(diagnostics);
}

static TsConfig *read_config(const char *text)
{
    ts_test_write("Doxyfile", text);
    return ts_config_read(arena, "Doxyfile", diagnostics);
}

static const char *joined(TsStrings strings)
{
    const char *all = "";
    for (size_t i = 0; i < strings.count; i++)
        all = ts_arena_printf(arena, "%s[%s]", all, strings.items[i]);
    return all;
}

static const char *shown_inputs(const TsConfig *config)
{
    TsInputs inputs = ts_inputs_find(arena, config, diagnostics);
    TsStrings paths = {0};
    for (size_t i = 0; i < inputs.count; i++)
        ts_strings_add(arena, &paths, inputs.files[i].shown_path);
    return joined(paths);
}

static TsInput load_only_input(const char *doxyfile)
{
    const TsConfig *config = read_config(doxyfile);
    TsInputs inputs = ts_inputs_find(arena, config, diagnostics);
    ck_assert_uint_eq(inputs.count, 1);
    ts_input_load(inputs.files, arena, config, diagnostics);
    return inputs.files[0];
}

START_TEST(values_follow_the_syntax)
{
    g_setenv("FOLDERS", "x y", TRUE);
    const TsConfig *config =
        read_config("PROJECT_NAME = Old\nPROJECT_NAME = C# in \"brief\" # a comment\n"
                    "PROJECT_BRIEF = \"say \\\"#1\\\"\"\nHTML_OUTPUT =\nOUTPUT_DIRECTORY = out/\n"
                    "INPUT = a,b \\\n  \"c d\" $(FOLDERS) \\\n# ends the list\nINPUT += e\n"
                    "PREDEFINED = F(a,b)=a E=\"p q\"\nEXAMPLE_PATTERNS += *.c\n"
                    "RECURSIVE = true\nWARN_AS_ERROR = FAIL_ON_WARNINGS\nTAB_SIZE = 8\n");
    ck_assert_str_eq(config->project_name, "C# in \"brief\"");
    ck_assert_str_eq(config->project_brief, "say \"#1\"");
    ck_assert_str_eq(config->site_directory, "out/html");
    ck_assert_str_eq(joined(config->input), "[a][b][c d][x][y][e]");
    ck_assert_str_eq(joined(config->predefined), "[F(a,b)=a][E=p q]");
    ck_assert_str_eq(joined(config->example_patterns), "[*][*.c]");
    ck_assert(config->recursive && config->warn_as_error && config->tab_size == 8);
    ck_assert_str_eq(messages(), "");
}

START_TEST(the_way_a_file_is_saved_does_not_matter)
{
    const char *clean = read_config("PROJECT_NAME = é\nINPUT = a b\nRECURSIVE = YES\n")->digest;
    ck_assert_str_eq(
        read_config("\xEF\xBB\xBFproject_name\t=é\r\nINPUT=a \\ \r\n\tb\r\nRECURSIVE = yes")
            ->digest,
        clean);
    ck_assert_str_eq(
        read_config(
            "DOXYFILE_ENCODING = ISO-8859-1\nPROJECT_NAME = \xE9\nINPUT = a b\nRECURSIVE = 1\n")
            ->digest,
        clean);
    ck_assert_str_ne(read_config("PROJECT_NAME = é\nINPUT = ab\nRECURSIVE = YES\n")->digest, clean);
    ck_assert_ptr_null(read_config("PROJECT_NAME = \xE9\n"));
    ck_assert_contains(messages(), "Doxyfile:1:1: error: cannot read this value as UTF-8");
}

START_TEST(faults_are_located_and_leave_the_default)
{
    const TsConfig *config =
        read_config("RECURSIV = YES\nTAB_SIZE = 99\nQUIET = maybe\nPROJECT_NAME += x\nstray\n");
    ck_assert_contains(messages(),
                       "Doxyfile:1:1: warning: unknown key 'RECURSIV'; did you mean 'RECURSIVE'?");
    ck_assert_contains(messages(),
                       ":2:1: warning: '99' is ignored, as TAB_SIZE takes a number from 1 to 16");
    ck_assert_contains(messages(), ":3:1: warning: 'maybe' is ignored");
    ck_assert_contains(messages(), ":4:1: warning: '+=' is ignored");
    ck_assert_contains(messages(), ":5:1: warning: this line is ignored");
    ck_assert(config->tab_size == 4 && !config->quiet);
}

START_TEST(one_line_names_the_keys_that_are_not_honoured)
{
    read_config("SHORT_NAMES = YES\nSITEMAP_URL = a\nUML_LOOK = YES\nUML_LOOK = false\n"
                "OUTPUT_LANGUAGE = English\nGENERATE_LATEX = NO\nPERL_PATH = perl\n");
    ck_assert_str_eq(messages(),
                     "Doxyfile: warning: set but not honoured: SHORT_NAMES, SITEMAP_URL\n");
}

START_TEST(includes_are_searched_and_cannot_loop)
{
    ts_test_write("parts/base", "PROJECT_NAME = base\nPROJECT_NUMBER = 1\n");
    const TsConfig *config =
        read_config("@INCLUDE_PATH = none parts\n@INCLUDE = base\nPROJECT_NUMBER = 2\n");
    ck_assert_str_eq(config->project_name, "base");
    ck_assert_str_eq(config->project_number, "2");
    ck_assert_ptr_null(read_config("@INCLUDE = Doxyfile\n@INCLUDE = Doxyfile\n"));
    ck_assert_contains(messages(), "does 'Doxyfile' include itself?");
}

START_TEST(an_extension_cannot_name_a_folder)
{
    ck_assert_ptr_null(read_config("HTML_FILE_EXTENSION = /../x\n"));
}

START_TEST(patterns_and_exclusions_select_inputs)
{
    const char *files[] = {"src/a.c",       "src/a.o",        "src/old/b.c",
                           "src/older/c.h", "src/x/test/t.c", "src/.git/g.c",
                           "src/n.md",      "README.md",      "src/s.py"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        ts_test_write(files[i], "");
    ck_assert_int_eq(symlink("..", "src/x/loop"), 0);
    ck_assert_str_eq(shown_inputs(read_config("INPUT = src\n")), "[src/a.c][src/n.md]");
    ck_assert_str_eq(
        shown_inputs(read_config(
            "INPUT = src README.md src/a.c gone\nRECURSIVE = YES\nFILE_PATTERNS += *.py\n"
            "EXCLUDE = ./src/old/\nEXCLUDE_PATTERNS = */test/* *.md\n")),
        "[README.md][src/a.c][src/older/c.h]");
    ck_assert_contains(messages(), "the input 'gone' does not exist");
    ck_assert_contains(messages(), "left out 1 file in other languages");
}

START_TEST(files_outside_the_stripped_folder_show_no_absolute_path)
{
    ts_test_write("lib/a/x.h", "");
    ts_test_write("lib/b/y.h", "");
    ck_assert_str_eq(shown_inputs(read_config("INPUT = lib/a lib/b\nSTRIP_FROM_PATH = doc\n")),
                     "[lib/a/x.h][lib/b/y.h]");
}

START_TEST(paths_alone_give_a_whole_project)
{
    const char *files[] = {"widget/README.md", "widget/include/w/w.h", "widget/src/w.c",
                           "widget/src/out/CMakeCache.txt", "widget/src/out/made.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        ts_test_write(files[i], "");
    ts_test_write("widget/src/wire.xml", "<?xml version='1.0'?><!-- ours --><schema name='wire'/>");
    ts_test_write("widget/src/pom.xml", "<project/>");
    const TsConfig *config =
        ts_config_for_paths(arena, (const char *[]){"widget/include", "widget/src/", NULL});
    ck_assert_str_eq(config->project_name, "widget");
    ck_assert_str_eq(config->html_file_extension, ".xhtml");
    ck_assert_str_eq(shown_inputs(config), "[README.md][include/w/w.h][src/w.c][src/wire.xml]");
    ck_assert(ts_config_is_doxyfile("docs/lwip.Doxyfile") && !ts_config_is_doxyfile("widget") &&
              !ts_config_is_doxyfile("a.hpp") && ts_config_is_doxyfile("project.doxy"));
}

START_TEST(text_is_loaded_as_utf8_with_plain_line_ends)
{
    ts_test_write("a.c", "x\r\n\xE9\r\n");
    TsInput input = load_only_input("INPUT_FILE_ENCODING = *.c=ISO-8859-1\n");
    ck_assert_str_eq(input.text, "x\né\n");
    ck_assert(input.differs_from_disk);
    ck_assert_str_eq(load_only_input("").text, "x\n\uFFFD\n");
    ck_assert_contains(messages(), "a.c:2:1: warning: the file is not UTF-8");

    ts_test_write("a.c", "1234567é 12345678 12345678 \xC3");
    ck_assert_str_eq(load_only_input("").text, "1234567é 12345678 12345678 \uFFFD");

    ts_test_write("a.c", "x\n");
    ck_assert(!load_only_input("").differs_from_disk);
}

START_TEST(a_file_name_never_reaches_the_filter_as_code)
{
    ts_test_write("$(touch made) \"'.c", "abc\n");
    ck_assert_str_eq(load_only_input("INPUT_FILTER = \"sed s/b/X/\"\n").text, "aXc\n");
    ck_assert(!g_file_test("made", G_FILE_TEST_EXISTS));
    ck_assert_str_eq(load_only_input("FILTER_PATTERNS = *.c=false\n").text, "");
    ck_assert_contains(messages(), "the filter 'false' failed");
}

START_TEST(a_filter_means_what_it_does_to_a_shell)
{
    static const char *const filters[] = {
        "sed  -e 's/b/ /'  -e s/' '/X/",
        "sed s/b/$(echo X)/",
        "sed s/b/\\X/",
        "LC_ALL=C sed s/b/X/",
        "true && tr b X <",
        "cd .; sed s/b/X/",
        "exec sed s/b/X/",
        "sed 's/b/`/;s/`/X/' -- ",
        "./script",
    };
    ts_test_write("a.c", "abc\n");
    ts_test_write("script", "sed s/b/X/ \"$1\"\n");
    ck_assert_int_eq(chmod("script", 0700), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_setenv("FILTER", filters[i], TRUE);
        ck_assert_str_eq(load_only_input("INPUT_FILTER = \"$(FILTER)\"\n").text, "aXc\n");
    }
}

START_TEST(the_manual_lists_every_honoured_key)
{
    g_autofree char *manual = ts_test_read(TS_SOURCE_DIR "/site/doxygen.md");
    for (size_t i = 0; i < ts_key_count; i++) {
        g_autofree char *name = g_ascii_strup(ts_keys[i].name, -1);
        ck_assert_contains(manual, ts_arena_printf(arena, "`%s`", name));
    }
}

void ts_add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, values_follow_the_syntax);
    tcase_add_test(tests, the_way_a_file_is_saved_does_not_matter);
    tcase_add_test(tests, faults_are_located_and_leave_the_default);
    tcase_add_test(tests, one_line_names_the_keys_that_are_not_honoured);
    tcase_add_test(tests, includes_are_searched_and_cannot_loop);
    tcase_add_test(tests, the_manual_lists_every_honoured_key);
    tcase_add_test(tests, an_extension_cannot_name_a_folder);
    tcase_add_test(tests, patterns_and_exclusions_select_inputs);
    tcase_add_test(tests, files_outside_the_stripped_folder_show_no_absolute_path);
    tcase_add_test(tests, paths_alone_give_a_whole_project);
    tcase_add_test(tests, text_is_loaded_as_utf8_with_plain_line_ends);
    tcase_add_test(tests, a_file_name_never_reaches_the_filter_as_code);
    tcase_add_test(tests, a_filter_means_what_it_does_to_a_shell);
}
