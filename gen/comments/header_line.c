/* What `\headerfile`, or the words after `\class NAME`, tell a class's users to include. */
#include "comments/project.h"

#include <string.h>

static const char *without_delimiters(TsArena *arena, const char *word)
{
    word += strspn(word, "\"<");
    return ts_arena_copy(arena, word, strcspn(word, "\">"));
}

/* The words are an input file and the name to show for it. Either may be only `""` or `<>`. */
void ts_doc_note_header(const TsComments *comments, TsDoc *doc, const char *line)
{
    TsArena *arena = comments->workers->arena;
    g_auto(GStrv) words = g_regex_split_simple(" +", line, 0, 0);
    const char *path = without_delimiters(arena, words[0]), *shown = words[1] ? words[1] : words[0];
    const TsSymbol *file = *path ? ts_symbols_find_path(comments->symbols, path) : NULL;
    if (*path && !(file && file->file))
        return;
    doc->header = file;
    doc->header_name = without_delimiters(arena, shown);
    doc->is_header_quoted = *shown == '"';
}
