/* The files that all schemas share. */
#include "emit/emitter.h"
#include "layout/layout.h"

static void add_order(TsItems orders, bool is_big)
{
    TsObject *order = ts_add_item(orders);
    ts_set_flag(order, "is_big", is_big);
    ts_set_text(order, "order", is_big ? "be" : "le");
    ts_set_text(order, "other_order", is_big ? "le" : "be");
    ts_set_text(order, "order_name", is_big ? "big" : "little");
    ts_set_text(order, "order_macro", is_big ? "BIG" : "LITTLE");
    TsItems widths = ts_set_list(order, "widths");
    for (unsigned bytes = 2; bytes <= 8; bytes++) {
        TsObject *width = ts_add_item(widths);
        unsigned holder_bytes = ts_holder_bytes(bytes);
        ts_set_number(width, "bytes", bytes);
        ts_set_number(width, "bits", bytes * 8);
        ts_set_number(width, "holder", holder_bytes * 8);
        ts_set_flag(width, "is_native", holder_bytes == bytes);
        TsItems places = ts_set_list(width, "places");
        for (unsigned i = 0; i < bytes; i++)
            ts_set_number(ts_add_item(places), "shift", 8 * (is_big ? bytes - 1 - i : i));
    }
}

void ts_emit_runtime(TsEmitter *emitter)
{
    TsObject *view = ts_object_new(emitter->arena);
    ts_set_number(view, "most_carried", TS_MOST_CARRIED);
    TsItems orders = ts_set_list(view, "orders");
    add_order(orders, false);
    add_order(orders, true);
    TsItems floats = ts_set_list(view, "floats");
    for (unsigned bits = 32; bits <= 64; bits *= 2) {
        TsObject *item = ts_add_item(floats);
        ts_set_number(item, "bits", bits);
        ts_set_text(item, "type", bits == 32 ? "float" : "double");
    }

    static const char *const files[] = {"tracesmith_bytes.h",  "tracesmith.h",
                                        "tracesmith.c",        "tracesmith_platform.h",
                                        "tracesmith_tables.h", "tracesmith_tables.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        ts_emit_file(emitter, files[i], ts_arena_printf(emitter->arena, "c/runtime/%s", files[i]),
                     view);
}
