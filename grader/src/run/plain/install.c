#include "run/plain/plain.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "host/criterion/order.h"

/* Whether the suites that were compiled for the model suit a student too. */
static bool suits(const Exam *exam, const GPtrArray *model, const Draft *draft) {
    g_autoptr(TestFiles) files = test_files_read(exam);
    bool includes_header = false;
    FOR_EACH (const Copy, copy, model) {
        if (tests_include(files, copy->name) && !is_header(copy)) {
            return false;
        }
        includes_header = includes_header || tests_include(files, copy->name);
    }
    return !includes_header || headers_agree(model, draft);
}

static void refuse_questions(const CompiledExam *compiled, Record *record, const char *complaint) {
    FOR_EACH (QuestionRecord, built, record->questions) {
        g_autoptr(GPtrArray) tests =
            plain_tests_of(compiled->plain_tests, exam_question(compiled->exam, built->id));
        if (tests->len > 0 && built->readiness == ANSWER_READY) {
            g_autofree char *words = g_strconcat(": ", complaint, NULL);
            built->readiness = ANSWER_BROKEN;
            findings_take(built->findings,
                          finding_new(FINDING_ERROR, NULL, 0, MESSAGE(MSG_TEST_UNFIT, words)));
        }
    }
}

/* The tests' text goes in a box of its own, which the student's code never sees. */
static bool install_library(const CompiledExam *compiled, const Draft *draft,
                            const Sandbox *sandbox, const char *box, Record *record,
                            GError **error) {
    g_autoptr(GPtrArray) model = model_files(compiled->exam);
    g_autofree char *usual = join_path(compiled->folder, SUITES_LIBRARY);
    g_autofree char *target = join_path(box, PLAIN_LIBRARY);
    if (is_file(usual) && suits(compiled->exam, model, draft)) {
        return copy_tree(usual, target, error);
    }
    g_autofree char *folder = g_strconcat(box, "-suites", NULL);
    g_autofree char *own = join_path(folder, SUITES_LIBRARY);
    g_autofree char *complaint = NULL;
    if (!sandbox_make_box(folder, error) ||
        !stage_for_student(draft, sandbox, folder, &complaint, error)) {
        return false;
    }
    if (complaint != NULL && !is_file(usual)) {
        refuse_questions(compiled, record, complaint);
        return true;
    }
    if (complaint != NULL) {
        add_message(record->reviews, MSG_HEADER_REPLACED, complaint);
    }
    return copy_tree(complaint != NULL ? usual : own, target, error);
}

static void note_calls(QuestionRecord *built, const Question *question, const PlainTest *test,
                       const Draft *draft) {
    FOR_EACH (const char, name, test->calls) {
        const Answer *answer = answer_for(draft, NULL, name);
        if (list_contains(question->uses, name)) {
            names_add(built->reaches, name);
        }
        add_owners(built->involved, draft->exam, question, name);
        if (answer != NULL && !list_contains(question->defines, name) &&
            (answer->is_stub || !is_usable(draft, answer))) {
            names_add(built->prerequisites, exam_question_defining(draft->exam, name)->id);
        }
    }
}

bool install_plain_suites(const CompiledExam *compiled, const Draft *draft, const Sandbox *sandbox,
                          const char *box, Record *record, GError **error) {
    bool is_needed = false;
    FOR_EACH (QuestionRecord, built, record->questions) {
        const Question *question = exam_question(compiled->exam, built->id);
        g_autoptr(GPtrArray) tests = plain_tests_of(compiled->plain_tests, question);
        for (guint i = 0; built->readiness == ANSWER_READY && i < tests->len; i++) {
            note_calls(built, question, tests->pdata[i], draft);
            is_needed = true;
        }
    }
    return !is_needed || install_library(compiled, draft, sandbox, box, record, error);
}
