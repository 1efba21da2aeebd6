#include "commands/student_files.h"

#include "base/files.h"
#include "base/list.h"
#include "report/feedback.h"

enum { LONGEST_STEM = 100 };

/* A name as the file systems of Windows and macOS compare it. */
static char *folded(const char *stem) {
    g_autofree char *valid = g_utf8_make_valid(stem, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

static bool is_windows_device(const char *name) {
    const gsize length = strcspn(name, ".");
    return length <= 4 && g_regex_match_simple("^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\\.|$)", name,
                                               G_REGEX_CASELESS, 0);
}

static char *safe_name(const char *name) {
    GString *safe = g_string_new(*name == '\0' || is_windows_device(name) ? "_" : "");
    for (; *name != '\0' && safe->len < LONGEST_STEM; name = g_utf8_next_char(name)) {
        const gunichar character = g_utf8_get_char(name);
        const char *banned = safe->len == 0 ? "/\\:*?\"<>|~.- " : "/\\:*?\"<>|~";
        const bool is_safe = g_unichar_isprint(character) && strchr(banned, *name) == NULL;
        g_string_append_unichar(safe, is_safe ? character : '_');
    }
    return g_string_free(safe, FALSE);
}

/* The suffix comes from the name alone, so a late classmate does not change it. */
static char *suffixed_name(const char *name) {
    g_autofree char *safe = safe_name(name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%s~%.10s", safe, digest);
}

char *claim_stem(GHashTable *taken, const char *student) {
    g_autofree char *safe = safe_name(student);
    const bool is_free = g_str_equal(safe, student) && g_hash_table_add(taken, folded(safe));
    return is_free ? g_strdup(safe) : suffixed_name(student);
}

char *student_file(const char *stem, const char *ending) {
    return g_strconcat("students/", stem, ending, NULL);
}

static bool put_picture(Shelf *shelf, const char *stem, const char *label, const char *side,
                        const char *base64, GError **error) {
    if (base64 == NULL) {
        return true;
    }
    g_autofree char *safe = safe_name(label);
    g_autofree char *name = g_strdup_printf("students/%s.pictures/%s-%s.png", stem, safe, side);
    gsize size = 0;
    g_autofree guchar *png = g_base64_decode(base64, &size);
    return shelf_put(shelf, name, png, size, error);
}

static bool put_text(Shelf *shelf, const char *stem, const char *ending, const char *text,
                     GError **error) {
    g_autofree char *name = student_file(stem, ending);
    return shelf_put(shelf, name, text, strlen(text), error);
}

bool put_student_files(Shelf *shelf, const char *stem, const Result *result, const GString *page,
                       GError **error) {
    g_autofree char *json = result_to_json(result);
    g_autofree char *text = feedback_text(result);
    bool written = put_text(shelf, stem, ".json", json, error) &&
                   put_text(shelf, stem, ".txt", text, error) &&
                   put_text(shelf, stem, ".html", page->str, error);
    FOR_EACH (const Mark, mark, result->marks) {
        FOR_EACH (const Outcome, outcome, mark->outcomes) {
            g_autofree char *label = g_strconcat(mark->id, "-", outcome->name, NULL);
            written = written &&
                      put_picture(shelf, stem, label, "actual", outcome->actual_picture, error) &&
                      put_picture(shelf, stem, label, "expected", outcome->expected_picture, error);
        }
    }
    return written;
}

static int compare_students(const void *a, const void *b) {
    return strcmp((*(Result *const *)a)->student, (*(Result *const *)b)->student);
}

/* A teacher's own copy of a result lies under another name than the one it was given. */
static bool is_in_place(const Result *result, const char *file_name) {
    g_autofree char *stem = g_strndup(file_name, strlen(file_name) - strlen(".json"));
    g_autofree char *suffixed = suffixed_name(result->student);
    return g_str_equal(stem, result->student) || g_str_equal(stem, suffixed);
}

GPtrArray *stored_results(const char *exam_folder) {
    g_autofree char *folder = join_path(exam_folder, "students");
    g_auto(GStrv) names = list_folder(folder);
    GPtrArray *results = LIST_OF(result_free);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *json = NULL;
        if (g_str_has_suffix(name, ".json") && is_file(path) &&
            g_file_get_contents(path, &json, NULL, NULL)) {
            g_autoptr(Result) result = result_from_json(json);
            if (result != NULL && is_in_place(result, name)) {
                g_ptr_array_add(results, g_steal_pointer(&result));
            }
        }
    }
    g_ptr_array_sort(results, compare_students);
    return results;
}

guint count_absent(const Shelf *shelf, const GPtrArray *students) {
    g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const char, student, students) {
        g_autofree char *suffixed = suffixed_name(student);
        g_hash_table_add(present, student_file(student, ".json"));
        g_hash_table_add(present, student_file(suffixed, ".json"));
    }
    guint absent = 0;
    FOR_EACH_FILE (node, shelf->earlier) {
        const char *name = g_tree_node_key(node);
        absent += g_str_has_suffix(name, ".json") && !g_hash_table_contains(present, name);
    }
    return absent;
}
