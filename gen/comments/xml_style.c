/* Comments in the XML style of Visual Studio, turned into the commands that they stand for. */
#include "comments/text.h"

#include <string.h>

#define QUOTED " *= *[\"'](?:[A-Z]:(?!:))?([^\"'<>\\n]*)[\"'] *"

static const char PASS_OVER_CODE[] =
    "(?:(?<!`)(`++).*?(?<!`)\\1(?!`)|<code>.*?(?:</code>|\\z)|(?:#include *|::\\w+)<\\w+>|"
    "(?<!\\w)[\\\\@](?:code|verbatim)\\b.*?(?:[\\\\@]end|\\z))(*SKIP)(*FAIL)";

/* No rule drops a line's end, so that messages keep their lines. */
static const char *const RULES[][2] = {
    {"<summary>", "\\\\brief "},
    {"</summary>|</?(remarks|para|value|example)>", " \\\\details "},
    {"<param +name" QUOTED "/?>", " \\\\param \\1 "},
    {"<typeparam +name" QUOTED "/?>", " \\\\tparam \\1 "},
    {"<exception +cref" QUOTED "/?>", " \\\\throws \\1 "},
    {"<seealso +cref" QUOTED "/?>", " \\\\see \\1 "},
    {"<returns>", " \\\\return "},
    {"<see +cref" QUOTED ">([^\"<\\n]+)</see>", "\\\\ref \\1 \"\\2\""},
    {"<see +cref" QUOTED ">((?:(?!<see\\b).)+?)</see>(\\w*)", "\\\\link \\1 \\2\\3\\\\endlink"},
    {"<see +cref" QUOTED "/?>", "\\\\ref \\1 \"\\1\""},
    {"<see +href" QUOTED ">((?:(?!<see\\b).)+?)</see>", "<a href=\"\\1\">\\2</a>"},
    {"<list +type *= *[\"']number[\"'] *>((?:(?!<list\\b).)*?)</list>", "<ol>\\1</ol>"},
    {"<(/?)list\\b[^<>\\n]*>", "<\\1ul>"},
    {"<(/?)item>", "<\\1li>"},
    {"<(?:paramref +name|typeparamref +name|see +langword)" QUOTED "/>", "<code>\\1</code>"},
    {"<(/?)c>", "<\\1code>"},
    {"</(param|typeparam|exception|see|seealso|returns)>|</?description>|<inheritdoc */>", ""},
};

static gpointer compile_rules(G_GNUC_UNUSED gpointer unused)
{
    static GRegex *patterns[G_N_ELEMENTS(RULES)];
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        /* Each side of `(?|` numbers its groups from one. */
        g_autofree char *pattern = g_strdup_printf("(?|%s|(?:%s))", PASS_OVER_CODE, RULES[i][0]);
        patterns[i] = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    }
    return (gpointer)patterns;
}

/* In any other comment `<summary>` is HTML, and `<c>` may be a template's argument. */
static bool starts_as_xml(const char *text)
{
    static const char *const STARTS[] = {"<summary>", "<remarks>",   "<param ",
                                         "<returns>", "<typeparam ", "<inheritdoc"};
    text += strspn(text, " \n");
    for (size_t i = 0; *text == '<' && i < G_N_ELEMENTS(STARTS); i++)
        if (g_str_has_prefix(text, STARTS[i]))
            return true;
    return false;
}

void ts_text_translate_xml(GString *comment)
{
    if (!starts_as_xml(comment->str))
        return;
    static GOnce once = G_ONCE_INIT;
    GRegex *const *patterns = g_once(&once, compile_rules, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        g_autofree char *changed =
            g_regex_replace(patterns[i], comment->str, -1, 0, RULES[i][1], 0, NULL);
        if (changed)
            g_string_assign(comment, changed);
    }
}
