/* Rows hold four bytes in wire order. A bit word is drawn as a number, its highest bit first. */
#include "site/schema_diagram.h"

enum {
    ROW_BITS = 32,
    BIT_WIDTH = 23,
    ROW_HEIGHT = 46,
    LEFT_MARGIN = 44,
    TOP_MARGIN = 22,
    LETTER_WIDTH = 7,
    UPRIGHT_LETTERS = 7,
    /* A larger part gets one row, like a part of varying size. */
    MOST_DRAWN_BYTES = 16,
};

typedef struct {
    TsDiagramMarks marks;
    TsItems boxes;
    TsItems rows;
    int64_t row;
    int64_t column;
    const char *section;
} Canvas;

static void end_row(Canvas *canvas)
{
    canvas->row += canvas->column > 0;
    canvas->column = 0;
}

static const char *shorten(TsArena *arena, const char *text, size_t most_letters)
{
    if (!text || strlen(text) <= most_letters)
        return text;
    return ts_arena_printf(arena, "%.*s\xE2\x80\xA6", (int)most_letters - 1, text);
}

static TsObject *new_box(Canvas *canvas, const TsField *field)
{
    bool is_unused = !field->info.name;
    const TsDiagramMarks *marks = &canvas->marks;
    TsObject *box = ts_object_new(canvas->boxes.arena);
    ts_set_text(box, "section", canvas->section);
    ts_set_text(box, "use",
                is_unused                                                        ? "unused"
                : field->role == TS_ROLE_MEMBER && field->kind == TS_FIELD_VALUE ? "value"
                                                                                 : "derived");
    ts_set_text(box, "name", field->info.name);
    ts_set_text(box, "url",
                !is_unused && marks->url_of ? marks->url_of(field, marks->context) : NULL);
    ts_set_text(box, "mark", marks->class_of ? marks->class_of(field, marks->context) : NULL);
    return box;
}

static const char *describe(TsArena *arena, const TsField *field)
{
    if (!field->type)
        return NULL;
    if (field->word)
        return field->width_bits == 1
                   ? ts_arena_printf(arena, "%u", field->low_bit)
                   : ts_arena_printf(arena, "%u\xE2\x80\x93%u",
                                     field->low_bit + field->width_bits - 1, field->low_bit);
    const char *count =
        field->multiplicity == TS_ONE ? ""
        : field->multiplicity == TS_FIXED_COUNT
            ? ts_arena_printf(arena, "[%u]", field->count)
            : ts_arena_printf(arena, "[%s]",
                              field->count_field ? field->count_field->info.name : "\xE2\x80\xA6");
    return ts_arena_printf(arena, "%s%s%s", field->type->info.name, count,
                           field->presence == TS_ALWAYS ? "" : "?");
}

/* Draws as much of a box as the current row holds, and returns how many bits that was. */
static int64_t add_piece(Canvas *canvas, const TsObject *box, const TsField *field, int64_t bits,
                         int64_t offset_bits, bool is_elastic)
{
    TsArena *arena = canvas->boxes.arena;
    int64_t y = TOP_MARGIN + canvas->row * ROW_HEIGHT;
    if (canvas->column == 0 && offset_bits >= 0) {
        TsObject *row = ts_add_item(canvas->rows);
        ts_set_number(row, "y", y + ROW_HEIGHT / 2);
        ts_set_number(row, "offset", offset_bits / 8);
    }
    bits = MIN(bits, ROW_BITS - canvas->column);
    int64_t width = bits * BIT_WIDTH;
    size_t letters = (size_t)(width - 4) / LETTER_WIDTH;
    const char *name = field->info.name;
    bool is_upright = name && bits == 1 && strlen(name) > letters;

    TsObject *piece = ts_add_item(canvas->boxes);
    piece->base = box;
    ts_set_number(piece, "x", LEFT_MARGIN + canvas->column * BIT_WIDTH);
    ts_set_number(piece, "y", y);
    ts_set_number(piece, "width", width);
    ts_set_number(piece, "middle", width / 2);
    ts_set_flag(piece, "is_elastic", is_elastic);
    ts_set_flag(piece, "is_upright", is_upright);
    ts_set_flag(piece, "is_wide", letters >= strlen("reserved"));
    ts_set_text(piece, "label", shorten(arena, name, is_upright ? UPRIGHT_LETTERS : letters));
    ts_set_text(piece, "detail", name ? shorten(arena, describe(arena, field), letters + 1) : NULL);
    canvas->column += bits;
    if (canvas->column == ROW_BITS)
        end_row(canvas);
    return bits;
}

static void add_bits(Canvas *canvas, const TsField *field, int64_t bits, int64_t offset_bits)
{
    const TsObject *box = bits > 0 ? new_box(canvas, field) : NULL;
    for (int64_t done = 0; done < bits;)
        done += add_piece(canvas, box, field, bits - done,
                          offset_bits < 0 ? -1 : offset_bits + done, false);
}

static void add_word(Canvas *canvas, const TsField *word)
{
    int64_t start = word->offset_bytes * 8;
    for (unsigned top = word->width_bits; top > 0;) {
        const TsField *next = NULL;
        TS_EACH(const TsField, field, word->bit_fields)
            if (field->low_bit < top && (!next || field->low_bit > next->low_bit))
                next = field;
        unsigned next_top = next ? next->low_bit + next->width_bits : 0;
        bool is_gap = !next || next_top < top;
        unsigned bottom = is_gap ? next_top : next->low_bit;
        add_bits(canvas, is_gap ? word : next, top - bottom,
                 start < 0 ? -1 : start + word->width_bits - top);
        top = bottom;
    }
}

static void add_fields(Canvas *canvas, const TsType *type, const char *section)
{
    canvas->section = section;
    TS_EACH(const TsField, field, type->fields) {
        int64_t offset_bits = field->offset_bytes < 0 ? -1 : field->offset_bytes * 8;
        if (field->kind == TS_FIELD_BITS) {
            add_word(canvas, field);
        } else if (field->size_bytes >= 0 && field->size_bytes <= MOST_DRAWN_BYTES &&
                   !ts_field_is_pooled(field)) {
            add_bits(canvas, field, field->size_bytes * 8, offset_bits);
        } else {
            end_row(canvas);
            add_piece(canvas, new_box(canvas, field), field, ROW_BITS, offset_bits, true);
        }
    }
    end_row(canvas);
}

const char *ts_schema_diagram(TsArena *arena, TsTemplates *templates, const TsType *type,
                              TsDiagramMarks marks)
{
    TsObject *view = ts_object_new(arena);
    Canvas canvas = {
        .marks = marks, .boxes = ts_set_list(view, "boxes"), .rows = ts_set_list(view, "rows")};
    if (type->kind == TS_TYPE_PACKET)
        add_fields(&canvas, type->schema->stream.header, "in-header");
    add_fields(&canvas, type, "in-body");

    TsItems ruler = ts_set_list(view, "ruler");
    for (int64_t bit = 0; bit < ROW_BITS; bit += 8)
        ts_set_number(ts_add_item(ruler), "x", LEFT_MARGIN + bit * BIT_WIDTH);
    ts_set_text(view, "title", type->info.name);
    ts_set_number(view, "row_height", ROW_HEIGHT);
    ts_set_number(view, "full_width", LEFT_MARGIN + ROW_BITS * BIT_WIDTH + 1);
    ts_set_number(view, "full_height", TOP_MARGIN + canvas.row * ROW_HEIGHT + 1);
    g_autoptr(GString) out = g_string_new(NULL);
    ts_render(templates, "site/schema/diagram.svg", view, out);
    return ts_arena_copy(arena, out->str, out->len);
}
