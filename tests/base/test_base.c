#include "base/file.h"
#include "base/output.h"
#include "base/suggest.h"
#include "support/support.h"

#include <sys/stat.h>

START_TEST(error_shows_line_column_and_caret)
{
    const char *source = "one\r\n\t\xC3\xA9 = wrong;\r\n";
    TsText text = {"a.txt", source, strlen(source)};
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    ts_error(diagnostics, ((TsLocation){&text, 11, 5}), "bad %s", "\033\xC2\x9B\xFFword");
    ck_assert_str_eq(ts_diagnostics_text(diagnostics), "a.txt:2:6: error: bad   \xEF\xBF\xBDword\n"
                                                       "    2 | \t\xC3\xA9 = wrong;\n"
                                                       "      | \t    ^~~~~\n");
    ck_assert_int_eq(ts_diagnostics_exit(diagnostics), TS_EXIT_FAULTS);
}

START_TEST(flood_of_errors_is_counted_but_not_shown)
{
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    for (int i = 1; i <= 2000; i++)
        ts_error(diagnostics, TS_NOWHERE, "fault %d", i);
    ck_assert_uint_eq(ts_diagnostics_count(diagnostics, TS_ERROR), 2000);
    ck_assert(g_str_has_suffix(ts_diagnostics_text(diagnostics),
                               "fault 1000\ntracesmith: note: further errors are not shown\n"));
}

START_TEST(suggestion_prefers_the_closest_word)
{
    TsSuggestion near = {.word = "u46"};
    TsSuggestion far = {.word = "banana"};
    const char *words[] = {"u8", "u64", "i64"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        ts_suggestion_offer(&near, words[i]);
        ts_suggestion_offer(&far, words[i]);
    }
    ck_assert_str_eq(near.best, "u64");
    ck_assert_ptr_null(far.best);
}

START_TEST(endless_input_is_refused)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    ck_assert_ptr_null(ts_file_read(arena, "/dev/zero", 1 << 20, diagnostics));
    ck_assert_contains(ts_diagnostics_text(diagnostics), "above the limit of 1 MiB");
}

/* Writes each "name=content" to the folder "out". */
static bool write_files(const char *const *files)
{
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    g_autoptr(TsOutput) output = ts_output_open("out", diagnostics);
    for (; *files; files++) {
        g_auto(GStrv) parts = g_strsplit(*files, "=", 2);
        ts_output_write(output, parts[0], parts[1], strlen(parts[1]));
    }
    return ts_output_commit(output);
}

START_TEST(output_touches_only_what_changed_and_is_ours)
{
    ck_assert(write_files((const char *[]){"same=1", "changed=1", "old/stale=1", NULL}));
    ts_test_write("out/notes", "mine");
    struct stat before;
    struct stat after;
    stat("out/same", &before);
    ck_assert(write_files((const char *[]){"same=1", "changed=2", NULL}));
    stat("out/same", &after);
    ck_assert_uint_eq(before.st_ino, after.st_ino);
    ck_assert(ts_file_holds("out/changed", "2", 1));
    ck_assert(ts_file_holds("out/notes", "mine", 4));
    ck_assert(!g_file_test("out/old", G_FILE_TEST_EXISTS));
}

START_TEST(failed_run_changes_nothing)
{
    ck_assert(!write_files((const char *[]){"page=1", "data/tree=1", "../escape=1", NULL}));
    ck_assert_int_eq(rmdir("out"), 0);
    ck_assert(write_files((const char *[]){"page=1", NULL}));
    ts_test_write("out/notes", "mine");
    ck_assert(!write_files((const char *[]){"page=2", "notes=ours", NULL}));
    ck_assert(!write_files((const char *[]){"page=2", "../escape=1", NULL}));
    ck_assert(ts_file_holds("out/page", "1", 1));
    ck_assert(ts_file_holds("out/notes", "mine", 4));
    ck_assert(!g_file_test("escape", G_FILE_TEST_EXISTS));
}

START_TEST(original_in_the_output_folder_is_never_removed)
{
    ck_assert(write_files((const char *[]){"logo=1", NULL}));
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    TsOutput *output = ts_output_open("out", diagnostics);
    ck_assert(!ts_output_spare(output, "logo", "."));
    ck_assert(ts_output_spare(output, "logo", "out/../out/logo"));
    ck_assert(ts_output_commit(output));
    ts_output_close(output);
    ck_assert(write_files((const char *[]){"page=1", NULL}));
    ck_assert(ts_file_holds("out/logo", "1", 1));
}

START_TEST(file_is_read_up_to_its_limit)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    ts_test_write("marked", "\xEF\xBB\xBFtext");
    ck_assert_str_eq(ts_file_read(arena, "marked", 7, diagnostics)->text, "text");
    ck_assert_ptr_null(ts_file_read(arena, "marked", 6, diagnostics));
    const TsText *sizeless = ts_file_read(arena, "/proc/self/status", 1 << 20, diagnostics);
    ck_assert_contains(sizeless->text, "\nThreads:");
    ck_assert_uint_eq(strlen(sizeless->text), sizeless->size_bytes);
}

void ts_add_tests(TCase *tests)
{
    tcase_add_test(tests, error_shows_line_column_and_caret);
    tcase_add_test(tests, flood_of_errors_is_counted_but_not_shown);
    tcase_add_test(tests, suggestion_prefers_the_closest_word);
    tcase_add_test(tests, endless_input_is_refused);
    tcase_add_test(tests, output_touches_only_what_changed_and_is_ours);
    tcase_add_test(tests, failed_run_changes_nothing);
    tcase_add_test(tests, original_in_the_output_folder_is_never_removed);
    tcase_add_test(tests, file_is_read_up_to_its_limit);
}
