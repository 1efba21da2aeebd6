#include "desk/pile.h"

#include "base/list.h"
#include "base/text.h"
#include "csource/lexer.h"
#include "report/wording.h"

enum { MOST_TESTS_NAMED = 2 };

/* What answers must share: strings that are put in order and joined. */
typedef struct {
    GPtrArray *keys;
    GPtrArray *labels;
} Traits;

static void add_trait(GPtrArray *list, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_trait(GPtrArray *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *trait = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    names_add(list, trait);
}

/* ---- Mends: the tokens that change ---- */

static bool same_token(const GPtrArray *a, guint in_a, const GPtrArray *b, guint in_b) {
    return token_is(a->pdata[in_a], ((const Token *)b->pdata[in_b])->text);
}

static Stretch stretch_of(const GPtrArray *tokens, guint head, guint tail) {
    if (head + tail == tokens->len) {
        return (Stretch){0, 0};
    }
    const Token *first = tokens->pdata[head];
    const Token *last = tokens->pdata[tokens->len - tail - 1];
    return (Stretch){first->offset, last->end};
}

void mend_difference(const Mend *mend, Stretch *before, Stretch *after) {
    g_autoptr(GPtrArray) old = lex(mend->before);
    g_autoptr(GPtrArray) new = lex(mend->after);
    const guint shorter = MIN(old->len, new->len);
    guint head = 0;
    guint tail = 0;
    while (head < shorter && same_token(old, head, new, head)) {
        head++;
    }
    while (head + tail < shorter &&
           same_token(old, old->len - tail - 1, new, new->len - tail - 1)) {
        tail++;
    }
    *before = stretch_of(old, head, tail);
    *after = stretch_of(new, head, tail);
}

/* Its tokens, spaced alike however they were typed. */
static char *spelling(const char *line, Stretch stretch, bool with_strings) {
    g_autofree char *text = g_strndup(line + stretch.start, stretch.end - stretch.start);
    g_autoptr(GPtrArray) tokens = lex(text);
    GString *words = g_string_new(NULL);
    const Token *previous = NULL;
    FOR_EACH (const Token, token, tokens) {
        const bool is_joined = previous == NULL || token_among(previous, "( [ . -> ! &") ||
                               token_among(token, "( ) [ ] . -> , ; ++ --");
        const bool is_prose =
            token->kind == TOKEN_COMMENT || (token->kind == TOKEN_STRING && !with_strings);
        g_string_append_printf(words, "%s%s", is_joined ? "" : " ",
                               is_prose ? "\"…\"" : token->text);
        previous = token;
    }
    return g_string_free(words, FALSE);
}

/* A string can be wrong in many ways, so only what it should have been tells mends apart. */
static void add_mend(const Traits *traits, const Mend *mend) {
    Stretch before;
    Stretch after;
    mend_difference(mend, &before, &after);
    g_autofree char *old = spelling(mend->before, before, false);
    g_autofree char *new = spelling(mend->after, after, false);
    g_autofree char *exact = spelling(mend->after, after, true);
    const char *kind = mend->is_slip ? "Slip" : "Typo";
    add_trait(traits->keys, "mend %d %s\t%s", mend->is_slip, old, exact);
    if (*old == '\0' || *new == '\0') {
        add_trait(traits->labels, "%s: %s%s is %s", kind, old, new,
                  *old == '\0' ? "missing" : "in the way");
    } else {
        add_trait(traits->labels, "%s: %s → %s", kind, old, new);
    }
}

/* ---- Failures ---- */

/* Two compile errors are alike if they say the same, wherever they are. */
static void add_findings(const Traits *traits, const GPtrArray *findings) {
    FOR_EACH (const Finding, finding, findings) {
        if (finding->kind == FINDING_ERROR) {
            add_trait(traits->keys, "error %s", finding->what->text);
            break;
        }
    }
    FOR_EACH (const Finding, finding, findings) {
        if (finding->kind == FINDING_MEMORY || finding->kind == FINDING_LEAK ||
            finding->kind == FINDING_CRASH || finding->kind == FINDING_TIMEOUT ||
            finding->kind == FINDING_RULE) {
            add_trait(traits->keys, "finding %d", finding->kind);
            add_trait(traits->labels, "%s", finding_label(finding));
        }
    }
}

static void label_failures(const Traits *traits, const GPtrArray *failed, guint tests) {
    if (failed->len == tests && tests > 1) {
        add_trait(traits->labels, "Fails every check");
    } else if (failed->len > 0) {
        g_autoptr(GString) label = g_string_new("Fails");
        for (guint i = 0; i < MIN(failed->len, MOST_TESTS_NAMED); i++) {
            g_string_append_printf(label, "%s “%s”", i > 0 ? "," : "",
                                   outcome_title(failed->pdata[i]));
        }
        if (failed->len > MOST_TESTS_NAMED) {
            g_string_append_printf(label, " and %u more", failed->len - MOST_TESTS_NAMED);
        }
        add_trait(traits->labels, "%s", label->str);
    }
}

/* That every test fails says nothing of the idea behind it. So unless a finding explains
 * it, such answers must also go wrong with the same message. */
static void add_failures(const Traits *traits, const Mark *mark) {
    g_autoptr(GPtrArray) failed = g_ptr_array_new();
    FOR_EACH (Outcome, outcome, mark->outcomes) {
        if (outcome->status == OUTCOME_FAILED) {
            g_ptr_array_add(failed, outcome);
            add_trait(traits->keys, "test %s %s", outcome->name,
                      format_points(outcome->share).text);
        }
        add_findings(traits, outcome->findings);
    }
    const Outcome *first = failed->len > 0 ? failed->pdata[0] : NULL;
    if (first != NULL && failed->len == mark->outcomes->len && first->findings->len == 0 &&
        first->message != NULL) {
        add_trait(traits->keys, "message %s", first->message->text);
    }
    label_failures(traits, failed, mark->outcomes->len);
}

Pile *pile_for(const Mark *mark) {
    if (mark == NULL) {
        return g_memdup2(&(Pile){g_strdup("none"), g_strdup("No mark"), PILE_BLANK, 0},
                         sizeof(Pile));
    }
    static const char *const untested[MARK_PASSED + 1] = {[MARK_MISSING] = "File missing",
                                                          [MARK_TODO] = "Not started",
                                                          [MARK_BROKEN] = "Does not compile"};
    g_autoptr(GPtrArray) keys = LIST_OF(g_free);
    g_autoptr(GPtrArray) labels = LIST_OF(g_free);
    const Traits traits = {keys, labels};
    if (untested[mark->state] != NULL) {
        add_trait(keys, "state %d", mark->state);
        add_trait(labels, "%s", untested[mark->state]);
    }
    FOR_EACH (const Mend, mend, mark->mends) {
        add_mend(&traits, mend);
    }
    if (shows_outcomes(mark) && count_slips(mark) == 0) { /* A slip explains every failure. */
        add_findings(&traits, mark->findings);
        add_failures(&traits, mark);
    }
    const bool is_right = labels->len == 0 && mark->state == MARK_PASSED;
    if (labels->len == 0) {
        add_trait(labels, "Passes every check%s", is_right ? "" : ", and loses points even so");
    }
    add_trait(keys, "points %s", format_points(mark->tested_points).text);
    g_ptr_array_sort(keys, compare_texts);
    const Pile pile = {names_joined(keys, "\n"), names_joined(labels, " · "),
                       is_right               ? PILE_RIGHT
                       : shows_outcomes(mark) ? PILE_FAULTY
                                              : PILE_BLANK,
                       0};
    return g_memdup2(&pile, sizeof pile);
}

void pile_free(Pile *pile) {
    g_free(pile->key);
    g_free(pile->label);
    g_free(pile);
}
