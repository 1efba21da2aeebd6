#include "trial/plain/lineup.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "host/criterion/order.h"
#include "model/answer.h"
#include "trial/plain/headers.h"
#include "trial/plain/packaging.h"
#include "trial/plain/test_roll.h"

/* ---- Stubs ---- */

/* Whether a function at most casts its parameters to void, and returns a constant such as 0. */
static bool does_nothing(const Source *source, const Item *item) {
    if (item->kind != ITEM_FUNCTION) {
        return false;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    for (int i = item->body; i <= item->last; i++) {
        g_string_append_printf(body, "%s ", source_token(source, i)->text);
    }
    return g_regex_match_simple("^{ (\\( void \\) (\\( )?\\w+ (\\) )?; |; )*+(return (\\( )?(- )?"
                                "([01](\\.0*)?[fuUlL]* |NULL |true |false |\"\" )?(\\) )?; )?} $",
                                body->str, G_REGEX_RAW, 0);
}

/* The Sources of a submission's C files. */
static GPtrArray *sources_of(const Submission *submission) {
    GPtrArray *sources = LIST_OF(source_free);
    FOR_EACH (const SourceFile, file, submission->files) {
        if (has_c_suffix(file->name)) {
            g_ptr_array_add(sources, source_parse(file->text));
        }
    }
    return sources;
}

/* Whether a name is defined, and only by stubs: empty functions, or those of the template. */
static bool is_unwritten(const char *name, const GPtrArray *sources, const GPtrArray *template) {
    bool is_defined = false;
    FOR_EACH (const Source, source, sources) {
        const Item *item = source_definition(source, name);
        bool is_stub = item != NULL && does_nothing(source, item);
        FOR_EACH (const Source, blank, template) {
            const Item *stub = item != NULL ? source_definition(blank, name) : NULL;
            is_stub |= stub != NULL && items_equal(source, item, blank, stub);
        }
        if (item != NULL && !is_stub) {
            return false;
        }
        is_defined |= is_stub;
    }
    return is_defined;
}

/* The names of a question that a submission leaves unwritten, and the reference does not. */
static GPtrArray *stubs_in(const Submission *submission, const Question *question) {
    g_autoptr(Submission) blank = submission_of_exam(submission->exam, "student_template");
    g_autoptr(Submission) model = submission_of_exam(submission->exam, "reference");
    g_autoptr(GPtrArray) sources = sources_of(submission);
    g_autoptr(GPtrArray) template = sources_of(blank);
    g_autoptr(GPtrArray) reference = sources_of(model);
    GPtrArray *stubs = LIST_OF(g_free);
    FOR_EACH_TEXT (name, question->defines) {
        if (is_unwritten(name, sources, template) && !is_unwritten(name, reference, template)) {
            names_add(stubs, name);
        }
    }
    return stubs;
}

GPtrArray *line_up(const Kit *kit, const Question *question, const Submission *submission) {
    GPtrArray *tests = plain_tests_of(kit->roll, question);
    g_autoptr(GPtrArray) stubs = tests->len > 0 ? stubs_in(submission, question) : NULL;
    FOR_EACH (PlainTest, test, tests) {
        guint called = 0;
        guint unwritten = 0;
        FOR_EACH (const char, name, test->calls) {
            called += list_contains(question->defines, name);
            unwritten += names_have(stubs, name);
        }
        test->is_idle =
            called > 0 ? unwritten == called : stubs->len == g_strv_length(question->defines);
    }
    return tests;
}

/* ---- The library ---- */

static bool includes_model(const Exam *exam, const GPtrArray *model) {
    g_autoptr(TestFiles) files = test_files_read(exam);
    FOR_EACH (const Copy, copy, files->all) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            g_autofree char *name = included_file(token);
            if (name != NULL && find_copy(model, name) != NULL) {
                return true;
            }
        }
    }
    return false;
}

static void refuse_questions(const Kit *kit, Record *record, const char *complaint) {
    FOR_EACH (QuestionRecord, built, record->questions) {
        g_autoptr(GPtrArray) tests = plain_tests_of(kit->roll, exam_question(kit->exam, built->id));
        if (tests->len > 0 && built->readiness == ANSWER_READY) {
            g_autofree char *words = g_strconcat(": ", complaint, NULL);
            built->readiness = ANSWER_BROKEN;
            findings_take(built->findings,
                          finding_new(FINDING_ERROR, NULL, 0, REMARK(CAUSE_TEST_UNFIT, words)));
        }
    }
}

/* The tests' text goes in a box of its own, which the student's code never sees. */
static bool install_library(const Kit *kit, const Draft *draft, const Sandbox *sandbox,
                            const char *box, Record *record, GError **error) {
    g_autoptr(GPtrArray) model = model_files(kit->exam);
    g_autofree char *usual = join_path(kit->folder, SUITES_LIBRARY);
    g_autofree char *target = join_path(box, PLAIN_LIBRARY);
    if (is_file(usual) && (headers_agree(model, draft) || !includes_model(kit->exam, model))) {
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
        refuse_questions(kit, record, complaint);
        return true;
    }
    if (complaint != NULL) {
        add_remark(record->reviews, CAUSE_HEADER_REPLACED, complaint);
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
        if (answer != NULL && !list_contains(question->defines, name) &&
            (answer->is_stub || !is_usable(draft, answer))) {
            names_add(built->prerequisites, exam_question_defining(draft->exam, name)->id);
        }
    }
}

bool install_plain_suites(const Kit *kit, const Draft *draft, const Sandbox *sandbox,
                          const char *box, Record *record, GError **error) {
    bool is_needed = false;
    FOR_EACH (QuestionRecord, built, record->questions) {
        const Question *question = exam_question(kit->exam, built->id);
        g_autoptr(GPtrArray) tests = plain_tests_of(kit->roll, question);
        for (guint i = 0; built->readiness == ANSWER_READY && i < tests->len; i++) {
            note_calls(built, question, tests->pdata[i], draft);
            is_needed = true;
        }
    }
    return !is_needed || install_library(kit, draft, sandbox, box, record, error);
}
