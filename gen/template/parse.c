/* Compiles template text into steps. */
#include "template/compiled.h"

enum {
    DEEPEST_SECTION = 64
};

typedef struct {
    TsTemplate *file;
    TsArena *arena;
    const TsText *text;
    TsEscape escape;
    size_t at;
    bool has_failed;
} Parser;

typedef struct {
    char sigil; /* 0 for a value, ':' for else */
    const char *name;
    TsLocation location;
    unsigned indent;
} Tag;

static void fail(Parser *parser, TsLocation location, const char *message)
{
    if (!parser->has_failed)
        ts_report(parser->file->set->diagnostics, TS_FAILURE, location, "%s", message);
    parser->has_failed = true;
    parser->at = parser->text->size_bytes;
}

static TsLocation span(const Parser *parser, size_t start, size_t end)
{
    return (TsLocation){parser->text, (uint32_t)start, (uint32_t)(end - start)};
}

static TsStep *add_step(Parser *parser, TsStep ***tail, TsStepKind kind, TsLocation location)
{
    TsStep *step = TS_NEW(parser->arena, TsStep, 1);
    step->kind = kind;
    step->location = location;
    **tail = step;
    *tail = &step->next;
    return step;
}

/* Reads the text up to the next tag, and the tag. Returns false at the end of the file. */
static bool read_tag(Parser *parser, TsLocation *before, Tag *tag)
{
    const char *text = parser->text->text;
    size_t size = parser->text->size_bytes;
    const char *open = strstr(text + parser->at, "{{");
    *before = span(parser, parser->at, size);
    if (!open) {
        parser->at = size;
        return false;
    }
    while (open[2] == '{')
        open++;
    size_t start = (size_t)(open - text);
    const char *close = strstr(open, "}}");
    if (!close) {
        fail(parser, span(parser, start, start + 2), "this tag is never closed; add '}}'");
        return false;
    }
    size_t end = (size_t)(close - text) + 2;
    *tag = (Tag){.location = span(parser, start, end)};
    tag->sigil = open[2] && strchr("#?^/<>!", open[2]) ? open[2] : '\0';
    const char *name = open + (tag->sigil ? 3 : 2);
    tag->name = g_strstrip(ts_arena_copy(parser->arena, name, (size_t)(close - name)));
    if (!tag->sigil && strcmp(tag->name, "else") == 0)
        tag->sigil = ':';

    size_t line = start;
    while (line > parser->at && text[line - 1] == ' ')
        line--;
    if (tag->sigil && (line == 0 || text[line - 1] == '\n') && (end == size || text[end] == '\n')) {
        tag->indent = (unsigned)(start - line);
        start = line;
        end = MIN(end + 1, size);
    }
    *before = span(parser, parser->at, start);
    parser->at = end;
    return true;
}

static void set_path(Parser *parser, TsStep *step, const char *name)
{
    step->name = name;
    char *rest = ts_arena_strdup(parser->arena, name);
    for (TsPath *path = &step->path; path; path = path->next) {
        const char *word = strsep(&rest, ".");
        if (!*word)
            fail(parser, step->location, "this tag lacks a name");
        path->key = ts_key(word);
        path->next = rest ? TS_NEW(parser->arena, TsPath, 1) : NULL;
    }
}

static void parse_value(Parser *parser, TsStep *step, const Tag *tag)
{
    char *escape_name = ts_arena_strdup(parser->arena, tag->name);
    set_path(parser, step, strsep(&escape_name, "|"));
    step->escape = escape_name ? ts_escape_named(escape_name) : parser->escape;
    if (!step->escape)
        fail(parser, tag->location, "unknown escape");
}

static TsStep *parse_steps(Parser *parser, const Tag *opener, TsStep **otherwise, unsigned depth);

static void parse_section(Parser *parser, TsStep *step, const Tag *tag, unsigned depth)
{
    set_path(parser, step, tag->name);
    if (tag->sigil == '^')
        step->otherwise = parse_steps(parser, tag, &step->body, depth + 1);
    else
        step->body = parse_steps(parser, tag, &step->otherwise, depth + 1);
}

static void define_part(Parser *parser, const Tag *tag, unsigned depth)
{
    TsTemplate *part = TS_NEW(parser->arena, TsTemplate, 1);
    *part = *parser->file;
    part->steps = parse_steps(parser, tag, NULL, depth + 1);
    if (!g_hash_table_insert(part->parts, (char *)tag->name, part))
        fail(parser, tag->location, "this part is already defined");
}

static void parse_part_use(Parser *parser, TsStep *step, const Tag *tag)
{
    step->indent = tag->indent;
    if (step->kind == TS_STEP_NAMED_PART)
        set_path(parser, step, tag->name + 1);
    else if (step->kind == TS_STEP_CALLERS_PART)
        step->name = tag->name + 1;
    else if (strchr(tag->name, '.'))
        step->name = tag->name;
    else
        step->name = ts_arena_printf(parser->arena, "%s#%s", parser->file->file, tag->name);
}

/* Parses up to the tag that closes `opener`. What follows an else goes to `otherwise`. */
static TsStep *parse_steps(Parser *parser, const Tag *opener, TsStep **otherwise, unsigned depth)
{
    TsStep *first = NULL;
    TsStep **tail = &first;
    if (depth > DEEPEST_SECTION)
        fail(parser, opener->location, "sections are nested too deeply");
    for (;;) {
        TsLocation before;
        Tag tag;
        bool has_tag = read_tag(parser, &before, &tag);
        if (before.length > 0)
            add_step(parser, &tail, TS_STEP_TEXT, before);
        if (!has_tag)
            break;
        switch (tag.sigil) {
        case '\0':
            parse_value(parser, add_step(parser, &tail, TS_STEP_VALUE, tag.location), &tag);
            break;
        case '#':
        case '?':
        case '^': {
            TsStepKind kind = tag.sigil == '#' ? TS_STEP_EACH : TS_STEP_IF;
            parse_section(parser, add_step(parser, &tail, kind, tag.location), &tag, depth);
            break;
        }
        case '>': {
            TsStepKind kind = tag.name[0] == '*'   ? TS_STEP_NAMED_PART
                              : tag.name[0] == '^' ? TS_STEP_CALLERS_PART
                                                   : TS_STEP_PART;
            parse_part_use(parser, add_step(parser, &tail, kind, tag.location), &tag);
            break;
        }
        case '<':
            define_part(parser, &tag, depth);
            break;
        case ':':
            if (otherwise)
                tail = g_steal_pointer(&otherwise);
            else
                fail(parser, tag.location, "this else belongs to no section");
            break;
        case '/':
            if (!opener || strcmp(opener->name, tag.name) != 0)
                fail(parser, tag.location, "this tag does not close the innermost section");
            return first;
        }
    }
    if (opener)
        fail(parser, opener->location, "this section is never closed");
    return first;
}

TsTemplate *ts_template_compile(TsTemplates *templates, const char *name, const TsText *text)
{
    TsTemplate *file = TS_NEW(templates->arena, TsTemplate, 1);
    file->set = templates;
    file->file = ts_arena_strdup(templates->arena, name);
    file->parts = g_hash_table_new(g_str_hash, g_str_equal);
    Parser parser = {file, templates->arena, text, ts_escape_for_file(name), 0, false};
    file->steps = parse_steps(&parser, NULL, NULL, 0);
    if (parser.has_failed) {
        file->steps = NULL;
        g_hash_table_remove_all(file->parts);
    }
    g_hash_table_replace(templates->files, (char *)file->file, file);
    return file;
}
