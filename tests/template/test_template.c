#include "support/support.h"
#include "template/template.h"

static const struct {
    const char *file;
    const char *source;
    const char *expected; /* the output, or the start of the message */
} cases[] = {
    {"a.xhtml", "{{odd}}", "&lt;a&gt;*/?\?/&quot;\xEF\xBF\xBD\xEF\xBF\xBD"},
    {"a.c", "{{odd}}", "<a>*\\057?\\?/\\\"\\001\\377"},
    {"a.c", "{{odd|comment}}", "<a>* /? ?/\" \xEF\xBF\xBD"},
    {"a.json", "{{odd}}", "\\u003ca\\u003e*/?\?/\\\"\\u0001\xEF\xBF\xBD"},
    {"a.md", "{{odd}}", "\\<a\\>\\*/?\?/\" \xEF\xBF\xBD"},
    {"a.txt", "{{controls}}", "\\x9b\\x7f\xC2\xA0\xE2\x80\xAC"},
    {"a.json", "{{controls}}", "\\u009b\\u007f\xC2\xA0\xE2\x80\xAC"},
    {"a.c", "{{controls|comment}}", "\xC2\x9B \xC2\xA0 "},
    {"a.xhtml", "{{markup}}{{inner.number}}", "<b/>-7"},
    {"a.c", "{{{#items}}{{name}}{{^@last}}, {{/@last}}{{/items}}}", "{x, y}"},
    {"a.c", "{{#none}}yes{{else}}no{{/none}} {{?items}}once{{/items}}", "no once"},
    {"a.c", "{{<p}}\na\n\nb\n{{/p}}\n{\n  {{>p}}\n}\n", "{\n  a\n\n  b\n}\n"},
    {"a.c", "{{<x}}1{{/x}}{{<y}}2{{/y}}{{#items}}{{>*name}}{{/items}}", "12"},
    {"a.c", "{{<p}}mine{{/p}}{{>b.c#frame}}{{>b.c#frame}}", "(mine)(mine)"},
    {"a.c", "{{>b.c#frame}}", "b.c:1:12: error: the file that shows this one has no part 'p'"},
    {"a.c", "\n {{nmae}}", "a.c:2:2: error: unknown name 'nmae'"},
    {"a.c", "{{#items}}", "a.c:1:1: error: this section is never closed"},
    {"a.c", "{{<p}}{{>p}}{{>p}}{{/p}}{{>p}}", "a.c:1:7: error: parts are nested too deeply"},
};

START_TEST(renders)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    TsObject *data = ts_object_new(arena);
    ts_set_text(data, "odd", "<a>*/?\?/\"\001\377");
    ts_set_text(data, "controls", "\xC2\x9B\x7F\xC2\xA0\xE2\x80\xAC");
    ts_set_text(data, "none", NULL);
    ts_set_markup(data, "markup", "<b/>");
    ts_set_number(ts_set_new_object(data, "inner"), "number", -7);
    TsItems items = ts_set_list(data, "items");
    ts_set_text(ts_add_item(items), "name", "x");
    ts_set_text(ts_add_item(items), "name", "y");

    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    TsText text = {cases[_i].file, cases[_i].source, strlen(cases[_i].source)};
    ts_templates_add(templates, &text);
    static const char frame[] = "{{<frame}}({{>^p}}){{/frame}}";
    TsText other = {"b.c", frame, strlen(frame)};
    ts_templates_add(templates, &other);
    g_autoptr(GString) out = g_string_new(NULL);
    ts_render(templates, text.path, data, out);
    if (ts_diagnostics_exit(diagnostics) == TS_EXIT_FINE)
        ck_assert_str_eq(out->str, cases[_i].expected);
    else
        ck_assert_contains(ts_diagnostics_text(diagnostics), cases[_i].expected);
}

void ts_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, renders, 0, G_N_ELEMENTS(cases));
}
