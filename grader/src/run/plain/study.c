#include "run/plain/plain.h"

#include "base/files.h"
#include "base/list.h"

typedef struct {
    PlainTest *test;
    const Exam *exam;
} Study;

int find_suite_name(const GPtrArray *tokens, int index) {
    const Token *macro = nth_token(tokens, index);
    if (!token_is(nth_token(tokens, index + 1), "(")) {
        return -1;
    }
    if (token_among(macro, "ParameterizedTest Theory")) { /* These have their parameters first. */
        return find_outside(tokens, index + 2, (int)tokens->len, ",") + 1;
    }
    return token_among(macro, "Test TestSuite ParameterizedTestParameters TheoryDataPoints")
               ? index + 2
               : -1;
}

bool is_part_of_test(const Source *source, const Item *item, const char *suite, const char *name) {
    const int place = find_suite_name(source->tokens, item->first);
    return token_is(source_token(source, place), suite) &&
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

void add_quoted_words(GPtrArray *words, const GPtrArray *tokens, int first, int last) {
    for (int i = first; i <= last; i++) {
        const Token *token = tokens->pdata[i];
        if (token->kind == TOKEN_STRING && *token->text == '"' && !token->unclosed) {
            g_autofree char *text = g_strndup(token->text + 1, strlen(token->text) - 2);
            g_auto(GStrv) parts = g_strsplit_set(text, " <>|;&=()'\"\\", -1);
            g_ptr_array_add(words, g_steal_pointer(&text));
            for (guint part = 0; parts[0] != NULL && parts[1] != NULL && parts[part] != NULL;
                 part++) {
                g_ptr_array_add(words, g_strdup(parts[part]));
            }
        } else if (token->kind == TOKEN_DIRECTIVE && directive_matches(token, "^define")) {
            g_autoptr(GPtrArray) inner = lex_directive(token);
            add_quoted_words(words, inner, 0, (int)inner->len - 1);
        }
    }
}

bool is_path_of_program(const char *word, const char *program) {
    const char *slash = strrchr(word, '/');
    return slash != NULL && g_str_equal(slash + 1, program) && *word != '/' &&
           !strstr(word, "..") && !strpbrk(word, " %");
}

static void note_strings(const Study *study, const GPtrArray *tokens, int first, int last) {
    g_autoptr(GPtrArray) words = LIST_OF(g_free);
    add_quoted_words(words, tokens, first, last);
    FOR_EACH (const char, word, words) {
        note_path(study, word);
        FOR_EACH (const Program, program, study->exam->programs) {
            if (study->exam->has_processes && is_path_of_program(word, program->name)) {
                names_add(study->test->programs, word);
            }
        }
    }
}

static void start_at(GraphWalk *walk, const Copy *copy, const Item *item) {
    note_strings(walk->data, copy->source->tokens, item->first, item->last);
    walk_from(walk, &(Definition){copy->name, copy->source, .item = item});
}

static bool note_call(GraphWalk *walk, const char *file G_GNUC_UNUSED, const char *name) {
    const Study *study = walk->data;
    const bool is_answer = exam_question_defining(study->exam, name) != NULL;
    if (is_answer) {
        names_add(study->test->calls, name);
    }
    return !is_answer;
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
    const Study study = {test, exam};
    g_autoptr(CallGraph) graph = graph_of_copies(texts, EDGES_MENTIONED);
    g_auto(GraphWalk) walk = walk_new(graph, note_call, &study);
    test->expects_exit |= names_exit_code(home->source, own);
    start_at(&walk, home, own);
    FOR_EACH (const Copy, copy, texts) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (sets_up(copy->source, item, test)) {
                start_at(&walk, copy, item);
            }
        }
    }
    walk_finish(&walk);
    FOR_EACH (const Definition, helper, walk.reached) {
        note_strings(&study, helper->source->tokens, helper->item->first, helper->item->last);
    }
}
