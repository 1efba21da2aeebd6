#include "support/desk_class.h"

#include "score/score.h"
#include "support/made_results.h"

static Paper paper_of(const char *student, const char *code) {
    Paper paper = paper_new();
    g_free(paper.exam->name);
    paper.exam->name = g_strdup("quiz");
    paper.exam->style_penalty = 2;
    Exam *quiz = quiz_new("nowhere");
    g_free(paper.exam->title);
    paper.exam->title = g_strdup(quiz->title);
    FOR_EACH (Question, question, paper.exam->questions) {
        g_free(question->title);
        question->title = g_strdup(exam_question(quiz, question->id)->title);
        question->penalties = (Penalties){.typo = 0.1, .slip = 0.3, .memory = 0.4};
    }
    quiz_free(quiz);
    g_free(paper.submission->student);
    paper.submission->student = g_strdup(student);
    paper.submission->platform_prefix =
        g_strdup_printf("%s_%d_assignsubmission_file/", student, *student);
    submission_put(paper.submission, "answer.c", "answer.c", code);
    return paper;
}

void write_small_class(const Scratch *scratch, const char *code) {
    g_auto(Paper) ann = paper_of("ann", code);
    paper_run(&ann, "q1", "--+");
    paper_run(&ann, "q2", "+-+");
    g_ptr_array_add(paper_run(&ann, "q2", "+++")->slips,
                    edit_new(EDIT_SLIP, "answer.c", "\n<", 1, 2, "<="));
    g_auto(Paper) bob = paper_of("bob", code);
    FOR_EACH_TEXT (id, TEXTS("q1", "q2", "q3")) {
        paper_run(&bob, id, "+++");
    }
    for (StyleKind kind = 0; kind < STYLE_CHECKS; kind++) {
        record_add_style(bob.record)->share = kind != STYLE_COMMENTS;
    }
    g_auto(Paper) cyd = paper_of("cyd", code);
    g_autoptr(GPtrArray) results = CLASS_OF(score_submission(ann.submission, ann.record, NULL),
                                            score_submission(bob.submission, bob.record, NULL),
                                            score_unmarked(cyd.submission, "It is corrupt."));
    g_free(write_class(scratch, results, (ReportOptions){.excel_fr = true}));
}

MarkedClass *open_as(const Scratch *scratch, const char *exam, const char *marker) {
    g_autoptr(GError) error = NULL;
    MarkedClass *class = marked_class_open(scratch->path, exam, marker, &error);
    cr_assert_not_null(class, "%s", error->message);
    return class;
}

const Change *try_wishes(MarkedClass *class, const char *refusal, const Wish *wishes, gsize count) {
    g_autoptr(GPtrArray) decisions = LIST_OF(g_free);
    for (const Wish *wish = wishes; wish < wishes + count; wish++) {
        LIST_ADD(decisions, Decision, wish->kind, wish->on, (char *)wish->student,
                 (char *)wish->question, (char *)wish->item, (char *)wish->comment,
                 (char *)wish->file, wish->line, wish->amount, (char *)wish->text,
                 .withdraws = wish->withdraws);
    }
    g_autoptr(GError) error = NULL;
    const Change *change = marked_class_decide(class, decisions, &error);
    cr_assert((change == NULL) == (refusal != NULL), "%s",
              error != NULL ? error->message : refusal);
    if (refusal != NULL) {
        assert_contains(error->message, refusal);
    }
    return change;
}

const ExamResult *outline_of(const MarkedClass *class, const char *student) {
    return marked_class_outline(class, marked_class_find(class, student));
}

void expect_written(MarkedClass *class, const Scratch *scratch, const char *file,
                    const char *part) {
    g_autoptr(GError) error = NULL;
    cr_assert(marked_class_flush(class, &error), "%s", error->message);
    g_autofree char *text = get_file(scratch->path, file);
    assert_contains(text, part);
}
