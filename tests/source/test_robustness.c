#include "source/project.h"
#include "symbols/symbols.h"

static const char *const fragments[] = {
    "class",
    "struct",
    "union",
    "enum",
    "namespace",
    "template",
    "typedef",
    "using",
    "friend",
    "operator",
    "const",
    "static",
    "extern",
    "\"C\"",
    "int",
    "requires",
    "concept",
    "public",
    "throw",
    "a",
    "b",
    "a",
    "b",
    "MAC",
    "FUN",
    "TEST_SUITE",
    "{",
    "}",
    "{",
    "}",
    "(",
    ")",
    "(",
    ")",
    "[",
    "]",
    "<",
    ">",
    ";",
    ";",
    ";",
    ",",
    ":",
    "::",
    "=",
    "*",
    "&",
    "~",
    "...",
    "->",
    "1",
    "\n",
    "/** d */",
    "/**< t */",
    "\n#if _WIN32\n",
    "\n#if 0\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#",
    "##",
    "#",
    "\n#define MAC ",
    "\n#define FUN(a, b) ",
    "\n#include \"0.h\"\n",
    "\n#ifndef ",
    "struct a {",
    "namespace b {",
    "};",
    "void a(b a);",
    "template <class a>",
    "enum {",
};

static void check_extent(const TsInput *input, TsExtent extent)
{
    ck_assert(extent.start <= extent.end && extent.end <= input->length);
    ck_assert(extent.first_line <= extent.last_line);
}

static void check_links(const TsFile *file)
{
    for (size_t i = 0, end = 0; i < file->link_count; i++) {
        ck_assert(file->links[i].offset >= end && file->links[i].symbol->url);
        end = file->links[i].offset + file->links[i].length;
        ck_assert(end <= file->outline->input->length);
    }
}

START_TEST(any_jumble_of_words_gives_a_sound_table)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int i = 0; i < 60; i++) {
        g_autoptr(GString) code = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 0, 200); count > 0; count--)
            g_string_append_printf(code, "%s ",
                                   fragments[g_rand_int_range(random, 0, G_N_ELEMENTS(fragments))]);
        g_autofree char *name = g_strdup_printf("%d.%s", i, i % 3 ? "cpp" : "h");
        ts_test_write(name, code->str);
    }
    g_auto(Project) project =
        project_read("EXTRACT_ALL = YES\nMACRO_EXPANSION = YES\nREFERENCES_RELATION = YES\n"
                     "EXTRACT_ANON_NSPACES = YES\nEXTRACT_STATIC = YES");
    TsSymbols *symbols =
        ts_symbols_new(project.outlines, NULL, project.config, project.diagnostics);
    ts_symbols_publish(symbols);
    g_string_free(ts_symbols_tag_file(symbols), true);
    for (size_t i = 0; i < project.outlines->count; i++) {
        const TsOutline *outline = &project.outlines->files[i];
        check_links(ts_symbols_file(symbols, outline->input)->file);
        for (size_t j = 0; j < outline->declaration_count; j++) {
            const TsDeclaration *declaration = outline->declarations[j];
            check_extent(declaration->input, declaration->extent);
            check_extent(declaration->input, declaration->body);
            ck_assert(!declaration->scope || declaration->scope->index < j);
        }
    }
    ts_symbols_free(symbols);
}
END_TEST

static const struct {
    const char *opening, *closing, *warning;
} nestings[] = {
    {"namespace n {", "}", "a.h:1:2600: warning: scopes nest more than 200 deep"},
    {"#if 1\n", "#endif\n", "a.h:257:2: warning: conditions nest more than 256 deep"},
};

START_TEST(nesting_past_a_limit_costs_only_what_is_inside)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (int i = 0; i < 20000; i++)
        g_string_append(code, i < 10000 ? nestings[_i].opening : nestings[_i].closing);
    ts_test_write("a.h", g_string_append(code, "int last;")->str);
    g_auto(Project) project = project_read("");
    const TsOutline *outline = project.outlines->files;
    ck_assert_contains(ts_diagnostics_text(project.diagnostics), nestings[_i].warning);
    ck_assert_str_eq(outline->declarations[outline->declaration_count - 1]->name, "last");
}
END_TEST

START_TEST(a_macro_that_explodes_stays_as_written)
{
    g_autoptr(GString) code = g_string_new("#define M0 x\n");
    for (int i = 1; i <= 60; i++)
        g_string_append_printf(code, "#define M%d M%d M%d\n", i, i - 1, i - 1);
    ts_test_write("a.h", g_string_append(code, "int a = M60;\n")->str);
    g_auto(Project) project = project_read("MACRO_EXPANSION = YES");
    ck_assert_contains(ts_diagnostics_text(project.diagnostics),
                       "a.h:62:9: warning: this macro expands too far");
    ck_assert_int_eq(project.outlines->files->declarations[61]->initialiser.count, 2);
}
END_TEST

void add_robustness_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_jumble_of_words_gives_a_sound_table, 0, 20);
    tcase_add_loop_test(tests, nesting_past_a_limit_costs_only_what_is_inside, 0,
                        G_N_ELEMENTS(nestings));
    tcase_add_test(tests, a_macro_that_explodes_stays_as_written);
}
