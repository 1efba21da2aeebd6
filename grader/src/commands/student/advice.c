#include "commands/student/advice.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/source.h"
#include "report/wording.h"

enum { BAR_WIDTH = 30 };

typedef enum { NOT_URGENT, BONUS_TO_DO, POLISHING, TO_DO, FAILING, BROKEN } Urgency;

static Urgency urgency_of(const json_t *question, const Exam *exam) {
    if (earned_everything(question)) {
        return NOT_URGENT;
    }
    if (exam_question(exam, get_text(question, "id"))->kind == KIND_QUALITY) {
        return POLISHING;
    }
    if (text_is(question, "state", "todo")) {
        return get_flag(question, "bonus") ? BONUS_TO_DO : TO_DO;
    }
    return text_is(question, "state", "broken") ? BROKEN : FAILING;
}

/* A question cannot pass before what it relies on does. */
static const json_t *first_prerequisite(const json_t *result, const json_t *question) {
    const json_t *id = json_array_get(json_object_get(question, "prerequisites"), 0);
    FOR_EACH_JSON (other, json_object_get(result, "questions")) {
        if (json_equal(json_object_get(other, "id"), id) && !earned_everything(other)) {
            return other;
        }
    }
    return question;
}

static const json_t *most_urgent(const json_t *result, const Exam *exam) {
    const json_t *next = NULL;
    Urgency highest = NOT_URGENT;
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        if (urgency_of(question, exam) > highest) {
            highest = urgency_of(question, exam);
            next = question;
        }
    }
    return next;
}

const json_t *next_question(const json_t *result, const Exam *exam) {
    return first_prerequisite(result, most_urgent(result, exam));
}

/* Takes ownership of the text, which is already safe to print. */
static void print_paragraph(char *text) {
    if (*text != '\0') {
        say("\n");
        print_folded(text);
    }
    g_free(text);
}

static void print_remarks(const json_t *result) {
    json_auto_t *remarks = json_array();
    json_array_extend(remarks, json_object_get(result, "warnings"));
    json_array_extend(remarks, json_object_get(result, "reasons"));
    FOR_EACH_JSON (remark, remarks) {
        say("%sNote: %s\n", remark_index == 0 ? "\n" : "", json_string_value(remark));
    }
}

/* Whether a line of the question's file is outside the answers to other questions. */
static bool concerns(const json_t *result, const Exam *exam, const json_t *question,
                     const json_t *finding) {
    const char *file = get_text(question, "file");
    const Question *own = exam_question(exam, get_text(question, "id"));
    FOR_EACH_JSON (entry, json_object_get(result, "sources")) {
        if (own != NULL && text_is(entry, "name", file) && text_is(finding, "file", file)) {
            g_autoptr(Source) source = source_parse(get_text(entry, "text"));
            const int token = source_token_at(source, (int)get_number(finding, "line"), G_MAXINT);
            const Item *item = source_item_of(source, token);
            const char *name = item != NULL ? item_name(item) : "";
            return list_contains(own->defines, name) || exam_question_defining(exam, name) == NULL;
        }
    }
    return false;
}

/* The compiler often warns of the very mistake that a test has found. Its other warnings, and the
 * findings on style, wait for V=1. */
static void print_findings(const json_t *result, const Exam *exam, const json_t *failure,
                           FeedbackStyle style) {
    json_auto_t *seen = json_object();
    json_decref(unseen_findings(json_object_get(failure, "findings"), seen));
    json_auto_t *unseen = unseen_findings(json_object_get(result, "findings"), seen);
    json_auto_t *shown = json_array();
    g_autofree char *notes = join_texts(json_object_get(result, "reasons"), "\n");
    int warnings = 0;
    FOR_EACH_JSON (finding, unseen) {
        const bool is_warning = text_is(finding, "kind", "warning");
        const bool is_news = text_is(finding, "kind", "build") &&
                             strstr(notes, get_text(finding, "message")) == NULL;
        if (style.raw || is_news || (is_warning && concerns(result, exam, failure, finding))) {
            json_array_append(shown, finding);
        } else {
            warnings += is_warning;
        }
    }
    print_paragraph(feedback_findings(result, shown, style));
    if (warnings > 0) {
        say("\nThe compiler has %d%s warning%s. Add V=1 to the command to read %s.\n", warnings,
            json_array_size(shown) > 0 ? " more" : "", plural(warnings),
            warnings == 1 ? "it" : "them");
    }
}

static void print_progress(const json_t *result) {
    int done = 0;
    int count = 0;
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        count += !get_flag(question, "bonus");
        done += !get_flag(question, "bonus") && earned_everything(question);
    }
    g_autofree char *bar = g_strnfill(BAR_WIDTH, '-');
    memset(bar, '#', count > 0 ? BAR_WIDTH * done / count : 0);
    say("[%s] %d of %d questions done\n", bar, done, count);
}

static void print_next(const json_t *next, const Work *work) {
    const Question *question = exam_question(work->exam, get_text(next, "id"));
    say("Next%s: %s, %s", question->bonus ? ", for the bonus" : "", question->id, question->title);
    if (question->file != NULL) {
        g_autofree char *path = join_path(work->path, question->file);
        g_autofree char *shown = is_file(path) ? shown_path(path) : g_strdup(question->file);
        say(", in %s", shown);
    }
    say(".\n");
    if (question->hints[0] != NULL) {
        say("Stuck? make hint Q=%s\n", question->id);
    }
}

static void print_next_step(const json_t *result, const Work *work, const Question *only) {
    const json_t *next = next_question(result, work->exam);
    say("\n");
    if (only == NULL) {
        print_progress(result);
    }
    if (next != NULL) {
        print_next(next, work);
    } else if (only != NULL) {
        say("%s is done. See what is left with: make check\n", only->id);
    } else {
        say("Everything is done. Pack your work with: make submit\n");
    }
}

void warn_of_missing_blank(const Work *work) {
    if (lacks_blank_copy(work)) {
        const char *name = work->exam->name;
        say("\nNote: whatever is written in student_template/%s reads \"to do\", because the "
            "grader\n"
            "has no untouched copy to compare it with. Either put the untouched template's files\n"
            "in tests/%s/blank/, or work in a copy of the folder and add DIR=that/copy.\n",
            name, name);
    }
}

void print_advice(const json_t *result, const Work *work, const Question *only,
                  FeedbackStyle style) {
    say("%s (%s)\n", work->exam->title, work->exam->name);
    print_paragraph(feedback_table(result, style));
    print_remarks(result);
    const json_t *urgent = most_urgent(result, work->exam);
    const json_t *failure = urgent != NULL && !text_is(urgent, "state", "todo") ? urgent : NULL;
    if (failure != NULL) {
        print_paragraph(feedback_question(result, failure, style));
    }
    print_findings(result, work->exam, failure, style);
    print_next_step(result, work, only);
    warn_of_missing_blank(work);
}
