#include "author/new/new_exam.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

enum { MOST_FILES = 2000, DEEPEST = 6 };

#define TEST_FOLDER "(^|/)(unit[_-]?)?tests?([_-]\\w+)?/"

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
    FOR_EACH (const Part, other, exercise->parts) {
        if (g_str_equal(other->name, name)) {
            return set_error(error, "%s and %s have the same name: rename one, or move it away",
                             other->path, path);
        }
    }
    if (!g_regex_match_simple("^[\\w.+-]+\\z", name, G_REGEX_RAW, 0)) {
        return set_error(error, "%s: name it with letters, digits, dots, dashes and _ only", path);
    }
    g_autofree char *text = read_text(path, error);
    if (text == NULL) {
        return false;
    }
    Source *source = source_parse(text);
    const bool is_test =
        includes(source, "^criterion/") ||
        g_regex_match_simple(TEST_FOLDER, relative, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    LIST_ADD(exercise->parts, Part, g_strdup(path), g_strdup(name),
             is_test ? ROLE_TEST : ROLE_SOLUTION, source);
    return true;
}

static bool is_quoted_in_a_test(const Exercise *exercise, const char *path) {
    g_autofree char *escaped = g_regex_escape_string(path, -1);
    g_autofree char *pattern = g_strdup_printf("\"(\\./)?%s\"", escaped);
    FOR_EACH (const Part, part, exercise->parts) {
        if (part->role == ROLE_TEST && part->source != NULL &&
            g_regex_match_simple(pattern, part->source->text, G_REGEX_RAW, 0)) {
            return true;
        }
    }
    return false;
}

/* A file of data goes along if a test names it, under the path by which it does. */
static void add_data(Exercise *exercise, const char *top, const char *relative) {
    for (const char *end = relative; *end != '\0'; end++) {
        if ((end == relative || end[-1] == '/') && is_quoted_in_a_test(exercise, end)) {
            LIST_ADD(exercise->parts, Part, join_path(top, relative), g_strdup(end), ROLE_TEST,
                     NULL);
        }
    }
}

/* A file that includes a test's header, where Criterion may be, is a test too. */
static void spread_test_role(Exercise *exercise) {
    FOR_EACH (const Part, header, exercise->parts) {
        g_autofree char *escaped = g_regex_escape_string(header->name, -1);
        g_autofree char *pattern = g_strdup_printf("(^|/)%s$", escaped);
        FOR_EACH (Part, part, exercise->parts) {
            if (includes(header->source, "^criterion/") && includes(part->source, pattern)) {
                part->role = ROLE_TEST;
            }
        }
    }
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
    spread_test_role(exercise);
    FOR_EACH (const char, path, paths) {
        if (!has_c_suffix(path)) {
            add_data(exercise, folder, path);
        }
    }
    return is_read;
}

/* ---- What is in them ---- */

static bool list_functions(Exercise *exercise, GError **error) {
    FOR_EACH (const Part, part, exercise->parts) {
        for (guint i = 0; part->role == ROLE_SOLUTION && i < part->source->items->len; i++) {
            const Item *item = part->source->items->pdata[i];
            const char *name = item_name(item);
            if (item->kind != ITEM_FUNCTION || item->is_static || g_str_equal(name, "main")) {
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
        if (source_definition(part->source, name) != NULL) {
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
