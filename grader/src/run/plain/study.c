#include "run/plain/study.h"

#include "base/files.h"
#include "base/list.h"
#include "run/plain/test_files.h"

typedef struct {
    PlainTest *test;
    const Exam *exam;
    GPtrArray *names; /* All that it has led to so far. */
} Study;

bool is_part_of_test(const Source *source, const Item *item, const char *suite, const char *name) {
    const Token *macro = source_token(source, item->first);
    int place = item->first + 2;
    /* These two have their parameters first. */
    for (int depth = 0; token_among(macro, "ParameterizedTest Theory") && place < item->last;) {
        const Token *token = source_token(source, place++);
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0 && token_is(token, ",")) {
            break;
        }
    }
    return token_among(macro, "Test ParameterizedTest ParameterizedTestParameters Theory "
                              "TheoryDataPoints") &&
           token_is(source_token(source, place), suite) &&
           token_is(source_token(source, place + 2), name);
}

/* Of "tests/data/%d.txt", that is tests/data if the exam's tests have a file or folder `data`. */
static void note_path(const Study *study, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) start = g_string_new(NULL);
    FOR_EACH_TEXT (part, parts) {
        if (*part == '\0' || g_str_equal(part, "..")) {
            return;
        }
        g_autofree char *file = exam_path(study->exam, "tests", part);
        g_string_append_printf(start, "%s%s", start->len > 0 ? "/" : "", part);
        const bool is_graders = g_strv_contains(TEXTS(".", "blank", "solutions"), part);
        if (!is_graders && !has_c_suffix(part) && g_file_test(file, G_FILE_TEST_EXISTS)) {
            names_add(study->test->data, start->str);
            return;
        }
    }
}

static void note_strings(const Study *study, const GPtrArray *tokens, int first, int last) {
    for (int i = first; i <= last; i++) {
        const Token *token = tokens->pdata[i];
        if (token->kind == TOKEN_STRING && *token->text == '"' && !token->unclosed) {
            g_autofree char *path = g_strndup(token->text + 1, strlen(token->text) - 2);
            note_path(study, path);
        } else if (token->kind == TOKEN_DIRECTIVE && directive_matches(token, "^define")) {
            g_autoptr(GPtrArray) words = lex_directive(token);
            note_strings(study, words, 0, (int)words->len - 1);
        }
    }
}

static void follow(const Study *study, const Source *source, const Item *item) {
    if (item != NULL) {
        note_strings(study, source->tokens, item->first, item->last);
        FOR_EACH_TEXT (name, item->mentions) {
            names_add(study->names, name);
        }
    }
}

/* A name means the test's own file's if that has one. */
static void follow_name(const Study *study, const char *name, const Copy *home,
                        const GPtrArray *texts) {
    const Item *own = source_definition(home->source, name);
    follow(study, home->source, own);
    FOR_EACH (const Copy, copy, texts) {
        follow(study, copy->source, own == NULL ? source_definition(copy->source, name) : NULL);
    }
}

static bool names_exit_code(const Source *source, const Item *item) {
    for (int i = item->first; i < (item->kind == ITEM_FUNCTION ? item->body : item->last); i++) {
        if (token_is(source_token(source, i), "exit_code")) {
            return true;
        }
    }
    return false;
}

static bool sets_up(const Source *source, const Item *item, const PlainTest *test) {
    return is_part_of_test(source, item, test->suite, test->name) ||
           (token_is(source_token(source, item->first), "TestSuite") &&
            token_is(source_token(source, item->first + 2), test->suite));
}

void study_test(PlainTest *test, const Exam *exam, const GPtrArray *texts) {
    const Copy *home = find_copy(texts, test->file);
    const Item *own = home != NULL ? item_on_line(home->source, test->line) : NULL;
    if (own == NULL) {
        return;
    }
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    const Study study = {test, exam, names};
    test->expects_exit |= names_exit_code(home->source, own);
    follow(&study, home->source, own);
    FOR_EACH (const Copy, copy, texts) {
        FOR_EACH (const Item, item, copy->source->items) {
            follow(&study, copy->source, sets_up(copy->source, item, test) ? item : NULL);
        }
    }
    FOR_EACH (const char, name, names) {
        if (exam_question_defining(exam, name) != NULL) {
            names_add(test->calls, name);
        } else {
            follow_name(&study, name, home, texts);
        }
    }
}
