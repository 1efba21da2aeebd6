#include "commands/verify/constant.h"

#include "base/files.h"
#include "base/list.h"
#include "commands/verify/reach.h"
#include "model/edit.h"

static bool returns_nothing(const Source *source, const Item *function) {
    const Name *name = function->names->pdata[0];
    return token_is(source_token(source, name->token - 1), "void");
}

static bool can_have(const Source *source, const Item *function, const char *body) {
    return strstr(body, "return") == NULL ||
           (!returns_nothing(source, function) &&
            !(function->returns_pointer && strchr(body, '1') != NULL));
}

static bool replace_bodies(SourceFile *file, const Question *question, const char *body) {
    g_autoptr(Source) source = source_parse(file->text);
    g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
    bool is_used = false;
    FOR_EACH (const Item, item, source->items) {
        if (item->kind == ITEM_FUNCTION && is_answer_of(question, file->name, item)) {
            const bool fits = can_have(source, item, body);
            g_ptr_array_add(edits,
                            edit_new(EDIT_MUTATION, file->name, source->text,
                                     source_token(source, item->body)->offset,
                                     source_token(source, item->last)->end, fits ? body : "{}"));
            is_used |= fits;
        }
    }
    g_free(file->text);
    file->text = edits_apply(edits, file->name, source->text);
    return is_used;
}

bool make_constant(Submission *submission, const Question *question, const char *body) {
    bool is_used = false;
    FOR_EACH (SourceFile, file, submission->files) {
        is_used |= has_c_suffix(file->name) && replace_bodies(file, question, body);
    }
    return is_used;
}
