#include "marking/marking.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "checks/rule_check.h"
#include "checks/stubs.h"
#include "checks/style.h"
#include "compile/compiler.h"
#include "diagnosis/diagnosis.h"
#include "marking/exam_check.h"
#include "marking/further_cases.h"
#include "marking/hidden_faults.h"
#include "marking/rewrites.h"
#include "mend/slip_search.h"
#include "run/compiled_exam.h"
#include "run/judging.h"
#include "run/kept_runs.h"
#include "run/plain/plain.h"

struct Grader {
    Scratch *scratch;
    Sandbox *sandbox;
    GPtrArray *compiled_exams;
    char *valgrind;
    bool reveal_answers;
    bool skip_slips;
    bool skip_further;
    bool keeps;
    const char *class_cache;
    bool ignores_cache;
    int cores;
    KeptRuns *kept; /* Set only while it marks one submission. */
    TraceChoice traces;
    const OwnRun *own;
    const char *misuses; /* Set only while it marks the reference, for the check of the exam. */
    const GPtrArray *wanted;
    Preview preview;
    GPtrArray *warnings;
};

static bool is_checking(const Grader *grader) {
    return grader->misuses != NULL;
}

/* With processes, one run need not be like the next. */
static bool may_keep(const Grader *grader, const Exam *exam) {
    return (grader->keeps || grader->class_cache != NULL) && !exam->has_processes &&
           sandbox_is_enabled(grader->sandbox);
}

static GStrv list_secrets(const GPtrArray *exams, const char *const *others) {
    g_autoptr(GStrvBuilder) secrets = g_strv_builder_new();
    g_autofree char *home = home_path(".");
    add_words(secrets, home);
    FOR_EACH (const Exam, exam, exams) {
        if (!g_str_equal(exam->root, home)) {
            add_words(secrets, exam->root);
        }
    }
    if (others != NULL) {
        g_strv_builder_addv(secrets, (const char **)others);
    }
    return g_strv_builder_end(secrets);
}

static bool start_sandbox(Grader *grader, const GPtrArray *exams, GraderOptions options,
                          GError **error) {
    g_auto(GStrv) secrets = list_secrets(exams, options.secrets);
    g_autoptr(GError) cause = NULL;
    grader->sandbox =
        sandbox_new(options.sandbox != SANDBOX_OFF, (const char *const *)secrets, &cause);
    if (grader->sandbox == NULL && options.sandbox == SANDBOX_REQUIRED) {
        return set_error(error, "%s\nOr add --no-sandbox, if you trust this code with your files.",
                         cause->message);
    }
    if (grader->sandbox == NULL) {
        add_message(grader->warnings, MSG_SANDBOX_UNAVAILABLE);
        grader->sandbox = sandbox_new(false, NULL, NULL);
    } else if (options.sandbox == SANDBOX_OFF) {
        add_message(grader->warnings, MSG_SANDBOX_OFF);
    }
    return true;
}

/* What this shows is kept with the compiled exam, so it uses Valgrind whether or not the command
 * will. */
static Record *mark_reference(const Submission *reference, const char *misuses, const void *grader,
                              GError **error) {
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    Grader checker = *(const Grader *)grader;
    checker.valgrind = valgrind;
    checker.misuses = misuses;
    checker.reveal_answers = true;
    checker.wanted = NULL;
    checker.keeps = false;
    checker.class_cache = NULL;
    return mark_submission(&checker, reference, NULL, error);
}

Grader *grader_new(const GPtrArray *exams, GraderOptions options, GError **error) {
    g_autoptr(Grader) grader = g_new(Grader, 1);
    *grader = (Grader){.scratch = scratch_new(error),
                       .compiled_exams =
                           g_ptr_array_new_with_free_func((GDestroyNotify)compiled_exam_free),
                       .valgrind = options.skip_memory ? NULL : g_find_program_in_path("valgrind"),
                       .reveal_answers = options.reveal_answers,
                       .skip_slips = options.skip_slips,
                       .skip_further = !options.has_teacher,
                       .keeps = options.keeps,
                       .class_cache = options.class_cache,
                       .ignores_cache = options.ignores_cache,
                       .cores = options.cores,
                       .traces = options.has_teacher ? TRACE_FIRST : options.traces,
                       .own = options.own,
                       .wanted = options.wanted,
                       .preview = options.preview,
                       .warnings = messages_new()};
    if (grader->scratch == NULL || !start_sandbox(grader, exams, options, error) ||
        !hosts_try_valgrind(grader->sandbox, grader->valgrind, error)) {
        return NULL;
    }
    if (grader->valgrind == NULL && !options.skip_memory) {
        add_message(grader->warnings, MSG_NO_VALGRIND);
    }
    FOR_EACH (const Exam, exam, exams) {
        CompiledExam *compiled = compiled_exam_prepare(exam, grader->scratch->path, error);
        if (compiled == NULL) {
            return NULL;
        }
        g_ptr_array_add(grader->compiled_exams, compiled);
        if (!check_exam(compiled,
                        (Checker){mark_reference, grader, sandbox_is_enabled(grader->sandbox)},
                        grader->warnings, error)) {
            return NULL;
        }
        if (options.class_cache != NULL) {
            take_question_fingerprints(compiled);
        }
    }
    return g_steal_pointer(&grader);
}

void grader_free(Grader *grader) {
    g_clear_pointer(&grader->scratch, scratch_free);
    g_clear_pointer(&grader->sandbox, sandbox_free);
    g_ptr_array_unref(grader->compiled_exams);
    g_free(grader->valgrind);
    g_ptr_array_unref(grader->warnings);
    g_free(grader);
}

const GPtrArray *grader_warnings(const Grader *grader) {
    return grader->warnings;
}

const char *grader_sandbox(const Grader *grader) {
    return sandbox_name(grader->sandbox);
}

const CompiledExam *grader_exam(const Grader *grader, const Exam *exam) {
    FOR_EACH (const CompiledExam, compiled, grader->compiled_exams) {
        if (compiled->exam == exam) {
            return compiled;
        }
    }
    g_assert_not_reached();
}

char *grader_key(const Grader *grader, const Submission *submission) {
    g_autofree char *context = g_strdup_printf(
        "%s %d %d %d", grader_exam(grader, submission->exam)->fingerprint,
        sandbox_is_enabled(grader->sandbox), grader->reveal_answers, grader->skip_slips);
    return submission_fingerprint(submission, context);
}

static void drop_unwanted(const Grader *grader, const Exam *exam, Record *record) {
    for (guint i = record->questions->len; grader->wanted != NULL && i-- > 0;) {
        const QuestionRecord *built = record->questions->pdata[i];
        if (!g_ptr_array_find((GPtrArray *)grader->wanted, exam_question(exam, built->id), NULL)) {
            g_ptr_array_remove_index(record->questions, i);
        }
    }
}

/* The reference's doings are the measure of the plain tests' leaks, its own included. */
static bool baselines(const Judging *judging, const Record *record, GError **error) {
    const CompiledExam *compiled = judging->compiled;
    return compiled->plain_tests->len == 0 ||
           (take_baselines(judging, record, compiled->plain_tests, error) &&
            check_plain_tests(compiled->exam, compiled->plain_tests, error));
}

static bool search(const Grader *grader, const TestContext *context, Record *record,
                   GError **error) {
    if (grader->preview.show != NULL && may_have_slips(context->draft->exam, record)) {
        grader->preview.show(record, grader->preview.data);
    }
    return search_for_slips(context, record, error);
}

/* Adds the calls that rules ask for to `calls`. */
static bool read_rules(const TestContext *context, Record *record, GPtrArray *calls,
                       GError **error) {
    if (!has_rules_to_check(context->draft->exam, record)) {
        return true;
    }
    g_autoptr(GPtrArray) expanded = expand_units(context->compiler, context->draft, error);
    if (expanded != NULL) {
        check_rules(context->draft, expanded, record, calls);
    }
    return expanded != NULL;
}

static bool test_answers(const Grader *grader, const TestContext *context, Record *record,
                         GError **error) {
    g_autoptr(GPtrArray) calls = LIST_OF(required_call_free);
    if ((is_checking(grader) && !baselines(context->judging, record, error)) ||
        !read_rules(context, record, calls, error) || !judge_questions(context, record, error) ||
        !add_mixed_runs(context, record, error) ||
        !check_required_calls(context, calls, record, error) ||
        !diagnose_questions(context, record, error)) {
        return false;
    }
    if (is_checking(grader)) {
        return make_further_cases(context, record, error);
    }
    return trace_questions(context, record, grader->traces, error) &&
           (grader->skip_further || try_further_cases(context, record, error)) &&
           (grader->skip_slips || search(grader, context, record, error)) &&
           find_stubs(context, record, error) && place_hidden_faults(context, record, error);
}

/* One build of a submission, and its tests. */
typedef struct {
    const Submission *submission;
    const Question *only;
    const GPtrArray *rewrites; /* See Draft. */
    const Record *written;     /* With rewrites of code that compiles: the record without them. */
    GPtrArray *offers;         /* Receives the draft's, */
    GPtrArray *rivals;         /* and the names of its rivals that are worth trying. */
} Pass;

static TestBedSetup test_bed_setup(const Grader *grader, const Exam *exam) {
    return (TestBedSetup){grader->sandbox,
                          grader->scratch->path,
                          grader->valgrind,
                          grader_exam(grader, exam),
                          grader->reveal_answers,
                          grader->misuses,
                          is_checking(grader) ? NULL : grader->own,
                          grader->cores,
                          grader->kept};
}

TestBed *grader_test_bed(const Grader *grader, const Submission *submission, const Question *only,
                         bool checks_memory, GError **error) {
    TestBedSetup setup = test_bed_setup(grader, submission->exam);
    setup.valgrind = checks_memory ? setup.valgrind : NULL;
    g_autoptr(TestBed) bed = test_bed_build(setup, submission, only, NULL, error);
    return bed != NULL && test_bed_start(bed, error) ? g_steal_pointer(&bed) : NULL;
}

static Record *make_pass(const Grader *grader, const Pass *pass, GError **error) {
    const Exam *exam = pass->submission->exam;
    g_autoptr(TestBed) bed = test_bed_build(test_bed_setup(grader, exam), pass->submission,
                                            pass->only, pass->rewrites, error);
    if (bed == NULL) {
        return NULL;
    }
    if (pass->written != NULL) {
        keep_rewritten(bed->record, pass->written);
    } else {
        g_ptr_array_extend_and_steal(pass->offers, g_ptr_array_ref(bed->draft->offers));
    }
    drop_unwanted(grader, exam, bed->record);
    g_autoptr(GError) cause = NULL;
    if (test_bed_start(bed, &cause) && test_answers(grader, &bed->context, bed->record, &cause)) {
        if (pass->written == NULL) {
            g_ptr_array_extend_and_steal(pass->rivals, choose_rivals(bed->draft, bed->record));
        }
        return g_steal_pointer(&bed->record);
    }
    g_autofree char *log = test_bed_log(bed);
    set_error(error, "%s%s%s", cause->message, *log != '\0' ? ": " : "", log);
    return NULL;
}

static bool try_rewrites(const Grader *grader, Pass pass, Record *record, GError **error) {
    Grader quiet = *grader;
    quiet.preview.show = NULL;
    pass.written = record;
    g_autoptr(GPtrArray) choices = choose_rewrites(pass.offers, record);
    const GPtrArray *settled = pass.rewrites;
    FOR_EACH (GPtrArray, rewrites, choices) {
        g_ptr_array_extend(rewrites, (GPtrArray *)settled, NULL, NULL);
        pass.rewrites = rewrites;
        g_autoptr(Record) rewritten = make_pass(&quiet, &pass, error);
        if (rewritten == NULL) {
            return false;
        }
        adopt_runs(record, rewritten);
    }
    return true;
}

/* A quick look, without Valgrind, at how many tests are gained with the pass's rewrites. */
static bool try_rival(const Grader *grader, const Pass *pass, const Record *record, int *gains,
                      GError **error) {
    TestBedSetup setup = test_bed_setup(grader, pass->submission->exam);
    setup.valgrind = NULL;
    setup.kept = NULL;
    g_autoptr(TestBed) bed =
        test_bed_build(setup, pass->submission, pass->only, pass->rewrites, error);
    if (bed == NULL) {
        return false;
    }
    keep_failing(bed->record, record);
    const bool has_run =
        test_bed_start(bed, error) && judge_questions(&bed->context, bed->record, error);
    *gains = count_gains(bed->record, record);
    return has_run;
}

/* Adds to `settled`, which is the pass's rewrites, the rival that gains most. */
static bool choose_best_rival(const Grader *grader, const Pass *pass, GPtrArray *settled,
                              const Record *record, GError **error) {
    const char *best = NULL;
    int most = 0;
    FOR_EACH (const char, name, pass->rivals) {
        int gains = 0;
        g_ptr_array_add(settled, g_strdup(name));
        const bool has_run = try_rival(grader, pass, record, &gains, error);
        g_ptr_array_set_size(settled, (int)settled->len - 1);
        if (!has_run) {
            return false;
        }
        best = gains > most ? name : best;
        most = MAX(most, gains);
    }
    if (best != NULL) {
        g_ptr_array_add(settled, g_strdup(best));
    }
    return true;
}

/* The first pass; and another, if some typo has a repair with which more tests pass. */
static Record *settle_typos(const Grader *grader, const Pass *pass, GPtrArray *settled,
                            GError **error) {
    g_autoptr(Record) record = make_pass(grader, pass, error);
    if (record == NULL || !choose_best_rival(grader, pass, settled, record, error)) {
        return NULL;
    }
    if (settled->len == 0) {
        return g_steal_pointer(&record);
    }
    Grader quiet = *grader;
    quiet.preview.show = NULL;
    g_ptr_array_set_size(pass->offers, 0);
    g_autoptr(Record) rival = make_pass(&quiet, pass, error);
    if (rival == NULL || count_gains(rival, record) > 0) {
        return g_steal_pointer(&rival);
    }
    g_ptr_array_set_size(settled, 0);
    return g_steal_pointer(&record);
}

static Record *mark_anew(const Grader *grader, const Submission *submission, const Question *only,
                         GError **error) {
    g_autoptr(GPtrArray) offers = LIST_OF(g_free);
    const bool needs_all = only == NULL || only->kind == KIND_QUALITY;
    g_autoptr(GPtrArray) rivals = LIST_OF(g_free);
    g_autoptr(GPtrArray) settled = LIST_OF(g_free);
    const Pass pass = {submission, needs_all ? NULL : only, settled, .offers = offers,
                       .rivals = rivals};
    g_autoptr(Record) record = settle_typos(grader, &pass, settled, error);
    if (record == NULL || (!is_checking(grader) && !try_rewrites(grader, pass, record, error))) {
        return NULL;
    }
    if (needs_all) {
        check_style(submission, record);
    }
    record->memory_checked = grader->valgrind != NULL;
    record->sandboxed = sandbox_is_enabled(grader->sandbox);
    return g_steal_pointer(&record);
}

/* Takes over the path of the kept runs. */
static Record *mark_keeping(const Grader *grader, const Submission *submission,
                            const Question *only, char *path, GError **error) {
    g_autoptr(KeptRuns) kept = kept_runs_open(path, grader->ignores_cache);
    Grader keeping = *grader;
    keeping.kept = kept;
    g_free(path);
    return mark_anew(&keeping, submission, only, error);
}

/* All that the record depends on, for the caller to free. */
static char *kept_key(const Grader *grader, const Submission *submission) {
    g_autofree char *key = grader_key(grader, submission);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %d %d", key, grader->valgrind != NULL, grader->traces);
    for (guint i = 0; grader->wanted != NULL && i < grader->wanted->len; i++) {
        g_string_append_printf(text, " %s", ((const Question *)grader->wanted->pdata[i])->id);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

Record *mark_submission(const Grader *grader, const Submission *submission, const Question *only,
                        GError **error) {
    if (!may_keep(grader, submission->exam)) {
        return mark_anew(grader, submission, only, error);
    }
    if (grader->class_cache != NULL) {
        g_autofree char *work = submission_fingerprint(submission, submission->exam->name);
        return mark_keeping(grader, submission, only,
                            g_strdup_printf("%s/%s.runs", grader->class_cache, work), error);
    }
    const char *folder = grader_exam(grader, submission->exam)->folder;
    g_autofree char *key = kept_key(grader, submission);
    g_autofree char *path =
        g_strdup_printf("%s/" KEPT_FOLDER "/%s%s.json", folder, only != NULL ? "only-" : "all",
                        only != NULL ? only->suite : "");
    g_autofree char *kept = read_checked(path);
    Record *record =
        kept != NULL && g_str_has_prefix(kept, key) ? record_from_json(kept + strlen(key)) : NULL;
    if (record == NULL &&
        (record = mark_keeping(grader, submission, only,
                               join_path(folder, KEPT_FOLDER, KEPT_RUNS_FILE), error)) != NULL) {
        g_autofree char *json = record_to_json(record);
        g_autofree char *text = g_strconcat(key, json, NULL);
        write_checked(path, text, NULL);
    }
    return record;
}
