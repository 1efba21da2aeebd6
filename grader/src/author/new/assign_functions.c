#include "author/new/new_exam.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "run/plain/plain.h"

/* ---- What each suite calls ---- */

typedef struct {
    const Exercise *exercise;
    bool enters_solution; /* It goes on through the functions that it lists. */
    GPtrArray *functions;
} CallSearch;

static bool note_function(GraphWalk *walk, const char *file, const char *name) {
    const CallSearch *search = walk->data;
    const Definition *found = find_definition(walk->graph, file, name);
    const Part *home = part_defining(search->exercise, ROLE_SOLUTION, name);
    const bool is_listed = found != NULL && home != NULL && found->source == home->source &&
                           names_have(search->exercise->functions, name) &&
                           (search->enters_solution || !g_str_equal(name, "main"));
    if (is_listed) {
        names_add(search->functions, name);
    }
    return !is_listed || search->enters_solution;
}

static void add_parts(CallGraph *graph, const Exercise *exercise, PartRole role) {
    FOR_EACH (const Part, part, exercise->parts) {
        if (part->role == role && part->source != NULL) {
            call_graph_add(graph, part->name, part->source);
        }
    }
}

static Suite *suite_named(Exercise *exercise, const char *name) {
    FOR_EACH (Suite, suite, exercise->suites) {
        if (g_str_equal(suite->name, name)) {
            return suite;
        }
    }
    return LIST_ADD(exercise->suites, Suite, g_strdup(name), NULL, 0, LIST_OF(g_free),
                    LIST_OF(g_free), LIST_OF(g_free));
}

static bool starts_commands(const GPtrArray *tokens, int first, int last) {
    for (int i = first; i <= last; i++) {
        if (token_among(nth_token(tokens, i),
                        "system popen execl execlp execv execvp execve posix_spawn")) {
            return true;
        }
    }
    return false;
}

/* Whether a test, with the helpers that it has reached, starts a command and names the program. */
static bool runs_program(const Exercise *exercise, const GraphWalk *walk, const GPtrArray *tokens,
                         int first, int last) {
    g_autoptr(GPtrArray) words = LIST_OF(g_free);
    bool starts = starts_commands(tokens, first, last);
    add_quoted_words(words, tokens, first, last);
    FOR_EACH (const Definition, helper, walk->reached) {
        starts |=
            starts_commands(helper->source->tokens, helper->item->first, helper->item->last) ||
            list_contains(helper->item->mentions, "system");
        add_quoted_words(words, helper->source->tokens, helper->item->first, helper->item->last);
    }
    FOR_EACH (const char, word, words) {
        if (starts && exercise->recipe.program != NULL &&
            is_path_of_program(word, exercise->recipe.program)) {
            return part_defining(exercise, ROLE_SOLUTION, "main") != NULL;
        }
    }
    return false;
}

/* Reads from one of Criterion's macros to the end of its body, and returns the suite that it is
 * about. Its suite and its name call nothing. */
static Suite *read_test(Exercise *exercise, const Part *part, const GPtrArray *tokens, int index) {
    const int title = find_suite_name(tokens, index);
    Suite *suite = suite_named(exercise, nth_token(tokens, title)->text);
    const CallSearch search = {exercise, false, suite->calls};
    g_auto(GraphWalk) walk = walk_new(exercise->graph, note_function, &search);
    int end = skip_group(tokens, index + 1);
    end = token_is(nth_token(tokens, end), "{") ? skip_group(tokens, end) : end;
    while (++index < end) {
        if (is_identifier(nth_token(tokens, index)) && index != title && index != title + 2 &&
            !token_among(nth_token(tokens, index - 1), ". ->")) {
            walk_follow(&walk, part->name, nth_token(tokens, index)->text);
            walk_finish(&walk);
        }
    }
    if (runs_program(exercise, &walk, tokens, title, MIN(end, (int)tokens->len) - 1)) {
        names_add(suite->calls, "main");
        names_add(exercise->functions, "main");
    }
    return suite;
}

static int count_uses(const Exercise *exercise, const char *macro) {
    int uses = 0;
    FOR_EACH (const Part, part, exercise->parts) {
        for (guint i = 0; part->source != NULL && i < part->source->tokens->len; i++) {
            uses += token_is(part->source->tokens->pdata[i], macro);
        }
    }
    return uses;
}

static void read_tests(Exercise *exercise, const Part *part, const GPtrArray *tokens, int times) {
    for (int index = 0; times > 0 && index < (int)tokens->len; index++) {
        if (is_identifier(nth_token(tokens, find_suite_name(tokens, index)))) {
            read_test(exercise, part, tokens, index)->tests +=
                times * token_among(tokens->pdata[index], "Test ParameterizedTest Theory");
        }
    }
}

/* A macro of the teacher's may write tests too. */
static void read_file_of_tests(Exercise *exercise, const Part *part) {
    read_tests(exercise, part, part->source->tokens, 1);
    FOR_EACH (const Item, item, part->source->items) {
        if (item->kind == ITEM_DIRECTIVE && item->names->len > 0) {
            g_autoptr(GPtrArray) words = lex_directive(source_token(part->source, item->first));
            read_tests(exercise, part, words, count_uses(exercise, item_name(item)));
        }
    }
}

/* ---- Which function it is there for ---- */

const Suite *suite_marking(const Exercise *exercise, const char *function) {
    FOR_EACH (const Suite, suite, exercise->suites) {
        if (names_have(suite->defines, function) && suite->calls->len > 0) {
            return suite;
        }
    }
    return NULL;
}

/* `test_list_push`, `ListPushSuite` and `list_push` are all "listpush". */
static char *gist(const char *name) {
    g_autoptr(GRegex) filler = g_regex_new("_|^tests?|(tests?|suite)$", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(filler, name, -1, 0, "", 0, NULL);
    return g_ascii_strdown(bare, -1);
}

static int likeness(const Suite *suite, const char *function) {
    g_autofree char *of_suite = gist(suite->name);
    g_autofree char *of_function = gist(function);
    if (*of_suite == '\0') {
        return 0;
    }
    return g_str_equal(of_function, of_suite) + g_str_has_suffix(of_function, of_suite) +
           (strstr(of_function, of_suite) != NULL || strstr(of_suite, of_function) != NULL);
}

/* The name counts first; then having nothing to mark yet; then calling little else. */
static bool suits_better(const Suite *a, const Suite *b, const char *function) {
    const int by_name = likeness(a, function) - likeness(b, function);
    const int by_need = (a->defines->len == 0) - (b->defines->len == 0);
    return by_name != 0 ? by_name > 0 : by_need != 0 ? by_need > 0 : a->calls->len < b->calls->len;
}

static void assign(const Exercise *exercise, const char *function, int least_likeness) {
    Suite *best = NULL;
    FOR_EACH (Suite, suite, exercise->suites) {
        if (names_have(suite->calls, function) && likeness(suite, function) >= least_likeness &&
            (best == NULL || suits_better(suite, best, function))) {
            best = suite;
        }
    }
    if (best != NULL && suite_marking(exercise, function) == NULL) {
        names_add(best->defines, function);
    }
}

static guint count_callers(const Exercise *exercise, const char *function) {
    guint count = 0;
    FOR_EACH (const Suite, suite, exercise->suites) {
        count += names_have(suite->calls, function);
    }
    return count;
}

/* A suite that is left with nothing shares the function that is most particular to it. */
static void share_rarest(const Exercise *exercise, Suite *suite) {
    const char *best = (suite->calls->len > 0 ? suite->calls : exercise->functions)->pdata[0];
    FOR_EACH (const char, function, suite->calls) {
        const int by_name = likeness(suite, function) - likeness(suite, best);
        if (by_name > 0 ||
            (by_name == 0 && count_callers(exercise, function) < count_callers(exercise, best))) {
            best = function;
        }
    }
    names_add(suite->defines, best);
}

static void assign_all(const Exercise *exercise) {
    FOR_EACH (const char, function, exercise->functions) {
        assign(exercise, function, 1);
    }
    for (guint callers = 1; callers <= exercise->suites->len; callers++) {
        FOR_EACH (const char, function, exercise->functions) {
            if (count_callers(exercise, function) == callers) {
                assign(exercise, function, 0);
            }
        }
    }
    FOR_EACH (Suite, suite, exercise->suites) {
        if (suite->defines->len == 0) {
            share_rarest(exercise, suite);
        }
    }
}

/* ---- What it may rely on ---- */

static int by_first_function(const void *a, const void *b, void *functions) {
    guint places[2] = {0};
    for (int i = 0; i < 2; i++) {
        const Suite *suite = *(const Suite *const *)(i == 0 ? a : b);
        g_ptr_array_find_with_equal_func(functions, suite->defines->pdata[0], g_str_equal,
                                         &places[i]);
    }
    return (int)places[0] - (int)places[1];
}

/* Those of earlier suites, and those that its tests or the solution need. With all the others, two
 * answers could each earn points by calling the other's stand-in. */
static void find_uses(const Exercise *exercise, Suite *suite, guint place) {
    g_autoptr(GPtrArray) needed = LIST_OF(g_free);
    const CallSearch search = {exercise, true, needed};
    g_auto(GraphWalk) walk = walk_new(exercise->graph, note_function, &search);
    FOR_EACH (const char, function, suite->calls) {
        walk_follow(&walk, part_defining(exercise, ROLE_SOLUTION, function)->name, function);
    }
    walk_finish(&walk);
    FOR_EACH (const char, function, exercise->functions) {
        guint owner = 0;
        if (g_ptr_array_find(exercise->suites, suite_marking(exercise, function), &owner) &&
            !names_have(suite->defines, function) && !g_str_equal(function, "main") &&
            (owner < place || names_have(needed, function))) {
            names_add(suite->uses, function);
        }
    }
}

static bool is_id_taken(const Exercise *exercise, const char *id) {
    FOR_EACH (const Suite, suite, exercise->suites) {
        if (suite->id != NULL && g_ascii_strcasecmp(suite->id, id) == 0) {
            return true;
        }
    }
    return false;
}

/* An id starts with a letter, and differs from the others in more than letter case. */
static char *id_for(const Exercise *exercise, const Suite *suite) {
    g_autofree char *stem =
        g_strconcat(g_ascii_isalpha(*suite->name) ? "" : "q", suite->name, NULL);
    GString *id = g_string_new(stem);
    for (int number = 2; is_id_taken(exercise, id->str); number++) {
        g_string_printf(id, "%s_%d", stem, number);
    }
    return g_string_free(id, FALSE);
}

bool assign_functions(Exercise *exercise, GError **error) {
    add_parts(exercise->graph, exercise, ROLE_SOLUTION);
    add_parts(exercise->graph, exercise, ROLE_TEST);
    FOR_EACH (const Part, part, exercise->parts) {
        if (part->role == ROLE_TEST && part->source != NULL) {
            read_file_of_tests(exercise, part);
        }
    }
    bool has_calls = false;
    for (guint i = exercise->suites->len; i-- > 0;) {
        const Suite *suite = exercise->suites->pdata[i];
        has_calls |= suite->tests > 0 && suite->calls->len > 0;
        if (suite->tests == 0) {
            g_ptr_array_remove_index(exercise->suites, i);
        }
    }
    if (!has_calls) {
        return set_error(error, exercise->suites->len > 0
                                    ? "no test calls a function of the solution"
                                    : "no file includes Criterion and has a Test(suite, name)");
    }
    assign_all(exercise);
    g_ptr_array_sort_with_data(exercise->suites, by_first_function, exercise->functions);
    FOR_EACH (Suite, suite, exercise->suites) {
        suite->id = id_for(exercise, suite);
        find_uses(exercise, suite, suite_index);
    }
    return true;
}
