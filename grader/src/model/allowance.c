#include "model/allowance.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "model/codec.h"

static void allowance_free(Allowance *allowance) {
    g_free(allowance->question);
    g_free(allowance->subject);
    g_free(allowance);
}

GPtrArray *allowances_new(void) {
    return LIST_OF(allowance_free);
}

static const Allowance *find_allowance(const GPtrArray *allowances, const char *question,
                                       const char *subject, Cause cause) {
    FOR_EACH (const Allowance, allowance, allowances) {
        if (allowance->cause == cause && g_str_equal(allowance->question, question) &&
            g_str_equal(allowance->subject, subject)) {
            return allowance;
        }
    }
    return NULL;
}

static int count_places(const Outcome *outcome, Cause cause) {
    g_autoptr(GPtrArray) places = LIST_OF(g_free);
    FOR_EACH (const Finding, finding, outcome->findings) {
        if (finding->what->cause == cause) {
            g_autofree char *place =
                g_strdup_printf("%s:%d", finding->file ? finding->file : "", finding->line);
            names_add(places, place);
        }
    }
    return (int)places->len;
}

/* ---- From the reference ---- */

static void allow(GPtrArray *allowances, const char *question, const char *subject, Cause cause,
                  int places) {
    if (find_allowance(allowances, question, subject, cause) == NULL) {
        LIST_ADD(allowances, Allowance, g_strdup(question), g_strdup(subject), cause, places);
    }
}

/* A static variable still held something, which may or may not be a leak. */
static bool doubts_what_is_kept(const Outcome *outcome) {
    return outcome->review != NULL && (outcome->review->cause == CAUSE_KEPT_FOR_FREE ||
                                       outcome->review->cause == CAUSE_KEPT_AND_CHARGED);
}

static void allow_leaks(GPtrArray *allowances, const char *question, const TestRun *run) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (doubts_what_is_kept(outcome)) {
            allow(allowances, question, outcome->name, outcome->review->cause, 0);
        }
        FOR_EACH (const Finding, finding, outcome->findings) {
            if (finding->kind == FINDING_LEAK) {
                allow(allowances, question, outcome->name, finding->what->cause,
                      count_places(outcome, finding->what->cause));
            }
        }
    }
}

bool is_unseen_call(Cause cause) {
    return cause == CAUSE_NEVER_RECURSES || cause == CAUSE_NEVER_CALLS;
}

GPtrArray *allowances_of(const Record *reference) {
    GPtrArray *allowances = allowances_new();
    FOR_EACH (const QuestionRecord, question, reference->questions) {
        FOR_EACH (const TestRun, run, question->runs) {
            allow_leaks(allowances, question->id, run);
        }
        FOR_EACH (const Finding, breach, question->breaches) {
            if (is_unseen_call(breach->what->cause)) {
                allow(allowances, question->id, breach->what->particulars[0], breach->what->cause,
                      1);
            }
        }
    }
    return allowances;
}

/* ---- For an answer ---- */

static void excuse_outcome(const GPtrArray *allowances, const char *question, Outcome *outcome) {
    if (doubts_what_is_kept(outcome) &&
        find_allowance(allowances, question, outcome->name, outcome->review->cause) != NULL) {
        g_clear_pointer(&outcome->review, remark_unref);
    }
    for (guint i = outcome->findings->len; i-- > 0;) {
        const Cause cause = ((const Finding *)outcome->findings->pdata[i])->what->cause;
        const Allowance *allowance = find_allowance(allowances, question, outcome->name, cause);
        if (allowance != NULL && count_places(outcome, cause) <= allowance->places) {
            g_ptr_array_remove_index(outcome->findings, i);
        } else if (allowance != NULL && outcome->review == NULL) {
            outcome->review = REMARK(CAUSE_LEAKS_MORE, question);
        }
    }
}

void excuse_leaks(const GPtrArray *allowances, const char *question, const GPtrArray *outcomes) {
    FOR_EACH (Outcome, outcome, outcomes) {
        excuse_outcome(allowances, question, outcome);
    }
}

bool is_excused(const GPtrArray *allowances, const char *question, const Finding *breach) {
    return find_allowance(allowances, question, breach->what->particulars[0],
                          breach->what->cause) != NULL;
}

/* ---- Files ---- */

static void *add_allowance(void *allowances) {
    return LIST_ADD(allowances, Allowance, .places = 0);
}

static void describe_allowance(Codec *codec, void *value) {
    Allowance *allowance = value;
    code_name(codec, "question", &allowance->question);
    code_name(codec, "subject", &allowance->subject);
    code_integer(codec, "cause", (int *)&allowance->cause);
    code_integer(codec, "places", &allowance->places);
}

static void describe_allowances(Codec *codec, void *value) {
    code_list(codec, "allowances", value, describe_allowance, add_allowance, value);
}

GPtrArray *allowances_read(const char *path, GError **error) {
    g_autoptr(GPtrArray) allowances = allowances_new();
    g_autofree char *json = NULL;
    const bool is_read =
        !is_file(path) || (g_file_get_contents(path, &json, NULL, error) &&
                           (codec_read(describe_allowances, allowances, FORM_PRIVATE, json) ||
                            set_error(error, "%s is damaged", path)));
    return is_read ? g_steal_pointer(&allowances) : NULL;
}

bool allowances_write(const GPtrArray *allowances, const char *path, GError **error) {
    g_autofree char *json = codec_write(describe_allowances, allowances, FORM_PRIVATE);
    return write_file(path, json, -1, error);
}
