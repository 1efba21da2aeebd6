#include "similar/similar.h"

#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "report/student_view.h"
#include "report/wording.h"
#include "similar/likeness.h"
#include "similar/phrases.h"

#include <math.h>

enum { MOST_LISTED = 500, MOST_SHOWN = 25, MOST_SUMMARISED = 3 };

struct Similar {
    const Exam *exam;
    Scratch *scratch;
    Likeness *likeness;
    json_t *students; /* student, stem and link, in the order of likeness_add. */
    json_t *unread;   /* The names of those whose code sim_c could not read. */
};

static void add_folder(json_t *sources, const Exam *exam, const char *relative) {
    g_autofree char *folder = join_path(exam->root, "student_template", exam->name, relative);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = read_text(path, NULL);
        if (text != NULL) {
            json_array_append_new(sources, json_pack("{ss ss}", "name", name, "text", text));
        }
    }
}

Similar *similar_new(const Exam *exam, GError **error) {
    g_autoptr(Scratch) scratch = phrases_available(error) ? scratch_new(error) : NULL;
    json_auto_t *sources = json_array();
    add_folder(sources, exam, "");
    add_folder(sources, exam, "given");
    g_autoptr(GArray) given = scratch != NULL ? phrases_of(sources, scratch->path, error) : NULL;
    if (given == NULL) {
        return NULL;
    }
    Similar *similar = g_new(Similar, 1);
    *similar =
        (Similar){exam, g_steal_pointer(&scratch), likeness_new(given), json_array(), json_array()};
    return similar;
}

void similar_free(Similar *similar) {
    if (similar != NULL) {
        scratch_free(similar->scratch);
        likeness_free(similar->likeness);
        json_decref(similar->students);
        json_decref(similar->unread);
        g_free(similar);
    }
}

void similar_add(Similar *similar, const json_t *result, const char *stem) {
    const char *student = get_text(result, "student");
    g_autoptr(GArray) phrases =
        phrases_of(json_object_get(result, "sources"), similar->scratch->path, NULL);
    if (phrases == NULL) {
        json_array_append_new(similar->unread, json_string(student));
    } else if (phrases->len > 0) {
        g_autofree char *link = student_link(stem);
        likeness_add(similar->likeness, phrases);
        json_array_append_new(similar->students, json_pack("{ss ss ss}", "student", student, "stem",
                                                           stem, "link", link));
    }
}

static void mark_lines(json_t *listing, const Phrase *phrase) {
    json_t *lines = json_object_get(listing, "lines");
    set_flag(listing, "has_shared", true);
    for (int line = phrase->first_line; line <= MIN(phrase->last_line, (int)json_array_size(lines));
         line++) {
        set_flag(json_array_get(lines, line - 1), "shared", true);
    }
}

/* Puts the files in which one student of the pair has shared lines into `by_name`, under `side`. */
static void add_side(const Similar *similar, const Pair *pair, const json_t *result,
                     const char *side, json_t *by_name) {
    const json_t *sources = json_object_get(result, "sources");
    json_auto_t *listings = json_array();
    FOR_EACH_JSON (source, sources) {
        json_array_append_new(listings,
                              json_pack("{so}", "lines", listing_view(get_text(source, "text"))));
    }
    g_autoptr(GArray) phrases = phrases_of(sources, similar->scratch->path, NULL);
    for (guint i = 0; phrases != NULL && i < phrases->len; i++) {
        const Phrase *phrase = &g_array_index(phrases, Phrase, i);
        if (likeness_counts(similar->likeness, pair, phrase->hash)) {
            mark_lines(json_array_get(listings, phrase->source), phrase);
        }
    }
    FOR_EACH_JSON (listing, listings) {
        const char *name = get_text(json_array_get(sources, listing_index), "name");
        if (get_flag(listing, "has_shared")) {
            if (json_object_get(by_name, name) == NULL) {
                json_object_set_new(by_name, name, json_pack("{ss}", "name", name));
            }
            json_object_set(json_object_get(by_name, name), side, listing);
        }
    }
}

static void add_listings(const Similar *similar, const Pair *pair, const StudentFiles *files,
                         json_t *view) {
    json_auto_t *first =
        student_files_read(files, get_text(json_object_get(view, "first"), "stem"));
    json_auto_t *second =
        student_files_read(files, get_text(json_object_get(view, "second"), "stem"));
    json_auto_t *by_name = json_object();
    add_side(similar, pair, first, "left", by_name);
    add_side(similar, pair, second, "right", by_name);
    const char *name = NULL;
    json_t *file = NULL;
    json_object_foreach (by_name, name, file) {
        json_array_append(ensure_list(view, "files"), file);
    }
    set_flag(view, "is_shown", true);
}

json_t *similar_view(Similar *similar, const StudentFiles *files) {
    double usual = 0;
    g_autoptr(GArray) pairs = likeness_rank(similar->likeness, &usual);
    json_t *view = json_pack("{ss si si si sf sO}", "exam_title", similar->exam->title, "compared",
                             (int)json_array_size(similar->students), "pair_count", pairs->len,
                             "unlisted", MAX((int)pairs->len - MOST_LISTED, 0), "usual",
                             round(100 * usual), "unread", similar->unread);
    for (guint i = 0; i < MIN(pairs->len, MOST_LISTED); i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        json_t *item = json_pack("{si sb sO sO sf sf}", "rank", i + 1, "open", i == 0, "first",
                                 json_array_get(similar->students, pair->first), "second",
                                 json_array_get(similar->students, pair->second), "share",
                                 round(100 * pair->share), "weight", round(pair->weight));
        if (i < MOST_SHOWN) {
            add_listings(similar, pair, files, item);
        }
        json_array_append_new(ensure_list(view, "pairs"), item);
    }
    return view;
}

void similar_summarise(const json_t *view, GString *summary) {
    const json_t *pairs = json_object_get(view, "pairs");
    const int count = (int)get_number(view, "pair_count");
    g_string_append_printf(summary, "  %d pair%s of similar submissions\n", count, plural(count));
    for (size_t i = 0; i < MIN(json_array_size(pairs), MOST_SUMMARISED); i++) {
        const json_t *pair = json_array_get(pairs, i);
        g_autofree char *first = one_line(get_text(json_object_get(pair, "first"), "student"), 60);
        g_autofree char *second =
            one_line(get_text(json_object_get(pair, "second"), "student"), 60);
        g_string_append_printf(summary, "    %3d%%  %s and %s\n", (int)get_number(pair, "share"),
                               first, second);
    }
}
