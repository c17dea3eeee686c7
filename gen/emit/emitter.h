/** @file
 * What the emitters share. Each builds the values that its templates under `templates/c/` show.
 */
#ifndef TS_EMIT_EMITTER_H
#define TS_EMIT_EMITTER_H

#include "emit/emit.h"
#include "template/template.h"

typedef struct {
    TsArena *arena;
    TsTemplates *templates;
    GPtrArray *files;
    bool keeps_stubs;
} TsEmitter;

/** Renders a template as the file `name`. */
TsGenerated *ts_emit_file(TsEmitter *emitter, const char *name, const char *template,
                          const TsObject *data);

/** Sets `doc` for the part "c/common.c#doc": the first paragraph, `since` and `deprecated`. */
void ts_emit_doc(TsObject *object, const TsInfo *info);

/** Escapes what a documentation generator would take for a command or a tag. */
const char *ts_emit_doc_text(TsArena *arena, const char *text);

/** An integer constant that needs no cast where a number of that many bits is wanted. */
const char *ts_emit_literal(TsArena *arena, uint64_t value, bool is_signed, bool is_hex);

/** Sets what the templates show of a counter. */
void ts_emit_counter(TsObject *item, const TsCategory *category, const TsCounter *counter);

void ts_emit_runtime(TsEmitter *emitter);
void ts_emit_client_runtime(TsEmitter *emitter, const TsSchemaSet *set);
void ts_emit_client(TsEmitter *emitter, const TsSchema *schema, const TsObject *schema_view);
void ts_emit_tables(TsEmitter *emitter, const TsSchema *schema, const TsObject *schema_view);
void ts_emit_codec(TsEmitter *emitter, const TsSchema *schema, const TsObject *schema_view);

#endif
