#include "model/decision.h"

#include "base/dates.h"
#include "base/error.h"
#include "base/list.h"
#include "base/text.h"

#include <math.h>

enum { CHANGE_FORMAT = 2, DIGEST_LENGTH = 16, LONGEST_QUOTE = 120 };
enum { MOST_AMOUNT = 100000, MOST_DAYS = 1000, LONGEST_TEXT = 20000 };

const char *const TARGET_NAMES[] = {"the submission", "the total", "the style penalty",
                                    "the late penalty"};

char *short_digest(const char *const *texts) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    FOR_EACH_TEXT (text, texts) {
        g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
    }
    return g_strndup(g_checksum_get_string(checksum), DIGEST_LENGTH);
}

Decision *decision_copy(const Decision *decision) {
    Decision *copy = g_memdup2(decision, sizeof *decision);
    char **texts[] = {&copy->student, &copy->question, &copy->item,     &copy->comment,
                      &copy->file,    &copy->text,     &copy->id,       &copy->marker,
                      &copy->time,    &copy->work,     &copy->identity, &copy->quote};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = g_strdup(*texts[i]);
    }
    copy->replaces = decision->replaces ? g_ptr_array_ref(decision->replaces) : LIST_OF(g_free);
    copy->after = decision->after ? g_ptr_array_ref(decision->after) : LIST_OF(g_free);
    return copy;
}

void decision_free(Decision *decision) {
    char *texts[] = {decision->student, decision->question, decision->item,     decision->comment,
                     decision->file,    decision->text,     decision->id,       decision->marker,
                     decision->time,    decision->work,     decision->identity, decision->quote};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    g_ptr_array_unref(decision->replaces);
    g_ptr_array_unref(decision->after);
    g_free(decision);
}

static DecisionKind matter_of(DecisionKind kind) {
    return kind == DECIDE_ADJUST ? DECIDE_POINTS : kind == DECIDE_REFUSE ? DECIDE_ACCEPT : kind;
}

bool same_matter(const Decision *a, const Decision *b) {
    return matter_of(a->kind) == matter_of(b->kind) && a->target == b->target &&
           a->line == b->line && g_strcmp0(a->question, b->question) == 0 &&
           g_strcmp0(a->student, b->student) == 0 && g_strcmp0(a->item, b->item) == 0 &&
           g_strcmp0(a->comment, b->comment) == 0 && g_strcmp0(a->file, b->file) == 0;
}

bool text_is_decided(const Decision *decision) {
    return decision->kind == DECIDE_WORDING || decision->kind == DECIDE_DEADLINE ||
           decision->kind == DECIDE_EXTENSION;
}

bool decisions_agree(const Decision *a, const Decision *b) {
    return a->kind == b->kind && (a->amount == b->amount || a->kind == DECIDE_COMMENT) &&
           (!text_is_decided(a) || g_strcmp0(a->text, b->text) == 0);
}

/* A comment on no question counts in the total. */
static Target target_of(const Decision *decision) {
    return decision->kind == DECIDE_COMMENT && decision->question == NULL ? ON_TOTAL
                                                                          : decision->target;
}

bool bears_on(const Decision *decision, Target target, const char *question) {
    return decision->kind >= DECIDE_POINTS && decision->kind <= DECIDE_COMMENT &&
           target_of(decision) == target && g_strcmp0(decision->question, question) == 0;
}

bool same_figure(const Decision *a, const Decision *b) {
    return bears_on(a, target_of(b), b->question) && bears_on(b, target_of(a), a->question);
}

bool comes_after(const Decision *later, const Decision *earlier) {
    return names_have(later->after, earlier->id);
}

/* One marker wants the answer marked as it was written, and another gives it a mark. */
static bool overrules(const Decision *set, const Decision *refusal) {
    return set->kind == DECIDE_POINTS && refusal->kind == DECIDE_REFUSE &&
           same_figure(set, refusal) && g_strcmp0(set->student, refusal->student) == 0 &&
           g_strcmp0(set->marker, refusal->marker) != 0;
}

bool are_rivals(const Decision *a, const Decision *b) {
    return (same_matter(a, b) ? !decisions_agree(a, b) : overrules(a, b) || overrules(b, a)) &&
           !comes_after(a, b) && !comes_after(b, a);
}

bool suits_a_member(const Decision *decision, GError **error) {
    return decision->kind == DECIDE_EXTENSION || decision->target == ON_TOTAL ||
           decision->target == ON_LATENESS ||
           set_error(error, "one member of a group can only have an extension, a late penalty or a "
                            "total of their own; decide the rest for the group");
}

/* ---- What each kind needs ---- */

typedef enum { NEVER, MAYBE, ALWAYS } Need;

static const struct {
    Need student, question, file, comment, text;
} NEEDS[] = {
    [DECIDE_SEEN] = {ALWAYS, MAYBE, NEVER, NEVER, NEVER},
    [DECIDE_POINTS] = {MAYBE, MAYBE, NEVER, NEVER, MAYBE},
    [DECIDE_ADJUST] = {MAYBE, MAYBE, NEVER, NEVER, MAYBE},
    [DECIDE_ACCEPT] = {ALWAYS, ALWAYS, ALWAYS, NEVER, MAYBE},
    [DECIDE_REFUSE] = {ALWAYS, ALWAYS, ALWAYS, NEVER, MAYBE},
    [DECIDE_COMMENT] = {MAYBE, MAYBE, MAYBE, ALWAYS, ALWAYS},
    [DECIDE_WORDING] = {NEVER, MAYBE, NEVER, ALWAYS, ALWAYS},
    [DECIDE_CANCEL] = {NEVER, ALWAYS, NEVER, NEVER, MAYBE},
    [DECIDE_DEADLINE] = {NEVER, NEVER, NEVER, NEVER, ALWAYS},
    [DECIDE_LATE_COST] = {NEVER, NEVER, NEVER, NEVER, MAYBE},
    [DECIDE_EXTENSION] = {ALWAYS, NEVER, NEVER, NEVER, MAYBE},
    [DECIDE_GRACE] = {NEVER, NEVER, NEVER, NEVER, MAYBE},
};

static bool meets(Need need, const char *member, const char *name, GError **error) {
    return need == MAYBE || (need == ALWAYS) == (member != NULL) ||
           set_error(error, "this decision %s %s", need == ALWAYS ? "needs a" : "takes no", name);
}

static bool has_sound_value(const Decision *decision, GError **error) {
    const bool is_signed = decision->kind == DECIDE_ADJUST || decision->comment != NULL;
    const double least = is_signed ? -MOST_AMOUNT : 0;
    if (!isfinite(decision->amount) || decision->amount < least || decision->amount > MOST_AMOUNT) {
        return set_error(error, "%s is out of range: it %s", format_points(decision->amount).text,
                         least == 0 && decision->amount < 0 ? "cannot be negative"
                                                            : "is too large");
    }
    if (decision->text != NULL && strlen(decision->text) > LONGEST_TEXT) {
        return set_error(error, "a comment may be %d bytes long at most", LONGEST_TEXT);
    }
    const bool is_date = text_is_decided(decision) && decision->kind != DECIDE_WORDING;
    return meets(NEEDS[decision->kind].text, decision->text, is_date ? "date" : "text", error) &&
           (!is_date || decision->text == NULL ||
            parse_instant(decision->text, &(Instant){0}, error));
}

bool decision_is_whole(const Decision *decision, GError **error) {
    const bool has_target = matter_of(decision->kind) == DECIDE_POINTS;
    const Need question = !has_target                       ? NEEDS[decision->kind].question
                          : decision->target == ON_QUESTION ? ALWAYS
                                                            : NEVER;
    if (!has_target && decision->target != ON_QUESTION) {
        return set_error(error, "%s can only be set or adjusted", TARGET_NAMES[decision->target]);
    }
    return meets(NEEDS[decision->kind].student, decision->student, "student", error) &&
           meets(question, decision->question, "question", error) &&
           meets(NEEDS[decision->kind].file, decision->file, "file", error) &&
           meets(NEEDS[decision->kind].comment, decision->comment, "comment", error) &&
           (decision->withdraws || has_sound_value(decision, error));
}

bool is_number_of_days(double number, GError **error) {
    return number <= MOST_DAYS ||
           set_error(error, "%s is too many days for an extension; write a date as in 2026-01-20",
                     format_points(number).text);
}

/* ---- In words ---- */

static char *subject_of(const Decision *decision) {
    const char *name =
        decision->question != NULL ? decision->question : TARGET_NAMES[decision->target];
    return decision->file != NULL
               ? g_strdup_printf("%s at %s:%d", name, decision->file, decision->line)
               : g_strconcat(name, decision->student == NULL ? " for everyone" : "", NULL);
}

static Message *withdrawal(DecisionKind kind, const char *subject) {
    switch (matter_of(kind)) {
    case DECIDE_SEEN:
        return MESSAGE(MSG_DID_REOPEN, subject);
    case DECIDE_COMMENT:
    case DECIDE_WORDING:
        return MESSAGE(MSG_DID_REMOVE_COMMENT, subject);
    case DECIDE_DEADLINE:
    case DECIDE_LATE_COST:
    case DECIDE_EXTENSION:
    case DECIDE_GRACE:
        return MESSAGE(MSG_DID_WITHDRAW_LATENESS);
    default:
        return MESSAGE(MSG_DID_WITHDRAW, subject);
    }
}

static Message *deed(const Decision *decision, const char *subject, const char *text) {
    const PointsText amount = format_points(decision->amount);
    const PointsText change = format_change(decision->amount);
    switch (decision->kind) {
    case DECIDE_SEEN:
        return MESSAGE(MSG_DID_SEE, subject);
    case DECIDE_POINTS:
        return MESSAGE(MSG_DID_SET, subject, amount.text);
    case DECIDE_ADJUST:
        return MESSAGE(MSG_DID_ADJUST, subject, change.text);
    case DECIDE_ACCEPT:
        return MESSAGE(MSG_DID_ACCEPT, subject);
    case DECIDE_REFUSE:
        return MESSAGE(MSG_DID_REFUSE, subject);
    case DECIDE_COMMENT:
        return decision->amount != 0 ? MESSAGE(MSG_DID_COMMENT_FOR, subject, change.text)
                                     : MESSAGE(MSG_DID_COMMENT, subject);
    case DECIDE_WORDING:
        return decision->amount != 0 ? MESSAGE(MSG_DID_WORD_FOR, text, change.text)
                                     : MESSAGE(MSG_DID_WORD, text);
    case DECIDE_CANCEL:
        return MESSAGE(MSG_DID_CANCEL, subject);
    case DECIDE_DEADLINE:
        return MESSAGE(MSG_DID_SET_DEADLINE, text);
    case DECIDE_LATE_COST:
        return MESSAGE(MSG_DID_PRICE_DAYS, amount.text);
    case DECIDE_GRACE:
        return MESSAGE(MSG_DID_GRANT_GRACE, amount.text);
    default:
        return *text != '\0' ? MESSAGE(MSG_DID_EXTEND_UNTIL, text)
                             : MESSAGE(MSG_DID_EXTEND, amount.text);
    }
}

char *decision_words(const Decision *decision) {
    g_autofree char *subject = subject_of(decision);
    const char *text = decision->text != NULL ? decision->text : "";
    g_autofree char *quoted =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_QUOTE));
    g_autoptr(Message) words =
        decision->withdraws ? withdrawal(decision->kind, subject) : deed(decision, subject, quoted);
    return decision->standing == STANDING_STALE && decision->out_of > 0
               ? g_strdup_printf("%s, out of %s", words->text, format_points(decision->out_of).text)
               : g_strdup(words->text);
}

char *decision_signed(const Decision *decision) {
    g_autofree char *words = decision_words(decision);
    return decision->time != NULL
               ? g_strdup_printf("%s %s (%.10s)", decision->marker, words, decision->time)
               : g_strdup_printf("%s:%d %s", decision->marker, decision->row, words);
}

/* ---- As JSON ---- */

static void *add_decision(void *decisions) {
    return list_add(decisions, decision_copy(&(Decision){0}));
}

static void describe_matter(Codec *codec, Decision *decision) {
    code_choice(codec, "kind", &decision->kind,
                TEXTS("seen", "points", "adjust", "accept", "refuse", "comment", "wording",
                      "cancel", "deadline", "late_cost", "extension", "grace"));
    codec_require(codec, codec_has(codec, "kind", true));
    if (codec_if(codec, decision->target != ON_QUESTION) && codec_has(codec, "on", true)) {
        code_choice(codec, "on", &decision->target, TEXTS("question", "total", "penalty", "late"));
    }
    code_text(codec, "student", &decision->student);
    code_text(codec, "question", &decision->question);
    code_text(codec, "item", &decision->item);
    code_text(codec, "comment", &decision->comment);
    code_text(codec, "file", &decision->file);
    if (codec_if(codec, decision->file != NULL)) {
        code_integer(codec, "line", &decision->line);
    }
    if (codec_if(codec, decision->amount != 0 || decision->kind == DECIDE_POINTS)) {
        code_number(codec, "amount", &decision->amount);
    }
    code_text(codec, "text", &decision->text);
    /* Earlier releases saved a date's first number as days besides. */
    if (decision->kind == DECIDE_EXTENSION && decision->text != NULL) {
        decision->amount = 0;
    }
}

static void describe_recorded(Codec *codec, void *value) {
    Decision *decision = value;
    describe_matter(codec, decision);
    if (codec_if(codec, decision->withdraws)) {
        code_flag(codec, "withdraws", &decision->withdraws);
    }
    code_text(codec, "work", &decision->work);
    if (codec_if(codec, decision->replaces->len > 0)) {
        code_names(codec, "replaces", decision->replaces);
    }
    if (codec_if(codec, decision->after->len > 0)) {
        code_names(codec, "after", decision->after);
    }
    code_text(codec, "identity", &decision->identity);
    if (codec_if(codec, decision->out_of > 0)) {
        code_number(codec, "out_of", &decision->out_of);
    }
    code_text(codec, "quote", &decision->quote);
    code_name(codec, "id", &decision->id);
    /* A member that was deleted must not pass for a 0, or for everyone. */
    codec_require(codec, decision->kind != DECIDE_POINTS || decision->withdraws ||
                             codec_has(codec, "amount", true));
    codec_require(codec, decision->student != NULL || decision->work == NULL);
    codec_require(codec, decision_is_whole(decision, NULL));
}

static void describe_applied(Codec *codec, void *value) {
    Decision *decision = value;
    describe_matter(codec, decision);
    code_name(codec, "marker", &decision->marker);
    code_text(codec, "time", &decision->time);
    if (codec_if(codec, decision->row > 0)) {
        code_integer(codec, "row", &decision->row);
    }
    code_choice(codec, "standing", &decision->standing, TEXTS("applied", "stale", "disputed"));
}

void code_decisions(Codec *codec, GPtrArray *decisions) {
    code_list(codec, "decisions", decisions, describe_applied, add_decision, decisions);
}

Change *change_new(void) {
    Change *change = g_new0(Change, 1);
    change->decisions = LIST_OF(decision_free);
    return change;
}

void change_free(Change *change) {
    g_free(change->id);
    g_free(change->exam);
    g_free(change->marker);
    g_free(change->time);
    g_free(change->turned_by);
    g_free(change->turned_at);
    g_ptr_array_unref(change->decisions);
    g_free(change);
}

bool change_is_undone(const Change *change) {
    return change->turn % 2 == 1;
}

static void describe_change(Codec *codec, void *value) {
    Change *change = value;
    int format = CHANGE_FORMAT;
    code_integer(codec, "format", &format);
    code_name(codec, "marker", &change->marker);
    code_name(codec, "time", &change->time);
    code_name(codec, "exam", &change->exam);
    code_name(codec, "change", &change->id);
    if (codec_if(codec, change->turn > 0)) {
        code_integer(codec, "turn", &change->turn);
    }
    code_list(codec, "decisions", change->decisions, describe_recorded, add_decision,
              change->decisions);
    codec_require(codec, format >= 1 && format <= CHANGE_FORMAT && change->turn >= 0 &&
                             change->turn < G_MAXINT);
}

char *change_to_json(const Change *change) {
    return codec_write(describe_change, change, FORM_PRIVATE);
}

Change *change_from_json(const char *json, GError **error) {
    g_autoptr(Change) change = change_new();
    g_autofree char *stray = NULL;
    if (!codec_read_strictly(describe_change, change, json, &stray)) {
        if (stray != NULL) {
            set_error(error, "\"%.40s\" is no part of a decision that this version can read",
                      stray);
        } else {
            set_error(error, "this is not a decision that this version can read");
        }
        return NULL;
    }
    FOR_EACH (Decision, decision, change->decisions) {
        decision->marker = g_strdup(change->marker);
        decision->time = g_strdup(change->time);
    }
    return g_steal_pointer(&change);
}
