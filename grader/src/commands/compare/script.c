#include "commands/compare/script.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

enum { LONGEST_SCRIPT = 1 << 18 };

static char *first_case(const Exam *exam, const Question *question) {
    g_autofree char *folder = exam_cases_folder(exam, question);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        if (g_str_has_suffix(name, ".in")) {
            return join_path(folder, name);
        }
    }
    return NULL;
}

char *default_script(const Exam *exam, const Program *program) {
    g_autofree char *name = g_strdup_printf("scripts/%s.txt", program->name);
    g_autofree char *path = exam_path(exam, "tests", name);
    if (is_file(path)) {
        return g_steal_pointer(&path);
    }
    FOR_EACH (const Question, question, exam->questions) {
        if (question->kind == KIND_PROGRAM && question->program == program) {
            return first_case(exam, question);
        }
    }
    return NULL;
}

/* Takes "70 70", "70,70", "(70; 70)" and "click at 70, 70", with or without a # comment. */
static char *read_clicks(const char *path, const char *text, GError **error) {
    g_autoptr(GRegex) click = g_regex_new(
        "(?i)^(?:>?\\s*click(?: at)?)?[\\s(\"]*(-?[0-9]{1,9})[\\s,;\"]+(-?[0-9]{1,9})[\\s)\",;]*$",
        0, 0, NULL);
    g_autoptr(GString) clicks = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        lines[i][strcspn(lines[i], "#")] = '\0';
        g_auto(GStrv) parts = g_regex_split(click, g_strstrip(lines[i]), 0);
        if (g_strv_length(parts) >= 3) {
            g_string_append_printf(clicks, "%s %s\n", parts[1], parts[2]);
        } else if (*lines[i] != '\0') {
            set_error(error, "%s:%d: write one click on a line, as its x and y in pixels: 70 170",
                      path, i + 1);
            return NULL;
        }
    }
    return g_strdup(clicks->str);
}

char *read_script(const char *path, bool holds_clicks, GError **error) {
    if (path != NULL && !is_file(path)) {
        set_error(error, "there is no file %s. INPUT names a file that holds what to %s", path,
                  holds_clicks ? "click" : "type");
        return NULL;
    }
    g_autofree char *text = path != NULL ? read_text(path, error) : g_strdup("");
    if (text != NULL && strlen(text) > LONGEST_SCRIPT) {
        set_error(error, "%s is past the limit of %d kB for an input", path, LONGEST_SCRIPT >> 10);
        return NULL;
    }
    return text != NULL && holds_clicks ? read_clicks(path, text, error) : g_steal_pointer(&text);
}
