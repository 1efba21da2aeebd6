#include "author/verify/reach.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

typedef struct {
    const char *file;
    const Item *item;
    int offset, end;
} ReferencePart;

struct Reach {
    const Exam *exam;
    GPtrArray *sources;
    GPtrArray *parts;
};

/* Whether a question's code is followed into a part that it mentions. */
typedef bool Passage(const Reach *reach, const Question *question, const ReferencePart *part);

static void add_parts(Reach *reach, const SourceFile *file) {
    Source *source = source_parse(file->text);
    g_ptr_array_add(reach->sources, source);
    FOR_EACH (const Item, item, source->items) {
        const ReferencePart part = {file->name, item, source_token(source, item->first)->offset,
                                    source_token(source, item->last)->end};
        g_ptr_array_add(reach->parts, g_memdup2(&part, sizeof part));
    }
}

Reach *reach_new(const Submission *reference) {
    Reach *reach = g_new(Reach, 1);
    reach->exam = reference->exam;
    reach->sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    reach->parts = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const SourceFile, file, reference->files) {
        if (has_c_suffix(file->name)) {
            add_parts(reach, file);
        }
    }
    return reach;
}

void reach_free(Reach *reach) {
    g_ptr_array_unref(reach->sources);
    g_ptr_array_unref(reach->parts);
    g_free(reach);
}

static bool defines_any(const Item *item, char *const *names) {
    FOR_EACH (const Name, name, item->names) {
        if (name->is_defined && list_contains(names, name->text)) {
            return true;
        }
    }
    return false;
}

static bool is_built_with(const Question *question, const char *file) {
    return g_strcmp0(question->file, file) == 0 || g_str_has_suffix(file, ".h") ||
           (question->program != NULL && list_contains(question->program->sources, file));
}

bool is_answer_of(const Question *question, const char *file, const Item *item) {
    const bool is_whole_program = question->kind == KIND_PROGRAM && item->kind == ITEM_FUNCTION &&
                                  g_str_equal(item_name(item), "main");
    return is_built_with(question, file) &&
           (is_whole_program || defines_any(item, question->defines));
}

static bool is_helper(const Reach *reach, const Question *question, const ReferencePart *part) {
    (void)question;
    FOR_EACH (const Question, any, reach->exam->questions) {
        if (is_answer_of(any, part->file, part->item)) {
            return false;
        }
    }
    return true;
}

static bool has_no_stand_in(const Reach *reach, const Question *question,
                            const ReferencePart *part) {
    (void)reach;
    return !defines_any(part->item, question->uses);
}

static bool mentions(const ReferencePart *from, const ReferencePart *to) {
    const bool is_shared = g_str_has_suffix(to->file, ".h") || g_str_has_suffix(from->file, ".h");
    const bool is_linked = !to->item->is_static && to->item->names->len > 0 &&
                           ((const Name *)to->item->names->pdata[0])->kind <= NAME_VARIABLE;
    return (is_shared || is_linked || from->file == to->file) &&
           defines_any(to->item, from->item->mentions);
}

static bool leads_to(const Reach *reach, const Question *question, const ReferencePart *goal,
                     Passage *may_enter) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    FOR_EACH (ReferencePart, part, reach->parts) {
        if (is_answer_of(question, part->file, part->item)) {
            g_ptr_array_add(found, part);
        }
    }
    FOR_EACH (const ReferencePart, from, found) {
        FOR_EACH (ReferencePart, to, reach->parts) {
            if (mentions(from, to) && !g_ptr_array_find(found, to, NULL) &&
                may_enter(reach, question, to)) {
                g_ptr_array_add(found, to);
            }
        }
    }
    return g_ptr_array_find(found, goal, NULL);
}

static const ReferencePart *part_at(const Reach *reach, const char *file, int offset) {
    FOR_EACH (const ReferencePart, part, reach->parts) {
        if (g_str_equal(part->file, file) && part->offset <= offset && offset < part->end) {
            return part;
        }
    }
    return NULL;
}

static GPtrArray *find_questions(const Reach *reach, const char *file, int offset,
                                 Passage *may_enter) {
    const ReferencePart *part = part_at(reach, file, offset);
    GPtrArray *questions = g_ptr_array_new();
    FOR_EACH (Question, question, reach->exam->questions) {
        if (question->kind == KIND_TEXT ? g_str_equal(question->file, file)
                                        : leads_to(reach, question, part, may_enter)) {
            g_ptr_array_add(questions, question);
        }
    }
    return questions;
}

GPtrArray *find_owners(const Reach *reach, const char *file, int offset) {
    return find_questions(reach, file, offset, is_helper);
}

GPtrArray *find_exposed(const Reach *reach, const char *file, int offset) {
    return find_questions(reach, file, offset, has_no_stand_in);
}
