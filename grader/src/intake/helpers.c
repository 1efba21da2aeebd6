/* The student's own .c and .h files: which belong to the work, and under what name. */
#include "base/json.h"
#include "base/list.h"
#include "intake/choose.h"
#include "intake/copies.h"
#include "intake/limits.h"

enum { LONGEST_STEM = 100 };

/* How a folder stands to those from which the exam's files were taken. */
typedef enum { APART, ABOVE, BELOW, SAME } Closeness;

static Closeness closeness(const Choice *choice, const Found *file) {
    Closeness best = choice->chosen->len == 0 ? BELOW : APART;
    FOR_EACH (const Found, chosen, choice->chosen) {
        const bool below = g_str_has_prefix(file->folder, chosen->folder);
        const bool above = g_str_has_prefix(chosen->folder, file->folder);
        const Closeness to_this = (below ? BELOW : APART) + (above ? ABOVE : APART);
        best = MAX(best, to_this);
    }
    return best;
}

static bool is_included(const Choice *choice, const char *stem) {
    g_autofree char *header = g_strconcat(stem, ".h\"", NULL);
    g_autofree char *source = g_strconcat(stem, ".c\"", NULL);
    FOR_EACH (const Found, file, choice->chosen) {
        if (strcasestr(file->text, header) != NULL || strcasestr(file->text, source) != NULL) {
            return true;
        }
    }
    return false;
}

/* The folders that hold a copy of the work that was not chosen, or another exam. */
static GHashTable *find_rival_folders(const Choice *choice) {
    GHashTable *folders = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Found, file, choice->bundle->files) {
        const KnownFile *known = find_known(choice->bundle->catalog->expected, NULL, file->name);
        if (known != NULL && known->marked && choice->chosen->len > 0 &&
            closeness(choice, file) != SAME) {
            g_hash_table_add(folders, file->folder);
        }
    }
    return folders;
}

static Place worst_chosen_place(const Choice *choice) {
    Place worst = choice->chosen->len == 0 ? PLACE_BACKUP : PLACE_PLAIN;
    FOR_EACH (const Found, file, choice->chosen) {
        worst = MAX(worst, file->place);
    }
    return worst;
}

static bool is_another_exams(const Choice *choice, const Found *file) {
    const KnownFile *known = find_known(choice->bundle->catalog->expected, NULL, file->name);
    g_autofree char *own = g_strconcat("student_template/", choice->submission->exam->name, NULL);
    if (g_regex_match_simple("student_template/[^/]+/", file->folder, 0, 0) &&
        strstr(file->folder, own) == NULL && closeness(choice, file) == APART) {
        return true;
    }
    return known != NULL && (known->telling || !is_edited(known, file->text));
}

static bool is_helper(const Choice *choice, const Found *file, GHashTable *rival_folders) {
    const Exam *exam = choice->submission->exam;
    if (file->text == NULL || file->name->kind != FILE_CODE || same_text(file->text, "") ||
        g_ptr_array_find(choice->chosen, file, NULL) || is_given_copy(choice, file) ||
        find_known(choice->bundle->catalog->expected, exam, file->name) != NULL) {
        return false;
    }
    if (is_included(choice, file->name->stem)) {
        return true;
    }
    if (is_another_exams(choice, file) || g_hash_table_contains(rival_folders, file->folder)) {
        return false;
    }
    const bool spare_folder = path_place(file->folder) > worst_chosen_place(choice);
    return !spare_folder &&
           (closeness(choice, file) != APART || count_exam_functions(exam, file->text) > 0 ||
            has_word(file->folder, " src include lib common util utils helper helpers "));
}

/* Canvas turns a second "util.h" into "util-1.h", and a browser into "util (1).h". */
static char *original_stem(const Choice *choice, const Found *file, GHashTable *stems) {
    g_autoptr(GRegex) mark = g_regex_new(
        "(?i)(-[0-9]+| ?\\([0-9]+\\)|[ _-]+(copy|copie|old|bak|backup)( [0-9]+)?)$", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(mark, file->name->stem, -1, 0, "", 0, NULL);
    const bool is_copy = plain != NULL && !is_included(choice, file->name->stem) &&
                         (is_included(choice, plain) || g_hash_table_contains(stems, plain));
    return is_copy ? g_steal_pointer(&plain) : g_strdup(file->name->stem);
}

/* A name that no tool takes for an option or a pattern, and that is not the exam's. */
static char *safe_name(const Choice *choice, const Found *file, GHashTable *stems) {
    g_autofree char *stem = original_stem(choice, file, stems);
    GString *name = g_string_new(NULL);
    for (const char *cursor = stem; *cursor != '\0' && name->len < LONGEST_STEM;
         cursor = g_utf8_next_char(cursor)) {
        const gunichar character = g_utf8_get_char(cursor);
        const bool inner_mark = name->len > 0 && (character == '-' || character == '.');
        g_string_append_unichar(name, g_unichar_isalnum(character) || inner_mark ? character : '_');
    }
    g_string_append_printf(name, "%s.%s", name->len == 0 ? "_" : "", file->name->ending);
    g_autoptr(FileName) parsed = file_name_new(name->str);
    const Catalog *catalog = choice->bundle->catalog;
    if (find_known(catalog->given, choice->submission->exam, parsed) != NULL ||
        find_known(catalog->expected, choice->submission->exam, parsed) != NULL) {
        g_string_prepend(name, "own_");
    }
    return g_string_free(name, FALSE);
}

static int compare_names(const void *a, const void *b, void *data G_GNUC_UNUSED) {
    return strcmp(a, b);
}

/* Arrays of Copy, by the name under which they would be built. */
static GTree *group_helpers(const Choice *choice) {
    g_autoptr(GHashTable) rival_folders = find_rival_folders(choice);
    g_autoptr(GHashTable) stems = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Found, file, choice->bundle->files) {
        g_hash_table_add(stems, file->name->stem);
    }
    GTree *groups = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_array_unref);
    FOR_EACH (const Found, file, choice->bundle->files) {
        if (!is_helper(choice, file, rival_folders)) {
            continue;
        }
        g_autofree char *name = safe_name(choice, file, stems);
        GArray *copies = g_tree_lookup(groups, name);
        if (copies == NULL) {
            copies = g_array_new(FALSE, FALSE, sizeof(Copy));
            g_tree_insert(groups, g_strdup(name), copies);
        }
        const Copy copy = {file, true, closeness(choice, file),
                           !g_str_equal(name, last_name(file->path))};
        g_array_append_val(copies, copy);
    }
    return groups;
}

static gboolean put_helper(void *name, void *copies, void *submission) {
    put_best_copy(submission, name, copies, true);
    return FALSE;
}

void add_helpers(const Choice *choice) {
    g_autoptr(GTree) groups = group_helpers(choice);
    if (g_tree_nnodes(groups) <= LIMIT_HELPERS) {
        g_tree_foreach(groups, put_helper, choice->submission);
        return;
    }
    choice->submission->refusal = g_strdup_printf(
        "The number of extra .c and .h files is past the limit of %d; ask for the sources alone.",
        LIMIT_HELPERS);
}
