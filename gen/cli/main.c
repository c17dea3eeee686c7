#include "base/suggest.h"
#include "cli/cli.h"
#include "template/template.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

static TsExit show_help(TsInvocation *invocation);

static const TsCommand commands[] = {
    {"build", "SCHEMA -o DIR [--stubs DIR] [--target TRIPLE]... [-- FLAGS]",
     "Generate C into DIR/src, check it, and build its reference site in DIR/site.",
     ts_command_build},
    {"gen", "SCHEMA... -o DIR [--stubs DIR]", "Write the C sources of a schema.", ts_command_gen},
    {"check", "SCHEMA DIR [SOURCE...] [--target TRIPLE]... [-- FLAGS]",
     "Compare generated C, and your own, with the schema.", ts_command_check},
    {"site", "[DOXYFILE | - | SCHEMA | PATH...] [-o DIR]", "Build the reference site.",
     ts_command_site},
    {"record", "-o CAPTURE [-- COMMAND...]", "Be the server, and save what a client sends.",
     ts_command_record},
    {"decode", "CAPTURE [--schema SCHEMA] [--format FORMAT]", "Show what a capture holds.",
     ts_command_decode},
    {"report", "CAPTURE|PROFILE.json -o FILE", "Write one page with a timeline, charts and times.",
     ts_command_report},
    {"diff", "(OLD NEW | SCHEMA --against GIT_REF) [SOURCE...] [-- FLAGS]",
     "Review a schema change: say what it breaks, and for whom.", ts_command_diff},
    {"init", "[DIR]", "Write a small working project to start from.", ts_command_init},
    {"help", "", "Show this text.", show_help},
};

static void print_help(FILE *stream, TsDiagnostics *diagnostics)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    TsObject *data = ts_object_new(arena);
    TsItems items = ts_set_list(data, "commands");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        TsObject *item = ts_add_item(items);
        ts_set_text(item, "name", commands[i].name);
        ts_set_text(item, "operands", commands[i].operands);
        ts_set_text(item, "summary", commands[i].summary);
    }
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GString) help = g_string_new(NULL);
    ts_render(templates, "cli/help.txt", data, help);
    fputs(help->str, stream);
}

static TsExit show_help(TsInvocation *invocation)
{
    print_help(stdout, invocation->diagnostics);
    return TS_EXIT_FINE;
}

static TsExit run_command(const TsCommand *command, char **arguments, TsDiagnostics *diagnostics)
{
    TsInvocation invocation = {command, diagnostics, arguments, 0, NULL};
    while (arguments[0] && strcmp(arguments[0], "--") != 0) {
        invocation.argument_count++;
        arguments++;
    }
    invocation.after_dashes = arguments[0] ? arguments + 1 : arguments;
    arguments[0] = NULL;

    g_autofree char *program_name = g_strconcat("tracesmith ", command->name, NULL);
    g_set_prgname(program_name);
    return command->run(&invocation);
}

static TsExit dispatch(char **words, TsDiagnostics *diagnostics)
{
    const char *name = words[0];
    if (!name || g_strv_contains((const char *[]){"--help", "-h", NULL}, name)) {
        print_help(name ? stdout : stderr, diagnostics);
        return name ? TS_EXIT_FINE : TS_EXIT_FAILURE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("tracesmith " TS_VERSION);
        return TS_EXIT_FINE;
    }
    TsSuggestion suggestion = {.word = name};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(commands[i].name, name) == 0)
            return run_command(&commands[i], words + 1, diagnostics);
        ts_suggestion_offer(&suggestion, commands[i].name);
    }
    g_autoptr(TsArena) arena = ts_arena_new();
    ts_failure(diagnostics, "unknown command '%s'%s", name,
               ts_suggestion_text(arena, &suggestion, "; see 'tracesmith --help'"));
    return TS_EXIT_FAILURE;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* Only the character set, for GLib's messages: output must not depend on the locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    TsExit status = dispatch(argv + 1, diagnostics);
    if (fflush(stdout) != 0 || ferror(stdout))
        ts_failure(diagnostics, "cannot write the output: %s", g_strerror(errno));
    return (int)MAX(status, ts_diagnostics_exit(diagnostics));
}
