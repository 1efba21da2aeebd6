/* examiner reset: puts some questions back as the template has them, and keeps a copy of each file
 * that it changes. */
#include "student/student.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "report/terminal.h"
#include "student/erasing.h"
#include "student/hints.h"
#include "student/questions.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
    const Work *work;
    const Submission *submission;
    GPtrArray *chosen;  /* Question */
    GPtrArray *changes; /* SourceFile: `origin` is its path, and `text` what it is to hold. */
} Reset;

static bool is_chosen(const Reset *reset, const Question *question) {
    return g_ptr_array_find(reset->chosen, question, NULL);
}

/* ---- What cannot be reset alone ---- */

/* Each program has a main of its own. */
static bool share_an_answer(const Question *question, const Question *other) {
    FOR_EACH_TEXT (name, question->defines) {
        if (g_strv_contains((const char *const *)other->defines, name) &&
            (!g_str_equal(name, "main") || question->program == other->program)) {
            return true;
        }
    }
    return false;
}

static bool refuse_shared_answers(const Reset *reset, GError **error) {
    g_autoptr(GPtrArray) all = g_ptr_array_copy(reset->chosen, NULL, NULL);
    g_autoptr(GPtrArray) ids = LIST_OF(g_free);
    g_autoptr(GPtrArray) others = LIST_OF(g_free);
    FOR_EACH (const Question, question, all) {
        names_add(ids, question->id);
        FOR_EACH (Question, other, reset->work->exam->questions) {
            if (!g_ptr_array_find(all, other, NULL) && share_an_answer(question, other)) {
                g_ptr_array_add(all, other);
                names_add(others, other->id);
            }
        }
    }
    g_autofree char *list = in_words(others, "and");
    g_autofree char *together = names_joined(ids, ",");
    return others->len == 0 || set_error(error,
                                         "that would also undo %s, so nothing was changed.\n"
                                         "To reset them together: make reset Q=%s",
                                         list, together);
}

static bool can_reset(const Reset *reset, GError **error) {
    if (!is_folder(reset->work->path)) {
        return set_error(error, "%s is not a folder: unpack it first", reset->work->path);
    }
    if (lacks_blank_copy(reset->work)) {
        return set_error(error, "there is no untouched copy of the template in tests/%s/blank/",
                         reset->work->exam->name);
    }
    const Question *first = reset->chosen->pdata[0];
    if (first->file == NULL && reset->chosen->len == 1) {
        return set_error(error, "%s has no answer of its own to reset", first->id);
    }
    return refuse_shared_answers(reset, error);
}

/* ---- The new text of each file ---- */

/* The file's names, among the questions that are chosen or among the others. */
static GPtrArray *names_of(const Reset *reset, const char *file, bool of_chosen) {
    GPtrArray *names = LIST_OF(g_free);
    FOR_EACH (const Question, question, reset->work->exam->questions) {
        if (is_chosen(reset, question) == of_chosen) {
            g_ptr_array_extend_and_steal(names, names_in_file(question, file));
        }
    }
    return names;
}

/* Likewise, the Questions that are answered in the file. */
static GPtrArray *questions_of(const Reset *reset, const char *file, bool of_chosen) {
    GPtrArray *questions = g_ptr_array_new();
    FOR_EACH (Question, question, reset->work->exam->questions) {
        g_autoptr(GPtrArray) names = names_in_file(question, file);
        if (is_chosen(reset, question) == of_chosen &&
            (names->len > 0 || g_strcmp0(question->file, file) == 0)) {
            g_ptr_array_add(questions, question);
        }
    }
    return questions;
}

/* The student may have given the file another name, or a folder. */
static char *path_of(const Reset *reset, const char *file) {
    const SourceFile *found = submission_file(reset->submission, file);
    g_autofree char *path = join_path(reset->work->path, found != NULL ? found->origin : file);
    return is_file(path) ? g_steal_pointer(&path) : join_path(reset->work->path, file);
}

static char *with_line_ends_of(const char *original, const char *text) {
    GString *ended = g_string_new(text);
    if (strstr(original, "\r\n") != NULL) {
        g_string_replace(ended, "\r\n", "\n", 0);
        g_string_replace(ended, "\n", "\r\n", 0);
    }
    return g_string_free(ended, FALSE);
}

/* A file that holds nothing else goes back whole, with its #include lines and comments. */
static char *erase(const Reset *reset, const char *file, const char *old, const char *blank,
                   GError **error) {
    g_autoptr(GPtrArray) chosen = questions_of(reset, file, true);
    g_autoptr(GPtrArray) others = questions_of(reset, file, false);
    g_autoptr(GPtrArray) names = names_of(reset, file, true);
    g_autoptr(GPtrArray) other_names = names_of(reset, file, false);
    const bool is_sheet = exam_is_answer_sheet(reset->work->exam, file);
    const bool is_shared =
        others->len > 0 || (!is_sheet && serves_others(reset->submission, file, names));
    if (!is_shared || old[strspn(old, " \t\r\n")] == '\0') {
        return g_strdup(blank);
    }
    return is_sheet ? erase_written(old, blank, chosen, others, error)
                    : erase_answers(old, blank, names, other_names, error);
}

static bool plan_file(const Reset *reset, const char *file, GError **error) {
    g_autofree char *blank_path = exam_blank_path(reset->work->exam, file);
    g_autofree char *path = path_of(reset, file);
    g_autofree char *blank = read_text(blank_path, error);
    g_autofree char *old = blank == NULL   ? NULL
                           : is_file(path) ? read_untidied(path, error)
                                           : g_strdup("");
    g_autofree char *erased = old != NULL ? erase(reset, file, old, blank, error) : NULL;
    if (erased == NULL) {
        g_prefix_error(error, "nothing was changed: in %s, ", file);
        return false;
    }
    g_autofree char *text = with_line_ends_of(old, erased);
    if (!g_str_equal(text, old)) {
        LIST_ADD(reset->changes, SourceFile, g_strdup(file), g_steal_pointer(&path),
                 g_steal_pointer(&text));
    }
    return true;
}

/* ---- Carrying it out ---- */

/* .kept/1, then .kept/2: a folder is never used twice. */
static char *new_kept_folder(const Work *work, GError **error) {
    g_autofree char *kept = join_path(work->path, KEPT);
    for (guint number = 1; make_folder(kept, error); number++) {
        g_autofree char *folder = g_strdup_printf("%s/%u", kept, number);
        if (mkdir(folder, 0777) == 0) {
            return g_steal_pointer(&folder);
        }
        if (errno != EEXIST) {
            set_system_error(error, "cannot create the folder %s", folder);
            break;
        }
    }
    return NULL;
}

/* The copy is on the disk before the file is touched. A link stays a link. */
static bool replace(const SourceFile *change, const char *folder, GError **error) {
    g_autofree char *path = real_path(change->origin);
    g_autofree char *copy = join_path(folder, change->name);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    const GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    if ((is_file(path) &&
         !(g_file_get_contents(path, &bytes, &size, error) &&
           g_file_set_contents_full(copy, bytes, (gssize)size, flags, 0666, error))) ||
        !g_file_set_contents_full(path, change->text, -1, flags, 0666, error)) {
        return false;
    }
    g_autofree char *shown = shown_path(change->origin);
    g_autofree char *shown_copy = shown_path(copy);
    if (bytes != NULL) {
        say("Your %s, as it was, is kept in %s\n", shown, shown_copy);
    }
    return true;
}

static bool carry_out(const Reset *reset, GError **error) {
    g_autofree char *folder = reset->changes->len > 0 ? new_kept_folder(reset->work, error) : NULL;
    FOR_EACH (const SourceFile, change, reset->changes) {
        if (folder == NULL || !replace(change, folder, error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) ids = LIST_OF(g_free);
    FOR_EACH (const Question, question, reset->chosen) {
        names_add(ids, question->id);
        forget_hints(reset->work->exam, question);
    }
    g_autofree char *list = in_words(ids, "and");
    say("%s %s %s as in the template.%s\n", list, ids->len == 1 ? "is" : "are",
        folder != NULL ? "now" : "already", folder != NULL ? " Reload it in your editor." : "");
    return true;
}

bool reset_questions(const Work *work, GPtrArray *chosen, GError **error) {
    g_autoptr(Submission) submission = read_work(work, error);
    g_autoptr(GPtrArray) changes = LIST_OF(source_file_free);
    const Reset reset = {work, submission, chosen, changes};
    bool is_planned = submission != NULL && can_reset(&reset, error);
    FOR_EACH_TEXT (file, work->exam->files) {
        g_autoptr(GPtrArray) in_file = questions_of(&reset, file, true);
        is_planned = is_planned && (in_file->len == 0 || plan_file(&reset, file, error));
    }
    return is_planned && carry_out(&reset, error);
}
