/* Errors are expected in a bare tree, and nobody is shown them. A few tell that a shortcut of ours
 * changed the meaning of the code: a stand-in, the company of other files, the built-in library. */
#include "index/unit.h"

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

static bool withdraw(TsReading *reading, TsSpot spot)
{
    const char *name = spot.origin == TS_ORIGIN_STAND_INS ? reading->stand_ins + spot.offset : NULL;
    if (!name || g_str_has_prefix(name, TS_MADE_UP))
        return false;
    uint64_t spelling = ts_digest(name, ts_identifier_length(name));
    if (ts_table_add(&reading->withdrawn, spelling)) {
        g_debug("the stand-in for %.*s is withdrawn", (int)ts_identifier_length(name), name);
        ts_record_add(reading->reply, TS_RECORD_WITHDRAWAL, spelling, NULL, 0);
    }
    return true;
}

/* A stand-in that displaces only the system's declaration does no harm, as that has no page. */
static bool withdraw_stand_ins(TsReading *reading, const Error *error)
{
    if (!error->spot.node ||
        (!is_about_two_declarations(error->message) && !is_ambiguous_name(error->message)))
        return false;
    bool has_withdrawn = false;
    for (guint i = 0; i < error->notes->len; i++)
        has_withdrawn |= withdraw(reading, g_array_index(error->notes, TsSpot, i));
    return has_withdrawn;
}

static bool reaches(const TsNode *root, const TsNode *node)
{
    TS_EACH(TsNode, file, root->closure)
        if (file == node)
            return true;
    return false;
}

static bool is_in_body(TsSpot spot)
{
    const TsScan *scan = &spot.node->scan;
    for (size_t i = 0; i < scan->body_count && scan->bodies[i].start <= spot.offset; i++)
        if (spot.offset < scan->bodies[i].end)
            return true;
    return false;
}

/* The body of a header's function is read only for its host. */
static bool is_affected(const TsReading *reading, const TsRoot *root, TsSpot spot)
{
    return reading->hosts[spot.node->number] == root ||
           (reading->when_read[spot.node->number] == TS_READ_IN_ROOT && spot.node->is_header &&
            reaches(root->node, spot.node) && !is_in_body(spot));
}

/* Whether it is in a system header that only another root is known to include. */
static bool is_foreign(const TsRoot *root, TsSpot spot)
{
    return spot.includer && !reaches(root->node, spot.includer);
}

static uint64_t leaks_before(const TsReading *reading, TsSpot spot)
{
    uint64_t leaks = 0;
    TS_EACH(TsRoot, root, reading->unit->roots) {
        if (reaches(root->node, spot.node))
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
        if (!intruder || reaches(root->node, intruder))
            return NULL;
    }
    return intruder;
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
            ts_unit_clash(reading, root, error->spot.node, intruder, error->message);
        return;
    }

    for (guint i = 0; i < error->notes->len; i++) {
        TsSpot note = g_array_index(error->notes, TsSpot, i);
        bool is_same = note.node == error->spot.node && note.offset == error->spot.offset;
        if (note.node && !reaches(root->node, note.node))
            ts_unit_clash(reading, root, error->spot.node, note.node, error->message);
        else if (is_repeated && (is_same || is_foreign(root, note) || is_appended))
            ts_unit_clash(reading, root, error->spot.node, note.includer, error->message);
    }
    if (is_repeated && is_foreign(root, error->spot))
        ts_unit_clash(reading, root, error->spot.node, error->spot.includer, error->message);
    // Both may be in sight, and yet one only through another root's `using namespace`.
    if (is_ambiguous_name(error->message) &&
        (leaks_before(reading, error->spot) & ~root->terms.leaks))
        ts_unit_clash(reading, root, error->spot.node, NULL, error->message);
}

static bool misses_header(const TsRoot *root)
{
    TS_EACH(TsNode, file, root->node->closure)
        if (file->misses_header)
            return true;
    return false;
}

static bool nominates_std(const TsNode *root)
{
    uint64_t std = ts_digest_text("std");
    TS_EACH(TsNode, file, root->closure)
        for (size_t i = 0; i < file->scan.word_count; i++)
            if (file->scan.words[i].hash == std && (file->scan.words[i].uses & TS_WORD_NOMINATED))
                return true;
    return false;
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
    if (misses_header(root))
        return false;
    bool is_undeclared = strstr(message, "undeclared identifier") ||
                         strstr(message, "unknown type") || strstr(message, "no template named");
    bool involves_library =
        strstr(message, "std::") || (is_undeclared && nominates_std(root->node));
    for (guint i = 0; i < error->notes->len; i++)
        involves_library |= g_array_index(error->notes, TsSpot, i).origin == TS_ORIGIN_LIBRARY;
    return involves_library;
}

static void note_gap(TsReading *reading, const TsRoot *root, const Error *error)
{
    TsVerdict *verdict = &reading->verdicts[root->node->number];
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

static bool uses_other_library(const TsRoot *root)
{
    TS_EACH(TsNode, file, root->node->closure)
        if (file->uses_other_library)
            return true;
    return false;
}

/* The tokens cannot tell that the only typedef of a name lies in a branch that is not taken. */
static void note_unknown_type(TsReading *reading, const TsRoot *root, const Error *error)
{
    const TsNode *node = error->spot.node;
    if (!node || !g_str_has_prefix(error->message, "unknown type name") ||
        !reading->project->options->bodies || root->has_learnt_types || !misses_header(root) ||
        reading->when_read[node->number] != TS_READ_IN_ROOT)
        return;
    const char *text = node->text + error->spot.offset;
    uint64_t spelling = ts_digest(text, ts_identifier_length(text));
    TsVerdict *verdict = &reading->verdicts[root->node->number];
    for (size_t i = 0; i < node->scan.word_count; i++) {
        uint32_t uses = ts_name_at(reading->project, node->names[i])->word.uses;
        // A name that is surely declared is unknown only because of an earlier error.
        bool is_new = node->scan.words[i].hash == spelling &&
                      !(uses & (TS_WORD_DEFINED | TS_WORD_SURE)) &&
                      (uses & (TS_WORD_NAMED | TS_WORD_DECLARED)) != TS_WORD_NAMED;
        for (uint32_t known = 0; is_new && known < verdict->unknown_type_count; known++)
            is_new = verdict->unknown_types[known] != node->names[i];
        if (is_new && verdict->unknown_type_count < G_N_ELEMENTS(verdict->unknown_types)) {

            verdict->unknown_types[verdict->unknown_type_count++] = node->names[i];
        }
    }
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
    const char *text = error->spot.node ? error->spot.node->text + error->spot.offset : "";
    uint64_t spelling = ts_digest(text, ts_identifier_length(text));
    for (guint i = 0; i < root->terms.fences->len; i++) {
        TsFence fence = g_array_index(root->terms.fences, TsFence, i);
        if (fence.kind == TS_FENCE_HIDE &&
            ts_name_at(reading->project, fence.name)->word.hash == spelling &&
            is_system_macro(reading, spelling))
            ts_unit_clash(reading, root, error->spot.node, NULL, error->message);
    }
}

static void judge(TsReading *reading, const TsRoot *root, const Error *error)
{
    if (error->spot.origin == TS_ORIGIN_SYSTEM && strstr(error->message, "std") &&
        uses_other_library(root))
        note_gap(reading, root, error);
    if (!concerns(reading, root, error))
        return;
    if (withdraw_stand_ins(reading, error))
        reading->verdicts[root->node->number].is_spoilt = true;
    else
        look_for_clash(reading, root, error);

    look_for_hidden_macro(reading, root, error);
    note_unknown_type(reading, root, error);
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

        TS_EACH(TsRoot, root, reading->unit->roots)
            judge(reading, root, &error);
        g_free(error.message);
        g_array_unref(error.notes);
    }
}
