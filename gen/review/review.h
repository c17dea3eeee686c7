/** @file
 * Compares two versions of a schema by meaning, and says whom each change breaks.
 */
#ifndef TS_REVIEW_REVIEW_H
#define TS_REVIEW_REVIEW_H

#include "schema/model.h"

/** What a change does. A finding has any number of these, and none if only documents change. */
typedef enum {
    TS_EXTENDS = 1,            /**< Something is new or different, and nothing breaks. */
    TS_BREAKS_SOURCE = 2,      /**< Callers of the generated C no longer compile. */
    TS_CHANGES_MEANING = 4,    /**< The bytes parse, but stand for something else. */
    TS_BREAKS_OLD_READER = 8,  /**< It refuses or misreads new data. */
    TS_BREAKS_NEW_READER = 16, /**< It refuses or misreads old data. */
    TS_BREAKS_WIRE = TS_BREAKS_OLD_READER | TS_BREAKS_NEW_READER,
} TsEffect;

/** The gravest of a finding's effects. As a level, the mildest class that fails a review. */
typedef enum {
    TS_CLASS_DOCUMENTATION,
    TS_CLASS_COMPATIBLE,
    TS_CLASS_SOURCE,
    TS_CLASS_MEANING,
    TS_CLASS_WIRE,
    TS_CLASS_NONE, /**< The level at which nothing fails. */
} TsChangeClass;

/** Accepts one finding. */
typedef struct {
    const char *rule;
    const char *subject;
    const char *before; /**< NULL accepts any. */
    const char *after;  /**< NULL accepts any. */
    const char *reason;
    TsLocation location;
    bool is_used;
} TsWaiver;

/** A place in the user's code that names something which a change touches. */
typedef struct {
    const char *c_name;
    TsLocation location;
} TsCallSite;

/** One change. Its rule and subject together identify it. */
typedef struct {
    const char *rule;    /**< Also the part of templates/review/sentences.txt that words it. */
    const char *subject; /**< Such as "status.uptime"; "armnn/counter.uid" in an import. */
    const char *before;  /**< The value that changed, or NULL. */
    const char *after;
    const char *detail; /**< A part of the same template that ends the sentence, or NULL. */
    unsigned effects;   /**< TsEffect */
    /** Of the element, or of what holds it in the version that lacks it. */
    TsLocation old_location;
    TsLocation new_location;
    const struct TsNode *old; /**< NULL if the element is new. */
    const struct TsNode *new; /**< NULL if it is gone. */
    const TsWaiver *waiver;   /**< Or NULL. */
    TsList call_sites;        /**< TsCallSite */
} TsFinding;

/** The version that a schema's changes call for. */
typedef struct {
    const TsSchema *old;
    const TsSchema *new;
    const char *step;   /**< "major", "minor" or "patch"; NULL if it may stay. */
    const char *needed; /**< The lowest version that will do. */
    bool is_given;
} TsVersionVerdict;

/** Everything that differs. It points into both schemas, which must outlive it. */
typedef struct {
    TsArena *arena;
    const TsSchema *old;
    const TsSchema *new;
    TsList findings; /**< TsFinding: the gravest class first, then in the new schema's order. */
    TsList versions; /**< TsVersionVerdict: the schema itself, then each import that changed. */
    TsList waivers;  /**< TsWaiver */

    TsChangeClass level;      /**< TS_CLASS_SOURCE unless the caller changes it. */
    bool requires_version;    /**< For the caller to set: a version that is too low fails. */
    const char *old_revision; /**< For the caller to set: shown before the old files' paths. */
    const char *waiver_path;  /**< For the caller to set: where reports say that waivers go. */
} TsReview;

/** Compares two schemas that were laid out, with their imports. */
TsReview *ts_review_new(const TsSchema *old, const TsSchema *new);
void ts_review_free(TsReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsReview, ts_review_free)

/** The class that a finding's effects put it in. */
TsChangeClass ts_finding_class(const TsFinding *finding);

/** Whether the finding reaches the review's level and has no waiver. */
bool ts_finding_fails(const TsReview *review, const TsFinding *finding);

/** Whether no finding fails, and no version that is required is missing. */
bool ts_review_passes(const TsReview *review);

/** Reads a file of waivers and gives each to its finding. Returns false after reporting faults. */
bool ts_review_waive(TsReview *review, const char *path, TsDiagnostics *diagnostics);

/** The user's code, and how it is compiled. Lists end with NULL. */
typedef struct {
    const char *const *paths; /**< Files and folders. */
    const char *const *flags;
    /** A compile_commands.json, or its folder. NULL looks in the working directory and `build`. */
    const char *compile_commands;
} TsUserCode;

/** Finds the call sites in the code, which libclang reads against the C of the `old` schemas.
 * This forks, so no other thread may be at work. */
bool ts_review_find_call_sites(TsReview *review, const TsSchemaSet *old, const TsUserCode *code,
                               TsDiagnostics *diagnostics);

/** The forms of a report. */
typedef enum {
    TS_REVIEW_TEXT,
    TS_REVIEW_MARKDOWN,
    TS_REVIEW_JSON,
    TS_REVIEW_XHTML,
} TsReviewFormat;

/** Appends the report to `out`. */
void ts_review_render(const TsReview *review, TsReviewFormat format, GString *out,
                      TsDiagnostics *diagnostics);

#endif
