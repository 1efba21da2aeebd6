#include "author/new/new_exam.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "csource/standard.h"
#include "model/exam.h"

#include <fnmatch.h>

/* ---- Which file an #include means ---- */

static int fit_of(const Exercise *exercise, const Part *includer, const char *name,
                  const Part *part) {
    g_autofree char *home = g_path_get_dirname(includer->relative);
    g_autofree char *place = g_canonicalize_filename(part->relative, "/");
    int fit = 1 + g_str_has_suffix(place, name);
    for (int i = (int)exercise->recipe.include_folders->len; i >= 0; i--) {
        g_autofree char *path = join_path(
            "/", i == 0 ? home : (char *)exercise->recipe.include_folders->pdata[i - 1], name);
        g_autofree char *meant = g_canonicalize_filename(path, "/");
        fit = g_str_equal(meant, place) ? G_MAXINT - i : fit;
    }
    return fit;
}

Part *included_part(const Exercise *exercise, const Part *includer, const Token *token) {
    g_autofree char *name = included_name(token);
    g_autofree char *last =
        name != NULL && !includes_system_header(token) ? g_path_get_basename(name) : NULL;
    Part *best = NULL;
    FOR_EACH (Part, part, exercise->parts) {
        const char *slash = strrchr(part->relative, '/');
        if (last != NULL && part->source != NULL &&
            g_str_equal(slash != NULL ? slash + 1 : part->relative, last) &&
            (best == NULL ||
             fit_of(exercise, includer, name, part) > fit_of(exercise, includer, name, best))) {
            best = part;
        }
    }
    return best;
}

/* ---- What the build needs ---- */

typedef struct {
    const Exercise *exercise;
    GPtrArray *kept;     /* Part */
    GHashTable *defined; /* The public names of those, each with its Part. */
} PartSelection;

static bool is_named_in(const GPtrArray *paths, const Part *part) {
    FOR_EACH (const char, pattern, paths) {
        if (fnmatch(pattern, part->relative, FNM_PATHNAME) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_c_file(const Part *part) {
    return g_str_has_suffix(part->name, ".c");
}

static void keep(const PartSelection *selection, Part *part) {
    if (part != NULL && !g_ptr_array_find(selection->kept, part, NULL)) {
        g_ptr_array_add(selection->kept, part);
        FOR_EACH (char, name, part->exports) {
            g_hash_table_insert(selection->defined, name, part);
        }
    }
}

/* False if the paths name no source of that role. */
static bool keep_named(const PartSelection *selection, const GPtrArray *paths, PartRole role) {
    const guint before = selection->kept->len;
    FOR_EACH (Part, part, selection->exercise->parts) {
        keep(selection,
             part->role == role && (paths == NULL || (is_c_file(part) && is_named_in(paths, part)))
                 ? part
                 : NULL);
    }
    return selection->kept->len > before;
}

static bool clashes(const PartSelection *selection, const Part *part) {
    FOR_EACH (const char, name, part->exports) {
        const Part *other = g_hash_table_lookup(selection->defined, name);
        if (other != NULL && other->source != NULL &&
            source_definition(other->source, name)->kind == ITEM_FUNCTION) {
            return true;
        }
    }
    return false;
}

/* A source comes before an object, and what make builds before what lies about. */
static int merit_of(const PartSelection *selection, const Part *part) {
    const MakeRecipe *recipe = &selection->exercise->recipe;
    return 1 + 4 * is_c_file(part) + 2 * (part->role != ROLE_TEST) +
           (is_named_in(recipe->of_program, part) || is_named_in(recipe->of_tests, part));
}

static Part *best_definer(const PartSelection *selection, const char *name) {
    Part *best = NULL;
    FOR_EACH (Part, part, selection->exercise->parts) {
        if (!g_str_has_suffix(part->name, ".h") && names_have(part->exports, name) &&
            !names_have(part->exports, "main") && !clashes(selection, part) &&
            (best == NULL || merit_of(selection, part) > merit_of(selection, best))) {
            best = part;
        }
    }
    return best;
}

static void keep_needs(const PartSelection *selection, const Part *part) {
    FOR_EACH (const Token, token, part->source->tokens) {
        keep(selection, included_part(selection->exercise, part, token));
    }
    FOR_EACH (const Item, item, part->source->items) {
        FOR_EACH_TEXT (name, item->mentions) {
            if (!g_hash_table_contains(selection->defined, name) &&
                source_definition(part->source, name) == NULL && !is_in_c_library(name)) {
                keep(selection, best_definer(selection, name));
            }
        }
    }
}

static GPtrArray *needed_parts(const Exercise *exercise) {
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    const PartSelection selection = {exercise, g_ptr_array_new(), defined};
    const MakeRecipe *recipe = &exercise->recipe;
    if (!keep_named(&selection, recipe->of_tests, ROLE_SOLUTION) &&
        !keep_named(&selection, recipe->of_program, ROLE_SOLUTION)) {
        keep_named(&selection, NULL, ROLE_SOLUTION);
    }
    FOR_EACH (Part, part, exercise->parts) {
        const bool is_main = part->role == ROLE_SOLUTION && names_have(part->exports, "main") &&
                             is_named_in(recipe->of_program, part);
        keep(&selection, is_main && !clashes(&selection, part) ? part : NULL);
    }
    if (!keep_named(&selection, recipe->of_tests, ROLE_TEST)) {
        keep_named(&selection, NULL, ROLE_TEST);
    }
    FOR_EACH (const Part, part, selection.kept) {
        if (part->source != NULL) {
            keep_needs(&selection, part);
        }
    }
    return selection.kept;
}

/* ---- Their names ---- */

static bool is_name_taken(const Exercise *exercise, const Part *part) {
    bool is_earlier = true;
    FOR_EACH (const Part, other, exercise->parts) {
        is_earlier &= other != part;
        const int rank = (part->role == ROLE_TEST) - (other->role == ROLE_TEST);
        if ((rank > 0 || (rank == 0 && is_earlier)) &&
            g_ascii_strcasecmp(other->name, part->name) == 0) {
            return true;
        }
    }
    return false;
}

/* A namesake is called after its folder too. */
static bool settle_name(const Exercise *exercise, Part *part, GError **error) {
    g_autofree char *home = g_path_get_dirname(part->relative);
    g_autofree char *folder =
        g_strcanon(g_path_get_basename(home), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    while (is_name_taken(exercise, part)) {
        g_autofree char *name = part->name;
        part->name = g_strconcat(folder, "_", name, NULL);
    }
    return g_regex_match_simple("^[\\w.+-]+\\z", part->name, G_REGEX_RAW, 0) ||
           set_error(error, "%s: name it with letters, digits, dots, dashes and _ only",
                     part->path);
}

bool select_parts(Exercise *exercise, GError **error) {
    g_autoptr(GPtrArray) kept = needed_parts(exercise);
    for (guint i = 0; i < exercise->parts->len;) {
        const Part *part = exercise->parts->pdata[i];
        if (g_ptr_array_find(kept, part, NULL)) {
            i++;
            continue;
        }
        if (is_c_file(part)) {
            names_add(exercise->left_out, part->relative);
        }
        g_ptr_array_remove_index(exercise->parts, i);
    }
    FOR_EACH (Part, part, exercise->parts) {
        if (!settle_name(exercise, part, error)) {
            return false;
        }
    }
    return true;
}
