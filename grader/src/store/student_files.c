#include "store/student_files.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "model/record.h"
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
    g_autofree char *json = result_to_json(result);
    g_autofree char *text = feedback_text(view);
    bool written = put_text(output, stem, ".json", json, error) &&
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

int compare_results(const void *a, const void *b) {
    return strcmp((*(ExamResult *const *)a)->student, (*(ExamResult *const *)b)->student);
}

/* A teacher's own copy of a result lies under another name than the one it was given. */
static bool is_in_place(const ExamResult *result, const char *file_name) {
    g_autofree char *stem = g_strndup(file_name, strlen(file_name) - strlen(".json"));
    g_autofree char *suffixed = suffixed_name(result->student);
    return g_str_equal(stem, result->student) || g_str_equal(stem, suffixed);
}

static ExamResult *result_at(const char *exam_folder, const char *name) {
    g_autofree char *path = join_path(exam_folder, name);
    g_autofree char *json = NULL;
    return is_file(path) && g_file_get_contents(path, &json, NULL, NULL) ? result_from_json(json)
                                                                         : NULL;
}

ExamResult *stored_result(const char *exam_folder, const char *student, GError **error) {
    g_autofree char *safe = safe_name(student);
    g_autofree char *suffixed = suffixed_name(student);
    FOR_EACH_TEXT (stem, TEXTS(suffixed, safe)) {
        g_autofree char *name = student_file(stem, ".json");
        g_autoptr(ExamResult) result = result_at(exam_folder, name);
        if (result != NULL && g_str_equal(result->student, student)) {
            return g_steal_pointer(&result);
        }
    }
    set_error(error, "the result of %s in %s has gone or is damaged: run `examiner grade` again",
              student, exam_folder);
    return NULL;
}

void visit_stored_results(const char *exam_folder, void (*visit)(ExamResult *result, void *data),
                          void *data) {
    g_autofree char *folder = join_path(exam_folder, "students");
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autoptr(ExamResult) result =
            g_str_has_suffix(name, ".json") ? result_at(folder, name) : NULL;
        if (result != NULL && is_in_place(result, name)) {
            visit(g_steal_pointer(&result), data);
        }
    }
}

static void collect(ExamResult *result, void *results) {
    g_ptr_array_add(results, result);
}

GPtrArray *stored_results(const char *exam_folder) {
    GPtrArray *results = LIST_OF(result_free);
    visit_stored_results(exam_folder, collect, results);
    g_ptr_array_sort(results, compare_results);
    return results;
}

GStrv marked_exams(const char *results_folder) {
    g_auto(GStrv) names = list_folder(results_folder);
    g_autoptr(GStrvBuilder) exams = g_strv_builder_new();
    FOR_EACH_TEXT (name, names) {
        g_autofree char *students = join_path(results_folder, name, "students");
        if (is_folder(students)) {
            g_strv_builder_add(exams, name);
        }
    }
    return g_strv_builder_end(exams);
}

/* Calls `act` on each file of a stored result that is there. */
static bool for_files_of(OutputDir *output, const char *student,
                         bool act(OutputDir *, const char *, GError **), GError **error) {
    g_autofree char *suffixed = suffixed_name(student);
    g_autofree char *json = student_file(suffixed, ".json");
    g_autofree char *path = join_path(output->folder, json);
    g_autofree char *stem = is_file(path) ? g_strdup(suffixed) : safe_name(student);
    g_autofree char *pictures = student_file(stem, ".pictures");
    g_autofree char *folder = join_path(output->folder, pictures);
    g_auto(GStrv) names = list_folder(folder);
    bool is_done = true;
    FOR_EACH_TEXT (name, names) {
        g_autofree char *picture = join_path(pictures, name);
        is_done = is_done && act(output, picture, error);
    }
    FOR_EACH_TEXT (ending, TEXTS(".txt", ".html", ".json")) {
        g_autofree char *name = student_file(stem, ending);
        is_done = is_done && act(output, name, error);
    }
    return is_done;
}

bool set_student_aside(OutputDir *output, const char *student, GError **error) {
    return for_files_of(output, student, output_dir_set_aside, error);
}

static bool adopt(OutputDir *output, const char *name, GError **error G_GNUC_UNUSED) {
    output_dir_adopt(output, name);
    return true;
}

static void adopt_result(ExamResult *result, void *output) {
    for_files_of(output, result->student, adopt, NULL);
    FOR_EACH_TEXT (name, TEXTS("grades.csv", "grades-fr.csv", "index.html", "similar.html",
                               "feedback.zip", "worksheet.csv")) {
        output_dir_adopt(output, name);
    }
    result_free(result);
}

OutputDir *open_class_dir(const char *exam_folder) {
    OutputDir *output = output_dir_open(exam_folder);
    if (!output->is_listed) {
        visit_stored_results(exam_folder, adopt_result, output);
    }
    return output;
}

GPtrArray *results_lacking(const OutputDir *output, const GPtrArray *students) {
    g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const char, student, students) {
        g_autofree char *suffixed = suffixed_name(student);
        g_hash_table_add(present, student_file(student, ".json"));
        g_hash_table_add(present, student_file(suffixed, ".json"));
    }
    GPtrArray *lacking = LIST_OF(g_free);
    FOR_EACH_FILE (node, output->earlier) {
        const char *name = g_tree_node_key(node);
        if (g_str_has_suffix(name, ".json") && !g_hash_table_contains(present, name)) {
            g_autoptr(ExamResult) result = result_at(output->folder, name);
            if (result == NULL || !result->hand_in->is_absent) {
                g_ptr_array_add(lacking, g_strdup(name));
            }
        }
    }
    return lacking;
}
