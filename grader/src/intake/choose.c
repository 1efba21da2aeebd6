/* From all that a student handed in to the files that are built and marked. */
#include "base/list.h"
#include "csource/source.h"
#include "intake/bundle.h"

enum { RIVALS_NAMED = 3, LONGEST_STEM = 100 };

typedef struct {
    const Bundle *bundle;
    Submission *submission;
    GPtrArray *chosen;   /* Found: those that were taken as the exam's files. */
    GHashTable *weights; /* By folder: grows with the exam's files in it, most with edited ones. */
} Choice;

/* ---- The best of several copies ---- */

typedef struct {
    const Found *file;
    bool edited;
    int company;  /* The more of the student's work lies in its folder, the higher. */
    int distance; /* How far its name is from the one wanted. */
} Candidate;

static int count_folders(const char *path) {
    int count = 0;
    for (; *path != '\0'; path++) {
        count += *path == '/';
    }
    return count;
}

/* Negative if `a` is the better copy. The last resort puts v10 before v9, and (2) before (1). */
static int compare_copies(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    const int criteria[] = {
        b->edited - a->edited,
        (b->file->version > a->file->version) - (b->file->version < a->file->version),
        (int)a->file->place - (int)b->file->place,
        b->company - a->company,
        has_word(b->file->folder, " final finale ") - has_word(a->file->folder, " final finale "),
        a->distance - b->distance,
        count_folders(a->file->path) - count_folders(b->file->path),
        strverscmp(b->file->path, a->file->path),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(criteria); i++) {
        if (criteria[i] != 0) {
            return criteria[i];
        }
    }
    return strcmp(a->file->text, b->file->text);
}

/* Whether `file` came in an upload that a later one of the same name replaced. */
static bool is_replaced(const Found *file, const Found *later) {
    g_autofree char *upload = g_strndup(file->path, strcspn(file->path, "/.-("));
    return file->version < later->version && g_str_has_prefix(later->path, g_strchomp(upload));
}

/* Whether the student could have meant `other` to be marked. */
static bool is_rival(const Candidate *other, const Candidate *best) {
    if (is_replaced(other->file, best->file) ||
        (other->file->place == PLACE_BUILD && best->file->place != PLACE_BUILD) ||
        same_text(other->file->text, best->file->text)) {
        return false;
    }
    return other->edited || other->file->version > best->file->version ||
           other->file->place < best->file->place;
}

static bool shares_a_function(const Source *a, const Source *b) {
    bool has_any = false;
    FOR_EACH (const Item, item, a->items) {
        if (item->kind == ITEM_FUNCTION && !item->is_static &&
            source_definition(b, item_name(item)) != NULL) {
            return true;
        }
        has_any |= item->kind == ITEM_FUNCTION;
    }
    return !has_any;
}

/* Two files of one upload, in two folders, may have a name in common and nothing else. */
static bool is_namesake(const Candidate *other, const Candidate *best) {
    const Found *a = other->file;
    const Found *b = best->file;
    if (!g_str_equal(a->name->ending, "c") || a->version != b->version || a->place != b->place ||
        g_str_equal(a->folder, b->folder)) {
        return false;
    }
    g_autoptr(Source) first = source_parse(a->text);
    g_autoptr(Source) second = source_parse(b->text);
    return !shares_a_function(first, second) && !shares_a_function(second, first);
}

/* Puts the best of `copies`, which is not empty, in the submission as `name`, and returns it. If
 * `matters`, a choice that could be wrong gets a review. */
static const Found *put_best_copy(Submission *submission, const char *name, GArray *copies,
                                  bool matters) {
    g_array_sort(copies, compare_copies);
    const Candidate *best = &g_array_index(copies, Candidate, 0);
    submission_put(submission, name, best->file->path, best->file->text);
    g_autoptr(GPtrArray) rivals = LIST_OF(g_free);
    for (guint i = 1; i < copies->len && rivals->len < RIVALS_NAMED; i++) {
        if (submission->exam->any_file_name && i < LIMIT_HELPERS && is_namesake(&best[i], best)) {
            g_autofree char *other = g_strdup_printf("%u_%s", i + 1, name);
            submission_put(submission, other, best[i].file->path, best[i].file->text);
        } else if (matters && is_rival(&best[i], best)) {
            names_add(rivals, best[i].file->path);
        }
    }
    if (rivals->len > 0) {
        g_autofree char *names = names_joined(rivals, ", ");
        add_message(submission->reviews, MSG_DIFFERENT_COPIES, name, best->file->path, names);
    }
    return best->file;
}

/* ---- The exam's files ---- */

static bool defines_an_answer(const Exam *exam, const char *text) {
    g_autoptr(Source) source = source_parse(text);
    FOR_EACH (const Item, item, source->items) {
        if (item->kind == ITEM_FUNCTION && !g_str_equal(item_name(item), "main") &&
            exam_question_defining(exam, item_name(item)) != NULL) {
            return true;
        }
    }
    return false;
}

/* A student's own test calls the exam's functions, and defines none. */
static bool is_own_test(const Choice *choice, const Found *file) {
    const Exam *exam = choice->submission->exam;
    if ((!has_word(file->folder, " test tests ") && strstr(file->text, "criterion/") == NULL) ||
        !g_str_equal(file->name->ending, "c") || count_exam_functions(exam, file->text) == 0) {
        return false;
    }
    return !defines_an_answer(exam, file->text);
}

static const KnownFile *expected_as(const Choice *choice, const Found *file) {
    const GPtrArray *expected = choice->bundle->wanted->expected;
    return file->text != NULL && !is_own_test(choice, file)
               ? find_known(expected, choice->submission->exam, file->name)
               : NULL;
}

/* A .c file that only shares its name with a given one, and holds answers, is the student's. */
static bool is_given_copy(const Choice *choice, const Found *file) {
    const Exam *exam = choice->submission->exam;
    const bool lies_in_given = has_word(file->folder, " given ");
    const KnownFile *given =
        find_known(choice->bundle->wanted->given, lies_in_given ? NULL : exam, file->name);
    if (given == NULL || lies_in_given) {
        return given != NULL;
    }
    if (!g_str_equal(file->name->ending, "c")) {
        return name_distance(file->name, given->parsed) == 0 || !is_edited(given, file->text);
    }
    return count_exam_functions(exam, file->text) <= count_exam_functions(exam, given->template);
}

static void weigh_folders(const Choice *choice) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Found, file, choice->bundle->files) {
        const KnownFile *known = expected_as(choice, file);
        const int gain = known != NULL && is_edited(known, file->text) ? 100 : 1;
        if (known != NULL &&
            g_hash_table_add(seen, g_strdup_printf("%d/%s%s", gain, file->folder, known->name))) {
            const int weight = GPOINTER_TO_INT(g_hash_table_lookup(choice->weights, file->folder));
            g_hash_table_insert(choice->weights, file->folder, GINT_TO_POINTER(weight + gain));
        }
    }
}

static void add_copy(const Choice *choice, GArray *copies, const Found *file,
                     const KnownFile *known) {
    const Candidate copy = {
        .file = file,
        .edited = is_edited(known, file->text),
        .company = GPOINTER_TO_INT(g_hash_table_lookup(choice->weights, file->folder)),
        .distance = g_str_equal(last_name(file->path), known->name)
                        ? 0
                        : 2 + name_distance(file->name, known->parsed),
    };
    g_array_append_val(copies, copy);
}

/* Whether a file under a name that the exam does not know could be `known`. */
static bool may_stand_for(const Choice *choice, const Found *file, const KnownFile *known) {
    if (file->text == NULL || is_own_test(choice, file) || expected_as(choice, file) != NULL ||
        is_given_copy(choice, file) || file->place == PLACE_BUILD ||
        !is_edited(known, file->text) || g_ptr_array_find(choice->chosen, file, NULL)) {
        return false;
    }
    if (known->parsed->kind == FILE_TEXT) {
        return file->name->kind == FILE_TEXT &&
               (name_extends(file->name, known->parsed) ||
                (!g_str_has_suffix(file->path, ".md") && resembles(known, file->text)));
    }
    if (takes_any_name(known)) {
        return file->name->kind == FILE_TEXT
                   ? has_main(file->text) && strchr(file->text, '{')
                   : g_str_equal(file->name->ending, "c") &&
                         (exam_takes_one_file(known->exam) || has_main(file->text));
    }
    return !(known->exam->any_file_name && g_str_equal(file->name->ending, "c")) &&
           name_extends(file->name, known->parsed) &&
           submission_file(choice->submission, known->name) == NULL;
}

/* The likeliest file has an answer; or else a main. */
static int likeness(const KnownFile *known, const Found *file) {
    return !takes_any_name(known) ? 0
           : !has_main(known->template) && defines_an_answer(known->exam, file->text)
               ? 2
               : has_main(file->text);
}

static GArray *find_renamed(const Choice *choice, const KnownFile *known) {
    GArray *copies = g_array_new(FALSE, FALSE, sizeof(Candidate));
    int best = 0;
    FOR_EACH (const Found, file, choice->bundle->files) {
        const int own = may_stand_for(choice, file, known) ? likeness(known, file) : -1;
        if (own > best) {
            g_array_set_size(copies, 0);
            best = own;
        }
        if (own == best) {
            add_copy(choice, copies, file, known);
        }
    }
    return copies;
}

static void choose_by_name(const Choice *choice, const KnownFile *known) {
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(Candidate));
    FOR_EACH (const Found, file, choice->bundle->files) {
        if (expected_as(choice, file) == known) {
            add_copy(choice, copies, file, known);
        }
    }
    if (copies->len > 0) {
        const Found *best = put_best_copy(choice->submission, known->name, copies, known->marked);
        g_ptr_array_add(choice->chosen, (void *)best);
    }
}

static void choose_renamed(const Choice *choice, const KnownFile *known) {
    const SourceFile *present = submission_file(choice->submission, known->name);
    if (!known->marked || (present != NULL && is_edited(known, present->text))) {
        return;
    }
    g_autoptr(GArray) copies = find_renamed(choice, known);
    if (copies->len == 0) {
        return;
    }
    const Found *best = put_best_copy(choice->submission, known->name, copies, true);
    g_ptr_array_add(choice->chosen, (void *)best);
    if (!takes_any_name(known)) {
        add_message(choice->submission->reviews, MSG_USED_AS, best->path, known->name);
    }
}

/* ---- The student's own .c and .h files, which are called helpers ---- */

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
        if (file->known != NULL && file->known->marked && choice->chosen->len > 0 &&
            closeness(choice, file) != SAME) {
            g_hash_table_add(folders, file->folder);
        }
    }
    return folders;
}

static FolderKind worst_chosen_place(const Choice *choice) {
    FolderKind worst = choice->chosen->len == 0 ? PLACE_BACKUP : PLACE_PLAIN;
    FOR_EACH (const Found, file, choice->chosen) {
        worst = MAX(worst, file->place);
    }
    return worst;
}

static bool is_another_exams(const Choice *choice, const Found *file) {
    g_autofree char *own = g_strconcat("student_template/", choice->submission->exam->name, NULL);
    if (g_regex_match_simple("student_template/[^/]+/", file->folder, 0, 0) &&
        strstr(file->folder, own) == NULL && closeness(choice, file) == APART) {
        return true;
    }
    return file->known != NULL && (file->known->telling || !is_edited(file->known, file->text));
}

static bool is_helper(const Choice *choice, const Found *file, GHashTable *rival_folders) {
    const Exam *exam = choice->submission->exam;
    if (file->text == NULL || file->name->kind != FILE_CODE || same_text(file->text, "") ||
        g_ptr_array_find(choice->chosen, file, NULL) || is_given_copy(choice, file) ||
        is_own_test(choice, file) || expected_as(choice, file) != NULL) {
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
           (closeness(choice, file) != APART ||
            (exam->any_file_name && !exam_takes_one_file(exam)) ||
            count_exam_functions(exam, file->text) > 0 ||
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
    const Wanted *wanted = choice->bundle->wanted;
    if (find_known(wanted->given, choice->submission->exam, parsed) != NULL ||
        find_known(wanted->expected, choice->submission->exam, parsed) != NULL) {
        g_string_prepend(name, "own_");
    }
    return g_string_free(name, FALSE);
}

/* Arrays of Candidate, by the name under which they would be built. */
static GTree *group_helpers(const Choice *choice) {
    g_autoptr(GHashTable) rival_folders = find_rival_folders(choice);
    g_autoptr(GHashTable) stems = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Found, file, choice->bundle->files) {
        g_hash_table_add(stems, file->name->stem);
    }
    GTree *groups = tree_by_name((GDestroyNotify)g_array_unref);
    FOR_EACH (const Found, file, choice->bundle->files) {
        if (!is_helper(choice, file, rival_folders)) {
            continue;
        }
        g_autofree char *name = safe_name(choice, file, stems);
        GArray *copies = g_tree_lookup(groups, name);
        if (copies == NULL) {
            copies = g_array_new(FALSE, FALSE, sizeof(Candidate));
            g_tree_insert(groups, g_strdup(name), copies);
        }
        const Candidate copy = {file, true, closeness(choice, file),
                                !g_str_equal(name, last_name(file->path))};
        g_array_append_val(copies, copy);
    }
    return groups;
}

static gboolean put_helper(void *name, void *copies, void *submission) {
    put_best_copy(submission, name, copies, true);
    return FALSE;
}

static void add_helpers(const Choice *choice) {
    g_autoptr(GTree) groups = group_helpers(choice);
    if (g_tree_nnodes(groups) <= LIMIT_HELPERS) {
        g_tree_foreach(groups, put_helper, choice->submission);
        return;
    }
    choice->submission->refusal = WORDS(MSG_TOO_MANY_HELPERS, DIGITS(LIMIT_HELPERS));
}

void choose_files(const Bundle *bundle, Submission *submission) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GHashTable) weights = g_hash_table_new(g_str_hash, g_str_equal);
    const Choice choice = {bundle, submission, chosen, weights};
    weigh_folders(&choice);
    FOR_EACH (const KnownFile, known, bundle->wanted->expected) {
        if (known->exam == submission->exam) {
            choose_by_name(&choice, known);
            choose_renamed(&choice, known);
        }
    }
    add_helpers(&choice);
}
