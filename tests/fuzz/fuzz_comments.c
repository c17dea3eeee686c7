/* C++ with comments and, after a form feed, a Markdown page. All must give well-formed XHTML. */
#include "comments/comments.h"
#include "fuzz.h"

#include <string.h>

static const char settings[] = "EXTRACT_ALL = YES\nMACRO_EXPANSION = YES\n"
                               "ALIASES = \"twice{1}=\\1 \\1\" \"again=\\twice{\\again}\"\n";

void fuzz(TsArena *arena, const TsText *input, TsDiagnostics *diagnostics)
{
    const char *end = input->text + input->size_bytes;
    const char *feed = memchr(input->text, '\f', input->size_bytes);
    const char *page = feed ? feed + 1 : end;
    const char *code_path =
        fuzz_file(arena, "a.hpp", input->text, (size_t)((feed ? feed : end) - input->text));
    const char *page_path = fuzz_file(arena, "b.md", page, (size_t)(end - page));
    static TsArena *lasting;
    static const TsConfig *config;
    if (!config) {
        const char *text =
            ts_arena_printf(arena, "%sINPUT = \"%s\" \"%s\"\n", settings, code_path, page_path);
        lasting = ts_arena_new();
        config = ts_config_read(lasting, fuzz_file(lasting, "Doxyfile", text, strlen(text)),
                                diagnostics);
    }
    TsInputs inputs = ts_inputs_find(arena, config, diagnostics);
    for (size_t i = 0; i < inputs.count; i++)
        ts_input_load(&inputs.files[i], arena, config, diagnostics);

    TsOutlines *outlines = ts_outlines_read(&inputs, config, diagnostics);
    TsSymbols *symbols = ts_symbols_new(outlines, NULL, config, diagnostics);
    TsComments *comments = ts_comments_scan(outlines, &inputs, config, diagnostics);
    ts_comments_attach(comments, symbols);
    ts_symbols_publish(symbols);
    ts_comments_render(comments);
    TsSymbolList all = ts_symbols_all(symbols);
    for (size_t i = 0; i < all.count; i++) {
        const TsDoc *doc = ts_comments_doc(comments, all.items[i]);
        if (doc) {
            fuzz_expect_xml(doc->brief);
            fuzz_expect_xml(doc->details);
        }
    }
    g_autoptr(GString) tags = ts_symbols_tag_file(symbols);
    fuzz_expect_xml(strchr(tags->str, '\n'));
    ts_comments_free(comments);
    ts_symbols_free(symbols);
    ts_outlines_free(outlines);
}
