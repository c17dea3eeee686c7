/* Errors are expected in a bare tree, and nobody is shown them. A few tell that a shortcut of ours
 * changed the meaning of the code: a stand-in, the company of other files, the built-in library. */
#include "index/unit.h"

#include <stdlib.h>

typedef struct {
    char *message;
    TsSpot spot;
    GArray *notes; // of TsSpot
} Error;

static bool mentions_any(const char *message, const char *const *phrases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(message, phrases[i]))
            return true;
    return false;
}

static bool is_about_two_declarations(const char *message)
{
    static const char *const phrases[] = {"redefinition",
                                          "redeclar",
                                          "conflict",
                                          "does not match previous",
                                          "follows",
                                          "cannot be overloaded",
                                          "different",
                                          "after instantiation",
                                          "cannot be referenced with"};
    return mentions_any(message, phrases, G_N_ELEMENTS(phrases));
}

static bool is_ambiguous_name(const char *message)
{
    return g_str_has_prefix(message, "reference to '") && strstr(message, "is ambiguous");
}

static bool is_undeclared_name(const char *message)
{
    static const char *const phrases[] = {"undeclared identifier", "unknown type",
                                          "no template named"};
    return mentions_any(message, phrases, G_N_ELEMENTS(phrases));
}

/* The number of the name that `text` starts with, or TS_INDEX_NONE. */
static uint32_t name_at(const TsReading *reading, const char *text)
{
    return ts_table_get(&reading->project->name_numbers,
                        ts_digest(text, ts_identifier_length(text)));
}

static uint32_t name_of(const TsReading *reading, const Error *error)
{
    return error->spot.node ? name_at(reading, error->spot.node->text + error->spot.offset)
                            : TS_INDEX_NONE;
}

static TsVerdict *verdict_on(TsReading *reading, const TsRoot *root)
{
    return &reading->verdicts[root->node->number];
}

/* A stand-in that displaces only the system's declaration does no harm, as that has no page. */
static void withdraw_stand_ins(TsReading *reading, const TsRoot *root, const Error *error)
{
    if (!error->spot.node ||
        (!is_about_two_declarations(error->message) && !is_ambiguous_name(error->message)))
        return;
    for (guint i = 0; i < error->notes->len; i++) {
        TsSpot note = g_array_index(error->notes, TsSpot, i);
        uint32_t name = note.origin == TS_ORIGIN_STAND_INS
                            ? name_at(reading, reading->stand_ins + note.offset)
                            : TS_INDEX_NONE;
        if (name != TS_INDEX_NONE && !ts_table_has(&root->withdrawn, name))
            ts_verdict_teach(verdict_on(reading, root), (TsLesson){TS_LESSON_WITHDRAW, name});
    }
}

static int compare_with_range(const void *key, const void *item)
{
    uint32_t offset = *(const uint32_t *)key;
    const TsScanRange *range = item;
    return (offset >= range->end) - (offset < range->start);
}

static bool is_in_body(TsSpot spot)
{
    const TsScan *scan = spot.node ? &spot.node->scan : NULL;
    return scan && scan->body_count &&
           bsearch(&spot.offset, scan->bodies, scan->body_count, sizeof *scan->bodies,
                   compare_with_range);
}

/* The body of a header's function is read only for its host. */
static bool is_affected(const TsReading *reading, const TsRoot *root, TsSpot spot)
{
    return reading->hosts[spot.node->number] == root ||
           (reading->when_read[spot.node->number] == TS_READ_IN_ROOT && spot.node->is_header &&
            ts_reaches(root, spot.node) && !is_in_body(spot));
}

/* Whether it is in a system header that only another root is known to include. */
static bool is_foreign(const TsRoot *root, TsSpot spot)
{
    return spot.includer && !ts_reaches(root, spot.includer);
}

static uint64_t leaks_before(const TsReading *reading, TsSpot spot)
{
    uint64_t leaks = 0;
    TS_EACH(TsRoot, root, reading->unit->roots) {
        if (ts_reaches(root, spot.node))
            break;
        leaks |= root->terms.leaks;
    }
    return leaks;
}

/* An error that speaks only of another root's declarations: they hid what the name should mean. */
static const TsNode *find_intruder(const TsRoot *root, const Error *error)
{
    const TsNode *intruder = NULL;
    for (guint i = 0; error->spot.node && i < error->notes->len; i++) {
        intruder = g_array_index(error->notes, TsSpot, i).node;
        if (!intruder || ts_reaches(root, intruder))
            return NULL;
    }
    return intruder;
}

static void blame(TsReading *reading, const TsRoot *root, const Error *error, const TsNode *culprit)
{
    ts_unit_clash(reading, root,
                  (TsClash){error->spot.node, culprit, error->message,
                            is_about_two_declarations(error->message)});
}

static void look_for_clash(TsReading *reading, const TsRoot *root, const Error *error)
{
    bool is_repeated = is_about_two_declarations(error->message);
    bool is_appended =
        error->spot.node && reading->when_read[error->spot.node->number] >= TS_READ_IN_APPENDIX;
    if (!is_repeated && !strstr(error->message, "ambiguous") &&
        !strstr(error->message, "deleted")) {
        const TsNode *intruder = find_intruder(root, error);
        if (intruder)
            blame(reading, root, error, intruder);
        return;
    }
    for (guint i = 0; i < error->notes->len; i++) {
        TsSpot note = g_array_index(error->notes, TsSpot, i);
        bool is_same = note.node == error->spot.node && note.offset == error->spot.offset;
        if (note.node && !ts_reaches(root, note.node))
            blame(reading, root, error, note.node);
        else if (is_repeated && (is_same || is_foreign(root, note) || is_appended))
            blame(reading, root, error, note.includer);
    }
    if (is_repeated && is_foreign(root, error->spot))
        blame(reading, root, error, error->spot.includer);
    // Both may be in sight, and yet one only through another root's `using namespace`.
    if (is_ambiguous_name(error->message) &&
        (leaks_before(reading, error->spot) & ~root->terms.leaks))
        blame(reading, root, error, NULL);
}

static bool is_gap(const TsRoot *root, const Error *error)
{
    const char *message = error->message;
    // A name with no extension is one of the library's rarer headers.
    if (strstr(message, "file not found"))
        return !strpbrk(message, "./");
    const char *scope = g_str_has_prefix(message, "no ") ? strstr(message, "' in ") : NULL;
    if (scope && (g_str_has_prefix(scope, "' in 'std::") || strstr(scope, "namespace 'std")))
        return !g_ascii_isupper(strchr(message, '\'')[1]);
    // Where a header is missing, errors that merely involve the library prove nothing.
    if (root->misses_header)
        return false;
    bool involves_library =
        strstr(message, "std::") || (is_undeclared_name(message) && root->nominates_std);
    for (guint i = 0; i < error->notes->len; i++)
        involves_library |= g_array_index(error->notes, TsSpot, i).origin == TS_ORIGIN_LIBRARY;
    return involves_library;
}

static void note_gap(TsReading *reading, const TsRoot *root, const Error *error)
{
    TsVerdict *verdict = verdict_on(reading, root);
    if (!verdict->has_gap)
        g_debug("gap in %s: %s", root->node->path, error->message);
    verdict->has_gap = true;
}

/* An error outside the project is placed by its notes, which lead to the code that caused it. */
static bool concerns(const TsReading *reading, const TsRoot *root, const Error *error)
{
    if (error->spot.node && is_affected(reading, root, error->spot))
        return true;
    for (guint i = 0; !error->spot.node && i < error->notes->len; i++) {
        TsSpot note = g_array_index(error->notes, TsSpot, i);
        if (note.node && ts_is_input(reading->project, note.node) &&
            is_affected(reading, root, note))
            return true;
    }
    return false;
}

/* The tokens cannot tell that the only typedef of a name lies in a branch that is not taken. */
static void note_unknown_type(TsReading *reading, const TsRoot *root, const Error *error)
{
    if (!reading->project->options->bodies || root->has_learnt_types || !root->misses_header ||
        !g_str_has_prefix(error->message, "unknown type name"))
        return;
    uint32_t name = name_of(reading, error);
    if (name == TS_INDEX_NONE || reading->when_read[error->spot.node->number] != TS_READ_IN_ROOT)
        return;
    // A name that is surely declared is unknown only because of an earlier error.
    uint32_t uses = ts_name_at(reading->project, name)->word.uses;
    if (!(uses & (TS_WORD_DEFINED | TS_WORD_SURE)) &&
        (uses & (TS_WORD_NAMED | TS_WORD_DECLARED)) != TS_WORD_NAMED)
        ts_verdict_teach(verdict_on(reading, root), (TsLesson){TS_LESSON_TYPE, name});
}

static enum CXChildVisitResult note_system_macro(CXCursor cursor, CXCursor parent,
                                                 CXClientData data)
{
    (void)parent;
    TsReading *reading = data;
    const TsClang *clang = reading->clang;
    if (cursor.kind == CXCursor_MacroDefinition &&
        ts_unit_spot(reading, clang->getCursorLocation(cursor)).origin == TS_ORIGIN_SYSTEM) {
        g_autofree char *name = ts_clang_take(clang, clang->getCursorSpelling(cursor));
        ts_table_add(&reading->system_macros, ts_digest_text(name));
    }
    return CXChildVisit_Continue;
}

static bool is_system_macro(TsReading *reading, uint64_t spelling)
{
    if (ts_table_add(&reading->system_macros, 0))
        reading->clang->visitChildren(reading->clang->getTranslationUnitCursor(reading->parsed),
                                      note_system_macro, reading);
    return ts_table_has(&reading->system_macros, spelling);
}

/* The macro that was hidden from the root may have been the system's. */
static void look_for_hidden_macro(TsReading *reading, const TsRoot *root, const Error *error)
{
    uint32_t name = name_of(reading, error);
    for (guint i = 0; i < root->terms.fences->len; i++) {
        TsFence fence = g_array_index(root->terms.fences, TsFence, i);
        if (fence.kind == TS_FENCE_HIDE && fence.name == name &&
            is_system_macro(reading, ts_name_at(reading->project, name)->word.hash))
            blame(reading, root, error, NULL);
    }
}

/* A header that counts on its includer's declarations is full of errors, and what the compiler
 * makes of those would depend on its company. */
static void note_fragment(TsReading *reading, const TsRoot *root, const Error *error)
{
    if (root->is_cpp && root->node->is_header && error->spot.node &&
        reading->hosts[error->spot.node->number] == root && is_undeclared_name(error->message))
        verdict_on(reading, root)->must_be_alone = true;
}

static void judge(TsReading *reading, const TsRoot *root, const Error *error)
{
    if (error->spot.origin == TS_ORIGIN_SYSTEM && root->uses_other_library &&
        strstr(error->message, "std"))
        note_gap(reading, root, error);
    if (!concerns(reading, root, error))
        return;
    withdraw_stand_ins(reading, root, error);
    look_for_clash(reading, root, error);
    look_for_hidden_macro(reading, root, error);
    note_unknown_type(reading, root, error);
    note_fragment(reading, root, error);
    if (is_gap(root, error))
        note_gap(reading, root, error);
}

static Error read_error(TsReading *reading, CXDiagnostic diagnostic)
{
    const TsClang *clang = reading->clang;
    Error error = {ts_clang_take(clang, clang->getDiagnosticSpelling(diagnostic)),
                   ts_unit_spot(reading, clang->getDiagnosticLocation(diagnostic)),
                   g_array_new(FALSE, FALSE, sizeof(TsSpot))};
    CXDiagnosticSet notes = clang->getChildDiagnostics(diagnostic);
    for (unsigned i = 0; i < clang->getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = clang->getDiagnosticInSet(notes, i);
        g_autofree char *text = ts_clang_take(clang, clang->getDiagnosticSpelling(note));
        TsSpot spot = ts_unit_spot(reading, clang->getDiagnosticLocation(note));
        if (!g_str_has_prefix(text, "in file included") && !g_str_has_prefix(text, "expanded from"))
            g_array_append_val(error.notes, spot);
    }
    return error;
}

static void note_offset(TsReading *reading, TsSpot spot)
{
    GArray **offsets = &reading->error_offsets[spot.node->number];
    if (!*offsets)
        *offsets = g_array_new(FALSE, FALSE, sizeof spot.offset);
    g_array_append_val(*offsets, spot.offset);
}

void ts_unit_judge_errors(TsReading *reading)
{
    const TsClang *clang = reading->clang;
    CXDiagnosticSet diagnostics = clang->getDiagnosticSetFromTU(reading->parsed);
    for (unsigned i = 0; i < clang->getNumDiagnosticsInSet(diagnostics); i++) {
        CXDiagnostic diagnostic = clang->getDiagnosticInSet(diagnostics, i);
        if (clang->getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        Error error = read_error(reading, diagnostic);
        g_debug("%s@%u: %s", error.spot.node ? error.spot.node->path : "(outside)",
                error.spot.offset, error.message);
        if (error.spot.node)
            note_offset(reading, error.spot);
        const TsNode *node = error.spot.node;
        if (node && reading->hosts[node->number] && !node->is_header)
            judge(reading, reading->hosts[node->number], &error);
        else
            TS_EACH(TsRoot, root, reading->unit->roots)
                judge(reading, root, &error);
        g_free(error.message);
        g_array_unref(error.notes);
    }
}
