/* The types that need no declaration. */
#include "schema/reader.h"

#include <string.h>

static void add_number_type(TsArena *arena, TsNames *numbers, const char *name, TsTypeKind kind,
                            unsigned width_bits)
{
    TsType *type = TS_NEW(arena, TsType, 1);
    *type = (TsType){.info.name = name,
                     .kind = kind,
                     .width_bytes = width_bits / 8,
                     .is_signed = name[0] == 'i'};
    ts_names_add(&(TsReader){.arena = arena}, numbers, &type->info, "type");
}

void ts_add_number_types(TsArena *arena, TsNames *numbers)
{
    /* The usual widths come first, so that they win a tie among suggestions. */
    static const unsigned widths[] = {64, 32, 16, 8, 24, 40, 48, 56};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++)
        for (const char *sign = "ui"; *sign; sign++)
            add_number_type(arena, numbers, ts_arena_printf(arena, "%c%u", *sign, widths[i]),
                            TS_TYPE_INTEGER, widths[i]);
    add_number_type(arena, numbers, "f32", TS_TYPE_FLOAT, 32);
    add_number_type(arena, numbers, "f64", TS_TYPE_FLOAT, 64);
    add_number_type(arena, numbers, "bool", TS_TYPE_BOOL, 8);
    add_number_type(arena, numbers, "guid", TS_TYPE_GUID, 64);
}

TsType *ts_unsigned_type(const TsReader *reader, unsigned width_bits)
{
    char name[8];
    g_snprintf(name, sizeof name, "u%u", width_bits);
    return ts_names_find(reader->numbers, name);
}

unsigned ts_read_width_bytes(const TsReader *reader, const TsElement *element, const char *name,
                             unsigned otherwise)
{
    const char *type = ts_element_value(element, name);
    return type ? ((const TsType *)ts_names_find(reader->numbers, type))->width_bytes : otherwise;
}

/* The two built-in strings become a schema's own when used, to take its byte order and prefix. */
static TsType *add_built_in_string(TsReader *reader, const TsAttribute *reference)
{
    bool is_terminated = strcmp(reference->value, "cstring") == 0;
    if (!is_terminated && strcmp(reference->value, "string") != 0)
        return NULL;
    TsType *type = ts_add_type(reader, TS_TYPE_STRING,
                               (TsInfo){.name = reference->value, .location = reference->location});
    type->string = TS_NEW(reader->arena, TsStringFormat, 1);
    *type->string = (TsStringFormat){.length_bytes = is_terminated ? 0 : 2,
                                     .is_terminated = is_terminated,
                                     .pad_bytes = 1,
                                     .charset = "any"};
    memset(type->string->allows, true, sizeof type->string->allows);
    ts_reader_declare(reader, TS_SPACE_TYPE, &type->info);
    return type;
}

TsType *ts_resolve_type(TsReader *reader, const TsAttribute *reference)
{
    if (!reference)
        return NULL;
    TsType *type = ts_names_find(reader->numbers, reference->value);
    if (type || (type = ts_names_find(&reader->spaces[TS_SPACE_TYPE], reference->value)) ||
        (type = add_built_in_string(reader, reference)))
        return type;
    return ts_reader_resolve(reader, TS_SPACE_TYPE, reference);
}
