#include "desk/route.h"

#include "base/encoding.h"
#include "base/list.h"
#include "base/text.h"

enum { LONGEST_TEXT = 4000 };

/* A form, while it is read for one of those whom it is for. */
typedef struct {
    const ClassIndex *index;
    const Request *request;
    const char *object;       /* What follows the verb. */
    Decision subject;         /* Its student and its question. */
    const ExamResult *result; /* NULL for everyone. */
    const Mark *mark;         /* Or NULL. */
    GPtrArray
        *standing; /* Decision: the ledger's, on that student and their members, or on everyone. */
    GPtrArray *decisions;
} FormInput;

typedef bool Verb(const FormInput *form, GError **error);

static Decision *decide(const FormInput *form, DecisionKind kind) {
    Decision *decision = list_add(form->decisions, decision_copy(&form->subject));
    decision->kind = kind;
    return decision;
}

/* With its id, by which the store knows which one is meant. */
static void repeat(const FormInput *form, const Decision *old, bool withdraws) {
    ((Decision *)list_add(form->decisions, decision_copy(old)))->withdraws = withdraws;
}

/* ---- What was typed ---- */

static char *typed(const FormInput *form, const char *field) {
    return g_strstrip(tidy_text(request_field(form->request, field)));
}

typedef struct {
    const char *field;
    DecisionKind kind;
    Target target;
} Amount;

static const Amount AMOUNTS[] = {
    {"points", DECIDE_POINTS, ON_QUESTION},       {"adjust", DECIDE_ADJUST, ON_QUESTION},
    {"total", DECIDE_POINTS, ON_TOTAL},           {"adjust_total", DECIDE_ADJUST, ON_TOTAL},
    {"penalty", DECIDE_POINTS, ON_PENALTY},       {"late_penalty", DECIDE_POINTS, ON_LATENESS},
    {"late_cost", DECIDE_LATE_COST, ON_QUESTION}, {"grace", DECIDE_GRACE, ON_QUESTION},
};

static bool read_amount(const FormInput *form, const Amount *amount, GError **error) {
    g_autofree char *text = typed(form, amount->field);
    double value = 0;
    if (*text == '\0') {
        return true;
    }
    if (!(amount->kind == DECIDE_LATE_COST ? parse_points(text, form->index->exam->out_of, &value)
          : amount->kind == DECIDE_GRACE   ? parse_quantity(text, MINUTE_UNITS, &value)
                                           : parse_number(text, &value))) {
        return refuse(error, HTTP_BAD_REQUEST, "“%.40s” is not a number.", text);
    }
    /* A penalty has one field, in which a sign adjusts. */
    const bool adjusts_penalty = amount->target >= ON_PENALTY && (*text == '+' || *text == '-');
    if (amount->kind == DECIDE_POINTS && *text == '+' && !adjusts_penalty) {
        return refuse(error, HTTP_BAD_REQUEST,
                      "“%.40s” could set or add. Leave out the +, or type it under Adjust.", text);
    }
    Decision *decision = decide(form, adjusts_penalty ? DECIDE_ADJUST : amount->kind);
    decision->target = amount->target;
    decision->amount = value;
    if (form->decisions->len > 1 &&
        same_matter(form->decisions->pdata[form->decisions->len - 2], decision)) {
        return refuse(error, HTTP_BAD_REQUEST, "Set the mark or adjust it, but not both at once.");
    }
    return true;
}

static bool read_dates(const FormInput *form, GError **error) {
    g_autofree char *deadline = typed(form, "deadline");
    g_autofree char *extension = typed(form, "extension");
    if (*deadline != '\0') {
        decide(form, DECIDE_DEADLINE)->text = g_strdup(deadline);
    }
    double days = 0;
    if (parse_quantity(extension, DAY_UNITS, &days)) {
        g_autoptr(GError) cause = NULL;
        decide(form, DECIDE_EXTENSION)->amount = days;
        return is_number_of_days(days, &cause) ||
               refuse(error, HTTP_BAD_REQUEST, "%s.", cause->message);
    }
    if (*extension != '\0') {
        decide(form, DECIDE_EXTENSION)->text = g_strdup(extension);
    }
    return true;
}

static bool check_text(const char *text, GError **error) {
    if (g_utf8_strlen(text, -1) > LONGEST_TEXT) {
        return refuse(error, HTTP_BAD_REQUEST, "A comment has at most %d characters.",
                      LONGEST_TEXT);
    }
    return strstr(text, MASKED) == NULL ||
           refuse(error, HTTP_BAD_REQUEST, "This text has a hidden name: show names to change it.");
}

/* A file is given by its number, since its name may be hidden. */
static bool read_line(const FormInput *form, Decision *comment, GError **error) {
    const GPtrArray *sources = form->result != NULL ? form->result->sources : NULL;
    guint64 file = 0;
    guint64 line = 0;
    if (sources == NULL || sources->len == 0 ||
        !g_ascii_string_to_unsigned(request_field(form->request, "file"), 10, 1, sources->len,
                                    &file, NULL) ||
        !g_ascii_string_to_unsigned(request_field(form->request, "line"), 10, 1, G_MAXINT, &line,
                                    NULL)) {
        return refuse(error, HTTP_BAD_REQUEST, "The student's files have no such line.");
    }
    comment->file = g_strdup(((const SourceFile *)sources->pdata[file - 1])->name);
    comment->line = (int)line;
    return true;
}

/* A comment's points are taken off, unless they have a +. */
static bool read_worth(const FormInput *form, Decision *comment, GError **error) {
    g_autofree char *text = typed(form, "worth");
    double value = 0;
    if (*text != '\0' && !parse_number(text, &value)) {
        return refuse(error, HTTP_BAD_REQUEST, "“%.40s” is not a number.", text);
    }
    comment->amount = *text == '+' ? value : -ABS(value);
    return true;
}

static bool read_comment(const FormInput *form, GError **error) {
    g_autofree char *text = typed(form, "text");
    if (*text == '\0') {
        return *request_field(form->request, "worth") == '\0' ||
               refuse(error, HTTP_BAD_REQUEST, "These points need a comment to go with.");
    }
    Decision *comment = decide(form, DECIDE_COMMENT);
    comment->text = g_strdup(text);
    return check_text(text, error) && read_worth(form, comment, error) &&
           (*request_field(form->request, "line") == '\0' || read_line(form, comment, error));
}

/* A member is given by their number, since their name may be hidden. */
static bool read_member(FormInput *form, GError **error) {
    const char *chosen = request_field(form->request, "member");
    const GPtrArray *members = form->result != NULL ? form->result->hand_in->members : NULL;
    guint64 number = 0;
    if (*chosen == '\0') {
        return true;
    }
    if (members == NULL || members->len < 2 ||
        !g_ascii_string_to_unsigned(chosen, 10, 1, members->len, &number, NULL)) {
        return refuse(error, HTTP_BAD_REQUEST, "This group has no such member.");
    }
    form->subject.student = ((const Member *)members->pdata[number - 1])->id;
    return true;
}

/* The comment comes first, so that a mark that is set with it is the mark. */
static bool save(const FormInput *form, GError **error) {
    FormInput own = *form;
    bool is_read = read_member(&own, error) && read_comment(&own, error);
    for (size_t i = 0; i < G_N_ELEMENTS(AMOUNTS); i++) {
        is_read = is_read && read_amount(&own, &AMOUNTS[i], error);
    }
    return is_read && read_dates(&own, error);
}

/* ---- Buttons ---- */

static bool see(const FormInput *form, GError **error G_GNUC_UNUSED) {
    decide(form, DECIDE_SEEN);
    return true;
}

static bool has_points(const FormInput *form, const Decision *comment) {
    g_autoptr(GPtrArray) wordings =
        ledger_wordings(marked_class_ledger(form->index->class), comment->comment);
    return (wordings->len > 0 ? (const Decision *)wordings->pdata[0] : comment)->amount != 0;
}

/* Back to what the tests gave, and into the queue if it came from there. On a question, the
 * comments that carry no points stay. */
static bool clear(const FormInput *form, GError **error G_GNUC_UNUSED) {
    FOR_EACH (const Decision, old, form->standing) {
        if (g_strcmp0(old->question, form->subject.question) == 0 &&
            (old->kind != DECIDE_COMMENT || old->question == NULL || has_points(form, old))) {
            repeat(form, old, true);
        }
    }
    return true;
}

static bool give_share(const FormInput *form, double share, GError **error) {
    const Question *question = class_index_question(
        form->index, class_index_position(form->index, form->subject.question));
    if (question == NULL) {
        return refuse(error, HTTP_BAD_REQUEST, "This form names no question.");
    }
    decide(form, DECIDE_POINTS)->amount = share * question->points;
    return true;
}

static bool give_all(const FormInput *form, GError **error) {
    return give_share(form, 1, error);
}

static bool give_nothing(const FormInput *form, GError **error) {
    return give_share(form, 0, error);
}

/* The object is a mend's position from 1, or is missing for all of them. */
static bool judge_mends(const FormInput *form, DecisionKind kind, GError **error) {
    const guint before = form->decisions->len;
    for (guint i = 0; form->mark != NULL && i < form->mark->mends->len; i++) {
        const Mend *mend = form->mark->mends->pdata[i];
        if (*form->object == '\0' || g_str_equal(form->object, DIGITS(i + 1))) {
            Decision *decision = decide(form, kind);
            decision->file = g_strdup(mend->file);
            decision->line = mend->line;
        }
    }
    return form->decisions->len > before ||
           refuse(error, HTTP_BAD_REQUEST, "This answer has no such mend.");
}

static bool accept_mends(const FormInput *form, GError **error) {
    return judge_mends(form, DECIDE_ACCEPT, error);
}

static bool refuse_mends(const FormInput *form, GError **error) {
    return judge_mends(form, DECIDE_REFUSE, error);
}

static bool give_comment(const FormInput *form, GError **error G_GNUC_UNUSED) {
    decide(form, DECIDE_COMMENT)->comment = g_strdup(form->object);
    return true;
}

static bool take_comment(const FormInput *form, GError **error G_GNUC_UNUSED) {
    FOR_EACH (const Decision, old, form->standing) {
        if (old->file == NULL && g_strcmp0(old->comment, form->object) == 0) {
            repeat(form, old, true);
        }
    }
    return true;
}

static bool reword(const FormInput *form, GError **error) {
    Decision *wording = decide(form, DECIDE_WORDING);
    wording->comment = g_strdup(form->object);
    wording->text = typed(form, "text");
    return check_text(wording->text, error) && read_worth(form, wording, error);
}

static bool cancel(const FormInput *form, GError **error G_GNUC_UNUSED) {
    decide(form, DECIDE_CANCEL);
    return true;
}

/* The object is the id of a decision on this student or on everyone, or of a wording. */
static bool revisit(const FormInput *form, bool withdraws, GError **error) {
    const Ledger *ledger = marked_class_ledger(form->index->class);
    g_autoptr(GPtrArray) known = ledger_standing(ledger, NULL);
    g_ptr_array_extend(known, form->standing, NULL, NULL);
    g_ptr_array_extend_and_steal(known, ledger_wordings(ledger, NULL));
    FOR_EACH (const Decision, old, known) {
        if (g_str_equal(old->id, form->object)) {
            repeat(form, old, withdraws);
            return true;
        }
    }
    return refuse(error, HTTP_CONFLICT, "That decision no longer stands.");
}

static bool keep(const FormInput *form, GError **error) {
    return revisit(form, false, error);
}

static bool drop(const FormInput *form, GError **error) {
    return revisit(form, true, error);
}

static Verb *find_verb(const char *button, GError **error) {
    static const struct {
        const char *name;
        Verb *verb;
    } verbs[] = {
        {"save", save},           {"seen", see},          {"clear", clear},
        {"full", give_all},       {"zero", give_nothing}, {"accept", accept_mends},
        {"refuse", refuse_mends}, {"give", give_comment}, {"take", take_comment},
        {"reword", reword},       {"cancel", cancel},     {"keep", keep},
        {"drop", drop},
    };
    g_autofree char *name = g_strndup(button, strcspn(button, ":"));
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (g_str_equal(name, verbs[i].name)) {
            return verbs[i].verb;
        }
    }
    refuse(error, HTTP_BAD_REQUEST, "The desk cannot do \"%.40s\".", name);
    return NULL;
}

/* ---- Whom it is for ---- */

static bool add_ticked(const ClassIndex *index, const Request *request, GPtrArray *students,
                       GError **error) {
    g_autofree const char **fields =
        (const char **)g_hash_table_get_keys_as_array(request->fields, NULL);
    FOR_EACH_TEXT (field, fields) {
        if (g_str_has_prefix(field, "with-") &&
            list_add(students, read_student(index, field + strlen("with-"), error)) == NULL) {
            return false;
        }
    }
    return students->len > 0 || refuse(error, HTTP_BAD_REQUEST, "No student is ticked.");
}

/* Nobody decides on files, or over a colleague's decision, that their screen did not show. */
static bool is_current(const FormInput *form, const Student *student, GError **error) {
    guint64 edition = 0;
    if (!g_ascii_string_to_unsigned(request_field(form->request, "edition"), 10, 0, G_MAXINT,
                                    &edition, NULL)) {
        return refuse(error, HTTP_BAD_REQUEST, "This form does not say what edition it was on.");
    }
    return (int)edition >= (student != NULL ? student->changed_in : form->index->edition) ||
           refuse(error, HTTP_CONFLICT,
                  "These results have changed since the screen was drawn. Look at them again.");
}

static GPtrArray *standing_on(const ClassIndex *index, const ExamResult *result) {
    const Ledger *ledger = marked_class_ledger(index->class);
    GPtrArray *standing = ledger_standing(ledger, result != NULL ? result->student : NULL);
    for (guint i = 0; result != NULL && i < result->hand_in->members->len; i++) {
        const Member *member = result->hand_in->members->pdata[i];
        if (member->id != NULL) {
            g_ptr_array_extend_and_steal(standing, ledger_standing(ledger, member->id));
        }
    }
    return standing;
}

GPtrArray *read_form(const ClassIndex *index, const Request *request, GError **error) {
    const char *button = request_field(request, "do");
    Verb *verb = find_verb(button, error);
    Place place;
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    if (verb == NULL || !read_place(index, request, &place, error)) {
        return NULL;
    }
    if (place.student != NULL || *request_field(request, "everyone") != '\0') {
        g_ptr_array_add(students, place.student);
    } else if (!add_ticked(index, request, students, error)) {
        return NULL;
    }
    char *id = place.question != WHOLE ? class_index_question(index, place.question)->id : NULL;
    g_autoptr(GPtrArray) decisions = LIST_OF(decision_free);
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        char *name = student != NULL ? student->name : NULL;
        const ExamResult *result = student != NULL ? class_index_outline(index, student) : NULL;
        g_autoptr(GPtrArray) standing = standing_on(index, result);
        const FormInput form = {index,
                                request,
                                strchr(button, ':') != NULL ? strchr(button, ':') + 1 : "",
                                {.student = name, .question = id},
                                result,
                                result != NULL && id != NULL ? result_mark(result, id) : NULL,
                                standing,
                                decisions};
        if (!is_current(&form, student, error) || !verb(&form, error)) {
            return NULL;
        }
    }
    if (decisions->len == 0) {
        refuse(error, HTTP_BAD_REQUEST, "There is nothing to change.");
        return NULL;
    }
    return g_steal_pointer(&decisions);
}
