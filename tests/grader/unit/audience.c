/* What reaches a student's files, and what only the teacher's. */
#include "score/audience.h"
#include "author/autograder/autograding.h"
#include "report/feedback.h"
#include "score/score.h"
#include "support/desk_class.h"
#include "support/made_results.h"

#include <archive.h>

#define NEUTRAL "Your teacher will look at this mark."
#define MOODLE "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\n"
#define STUDENTS_FILES                                                                             \
    "cd $T; cat quiz/students/*.{txt,html} quiz/worksheet.csv results.json unzipped"

/* A message of this cause, said of a file whose name no other has. */
static Message *sample_of(MessageId id) {
    const char *const all[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", NULL};
    const char *const *arguments = all;
    while (!message_accepts(id, arguments)) {
        arguments++;
    }
    g_autoptr(Message) message = message_new(id, arguments);
    g_autofree char *file = g_strdup_printf("cause-%d-", id);
    return message_about(message, file);
}

/* Each cause of the catalogue is a reason for a review. The teacher's stand everywhere else too. */
static ExamResult *result_saying_all(void) {
    ExamResult *result = quiz_result("Student One", 1, 6);
    Mark *mark = mark_at(result, 0);
    result->status = STATUS_REVIEW;
    result->participant = g_strdup("7");
    result->platform_prefix = g_strdup("Student One_7_assignsubmission_file/");
    for (MessageId id = 0; id < MSG_COUNT; id++) {
        g_autoptr(Message) message = sample_of(id);
        result_add_item(result, message, ITEM_OF_MARKING, "q1");
        messages_take(result->reasons, message_ref(message));
        if (message_audience(id) == FOR_TEACHER) {
            g_autoptr(Finding) finding =
                finding_new(FINDING_NOTE, "sum.c", 1, message_ref(message));
            messages_take(mark->notes, message_ref(message));
            messages_take(mark->rulings, message_ref(message));
            messages_take(result->rulings, message_ref(message));
            findings_take(result->findings, finding_ref(finding));
            findings_take(mark->findings, finding_ref(finding));
            findings_take(last_outcome(mark)->findings, finding_ref(finding));
        }
    }
    return result;
}

static void unzip_page(const Scratch *scratch) {
    g_autofree char *path = join_path(scratch->path, "quiz/feedback.zip");
    g_autofree char *page = g_malloc0(1 << 20);
    struct archive *zip = archive_read_new();
    struct archive_entry *entry = NULL;
    archive_read_support_format_zip(zip);
    cr_assert(archive_read_open_filename(zip, path, 4096) == ARCHIVE_OK &&
              archive_read_next_header(zip, &entry) == ARCHIVE_OK &&
              archive_read_data(zip, page, (1 << 20) - 1) > 0);
    archive_read_free(zip);
    put_file(scratch->path, "unzipped", page);
}

/* Takes over the result. */
static void expect_audiences(ExamResult *result) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = CLASS_OF(result);
    g_autofree char *sheet = join_path(scratch->path, "sheet.csv");
    g_autofree char *output = join_path(scratch->path, "results.json");
    put_file(scratch->path, "sheet.csv", MOODLE "Participant 7,Student One,,10,\n");
    g_autoptr(Worksheet) worksheet = open_worksheet(sheet, NULL, NULL);
    g_free(write_class(scratch, results, (ReportOptions){.worksheet = worksheet}));
    g_auto(Paper) paper = paper_new();
    FOR_EACH (Question, question, paper.exam->questions) {
        question->hidden = g_strsplit(question_index == 1 ? "a" : "", ",", -1);
    }
    cr_assert(write_marked(paper.exam, result, result, output, NULL));
    unzip_page(scratch);
    g_auto(Run) students = shell(scratch, STUDENTS_FILES);
    cr_assert_eq(students.status, 0, "%s", students.output);
    assert_contains(students.output, "<li>q1 Sum of an array");
    assert_contains(students.output, NEUTRAL);
    g_autofree char *grades = get_file(scratch->path, "quiz/grades.csv");
    g_autofree char *page = get_file(scratch->path, "quiz/index.html");
    for (MessageId id = 0; id < MSG_COUNT; id++) {
        g_autoptr(Message) message = sample_of(id);
        cr_expect_eq(strstr(students.output, message->file) != NULL,
                     message_audience(id) == FOR_STUDENT, "%s", message->text);
        cr_expect(strstr(grades, message->file) && strstr(page, message->file), "%s",
                  message->text);
    }
}

/* Takes over the result. Without `keeps_all`, it is stored as earlier releases did. */
static ExamResult *stored(ExamResult *result, bool keeps_all) {
    g_autofree char *json = result_to_json(result);
    g_autoptr(GRegex) added = g_regex_new("\"(\\w+_for|hidden)\":", 0, 0, NULL);
    g_autofree char *old = g_regex_replace(added, json, -1, 0, "\"no_\\1_here\":", 0, NULL);
    result_free(result);
    return result_from_json(keeps_all ? json : old);
}

static char *feedback_of(const ExamResult *result) {
    g_autoptr(StudentView) view = student_view(result, WORK_HANDED_IN);
    return feedback_text(view);
}

Test(audience, no_file_of_a_student_holds_a_message_for_the_teacher) {
    expect_audiences(result_saying_all());
}

Test(audience, it_survives_being_stored_again_and_again) {
    expect_audiences(stored(stored(result_saying_all(), true), true));
}

Test(audience, a_reason_that_was_stored_without_one_is_the_teachers) {
    ExamResult *result = quiz_result("Student One", 4, 6);
    g_autoptr(Message) reason = MESSAGE(MSG_MAY_BE_LISTED, "One", "Two or Three");
    result->status = STATUS_REVIEW;
    messages_take(result->reasons, message_ref(reason));
    g_autoptr(ExamResult) old = stored(result, false);
    g_autofree char *text = feedback_of(old);
    assert_lacks(text, "Two or Three");
    assert_contains(text, NEUTRAL);
    cr_expect_eq(old->items->len, 1);
}

Test(audience, the_class_page_has_the_notes_on_an_absentee_and_its_links_lead_somewhere) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(GPtrArray) results = CLASS_OF(quiz_error("Away", "Nothing."), quiz_result("In", 4, 6),
                                            quiz_error("Failed", "/home/x: run it again"));
    g_autoptr(Message) doubt = MESSAGE(MSG_MAY_NOT_BE_ABSENT, "Someone");
    g_autoptr(Message) suspicion = MESSAGE(MSG_DEFINES_CHECK, "sum.c");
    ((ExamResult *)results->pdata[0])->hand_in->is_absent = true;
    result_add_item(results->pdata[0], doubt, ITEM_OF_ATTENDANCE, NULL);
    ReviewItem *item = result_add_item(results->pdata[1], suspicion, ITEM_OF_MARKING, NULL);
    item->file = g_strdup("sum.c");
    item->line = 2;
    g_free(write_class(scratch, results, (ReportOptions){0}));
    must_run(scratch, "cd $T/quiz && grep 'Someone may be' index.html && "
                      "grep 'In.html#file1-line2' index.html && "
                      "grep 'id=\"file1-line2\">' students/In.html && "
                      "grep 'Nothing was handed in' students/Away.html && "
                      "! grep -E 'Someone|/home/x' students/*.{txt,html}");
}

/* ---- Hidden tests ---- */

static void give_fault(const TestRun *run, int test, int line, const char *call) {
    Outcome *outcome = run->outcomes->pdata[test];
    Finding *finding = finding_new(FINDING_MEMORY, "answer.c", line,
                                   MESSAGE(MSG_ONLY_DURING, "it overruns", call));
    finding->raw = g_strdup(call);
    findings_take(outcome->findings, finding);
}

/* Of q1's tests a, b and c, all fail and b is hidden. */
static Paper paper_with_secret(void) {
    Paper paper = paper_new();
    Question *question = paper.exam->questions->pdata[0];
    question->hidden = g_strsplit("b", ",", -1);
    const TestRun *run = paper_run(&paper, "q1", "---");
    FOR_EACH (Outcome, outcome, run->outcomes) {
        const char *words = outcome_index == 1 ? "4321" : "in the open";
        char **texts[] = {&outcome->title, &outcome->hint, &outcome->dialogue, &outcome->grids};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            g_free(*texts[i]);
            *texts[i] = g_strdup(words);
        }
        message_unref(outcome->message);
        outcome->message = MESSAGE(MSG_QUOTED, words);
    }
    give_fault(run, 1, 5, "f(4321)");
    give_fault(run, 2, 5, "f(4321)");
    return paper;
}

Test(audience, a_hidden_test_shows_its_name_and_verdict_and_lends_no_values_to_another) {
    g_auto(Paper) paper = paper_with_secret();
    g_autoptr(ExamResult) result =
        stored(score_submission(paper.submission, paper.record, NULL), true);
    g_autofree char *text = feedback_of(result);
    assert_contains(text, "✗ b (hidden test)\n    Memory error in answer.c:5\n");
    assert_contains(text, "in the open");
    assert_lacks(text, "4321");
    g_autofree char *teachers = feedback_text(result);
    assert_contains(teachers, "during f(4321)");
    paper.exam->reveals_hidden = true;
    note_hidden_tests(result, paper.exam);
    g_autofree char *revealed = feedback_of(result);
    assert_contains(revealed, "during f(4321)");
}

Test(audience, failing_malloc_does_not_quote_a_hidden_test) {
    FOR_EACH_TEXT (test, TEXTS("open", "secret")) {
        g_autoptr(ExamResult) result = quiz_result("Student One", 1, 6);
        Outcome *outcome = add_outcome(mark_at(result, 0), "failing_malloc", NULL, OUTCOME_FAILED);
        outcome->message = MESSAGE(MSG_WHEN_REFUSED, test, "sum.c:2", "it breaks");
        outcome->dialogue = g_strdup("4321");
        names_add(mark_at(result, 0)->hidden, "secret");
        g_autofree char *text = feedback_of(result);
        cr_expect_eq(strstr(text, "it breaks") != NULL, *test == 'o');
        assert_lacks(text, "4321");
    }
}

static char *feedback_after_the_desk(const Scratch *scratch, bool is_warned) {
    g_autoptr(MarkedClass) class = marked_class_open(scratch->path, "days", "Marker", NULL);
    cr_assert(class != NULL && marked_class_flush(class, NULL));
    cr_expect_eq(messages_have(marked_class_notices(class), MSG_HIDDEN_UNKNOWN), is_warned);
    return get_file(scratch->path, "days/students/wrong-century.txt");
}

Test(audience, results_of_the_first_release_hide_what_the_exam_does_or_else_everything) {
    g_autoptr(Scratch) lost = new_scratch();
    must_run(lost, "cp -r tests/grader/samples/released/results/days $T");
    g_autofree char *guarded = feedback_after_the_desk(lost, true);
    assert_lacks(guarded, "expected");

    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "cp -r tests/grader/samples/released/. $T");
    g_autofree char *results = join_path(scratch->path, "results");
    g_autofree char *before = get_file(results, "days/students/wrong-century.txt");
    assert_contains(before, "is_leap(1900)");
    edit_file(scratch->path, "subject/days/exam.ini", "defines = is_leap",
              "defines = is_leap\nhidden = most_centuries");
    g_autofree char *after = feedback_after_the_desk(&(Scratch){.path = results}, false);
    assert_contains(after, "most_centuries (hidden test)");
    assert_lacks(after, "is_leap(1900)");
}
