/* Runs the steps of a compiled template over values. */
#include "template/compiled.h"

/* Parts may show themselves, as trees need; this stops one that never ends. */
enum {
    DEEPEST_PART = 512
};

typedef struct Scope {
    const struct Scope *outer;
    const TsObject *object;
    int64_t index; /* in its list, or -1 */
} Scope;

typedef struct {
    GString *out;
    const TsTemplate *caller; /* of the last part that lay in another file */
    unsigned depth;
    bool is_runaway;
} Renderer;

static void render_steps(Renderer *renderer, const TsTemplate *template, TsStep *step,
                         const Scope *scope);

static void fail(const TsTemplate *template, TsStep *step, const char *problem)
{
    if (!atomic_exchange(&step->has_failed, true))
        ts_report(template->set->diagnostics, TS_FAILURE, step->location, "%s '%s'", problem,
                  step->name);
}

static const TsValue *find_place(TsKey key, const Scope *scope, TsValue *place)
{
    while (scope && scope->index < 0)
        scope = scope->outer;
    if (!scope)
        return NULL;
    place->kind = TS_VALUE_NUMBER;
    if (key == ts_key("@last"))
        place->number = !scope->object->next;
    else if (key == ts_key("@first"))
        place->number = scope->index == 0;
    else if (key == ts_key("@index"))
        place->number = scope->index;
    else
        return NULL;
    return place;
}

static const TsValue *find(const TsStep *step, const Scope *scope, TsValue *place)
{
    const TsPath *path = &step->path;
    if (step->name[0] == '@')
        return find_place(path->key, scope, place);
    const TsValue *value = NULL;
    for (; scope && !value; scope = scope->outer)
        value = ts_object_find(scope->object, path->key);
    while (value && (path = path->next))
        value = value->kind == TS_VALUE_OBJECT ? ts_object_find(value->object, path->key) : NULL;
    return value;
}

static bool is_true(const TsValue *value)
{
    switch (value->kind) {
    case TS_VALUE_FLAG:
    case TS_VALUE_NUMBER:
        return value->number != 0;
    case TS_VALUE_TEXT:
    case TS_VALUE_MARKUP:
        return value->text.size_bytes > 0;
    case TS_VALUE_OBJECT:
        return value->object != NULL;
    case TS_VALUE_LIST:
        return value->list.first != NULL;
    case TS_VALUE_WRITER:
        return value->writer.write != NULL;
    }
    return false;
}

static void append_number(GString *out, int64_t number)
{
    char digits[24];
    char *end = digits + sizeof digits;
    char *at = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--at = '-';
    ts_escape_none(out, at, (size_t)(end - at));
}

static void show_value(GString *out, const TsTemplate *template, TsStep *step, const TsValue *value)
{
    switch (value->kind) {
    case TS_VALUE_FLAG:
        g_string_append(out, value->number ? "true" : "false");
        break;
    case TS_VALUE_NUMBER:
        append_number(out, value->number);
        break;
    case TS_VALUE_TEXT:
        step->escape(out, value->text.data, value->text.size_bytes);
        break;
    case TS_VALUE_MARKUP:
        ts_escape_none(out, value->text.data, value->text.size_bytes);
        break;
    case TS_VALUE_WRITER:
        if (value->writer.write)
            value->writer.write(out, value->writer.context);
        break;
    case TS_VALUE_OBJECT:
    case TS_VALUE_LIST:
        fail(template, step, "only a section can show the list or object");
        break;
    }
}

static void show_section(Renderer *renderer, const TsTemplate *template, const TsStep *step,
                         const TsValue *value, const Scope *scope)
{
    if (step->kind == TS_STEP_EACH && value->kind == TS_VALUE_LIST) {
        for (Scope item = {scope, value->list.first, 0}; item.object; item.index++) {
            render_steps(renderer, template, step->body, &item);
            item.object = item.object->next;
        }
    } else if (step->kind == TS_STEP_EACH && value->kind == TS_VALUE_OBJECT) {
        render_steps(renderer, template, step->body, &(Scope){scope, value->object, -1});
    } else {
        render_steps(renderer, template, step->body, scope);
    }
}

/* Indents each line from `start` on that is not empty, working backwards in place. */
static void indent_lines(GString *out, size_t start, unsigned indent)
{
    size_t end = out->len;
    size_t growth = 0;
    for (size_t at = start; at < end;) {
        const char *newline = memchr(out->str + at, '\n', end - at);
        growth += out->str[at] == '\n' ? 0 : indent;
        at = newline ? (size_t)(newline - out->str) + 1 : end;
    }
    g_string_set_size(out, end + growth);
    while (growth > 0) {
        const char *newline = memrchr(out->str + start, '\n', end - 1 - start);
        size_t line = newline ? (size_t)(newline - out->str) + 1 : start;
        bool is_empty = out->str[line] == '\n';
        memmove(out->str + line + growth, out->str + line, end - line);
        if (!is_empty) {
            growth -= indent;
            memset(out->str + line + growth, ' ', indent);
        }
        end = line;
    }
}

static void show_part(Renderer *renderer, const TsTemplate *template, TsStep *step,
                      const TsTemplate *part, const Scope *scope)
{
    if (renderer->depth == DEEPEST_PART) {
        renderer->is_runaway = true;
        fail(template, step, "parts are nested too deeply at");
    }
    if (renderer->is_runaway)
        return;
    size_t start = renderer->out->len;
    const TsTemplate *caller = renderer->caller;
    if (part->parts != template->parts)
        renderer->caller = template;
    renderer->depth++;
    render_steps(renderer, part, part->steps, scope);
    renderer->depth--;
    renderer->caller = caller;
    if (step->indent > 0)
        indent_lines(renderer->out, start, step->indent);
}

static void show_named_part(Renderer *renderer, const TsTemplate *template, TsStep *step,
                            const TsValue *value, const Scope *scope)
{
    const TsTemplate *part = value->kind == TS_VALUE_TEXT && value->text.data
                                 ? g_hash_table_lookup(template->parts, value->text.data)
                                 : NULL;
    if (part)
        show_part(renderer, template, step, part, scope);
    else
        fail(template, step, "no part of this file is named by");
}

static void show_callers_part(Renderer *renderer, const TsTemplate *template, TsStep *step,
                              const Scope *scope)
{
    const TsTemplate *part =
        renderer->caller ? g_hash_table_lookup(renderer->caller->parts, step->name) : NULL;
    if (part)
        show_part(renderer, template, step, part, scope);
    else
        fail(template, step, "the file that shows this one has no part");
}

static void render_steps(Renderer *renderer, const TsTemplate *template, TsStep *step,
                         const Scope *scope)
{
    for (; step; step = step->next) {
        if (step->kind == TS_STEP_TEXT) {
            ts_escape_none(renderer->out, step->location.text->text + step->location.offset,
                           step->location.length);
            continue;
        }
        if (step->kind == TS_STEP_PART) {
            if (!step->part)
                step->part = ts_templates_get(template->set, step->name);
            show_part(renderer, template, step, step->part, scope);
            continue;
        }
        if (step->kind == TS_STEP_CALLERS_PART) {
            show_callers_part(renderer, template, step, scope);
            continue;
        }
        TsValue place;
        const TsValue *value = find(step, scope, &place);
        if (!value)
            fail(template, step, "unknown name");
        else if (step->kind == TS_STEP_VALUE)
            show_value(renderer->out, template, step, value);
        else if (step->kind == TS_STEP_NAMED_PART)
            show_named_part(renderer, template, step, value, scope);
        else if (is_true(value))
            show_section(renderer, template, step, value, scope);
        else if (step->otherwise)
            render_steps(renderer, template, step->otherwise, scope);
    }
}

void ts_template_render(const TsTemplate *template, const TsObject *data, GString *out)
{
    Renderer renderer = {.out = out};
    render_steps(&renderer, template, template->steps, &(Scope){NULL, data, -1});
}

void ts_render(TsTemplates *templates, const char *name, const TsObject *data, GString *out)
{
    ts_template_render(ts_templates_get(templates, name), data, out);
}
