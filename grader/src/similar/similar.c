#include "similar/similar.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "csource/source.h"
#include "report/wording.h"
#include "similar/similarity.h"

#include <math.h>

/* ---- What is supplied ----
 *
 * What the exam itself gives every student, and so says nothing of any of them. */

/* Takes over the folder's path. */
static void add_folder(GPtrArray *files, char *folder) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        char *text = has_c_suffix(name) ? read_text(path, NULL) : NULL;
        if (text != NULL) {
            LIST_ADD(files, SourceFile, g_strdup(name), .text = text);
        }
    }
    g_free(folder);
}

/* A block may hold whole functions or bare statements, so it is read as both. */
static void add_subject(GPtrArray *files, const Exam *exam) {
    g_autofree char *path = exam_path(exam, "subject", "README.md");
    g_autofree char *text = read_text(path, NULL);
    g_auto(GStrv) parts =
        g_regex_split_simple("^ *(?:```|~~~).*", text != NULL ? text : "", G_REGEX_MULTILINE, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        LIST_ADD(files, SourceFile, g_strdup("block.c"), .text = g_strdup(parts[i]));
        LIST_ADD(files, SourceFile, g_strdup("block.c"),
                 .text = g_strconcat("void block(void) {", parts[i], "}", NULL));
    }
}

/* The Ngrams of the template, of the given code, and of the code that the subject shows. */
static GArray *given_ngrams(const Exam *exam) {
    g_autoptr(GPtrArray) files = LIST_OF(source_file_free);
    add_folder(files, exam_blank_path(exam, NULL));
    add_folder(files, exam_path(exam, "student_template", "given"));
    add_subject(files, exam);
    GArray *ngrams = ngrams_of(files, NULL, true);
    g_autoptr(GArray) as_they_run = ngrams_of(files, NULL, false);
    return g_array_append_vals(ngrams, as_they_run->data, as_they_run->len);
}

/* The set of names that the exam asks for or calls: a student's code that none leads to is dead. */
static GHashTable *wanted_names(const Exam *exam) {
    GHashTable *wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(wanted, g_strdup("main"));
    FOR_EACH (const Question, question, exam->questions) {
        for (char **name = question->defines; name != NULL && *name != NULL; name++) {
            g_hash_table_add(wanted, g_strdup(*name));
        }
    }
    g_autoptr(GPtrArray) files = LIST_OF(source_file_free);
    add_folder(files, exam_blank_path(exam, NULL));
    FOR_EACH (const SourceFile, file, files) {
        g_autoptr(Source) source = source_parse(file->text);
        FOR_EACH (const Item, item, source->items) {
            g_hash_table_add(wanted, g_strdup(item_name(item)));
        }
    }
    return wanted;
}

/* ---- The report ---- */

enum { MOST_SHOWN = 25, MOST_SUMMARISED = 3, MOST_NAMED = 3 };

typedef struct {
    char *student, *link;
    GPtrArray *sources;
} Author;

struct Similar {
    const Exam *exam;
    GHashTable *wanted;
    Similarity *similarity;
    GPtrArray *authors; /* In the order of similarity_add. */
};

static void author_free(Author *author) {
    g_free(author->student);
    g_free(author->link);
    g_ptr_array_unref(author->sources);
    g_free(author);
}

Similar *similar_new(const Exam *exam) {
    g_autoptr(GArray) given = given_ngrams(exam);
    const Similar similar = {exam, wanted_names(exam), similarity_new(given), LIST_OF(author_free)};
    return g_memdup2(&similar, sizeof similar);
}

void similar_free(Similar *similar) {
    g_hash_table_unref(similar->wanted);
    similarity_free(similar->similarity);
    g_ptr_array_unref(similar->authors);
    g_free(similar);
}

void similar_add(Similar *similar, const ExamResult *result, const char *link) {
    g_autoptr(GArray) ngrams = ngrams_of(result->sources, similar->wanted, false);
    if (ngrams->len > 0) {
        similarity_add(similar->similarity, ngrams);
        LIST_ADD(similar->authors, Author, g_strdup(result->student), g_strdup(link),
                 g_ptr_array_ref(result->sources));
    }
}

/* ---- Groups ---- */

/* Students whom a chain of similar pairs joins. Two alone are a group too. */
typedef struct {
    GPtrArray *members; /* Author */
    GPtrArray *links;   /* Pair: the closest that suffice to join them, the closest first. */
} Circle;

static void circle_free(Circle *circle) {
    g_ptr_array_unref(circle->members);
    g_ptr_array_unref(circle->links);
    g_free(circle);
}

static guint find_leader(guint *leaders, guint student) {
    while (leaders[student] != student) {
        student = leaders[student] = leaders[leaders[student]];
    }
    return student;
}

/* The Circles, in the order of their closest pairs. */
static GPtrArray *find_circles(const Similar *similar, const GArray *pairs) {
    g_autofree guint *leaders = g_new(guint, similar->authors->len);
    g_autofree Circle **led_by = g_new0(Circle *, similar->authors->len);
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (guint i = 0; i < similar->authors->len; i++) {
        leaders[i] = i;
    }
    for (guint i = 0; i < pairs->len; i++) {
        Pair *pair = &g_array_index(pairs, Pair, i);
        const guint first = find_leader(leaders, pair->first);
        const guint second = find_leader(leaders, pair->second);
        if (first != second) {
            leaders[second] = first;
            g_ptr_array_add(links, pair);
        }
    }
    GPtrArray *circles = LIST_OF(circle_free);
    FOR_EACH (Pair, link, links) {
        Circle **circle = &led_by[find_leader(leaders, link->first)];
        *circle = *circle != NULL ? *circle
                                  : LIST_ADD(circles, Circle, g_ptr_array_new(), g_ptr_array_new());
        g_ptr_array_add((*circle)->links, link);
    }
    FOR_EACH (Author, author, similar->authors) {
        const Circle *circle = led_by[find_leader(leaders, author_index)];
        if (circle != NULL) {
            g_ptr_array_add(circle->members, author);
        }
    }
    return circles;
}

static int largest_first(const void *a, const void *b) {
    return (int)(*(Circle *const *)b)->members->len - (int)(*(Circle *const *)a)->members->len;
}

/* ---- The page ---- */

/* Two files, one of each student of a pair, and the n-grams that they share. */
typedef struct {
    guint sources[2];
    GPtrArray *ngrams[2]; /* Ngram, on each side. */
} FileMatch;

static void file_match_free(FileMatch *match) {
    g_ptr_array_unref(match->ngrams[0]);
    g_ptr_array_unref(match->ngrams[1]);
    g_free(match);
}

static FileMatch *match_of_files(GPtrArray *all, guint left, guint right) {
    FOR_EACH (FileMatch, known, all) {
        if (known->sources[0] == left && known->sources[1] == right) {
            return known;
        }
    }
    return LIST_ADD(all, FileMatch, {left, right}, {g_ptr_array_new(), g_ptr_array_new()});
}

/* Each n-gram of one side joins the files of the other in which it stands. */
static void match_side(const Similar *similar, const Pair *pair, GArray *const ngrams[2], int side,
                       GPtrArray *all) {
    for (guint i = 0; i < ngrams[side]->len; i++) {
        Ngram *own = &g_array_index(ngrams[side], Ngram, i);
        guint last = G_MAXUINT;
        const guint count =
            similarity_counts(similar->similarity, pair, own->hash) ? ngrams[!side]->len : 0;
        for (guint j = 0; j < count; j++) {
            const Ngram *other = &g_array_index(ngrams[!side], Ngram, j);
            if (other->hash == own->hash && other->source != last) {
                last = other->source;
                g_ptr_array_add(
                    match_of_files(all, side ? last : own->source, side ? own->source : last)
                        ->ngrams[side],
                    own);
            }
        }
    }
}

static int most_shared_first(const void *a, const void *b) {
    return (int)(*(FileMatch *const *)b)->ngrams[0]->len -
           (int)(*(FileMatch *const *)a)->ngrams[0]->len;
}

static void add_side(Content *item, const char *side, const SourceFile *source,
                     const GPtrArray *ngrams) {
    Content *listing = content_add(item, side, {"name", .text = source->name});
    const GPtrArray *lines = content_add_lines(listing, "lines", source->text);
    FOR_EACH (const Ngram, ngram, ngrams) {
        for (int j = 0; j < NGRAM_LENGTH && ngram->lines[j] <= (int)lines->len; j++) {
            content_set(lines->pdata[ngram->lines[j] - 1], {"shared", .number = true});
        }
    }
}

/* Files stand side by side by what they hold, whatever their names. Two that are shown already are
 * not shown again with each other. */
static void add_files(const Similar *similar, const Pair *pair, const Author *first,
                      const Author *second, Content *item) {
    g_autoptr(GArray) left = ngrams_of(first->sources, similar->wanted, false);
    g_autoptr(GArray) right = ngrams_of(second->sources, similar->wanted, false);
    g_autoptr(GPtrArray) all = LIST_OF(file_match_free);
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (int side = 0; side < 2; side++) {
        match_side(similar, pair, (GArray *[]){left, right}, side, all);
    }
    g_ptr_array_sort(all, most_shared_first);
    FOR_EACH (const FileMatch, match, all) {
        SourceFile *own = first->sources->pdata[match->sources[0]];
        SourceFile *other = second->sources->pdata[match->sources[1]];
        if (g_hash_table_add(shown, own) + g_hash_table_add(shown, other) > 0) {
            Content *files = content_add_item(item, "files");
            add_side(files, "left", own, match->ngrams[0]);
            add_side(files, "right", other, match->ngrams[1]);
        }
    }
}

static void add_author(Content *content, const char *list, const Author *author) {
    content_add(content, list, {"student", .text = author->student},
                {"link", .text = author->link});
}

static void add_link(const Similar *similar, const Pair *pair, bool is_shown, Content *group) {
    const Author *first = similar->authors->pdata[pair->first];
    const Author *second = similar->authors->pdata[pair->second];
    Content *item = content_add(group, "links", {"share", .number = round(100 * pair->share)});
    add_author(item, "first", first);
    add_author(item, "second", second);
    if (is_shown) {
        add_files(similar, pair, first, second, item);
    }
}

/* "95%", or "80-100%". The caller frees it. */
static char *range_of_shares(const Circle *circle) {
    long least = 100;
    long most = 0;
    FOR_EACH (const Pair, link, circle->links) {
        least = MIN(least, lround(100 * link->share));
        most = MAX(most, lround(100 * link->share));
    }
    return least == most ? g_strdup_printf("%ld%%", most)
                         : g_strdup_printf("%ld-%ld%%", least, most);
}

/* `*spare` is how many more links may be shown side by side, besides the first of each group. */
static void add_circle(const Similar *similar, const Circle *circle, guint rank, int *spare,
                       Content *page) {
    const Pair *closest = circle->links->pdata[0];
    g_autofree char *shares = range_of_shares(circle);
    Content *group =
        content_add(page, "groups", {"rank", .number = rank}, {"shares", .text = shares},
                    {"is_pair", .number = circle->members->len == 2},
                    {"weight", .number = round(closest->weight)});
    FOR_EACH (const Author, member, circle->members) {
        add_author(group, "members", member);
    }
    FOR_EACH (const Pair, link, circle->links) {
        add_link(similar, link, link == closest ? rank <= MOST_SHOWN : (*spare)-- > 0, group);
    }
    content_set(content_list(group, "links")->pdata[0], {"open", .number = rank == 1});
}

static void summarise(const Circle *circle, GString *summary) {
    const guint size = circle->members->len;
    g_autofree char *shares = range_of_shares(circle);
    g_string_append_printf(summary, "    %4s  ", shares);
    if (size > 2) {
        g_string_append_printf(summary, "a group of %u: ", size);
    }
    for (guint i = 0; i < MIN(size, MOST_NAMED); i++) {
        g_autofree char *name = one_line(((const Author *)circle->members->pdata[i])->student, 60);
        g_string_append_printf(summary, "%s%s", i == 0 ? "" : i + 1 < size ? ", " : " and ", name);
    }
    if (size > MOST_NAMED) {
        g_string_append_printf(summary, " and %u more", size - MOST_NAMED);
    }
    g_string_append_c(summary, '\n');
}

/* "0 pairs", "1 group", "2 groups and 1 pair". The caller frees it. */
static char *count_in_words(const GPtrArray *circles) {
    guint pairs = 0;
    FOR_EACH (const Circle, circle, circles) {
        pairs += circle->members->len == 2;
    }
    const guint groups = circles->len - pairs;
    g_autofree char *of_pairs = g_strdup_printf("%u pair%s", pairs, plural(pairs));
    return groups == 0 ? g_steal_pointer(&of_pairs)
                       : g_strdup_printf("%u group%s%s%s", groups, plural(groups),
                                         pairs > 0 ? " and " : "", pairs > 0 ? of_pairs : "");
}

Content *similar_finish(Similar *similar, Content *class_page, GString *summary) {
    double usual = 0;
    g_autoptr(GArray) pairs = similarity_rank(similar->similarity, &usual);
    g_autoptr(GPtrArray) circles = find_circles(similar, pairs);
    g_autofree char *count = count_in_words(circles);
    g_ptr_array_sort(circles, largest_first);
    Content *page = content_set(content_new(), {"exam_title", .text = similar->exam->title},
                                {"compared", .number = similar->authors->len},
                                {"usual", .number = round(100 * usual)});
    content_add(class_page, "similar", {"found", .text = count});
    g_string_append_printf(summary, "  %s of similar submissions\n", count);
    int spare = MOST_SHOWN;
    FOR_EACH (const Circle, circle, circles) {
        add_circle(similar, circle, circle_index + 1, &spare, page);
        if (circle_index < MOST_SUMMARISED) {
            summarise(circle, summary);
        }
    }
    return page;
}
