#include "score/decided.h"

#include "base/list.h"
#include "base/text.h"

/* ---- Standing ---- */

/* An extension is the student's, whatever they then hand in. */
static bool is_on_other_work(const ExamResult *result, const Decision *decision) {
    return decision->student != NULL && decision->kind != DECIDE_EXTENSION &&
           g_strcmp0(decision->work, result->work) != 0;
}

bool fits_rubric(const Decision *decision, const Exam *exam) {
    const Question *question =
        decision->question != NULL ? exam_question(exam, decision->question) : NULL;
    const double out_of = round_points(question != NULL ? question->points : exam->out_of);
    const bool has_points = decision->amount != 0 && decision->kind < DECIDE_EXTENSION;
    if (question != NULL && question->identity != NULL && decision->identity != NULL &&
        !g_str_equal(question->identity, decision->identity)) {
        return false;
    }
    return !has_points || ((decision->out_of == 0 || decision->out_of == out_of) &&
                           (decision->kind != DECIDE_POINTS || decision->amount <= out_of));
}

static bool fits_result(const Decision *decision, const ExamResult *result) {
    if (decision->student != NULL && !g_str_equal(decision->student, result->student)) {
        return suits_a_member(decision, NULL);
    }
    const Mark *mark = result_mark(result, decision->question);
    bool fits = decision->kind != DECIDE_ACCEPT && decision->kind != DECIDE_REFUSE;
    for (guint i = 0; mark != NULL && i < mark->mends->len; i++) {
        fits |= is_verdict_on(decision, mark->mends->pdata[i]);
    }
    return fits;
}

static void add_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger,
                          const char *student) {
    g_autoptr(GPtrArray) standing = ledger_standing(ledger, student);
    FOR_EACH (const Decision, decision, standing) {
        const Question *question =
            decision->question != NULL ? exam_question(exam, decision->question) : NULL;
        if (question != NULL || decision->question == NULL) {
            Decision *copy = list_add(result->decisions, decision_copy(decision));
            g_free(copy->question); /* exam.ini may have changed the case of its letters. */
            copy->question = g_strdup(question != NULL ? question->id : NULL);
            const bool is_stale = is_on_other_work(result, copy) || !fits_rubric(copy, exam) ||
                                  !fits_result(copy, result);
            copy->standing = is_stale ? STANDING_STALE : STANDING_APPLIED;
        }
    }
}

/* Two rivals put all that was decided on their matters in dispute. */
static void find_disputes(const GPtrArray *decisions) {
    FOR_EACH (const Decision, one, decisions) {
        bool has_rival = false;
        FOR_EACH (const Decision, other, decisions) {
            has_rival |= one->standing != STANDING_STALE && other->standing != STANDING_STALE &&
                         are_rivals(one, other);
        }
        FOR_EACH (Decision, other, decisions) {
            if (has_rival && other->standing != STANDING_STALE && same_matter(one, other)) {
                other->standing = STANDING_DISPUTED;
            }
        }
    }
}

/* A comment says and costs what its wording does now. Wordings that differ join the result, to be
 * shown. */
static void word_comment(ExamResult *result, Decision *comment, const Ledger *ledger) {
    g_autoptr(GPtrArray) wordings = ledger_wordings(ledger, comment->comment);
    bool is_disputed = false;
    FOR_EACH (const Decision, wording, wordings) {
        is_disputed |= !decisions_agree(wording, wordings->pdata[0]);
    }
    if (is_disputed && comment->standing == STANDING_APPLIED) {
        comment->standing = STANDING_DISPUTED;
        FOR_EACH (const Decision, wording, wordings) {
            Decision *shown = list_add(result->decisions, decision_copy(wording));
            shown->standing = STANDING_DISPUTED;
            g_free(shown->question);
            shown->question = g_strdup(comment->question);
        }
    } else if (wordings->len > 0) {
        g_free(comment->text);
        comment->text = g_strdup(((const Decision *)wordings->pdata[0])->text);
        comment->amount = ((const Decision *)wordings->pdata[0])->amount;
    }
}

static void report_unapplied(ExamResult *result, const Decision *decision) {
    const MessageId id = decision->standing == STANDING_DISPUTED ? MSG_DISPUTED
                         : is_on_other_work(result, decision)    ? MSG_STALE
                                                                 : MSG_UNFITTING;
    g_autoptr(Message) reason =
        MESSAGE(id, decision->question != NULL ? decision->question : "The submission");
    ReviewItem *item = result_add_item(result, reason, ITEM_OF_DECISIONS, decision->question);
    g_autofree char *words = decision_signed(decision);
    g_autofree char *earlier = item->detail;
    item->detail = earlier != NULL ? g_strconcat(earlier, "; ", words, NULL) : g_strdup(words);
}

void gather_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger) {
    add_decisions(result, exam, ledger, NULL);
    add_decisions(result, exam, ledger, result->student);
    FOR_EACH (const Member, member, result->hand_in->members) {
        if (member->id != NULL) {
            add_decisions(result, exam, ledger, member->id);
        }
    }
    find_disputes(result->decisions);
    FOR_EACH (Decision, decision, result->decisions) {
        if (decision->kind == DECIDE_COMMENT) {
            word_comment(result, decision, ledger);
        }
        if (decision->standing != STANDING_APPLIED) {
            report_unapplied(result, decision);
        }
    }
}

const Decision *applied_decision(const ExamResult *result, const Decision *matter) {
    FOR_EACH (const Decision, decision, result->decisions) {
        if (decision->standing == STANDING_APPLIED && same_matter(decision, matter)) {
            return decision;
        }
    }
    return NULL;
}

/* ---- The queue ---- */

/* Whether a decision shows that a marker has dealt with a question, or if that is NULL with the
 * submission as a whole. A row has no other way to say so, so there a comment will do. */
static bool deals_with(const Decision *decision, const char *question) {
    if (decision->standing != STANDING_APPLIED || g_strcmp0(decision->question, question) != 0) {
        return false;
    }
    const bool is_own = decision->student != NULL;
    switch (decision->kind) {
    case DECIDE_CANCEL:
    case DECIDE_ACCEPT:
    case DECIDE_REFUSE:
        return true;
    case DECIDE_POINTS:
        return question != NULL || (is_own && decision->target == ON_TOTAL);
    case DECIDE_ADJUST:
        return is_own && (question != NULL || (decision->target == ON_TOTAL && decision->row > 0));
    default:
        return is_own && decision->kind == DECIDE_COMMENT && decision->row > 0;
    }
}

/* A disagreement ends only when its matter is decided again. */
static bool closes(const Decision *decision, const ReviewItem *item) {
    if (item->reason->id == MSG_DISPUTED) {
        return false;
    }
    if (decision->kind == DECIDE_SEEN) {
        return decision->standing == STANDING_APPLIED && is_look_at(decision, item);
    }
    /* That a decision is not applied must be seen, whatever else was decided. */
    return item->detail == NULL && deals_with(decision, item->question);
}

static void note_seen(const ExamResult *result, Mark *mark) {
    FOR_EACH (const Decision, decision, result->decisions) {
        mark->is_seen |= deals_with(decision, mark->id) ||
                         (decision->kind == DECIDE_SEEN && decision->standing == STANDING_APPLIED &&
                          decision->item == NULL && g_strcmp0(decision->question, mark->id) == 0);
    }
}

void settle_queue(ExamResult *result) {
    const bool has_mark = result->unmarked == NULL || result->marks->len > 0;
    if (!has_mark) {
        add_message(result->reasons, MSG_QUOTED, result->unmarked);
    }
    guint open = 0;
    FOR_EACH (ReviewItem, item, result->items) {
        item->is_open = true;
        FOR_EACH (const Decision, decision, result->decisions) {
            item->is_open &= !closes(decision, item);
        }
        if (item->is_open) {
            messages_take(result->reasons, message_ref(item->reason));
            open++;
        }
    }
    FOR_EACH (Mark, mark, result->marks) {
        note_seen(result, mark);
    }
    result->status = !has_mark ? STATUS_ERROR : open > 0 ? STATUS_REVIEW : STATUS_OK;
}
