#include "author/new/new_exam.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/gcc.h"
#include "run/plain/plain.h"

enum { MOST_FILES = 2000, DEEPEST = 6 };

#define TEST_FOLDER "(^|/)(unit[_-]?)?tests?([_-]\\w+)?/"
#define OTHER_FRAMEWORKS                                                                           \
    "(?i)(^|/"                                                                                     \
    ")(unity|check|cmocka|cunit|basic|gtest|munit|minunit|greatest|acutest|cutest|utest|ctest)\\." \
    "h$"

/* ---- Its files ---- */

/* Adds the paths from `top` of the files under `below`, hidden ones and build folders aside. */
static void list_files(const char *top, const char *below, int depth, GPtrArray *paths) {
    g_autofree char *folder = join_path(top, below);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *relative = join_path(below, name);
        if (paths->len > MOST_FILES ||
            g_regex_match_simple("^([.#].*|build|cmake-build.*|CMakeFiles)$", name, G_REGEX_RAW,
                                 0)) {
            continue;
        }
        if (is_file(path)) {
            g_ptr_array_add(paths, g_steal_pointer(&relative));
        } else if (depth < DEEPEST) {
            list_files(top, relative, depth + 1, paths);
        }
    }
}

/* Whether it includes a header whose path matches. */
static bool includes(const Source *source, const char *pattern) {
    FOR_EACH (const Token, token, source->tokens) {
        g_autofree char *name = included_name(token);
        if (name != NULL && g_regex_match_simple(pattern, name, G_REGEX_RAW, 0)) {
            return true;
        }
    }
    return false;
}

static bool add_source(Exercise *exercise, const char *top, const char *relative, GError **error) {
    g_autofree char *path = join_path(top, relative);
    g_autofree char *name = g_path_get_basename(relative);
    g_autofree char *text = read_text(path, error);
    if (text == NULL) {
        return false;
    }
    Source *source = source_parse(text);
    const bool is_test =
        includes(source, "^criterion/") ||
        g_regex_match_simple(TEST_FOLDER, relative, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    add_part(exercise, top, relative, name, is_test ? ROLE_TEST : ROLE_SOLUTION, source);
    return true;
}

/* One that has its source beside it is only left over from a build. */
static void add_object(Exercise *exercise, const char *top, const char *relative,
                       const GPtrArray *paths) {
    g_autofree char *name = g_path_get_basename(relative);
    g_autofree char *source = g_strdup_printf("%.*sc", (int)strlen(relative) - 1, relative);
    if (names_have(paths, source)) {
        return;
    }
    const Part *part = add_part(exercise, top, relative, name, ROLE_GIVEN, NULL);
    add_defined_names(part->exports, part->path);
}

/* A test may name the file, or its folder, as "data/%d.txt" does. */
static bool is_quoted(const GPtrArray *words, const char *path) {
    FOR_EACH (const char, word, words) {
        const char *start = word + (g_str_has_prefix(word, "./") ? 2 : 0);
        const size_t length = strcspn(start, "%*");

        const bool is_start =
            memchr(start, '/', length) != NULL && strncmp(start, path, length) == 0 &&
            (start[length] != '\0' || start[length - 1] == '/' || path[length] == '/');
        if (is_start || (start[length] == '\0' && g_str_equal(start, path))) {
            return true;
        }
    }
    return false;
}

/* A file of data goes along if a test names it, under the path by which it does. */
static void add_data(Exercise *exercise, const char *top, const GPtrArray *paths) {
    g_autoptr(GPtrArray) words = LIST_OF(g_free);
    FOR_EACH (const Part, part, exercise->parts) {
        if (part->role == ROLE_TEST) {
            add_quoted_words(words, part->source->tokens, 0, (int)part->source->tokens->len - 1);
        }
    }
    FOR_EACH (const char, path, paths) {
        g_autofree char *name = g_path_get_basename(path);
        const bool is_data = !has_c_suffix(path) && !is_compiled_file(path) &&
                             g_strcmp0(name, exercise->recipe.program) != 0;
        for (const char *end = path; is_data && *end != '\0'; end++) {
            if ((end == path || end[-1] == '/') && is_quoted(words, end)) {
                add_part(exercise, top, path, end, ROLE_TEST, NULL);
            }
        }
    }
}

/* A file that includes a test's header, where Criterion may be, is a test too. */
static void spread_test_role(Exercise *exercise) {
    FOR_EACH (Part, part, exercise->parts) {
        FOR_EACH (const Token, token, part->source->tokens) {
            const Part *header = included_part(exercise, part, token);
            part->role =
                header != NULL && includes(header->source, "^criterion/") ? ROLE_TEST : part->role;
        }
    }
}

static bool check_framework(const Exercise *exercise, GError **error) {
    const Part *foreign = NULL;
    FOR_EACH (const Part, part, exercise->parts) {
        if (includes(part->source, "^criterion/")) {
            return true;
        }
        foreign = foreign == NULL && includes(part->source, OTHER_FRAMEWORKS) ? part : foreign;
    }
    return foreign == NULL ||
           set_error(error,
                     "%s is written for another test framework. Only Criterion's suites can be "
                     "imported: rewrite its tests as Test(suite, name), with cr_assert",
                     foreign->path);
}

static bool read_parts(Exercise *exercise, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = LIST_OF(g_free);
    list_files(folder, "", 0, paths);
    bool is_read = paths->len <= MOST_FILES ||
                   set_error(error, "%s has over %d files: give the folder of one exercise", folder,
                             MOST_FILES);
    FOR_EACH (const char, path, paths) {
        is_read = is_read && (!has_c_suffix(path) || add_source(exercise, folder, path, error));
        if (exercise->statement == NULL &&
            g_regex_match_simple("^readme(\\.md|\\.txt)?$", path, G_REGEX_RAW | G_REGEX_CASELESS,
                                 0)) {
            exercise->statement = join_path(folder, path);
        }
    }
    if (!is_read || !check_framework(exercise, error) ||
        !recipe_read(&exercise->recipe, folder, paths, error)) {
        return false;
    }
    spread_test_role(exercise);
    FOR_EACH (const char, path, paths) {
        if (is_compiled_file(path)) {
            add_object(exercise, folder, path, paths);
        }
    }
    if (!select_parts(exercise, error)) {
        return false;
    }
    add_data(exercise, folder, paths);
    return true;
}

/* ---- What is in them ---- */

/* A test reaches a static name by including its file. */
static bool is_reached(const Exercise *exercise, const Part *home, const char *name) {
    FOR_EACH (const Part, part, exercise->parts) {
        bool includes_home = false;
        bool mentions = false;
        for (guint i = 0;
             part->role == ROLE_TEST && part->source != NULL && i < part->source->items->len; i++) {
            const Item *item = part->source->items->pdata[i];
            includes_home |=
                included_part(exercise, part, source_token(part->source, item->first)) == home;
            mentions |= list_contains(item->mentions, name);
        }
        if (includes_home && mentions && g_str_has_suffix(home->name, ".c")) {
            return true;
        }
    }
    return false;
}

static bool list_functions(Exercise *exercise, GError **error) {
    FOR_EACH (const Part, part, exercise->parts) {
        for (guint i = 0; part->role == ROLE_SOLUTION && i < part->source->items->len; i++) {
            const Item *item = part->source->items->pdata[i];
            const char *name = item_name(item);
            if (item->is_static ? source_definition(part->source, name) != item ||
                                      !is_reached(exercise, part, name)
                                : item->kind != ITEM_FUNCTION || g_str_equal(name, "main")) {
                continue;
            }
            const Part *first = part_defining(exercise, ROLE_SOLUTION, name);
            if (first != part) {
                return set_error(error, "both %s and %s define %s: keep only the solution there",
                                 first->path, part->path, name);
            }
            names_add(exercise->functions, name);
        }
    }
    return true;
}

static bool defines_any(const Part *part, const GPtrArray *names) {
    FOR_EACH (const char, name, names) {
        if (names_have(part->exports, name)) {
            return true;
        }
    }
    return false;
}

static void find_given(Exercise *exercise) {
    FOR_EACH (Part, part, exercise->parts) {
        bool is_tested = part->role != ROLE_SOLUTION || !source_definition(part->source, "main");
        FOR_EACH (const Suite, suite, exercise->suites) {
            is_tested = is_tested || defines_any(part, suite->calls);
        }
        part->role = is_tested ? part->role : ROLE_GIVEN;
    }
}

Exercise *exercise_read(const char *folder, GError **error) {
    g_autoptr(Exercise) exercise = exercise_new();
    if (!is_folder(folder)) {
        set_error(error, "%s is not a folder", folder);
        return NULL;
    }
    if (!read_parts(exercise, folder, error) || !list_functions(exercise, error)) {
        return NULL;
    }
    if (exercise->functions->len == 0) {
        set_error(error,
                  "%s has no solution: no .c file outside the tests defines a function other than "
                  "main. For a whole program, start from `examiner new NAME --program`",
                  folder);
        return NULL;
    }
    if (!assign_functions(exercise, error)) {
        g_prefix_error(error, "%s: ", folder);
        return NULL;
    }
    find_given(exercise);
    return g_steal_pointer(&exercise);
}
