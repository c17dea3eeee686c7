/* Whole projects, from files to each symbol's XHTML. No compiler is involved. */
#include "fixture.h"
#include "well_formed.h"

static const TsSymbol *find(const char *name)
{
    const TsSymbol *symbol = ts_symbols_find(symbols, NULL, name, NULL);
    for (TsSymbolKind kind = TS_SYMBOL_GROUP; !symbol && kind <= TS_SYMBOL_EXAMPLE; kind++)
        symbol = ts_symbols_find_label(symbols, kind, name);
    ck_assert_msg(symbol, "there is no '%s'", name);
    return symbol;
}

static const char *brief(const char *name)
{
    return assert_well_formed(ts_comments_doc(comments, find(name))->brief);
}

static const char *details(const char *name)
{
    g_autoptr(GString) out =
        g_string_new(assert_well_formed(ts_comments_doc(comments, find(name))->details));
    g_string_replace(out, ">\n", ">", 0);
    return ts_arena_strdup(arena, out->str);
}

static const char *text(const char *name)
{
    const TsDoc *doc = ts_comments_doc(comments, find(name));
    return ts_arena_printf(arena, "%s|%s", doc->brief_text, doc->details_text);
}

static const char *link_to(const char *name, const char *label)
{
    return ts_arena_printf(arena, "href=\"%s\">%s</a>", find(name)->url, label);
}

/* Settings, source, and the brief and details of `f`. */
static const char *const TEXTS[][3] = {
    {"", "/** One. Two. */ int f;", "|One. Two."},
    {"JAVADOC_AUTOBRIEF = YES", "/** One, e.g. this. Two. */ int f;", "One, e.g. this.|Two."},
    {"JAVADOC_AUTOBRIEF = YES", "/*! One. Two. */ int f;", "|One. Two."},
    {"", "/// One. Two.\nint f;", "One. Two.|"},
    {"", "//! One.\n//! Two.\nint f;", "|One. Two."},
    {"TYPEDEF_HIDES_STRUCT = YES", "/// One.\ntypedef struct f f_t;\nstruct f { int a; };",
     "One.|"},
    {"", "int f; ///< One.\n", "One.|"},
    {"", "int f; /*!< One. */", "|One."},
    {"", "enum e { g,\nf /// One.\n};\nint h;", "One.|"},
    {"", "/**\r\n *\t@brief One.\r\n * Two.\r\n *\r\n * Three.\r\n ***/\r\nint f;",
     "One. Two.|Three."},
    {"", "/** \\brief One \\details Two */ int f;", "One|Two"},
    {"",
     "/// <summary>\n/// One <c>x</c>.\n/// </summary>\n/// <param name=\"a\">Two.</param>\n"
     "/// <param name='b'>As <paramref name=\"a\"/>.</param>\n"
     "/// <returns>A <see cref=\"S\"/>.</returns>\n/// <remarks>Three.</remarks>\n"
     "int f(int a, int b); struct S {};",
     "One x.|Parameters a Two. b As a. Returns A S. Three."},
    {"",
     "/** <summary>`<value>` <see cref=\"S\"/>s \"a\" <see cref=\"S\">b</see>s.</summary>\n"
     "\\code\nA<c> x = \"<para>\";\n\\endcode */ int f; struct S {};",
     "<value> Ss \"a\" bs.|A<c> x = \"<para>\";"},
    {"",
     "/// <summary>A <see cref=\"S\">big <c>S</c>\n/// one</see>.</summary>\nint f; struct S {};",
     "A big S one.|"},
    {"", "/** <summary>Use #include <list>, a::b<item>.</summary> */ int f;",
     "Use #include <list>, a::b<item>.|"},
    {"", "/** <summary>a@code.org ``a ` b``</summary><returns>`z`</returns> */ int f();",
     "a@code.org a ` b|Returns z"},
    {"",
     "/** <remarks><list type=\"number\"><item>a</item><item>b</item></list></remarks> */ int f;",
     "|a b"},
    {"", "/// One.\ntemplate <class T> class f;\ntemplate <class T> class f {};", "One.|"},
    {"", "/// Announced.\nclass f;\nclass f {};", "|"},
    {"", "/** <details><summary>One</summary>Two</details> */ int f;", "|One Two"},
    {"", "/// One.\nvoid f();\n/// One.\nvoid f() { /** Two. */ }", "One.|Two."},
    {"", "/** \\fn void f(int)\n One. */\nint g;\nvoid f(int);", "|One."},
    {"", "/** \\def f\n One. */\nint g;\n#define f 1", "|One."},
    {"", "/// Copyright (c) Someone\nnamespace f { int x; }", "|"},
    {"", "/** a \\internal b \\endinternal c \\if X d \\else e \\endif */ int f;", "|a c e"},
    {"INTERNAL_DOCS = YES\nENABLED_SECTIONS = X",
     "/** a \\internal b \\if (X && !Y) d \\else e \\endif */ int f;", "|a b d"},
    {"", "/** a@b.org \"\\r\\n\" 2*x*y t[i](x) \\@ %Word 5% `it' #define */ int f;",
     "|a@b.org \"\\r\\n\" 2*x*y t[i](x) @ Word 5% `it' #define"},
    {"", "/** \\brief B\n\n D */ int g; /** \\copydoc g\n more */ int f;", "B|D more"},
    {"", "/** \\brief B\n\n D */ int g; /** \\page f F\n \\section s\n \\copydoc g */", "|s B D"},
    {"", "/* [a] */\nint x;\n/* [a] */\n/** \\snippet this a */ int f;", "|int x;"},
    {"", "/** \\brief B\n\n D */ int g; /** \\copybrief g */ int f;", "B|"},
    {"", "void f(int n /**< [in] How many. */);", "|Parameters [in] n How many."},
    {"ALIASES = two{2}=\"\\2 \\1\" note=\"\\note Mind:\" side=\"\\par Side^^\"",
     "/** \\two{a\\,b,\\two{c,d}} \\note x \\side y */ int f;", "|d c a,b Note Mind: x Side y"},
    {"", "/** \\cond */ int a; /** \\cond */ int b; /** \\endcond */ /** \"<!--#x-->\" */ int f;",
     "|\"<!--#x-->\""},
    {"", "/** One. */ union { int y; } f;", "|One."},
    {"JAVADOC_AUTOBRIEF = YES", "/// One. Two.\nint f;", "One. Two.|"},
    {"DISTRIBUTE_GROUP_DOC = YES", "//@{\n/** Both. */ int g;\nint f;\n//@}\n", "|Both."},
    {"WARNINGS = NO", "/** \\mainpage Front */ /** name:#index */ int f;", "|name:#index"},
    {"GENERATE_TODOLIST = NO", "/** a \\todo b */ int f;", "|a"},
    {"DISTRIBUTE_GROUP_DOC = YES", "/** @{ */\n/** Both. */ int g;\nint f;\n/** @} */", "|Both."},
    {"", "/** a \\latexonly b \\endlatexonly <!-- c --> \\f$\\odd\\f$ */ int f;", "|a \\odd"},
};

START_TEST(comments_give_their_text)
{
    build(TEXTS[_i][0], TEXTS[_i][1]);
    ck_assert_str_eq(text("f"), TEXTS[_i][2]);
    ck_assert_str_eq(messages(), "");
}

/* The comment of `void f(int a, int b)`, and a part of its details. */
static const char *const MARKUP[][2] = {
    {"\\a a, \\b b. (\\c g(x, y))", "<p><em>a</em>, <b>b</b>. (<code>g(x, y)</code>)</p>"},
    {"\\param[in] a One:\n *        - x\n *        - y\n * \\param b Two",
     "<td class=\"paramdir\">[in]</td><td "
     "class=\"paramname\">a</td><td>One:<ul><li>x</li><li>y</li></ul></td></tr>"
     "<tr><td class=\"paramdir\"></td><td class=\"paramname\">b</td><td>Two</td></tr>"},
    {"\\note a\n * b\n *\n * c",
     "<dl class=\"section note\"><dt>Note</dt><dd>a\nb</dd></dl><p>c</p>"},
    {"\\see a\n * \\sa b", "<dt>See also</dt><dd>a</dd><dd>b</dd>"},
    {"\\note \\parblock a\n *\n * b \\endparblock c", "a</p><p>b</p></dd></dl><p>c</p>"},
    {"\\li a\n * \\li b\n *\n * -# c\n *   -# d\n * .\n * e",
     "<ul><li>a</li><li>b</li></ul><ol><li>c<ol><li>d</li></ol></li></ol><p>e</p>"},
    {"a\n * \\code\n *   *p = 1; // \\n\n * \\endcode\n * b",
     "</p><pre class=\"fragment\">*p = 1; <span class=\"comment\">// \\n</span></pre>"},
    {"<ul><li>a \\note b</li>\n * <li>c</ul>", "<dd>b</dd></dl></li><li>c</li></ul>"},
    {"<pre>\n *  a *b*\n *\n * c</pre>", " a *b*\n"},
    {"<remarks><list type=\"number\"><item>a</item></list></remarks>", "<ol><li>a</li></ol>"},
    {"\\f[ x^2 \\f]", "display=\"block\"><mrow><msup>"},
    {"\\htmlonly <p onclick=x()>a<script>b</script><img src=//a.org/x.png> \\endhtmlonly",
     "<p>a</p>"},
};

START_TEST(commands_give_their_markup)
{
    build("", ts_arena_printf(arena, "/**\n * %s\n */\nvoid f(int a, int b);", MARKUP[_i][0]));
    ck_assert_contains(details("f"), MARKUP[_i][1]);
    ck_assert_str_eq(messages(), "");
}

START_TEST(names_are_linked)
{
    build("",
          "namespace n { struct Box { void put(int); void put(char); int size; }; void run(); "
          "enum { K_ONE };\n"
          "/** Box, Box::size, Box.size, run(), #K_ONE, Box#put, \\ref Box \"a *box*\", \\link run "
          "go\\endlink, a.h,\n"
          " * [md](@ref run), but not run, %Box or box. */ int f; }");
    const char *links[][2] = {{"n::Box", "Box"},
                              {"n::Box::size", "Box::size"},
                              {"n::Box::size", "Box.size"},
                              {"n::run", "run()"},
                              {"n::K_ONE", "K_ONE"},
                              {"n::Box::put", "Box::put"},
                              {"n::Box", "a <em>box</em>"},
                              {"n::run", " go"},
                              {"n::run", "md"}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        ck_assert_contains(details("n::f"), link_to(links[i][0], links[i][1]));
    ck_assert_contains(details("n::f"), "href=\"a_8h.html\">a.h</a>");
    ck_assert_contains(details("n::f"), "but not run, Box or box.");
    ck_assert_str_eq(messages(), "");
}

START_TEST(a_signature_links_to_its_overload)
{
    build("", "struct W { W(); ~W(); void put(int); void put(const char *s); int get(); int get() "
              "const;\n"
              "W &operator=(const W &); W &operator=(W &&); operator short int(); };\n"
              "void value(int);\n"
              "template <class T> struct Box {}; template <> struct Box<bool> {};\n"
              "/** W::put(const char *), W::get() const, W::operator=(W &&), W::~W(), value(int),\n"
              " * W::operator short int(),\n"
              " * \\ref Box< bool >, \\ref Box<br> but no value(s), W::operator=(int). */ int f;");
    const char *links[][3] = {{"W::put", "(const char *)", "W::put(const char *)"},
                              {"W::get", "() const", "W::get() const"},
                              {"W::operator=", "(W &&)", "W::operator=(W &amp;&amp;)"},
                              {"W::~W", NULL, "W::~W()"},
                              {"W::operator short int", NULL, "W::operator short int()"},
                              {"value", NULL, "value(int)"},
                              {"Box<bool>", NULL, "Box&lt; bool &gt;"},
                              {"Box", NULL, "Box"}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        const TsSymbol *meant = ts_symbols_find(symbols, NULL, links[i][0], links[i][1]);
        ck_assert_contains(details("f"),
                           ts_arena_printf(arena, "%s\">%s</a>", meant->url, links[i][2]));
    }
    ck_assert_contains(details("f"), "<br/> but no value(s), W::operator=(int).");
}

START_TEST(a_class_that_is_only_described_gets_a_page)
{
    build("",
          "namespace my_ns {\n/** \\class my_ns::Stream\n Has bytes. */\n/** Reads a Stream. */ "
          "struct Reader {}; }");
    ck_assert_str_eq(text("my_ns::Reader"), "|Reads a Stream.");
    ck_assert_contains(details("my_ns::Reader"), "href=\"classmy__ns_1_1Stream.html\">Stream</a>");
}

START_TEST(documentation_is_inherited)
{
    const char *source =
        "/** Opens. */ void open(int);\nstruct A { /** Runs. */ virtual void run(); friend void "
        "open(int); };\n"
        "struct B : A { void run() override; };\nstruct C : B { void run() override; };";
    build("", source);
    ck_assert_str_eq(text("C::run"), "|Runs.");
    ck_assert_str_eq(text("A::open"), "|Opens.");
    build("INHERIT_DOCS = NO", source);
    ck_assert_str_eq(text("C::run"), "|");
}

START_TEST(groups_gather_their_members)
{
    build("", "/** \\ingroup inner */ int early;\n/** \\ingroup outer inner */ int both;\n"
              "/** \\addtogroup outer\n@{ */\nint a;\n/** \\ingroup inner */ int b;\n"
              "/** \\defgroup inner Inner \\c one\n Text. */\n"
              "struct S { /** \\name Getters @{ */ int get(); /** @} */ int other(); };\n"
              "/** @} the end */\nint c;\n/** \\defgroup outer Outer */\n"
              "/** \\cond */ int hidden; /** \\endcond */ /** \\relates S */ void print(S);");
    ck_assert_str_eq(find("outer")->title, "Outer");
    ck_assert_str_eq(find("inner")->title, "Inner one");
    ck_assert_str_eq(text("inner"), "|Text.");
    ck_assert_ptr_eq(find("inner")->groups.items[0], find("outer"));
    ck_assert_ptr_eq(find("early")->home, find("inner"));
    ck_assert_ptr_eq(find("both")->home, find("inner"));
    ck_assert_ptr_eq(find("outer")->entries->symbol, find("both"));
    ck_assert_int_eq(find("outer")->entries->aliases.count, 1);
    ck_assert_ptr_eq(find("a")->home, find("outer"));
    ck_assert_ptr_eq(find("b")->home, find("inner"));
    ck_assert_ptr_eq(find("S::get")->home, find("S"));
    ck_assert_str_eq(find("S::get")->member_group->title, "Getters");
    ck_assert_ptr_null(find("S::other")->member_group);
    ck_assert(!find("c")->groups.count && !find("c")->is_documented);
    ck_assert_ptr_null(find("hidden")->url);
    ck_assert_ptr_eq(find("print")->related_to, find("S"));
}

START_TEST(a_hidden_topic_gets_no_page)
{
    ts_test_write("notes.md", "\\cond\n# Secret\n\\endcond\nText.\n");
    build("ENABLED_SECTIONS = ON", "/** \\cond OFF */\n/** \\page plan Plan\n Text. */\n"
                                   "/** \\defgroup inner Inner */\n/** \\endcond */\n"
                                   "/** \\cond ON */\n/** \\page guide Guide */\n/** \\endcond */");
    ck_assert_ptr_null(ts_symbols_find_label(symbols, TS_SYMBOL_PAGE, "plan"));
    ck_assert_ptr_null(ts_symbols_find_label(symbols, TS_SYMBOL_GROUP, "inner"));
    ck_assert_str_eq(find("guide")->title, "Guide");
    ck_assert_str_eq(find("md_notes")->title, "notes");
    ck_assert_str_eq(messages(), "");
}

START_TEST(a_label_takes_its_id_from_an_earlier_title)
{
    build("", "/** \\page p P\n# Setup\nText.\n\\section setup Later */");
    ck_assert_contains(details("p"), "<span id=\"setup-1\"></span>Setup");
    ck_assert_contains(details("p"), "<h2 id=\"setup\">Later");
    ck_assert_str_eq(messages(), "");
}

static const TsEntry *entry_on(const char *page, const char *name)
{
    const TsSymbol *compound = find(page);
    for (uint32_t i = 0; i < compound->entry_count; i++)
        if (compound->entries[i].symbol == find(name))
            return &compound->entries[i];
    ck_abort_msg("'%s' does not list '%s'", page, name);
}

START_TEST(relatesalso_documents_a_function_in_both_places)
{
    build("", "namespace geo { struct Point {};\n/** \\relates Point */ void only();\n"
              "/** \\relatesalso Point */ std::string print(Point p); }");
    ck_assert_ptr_null(entry_on("geo", "geo::only")->anchor);
    ck_assert_ptr_eq(find("geo::print")->home, find("geo"));
    const char *const pages[] = {"geo", "geo::Point"};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        const TsEntry *entry = entry_on(pages[i], "geo::print");
        ck_assert_pstr_eq(entry->anchor, "print");
        ck_assert_str_eq(entry->aliases.items[0], "a3779a78aed85ceaf28137602620243fe");
    }
}

START_TEST(pages_have_sections_and_subpages)
{
    build("", "/** \\mainpage Front\n \\subpage guide, \\ref use\n \\page guide The guide\n "
              "\\tableofcontents\n"
              " \\section use Using it\n text\n ## More\n */");
    ck_assert_str_eq(find("index")->title, "Front");
    ck_assert_contains(details("index"), "href=\"guide.html\">The guide</a>");
    ck_assert_contains(details("index"), "href=\"guide.html#use\">Using it</a>");
    ck_assert_contains(details("guide"),
                       "<li class=\"level2\"><a href=\"guide.html#autotoc_md0\">More</a>");
    ck_assert_contains(details("guide"), "<h2 id=\"use\">Using it</h2>");
}

START_TEST(markdown_files_link_to_each_other)
{
    ts_test_write("README.md", "Read me\n===\n[a](doc/b%20c.md#first-steps), [b](a.h), "
                               "[c](LICENSE) ![d](doc/d.png)\n\n[e](gone.md)");
    ts_test_write(
        "doc/b c.md",
        "# B {#bee}\n## First steps!\n[up](../README.md) [down](#end)\n## <a name=end>Last</a>");
    ts_test_write("doc/d.png", "");
    ts_test_write("LICENSE", "");
    build("USE_MDFILE_AS_MAINPAGE = README.md", "");
    ck_assert_str_eq(find("index")->title, "Read me");
    ck_assert_contains(
        details("index"),
        "<a href=\"bee.html#first-steps\">a</a>, <a href=\"a_8h.html\">b</a>, c <img");
    ck_assert_contains(details("bee"), "id=\"first-steps\"");
    ck_assert_contains(details("bee"), "<a href=\"index.html\">up</a>");
    ck_assert_contains(details("bee"), "<span id=\"end\">");
    size_t count;
    const TsDocFile *files = ts_comments_files(comments, &count);
    ck_assert_uint_eq(count, 2);
    ck_assert_contains(details("index"), files[1].name);
    ck_assert(g_str_has_prefix(messages(),
                               "README.md:5:5: warning: the link to 'gone.md' leads nowhere"));
    ck_assert_uint_eq(ts_diagnostics_count(diagnostics, TS_WARNING), 1);
}

START_TEST(files_are_quoted)
{
    ts_test_write("ex/demo.txt", "one\n  // [part]\n  two\n  // [part]\nthree\nfour\n");
    build("EXAMPLE_PATH = ex",
          "/** \\snippet demo.txt part */ int a;\n"
          "/** \\dontinclude demo.txt\n\\skip three\n\\until four */ int b;\n"
          "/** \\example demo.txt\n Intro. */\n/** \\verbinclude /etc/passwd */ int c;");
    ck_assert_str_eq(text("a"), "|two");
    ck_assert_str_eq(text("b"), "|three four");
    ck_assert(g_str_has_prefix(text("demo.txt"), "|Intro. one"));
    ck_assert_str_eq(text("c"), "|");
    ck_assert_contains(messages(), "cannot find the file '/etc/passwd'");
}

START_TEST(a_missing_file_is_a_dependency)
{
    build("", "/** \\image html late.png */ int f;");
    size_t count;
    const TsDocFile *files = ts_comments_files(comments, &count);
    ck_assert_uint_eq(count, 1);
    ck_assert(g_str_has_suffix(files->path, "/late.png") && !files->name);
}

START_TEST(lists_collect_their_entries)
{
    build("", "/** \\deprecated Use \\c g.\n \\todo One. */ int f;\n/** \\todo Two. */ int g;");
    ck_assert(ts_comments_doc(comments, find("f"))->deprecated);
    ck_assert_contains(details("g"), "href=\"todo.html#_todo000002\">Todo</a>");
    ck_assert_contains(details("todo"), "<dt id=\"_todo000002\">");
    ck_assert_str_eq(text("todo"), "|f One. g Two.");
    ck_assert_str_eq(text("deprecated"), "|f Use g.");
}

START_TEST(the_message_of_an_attribute_is_a_deprecation)
{
    build("", "/** One. */ [[deprecated(\"Use \\\"g\\\" \" \"<b>@x\")]] int f();\n"
              "/** \\deprecated Mine. */ int g() __attribute__((deprecated(\"Other\")));\n"
              "enum e { A [[deprecated(\"Gone\")]] = 1, B }; [[deprecated]] int h;\n"
              "struct S { /** Base. */ virtual void v(); };\n"
              "struct T : S { [[deprecated(\"Old\")]] void v(); };\n"
              "/** \\copydoc f */ int newer();");
    ck_assert_str_eq(text("newer"), "|One.");
    ck_assert_str_eq(text("f"), "|One. Deprecated Use \"g\" <b>@x");
    ck_assert_str_eq(text("T::v"), "|Base. Deprecated Old");
    ck_assert_str_eq(text("deprecated"), "|g Mine. f Use \"g\" <b>@x A Gone T::v Old");
}

START_TEST(any_mixture_of_markup_is_well_formed_and_inert)
{
    static const char *const PARTS[] = {"\n",
                                        "\n\n",
                                        "\n    ",
                                        " ",
                                        " ",
                                        "a",
                                        "S",
                                        "g0()",
                                        ". ",
                                        "*",
                                        "**",
                                        "_",
                                        "`",
                                        "```",
                                        "~~",
                                        "[",
                                        "]",
                                        "](",
                                        "](x.md)",
                                        "![",
                                        ")",
                                        "|",
                                        "\n-|-\n",
                                        "\n- ",
                                        "\n1. ",
                                        "\n> ",
                                        "\n# ",
                                        "\n==\n",
                                        "<b>",
                                        "</b>",
                                        "<p>",
                                        "</p>",
                                        "<table>",
                                        "<td>",
                                        "</table>",
                                        "<li>",
                                        "<pre>",
                                        "<a href=http://a>",
                                        "</a>",
                                        "<script>",
                                        "<a href=javascript:x>",
                                        "&amp;",
                                        "&#3;",
                                        "\"",
                                        "\\c ",
                                        "\\b ",
                                        "\\note ",
                                        "\\param a ",
                                        "\\par ",
                                        "\\li ",
                                        "\\brief ",
                                        "\\code ",
                                        "\\endcode ",
                                        "\\link S ",
                                        "\\endlink ",
                                        "\\ref S ",
                                        "#S",
                                        "\\f$",
                                        "\\parblock ",
                                        "\\endparblock ",
                                        "\\todo ",
                                        "\\copydoc g1 ",
                                        "\\anchor x ",
                                        "\\section s ",
                                        "\\htmlonly ",
                                        "\\endhtmlonly ",
                                        "\\image html x.png ",
                                        "\\tableofcontents ",
                                        "http://a.org/",
                                        "é",
                                        "\\",
                                        "@",
                                        "]]>",
                                        "\\n "};
    enum {
        COMMENTS = 3000,
        PARTS_IN_EACH = 16
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) source = g_string_new("struct S {};\n");
    for (int i = 0; i < COMMENTS; i++) {
        g_string_append(source, "/** ");
        for (int j = 0; j < PARTS_IN_EACH; j++)
            g_string_append(source, PARTS[g_rand_int_range(random, 0, G_N_ELEMENTS(PARTS))]);
        g_string_append_printf(source, " */ void g%d(int a);\n", i);
    }
    build("WARNINGS = NO\nJAVADOC_AUTOBRIEF = YES", source->str);
    for (int i = 0; i < COMMENTS; i++) {
        const char *name = ts_arena_printf(arena, "g%d", i);
        const char *xhtml = ts_arena_printf(arena, "%s%s", brief(name), details(name));
        ck_assert_lacks(xhtml, "<script");
        ck_assert_lacks(xhtml, "href=\"javascript");
    }
    details("todo");
}

void ts_add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, comments_give_their_text, 0, G_N_ELEMENTS(TEXTS));
    tcase_add_loop_test(tests, commands_give_their_markup, 0, G_N_ELEMENTS(MARKUP));
    tcase_add_test(tests, names_are_linked);
    tcase_add_test(tests, a_signature_links_to_its_overload);
    tcase_add_test(tests, a_class_that_is_only_described_gets_a_page);
    tcase_add_test(tests, documentation_is_inherited);
    tcase_add_test(tests, groups_gather_their_members);
    tcase_add_test(tests, a_hidden_topic_gets_no_page);
    tcase_add_test(tests, a_label_takes_its_id_from_an_earlier_title);
    tcase_add_test(tests, relatesalso_documents_a_function_in_both_places);
    tcase_add_test(tests, pages_have_sections_and_subpages);
    tcase_add_test(tests, markdown_files_link_to_each_other);
    tcase_add_test(tests, files_are_quoted);
    tcase_add_test(tests, a_missing_file_is_a_dependency);
    tcase_add_test(tests, lists_collect_their_entries);
    tcase_add_test(tests, the_message_of_an_attribute_is_a_deprecation);
    add_warning_tests(tests);
    tcase_add_test(tests, any_mixture_of_markup_is_well_formed_and_inert);
}
