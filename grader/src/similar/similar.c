#include "similar/similar.h"

#include "base/files.h"
#include "base/list.h"
#include "page/wording.h"
#include "similar/likeness.h"

#include <math.h>

enum { MOST_LISTED = 500, MOST_SHOWN = 25, MOST_SUMMARISED = 3 };

typedef struct {
    char *student, *link;
    GPtrArray *sources;
} Author;

struct Similar {
    const Exam *exam;
    Likeness *likeness;
    GPtrArray *authors; /* In the order of likeness_add. */
};

static void author_free(Author *author) {
    g_free(author->student);
    g_free(author->link);
    g_ptr_array_unref(author->sources);
    g_free(author);
}

static void add_folder(GPtrArray *sources, const Exam *exam, const char *relative) {
    g_autofree char *folder = exam_path(exam, "student_template", relative);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        char *text = read_text(path, NULL);
        if (text != NULL) {
            LIST_ADD(sources, SourceFile, g_strdup(name), .text = text);
        }
    }
}

Similar *similar_new(const Exam *exam) {
    g_autoptr(GPtrArray) sources = LIST_OF(source_file_free);
    add_folder(sources, exam, NULL);
    add_folder(sources, exam, "given");
    g_autoptr(GArray) given = phrases_of(sources);
    return g_memdup2(&(Similar){exam, likeness_new(given), LIST_OF(author_free)}, sizeof(Similar));
}

void similar_free(Similar *similar) {
    likeness_free(similar->likeness);
    g_ptr_array_unref(similar->authors);
    g_free(similar);
}

void similar_add(Similar *similar, const Result *result, const char *link) {
    g_autoptr(GArray) phrases = phrases_of(result->sources);
    if (phrases->len > 0) {
        likeness_add(similar->likeness, phrases);
        LIST_ADD(similar->authors, Author, g_strdup(result->student), g_strdup(link),
                 g_ptr_array_ref(result->sources));
    }
}

/* Lists, under `side`, the files in which one of the pair has shared lines. `files` finds the two
 * students' files of one name, which stand side by side. */
static void add_side(const Similar *similar, const Pair *pair, const Author *author,
                     const char *side, Content *item, GHashTable *files) {
    g_autoptr(GArray) phrases = phrases_of(author->sources);
    for (guint i = 0; i < phrases->len; i++) {
        const Phrase *phrase = &g_array_index(phrases, Phrase, i);
        const SourceFile *source = author->sources->pdata[phrase->source];
        if (!likeness_counts(similar->likeness, pair, phrase->hash)) {
            continue;
        }
        if (!g_hash_table_contains(files, source->name)) {
            g_hash_table_insert(files, source->name,
                                content_add(item, "files", {"name", .text = source->name}));
        }
        Content *file = g_hash_table_lookup(files, source->name);
        if (content_list(file, side)->len == 0) {
            content_add_lines(content_add_item(file, side), "lines", source->text);
        }
        const GPtrArray *lines = content_list(content_list(file, side)->pdata[0], "lines");
        for (int n = phrase->first_line; n <= MIN(phrase->last_line, (int)lines->len); n++) {
            content_set(lines->pdata[n - 1], {"shared", .number = true});
        }
    }
}

static void add_pair(const Similar *similar, const Pair *pair, guint rank, Content *page,
                     GString *summary) {
    const Author *first = similar->authors->pdata[pair->first];
    const Author *second = similar->authors->pdata[pair->second];
    const double share = round(100 * pair->share);
    Content *item =
        content_add(page, "pairs", {"rank", .number = rank}, {"open", .number = rank == 1},
                    {"is_shown", .number = rank <= MOST_SHOWN}, {"share", .number = share},
                    {"weight", .number = round(pair->weight)});
    content_add(item, "first", {"student", .text = first->student}, {"link", .text = first->link});
    content_add(item, "second", {"student", .text = second->student},
                {"link", .text = second->link});
    if (rank <= MOST_SHOWN) {
        g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
        add_side(similar, pair, first, "left", item, files);
        add_side(similar, pair, second, "right", item, files);
    }
    if (rank <= MOST_SUMMARISED) {
        g_autofree char *one = one_line(first->student, 60);
        g_autofree char *other = one_line(second->student, 60);
        g_string_append_printf(summary, "    %3d%%  %s and %s\n", (int)share, one, other);
    }
}

Content *similar_finish(Similar *similar, Content *class_page, GString *summary) {
    double usual = 0;
    g_autoptr(GArray) pairs = likeness_rank(similar->likeness, &usual);
    const guint listed = MIN(pairs->len, MOST_LISTED);
    Content *page = content_set(content_new(), {"exam_title", .text = similar->exam->title},
                                {"compared", .number = similar->authors->len},
                                {"unlisted", .number = pairs->len - listed},
                                {"usual", .number = round(100 * usual)});
    content_add(class_page, "similar", {"pair_count", .number = pairs->len});
    g_string_append_printf(summary, "  %u pair%s of similar submissions\n", pairs->len,
                           plural(pairs->len));
    for (guint i = 0; i < listed; i++) {
        add_pair(similar, &g_array_index(pairs, Pair, i), i + 1, page, summary);
    }
    return page;
}
