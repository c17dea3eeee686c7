/* Checks documentation against declarations, and reports all warnings in a stable order. */
#include "base/file.h"
#include "base/suggest.h"
#include "comments/project.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_WARNINGS_PER_FILE = 1000
};

typedef struct {
    const TsInput *file;
    unsigned line;
    const char *culprit; /* the text to point at, looked for on the line */
    uint32_t offset;     /* where that search starts, or 0 for the start of the line */
    const char *message;
    const TsSymbol *subject; /* whose documentation it is about, or NULL */
    bool is_omission;        /* something is not documented, rather than documented wrongly */
    bool is_advice; /* Doxygen would not give it, so it must not fail a run that passed there */
} Warning;

/* Whether Doxygen leaves out a symbol that we show, and so never checks its comment. */
static bool is_beyond_doxygen(const TsComments *comments, const TsSymbol *symbol)
{
    const TsConfig *config = comments->config;
    if (!symbol || !symbol->declaration)
        return false;
    if (symbol->flags & TS_IS_ALTERNATIVE)
        return true;
    if (config->extract_all || symbol->groups.count || symbol->related_to)
        return false;
    if (ts_symbol_is_class(symbol) && !symbol->is_documented && config->hide_undoc_classes)
        return true;
    bool has_owner_page = symbol->parent && (symbol->parent->kind != TS_SYMBOL_NAMESPACE ||
                                             symbol->parent->is_documented);
    if (has_owner_page || ts_symbol_is_compound(symbol))
        return is_beyond_doxygen(comments, symbol->parent);
    for (uint32_t i = 0; i < symbol->declaration_count; i++)
        if (ts_symbols_file(comments->symbols, symbol->declarations[i]->input)->is_documented)
            return false;
    return true;
}

static void keep(TsDocWorker *worker, Warning warning)
{
    ts_list_add(worker->arena, &worker->warnings,
                ts_arena_copy(worker->arena, &warning, sizeof warning));
}

void ts_report_piece(TsDocWorker *worker, const TsPiece *piece, bool is_advice, const char *format,
                     ...)
{
    if (!piece->origin || !piece->origin->file)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    size_t length = piece->length ? piece->length : strcspn(piece->source, " \r\n");
    keep(worker,
         (Warning){piece->origin->file, piece->line,
                   g_strdelimit(ts_arena_copy(worker->arena, piece->source, length), "\r\n", '\0'),
                   0, ts_arena_strdup(worker->arena, message), piece->origin->owner,
                   .is_advice = is_advice});
}

static void warn_undocumented(TsDocWorker *worker, const TsSymbol *symbol, const char *what,
                              const char *verb)
{
    const TsDeclaration *declaration = symbol->declaration;
    /* Only some releases of Doxygen ask for a macro's parameters and an unnamed type's fields. */
    bool is_advice = symbol->kind == TS_SYMBOL_MACRO
                         ? symbol->is_documented
                         : symbol->parent && (symbol->parent->flags & TS_IS_UNNAMED);
    keep(worker, (Warning){declaration->input, declaration->line, declaration->name,
                           declaration->name_offset,
                           ts_arena_printf(worker->arena, "%s'%s' %s not documented", what,
                                           symbol->qualified_name, verb),
                           symbol, .is_omission = true, .is_advice = is_advice});
}

typedef struct {
    TsDocWorker *worker;
    const TsSymbol *symbol;
    bool is_template;       /* checking `\tparam`, not `\param` */
    GHashTable *documented; /* the piece of each name */
} Check;

static TsParameters parameters_of(const Check *check, const TsDeclaration *declaration)
{
    return check->is_template ? declaration->template_parameters : declaration->parameters;
}

static bool has_parameter(const Check *check, const TsDeclaration *declaration, const char *name)
{
    TsParameters parameters = parameters_of(check, declaration);
    for (uint32_t i = 0; i < parameters.count; i++) {
        const char *declared = parameters.items[i].name;
        size_t length = strcspn(declared, ".");
        if (strncmp(declared, name, length) == 0 && !name[length])
            return true;
    }
    return false;
}

/* A name that no declaration gives may belong to a parameter that they all leave unnamed. */
static bool may_be_parameter(const Check *check, const TsOrigin *origin, const char *name)
{
    /* A class's announcement is not among its declarations. */
    if (origin->target && has_parameter(check, origin->target, name))
        return true;
    bool always_has_unnamed = true;
    for (uint32_t i = 0; i < check->symbol->declaration_count; i++) {
        if (has_parameter(check, check->symbol->declarations[i], name))
            return true;
        always_has_unnamed &= has_parameter(check, check->symbol->declarations[i], "");
    }
    return always_has_unnamed;
}

static const char *suggestion_for(const Check *check, const char *name)
{
    TsSuggestion suggestion = {.word = name};
    for (uint32_t i = 0; i < check->symbol->declaration_count; i++) {
        TsParameters parameters = parameters_of(check, check->symbol->declarations[i]);
        for (uint32_t j = 0; j < parameters.count; j++)
            ts_suggestion_offer(&suggestion, parameters.items[j].name);
    }
    return ts_suggestion_text(check->worker->scratch, &suggestion, "");
}

static void check_names(Check *check, const TsPiece *piece)
{
    TsArena *scratch = check->worker->scratch;
    g_auto(GStrv) names = g_strsplit(piece->word, ",", -1);
    for (char **written = names; *written; written++) {
        char *name =
            g_strdelimit(ts_arena_strdup(scratch, *written + strspn(*written, "*&.")), ".", '\0');
        const TsPiece *earlier = g_hash_table_lookup(check->documented, name);
        g_hash_table_insert(check->documented, name, (TsPiece *)piece);
        if (!*name)
            continue;
        if (!may_be_parameter(check, piece->origin, name))
            ts_report_piece(check->worker, piece, check->is_template,
                            "'%s' has no %sparameter '%s'%s", check->symbol->name,
                            check->is_template ? "template " : "", name,
                            suggestion_for(check, name));
        else if (earlier && earlier->origin == piece->origin)
            ts_report_piece(check->worker, piece, check->is_template,
                            "the parameter '%s' is documented twice", name);
    }
}

static bool is_documented(const Check *check, uint32_t index)
{
    for (uint32_t i = 0; i < check->symbol->declaration_count; i++) {
        TsParameters parameters = check->symbol->declarations[i]->parameters;
        if (index < parameters.count &&
            g_hash_table_contains(check->documented, parameters.items[index].name))
            return true;
    }
    const char *name = check->symbol->declaration->parameters.items[index].name;
    return !*name || strchr(name, '.');
}

static void check_completeness(const Check *check)
{
    TsParameters parameters = check->symbol->declaration->parameters;
    g_autoptr(GString) missing = g_string_new(NULL);
    unsigned count = 0;
    for (uint32_t i = 0; i < parameters.count; i++)
        if (!is_documented(check, i))
            g_string_append_printf(missing, "%s'%s'", count++ ? ", " : "",
                                   parameters.items[i].name);
    if (count)
        warn_undocumented(check->worker, check->symbol,
                          ts_arena_printf(check->worker->scratch, "the parameter%s %s of ",
                                          count > 1 ? "s" : "", missing->str),
                          count > 1 ? "are" : "is");
}

static bool returns_value(const TsSymbol *symbol)
{
    TsPhrase type = symbol->declaration->type, trailer = symbol->declaration->trailer;
    for (uint32_t i = 0; i + 1 < trailer.count; i++)
        if (ts_word_is(&trailer.words[i], "->") && ts_word_is(&trailer.words[i + 1], "void"))
            return i + 2 < trailer.count && trailer.words[i + 2].code == '*';
    return symbol->kind == TS_SYMBOL_FUNCTION && type.count &&
           !(symbol->flags & (TS_IS_CONSTRUCTOR | TS_IS_DESTRUCTOR)) &&
           !ts_word_is(&type.words[type.count - 1], "void");
}

static void check_function(const TsConfig *config, TsDocWorker *worker, const TsSymbol *symbol,
                           const TsDocRecord *record)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) template_names = g_hash_table_new(g_str_hash, g_str_equal);
    Check check = {worker, symbol, false, names},
          template_check = {worker, symbol, true, template_names};
    /* A macro that stands for a function, or a pointer's typedef, documents what we cannot see. */
    bool is_callable = symbol->kind == TS_SYMBOL_FUNCTION || (symbol->flags & TS_IS_FUNCTION_LIKE);
    bool copies = false, has_result = false;
    size_t earlier_warnings = worker->warnings.count;
    TS_EACH(TsPiece, piece, record->details) {
        copies |= piece->kind == TS_PIECE_COPY || piece->kind == TS_PIECE_OVERLOAD;
        has_result |= ts_piece_has_label(piece, "return") || ts_piece_has_label(piece, "retval");
        if (is_callable && ts_piece_has_label(piece, "params"))
            check_names(&check, piece);
        else if (symbol->declaration->template_parameters.count &&
                 !symbol->declaration->specialisation.count && ts_piece_has_label(piece, "tparams"))
            check_names(&template_check, piece);
    }
    if (!is_callable || copies || worker->warnings.count > earlier_warnings)
        return;
    bool wants_all =
        config->warn_no_paramdoc && !config->extract_all && !(symbol->flags & TS_IS_DELETED);
    if (g_hash_table_size(names) ? config->warn_if_incomplete_doc : wants_all)
        check_completeness(&check);
    if (wants_all && !has_result && returns_value(symbol))
        warn_undocumented(worker, symbol, "the result of ", "is");
}

void ts_check_symbol(const TsComments *comments, TsDocWorker *worker, const TsSymbol *symbol)
{
    const TsConfig *config = comments->config;
    const TsDocRecord *record = ts_doc_record_find(comments, symbol);
    if (!symbol->declaration || (symbol->flags & TS_IS_MACRO_USE))
        return;
    if (symbol->is_documented) {
        if (record && !record->source &&
            (symbol->kind == TS_SYMBOL_FUNCTION ||
             (symbol->flags & (TS_IS_FUNCTION_LIKE | TS_IS_TEMPLATE))))
            check_function(config, worker, symbol, record);
        return;
    }
    bool speaks_for_itself =
        symbol->kind == TS_SYMBOL_NAMESPACE || symbol->kind == TS_SYMBOL_ENUMERATOR ||
        symbol->kind == TS_SYMBOL_FRIEND_CLASS || symbol->access == TS_ACCESS_PRIVATE ||
        (ts_symbol_is_class(symbol) && !symbol->children.count) ||
        ((symbol->flags & TS_IS_FRIEND) && symbol->declaration->access == TS_ACCESS_PRIVATE) ||
        (symbol->flags & (TS_IS_UNNAMED | TS_IS_DELETED | TS_IS_DEFAULTED | TS_IS_DESTRUCTOR)) ||
        ((symbol->flags & TS_IS_CONSTRUCTOR) && !symbol->declaration->parameters.count);
    bool is_unwanted =
        ts_symbol_is_compound(symbol) ? config->hide_undoc_classes : config->hide_undoc_members;
    if (config->warn_if_undocumented && !config->extract_all && !speaks_for_itself &&
        !is_unwanted && !(record && record->is_internal))
        warn_undocumented(worker, symbol, "", "is");
}

static int compare_warnings(const void *a, const void *b)
{
    const Warning *left = *(const Warning *const *)a, *right = *(const Warning *const *)b;
    int order = strcmp(left->file->path, right->file->path);
    order = order ? order : (left->line > right->line) - (left->line < right->line);
    order = order ? order : strcmp(left->message, right->message);
    return order ? order : strcmp(left->culprit, right->culprit);
}

static void report_sorted(TsList warnings, TsSeverity severity, TsDiagnostics *diagnostics)
{
    const char *line = NULL;
    unsigned number = 0, count = 0;
    const Warning *last = NULL;
    TS_EACH(Warning, warning, warnings) {
        const TsInput *file = warning->file;
        if (!last || last->file != file) {
            line = file->text;
            number = 1;
            count = 0;
        } else if (last->line == warning->line && strcmp(last->message, warning->message) == 0) {
            continue;
        }
        if (count++ > MAX_WARNINGS_PER_FILE)
            continue;
        for (; number < warning->line && strchr(line, '\n'); number++)
            line = strchr(line, '\n') + 1;
        const char *from = warning->offset ? file->text + warning->offset : line;
        const char *culprit = g_strstr_len(from, (gssize)strcspn(from, "\n"), warning->culprit);
        TsText text = {file->given_path, file->text, file->length};
        TsLocation location = {&text, (uint32_t)((culprit ? culprit : line) - file->text),
                               culprit ? (uint32_t)strlen(warning->culprit) : 0};
        ts_report(diagnostics, severity, location, "%s",
                  count > MAX_WARNINGS_PER_FILE ? "this file's further faults are not shown"
                                                : warning->message);
        last = warning;
    }
}

/* Takes the warnings that are advice, or the others, in order. */
static TsList gather(const TsComments *comments, bool wants_advice)
{
    const TsConfig *config = comments->config;
    TsList all = {0};
    for (unsigned i = 0; config->warnings && i < comments->worker_count; i++)
        TS_EACH(Warning, warning, comments->workers[i].warnings) {
            bool is_beyond = is_beyond_doxygen(comments, warning->subject);
            if ((warning->is_advice || is_beyond) == wants_advice &&
                (warning->is_omission ? !is_beyond : config->warn_if_doc_error))
                ts_list_add(comments->workers->scratch, &all, warning);
        }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, compare_warnings);
    return all;
}

void ts_warnings_report(TsComments *comments)
{
    const TsConfig *config = comments->config;
    report_sorted(gather(comments, true), TS_WARNING, comments->diagnostics);
    TsList all = gather(comments, false);
    TsSeverity severity = config->warn_as_error ? TS_ERROR : TS_WARNING;
    if (!*config->warn_logfile || strcmp(config->warn_logfile, "-") == 0) {
        report_sorted(all, severity, comments->diagnostics);
        return;
    }
    g_autoptr(TsDiagnostics) log = ts_diagnostics_new_collector();
    report_sorted(all, severity, log);
    const char *text = ts_diagnostics_text(log);
    ts_file_replace(config->warn_logfile, text, strlen(text), comments->diagnostics);
    if (all.count)
        ts_report(comments->diagnostics, severity, TS_NOWHERE,
                  "the documentation has faults; see '%s'", config->warn_logfile);
}
