#include "intake/copies.h"

#include "intake/choose.h"

#include "base/json.h"

enum { RIVALS_NAMED = 3 };

static int count_folders(const char *path) {
    int count = 0;
    for (; *path != '\0'; path++) {
        count += *path == '/';
    }
    return count;
}

/* Negative if `a` is the better copy. The last resort puts v10 before v9, and (2) before (1). */
static int compare_copies(const void *first, const void *second) {
    const Copy *a = first;
    const Copy *b = second;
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

/* Whether the student could have meant `other` to be marked. */
static bool is_rival(const Copy *other, const Copy *best) {
    if (other->file->version < best->file->version ||
        (other->file->place == PLACE_BUILD && best->file->place != PLACE_BUILD) ||
        same_text(other->file->text, best->file->text)) {
        return false;
    }
    return other->edited || other->file->version > best->file->version ||
           other->file->place < best->file->place;
}

static void review_choice(Submission *submission, const char *name, const GArray *copies) {
    const Copy *best = &g_array_index(copies, Copy, 0);
    json_auto_t *rivals = json_array();
    for (guint i = 1; i < copies->len && json_array_size(rivals) < RIVALS_NAMED; i++) {
        const Copy *other = &g_array_index(copies, Copy, i);
        if (is_rival(other, best)) {
            add_sentence(rivals, "%s", other->file->path);
        }
    }
    if (json_array_size(rivals) > 0) {
        g_autofree char *names = join_texts(rivals, ", ");
        add_review(submission->reviews, "There are different copies of %s: %s was used, not %s.",
                   name, best->file->path, names);
    }
}

const Found *put_best_copy(Submission *submission, const char *name, GArray *copies, bool matters) {
    g_array_sort(copies, compare_copies);
    const Found *best = g_array_index(copies, Copy, 0).file;
    submission_put(submission, name, best->path, best->text);
    if (matters) {
        review_choice(submission, name, copies);
    }
    return best;
}
