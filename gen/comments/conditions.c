/* `\cond` and `\endcond`, which may stand in different comments of a file. */
#include "comments/project.h"

typedef struct {
    TsDocWorker *worker;
    TsStrings enabled_sections;
    unsigned depth;
    unsigned hidden_from; /* the depth of the outermost `\cond` that is not enabled, or 0 */
    int unclosed; /* the next `\endcond` closes these too, or the rest of the file were lost */
    TsPiece outermost;
} Conditions;

static int count_unclosed(TsList passages)
{
    int count = 0;
    TS_EACH(TsPassage, passage, passages)
        for (size_t i = 0; i < passage->count; i++)
            count += (passage->pieces[i].kind == TS_PIECE_COND) -
                     (passage->pieces[i].kind == TS_PIECE_ENDCOND);
    return count;
}

static void drop_hidden(Conditions *open, TsPassage *passage)
{
    size_t kept = 0;
    for (const TsPiece *piece = passage->pieces; piece < passage->pieces + passage->count;
         piece++) {
        if (piece->kind == TS_PIECE_COND && open->depth && open->unclosed > 0) {
            open->unclosed--;
        } else if (piece->kind == TS_PIECE_COND) {
            if (open->depth++ == 0)
                open->outermost = *piece;
            if (!open->hidden_from && !ts_condition_holds(piece->text, open->enabled_sections))
                open->hidden_from = open->depth;
        } else if (piece->kind == TS_PIECE_ENDCOND && !open->depth) {
            ts_warn(open->worker, piece, "'\\endcond' has no '\\cond'");
        } else if (piece->kind == TS_PIECE_ENDCOND) {
            if (open->hidden_from == open->depth--)
                open->hidden_from = 0;
        } else if (!open->hidden_from) {
            passage->pieces[kept++] = *piece;
        }
    }
    passage->count = kept;
    passage->hides_what_follows = open->hidden_from > 0;
}

void ts_conditions_apply(TsDocWorker *worker, const TsConfig *config, TsList passages)
{
    Conditions open = {worker, config->enabled_sections, .unclosed = count_unclosed(passages)};
    TS_EACH(TsPassage, passage, passages)
        drop_hidden(&open, passage);
    if (open.depth)
        ts_warn(worker, &open.outermost, "'\\cond' has no '\\endcond'");
}
