#include "exam/rule_checks.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "csource/source.h"
#include "csource/standard.h"

static bool declares(const char *path, const char *name) {
    g_autofree char *text = has_c_suffix(path) ? read_text(path, NULL) : NULL;
    g_autoptr(Source) source = source_parse(text != NULL ? text : "");
    FOR_EACH (const Item, item, source->items) {
        if (item_declares(item, name) != NULL) {
            return true;
        }
    }
    return false;
}

static bool folder_declares(const Exam *exam, const char *relative, const char *name) {
    g_autofree char *folder = exam_path(exam, "student_template", relative);
    g_auto(GStrv) files = list_folder(folder);
    FOR_EACH_TEXT (file, files) {
        g_autofree char *path = join_path(folder, file);
        if (declares(path, name)) {
            return true;
        }
    }
    return false;
}

/* Some of the C library is macros, which is_in_c_library does not find. */
static bool is_function(const Exam *exam, const char *name) {
    return is_in_c_library(name) || is_iso_name(name) || g_str_equal(name, "alloca") ||
           exam_question_defining(exam, name) != NULL || folder_declares(exam, "given", name) ||
           folder_declares(exam, NULL, name);
}

static bool check_name(const Exam *exam, const Question *question, RuleKind kind, const char *name,
                       GError **error) {
    const int line = question->rules[kind].line;
    const Token word = {.text = (char *)name, .end = (int)strlen(name)};
    if (kind >= RULE_RECURSIVE) {
        return list_contains(question->defines, name) ||
               set_error(error,
                         "%d: %s takes functions that its question defines, and %s has no %s", line,
                         RULE_SETTINGS[kind], question->id, name);
    }
    if (is_keyword(&word) || !is_function(exam, name)) {
        return set_error(error,
                         "%d: neither the C library nor this exam has a function \"%s\": write its "
                         "bare name. For loops there is rule.no_loops",
                         line, name);
    }
    const Rule *forbidden = &question->rules[RULE_FORBID];
    return kind != RULE_MUST_CALL || forbidden->names == NULL ||
           !list_contains(forbidden->names, name) ||
           set_error(error, "%d: %s must call %s, which line %d forbids", line, question->id, name,
                     forbidden->line);
}

static bool check_rule(const Exam *exam, const Question *question, RuleKind kind, GError **error) {
    const Rule *rule = &question->rules[kind];
    if (!question_is_code(question)) {
        return set_error(error, "%d: rules are for questions of the kind code or program",
                         rule->line);
    }
    if (rule->names[0] == NULL && (kind == RULE_FORBID || kind == RULE_MUST_CALL)) {
        return set_error(error, "%d: name the functions after the cost, like `%s = 0.5: qsort`",
                         rule->line, RULE_SETTINGS[kind]);
    }
    FOR_EACH_TEXT (name, rule->names) {
        if (!check_name(exam, question, kind, name, error)) {
            return false;
        }
    }
    return true;
}

bool check_rule_settings(const Exam *exam, GError **error) {
    FOR_EACH (const Question, question, exam->questions) {
        for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
            if (question->rules[kind].names != NULL && !check_rule(exam, question, kind, error)) {
                return false;
            }
        }
    }
    return true;
}
