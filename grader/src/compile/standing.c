#include "compile/standing.h"

#include "base/files.h"
#include "compile/answers.h"
#include "compile/library.h"

static char *without_spaces(const char *text) {
    GString *kept = g_string_new(NULL);
    for (; text != NULL && *text != '\0'; text++) {
        if (!g_ascii_isspace(*text)) {
            g_string_append_c(kept, *text);
        }
    }
    return g_string_free(kept, FALSE);
}

static const char *state_of_text(const Workshop *shop, const Question *question) {
    const SourceFile *file = submission_file(shop->submission, question->file);
    if (file == NULL) {
        return "missing";
    }
    g_autofree char *path = exam_blank_path(shop->exam, question->file);
    g_autofree char *template = read_text(path, NULL);
    g_autofree char *blank = without_spaces(template);
    g_autofree char *written = without_spaces(file->text);
    return g_str_equal(blank, written) ? "todo" : "ready";
}

static bool is_placeholder(const Copy *copy, const Copy *template, const char *name) {
    const Item *item = source_definition(copy->source, name);
    const Item *blank = source_definition(template->source, name);
    if (item == NULL || blank == NULL) {
        return item == blank && g_str_equal(copy->source->text, template->source->text);
    }
    return items_equal(copy->source, item, template->source, blank);
}

static const char *state_of_definition(const Workshop *shop, const Question *question) {
    const Copy *copy = find_copy(shop->copies, question->file);
    const Copy *template = find_copy(shop->templates, question->file);
    if (copy == NULL || copy->is_fallback) {
        return "missing";
    }
    FOR_EACH_TEXT (name, question->defines) {
        if (template == NULL || !is_placeholder(copy, template, name)) {
            return "ready";
        }
    }
    return "todo";
}

/* The Answers that a question is made of. */
static GPtrArray *answers_of(const Workshop *shop, const Question *question) {
    GPtrArray *answers = g_ptr_array_new();
    if (question->kind == KIND_PROGRAM) {
        g_ptr_array_add(answers, answer_for(shop, question, "main"));
        return answers;
    }
    FOR_EACH_TEXT (name, question->defines) {
        g_ptr_array_add(answers, answer_for(shop, question, name));
    }
    return answers;
}

static const char *state_of_code(const Workshop *shop, const Question *question) {
    g_autoptr(GPtrArray) answers = answers_of(shop, question);
    guint stubs = 0;
    guint absent = 0;
    FOR_EACH (const Answer, answer, answers) {
        stubs += answer->is_stub;
        absent += answer->home == NULL;
    }
    if (absent == answers->len && find_copy(shop->copies, question->file) == NULL) {
        return "missing";
    }
    return stubs > 0 && stubs == answers->len ? "todo" : "ready";
}

static const char *state_of(const Workshop *shop, const Question *question) {
    switch (question->kind) {
    case KIND_TEXT:
        return state_of_text(shop, question);
    case KIND_DEFINITION:
        return state_of_definition(shop, question);
    default:
        return state_of_code(shop, question);
    }
}

void judge_text(Workshop *shop) {
    FOR_EACH (const Question, question, shop->exam->questions) {
        const bool is_wanted = shop->only == NULL || shop->only == question;
        if (question->kind == KIND_QUALITY || !is_wanted) {
            continue;
        }
        json_t *entry = json_pack("{s:s, s:[], s:[], s:[]}", "state", state_of(shop, question),
                                  "findings", "reaches", "prerequisites");
        json_object_set_new(shop->questions, question->id, entry);
        if (text_is(entry, "state", "missing")) {
            g_autofree char *message = g_strconcat(question->file, " was not handed in", NULL);
            add_finding(ensure_list(entry, "findings"), finding_new("error", NULL, 0, message));
        }
    }
}

static bool is_explained(const Workshop *shop, const Answer *answer) {
    FOR_EACH (const Loss, loss, shop->losses) {
        if (g_strv_contains((const char *const *)loss->names, answer->name) &&
            answer->home != NULL && g_str_equal(loss->file, answer->home->name)) {
            return true;
        }
    }
    return false;
}

/* Text too broken to be read as a function is probably the answer, if it names it. */
static void explain_absence(Workshop *shop, const Answer *answer) {
    Loss *absence = add_loss(shop, answer->file, NULL, answer->name);
    FOR_EACH (const Loss, loss, shop->losses) {
        if (loss->names[0] == NULL && g_str_equal(loss->file, answer->file) &&
            g_strv_contains((const char *const *)loss->mentions, answer->name)) {
            json_array_extend(absence->findings, loss->findings);
        }
    }
    add_cause(shop, absence, 0,
              "%s is not defined in %s: check its spelling, and that it is not in a comment",
              answer->name, answer->file);
    add_sentence(shop->reviews, "%s: %s is not defined.", answer->file, answer->name);
    shop->whole &= !g_str_equal(answer->name, "main");
}

void judge_objects(Workshop *shop) {
    FOR_EACH (const Question, question, shop->exam->questions) {
        json_t *entry = entry_of(shop, question);
        if (!wants_code(shop, question) || !text_is(entry, "state", "ready")) {
            continue;
        }
        g_autoptr(GPtrArray) answers = answers_of(shop, question);
        guint lost = 0;
        FOR_EACH (const Answer, answer, answers) {
            lost += !is_usable(shop, answer);
            if (!is_usable(shop, answer) && !is_explained(shop, answer)) {
                explain_absence(shop, answer);
            }
        }
        if (lost > 0 && lost == answers->len) {
            set_text(entry, "state", "broken");
        }
    }
}
