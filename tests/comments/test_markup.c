/* Markdown, HTML and TeX on their own, with no project around them. */
#include "comments/markup.h"
#include "comments/scanner.h"
#include "comments/tex.h"
#include "support/support.h"
#include "well_formed.h"

static TsArena *arena;

static void set_up(void)
{
    arena = ts_arena_new();
}

static void tear_down(void)
{
    ts_arena_free(arena);
}

static const char *markdown(const char *text)
{
    g_autoptr(GString) out = g_string_new(assert_well_formed(ts_markdown_to_xhtml(arena, text)));
    g_string_replace(out, ">\n", ">", 0);
    return ts_arena_strdup(arena, out->str);
}

static const char *const MARKDOWN[][2] = {
    {"a *b* **c** ~~d~~ `<e>`",
     "<p>a <em>b</em> <strong>c</strong> <del>d</del> <code>&lt;e&gt;</code></p>"},
    {"- a\n  - b\n- c\n\n3. d",
     "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul><ol start=\"3\"><li>d</li></ol>"},
    {"## T\ntext\n\n---", "<h3>T</h3><p>text</p><hr/>"},
    {"a\n\n    code *x*\n\n      more", "<p>a</p><pre class=\"fragment\">code *x*\n\n  more</pre>"},
    {"```c\nint x;\n```",
     "<pre class=\"fragment\"><span class=\"keywordtype\">int</span> x;</pre>"},
    {"> ```\n> a<b>&lt;\n> ```",
     "<blockquote><pre class=\"fragment\">a&lt;b&gt;&amp;lt;\n</pre></blockquote>"},
    {"> [!NOTE]\n> a\n>\n> b\n\nc",
     "<dl class=\"section note\"><dt>Note</dt><dd><p>a</p><p>b</p></dd></dl><p>c</p>"},
    {"> a\n```\nb\n```", "<blockquote><p>a</p></blockquote><pre class=\"fragment\">b</pre>"},
    {"a|b\n-|-:\n`x|y`|2", "<table class=\"markdownTable\"><thead><tr><th>a</th><th "
                           "style=\"text-align:right\">b</th></tr></thead>"
                           "<tbody><tr><td><code>x|y</code></td><td "
                           "style=\"text-align:right\">2</td></tr></tbody></table>"},
    {"(see https://a.org/x_(y)?a&b).",
     "<p>(see <a href=\"https://a.org/x_(y)?a&amp;b\">https://a.org/x_(y)?a&amp;b</a>).</p>"},
    {"[a][r]\n\n[r]: https://a.org/ \"T\"", "<p><a href=\"https://a.org/\" title=\"T\">a</a></p>"},
    {"@param \\n vector<int> &copy; &#2;", "<p>@param \\n vector&lt;int&gt; © \uFFFD</p>"},
    {"<TABLE><tr><td>*a*<td>b</table>",
     "<table class=\"doxtable\"><tbody><tr><td><em>a</em></td><td>b</td></tr></tbody></table>"},
    {"<b>open\n\nnext", "<p><b>open</b></p><p>next</p>"},
    {"<script>x()</script>", "<p>&lt;script&gt;x()&lt;/script&gt;</p>"},
    {"[a](javascript:x()) <a href=' JAVA\tscript:x'>b</a>", "<p>a b</p>"},
    {"<b onclick=x() style='background:URL(//a.org/)'>a</b>", "<p><b>a</b></p>"},
    {"![logo](https://a.org/l.png)", "<p><a href=\"https://a.org/l.png\">logo</a></p>"},
};

START_TEST(markdown_becomes_safe_xhtml)
{
    ck_assert_str_eq(markdown(MARKDOWN[_i][0]), MARKDOWN[_i][1]);
}

START_TEST(deep_nesting_stays_within_what_parsers_accept)
{
    const char *const units[] = {"> ", "<div>", "<b>", "*a **b ", "[", "<table><td>"};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        g_autoptr(GString) text = g_string_new("start\n\n");
        for (int j = 0; j < 3000; j++)
            g_string_append(text, units[i]);
        ck_assert_contains(markdown(g_string_append(text, "x")->str), "start");
    }
}

/* Text that starts with a name, and what follows that name. */
static const char *const NAMES[][2] = {
    {"A::operator const unsigned char *() is", " is"},
    {"A::operator bool() const, b", ", b"},
    {"operator Array<char>().", "."},
    {"operator\"\"_s() b", " b"},
    {"operator new[](size_t) b", " b"},
    {"operator of f()", " of f()"},
};

START_TEST(a_name_ends_with_its_parameters)
{
    ck_assert_str_eq(ts_scan_name_end(NAMES[_i][0]), NAMES[_i][1]);
}

START_TEST(an_anchor_may_end_a_sentence)
{
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(TsPiece));
    ts_pieces_scan(pieces, arena, "@anchor v1.2_notes. More", 1, NULL,
                   &(TsScanOptions){.commands = true});
    const TsPiece *piece = (const TsPiece *)pieces->data;
    while (piece->kind != TS_PIECE_ANCHOR)
        piece++;
    ck_assert_str_eq(piece->word, "v1.2_notes");
}

static const char *const FORMULAS[][2] = {
    {"x_i^2", "<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>"},
    {"\\frac12", "<mfrac><mn>1</mn><mn>2</mn></mfrac>"},
    {"\\sqrt[3]{\\alpha}", "<mroot><mrow><mi>α</mi></mrow><mrow><mn>3</mn></mrow></mroot>"},
    {"\\sum_k", "<munder><mo movablelimits=\"true\">∑</mo><mi>k</mi></munder>"},
    {"\\mathbb R", "<mi>ℝ</mi>"},
    {"a<b", "&lt;</mo>"},
    {"\\left(a\\right.", "<mrow><mo>(</mo><mrow><mi>a</mi></mrow></mrow>"},
    {"\\begin{bmatrix}1&2\\\\3&4\\end{bmatrix}", "</mtd></mtr><mtr><mtd><mrow><mn>3</mn>"},
    {"\\unknown x", NULL},
    {"\\frac{a", NULL},
    {"a}", NULL},
};

START_TEST(tex_becomes_mathml_or_is_refused)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bool is_understood = ts_tex_to_mathml(out, FORMULAS[_i][0], false);
    ck_assert(is_understood == (FORMULAS[_i][1] != NULL));
    if (is_understood)
        ck_assert_contains(assert_well_formed(out->str), FORMULAS[_i][1]);
    else
        ck_assert_str_eq(out->str, "");
}

START_TEST(a_custom_header_keeps_only_what_is_the_projects)
{
    ts_test_write("Doxyfile", "PROJECT_NAME = A<B\nPROJECT_LOGO = img/logo.png\nHTML_HEADER = "
                              "head\nHTML_FOOTER = foot\nHTML_EXTRA_FILES = css/own.css\n");
    ts_test_write(
        "head",
        "<!DOCTYPE html><html><head><title>$title</title><meta name='robots' content='noindex'>"
        "<link href='$relpath^tabs.css' rel='stylesheet'/><link href='own.css' rel='stylesheet'/>"
        "<script src='jquery.js'></script>$treeview<style>a > b {color: red}</style></head>"
        "<body><div id='top'><table><tr><img src='$relpath^logo.png'/><img "
        "src='https://a.org/t.gif'/>"
        "<td>$projectname&nbsp;$title<!--BEGIN PROJECT_NUMBER-->no<!--END PROJECT_NUMBER-->"
        "<!--BEGIN !PROJECT_NUMBER-->é<!--END !PROJECT_NUMBER--></table>");
    ts_test_write("foot", "</div><p>Mine</body></html>");
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    TsCustomHtml custom =
        ts_custom_html_read(arena, ts_config_read(arena, "Doxyfile", diagnostics), diagnostics);
    ck_assert_str_eq(custom.head,
                     "<meta name=\"robots\" content=\"noindex\"/>\n<link rel=\"stylesheet\" "
                     "href=\"own.css\"/>\n<style>a > b {color: red}</style>\n");
    g_autoptr(GString) header = g_string_new(NULL);
    ts_custom_html_append(header, custom.header, "f<T>");
    ck_assert_str_eq(
        header->str,
        "<div><table><tbody><tr><td><img "
        "src=\"logo.png\"/></td><td>A&lt;B\u00A0f&lt;T&gt;é</td></tr></tbody></table></div>");
    ck_assert_str_eq(custom.footer, "<p>Mine</p>");
}

void ts_add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, markdown_becomes_safe_xhtml, 0, G_N_ELEMENTS(MARKDOWN));
    tcase_add_test(tests, deep_nesting_stays_within_what_parsers_accept);
    tcase_add_loop_test(tests, a_name_ends_with_its_parameters, 0, G_N_ELEMENTS(NAMES));
    tcase_add_test(tests, an_anchor_may_end_a_sentence);
    tcase_add_loop_test(tests, tex_becomes_mathml_or_is_refused, 0, G_N_ELEMENTS(FORMULAS));
    tcase_add_test(tests, a_custom_header_keeps_only_what_is_the_projects);
}
