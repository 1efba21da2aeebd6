#include "marking/rewrites.h"

#include "base/list.h"

enum { MOST_LEFT_OUT = 4 };

static bool may_gain(const QuestionRecord *built) {
    return built != NULL && built->runs->len > 0 && !is_flawless(built);
}

/* All of them; then all but one, since that one may be right as it stands. */
GPtrArray *choose_rewrites(const GPtrArray *offers, const Record *written) {
    GPtrArray *choices = LIST_OF(g_ptr_array_unref);
    bool falls_short = false;
    FOR_EACH (const QuestionRecord, built, written->questions) {
        falls_short |= may_gain(built);
    }
    const guint count = !falls_short || offers->len == 0 ? 0
                        : offers->len == 1               ? 1
                                                         : 1 + MIN(offers->len, MOST_LEFT_OUT);
    for (guint i = 0; i < count; i++) {
        GPtrArray *choice = list_add(choices, g_ptr_array_new());
        FOR_EACH (char, offer, offers) {
            if (offer_index + 1 != i) {
                g_ptr_array_add(choice, offer);
            }
        }
    }
    return choices;
}

static bool has_typo(const GPtrArray *typos, const Edit *edit) {
    FOR_EACH (const Edit, typo, typos) {
        if (typo->line == edit->line && g_str_equal(typo->file, edit->file) &&
            g_str_equal(typo->old_text, edit->old_text)) {
            return true;
        }
    }
    return false;
}

void keep_rewritten(Record *rewritten, const Record *written) {
    for (guint i = rewritten->questions->len; i-- > 0;) {
        const QuestionRecord *built = rewritten->questions->pdata[i];
        const QuestionRecord *before = record_question(written, built->id);
        for (guint j = built->typos->len; j-- > 0;) {
            if (!may_gain(before) || has_typo(before->typos, built->typos->pdata[j])) {
                g_ptr_array_remove_index(built->typos, j);
            }
        }
        if (built->typos->len == 0) {
            g_ptr_array_remove_index(rewritten->questions, i);
        }
    }
}

void adopt_runs(Record *written, Record *rewritten) {
    FOR_EACH (const QuestionRecord, built, rewritten->questions) {
        while (built->runs->len > 0) {
            TestRun *run = list_add(record_question(written, built->id)->runs,
                                    g_ptr_array_steal_index(built->runs, 0));
            FOR_EACH (const Edit, typo, built->typos) {
                g_ptr_array_insert(run->slips, (int)typo_index, edit_copy(typo));
            }
        }
    }
}
