#include "score/audience.h"

#include "base/list.h"
#include "base/text.h"
#include "model/finding.h"
#include "model/plain_test.h"
#include "model/record.h"

/* Another question's test is named "question:test" where it counts. */
static void note_borrowed_tests(const Mark *mark, const Exam *exam) {
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        const Question *caller = outcome->caller ? exam_question(exam, outcome->caller) : NULL;
        const char *colon = strchr(outcome->name, ':');
        if (caller != NULL && colon != NULL && list_contains(caller->hidden, colon + 1)) {
            names_add(mark->hidden, outcome->name);
        }
    }
}

void note_hidden_tests(const ExamResult *result, const Exam *exam) {
    FOR_EACH (Mark, mark, result->marks) {
        const Question *question = exam_question(exam, mark->id);
        if (exam->reveals_hidden) {
            g_ptr_array_set_size(mark->hidden, 0);
        } else if (question != NULL && question->hidden != NULL) {
            FOR_EACH_TEXT (test, question->hidden) {
                names_add(mark->hidden, test);
            }
            note_borrowed_tests(mark, exam);
        }
    }
}

/* ---- Messages ---- */

static bool may_read(const Message *message) {
    return message_audience(message->id) != FOR_TEACHER;
}

static bool may_read_reason(const Message *reason) {
    return message_audience(reason->id) == FOR_STUDENT;
}

static GPtrArray *messages_that(bool (*passes)(const Message *message), const GPtrArray *messages) {
    GPtrArray *kept = messages_new();
    FOR_EACH (const Message, message, messages) {
        if (passes(message)) {
            g_ptr_array_add(kept, message_ref(message));
        }
    }
    return kept;
}

/* ---- Findings ---- */

/* Only where the fault is: its words and its tool's report may hold a hidden test's values. NULL if
 * that leaves nothing to say. */
static Finding *without_values(const Finding *finding) {
    const bool is_placed = finding->line > 0;
    Message *what = NULL;
    if (finding->kind == FINDING_LEAK) {
        what = is_placed ? message_ref(finding->what) : MESSAGE(MSG_SOMETHING_LEAKS);
    } else if (is_placed && finding->kind == FINDING_MEMORY) {
        what = MESSAGE(MSG_MISUSES_MEMORY);
    } else if (is_placed && finding->kind == FINDING_CRASH) {
        what = MESSAGE(MSG_STOPPED_HERE);
    }
    return what != NULL ? finding_new(finding->kind, finding->file, finding->line, what) : NULL;
}

static void show_finding(GPtrArray *shown, const Finding *finding, bool is_secret) {
    Finding *told = !may_read(finding->what) ? NULL
                    : is_secret              ? without_values(finding)
                                             : finding_ref(finding);
    if (told != NULL && is_secret) {
        findings_take(shown, told);
    } else if (told != NULL) {
        g_ptr_array_add(shown, told);
    }
}

/* A leak does not say which test met it. */
static GPtrArray *shown_findings(const GPtrArray *findings, bool has_secrets) {
    GPtrArray *shown = findings_new();
    FOR_EACH (const Finding, finding, findings) {
        show_finding(shown, finding, has_secrets && finding->kind == FINDING_LEAK);
    }
    return shown;
}

/* ---- Tests ---- */

static bool has_hidden_tests(const Mark *mark) {
    return !mark->is_quality && (mark->may_hide_more || mark->hidden->len > 0);
}

static bool is_hidden(const Mark *mark, const Outcome *outcome) {
    return has_hidden_tests(mark) &&
           (mark->may_hide_more || names_have(mark->hidden, outcome->name));
}

/* failing_malloc runs all the other tests again, and has the outcome of the first that breaks. */
static bool may_hold_secrets(const Mark *mark, const Outcome *outcome) {
    return is_hidden(mark, outcome) ||
           (has_hidden_tests(mark) && g_str_equal(outcome->name, FAILING_MALLOC));
}

static bool names_hidden_test(const Mark *mark, const Message *message) {
    FOR_EACH (const char, test, mark->hidden) {
        g_autofree char *word = g_strdup_printf("(?<!\\w)\\Q%s\\E(?!\\w)", test);
        if (g_regex_match_simple(word, message->text, 0, 0)) {
            return true;
        }
    }
    return false;
}

/* Tests that meet the same fault share the words of the first one that was examined, and a test is
 * examined if it has a fault that none before it had. Returns the findings whose words may so be a
 * hidden test's. */
static GPtrArray *secret_findings(const Mark *mark) {
    GPtrArray *secrets = findings_new();
    g_autoptr(GPtrArray) earlier = findings_new();
    for (guint i = 0; has_hidden_tests(mark) && i < mark->outcomes->len; i++) {
        const Outcome *outcome = mark->outcomes->pdata[i];
        const guint known = earlier->len;
        findings_extend(earlier, outcome->findings);
        if (earlier->len > known && may_hold_secrets(mark, outcome)) {
            findings_extend(secrets, outcome->findings);
        }
    }
    return secrets;
}

static Outcome *verdict_of(const Mark *mark, const Outcome *outcome) {
    Outcome *verdict = outcome_new();
    g_autoptr(Message) title = MESSAGE(MSG_HIDDEN_TEST, outcome->name);
    const bool is_named = !is_hidden(mark, outcome);
    verdict->name = g_strdup(outcome->name);
    verdict->title = g_strdup(is_named ? outcome->title : title->text);
    verdict->status = outcome->status;
    if (is_named && outcome->message != NULL && !names_hidden_test(mark, outcome->message)) {
        verdict->message = message_ref(outcome->message);
    }
    return verdict;
}

static Outcome *shown_outcome(const Mark *mark, const Outcome *outcome, const GPtrArray *secrets) {
    const bool is_secret = may_hold_secrets(mark, outcome);
    Outcome *shown = is_secret ? verdict_of(mark, outcome) : outcome_without_findings(outcome);
    if (shown->message != NULL && !may_read(shown->message)) {
        g_clear_pointer(&shown->message, message_unref);
    }
    FOR_EACH (const Finding, finding, outcome->findings) {
        show_finding(shown->findings, finding, is_secret || findings_have(secrets, finding));
    }
    return shown;
}

static Mark *shown_mark(const Mark *mark) {
    Mark *shown = g_memdup2(mark, sizeof *mark);
    g_autoptr(GPtrArray) secrets = secret_findings(mark);
    shown->notes = messages_that(may_read, mark->notes);
    shown->rulings = messages_that(may_read, mark->rulings);
    shown->findings = shown_findings(mark->findings, has_hidden_tests(mark));
    shown->mends = g_ptr_array_new();
    FOR_EACH (Mend, mend, mark->mends) {
        if (!mend->is_offered || mend->is_accepted) {
            g_ptr_array_add(shown->mends, mend);
        }
    }
    shown->outcomes = LIST_OF(outcome_free);
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        g_ptr_array_add(shown->outcomes, shown_outcome(mark, outcome, secrets));
    }
    return shown;
}

static void shown_mark_free(Mark *shown) {
    g_ptr_array_unref(shown->notes);
    g_ptr_array_unref(shown->rulings);
    g_ptr_array_unref(shown->findings);
    g_ptr_array_unref(shown->mends);
    g_ptr_array_unref(shown->outcomes);
    g_free(shown);
}

/* ---- Reasons for a review ---- */

/* One that is the teacher's stays as a closed item without words, since the class page links to its
 * place. */
static GPtrArray *shown_items(const GPtrArray *items) {
    GPtrArray *shown = LIST_OF(g_free);
    FOR_EACH (const ReviewItem, item, items) {
        const bool is_told = may_read_reason(item->reason);
        if (item->is_open) {
            LIST_ADD(shown, ReviewItem, is_told ? item->reason : NULL, .question = item->question,
                     .file = item->file, .line = item->line, .is_open = is_told);
        }
    }
    return shown;
}

static void tell(StudentView *view, MessageId id) {
    Message *reason = list_add(view->reasons, MESSAGE(id));
    if (view->items->len > 0) {
        LIST_ADD(view->items, ReviewItem, reason, .is_open = true);
    }
}

/* Why there is no mark is put in words for the teacher, so the student is only told which kind of
 * trouble it is. With sources, it is the grader's. */
static void tell_standing(StudentView *view, Occasion occasion) {
    const bool is_unmarked = view->status == STATUS_ERROR;
    const bool is_absent = view->hand_in->is_absent;
    const bool is_awaited = view->status != STATUS_OK && (!is_absent || view->items->len > 0);
    if (is_unmarked && view->sources->len == 0) {
        tell(view, is_absent ? MSG_ABSENT : MSG_COULD_NOT_BE_READ);
    }
    if (is_awaited && occasion == WORK_HANDED_IN) {
        tell(view, MSG_TEACHER_WILL_LOOK);
    }
}

StudentView *student_view(const ExamResult *result, Occasion occasion) {
    StudentView *view = g_memdup2(result, sizeof *result);
    view->unmarked = NULL;
    view->reasons = messages_that(may_read_reason, result->reasons);
    view->items = shown_items(result->items);
    view->rulings = messages_that(may_read, result->rulings);
    view->findings = shown_findings(result->findings, false);
    view->marks = LIST_OF(shown_mark_free);
    FOR_EACH (const Mark, mark, result->marks) {
        g_ptr_array_add(view->marks, shown_mark(mark));
    }
    tell_standing(view, occasion);
    return view;
}

void student_view_free(StudentView *view) {
    g_ptr_array_unref(view->reasons);
    g_ptr_array_unref(view->items);
    g_ptr_array_unref(view->rulings);
    g_ptr_array_unref(view->findings);
    g_ptr_array_unref(view->marks);
    g_free(view);
}
