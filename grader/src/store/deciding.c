#include "store/deciding.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "score/decided.h"
#include "store/output_dir.h"

typedef struct {
    Change *change;
    const StoredClass *class;
    const Ledger *ledger;
    const Outlines *outlines;
    bool is_for_many;       /* It adjusts several marks, and passes over those that cannot move. */
    GHashTable *by_student; /* Lists of the change's Decisions; "" stands for everyone. */
    GHashTable *comments;   /* The ids of the comments that it has worded, by question and text. */
} PendingChange;

static bool contradicts(const GPtrArray *earlier, const Decision *decision) {
    FOR_EACH (const Decision, other, earlier) {
        if (!other->withdraws && !decision->withdraws && same_matter(other, decision) &&
            !decisions_agree(other, decision)) {
            return true;
        }
    }
    return false;
}

static void follow_all_students(const PendingChange *filling, Decision *policy) {
    FOR_EACH_FILE (node, filling->class->people) {
        g_autoptr(GPtrArray) standing = ledger_standing(filling->ledger, g_tree_node_key(node));
        FOR_EACH (const Decision, own, standing) {
            if (same_figure(own, policy)) {
                g_ptr_array_add(policy->after, g_strdup(own->id));
            }
        }
    }
}

/* Notes what made the figure that the marker saw. An adjustment goes on top of those on its own
 * matter too, and to renew one stale decision leaves the others as they are. */
static void follow_figure(const PendingChange *filling, Decision *decision,
                          const ExamResult *result, const char *renewed) {
    const ExamResult *seen = result != NULL ? result : outline_at(filling->outlines, 0);
    FOR_EACH (const Decision, other, seen->decisions) {
        const bool is_under = other->student == NULL ||
                              (result != NULL && (g_str_equal(other->student, result->student) ||
                                                  g_str_equal(other->student, decision->student)));
        const bool is_stale = other->standing == STANDING_STALE;
        const bool stays =
            !same_matter(other, decision) ? !is_stale
            : is_stale                    ? renewed != NULL && !g_str_equal(other->id, renewed)
                       : decision->kind == DECIDE_ADJUST && other->standing == STANDING_APPLIED;
        if (is_under && stays && same_figure(other, decision)) {
            names_add(decision->after, other->id);
        }
    }
    if (result == NULL && decision->kind == DECIDE_POINTS) {
        follow_all_students(filling, decision);
    }
}

/* Signs a copy of a decision, and adds it. `result` is its student's, or NULL. */
static bool record(const PendingChange *filling, Decision decision, const ExamResult *result,
                   GError **error) {
    const Change *change = filling->change;
    const Exam *exam = filling->class->exam;
    const Question *question =
        decision.question != NULL ? exam_question(exam, decision.question) : NULL;
    const char *revisited = decision.id;
    g_autofree char *id = g_strdup_printf("%s.%u", change->id, change->decisions->len);
    decision.id = id;
    decision.marker = change->marker;
    decision.time = change->time;
    decision.work = result != NULL ? result->work : NULL;
    decision.identity = question != NULL ? question->identity : NULL;
    decision.out_of = round_points(question != NULL ? question->points : exam->out_of);
    decision.row = 0;
    decision.replaces = decision.after = NULL;
    decision.standing = STANDING_APPLIED;
    if (!decision_is_whole(&decision, error)) {
        return false;
    }
    char *owner = result != NULL ? result->student : (char *)"";
    if (!g_hash_table_contains(filling->by_student, owner)) {
        g_hash_table_insert(filling->by_student, owner, g_ptr_array_new());
    }
    GPtrArray *earlier = g_hash_table_lookup(filling->by_student, owner);
    if (contradicts(earlier, &decision)) {
        return set_error(error, "one change cannot decide the same thing in two ways");
    }
    Decision *copy = list_add(change->decisions, decision_copy(&decision));
    if (!copy->withdraws) {
        follow_figure(filling, copy, result, revisited);
    }
    FOR_EACH (const Decision, other, earlier) {
        if (!copy->withdraws && !other->withdraws && same_figure(other, copy)) {
            names_add(copy->after, other->id);
        }
    }
    if (copy->withdraws && revisited != NULL) {
        names_add(copy->replaces, revisited);
    } else {
        ledger_link(filling->ledger, copy);
    }
    g_ptr_array_add(earlier, copy);
    return true;
}

static bool withdraw(const PendingChange *filling, const Decision *decision,
                     const ExamResult *result, GError **error) {
    Decision withdrawal = *decision;
    withdrawal.withdraws = true;
    withdrawal.text = NULL;
    return record(filling, withdrawal, result, error);
}

/* ---- Looking ---- */

/* Takes back what was looked at in a question: all of it, or only what was on other files. */
static bool forget_looks(const PendingChange *filling, const char *question, bool is_all,
                         const ExamResult *result, GError **error) {
    FOR_EACH (const Decision, look, result->decisions) {
        if (look->kind == DECIDE_SEEN && g_strcmp0(look->question, question) == 0 &&
            (is_all || look->standing == STANDING_STALE) &&
            !withdraw(filling, look, result, error)) {
            return false;
        }
    }
    return true;
}

static bool record_item(const PendingChange *filling, Decision look, const ExamResult *result,
                        GError **error) {
    FOR_EACH (const ReviewItem, item, result->items) {
        if (is_look_at(&look, item) && item->reason->id == MSG_DISPUTED) {
            return set_error(error, "a disagreement ends when its matter is decided again");
        }
        if (is_look_at(&look, item)) {
            look.question = item->question;
            return record(filling, look, result, error);
        }
    }
    return look.withdraws ? record(filling, look, result, error)
                          : set_error(error, "%s no longer has this item", result->student);
}

/* Each item is named, so that one that comes up later is not taken for seen. */
static bool record_look(const PendingChange *filling, Decision look, const ExamResult *result,
                        GError **error) {
    if (look.item != NULL) {
        return record_item(filling, look, result, error);
    }
    bool is_recorded = record(filling, look, result, error) &&
                       forget_looks(filling, look.question, look.withdraws, result, error);
    FOR_EACH (const ReviewItem, item, result->items) {
        if (!look.withdraws && item->is_open && g_strcmp0(item->question, look.question) == 0 &&
            item->reason->id != MSG_DISPUTED) {
            look.item = item->key;
            is_recorded = is_recorded && record(filling, look, result, error);
        }
    }
    return is_recorded;
}

/* ---- Marks and mends ---- */

/* Withdraws a student's decisions on a figure, of the kinds from `first` to `last`. */
static bool withdraw_kinds(const PendingChange *filling, const Decision *figure, DecisionKind first,
                           DecisionKind last, bool only_disputed, const ExamResult *result,
                           GError **error) {
    FOR_EACH (const Decision, old, result->decisions) {
        if (old->kind >= first && old->kind <= last && old->student != NULL &&
            same_figure(old, figure) &&
            (only_disputed ? old->standing == STANDING_DISPUTED
                           : old->standing != STANDING_STALE) &&
            !withdraw(filling, old, result, error)) {
            return false;
        }
    }
    return true;
}

/* A verdict that changes what counts gives the mark that the screen promised with it. */
static bool make_way(const PendingChange *filling, const Decision *verdict,
                     const ExamResult *result, GError **error) {
    const Decision *for_all =
        applied_decision(result, &(Decision){DECIDE_POINTS, .question = verdict->question});
    if (for_all != NULL && for_all->kind == DECIDE_POINTS) {
        return set_error(error, "%s is set for everyone, so a mend changes nothing",
                         verdict->question);
    }
    return withdraw_kinds(filling, verdict, DECIDE_POINTS, DECIDE_ADJUST, false, result, error);
}

static bool record_verdict(const PendingChange *filling, const Decision *request,
                           const ExamResult *result, GError **error) {
    const Mark *mark = result_mark(result, request->question);
    const guint before = filling->change->decisions->len;
    bool changes = false;
    if (request->withdraws && request->file != NULL) {
        return record(filling, *request, result, error);
    }
    for (guint i = 0; mark != NULL && i < mark->mends->len; i++) {
        const Mend *mend = mark->mends->pdata[i];
        Decision verdict = *request;
        verdict.file = mend->file;
        verdict.line = mend->line;
        if (request->file != NULL && !is_verdict_on(request, mend)) {
            continue;
        }
        changes |= !mend->is_unused && mend_counts(mend) != (request->kind == DECIDE_ACCEPT);
        if (!record(filling, verdict, result, error)) {
            return false;
        }
    }
    return filling->change->decisions->len > before
               ? !changes || request->withdraws || make_way(filling, request, result, error)
               : set_error(error, "this answer of %s has no such mend", result->student);
}

/* A figure as it stands. */
typedef struct {
    const char *name;
    bool exists;
    double now, most;
} Gauge;

static Gauge gauge_of(const Exam *exam, const Decision *decision, const ExamResult *result) {
    if (decision->question != NULL) {
        const Mark *mark = result != NULL ? result_mark(result, decision->question) : NULL;
        return (Gauge){decision->question, mark != NULL, mark != NULL ? mark->points : 0,
                       round_points(exam_question(exam, decision->question)->points)};
    }
    Gauge gauge = {TARGET_NAMES[decision->target], .most = round_points(exam->out_of)};
    if (result != NULL && result->status != STATUS_ERROR) {
        const ExamResult own = result_of_member(result, decision->student);
        const double earned = own.total - own.adjustment;
        gauge.exists = true;
        gauge.now = decision->target == ON_PENALTY    ? own.penalty
                    : decision->target == ON_LATENESS ? own.late_penalty
                                                      : own.total;
        gauge.most = decision->target == ON_PENALTY
                         ? round_points(earned + own.late_penalty + own.penalty)
                     : decision->target == ON_LATENESS ? round_points(earned + own.late_penalty)
                                                       : gauge.most;
    }
    return gauge;
}

static bool is_in_range(Gauge gauge, const Decision *decision, GError **error) {
    if (decision->kind == DECIDE_POINTS &&
        !(decision->amount >= 0 && decision->amount <= gauge.most)) {
        return set_error(error, "%s points is out of range: %s goes from 0 to %s",
                         format_points(decision->amount).text, gauge.name,
                         format_points(gauge.most).text);
    }
    return decision->kind == DECIDE_POINTS || ABS(decision->amount) <= gauge.most ||
           set_error(error, "%s is out of range: %s can be adjusted by %s at most",
                     format_points(decision->amount).text, gauge.name,
                     format_points(gauge.most).text);
}

/* An adjustment stops where its figure must, so what is recorded is what it does. */
static bool record_figure(const PendingChange *filling, Decision request, const ExamResult *result,
                          GError **error) {
    const Gauge gauge = gauge_of(filling->class->exam, &request, result);
    const bool adjusts = request.kind == DECIDE_ADJUST;
    if (!is_in_range(adjusts ? gauge_of(filling->class->exam, &request, NULL) : gauge, &request,
                     error)) {
        return false;
    }
    if (result != NULL && !gauge.exists && (adjusts || request.target > ON_TOTAL)) {
        return set_error(error, "%s has no mark yet: set one first", result->student);
    }
    if (result != NULL && adjusts && request.amount != 0) {
        request.amount = round_points(CLAMP(request.amount, -gauge.now, gauge.most - gauge.now));
        if (request.amount == 0) {
            return filling->is_for_many ||
                   set_error(error, "%s is %s already, and can go no further", gauge.name,
                             format_points(gauge.now).text);
        }
    }
    return record(filling, request, result, error) &&
           (result == NULL || !adjusts ||
            withdraw_kinds(filling, &request, DECIDE_ACCEPT, DECIDE_REFUSE, true, result, error));
}

/* ---- Comments ---- */

/* The line that reads so, and is nearest to `line`; or 0. */
static int line_reading(const char *const *lines, const char *quote, int line) {
    int found = 0;
    for (int number = 1; quote != NULL && lines[number - 1] != NULL; number++) {
        if (g_str_equal(lines[number - 1], quote) &&
            (found == 0 || abs(number - line) < abs(found - line))) {
            found = number;
        }
    }
    return found;
}

/* Returns the text of a comment's line. One that is kept on other files follows that text. */
static char *place_comment(const PendingChange *filling, Decision *comment, GError **error) {
    g_autoptr(ExamResult) result = stored_class_result(
        filling->class, stored_class_find(filling->class, comment->student), NULL, error);
    if (result == NULL) {
        return NULL;
    }
    const SourceFile *file = result_source(result, comment->file);
    g_auto(GStrv) lines = g_strsplit(file != NULL ? file->text : "", "\n", -1);
    for (GStrv line = lines; *line != NULL; line++) {
        g_strstrip(*line);
    }
    if (comment->id != NULL && g_strcmp0(comment->work, result->work) != 0) {
        comment->line = line_reading((const char *const *)lines, comment->quote, comment->line);
        if (comment->line == 0) {
            set_error(error, "the line that this was on cannot be found in the new files: drop it, "
                             "and comment again");
            return NULL;
        }
    }
    if (comment->line < 1 || comment->line > (int)g_strv_length(lines)) {
        set_error(error, "%s has no line %d in %s", comment->student, comment->line, comment->file);
        return NULL;
    }
    return g_strdup(lines[comment->line - 1]);
}

/* Markers who type the same words apart arrive at the same id, so that the comment costs once. */
static char *free_comment_id(const Ledger *ledger, const Decision *request) {
    for (int attempt = 0;; attempt++) {
        g_autofree char *id = short_digest(TEXTS(
            DIGITS(attempt), request->question != NULL ? request->question : "", request->text));
        g_autoptr(GPtrArray) reworded = ledger_wordings(ledger, id);
        if (reworded->len == 0) {
            return g_steal_pointer(&id);
        }
    }
}

/* The id of the reusable comment that reads so, which is worded now if there is none. */
static char *comment_reading(const PendingChange *filling, const Decision *request,
                             GError **error) {
    g_autofree char *key = free_comment_id(filling->ledger, request);
    char *id = g_hash_table_lookup(filling->comments, key);
    g_autoptr(GPtrArray) wordings = id == NULL ? ledger_wordings(filling->ledger, NULL) : NULL;
    for (guint i = 0; id == NULL && i < wordings->len; i++) {
        const Decision *known = wordings->pdata[i];
        const bool is_same = g_strcmp0(known->question, request->question) == 0 &&
                             g_str_equal(known->text, request->text);
        if (is_same && request->amount != 0 && request->amount != known->amount) {
            set_error(error,
                      "a comment with these words has other points: change them under Comments");
            return NULL;
        }
        id = is_same ? known->comment : NULL;
    }
    const Decision wording = {DECIDE_WORDING, .question = request->question, .comment = key,
                              .amount = request->amount, .text = request->text};
    if (id == NULL && !record(filling, wording, NULL, error)) {
        return NULL;
    }
    id = id != NULL ? id : key;
    g_hash_table_insert(filling->comments, g_steal_pointer(&key), id);
    return id;
}

/* It carries its words, in case the file of the marker who worded it is not at hand. */
static bool record_comment(const PendingChange *filling, Decision comment, const ExamResult *result,
                           GError **error) {
    if (comment.withdraws) {
        return record(filling, comment, result, error);
    }
    g_autoptr(GPtrArray) wordings =
        comment.comment != NULL ? ledger_wordings(filling->ledger, comment.comment) : NULL;
    if (wordings != NULL && wordings->len > 0) {
        comment.text = ((const Decision *)wordings->pdata[0])->text;
        comment.amount = ((const Decision *)wordings->pdata[0])->amount;
    }
    if (comment.text == NULL) {
        return set_error(error,
                         wordings != NULL ? "there is no such comment" : "a comment needs a text");
    }
    if (comment.file != NULL && result == NULL) {
        return set_error(error, "a comment on a line needs a student");
    }
    const Decision asked = comment;
    g_autofree char *quote = comment.file != NULL ? place_comment(filling, &comment, error) : NULL;
    if ((comment.file != NULL && quote == NULL) ||
        (comment.line != asked.line && !withdraw(filling, &asked, result, error))) {
        return false;
    }
    comment.quote = quote;
    comment.comment =
        wordings != NULL ? comment.comment : comment_reading(filling, &comment, error);
    return comment.comment != NULL && record(filling, comment, result, error);
}

static bool take_from_all(const PendingChange *filling, const char *id, GError **error) {
    for (guint i = 0; i < filling->class->students->len; i++) {
        const ExamResult *result = outline_at(filling->outlines, i);
        FOR_EACH (const Decision, use, result->decisions) {
            if (use->kind == DECIDE_COMMENT && g_strcmp0(use->comment, id) == 0 &&
                (use->student != NULL || i == 0) &&
                !withdraw(filling, use, use->student != NULL ? result : NULL, error)) {
                return false;
            }
        }
    }
    return true;
}

/* A comment stays with the question for which it was first worded. */
static bool record_wording(const PendingChange *filling, Decision wording, GError **error) {
    if (wording.comment == NULL && wording.text != NULL && !wording.withdraws) {
        return comment_reading(filling, &wording, error) != NULL;
    }
    g_autoptr(GPtrArray) known =
        ledger_wordings(filling->ledger, wording.comment != NULL ? wording.comment : "");
    if (known->len == 0) {
        return set_error(error, "there is no such comment");
    }
    wording.question = ((const Decision *)known->pdata[0])->question;
    wording.id = NULL; /* It ends every wording, and not only the one on the screen. */
    return record(filling, wording, NULL, error) &&
           (!wording.withdraws || take_from_all(filling, wording.comment, error));
}

/* ---- A request ---- */

static bool is_cancelled(const PendingChange *filling, char *question) {
    return question != NULL &&
           applied_decision(outline_at(filling->outlines, 0),
                            &(Decision){DECIDE_CANCEL, .question = question}) != NULL;
}

static bool record_request(const PendingChange *filling, Decision request, const ExamResult *result,
                           GError **error) {
    const bool is_verdict = request.kind == DECIDE_ACCEPT || request.kind == DECIDE_REFUSE;
    if (request.kind == DECIDE_COMMENT || request.kind == DECIDE_WORDING) {
        return (request.withdraws ||
                is_in_range(gauge_of(filling->class->exam, &request, NULL), &request, error)) &&
               (request.kind == DECIDE_COMMENT ? record_comment(filling, request, result, error)
                                               : record_wording(filling, request, error));
    }
    if (result != NULL && request.kind == DECIDE_SEEN) {
        return record_look(filling, request, result, error);
    }
    if (request.kind == DECIDE_SEEN || request.kind > DECIDE_REFUSE ||
        (is_verdict ? result == NULL : request.withdraws)) {
        return record(filling, request, result, error);
    }
    if (!request.withdraws && is_cancelled(filling, request.question)) {
        return set_error(error, "%s is cancelled, so it counts for nobody", request.question);
    }
    return (is_verdict ? record_verdict(filling, &request, result, error)
                       : record_figure(filling, request, result, error)) &&
           (request.withdraws || request.question == NULL || result == NULL ||
            forget_looks(filling, request.question, false, result, error));
}

/* Finds whom and what it is about, and tidies it. */
static bool take_request(const PendingChange *filling, Decision request, GError **error) {
    const Exam *exam = filling->class->exam;
    const StoredStudent *student =
        request.student != NULL ? stored_class_find(filling->class, request.student) : NULL;
    const Question *question =
        request.question != NULL ? exam_question(exam, request.question) : NULL;
    if (request.student != NULL && student == NULL) {
        return set_error(error, "no student \"%s\" took %s", request.student, exam->name);
    }
    if (request.question != NULL && question == NULL) {
        return set_error(error, "%s has no question \"%s\"", exam->name, request.question);
    }
    if (student != NULL && !g_str_equal(student->name, request.student) && !request.withdraws &&
        !suits_a_member(&request, error)) {
        return false;
    }
    g_autofree char *valid = g_utf8_make_valid(request.text != NULL ? request.text : "", -1);
    g_autofree char *text = g_strstrip(tidy_text(valid));
    request.text = *text != '\0' ? text : NULL;
    request.question = question != NULL ? question->id : NULL;
    request.amount = round_points(request.amount);
    request.line = request.file != NULL ? request.line : 0;
    request.item = request.kind == DECIDE_SEEN ? request.item : NULL;
    return record_request(filling, request,
                          student != NULL ? outline_at(filling->outlines, student->place) : NULL,
                          error);
}

static bool adjusts_several(const GPtrArray *requests) {
    const char *first = NULL;
    FOR_EACH (const Decision, request, requests) {
        if (request->kind == DECIDE_ADJUST && request->student != NULL) {
            first = first != NULL ? first : request->student;
            if (!g_str_equal(first, request->student)) {
                return true;
            }
        }
    }
    return false;
}

bool fill_change(Change *change, const Outlines *outlines, const GPtrArray *requests,
                 GError **error) {
    g_autoptr(GHashTable) by_student =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) comments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const PendingChange filling = {change,   outlines->class,           outlines->ledger,
                                   outlines, adjusts_several(requests), by_student,
                                   comments};
    FOR_EACH (const Decision, request, requests) {
        if (!take_request(&filling, *request, error)) {
            return false;
        }
    }
    return change->decisions->len > 0 ||
           set_error(error, "%s",
                     filling.is_for_many ? "none of these marks can go any further"
                                         : "there is nothing to decide");
}
