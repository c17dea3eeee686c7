#include "source/project.h"

Project project_read(const char *settings)
{
    Project project = {ts_arena_new(), ts_diagnostics_new_collector(), .config = NULL};
    if (settings) {
        ts_test_write("Doxyfile",
                      ts_arena_printf(project.arena, "RECURSIVE = YES\n%s\n", settings));
        project.config = ts_config_read(project.arena, "Doxyfile", project.diagnostics);
    } else {
        project.config = ts_config_for_paths(project.arena, (const char *[]){".", NULL});
    }
    project.inputs = ts_inputs_find(project.arena, project.config, project.diagnostics);
    for (size_t i = 0; i < project.inputs.count; i++)
        ts_input_load(&project.inputs.files[i], project.arena, project.config, project.diagnostics);
    project.outlines = ts_outlines_read(&project.inputs, project.config, project.diagnostics);
    return project;
}

void project_clear(Project *project)
{
    ts_outlines_free(project->outlines);
    ts_diagnostics_free(project->diagnostics);
    ts_arena_free(project->arena);
}

static void append_part(GString *text, const char *before, TsPhrase phrase, const char *after)
{
    if (phrase.count == 0)
        return;
    g_string_append(text, before);
    ts_phrase_append(text, phrase);
    g_string_append(text, after);
}

static void append_names(GString *text, const char *before, TsParameters parameters)
{
    for (uint32_t i = 0; i < parameters.count; i++)
        g_string_append_printf(text, "%s%s", i == 0 ? before : ",", parameters.items[i].name);
}

static void describe(GString *text, const TsOutline *outline, const TsDeclaration *declaration)
{
    static const char *const kinds[] = {
        "namespace", "class",    "struct",  "union", "concept", "enum",  "value",
        "function",  "variable", "typedef", "macro", "friend",  "using", "using-namespace"};
    static const char *const accesses[] = {"", "protected ", "private "};
    g_string_append_printf(text, "%s%s ", accesses[declaration->access], kinds[declaration->kind]);
    append_part(text, "[", declaration->type, "] ");
    if (declaration->scope)
        g_string_append_printf(text, "%s.", declaration->scope->name);
    append_part(text, "", declaration->qualifier, "::");
    g_string_append(text, declaration->name);
    append_part(text, "", declaration->specialisation, "");
    append_part(text, "", declaration->arguments, "");
    append_part(text, " : ", declaration->bit_width, "");
    for (uint32_t i = 0; i < declaration->base_count; i++)
        append_part(text, " : ", declaration->bases[i].name, "");
    append_part(text, " ", declaration->initialiser, "");
    append_part(text, " requires ", declaration->constraint, "");
    append_part(text, " then requires ", declaration->trailing_constraint, "");
    append_names(text, " of ", declaration->template_parameters);
    append_names(text, " takes ", declaration->parameters);
    if (declaration->condition)
        g_string_append_printf(text, " if %s", declaration->condition);
    for (const TsComment *comment = outline->comments;
         comment < outline->comments + outline->comment_count; comment++)
        if (comment->target == declaration)
            g_string_append_printf(text, " %s%s%.*s", comment->parameter ? comment->parameter : "",
                                   comment->in_body ? "body" : "",
                                   (int)(comment->extent.end - comment->extent.start),
                                   comment->input->text + comment->extent.start);
}

char *outline_of(const char *name, const char *code, const char *settings)
{
    ts_test_write(name, code);
    g_auto(Project) project = project_read(settings);
    ck_assert_str_eq(ts_diagnostics_text(project.diagnostics), "");
    const TsOutline *outline = project.outlines->files;
    while (strcmp(outline->input->shown_path, name) != 0)
        outline++;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < outline->declaration_count; i++)
        describe(g_string_append(text, i > 0 ? "; " : ""), outline, outline->declarations[i]);
    return g_string_free(text, false);
}
