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
    const char *name = reading->stand_ins + spot.offset;
    return spot.origin == TS_ORIGIN_STAND_INS && !g_str_has_prefix(name, "__ts_") &&
           ts_table_add(&reading->withdrawn, ts_digest(name, ts_identifier_length(name)));
}

static bool withdraw_stand_ins(TsReading *reading, const Error *error)
{
    if (!is_about_two_declarations(error->message) && !is_ambiguous_name(error->message))
        return false;
    bool has_withdrawn = withdraw(reading, error->spot);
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
           (spot.node->is_header && reaches(root->node, spot.node) && !is_in_body(spot));
}

static bool is_clash(const TsRoot *root, const Error *error)
{
    if (is_ambiguous_name(error->message))
        return true;
    bool is_repeated = is_about_two_declarations(error->message);
    if (!is_repeated && !strstr(error->message, "ambiguous") && !strstr(error->message, "deleted"))
        return false;
    for (guint i = 0; i < error->notes->len; i++) {
        TsSpot note = g_array_index(error->notes, TsSpot, i);
        bool is_same = note.node == error->spot.node && note.offset == error->spot.offset;
        if (note.node ? is_same || !reaches(root->node, note.node)
                      : is_repeated && note.origin == TS_ORIGIN_SYSTEM)
            return true;
    }
    return false;
}

static bool is_gap(const TsRoot *root, const Error *error)
{
    const char *message = error->message;
    if (strstr(message, "file not found"))
        return !strpbrk(message, "./");
    const char *scope = g_str_has_prefix(message, "no ") ? strstr(message, "' in ") : NULL;
    if (scope && (g_str_has_prefix(scope, "' in 'std::") || strstr(scope, "namespace 'std")))
        return !strstr(scope, "__ts_");
    // Where a header is missing, errors that merely involve the library prove nothing.
    TS_EACH(TsNode, file, root->node->closure)
        if (file->misses_header)
            return false;
    bool involves_library = strstr(message, "std::") || strstr(message, "undeclared identifier") ||
                            strstr(message, "unknown type") || strstr(message, "no template named");
    for (guint i = 0; i < error->notes->len; i++)
        involves_library |= g_array_index(error->notes, TsSpot, i).origin == TS_ORIGIN_LIBRARY;
    return involves_library;
}

static void judge_in_project(TsReading *reading, const Error *error)
{
    TS_EACH(TsRoot, root, reading->unit->roots)
        if (is_affected(reading, root, error->spot))
            reading->verdicts[root->node->number] |=
                (is_clash(root, error) ? TS_VERDICT_CLASH : 0) |
                (is_gap(root, error) ? TS_VERDICT_GAP : 0);
}

/* The notes lead to the code that instantiated, or clashed with, what is at fault. */
static void judge_outside(TsReading *reading, const Error *error)
{
    bool is_repeated = is_about_two_declarations(error->message);
    bool is_placed = false;
    for (guint i = 0; i < error->notes->len; i++) {
        TsSpot note = g_array_index(error->notes, TsSpot, i);
        if (!note.node)
            continue;
        is_placed = true;
        TS_EACH(TsRoot, root, reading->unit->roots)
            if (is_affected(reading, root, note))
                reading->verdicts[root->node->number] |= is_repeated           ? TS_VERDICT_CLASH
                                                         : is_gap(root, error) ? TS_VERDICT_GAP
                                                                               : 0;
    }
    if (is_placed || error->spot.origin != TS_ORIGIN_SYSTEM)
        return;
    TS_EACH(TsNode, file, reading->files)
        if (file->uses_other_library)
            ts_unit_blame(reading, file, TS_VERDICT_GAP);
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

bool ts_unit_judge_errors(TsReading *reading)
{
    const TsClang *clang = reading->clang;
    CXDiagnosticSet diagnostics = clang->getDiagnosticSetFromTU(reading->parsed);
    bool has_withdrawn = false;
    for (unsigned i = 0; i < clang->getNumDiagnosticsInSet(diagnostics); i++) {
        CXDiagnostic diagnostic = clang->getDiagnosticInSet(diagnostics, i);
        if (clang->getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        Error error = read_error(reading, diagnostic);
        g_debug("%s@%u: %s", error.spot.node ? error.spot.node->path : "(outside)",
                error.spot.offset, error.message);
        has_withdrawn |= withdraw_stand_ins(reading, &error);
        if (error.spot.node)
            judge_in_project(reading, &error);
        else
            judge_outside(reading, &error);
        g_free(error.message);
        g_array_unref(error.notes);
    }
    return has_withdrawn;
}
