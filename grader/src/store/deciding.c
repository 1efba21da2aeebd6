#include "store/deciding.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"

typedef struct {
    Change *change;
    const StoredClass *class;
    const Ledger *ledger;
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

/* Signs a copy of a decision, and adds it. `result` is its student's, or NULL. */
static bool record(const PendingChange *filling, Decision decision, const ExamResult *result,
                   GError **error) {
    const Change *change = filling->change;
    g_autofree char *id = g_strdup_printf("%s.%u", change->id, change->decisions->len);
    decision.id = id;
    decision.marker = change->marker;
    decision.time = change->time;
    decision.work = result != NULL ? result->work : NULL;
    decision.row = 0;
    decision.replaces = NULL;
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
    ledger_link(filling->ledger, copy);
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

static bool record_verdict(const PendingChange *filling, const Decision *request,
                           const ExamResult *result, GError **error) {
    const Mark *mark = result_mark(result, request->question);
    const guint before = filling->change->decisions->len;
    if (request->withdraws && request->file != NULL) {
        return record(filling, *request, result, error);
    }
    for (guint i = 0; mark != NULL && i < mark->mends->len; i++) {
        const Mend *mend = mark->mends->pdata[i];
        Decision verdict = *request;
        verdict.file = mend->file;
        verdict.line = mend->line;
        if ((request->file == NULL || is_verdict_on(request, mend)) &&
            !record(filling, verdict, result, error)) {
            return false;
        }
    }
    return filling->change->decisions->len > before ||
           set_error(error, "this answer of %s has no such mend", result->student);
}

static bool is_in_range(const Exam *exam, const Decision *decision, GError **error) {
    const Question *question =
        decision->question != NULL ? exam_question(exam, decision->question) : NULL;
    const double most = round_points(question != NULL ? question->points : exam->out_of);
    const char *name = question != NULL ? question->id : TARGET_NAMES[decision->target];
    if (decision->kind == DECIDE_POINTS && !(decision->amount >= 0 && decision->amount <= most)) {
        return set_error(error, "%s points is out of range: %s goes from 0 to %s",
                         format_points(decision->amount).text, name, format_points(most).text);
    }
    return decision->kind != DECIDE_ADJUST || ABS(decision->amount) <= most ||
           set_error(error, "%s is out of range: %s can be adjusted by %s at most",
                     format_points(decision->amount).text, name, format_points(most).text);
}

/* ---- Comments ---- */

static bool has_line(const PendingChange *filling, const Decision *comment, GError **error) {
    g_autoptr(ExamResult) result =
        stored_class_result(filling->class, comment->student, NULL, error);
    if (result == NULL) {
        return false;
    }
    const SourceFile *file = result_source(result, comment->file);
    int lines = 1;
    for (const char *cursor = file != NULL ? file->text : ""; *cursor != '\0'; cursor++) {
        lines += *cursor == '\n';
    }
    return (file != NULL && comment->line >= 1 && comment->line <= lines) ||
           set_error(error, "%s has no line %d in %s", comment->student, comment->line,
                     comment->file);
}

/* The id of the reusable comment that reads so, which is worded now if there is none. */
static char *comment_reading(const PendingChange *filling, const Decision *request,
                             GError **error) {
    g_autofree char *key = short_digest(TEXTS(
        filling->change->id, request->question != NULL ? request->question : "", request->text));
    char *id = g_hash_table_lookup(filling->comments, key);
    g_autoptr(GPtrArray) wordings = id == NULL ? ledger_wordings(filling->ledger, NULL) : NULL;
    for (guint i = 0; id == NULL && i < wordings->len; i++) {
        const Decision *known = wordings->pdata[i];
        const bool is_same = g_strcmp0(known->question, request->question) == 0 &&
                             g_str_equal(known->text, request->text);
        id = is_same ? known->comment : NULL;
    }
    const Decision wording = {DECIDE_WORDING, .question = request->question, .comment = key,
                              .text = request->text};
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
    }
    if (comment.text == NULL) {
        return set_error(error,
                         wordings != NULL ? "there is no such comment" : "a comment needs a text");
    }
    if (comment.file != NULL && (result == NULL || !has_line(filling, &comment, error))) {
        return result == NULL && set_error(error, "a comment on a line needs a student");
    }
    comment.comment =
        wordings != NULL ? comment.comment : comment_reading(filling, &comment, error);
    return comment.comment != NULL && record(filling, comment, result, error);
}

static bool take_from_all(const PendingChange *filling, const char *id, GError **error) {
    for (guint i = 0; i < filling->class->outlines->len; i++) {
        const ExamResult *result = stored_class_outline(filling->class, i, filling->ledger);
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
    return record(filling, wording, NULL, error) &&
           (!wording.withdraws || take_from_all(filling, wording.comment, error));
}

/* ---- A request ---- */

static bool record_request(const PendingChange *filling, Decision request, const ExamResult *result,
                           GError **error) {
    if (request.kind == DECIDE_COMMENT) {
        return record_comment(filling, request, result, error);
    }
    if (request.kind == DECIDE_WORDING) {
        return record_wording(filling, request, error);
    }
    if (!request.withdraws && !is_in_range(filling->class->exam, &request, error)) {
        return false;
    }
    if (result == NULL || request.kind > DECIDE_REFUSE) {
        return record(filling, request, result, error);
    }
    if (request.kind == DECIDE_SEEN) {
        return record_look(filling, request, result, error);
    }
    const bool is_verdict = request.kind == DECIDE_ACCEPT || request.kind == DECIDE_REFUSE;
    return (is_verdict ? record_verdict(filling, &request, result, error)
                       : record(filling, request, result, error)) &&
           (request.withdraws || request.question == NULL ||
            forget_looks(filling, request.question, false, result, error));
}

/* Finds whom and what it is about, and tidies it. */
static bool take_request(const PendingChange *filling, Decision request, GError **error) {
    const Exam *exam = filling->class->exam;
    const int student =
        request.student != NULL ? stored_class_find(filling->class, request.student) : -1;
    const Question *question =
        request.question != NULL ? exam_question(exam, request.question) : NULL;
    if (request.student != NULL && student < 0) {
        return set_error(error, "no student \"%s\" took %s", request.student, exam->name);
    }
    if (request.question != NULL && question == NULL) {
        return set_error(error, "%s has no question \"%s\"", exam->name, request.question);
    }
    g_autofree char *valid = g_utf8_make_valid(request.text != NULL ? request.text : "", -1);
    g_autofree char *text = g_strstrip(tidy_text(valid));
    request.text = *text != '\0' ? text : NULL;
    request.question = question != NULL ? question->id : NULL;
    request.amount = round_points(request.amount);
    request.line = request.file != NULL ? request.line : 0;
    request.item = request.kind == DECIDE_SEEN ? request.item : NULL;
    return record_request(
        filling, request,
        student >= 0 ? stored_class_outline(filling->class, student, filling->ledger) : NULL,
        error);
}

bool fill_change(Change *change, const StoredClass *class, const Ledger *ledger,
                 const GPtrArray *requests, GError **error) {
    g_autoptr(GHashTable) by_student =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) comments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const PendingChange filling = {change, class, ledger, by_student, comments};
    FOR_EACH (const Decision, request, requests) {
        if (!take_request(&filling, *request, error)) {
            return false;
        }
    }
    return change->decisions->len > 0 || set_error(error, "there is nothing to decide");
}
