#include "report/student_files.h"

#include "base/files.h"
#include "base/list.h"
#include "report/feedback.h"

#include <stdio.h>
#include <unistd.h>

enum { LONGEST_STEM = 100 };

struct StudentFiles {
    char *folder;
    GHashTable *stems; /* From folded() to the stem. */
};

StudentFiles *student_files_new(const char *exam_folder) {
    StudentFiles *files = g_new(StudentFiles, 1);
    files->folder = join_path(exam_folder, "students");
    files->stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return files;
}

void student_files_free(StudentFiles *files) {
    g_free(files->folder);
    g_hash_table_unref(files->stems);
    g_free(files);
}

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

static const char *claim_stem(StudentFiles *files, const char *student) {
    g_autofree char *safe = safe_name(student);
    g_autofree char *key = folded(safe);
    const bool is_free = g_str_equal(safe, student) && !g_hash_table_contains(files->stems, key);
    char *stem = is_free ? g_strdup(safe) : suffixed_name(student);
    g_hash_table_insert(files->stems, folded(stem), stem);
    return stem;
}

static char *path_of(const StudentFiles *files, const char *stem, const char *ending) {
    return g_strconcat(files->folder, "/", stem, ending, NULL);
}

static bool write_case_pictures(const char *folder, const json_t *question, const json_t *test,
                                json_t *written, GError **error) {
    const char *side = NULL;
    json_t *picture = NULL;
    json_object_foreach (json_object_get(test, "pictures"), side, picture) {
        g_autofree char *label =
            g_strconcat(get_text(question, "id"), "-", get_text(test, "name"), NULL);
        g_autofree char *safe = safe_name(label);
        g_autofree char *name = g_strdup_printf("%s-%s.png", safe, side);
        g_autofree char *path = join_path(folder, name);
        gsize size = 0;
        g_autofree guchar *png = g_base64_decode(json_string_value(picture), &size);
        set_flag(written, name, true);
        if (!write_file(path, png, (gssize)size, error)) {
            return false;
        }
    }
    return true;
}

static void prune_pictures(const char *folder, const json_t *kept) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        const bool is_ours =
            g_str_has_suffix(name, "-actual.png") || g_str_has_suffix(name, "-expected.png");
        if (is_ours && !get_flag(kept, name)) {
            g_autofree char *path = join_path(folder, name);
            remove(path);
        }
    }
    if (json_object_size(kept) == 0) {
        rmdir(folder);
    }
}

static bool write_pictures(const char *folder, const json_t *result, GError **error) {
    json_auto_t *written = json_object();
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        FOR_EACH_JSON (test, json_object_get(question, "cases")) {
            if (!write_case_pictures(folder, question, test, written, error)) {
                return false;
            }
        }
    }
    prune_pictures(folder, written);
    return true;
}

/* The JSON is written first and removed last: it is how the other files are known to be ours. */
const char *student_files_write(StudentFiles *files, const json_t *result, const GString *page,
                                GError **error) {
    const char *stem = claim_stem(files, get_text(result, "student"));
    g_autofree char *json_path = path_of(files, stem, ".json");
    g_autofree char *text_path = path_of(files, stem, ".txt");
    g_autofree char *page_path = path_of(files, stem, ".html");
    g_autofree char *pictures = path_of(files, stem, ".pictures");
    g_autofree char *text = feedback_text(result);
    const bool written = write_json(json_path, result, error) &&
                         write_file(text_path, text, -1, error) &&
                         write_file(page_path, page->str, (gssize)page->len, error) &&
                         write_pictures(pictures, result, error);
    return written ? stem : NULL;
}

json_t *student_files_read(const StudentFiles *files, const char *stem) {
    g_autofree char *path = path_of(files, stem, ".json");
    return is_file(path) ? json_load_file(path, 0, NULL) : NULL;
}

/* A teacher's own copy of a result lies under another name than the one it was given. */
static bool is_stale(const StudentFiles *files, const char *stem) {
    g_autofree char *key = folded(stem);
    const char *current = g_hash_table_lookup(files->stems, key);
    if (g_strcmp0(current, stem) == 0) {
        return false;
    }
    json_auto_t *result = student_files_read(files, stem);
    const char *student = get_text(result, "student");
    g_autofree char *suffixed = suffixed_name(student);
    json_auto_t *namesake = current != NULL ? student_files_read(files, current) : NULL;
    return get_number(result, "format") > 0 && !json_equal(result, namesake) &&
           (g_str_equal(stem, student) || g_str_equal(stem, suffixed));
}

static void remove_student(const StudentFiles *files, const char *stem) {
    static const char *const endings[] = {".txt", ".html", ".json", NULL};
    g_autofree char *pictures = path_of(files, stem, ".pictures");
    prune_pictures(pictures, NULL);
    FOR_EACH_TEXT (ending, endings) {
        g_autofree char *path = path_of(files, stem, ending);
        remove(path);
    }
}

void student_files_prune(const StudentFiles *files) {
    g_auto(GStrv) names = list_folder(files->folder);
    FOR_EACH_TEXT (name, names) {
        if (g_str_has_suffix(name, ".json")) {
            g_autofree char *stem = g_strndup(name, strlen(name) - strlen(".json"));
            if (is_stale(files, stem)) {
                remove_student(files, stem);
            }
        }
    }
}

char *student_link(const char *stem) {
    g_autofree char *escaped = g_uri_escape_string(stem, NULL, FALSE);
    return g_strconcat("students/", escaped, ".html", NULL);
}
