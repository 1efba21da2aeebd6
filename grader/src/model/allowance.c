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
                                       const char *subject, MessageId id) {
    FOR_EACH (const Allowance, allowance, allowances) {
        if (allowance->id == id && g_str_equal(allowance->question, question) &&
            g_str_equal(allowance->subject, subject)) {
            return allowance;
        }
    }
    return NULL;
}

static int count_places(const Outcome *outcome, MessageId id) {
    g_autoptr(GPtrArray) places = LIST_OF(g_free);
    FOR_EACH (const Finding, finding, outcome->findings) {
        if (finding->what->id == id) {
            g_autofree char *place =
                g_strdup_printf("%s:%d", finding->file ? finding->file : "", finding->line);
            names_add(places, place);
        }
    }
    return (int)places->len;
}

/* ---- From the reference ---- */

static void allow(GPtrArray *allowances, const char *question, const char *subject, MessageId id,
                  int places) {
    if (find_allowance(allowances, question, subject, id) == NULL) {
        LIST_ADD(allowances, Allowance, g_strdup(question), g_strdup(subject), id, places);
    }
}

/* A static variable still held something, which may or may not be a leak. */
static bool doubts_what_is_kept(const Outcome *outcome) {
    return outcome->review != NULL && (outcome->review->id == MSG_KEPT_FOR_FREE ||
                                       outcome->review->id == MSG_KEPT_AND_CHARGED);
}

static void allow_leaks(GPtrArray *allowances, const char *question, const TestRun *run,
                        bool need_not_free) {
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        if (doubts_what_is_kept(outcome)) {
            allow(allowances, question, outcome->name, outcome->review->id, 0);
        }
        FOR_EACH (const Finding, finding, outcome->findings) {
            if (finding->kind == FINDING_LEAK) {
                allow(allowances, question, outcome->name, finding->what->id,
                      need_not_free && finding->what->id == MSG_NEVER_FREED
                          ? ANY_PLACES
                          : count_places(outcome, finding->what->id));
            }
        }
    }
}

bool is_unseen_call(MessageId id) {
    return id == MSG_NEVER_RECURSES || id == MSG_NEVER_CALLS;
}

GPtrArray *allowances_of(const Exam *exam, const Record *reference, bool never_frees) {
    GPtrArray *allowances = allowances_new();
    FOR_EACH (const QuestionRecord, question, reference->questions) {
        FOR_EACH (const TestRun, run, question->runs) {
            allow_leaks(allowances, question->id, run,
                        never_frees && exam_question(exam, question->id)->kind == KIND_PROGRAM);
        }
        FOR_EACH (const Finding, violation, question->violations) {
            if (is_unseen_call(violation->what->id)) {
                allow(allowances, question->id, violation->what->arguments[0], violation->what->id,
                      1);
            }
        }
    }
    return allowances;
}

/* ---- For an answer ---- */

static void excuse_outcome(const GPtrArray *allowances, const char *question, Outcome *outcome) {
    if (doubts_what_is_kept(outcome) &&
        find_allowance(allowances, question, outcome->name, outcome->review->id) != NULL) {
        g_clear_pointer(&outcome->review, message_unref);
    }
    for (guint i = outcome->findings->len; i-- > 0;) {
        const MessageId id = ((const Finding *)outcome->findings->pdata[i])->what->id;
        const Allowance *allowance = find_allowance(allowances, question, outcome->name, id);
        if (allowance != NULL && count_places(outcome, id) <= allowance->places) {
            g_ptr_array_remove_index(outcome->findings, i);
        } else if (allowance != NULL && outcome->review == NULL) {
            outcome->review = MESSAGE(MSG_LEAKS_MORE, question);
        }
    }
}

void excuse_leaks(const GPtrArray *allowances, const char *question, const GPtrArray *outcomes) {
    FOR_EACH (Outcome, outcome, outcomes) {
        excuse_outcome(allowances, question, outcome);
    }
}

bool is_excused(const GPtrArray *allowances, const char *question, const Finding *violation) {
    return find_allowance(allowances, question, violation->what->arguments[0],
                          violation->what->id) != NULL;
}

/* ---- Files ---- */

static void *add_allowance(void *allowances) {
    return LIST_ADD(allowances, Allowance, .places = 0);
}

static void describe_allowance(Codec *codec, void *value) {
    Allowance *allowance = value;
    code_name(codec, "question", &allowance->question);
    code_name(codec, "subject", &allowance->subject);
    code_integer(codec, "cause", (int *)&allowance->id);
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
