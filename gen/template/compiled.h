/** @file
 * The compiled form of a template, shared by its parser and its renderer.
 */
#ifndef TS_TEMPLATE_COMPILED_H
#define TS_TEMPLATE_COMPILED_H

#include "template/escape.h"
#include "template/template.h"

#include <stdatomic.h>

typedef enum {
    TS_STEP_TEXT,
    TS_STEP_VALUE,
    TS_STEP_EACH,
    TS_STEP_IF,
    TS_STEP_PART,
    TS_STEP_NAMED_PART,
    TS_STEP_CALLERS_PART,
} TsStepKind;

/** One word of a dotted name. */
typedef struct TsPath {
    TsKey key;
    struct TsPath *next;
} TsPath;

typedef struct TsStep {
    TsStepKind kind;
    struct TsStep *next;
    TsLocation location; /**< The tag, or the text itself. */
    const char *name;
    TsPath path;
    TsEscape escape;
    struct TsStep *body;
    struct TsStep *otherwise;
    unsigned indent; /**< The spaces before a part that stands alone on its line. */
    _Atomic(const TsTemplate *) part; /**< Found on first use. */
    atomic_bool has_failed;
} TsStep;

struct TsTemplate {
    TsTemplates *set;
    const char *file;
    GHashTable *parts; /**< The file's parts by name. */
    TsStep *steps;
};

struct TsTemplates {
    GMutex lock;
    TsArena *arena;
    GHashTable *files;
    TsDiagnostics *diagnostics;
    TsTemplate missing;
};

/** Adds the file to the set, whose lock the caller holds. A faulty one shows nothing. */
TsTemplate *ts_template_compile(TsTemplates *templates, const char *name, const TsText *text);

#endif
