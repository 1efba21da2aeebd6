#include "commands/handout/hidden.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "csource/source.h"
#include "exam/ini.h"

/* The group's public tests as a list; "" if it has none. */
static char *public_tests(const Question *question, const Group *group) {
    GString *list = g_string_new(NULL);
    FOR_EACH_TEXT (test, group->tests) {
        if (!list_contains(question->hidden, test)) {
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", test);
        }
    }
    return g_string_free(list, FALSE);
}

static bool keeps_a_test(const Question *question) {
    FOR_EACH (const Group, group, question->groups) {
        g_autofree char *tests = public_tests(question, group);
        if (*tests != '\0' && group->weight > 0) {
            return true;
        }
    }
    return false;
}

static void append_group(GString *out, const Question *question, const Setting *setting) {
    FOR_EACH (const Group, group, question->groups) {
        g_autofree char *tests = public_tests(question, group);
        if (group->line == setting->line && *tests != '\0') {
            g_string_append_printf(out, "%s = %.15g: %s\n", setting->key, group->weight, tests);
        }
    }
}

static void append_section(GString *out, const Exam *exam, const Section *section) {
    const Question *question =
        g_str_equal(section->type, "question") ? exam_question(exam, section->name) : NULL;
    g_string_append_printf(out, "%s[%s%s%s]\n", out->len > 0 ? "\n" : "", section->type,
                           *section->name != '\0' ? " " : "", section->name);
    FOR_EACH (const Setting, setting, section->settings) {
        if (question != NULL && g_str_has_prefix(setting->key, "group.")) {
            append_group(out, question, setting);
        } else if (!g_str_equal(setting->key, "hidden")) {
            g_string_append_printf(out, "%s = %s\n", setting->key, setting->value);
        }
    }
}

char *public_rubric(const Exam *exam, GError **error) {
    g_autofree char *path = exam_path(exam, "subject", "exam.ini");
    FOR_EACH (const Question, question, exam->questions) {
        if (!keeps_a_test(question)) {
            set_error(error, "%s:%d: every test of %s is hidden; leave students at least one", path,
                      question->line, question->id);
            return NULL;
        }
    }
    g_autofree char *text = read_text(path, error);
    g_autoptr(GPtrArray) sections = text != NULL ? ini_parse(text, error) : NULL;
    if (sections == NULL) {
        return NULL;
    }
    GString *out = g_string_new(NULL);
    FOR_EACH (const Section, section, sections) {
        append_section(out, exam, section);
    }
    return g_string_free(out, FALSE);
}

/* Its tokens start: Test ( suite , name */
static bool is_hidden_test(const Exam *exam, const Source *source, const Item *item) {
    const Token *name = source_token(source, item->first + 4);
    FOR_EACH (const Question, question, exam->questions) {
        if (name != NULL && token_is(source_token(source, item->first), "Test") &&
            token_is(source_token(source, item->first + 2), question->suite) &&
            list_contains(question->hidden, name->text)) {
            return true;
        }
    }
    return false;
}

static bool mentions(const Source *source, const Item *user, const Item *used) {
    g_autofree char *text = source_slice(source, user->first, user->last);
    FOR_EACH (const Name, name, used->names) {
        g_autofree char *word = g_strdup_printf("\\b\\Q%s\\E\\b", name->text);
        if (user != used && g_regex_match_simple(word, text, 0, 0)) {
            return true;
        }
    }
    return false;
}

static bool serves_only(const Source *source, const Item *item, GPtrArray *removed) {
    bool is_used = false;
    FOR_EACH (const Item, user, source->items) {
        if (mentions(source, user, item)) {
            if (!g_ptr_array_find(removed, user, NULL)) {
                return false;
            }
            is_used = true;
        }
    }
    return is_used;
}

static GPtrArray *hidden_items(const Exam *exam, const Source *source) {
    GPtrArray *removed = g_ptr_array_new();
    for (guint before = G_MAXUINT; before != removed->len;) {
        before = removed->len;
        FOR_EACH (Item, item, source->items) {
            if (!g_ptr_array_find(removed, item, NULL) &&
                (is_hidden_test(exam, source, item) ||
                 (before > 0 && item->is_static && serves_only(source, item, removed)))) {
                g_ptr_array_add(removed, item);
            }
        }
    }
    return removed;
}

/* An item owns the comments above it, and one that follows it on its last line. */
static int end_of(const Source *source, const Item *item) {
    const Token *next = source_token(source, item->last + 1);
    int end = source_token(source, item->last)->end;
    FOR_EACH (const Token, comment, source->comments) {
        if (comment->line == item->last_line && (next == NULL || comment->offset < next->offset)) {
            end = MAX(end, comment->end);
        }
    }
    return end;
}

char *public_suite(const Exam *exam, const char *text) {
    g_autoptr(Source) source = source_parse(text);
    g_autoptr(GPtrArray) removed = hidden_items(exam, source);
    GString *out = g_string_new(NULL);
    int start = 0;
    FOR_EACH (const Item, item, source->items) {
        const int end = end_of(source, item);
        if (!g_ptr_array_find(removed, item, NULL)) {
            g_string_append_len(out, text + start, end - start);
        }
        start = end;
    }
    g_string_append(out, text + start);
    return g_string_free(out, FALSE);
}
