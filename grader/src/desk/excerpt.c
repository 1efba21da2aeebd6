#include "desk/view.h"

#include "base/files.h"
#include "base/list.h"
#include "compile/answer.h"
#include "csource/call_graph.h"
#include "csource/source.h"

typedef struct {
    const SourceFile *file;
    Source *source;   /* Empty if it is not C. */
    GPtrArray *lines; /* Content */
    bool *is_inside;  /* For each line. */
} Listing;

static void listing_free(Listing *listing) {
    source_free(listing->source);
    g_free(listing->is_inside);
    g_free(listing);
}

static Listing *find_listing(const GPtrArray *listings, const char *file) {
    FOR_EACH (Listing, listing, listings) {
        if (g_strcmp0(listing->file->name, file) == 0) {
            return listing;
        }
    }
    return NULL;
}

static void take_lines(const Listing *listing, int first, int last) {
    for (int line = MAX(first, 1); line <= MIN(last, (int)listing->lines->len); line++) {
        listing->is_inside[line - 1] = true;
    }
}

/* With the comments that stand right above it. */
static void take_item(const Listing *listing, const Item *item) {
    int first = item->line;
    for (guint i = listing->source->comments->len; i-- > 0;) {
        const Token *comment = listing->source->comments->pdata[i];
        first = comment->last_line == first - 1 && comment->starts_line ? comment->line : first;
    }
    take_lines(listing, first, item->last_line);
}

/* Takes what a question defines, and the student's own helpers that it uses. Returns whether each
 * was found. */
static bool take_definitions(const Exam *exam, const Question *question,
                             const GPtrArray *listings) {
    g_autoptr(CallGraph) graph = call_graph_new(EDGES_MENTIONED);
    FOR_EACH (const Listing, listing, listings) {
        call_graph_add(graph, listing->file->name, listing->source);
    }
    g_auto(GraphWalk) walk = walk_new(graph, stop_at_answers, exam);
    bool is_found = *question->defines != NULL;
    FOR_EACH_TEXT (name, question->defines) {
        is_found &= find_definition(graph, question->file, name) != NULL;
        walk_enter(&walk, question->file, name);
    }
    walk_finish(&walk);
    FOR_EACH (const Definition, reached, walk.reached) {
        if (reached->name->is_defined) {
            take_item(find_listing(listings, reached->file), reached->item);
        }
    }
    return is_found;
}

/* Where a definition cannot be found, the marker must see the whole file to judge why. */
static void take_answer(const Exam *exam, const Question *question, const GPtrArray *listings) {
    const Listing *home = question != NULL ? find_listing(listings, question->file) : NULL;
    const bool is_found = question != NULL && take_definitions(exam, question, listings);
    FOR_EACH (const Listing, listing, listings) {
        const bool is_all_c = question != NULL && question->file == NULL;
        if (!is_found && (listing == home || question == NULL ||
                          (is_all_c && has_c_suffix(listing->file->name)))) {
            take_lines(listing, 1, G_MAXINT);
        }
    }
}

/* A line that something is said of belongs to the answer, wherever it is. */
static void take_lit_lines(const Listing *listing) {
    FOR_EACH (const Content, content, listing->lines) {
        const int line = (int)content_index + 1;
        if (content_number(content, "lit") == 0) {
            continue;
        }
        take_lines(listing, line, line);
        FOR_EACH (const Item, item, listing->source->items) {
            if (item->line <= line && line <= item->last_line) {
                take_item(listing, item);
            }
        }
    }
}

/* Returns whether any of its lines belongs to the answer. */
static bool finish(const Listing *listing, Content *content, bool has_rest) {
    guint inside = 0;
    for (guint i = listing->lines->len; i-- > 0;) {
        const bool *is_inside = &listing->is_inside[i];
        const bool resumes =
            *is_inside && i > 0 && !is_inside[-1] && memchr(listing->is_inside, true, i) != NULL;
        inside += *is_inside;
        content_set(listing->lines->pdata[i], {"number", .number = i + 1},
                    {"outside", .number = !*is_inside}, {"resumes", .number = resumes});
        if (!*is_inside && !has_rest) {
            g_ptr_array_remove_index(listing->lines, i);
        }
    }
    content_set(content, {"inside", .number = inside});
    return inside > 0;
}

void cut_to_answer(Content *page, const Exam *exam, const Question *question,
                   const ExamResult *result, bool has_rest) {
    g_autoptr(GPtrArray) listings = LIST_OF(listing_free);
    FOR_EACH (const SourceFile, file, result->sources) {
        GPtrArray *lines = content_list(content_list(page, "listings")->pdata[file_index], "lines");
        LIST_ADD(listings, Listing, file, source_parse(has_c_suffix(file->name) ? file->text : ""),
                 lines, g_new0(bool, lines->len + 1));
    }
    take_answer(exam, question, listings);
    FOR_EACH (const Listing, listing, listings) {
        take_lit_lines(listing);
        if (finish(listing, content_list(page, "listings")->pdata[listing_index], has_rest)) {
            content_set(page, {"has_code", .number = true});
        }
    }
}
