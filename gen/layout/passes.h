/** @file
 * The passes of layout, in the order in which they run on each schema.
 */
#ifndef TS_LAYOUT_PASSES_H
#define TS_LAYOUT_PASSES_H

#include "layout/layout.h"

typedef struct {
    TsArena *arena;
    TsDiagnostics *diagnostics;
    GHashTable *terms_by_guid; /**< Of all schemas so far. */
    GHashTable *c_names;       /**< TsCName by name, of all schemas so far. */
} TsLayout;

void ts_lay_out_types(TsLayout *layout, TsSchema *schema);
void ts_lay_out_stream(TsLayout *layout, TsSchema *schema);
void ts_lay_out_guids(TsLayout *layout, TsSchema *schema);
void ts_lay_out_counters(TsLayout *layout, TsSchema *schema);
void ts_lay_out_constants(TsLayout *layout, TsSchema *schema);
void ts_lay_out_names(TsLayout *layout, TsSchema *schema);

/** The last field of ts_tail_path(), or NULL. */
TsField *ts_tail_field(TsArena *arena, const TsType *packet);

/** What a packet with declares="counters" is filled from: every counter of the closure. */
TsDatum *ts_directory_datum(TsArena *arena, const TsSchema *schema);

#endif
