#include "source/project.h"

/* Each token is shown after a letter for its kind. */
static const char *const cases[][2] = {
    {"int x=0x1p-3f;", "Kint Ix P= N0x1p-3f P;"},
    {"1'000 .5e+2 'a' L'\\''", "N1'000 N.5e+2 C'a' CL'\\''"},
    {"u8\"a\\\"b\" R\"x(a)\"\n)x\" R", "Su8\"a\\\"b\" SR\"x(a)\"\n)x\" IR"},
    {"a<b<c>>d->*e<=>f...", "Ia P< Ib P< Ic P> P> Id P->* Ie P<=> If P..."},
    {"/*/ a */b// c \\\n d\ne", "//*/ a */ Ib /// c \\\n d Ie"},
    {"/**/ # include <a//b.h>\na < b # c", "//**/ D# Iinclude H<a//b.h> Ia P< Ib P# Ic"},
    {"it's\nover \"now", "Iit C's Iover S\"now"},
    {"größe $a @", "Igröße I$a P@"},
};

START_TEST(text_splits_into_tokens)
{
    TsTokens tokens = ts_tokens_read(cases[_i][0], strlen(cases[_i][0]), false);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const TsToken *token = tokens.items; token->kind != TS_TOKEN_END; token++)
        g_string_append_printf(text, "%s%c%.*s", text->len ? " " : "", "EIKNSCP/DH"[token->kind],
                               (int)token -> length, tokens.text + token->offset);
    ck_assert_str_eq(text->str, cases[_i][1]);
    ts_tokens_free(&tokens);
}
END_TEST

START_TEST(a_directive_runs_on_through_splices_and_comments)
{
    const char *text = "#define A \\ \n 1 /* a\n b */ 2\nclass";
    TsTokens tokens = ts_tokens_read(text, strlen(text), true);
    const TsToken *after = ts_directive_end(tokens.items);
    ck_assert(ts_token_is(&tokens, after, "class"));
    ck_assert_int_eq(after->line, 4);
    ck_assert_int_eq(after->kind, TS_TOKEN_IDENTIFIER);
    ck_assert_ptr_eq(ts_tokens_find(&tokens, after->offset + 2), after);
    ts_tokens_free(&tokens);
}
END_TEST

START_TEST(comments_nest_in_a_file_of_comments)
{
    const char *text = "it's /** a /* b */ src/*.c */ and\n/// c";
    TsTokens tokens = ts_tokens_read_comments(text, strlen(text));
    ck_assert_int_eq(tokens.count, 2);
    ck_assert(ts_token_is(&tokens, tokens.items, "/** a /* b */ src/*.c */"));
    ck_assert_int_eq(tokens.items[1].line, 2);
    ts_tokens_free(&tokens);
}
END_TEST

void add_token_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_splits_into_tokens, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_directive_runs_on_through_splices_and_comments);
    tcase_add_test(tests, comments_nest_in_a_file_of_comments);
}
