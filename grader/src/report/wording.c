#include "report/wording.h"

#include "base/text.h"

enum { LONGEST_QUOTE = 200 };

typedef struct {
    const char *key, *label;
} Label;

static const char *look_up(const Label *labels, const char *key) {
    while (labels->key != NULL && !g_str_equal(labels->key, key)) {
        labels++;
    }
    return labels->label;
}

bool earned_everything(const json_t *question) {
    const double out_of = get_number(question, "out_of");
    return out_of > 0 ? round_points(get_number(question, "points")) >= round_points(out_of)
                      : text_is(question, "state", "passed");
}

const char *state_label(const json_t *question) {
    static const Label labels[] = {
        {"passed", "passed"},        {"partial", "partly right"},    {"todo", "to do"},
        {"missing", "file missing"}, {"broken", "does not compile"}, {NULL, "failed"},
    };
    if (json_object_get(question, "override") != NULL) {
        return "set by the teacher";
    }
    const bool only_leaks =
        get_number(question, "leak_penalty") > 0 &&
        get_number(question, "points") + get_number(question, "leak_penalty") + 0.002 >
            get_number(question, "out_of");
    return only_leaks ? "memory leak" : look_up(labels, get_text(question, "state"));
}

const char *finding_label(const json_t *finding) {
    static const Label labels[] = {
        {"error", "Compile error"},     {"warning", "Warning"},   {"build", "Build problem"},
        {"memory", "Memory error"},     {"leak", "Memory leak"},  {"crash", "Crash"},
        {"indentation", "Indentation"}, {"comments", "Comments"}, {NULL, "Note"},
    };
    return look_up(labels, get_text(finding, "kind"));
}

char *finding_place(const json_t *finding) {
    const char *file = get_text(finding, "file");
    const int line = (int)get_number(finding, "line");
    return *file != '\0' && line > 0 ? g_strdup_printf("%s:%d", file, line) : g_strdup(file);
}

static char *line_of(const char *text, int number) {
    for (int line = 1; line < number && text != NULL; line++) {
        text = strchr(text, '\n');
        text = text != NULL ? text + 1 : NULL;
    }
    if (text == NULL || number < 1) {
        return NULL;
    }
    g_autofree char *line = g_strstrip(g_strndup(text, strcspn(text, "\n")));
    return *line != '\0' ? one_line(line, LONGEST_QUOTE) : NULL;
}

char *finding_source_line(const json_t *result, const json_t *finding) {
    FOR_EACH_JSON (source, json_object_get(result, "sources")) {
        if (text_is(source, "name", get_text(finding, "file"))) {
            return line_of(get_text(source, "text"), (int)get_number(finding, "line"));
        }
    }
    return NULL;
}

json_t *unseen_findings(const json_t *findings, json_t *seen) {
    json_t *unseen = json_array();
    FOR_EACH_JSON (finding, findings) {
        g_autofree char *place = finding_place(finding);
        g_autofree char *key = g_strconcat(place, "\n", get_text(finding, "message"), NULL);
        if (!get_flag(seen, key)) {
            set_flag(seen, key, true);
            json_array_append(unseen, finding);
        }
    }
    return unseen;
}

const char *case_title(const json_t *test) {
    return get_text(test, text_is(test, "title", "") ? "name" : "title");
}

bool shows_cases(const json_t *question) {
    return !text_is(question, "state", "todo") && !text_is(question, "state", "missing");
}

json_t *question_remarks(const json_t *question) {
    json_t *remarks = json_array();
    json_array_extend(remarks, json_object_get(question, "notes"));
    const char *file = get_text(question, "file");
    if (text_is(question, "state", "todo") && json_array_size(remarks) == 0) {
        add_sentence(remarks, "Not started%s%s.", *file != '\0' ? ": the answer goes in " : "",
                     file);
    }
    const double leak = get_number(question, "leak_penalty");
    if (leak > 0) {
        add_sentence(remarks, "Memory that is never freed costs %s point%s here.",
                     format_points(leak).text, plural(leak));
    }
    g_autofree char *stand_ins = join_texts(json_object_get(question, "stand_ins"), ", ");
    if (*stand_ins != '\0' && shows_cases(question)) {
        add_sentence(
            remarks,
            "This was tested with the model solution's %s, so the mark does not depend on yours.",
            stand_ins);
    }
    return remarks;
}

json_t *total_remarks(const json_t *result) {
    json_t *remarks = json_array();
    const double bonus = get_number(result, "bonus");
    const double penalty = get_number(result, "penalty");
    if (bonus > 0) {
        add_sentence(remarks, "Bonus earned: %s. It counts in the total, which stops at %s.",
                     format_points(bonus).text, format_points(get_number(result, "out_of")).text);
    }
    if (penalty > 0) {
        add_sentence(remarks, "Style penalty: %s, already taken from the total.",
                     format_points(penalty).text);
    }
    if (!get_flag(result, "memory_checked") && !text_is(result, "status", "error")) {
        add_sentence(remarks, "Memory was not checked: this was marked without Valgrind.");
    }
    return remarks;
}

const char *plural(double count) {
    return count == 1 ? "" : "s";
}

char *one_line(const char *text, glong width) {
    char *line = g_strdelimit(printable(text), "\n\t", ' ');
    if (g_utf8_strlen(line, -1) > width) {
        memcpy(g_utf8_offset_to_pointer(line, width - 3), "...", sizeof "...");
    }
    return line;
}
