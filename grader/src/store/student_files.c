#include "store/student_files.h"

#include "base/files.h"
#include "base/list.h"
#include "model/record.h"
#include "report/feedback.h"
#include "store/stored_class.h"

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

static bool put_picture(OutputDir *output, const char *stem, const char *label, const char *side,
                        const char *base64, GError **error) {
    if (base64 == NULL) {
        return true;
    }
    g_autofree char *safe = safe_name(label);
    g_autofree char *name = g_strdup_printf("students/%s.pictures/%s-%s.png", stem, safe, side);
    gsize size = 0;
    g_autofree guchar *png = g_base64_decode(base64, &size);
    return output_dir_put(output, name, png, size, error);
}

static bool put_text(OutputDir *output, const char *stem, const char *ending, const char *text,
                     GError **error) {
    g_autofree char *name = student_file(stem, ending);
    return output_dir_put(output, name, text, strlen(text), error);
}

bool put_student_files(OutputDir *output, const char *stem, const ExamResult *result,
                       const StudentView *view, const GString *page, GError **error) {
    g_autofree char *json = result != NULL ? result_to_json(result) : NULL;
    g_autofree char *text = feedback_text(view);
    bool written = (json == NULL || put_text(output, stem, ".json", json, error)) &&
                   put_text(output, stem, ".txt", text, error) &&
                   put_text(output, stem, ".html", page->str, error);
    FOR_EACH (const Mark, mark, view->marks) {
        FOR_EACH (const Outcome, outcome, mark->outcomes) {
            g_autofree char *label = g_strconcat(mark->id, "-", outcome->name, NULL);
            written =
                written &&
                put_picture(output, stem, label, "actual", outcome->actual_picture, error) &&
                put_picture(output, stem, label, "expected", outcome->expected_picture, error);
        }
    }
    return written;
}

GStrv marked_exams(const char *results_folder) {
    g_auto(GStrv) names = list_folder(results_folder);
    g_autoptr(GStrvBuilder) exams = g_strv_builder_new();
    FOR_EACH_TEXT (name, names) {
        g_autofree char *students = join_path(results_folder, name, "students");
        g_autofree char *store = join_path(results_folder, name, STORE_FOLDER);
        if (is_folder(students) || is_folder(store)) {
            g_strv_builder_add(exams, name);
        }
    }
    return g_strv_builder_end(exams);
}

bool is_stem_of(const char *stem, const char *student) {
    g_autofree char *suffixed = suffixed_name(student);
    return g_str_equal(stem, student) || g_str_equal(stem, suffixed);
}

GPtrArray *files_of_student(const char *exam_folder, const char *student) {
    g_autofree char *suffixed = suffixed_name(student);
    g_autofree char *json = student_file(suffixed, ".json");
    g_autofree char *path = join_path(exam_folder, json);
    g_autofree char *stem = is_file(path) ? g_strdup(suffixed) : safe_name(student);
    g_autofree char *pictures = student_file(stem, ".pictures");
    g_autofree char *folder = join_path(exam_folder, pictures);
    g_auto(GStrv) names = list_folder(folder);
    GPtrArray *files = LIST_OF(g_free);
    FOR_EACH_TEXT (name, names) {
        g_ptr_array_add(files, join_path(pictures, name));
    }
    FOR_EACH_TEXT (ending, TEXTS(".txt", ".html", ".json")) {
        g_ptr_array_add(files, student_file(stem, ending));
    }
    return files;
}
