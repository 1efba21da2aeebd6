#include "marking/exam_check.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/lexer.h"
#include "model/allowance.h"
#include "model/cases.h"
#include "model/plan.h"
#include "model/signature.h"
#include "run/compiled_exam.h"
#include "run/plain/plain.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { MOST_FAULTS = 20, LONGEST_COMPLAINT = 600 };

typedef struct {
    CompiledExam *compiled;
    Checker checker;
    GPtrArray *faults; /* Sentences: what stops the command, */
    GPtrArray *doubts; /* and what does not. */
} ExamCheck;

/* In the compiled exam: sentences for the teacher. It is written last, and only if the exam passes.
 */
static const char *doubts_file(Checker checker) {
    return checker.is_sandboxed ? "doubts.txt" : "doubts-without-sandbox.txt";
}

/* Takes over the message. */
static void add_sentence(GPtrArray *sentences, Message *message) {
    names_add(sentences, message->text);
    message_unref(message);
}

/* The caller frees the list, which is empty if there is no such file. */
static GStrv read_lines(const CompiledExam *compiled, const char *name) {
    g_autofree char *path = join_path(compiled->folder, name);
    g_autofree char *text = NULL;
    return g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? g_strchomp(text) : "", "\n",
                      -1);
}

/* ---- The rubric and the folders, which are quick to look at each time ---- */

static bool check_scale(const Exam *exam, GPtrArray *warnings, GError **error) {
    const PointsText sum = format_points(exam_points(exam));
    const PointsText top = format_points(exam->out_of);
    const double excess = round_points(exam_points(exam) - exam->out_of);
    if (excess < 0) {
        add_message(warnings, MSG_SHORT_SCALE, exam->name, sum.text, top.text);
    }
    g_autofree char *rubric = exam_path(exam, "subject", "exam.ini");
    g_autoptr(Message) fault =
        MESSAGE(MSG_LONG_SCALE, rubric, DIGITS(exam->line), sum.text, top.text);
    /* Thirds that are written as 6.67 add up to a little too much. */
    return excess <= 0.005 * exam->questions->len || exam->is_capped ||
           set_error(error, "%s", fault->text);
}

static void note_strays(const Exam *exam, GPtrArray *warnings) {
    FOR_EACH (const Question, question, exam->questions) {
        if (question->kind == KIND_PROGRAM) {
            g_autofree char *folder = exam_cases_folder(exam, question);
            g_auto(GStrv) strays = case_strays(folder);
            FOR_EACH_TEXT (name, strays) {
                add_message(warnings, MSG_STRAY_FILE, folder, name);
            }
        }
    }
}

static void note_baselines(const CompiledExam *compiled, GPtrArray *warnings) {
    FOR_EACH (const PlainTest, test, compiled->plain_tests) {
        g_autofree char *path = join_path("tests", compiled->exam->name, test->file);
        g_autofree char *name = g_strconcat(test->suite, "/", test->name, NULL);
        if (test->is_disabled || test->baseline.is_skipped) {
            add_message(warnings, MSG_TEST_LEFT_OUT, path, DIGITS(test->line), name);
        } else if (test->baseline.has_errors) {
            add_message(warnings, MSG_REFERENCE_MISUSES, path, DIGITS(test->line), name);
        } else if (test->baseline.sturdiness == BREAKS_AT_ONCE) {
            add_message(warnings, MSG_REFERENCE_BREAKS, path, DIGITS(test->line), name);
        }
    }
}

/* ---- What the reference's record shows ---- */

/* Where a test is written, for the caller to free. */
static char *place_of_test(const CompiledExam *compiled, const Question *question,
                           const char *name) {
    g_autoptr(GPtrArray) plain = plain_tests_of(compiled->plain_tests, question);
    FOR_EACH (const PlainTest, test, plain) {
        if (g_str_equal(test->label, name)) {
            g_autofree char *path = exam_path(compiled->exam, "tests", test->file);
            return g_strdup_printf("%s:%d", path, test->line);
        }
    }
    g_auto(GStrv) judged = read_lines(compiled, TEST_LIST);
    g_autofree char *start = g_strdup_printf("%s\t%s\t", question->suite, name);
    FOR_EACH_TEXT (line, judged) {
        if (g_str_has_prefix(line, start)) {
            return g_strdup(line + strlen(start));
        }
    }
    return exam_path(compiled->exam, "subject", "exam.ini");
}

static void append_findings(GString *text, const GPtrArray *findings) {
    FOR_EACH (const Finding, finding, findings) {
        if (finding->file != NULL) {
            g_string_append_printf(text, "\n%s:%d: %s", finding->file, finding->line,
                                   finding->what->text);
        }
    }
}

/* What is said of a failure, each line of it indented. The caller frees it. */
static char *complaint_of(const Message *message, const GPtrArray *findings) {
    g_autoptr(GString) text = g_string_new(message != NULL ? "\n" : "");
    g_string_append(text, message != NULL ? message->text : "");
    append_findings(text, findings);
    g_string_replace(text, "\n", "\n    ", 0);
    return shorten(text->str, LONGEST_COMPLAINT);
}

static void note_failures(const ExamCheck *check, const Question *question, const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (falls_short(outcome) && outcome->status != OUTCOME_SKIPPED) {
            g_autofree char *place = place_of_test(check->compiled, question, outcome->name);
            g_autofree char *complaint = complaint_of(outcome->message, outcome->findings);
            const MessageId id =
                has_run_out_of_time(outcome) ? MSG_REFERENCE_TOO_SLOW : MSG_REFERENCE_FAILS_TEST;
            add_sentence(check->faults, MESSAGE(id, place, question->id, outcome->name, complaint));
        }
    }
}

static void note_answer(const ExamCheck *check, const QuestionRecord *built) {
    const Question *question = exam_question(check->compiled->exam, built->id);
    g_autofree char *path = exam_path(check->compiled->exam, "reference", question->file);
    FOR_EACH (const Finding, violation, built->violations) {
        if (!is_unseen_call(violation->what->id)) {
            add_sentence(check->doubts,
                         MESSAGE(MSG_REFERENCE_BREAKS_RULE, built->id, violation->file,
                                 DIGITS(violation->line), violation->what->text));
        }
    }
    if (built->readiness == ANSWER_READY) {
        note_failures(check, question, run_as_written(built));
    } else if (built->readiness == ANSWER_TODO) {
        add_sentence(check->faults, MESSAGE(MSG_REFERENCE_UNWRITTEN, path, question->id));
    } else {
        g_autofree char *complaint = complaint_of(NULL, built->findings);
        add_sentence(check->faults, MESSAGE(MSG_REFERENCE_BROKEN, path, question->id, complaint));
    }
}

static bool has_failed_test(const Record *record, const char *suite, const char *test) {
    FOR_EACH (const QuestionRecord, question, record->questions) {
        FOR_EACH (const TestRun, run, question->runs) {
            const Outcome *outcome = find_outcome(run->outcomes, test);
            if (outcome && outcome->status == OUTCOME_FAILED &&
                g_str_equal(outcome->suite, suite)) {
                return true;
            }
        }
    }
    return false;
}

/* The types of a call through judge.h are known only when it is made. `record` may be NULL. */
static void note_misuses(const ExamCheck *check, const Record *record) {
    g_auto(GStrv) lines = read_lines(check->compiled, MISUSES_FILE);
    qsort(lines, g_strv_length(lines), sizeof *lines, compare_texts); /* Lanes vary their order. */
    FOR_EACH_TEXT (line, lines) {
        g_auto(GStrv) fields = g_strsplit(line, "\t", 3);
        if (g_strv_length(fields) == 3 &&
            (*fields[0] == '\0' ||
             (record != NULL && has_failed_test(record, fields[0], fields[1])))) {
            names_add(check->faults, fields[2]);
        }
    }
}

static void note_allowances(const ExamCheck *check) {
    FOR_EACH (const Allowance, allowance, check->compiled->allowances) {
        add_sentence(check->doubts,
                     is_unseen_call(allowance->id)
                         ? MESSAGE(MSG_RULE_UNTESTED, allowance->question, allowance->subject)
                         : MESSAGE(allowance->places == ANY_PLACES ? MSG_REFERENCE_NEVER_FREES
                                                                   : MSG_REFERENCE_LEAKS,
                                   allowance->question));
    }
}

static bool never_frees(const Submission *reference) {
    FOR_EACH (const SourceFile, file, reference->files) {
        g_autoptr(GPtrArray) tokens = lex(file->text);
        FOR_EACH (const Token, token, tokens) {
            if (token_is(token, "free")) {
                return false;
            }
        }
    }
    return true;
}

/* Fails if it cannot be marked at all. A misuse of judge.h explains the failures that follow. */
static bool try_reference(const ExamCheck *check, GError **error) {
    CompiledExam *compiled = check->compiled;
    g_autofree char *log = join_path(compiled->folder, MISUSES_FILE);
    g_autoptr(Submission) reference = submission_of_exam(compiled->exam, "reference");
    g_autoptr(GError) cause = NULL;
    g_autoptr(Record) record =
        write_file(log, "", 0, &cause)
            ? check->checker.mark(reference, log, check->checker.data, &cause)
            : NULL;
    note_misuses(check, record);
    unlink(log);
    if (check->faults->len > 0 || record == NULL) {
        return check->faults->len > 0 ||
               set_error(error, "cannot run the tests of %s on its reference: %s",
                         compiled->exam->name, cause->message);
    }
    FOR_EACH (const QuestionRecord, built, record->questions) {
        note_answer(check, built);
    }
    g_ptr_array_unref(compiled->allowances);
    compiled->allowances = allowances_of(compiled->exam, record, never_frees(reference));
    note_allowances(check);
    return true;
}

/* ---- The check that is kept ---- */

static bool has_judged_suite(const Exam *exam) {
    g_autofree char *folder = exam_path(exam, "tests", NULL);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = has_c_suffix(name) ? read_text(path, NULL) : NULL;
        if (text != NULL && strstr(text, "judge.h") != NULL) {
            return true;
        }
    }
    return false;
}

static bool refuse(const ExamCheck *check, GError **error) {
    const guint count = check->faults->len;
    if (count > MOST_FAULTS) {
        g_ptr_array_set_size(check->faults, MOST_FAULTS - 1);
        add_sentence(check->faults, MESSAGE(MSG_MORE_FAULTS, DIGITS(count - MOST_FAULTS + 1)));
    }
    g_autofree char *text = names_joined(check->faults, "\n");
    return set_error(error, "the exam %s needs fixing before it marks anyone:\n%s",
                     check->compiled->exam->name, text);
}

static bool keep(const ExamCheck *check, GError **error) {
    const CompiledExam *compiled = check->compiled;
    g_autofree char *baselines_path = join_path(compiled->folder, BASELINES_FILE);
    g_autofree char *allowances_path = join_path(compiled->folder, ALLOWANCES_FILE);
    g_autofree char *doubts_path = join_path(compiled->folder, doubts_file(check->checker));
    g_autofree char *baselines = plain_tests_to_json(compiled->plain_tests);
    g_autofree char *doubts = names_joined(check->doubts, "\n");
    return write_file(baselines_path, baselines, -1, error) &&
           allowances_write(compiled->allowances, allowances_path, error) &&
           write_file(doubts_path, doubts, -1, error);
}

static bool run_check(CompiledExam *compiled, Checker checker, GError **error) {
    g_autoptr(GPtrArray) faults = LIST_OF(g_free);
    g_autoptr(GPtrArray) doubts = LIST_OF(g_free);
    const ExamCheck check = {compiled, checker, faults, doubts};
    g_autofree char *fixtures = exam_path(compiled->exam, "tests", "fixtures");
    if ((has_judged_suite(compiled->exam) || is_folder(fixtures)) &&
        !take_inventory(compiled, faults, doubts, error)) {
        return false;
    }
    if (compiled->exam->has_reference && faults->len == 0 && !try_reference(&check, error)) {
        return false;
    }
    return faults->len == 0 ? keep(&check, error) : refuse(&check, error);
}

/* Another command may be making the same check. */
static bool check_once(CompiledExam *compiled, Checker checker, GError **error) {
    g_autofree char *done = join_path(compiled->folder, doubts_file(checker));
    g_autofree char *list =
        join_path(compiled->folder, TEST_LIST); /* write_file locks the folder. */
    const int lock = open(list, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    const bool passes = compiled_exam_read(compiled, error) &&
                        (is_file(done) || run_check(compiled, checker, error));
    flock(lock, LOCK_UN);
    close(lock);
    return passes;
}

bool check_exam(CompiledExam *compiled, Checker checker, GPtrArray *warnings, GError **error) {
    if (!check_scale(compiled->exam, warnings, error) || !check_once(compiled, checker, error)) {
        return false;
    }
    note_strays(compiled->exam, warnings);
    if (compiled->exam->has_reference) {
        note_baselines(compiled, warnings);
    }
    g_auto(GStrv) doubts = read_lines(compiled, doubts_file(checker));
    FOR_EACH_TEXT (doubt, doubts) {
        add_message(warnings, MSG_QUOTED_TO_TEACHER, doubt);
    }
    return true;
}
