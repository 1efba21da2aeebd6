#include "model/result.h"

#include "base/list.h"
#include "base/text.h"
#include "csource/source.h"
#include "model/finding.h"
#include "model/record.h"

static void group_share_free(GroupShare *group) {
    g_free(group->name);
    g_free(group);
}

static void mend_free(Mend *mend) {
    g_free(mend->file);
    g_free(mend->before);
    g_free(mend->after);
    g_free(mend->paid_under);
    g_free(mend);
}

static void comment_free(Comment *comment) {
    g_free(comment->text);
    g_free(comment->file);
    g_free(comment->id);
    g_free(comment);
}

static void item_free(ReviewItem *item) {
    message_unref(item->reason);
    g_free(item->detail);
    g_clear_pointer(&item->proposal, proposal_free);
    g_free(item->key);
    g_free(item->question);
    g_free(item->file);
    g_free(item);
}

static void line_free(ReceiptLine *line) {
    message_unref(line->what);
    g_free(line);
}

GPtrArray *receipt_new(void) {
    return LIST_OF(line_free);
}

void receipt_add(GPtrArray *receipt, double points, Message *what) {
    LIST_ADD(receipt, ReceiptLine, what, round_points(points));
}

static void own_total_free(OwnTotal *own) {
    g_free(own->member);
    g_ptr_array_unref(own->receipt);
    g_free(own);
}

Mark *mark_new(void) {
    Mark *mark = g_new(Mark, 1);
    *mark = (Mark){.mends = LIST_OF(mend_free),
                   .stand_ins = LIST_OF(g_free),
                   .prerequisites = LIST_OF(g_free),
                   .notes = messages_new(),
                   .findings = findings_new(),
                   .groups = LIST_OF(group_share_free),
                   .outcomes = LIST_OF(outcome_free),
                   .hidden = LIST_OF(g_free),
                   .receipt = receipt_new(),
                   .rulings = messages_new(),
                   .comments = LIST_OF(comment_free)};
    return mark;
}

void mark_free(Mark *mark) {
    g_free(mark->id);
    g_free(mark->title);
    g_free(mark->file);
    g_ptr_array_unref(mark->mends);
    g_ptr_array_unref(mark->stand_ins);
    g_ptr_array_unref(mark->prerequisites);
    g_ptr_array_unref(mark->notes);
    g_ptr_array_unref(mark->findings);
    g_ptr_array_unref(mark->groups);
    g_ptr_array_unref(mark->outcomes);
    g_ptr_array_unref(mark->hidden);
    g_free(mark->override_comment);
    g_ptr_array_unref(mark->receipt);
    g_ptr_array_unref(mark->rulings);
    g_ptr_array_unref(mark->comments);
    g_free(mark);
}

ExamResult *result_new(void) {
    ExamResult *result = g_new(ExamResult, 1);
    *result = (ExamResult){.hand_in = hand_in_new(),
                           .reasons = messages_new(),
                           .items = LIST_OF(item_free),
                           .receipt = receipt_new(),
                           .own_totals = LIST_OF(own_total_free),
                           .rulings = messages_new(),
                           .comments = LIST_OF(comment_free),
                           .decisions = LIST_OF(decision_free),
                           .marks = LIST_OF(mark_free),
                           .findings = findings_new(),
                           .sources = LIST_OF(source_file_free)};
    return result;
}

void result_free(ExamResult *result) {
    g_free(result->exam);
    g_free(result->exam_title);
    g_free(result->student);
    g_free(result->participant);
    g_free(result->platform_prefix);
    g_ptr_array_unref(result->reasons);
    g_ptr_array_unref(result->marks);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->sources);
    hand_in_free(result->hand_in);
    g_ptr_array_unref(result->items);
    g_ptr_array_unref(result->receipt);
    g_ptr_array_unref(result->own_totals);
    g_ptr_array_unref(result->rulings);
    g_ptr_array_unref(result->comments);
    g_ptr_array_unref(result->decisions);
    g_free(result->unmarked);
    g_free(result->work);
    g_free(result->deadline);
    g_free(result);
}

ExamResult result_of_member(const ExamResult *result, const char *member) {
    static GPtrArray no_others;
    ExamResult copy = *result;
    FOR_EACH (const OwnTotal, own, result->own_totals) {
        if (g_strcmp0(own->member, member) == 0) {
            copy.total = own->total;
            copy.days_late = own->days_late;
            copy.late_penalty = own->late_penalty;
            copy.adjustment = own->adjustment;
            copy.receipt = own->receipt;
        }
    }
    copy.own_totals = &no_others;
    return copy;
}

Mark *result_mark(const ExamResult *result, const char *id) {
    FOR_EACH (Mark, mark, result->marks) {
        if (id != NULL && g_strcmp0(mark->id, id) == 0) {
            return mark;
        }
    }
    return NULL;
}

const SourceFile *result_source(const ExamResult *result, const char *name) {
    FOR_EACH (const SourceFile, file, result->sources) {
        if (g_strcmp0(file->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}

int result_line_defining(const ExamResult *result, const char *file, char *const *names) {
    const SourceFile *found = names != NULL ? result_source(result, file) : NULL;
    if (found == NULL) {
        return 0;
    }
    g_autoptr(Source) source = source_parse(found->text);
    int line = 0;
    FOR_EACH_TEXT (name, names) {
        const Item *item = source_definition(source, name);
        line = item != NULL && (line == 0 || item->line < line) ? item->line : line;
    }
    return line;
}

bool mend_counts(const Mend *mend) {
    return !mend->is_refused && !mend->is_unused && (!mend->is_offered || mend->is_accepted);
}

bool is_verdict_on(const Decision *decision, const Mend *mend) {
    return decision->line == mend->line && g_strcmp0(decision->file, mend->file) == 0;
}

/* Files of the release 1.0 name an item by the digest of its words. */
static bool is_key_of(const char *key, const Message *reason) {
    g_autofree char *own = message_key(reason);
    g_autofree char *of_words = short_digest(TEXTS(reason->text));
    return g_strcmp0(key, own) == 0 || g_strcmp0(key, of_words) == 0;
}

bool is_look_at(const Decision *decision, const ReviewItem *item) {
    return g_strcmp0(decision->item, item->key) == 0 || is_key_of(decision->item, item->reason);
}

ReviewItem *result_add_item(ExamResult *result, const Message *reason, ItemOrigin origin,
                            const char *question) {
    FOR_EACH (ReviewItem, item, result->items) {
        if (is_key_of(item->key, reason)) {
            return item;
        }
    }
    return LIST_ADD(result->items, ReviewItem, message_ref(reason), .key = message_key(reason),
                    .question = g_strdup(question), .origin = origin, .is_open = true);
}

char *fingerprint_of_work(const GPtrArray *sources) {
    g_autofree const char **parts = g_new0(const char *, 2 * sources->len + 1);
    for (gsize i = 0; i < sources->len; i++) {
        const SourceFile *file = sources->pdata[i];
        parts[2 * i] = file->name;
        parts[2 * i + 1] = file->text;
    }
    return short_digest(parts);
}
