#include "intake/choose.h"

#include "base/json.h"
#include "base/list.h"
#include "intake/copies.h"

static const KnownFile *expected_as(const Choice *choice, const Found *file) {
    const GPtrArray *expected = choice->bundle->catalog->expected;
    return file->text != NULL ? find_known(expected, choice->submission->exam, file->name) : NULL;
}

/* A .c file that only shares its name with a given one, and holds answers, is the student's. */
bool is_given_copy(const Choice *choice, const Found *file) {
    const Exam *exam = choice->submission->exam;
    const bool lies_in_given = has_word(file->folder, " given ");
    const KnownFile *given =
        find_known(choice->bundle->catalog->given, lies_in_given ? NULL : exam, file->name);
    if (given == NULL || lies_in_given) {
        return given != NULL;
    }
    if (!g_str_equal(file->name->ending, "c")) {
        return name_distance(file->name, given->parsed) == 0 || !is_edited(given, file->text);
    }
    return count_exam_functions(exam, file->text) <= count_exam_functions(exam, given->template);
}

/* For each folder, a number that grows with the exam's files in it, and most with edited ones. */
static GHashTable *weigh_folders(const Choice *choice) {
    GHashTable *weights = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Found, file, choice->bundle->files) {
        const KnownFile *known = expected_as(choice, file);
        const int gain = known != NULL && is_edited(known, file->text) ? 100 : 1;
        if (known != NULL &&
            g_hash_table_add(seen, g_strdup_printf("%d/%s%s", gain, file->folder, known->name))) {
            const int weight = GPOINTER_TO_INT(g_hash_table_lookup(weights, file->folder));
            g_hash_table_insert(weights, file->folder, GINT_TO_POINTER(weight + gain));
        }
    }
    return weights;
}

static void add_copy(GArray *copies, const Found *file, const KnownFile *known,
                     GHashTable *weights) {
    const Copy copy = {
        .file = file,
        .edited = is_edited(known, file->text),
        .company = GPOINTER_TO_INT(g_hash_table_lookup(weights, file->folder)),
        .distance = g_str_equal(last_name(file->path), known->name)
                        ? 0
                        : 2 + name_distance(file->name, known->parsed),
    };
    g_array_append_val(copies, copy);
}

static bool takes_any_name(const KnownFile *known) {
    return known->exam->any_file_name && g_str_equal(known->parsed->ending, "c");
}

static bool has_main(const char *text) {
    return g_regex_match_simple("\\bmain\\s*\\(", text, 0, 0);
}

/* Whether a file under a name that the exam does not know could be `known`. */
static bool may_stand_for(const Choice *choice, const Found *file, const KnownFile *known) {
    if (file->text == NULL || expected_as(choice, file) != NULL || is_given_copy(choice, file) ||
        file->place == PLACE_BUILD || !is_edited(known, file->text) ||
        g_ptr_array_find(choice->chosen, file, NULL)) {
        return false;
    }
    if (known->parsed->kind == FILE_TEXT) {
        return file->name->kind == FILE_TEXT &&
               (name_extends(file->name, known->parsed) ||
                (!g_str_has_suffix(file->path, ".md") && resembles(known, file->text)));
    }
    if (takes_any_name(known)) {
        return file->name->kind == FILE_TEXT ? has_main(file->text) && strchr(file->text, '{')
                                             : g_str_equal(file->name->ending, "c");
    }
    return name_extends(file->name, known->parsed) &&
           submission_file(choice->submission, known->name) == NULL;
}

static GArray *find_renamed(const Choice *choice, const KnownFile *known, GHashTable *weights) {
    GArray *copies = g_array_new(FALSE, FALSE, sizeof(Copy));
    bool with_main = false;
    FOR_EACH (const Found, file, choice->bundle->files) {
        if (!may_stand_for(choice, file, known)) {
            continue;
        }
        if (takes_any_name(known) && !with_main && has_main(file->text)) {
            g_array_set_size(copies, 0);
            with_main = true;
        }
        if (!with_main || has_main(file->text)) {
            add_copy(copies, file, known, weights);
        }
    }
    return copies;
}

static void choose_by_name(const Choice *choice, const KnownFile *known, GHashTable *weights) {
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(Copy));
    FOR_EACH (const Found, file, choice->bundle->files) {
        if (expected_as(choice, file) == known) {
            add_copy(copies, file, known, weights);
        }
    }
    if (copies->len > 0) {
        const Found *best = put_best_copy(choice->submission, known->name, copies, known->marked);
        g_ptr_array_add(choice->chosen, (void *)best);
    }
}

static void choose_renamed(const Choice *choice, const KnownFile *known, GHashTable *weights) {
    const SourceFile *present = submission_file(choice->submission, known->name);
    if (!known->marked || (present != NULL && is_edited(known, present->text))) {
        return;
    }
    g_autoptr(GArray) copies = find_renamed(choice, known, weights);
    if (copies->len == 0) {
        return;
    }
    const Found *best = put_best_copy(choice->submission, known->name, copies, true);
    g_ptr_array_add(choice->chosen, (void *)best);
    if (!takes_any_name(known)) {
        add_review(choice->submission->reviews, "%s was used as %s.", best->path, known->name);
    }
}

void choose_files(const Bundle *bundle, Submission *submission) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    const Choice choice = {bundle, submission, chosen};
    g_autoptr(GHashTable) weights = weigh_folders(&choice);
    FOR_EACH (const KnownFile, known, bundle->catalog->expected) {
        if (known->exam == submission->exam) {
            choose_by_name(&choice, known, weights);
            choose_renamed(&choice, known, weights);
        }
    }
    add_helpers(&choice);
    explain_gaps(&choice);
}
