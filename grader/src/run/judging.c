#include "run/judging.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "csource/source.h"
#include "model/allowance.h"
#include "model/plan.h"
#include "run/plain/plain.h"
#include "run/stages.h"

/* ---- The plan ---- */

static char *refitted_path(const Judging *judging, const Question *question) {
    return g_strdup_printf("%s/../" REFITTED_STAND_INS "/%s.so", judging->folder, question->suite);
}

bool has_refitted_stand_ins(const Judging *judging, const Question *question) {
    g_autofree char *path = refitted_path(judging, question);
    return is_file(path);
}

/* NULL if the question has none. */
static char *stand_ins_path(const Judging *judging, const Question *question) {
    const CompiledExam *compiled = judging->compiled;
    if (judging->stand_ins != NULL) {
        return g_strdup(judging->stand_ins);
    }
    if (has_refitted_stand_ins(judging, question)) {
        return refitted_path(judging, question);
    }
    g_autofree char *path =
        g_strdup_printf("%s/stand-ins/%s.so", compiled->folder, question->suite);
    return is_file(path) ? g_steal_pointer(&path) : NULL;
}

static void append_literals(GString *literals, const GPtrArray *tokens) {
    FOR_EACH (const Token, token, tokens) {
        if (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER) {
            g_string_append_printf(literals, "%s\n", token->text);
        } else if (token->kind == TOKEN_DIRECTIVE && directive_matches(token, "^define ")) {
            g_autoptr(GPtrArray) words = lex_directive(token);
            append_literals(literals, words);
        }
    }
}

char *literals_of(const Submission *submission) {
    g_autoptr(GString) literals = g_string_new(NULL);
    FOR_EACH (const SourceFile, file, submission->files) {
        g_autoptr(GPtrArray) tokens = lex(has_c_suffix(file->name) ? file->text : "");
        append_literals(literals, tokens);
    }
    g_autoptr(GRegex) code =
        g_regex_new("^[\"']|[\"']$|\\\\[a-z]|%[-+ #0-9.*]*[hlLz]*[diuoxXfFeEgGcsp]",
                    G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(code, literals->str, -1, 0, " ", 0, NULL);
}

static void plan_suite(Plan *plan, const Judging *judging, const QuestionRecord *built,
                       bool with_stand_ins) {
    const Question *question = exam_question(judging->compiled->exam, built->id);
    const SourceFile *file = submission_file(judging->submission, question->file);
    SuitePlan *suite = LIST_ADD(
        plan->suites, SuitePlan, .name = g_strdup(question->suite),
        .library = g_strdup(built->library != NULL ? built->library : ""),
        .stand_ins = with_stand_ins ? stand_ins_path(judging, question) : NULL,
        .has_probe = question->kind == KIND_DEFINITION,
        .probe_complaint = built->probe_complaint ? message_ref(built->probe_complaint) : NULL,
        .text = g_strdup(file != NULL ? file->text : ""), .only = LIST_OF(g_free),
        .plain_tests = plain_tests_of(judging->compiled->plain_tests, question),
        .fails_mallocs = question->failing_malloc,
        .cases = exam_cases_folder(judging->compiled->exam, question), .compare = question->compare,
        .tolerance = question->tolerance,
        .literals = question_forgives_wording(question) && judging->misuses == NULL
                        ? literals_of(judging->submission)
                        : NULL);
    if (judging->own != NULL) {
        suite->own = own_run_copy(judging->own);
        names_add(suite->only, suite->own->function != NULL ? OWN_TEST : PRACTICE_TEST);
    }
}

/* It has no suite yet. */
static Plan *plan_for(const Judging *judging) {
    Plan *plan = plan_new();
    plan->fixtures = join_path(judging->compiled->folder, "fixtures");
    plan->tests_folder = exam_path(judging->compiled->exam, "tests", NULL);
    plan->misuses = g_strdup(judging->misuses);
    plan->check_memory = judging->check_memory;
    plan->reveal_answers = judging->reveal_answers;
    plan->cpu_seconds = judging->compiled->exam->cpu_seconds;
    plan->wall_seconds = judging->compiled->exam->wall_seconds;
    plan->has_processes = judging->compiled->exam->has_processes;
    return plan;
}

/* ---- The outcomes ---- */

/* Returns the judge's answer, for the caller to free. */
static char *ask_judge(const Judging *judging, const Plan *plan, GError **error) {
    g_autofree char *plan_path = join_path(judging->folder, PLAN_FILE);
    g_autofree char *outcomes_path = join_path(judging->folder, OUTCOMES_FILE);
    remove_tree(outcomes_path);
    g_autofree char *printed =
        plan_write(plan, plan_path, error)
            ? run_judge(judging->compiled->folder, NULL, judging->folder, error)
            : NULL;
    char *text = NULL;
    return printed != NULL && g_file_get_contents(outcomes_path, &text, NULL, error) ? text : NULL;
}

static GPtrArray *ask_for_outcomes(const Judging *judging, const Plan *plan, GError **error) {
    g_autofree char *text = ask_judge(judging, plan, error);
    if (text == NULL) {
        return NULL;
    }
    GPtrArray *outcomes = LIST_OF(outcome_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        Outcome *outcome = outcome_from_json(line);
        if (outcome != NULL) {
            g_ptr_array_add(outcomes, outcome);
        }
    }
    return outcomes;
}

static bool returns_pointer(const Submission *submission, const Frame *frame) {
    const SourceFile *file = submission_file(submission, frame->file);
    g_autoptr(Source) source = source_parse(file != NULL ? file->text : "");
    const Item *item = source_definition(source, frame->function);
    return item != NULL && item->returns_pointer;
}

/* Blocks that the test or a stand-in made were the answer's to free, so it answers for them. */
static void blame_answer(const Submission *submission, const Question *question, Finding *finding) {
    const SourceFile *file = submission_file(submission, question->file);
    g_autoptr(Source) source = source_parse(file != NULL ? file->text : "");
    const Item *item = source_definition(source, question->defines[0]);
    finding_add_frame(finding, question->defines[0], question->file,
                      item != NULL ? item->line : -question->line);
    if (item != NULL && question->defines[1] == NULL) {
        finding->file = g_strdup(question->file);
        finding->line = item->line;
    }
}

/* Cuts a finding's frames down to the places by which the same fault is recognised under another
 * question. The last is the place that answers for it.
 *
 * A memory error has one, its own line. A leaked block is passed up through the functions that
 * return pointers, so the line that answers for it is the first in a function that does not. */
static void locate(const Submission *submission, Finding *finding) {
    guint kept = 0;
    while (finding->kind == FINDING_LEAK && kept < finding->frames->len &&
           returns_pointer(submission, finding->frames->pdata[kept++])) {
    }
    g_ptr_array_set_size(finding->frames, (int)kept);
    if (finding->kind == FINDING_MEMORY && finding->line > 0) {
        finding_add_frame(finding, NULL, finding->file, finding->line);
    }
}

/* Moves the question's own outcomes out of `all`. */
static void fill_run(TestRun *run, const Submission *submission, const Question *question,
                     GPtrArray *all) {
    for (guint i = 0; i < all->len;) {
        const Outcome *outcome = all->pdata[i];
        if (g_strcmp0(outcome->suite, question->suite) != 0) {
            i++;
            continue;
        }
        run->too_slow |= outcome->slow && outcome->status == OUTCOME_PASSED;
        FOR_EACH (Finding, finding, outcome->findings) {
            locate(submission, finding);
            if (finding->what->id == MSG_BLOCKS_LEFT) {
                blame_answer(submission, question, finding);
            }
        }
        g_ptr_array_add(run->outcomes, g_ptr_array_steal_index(all, i));
    }
}

/* What goes wrong in the judge or in a suite is never the student's fault. */
static bool check_run(const TestRun *run, const Question *question, bool is_whole, GError **error) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (outcome->fault != NULL) {
            return set_error(error, "in the test %s/%s, %s", outcome->suite, outcome->name,
                             outcome->fault);
        }
    }
    FOR_EACH (const Group, group, question->groups) {
        FOR_EACH_TEXT (test, group->tests) {
            if (is_whole && find_outcome(run->outcomes, test) == NULL) {
                return set_error(error, "the test %s/%s gave no verdict", question->suite, test);
            }
        }
    }
    return true;
}

/* Adds a run to each of the QuestionRecords that the plan was made for. */
static bool add_runs(const Judging *judging, const Plan *plan, const GPtrArray *chosen,
                     GError **error) {
    g_autoptr(GPtrArray) outcomes = ask_for_outcomes(judging, plan, error);
    bool is_sound = outcomes != NULL;
    for (guint i = 0; is_sound && i < chosen->len; i++) {
        QuestionRecord *built = chosen->pdata[i];
        const Question *question = exam_question(judging->compiled->exam, built->id);
        TestRun *run = question_add_run(built);
        run->with_stand_ins = ((const SuitePlan *)plan->suites->pdata[i])->stand_ins != NULL;
        fill_run(run, judging->submission, question, outcomes);
        excuse_leaks(judging->compiled->allowances, built->id, run->outcomes);
        is_sound = check_run(run, question, judging->own == NULL, error);
    }
    return is_sound;
}

/* ---- The two runs ---- */

static bool has_timed_out(const QuestionRecord *question) {
    const TestRun *run = question && question->runs->len > 0 ? question->runs->pdata[0] : NULL;
    for (guint i = 0; run != NULL && i < run->outcomes->len; i++) {
        if (has_run_out_of_time(run->outcomes->pdata[i])) {
            return true;
        }
    }
    return false;
}

/* Code that does not end with sound functions is not waited for again with ones that do not end. */
static bool is_hopeless(const Exam *exam, const Record *record, const QuestionRecord *question) {
    FOR_EACH (const char, name, question->reaches) {
        const Question *owner = exam_question_defining(exam, name);
        if (owner != NULL && has_timed_out(record_question(record, owner->id))) {
            return has_timed_out(question);
        }
    }
    return false;
}

/* A plain suite calls stand-ins itself, and they may not suit the student's own structures. */
static bool uses_stand_ins(const Judging *judging, const QuestionRecord *built) {
    const Question *question = exam_question(judging->compiled->exam, built->id);
    g_autofree char *path = stand_ins_path(judging, question);
    g_autoptr(GPtrArray) plain = plain_tests_of(judging->compiled->plain_tests, question);
    return path != NULL && (plain->len > 0 || built->reaches->len > 0);
}

static bool is_waiting(const QuestionRecord *built) {
    return built != NULL && built->readiness == ANSWER_READY && built->runs->len == 0;
}

static bool has_waiting_callee(const Record *record, const QuestionRecord *built) {
    FOR_EACH (const char, id, built->involved) {
        if (is_waiting(record_question(record, id))) {
            return true;
        }
    }
    return false;
}

static bool has_faulty_callee(const Record *record, const QuestionRecord *built) {
    FOR_EACH (const char, id, built->involved) {
        const QuestionRecord *callee = record_question(record, id);
        if (callee == NULL || !(is_waiting(callee) || is_flawless(callee))) {
            return true;
        }
    }
    return false;
}

/* The QuestionRecords to run next: those whose callees have run, or else all that are left. */
static GPtrArray *next_batch(const Record *record) {
    GPtrArray *batch = g_ptr_array_new();
    for (int round = 0; round < 2 && batch->len == 0; round++) {
        FOR_EACH (QuestionRecord, built, record->questions) {
            if (is_waiting(built) && (round > 0 || !has_waiting_callee(record, built))) {
                g_ptr_array_add(batch, built);
            }
        }
    }
    return batch;
}

static bool needs_second_run(const Judging *judging, const Record *record,
                             const QuestionRecord *built) {
    const TestRun *run = built->runs->pdata[0];
    bool is_settled = is_clean(run) && (run->with_stand_ins || !run->too_slow);
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        is_settled &= run->with_stand_ins || outcome->review == NULL;
    }
    return !is_settled && uses_stand_ins(judging, built) &&
           !(run->with_stand_ins && is_hopeless(judging->compiled->exam, record, built));
}

/* `aided` lists the questions whose first run is with stand-ins, if they have any. */
static char *first_run_inputs(const TestContext *context G_GNUC_UNUSED, const QuestionRecord *built,
                              const void *aided) {
    return g_strdup(g_ptr_array_find((GPtrArray *)aided, built, NULL) ? "aided" : "");
}

static bool take_first_runs(const TestContext *context, const GPtrArray *questions,
                            const void *aided, GError **error) {
    g_autoptr(Plan) plan = plan_for(context->judging);
    FOR_EACH (const QuestionRecord, built, questions) {
        plan_suite(plan, context->judging, built,
                   g_ptr_array_find((GPtrArray *)aided, built, NULL));
    }
    return add_runs(context->judging, plan, questions, error);
}

static bool take_second_runs(const TestContext *context, const GPtrArray *questions,
                             const void *data G_GNUC_UNUSED, GError **error) {
    g_autoptr(Plan) plan = plan_for(context->judging);
    FOR_EACH (const QuestionRecord, built, questions) {
        plan_suite(plan, context->judging, built,
                   !((TestRun *)built->runs->pdata[0])->with_stand_ins);
    }
    if (!add_runs(context->judging, plan, questions, error)) {
        return false;
    }
    FOR_EACH (const QuestionRecord, built, questions) {
        if (((TestRun *)built->runs->pdata[1])->with_stand_ins) {
            g_ptr_array_insert(built->runs, 0, g_ptr_array_steal_index(built->runs, 1));
        }
    }
    return true;
}

static bool judge_batch(const TestContext *context, const Record *record, const GPtrArray *batch,
                        GError **error) {
    g_autoptr(GPtrArray) aided = g_ptr_array_new();
    FOR_EACH (QuestionRecord, built, batch) {
        if (!uses_stand_ins(context->judging, built) || has_faulty_callee(record, built)) {
            g_ptr_array_add(aided, built);
        }
    }
    if (!run_stage(context, (Stage){"first run", take_first_runs, first_run_inputs, .data = aided},
                   batch, error)) {
        return false;
    }
    g_autoptr(GPtrArray) again = g_ptr_array_new();
    FOR_EACH (QuestionRecord, built, batch) {
        if (needs_second_run(context->judging, record, built)) {
            g_ptr_array_add(again, built);
        }
    }
    return run_stage(context, (Stage){"second run", .take = take_second_runs}, again, error);
}

bool judge_questions(const TestContext *context, Record *record, GError **error) {
    for (;;) {
        g_autoptr(GPtrArray) batch = next_batch(record);
        if (batch->len == 0 || !judge_batch(context, record, batch, error)) {
            return batch->len == 0;
        }
    }
}

static bool take_question_baselines(const Judging *judging, const QuestionRecord *built,
                                    GPtrArray *plain_tests, GError **error) {
    g_autoptr(Plan) plan = plan_for(judging);
    plan_suite(plan, judging, built, false);
    plan->takes_baselines = true;
    g_autofree char *answer = ask_judge(judging, plan, error);
    g_autoptr(GPtrArray) tests = answer != NULL ? plain_tests_from_json(answer) : NULL;
    for (guint i = 0; tests != NULL && i < tests->len; i++) {
        PlainTest *seen = tests->pdata[i];
        PlainTest *test = find_plain_test(plain_tests, seen->suite, seen->name);
        test->baseline = seen->baseline;
    }
    return tests != NULL || (answer != NULL && set_error(error, "the judge's answer is damaged"));
}

bool take_baselines(const Judging *judging, const Record *record, GPtrArray *plain_tests,
                    GError **error) {
    FOR_EACH (const QuestionRecord, built, record->questions) {
        if (built->readiness == ANSWER_READY &&
            !take_question_baselines(judging, built, plain_tests, error)) {
            return false;
        }
    }
    return true;
}

/* ---- Other versions of one answer ---- */

static Plan *plan_with(const Judging *judging, const QuestionRecord *built, bool with_stand_ins,
                       const GPtrArray *names, const char *library) {
    Plan *plan = plan_for(judging);
    plan_suite(plan, judging, built, with_stand_ins);
    SuitePlan *suite = plan->suites->pdata[0];
    g_free(suite->library);
    suite->library = g_strdup(library);
    for (guint i = 0; names != NULL && i < names->len; i++) {
        names_add(suite->only, names->pdata[i]);
    }
    return plan;
}

TestRun *judge_library(const Judging *judging, QuestionRecord *built, const char *library,
                       GError **error) {
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, built);
    g_autoptr(Plan) plan = plan_with(judging, built, true, NULL, library);
    return add_runs(judging, plan, only, error) ? built->runs->pdata[built->runs->len - 1] : NULL;
}

GPtrArray *retry_tests(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                       const GPtrArray *names, const char *library, GError **error) {
    g_autoptr(Plan) plan = plan_with(judging, built, run->with_stand_ins, names, library);
    GPtrArray *outcomes = ask_for_outcomes(judging, plan, error);
    if (outcomes != NULL) {
        excuse_leaks(judging->compiled->allowances, built->id, outcomes);
    }
    return outcomes;
}

Outcome *trace_test(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                    const Outcome *failure, const char *library, int events, GError **error) {
    g_autoptr(Plan) plan = plan_with(judging, built, run->with_stand_ins, NULL, library);
    SuitePlan *suite = plan->suites->pdata[0];
    names_add(suite->only, failure->name);
    suite->traced_events = events;
    suite->traced_call = MAX(failure->call, 1);
    plan->check_memory &= !has_run_out_of_time(failure);
    g_autoptr(GPtrArray) outcomes = ask_for_outcomes(judging, plan, error);
    return outcomes != NULL && outcomes->len > 0 ? g_ptr_array_steal_index(outcomes, 0) : NULL;
}

GPtrArray *try_cases(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                     const char *library, const char *folder, FurtherUse use, GError **error) {
    g_autoptr(Plan) plan = plan_with(judging, built, run->with_stand_ins, NULL, library);
    SuitePlan *suite = plan->suites->pdata[0];
    suite->further = g_canonicalize_filename(folder, NULL);
    suite->further_use = use;
    g_autoptr(GPtrArray) outcomes = ask_for_outcomes(judging, plan, error);
    for (guint i = outcomes != NULL ? outcomes->len : 0; i-- > 0;) {
        Outcome *outcome = outcomes->pdata[i];
        if (outcome->fault != NULL) {
            set_error(error, "on a further input of %s, %s", built->id, outcome->fault);
            return NULL;
        }
        if (g_str_has_prefix(outcome->name, FURTHER_PREFIX)) {
            g_autofree char *name = outcome->name;
            outcome->name = g_strdup(name + strlen(FURTHER_PREFIX));
        } else {
            g_ptr_array_remove_index(outcomes, i);
        }
    }
    return g_steal_pointer(&outcomes);
}

bool sift_library(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                  const GPtrArray *names, const char *library, VariantFilter **filter,
                  GError **error) {
    g_autoptr(Plan) plan = plan_with(judging, built, run->with_stand_ins, names, library);
    plan->filter = *filter;
    if (plan->filter->wants_evidence) {
        ((SuitePlan *)plan->suites->pdata[0])->further =
            further_folder(judging->compiled, exam_question(judging->compiled->exam, built->id));
    }
    g_autofree char *answer = ask_judge(judging, plan, error);
    VariantFilter *sifted = answer != NULL ? variant_filter_from_json(answer) : NULL;
    *filter = sifted != NULL ? sifted : g_steal_pointer(&plan->filter);
    return sifted != NULL || (answer != NULL && set_error(error, "the judge's answer is damaged"));
}
