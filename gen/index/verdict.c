#include "index/verdict.h"

/* Attempts that change what the root means are counted apart from those that change its company,
 * so that it ends the same with any company. */
enum {
    MOST_REPAIRS = 5,
    MOST_SPOILINGS = 4,
};

/* Subjects of claims: a unit has one set of flags, one library and one set of stand-ins. */
enum {
    FLAGS = 1,
    LIBRARY,
    LEARNT_TYPES,
    WITHDRAWALS,
};

TsRoot *ts_root_new(TsProject *project, TsNode *node, TsList guests, TsTerms terms)
{
    TsRoot *root = TS_NEW(project->arena, TsRoot, 1);
    *root = (TsRoot){.node = node,
                     .guests = guests,
                     .terms = terms,
                     .strikes = project->options->unit_per_file ? TS_STRIKES_ALONE : 0,
                     .is_cpp = ts_project_is_cpp(project, node),
                     .uses_system_library = project->options->system_library};
    TS_EACH(TsNode, file, node->closure) {
        root->uses_system_library |= file->needs_system_library;
        root->uses_other_library |= file->uses_other_library;
        root->misses_header |= file->misses_header;
        root->nominates_std |= file->scan.nominates_std;
    }
    root->uses_system_library &= root->is_cpp;
    ts_terms_claim(&root->terms, FLAGS, (node->command ? node->command->hash : 0) + root->is_cpp);
    ts_terms_claim(&root->terms, LIBRARY, root->uses_system_library);
    ts_terms_claim(&root->terms, LEARNT_TYPES, false);
    ts_terms_claim(&root->terms, WITHDRAWALS, 0);
    return root;
}

void ts_verdict_teach(TsVerdict *verdict, TsLesson lesson)
{
    if (!verdict->lessons)
        verdict->lessons = g_array_new(FALSE, FALSE, sizeof lesson);
    for (guint i = 0; i < verdict->lessons->len; i++) {
        TsLesson known = g_array_index(verdict->lessons, TsLesson, i);
        if (known.kind == lesson.kind && known.number == lesson.number)
            return;
    }
    g_array_append_val(verdict->lessons, lesson);
}

void ts_verdict_write(GString *out, size_t place, const TsVerdict *verdict)
{
    g_autoptr(GString) data = g_string_new_len((const char *)verdict, sizeof *verdict);
    if (verdict->lessons)
        g_string_append_len(data, verdict->lessons->data,
                            (gssize)(verdict->lessons->len * sizeof(TsLesson)));
    ts_record_add(out, TS_RECORD_VERDICT, place, data->str, data->len);
}

static void learn(TsProject *project, TsRoot *root, TsLesson lesson)
{
    TsNode **nodes = (TsNode **)project->nodes.items;
    switch (lesson.kind) {
    case TS_LESSON_AVOID:
        ts_list_add(project->arena, &root->rivals, nodes[lesson.number]);
        G_GNUC_FALLTHROUGH;
    case TS_LESSON_PRECEDE:
        ts_list_add(project->arena, &root->followers, nodes[lesson.number]);
        break;
    case TS_LESSON_TYPE:
        g_array_append_vals(root->terms.fences, &(TsFence){lesson.number, TS_FENCE_TYPE, 0}, 1);
        break;
    case TS_LESSON_WITHDRAW:
        ts_table_add(&root->withdrawn, lesson.number);
        ts_terms_claim(&root->terms, WITHDRAWALS, ts_mix(lesson.number, 0));
        break;
    }
}

/* Returns whether the record has any lessons of that kind. NULL learns none of them. */
static bool take_lessons(TsProject *project, TsRoot *root, const TsRecord *record, unsigned kind)
{
    const TsLesson *lessons = (const TsLesson *)((const TsVerdict *)ts_record_data(record) + 1);
    bool has_any = false;
    for (size_t i = 0; i < (record->size_bytes - sizeof(TsVerdict)) / sizeof *lessons; i++) {
        has_any |= lessons[i].kind == kind;
        if (root && lessons[i].kind == kind)
            learn(project, root, lessons[i]);
    }
    return has_any;
}

static TsOutcome change_company(TsProject *project, TsRoot *root, const TsRecord *record)
{
    const TsVerdict *verdict = ts_record_data(record);
    root->strikes++;
    bool avoids = take_lessons(project, root, record, TS_LESSON_AVOID);
    if (!take_lessons(project, root, record, TS_LESSON_PRECEDE) && !avoids)
        root->terms.shuns = ~root->terms.leaks;
    bool needs_repair = verdict->has_gap || take_lessons(project, NULL, record, TS_LESSON_TYPE) ||
                        take_lessons(project, NULL, record, TS_LESSON_WITHDRAW);
    return verdict->has_clash_in_header || needs_repair ? TS_KEEP_NOTHING : TS_KEEP_HEADERS;
}

static bool repair(TsProject *project, TsRoot *root, const TsRecord *record)
{
    const TsVerdict *verdict = ts_record_data(record);
    if (take_lessons(project, root, record, TS_LESSON_WITHDRAW))
        return true;
    if (verdict->has_gap && root->is_cpp && !root->uses_system_library) {
        root->uses_system_library = true;
        ts_terms_claim(&root->terms, LIBRARY, true);
        return true;
    }
    if (!take_lessons(project, root, record, TS_LESSON_TYPE))
        return false;
    root->has_learnt_types = true;
    ts_terms_claim(&root->terms, LEARNT_TYPES, true);
    return true;
}

TsOutcome ts_verdict_apply(TsProject *project, TsRoot *root, const TsRecord *record,
                           size_t root_count)
{
    const TsVerdict *verdict = ts_record_data(record);
    if (root_count > 1 && (verdict->must_be_alone || verdict->is_spoilt)) {
        if (verdict->must_be_alone || ++root->spoilings > MOST_SPOILINGS)
            root->strikes = TS_STRIKES_ALONE;
        return TS_KEEP_NOTHING;
    }
    if (root_count > 1 && verdict->has_clash)
        return change_company(project, root, record);
    return root->repairs++ < MOST_REPAIRS && repair(project, root, record) ? TS_KEEP_NOTHING
                                                                           : TS_KEEP_ALL;
}
