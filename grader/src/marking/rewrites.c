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

/* ---- Rivals ---- */

enum { MOST_RIVALS = 6 };

static int most_passes(const QuestionRecord *built) {
    guint most = 0;
    for (guint i = 0; built != NULL && i < built->runs->len; i++) {
        const TestRun *run = built->runs->pdata[i];
        most = run->slips->len == 0 ? MAX(most, count_passes(run)) : most;
    }
    return (int)most;
}

static bool gives_wrong_answer(const QuestionRecord *built) {
    return built != NULL && built->runs->len > 0 &&
           most_passes(built) < (int)((const TestRun *)built->runs->pdata[0])->outcomes->len;
}

GPtrArray *choose_rivals(const Draft *draft, const Record *record) {
    GPtrArray *names = LIST_OF(g_free);
    FOR_EACH (const Rival, rival, draft->rivals) {
        FOR_EACH (const QuestionRecord, built, record->questions) {
            if (names->len < MOST_RIVALS && gives_wrong_answer(built) &&
                has_typo(built->typos, rival->chosen->edit)) {
                names_add(names, rival->name);
            }
        }
    }
    return names;
}

void keep_failing(Record *rival, const Record *written) {
    for (guint i = rival->questions->len; i-- > 0;) {
        const QuestionRecord *built = rival->questions->pdata[i];
        const QuestionRecord *before = record_question(written, built->id);
        if (!gives_wrong_answer(before) || built->typos->len == 0 ||
            built->typos->len > before->typos->len) {
            g_ptr_array_remove_index(rival->questions, i);
        }
    }
}

int count_gains(const Record *rival, const Record *written) {
    int gains = 0;
    FOR_EACH (const QuestionRecord, built, rival->questions) {
        gains += most_passes(built) - most_passes(record_question(written, built->id));
    }
    return gains;
}
