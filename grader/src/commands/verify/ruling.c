#include "commands/verify/ruling.h"

#include "base/list.h"
#include "base/text.h"

static bool falls_short(const Mark *mark) {
    return mark->points < mark->out_of;
}

static const char *explain(const Mark *mark) {
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        if (outcome->status == OUTCOME_FAILED && outcome->message != NULL) {
            return outcome->message->text;
        }
    }
    return mark->findings->len > 0 ? ((const Finding *)mark->findings->pdata[0])->what->text
                                   : "it was not run";
}

static void describe_mark(GString *complaint, const Mark *mark) {
    g_autofree char *why = shorten(falls_short(mark) ? explain(mark) : "", 300);
    g_string_append_printf(complaint, "%s gets %s of %s%s%s\n", mark->id,
                           format_points(mark->points).text, format_points(mark->out_of).text,
                           *why ? ": " : "", why);
}

static Verdict judge_answer(const Trial *trial, const Result *result, GString *complaint) {
    const bool is_right = trial->kind == TRIAL_RIGHT;
    FOR_EACH (const Mark, mark, result->marks) {
        if (is_right ? falls_short(mark) : mark->points > 0) {
            describe_mark(complaint, mark);
        }
    }
    if (is_right && result->penalty > 0) {
        g_string_append(complaint, "It pays a penalty for its style.\n");
    }
    if (complaint->len == 0) {
        return VERDICT_AS_EXPECTED;
    }
    g_string_append_printf(complaint, "It should get %s.\n", is_right ? "everything" : "nothing");
    return VERDICT_WRONG;
}

static Verdict complain(GString *complaint, const char *sentence) {
    g_string_append_printf(complaint, "%s\n", sentence);
    return VERDICT_WRONG;
}

static Verdict judge_losses(int losses, const Excuse *excuse, GString *complaint) {
    if (excuse != NULL) {
        const bool survives = excuse->kind == EXCUSE_SURVIVES;
        if (survives ? losses == 0 : losses > 1) {
            return survives ? VERDICT_SURVIVES : VERDICT_COSTS_SEVERAL;
        }
        g_string_append_printf(complaint, "Line %d of " EXCUSES_FILE " is stale: remove it.\n",
                               excuse->line);
        return VERDICT_WRONG;
    }
    if (losses == 0) {
        return complain(complaint,
                        "It loses nothing. Add a test that catches it, or say in " EXCUSES_FILE
                        " why it is right.");
    }
    return losses == 1 ? VERDICT_AS_EXPECTED
                       : complain(complaint, "It costs several questions. Let one of them overlook "
                                             "it, or say in " EXCUSES_FILE " why none can.");
}

static Verdict judge_mutant(const Trial *trial, const Result *result, const Excuse *excuse,
                            GString *complaint) {
    int losses = 0;
    bool spills = false;
    FOR_EACH (const Mark, mark, result->marks) {
        if (falls_short(mark) && !mark->is_quality) {
            const Question *loser = exam_question(trial->submission->exam, mark->id);
            spills |= !g_ptr_array_find(trial->owners, loser, NULL);
            losses++;
            describe_mark(complaint, mark);
        }
    }
    return spills ? complain(complaint, "It costs a question that is not its own. Check that "
                                        "question's `uses` in exam.ini.")
                  : judge_losses(losses, excuse, complaint);
}

Verdict judge_trial(const Trial *trial, const Result *result, const Excuse *excuse,
                    GString *complaint) {
    if (result->marks->len == 0) {
        return excuse == NULL
                   ? VERDICT_DROPPED
                   : complain(complaint, "It does not compile, so its entry in " EXCUSES_FILE
                                         " is stale: remove it.");
    }
    return trial->kind == TRIAL_MUTANT ? judge_mutant(trial, result, excuse, complaint)
                                       : judge_answer(trial, result, complaint);
}
