#include "compile/answer.h"

#include "base/list.h"
#include "base/text.h"

/* The files of one program so far. */
typedef struct {
    const Draft *draft;
    const Program *program;
    GPtrArray *chosen; /* Copy: the C files of every program so far. */
    GPtrArray *seen;   /* Copy: its C files and all that they include. */
} UnitChoice;

static void select_file(UnitChoice *selection, Copy *copy) {
    if (copy == NULL) {
        return;
    }
    if (!g_ptr_array_find(selection->chosen, copy, NULL)) {
        g_ptr_array_add(selection->chosen, copy);
    }
    g_autoptr(GPtrArray) seen = copies_seen_by(selection->draft, copy);
    FOR_EACH (Copy, file, seen) {
        if (!g_ptr_array_find(selection->seen, file, NULL)) {
            g_ptr_array_add(selection->seen, file);
        }
    }
}

/* What is in a header or in an included helper is compiled through a file that includes it. */
static void select_holder(UnitChoice *selection, Copy *copy) {
    const Draft *draft = selection->draft;
    if (copy == NULL || g_ptr_array_find(selection->seen, copy, NULL)) {
        return;
    }
    Copy *holder = is_header(copy) ? NULL : copy;
    const bool stands_alone = holder != NULL && list_contains(draft->exam->files, copy->name);
    FOR_EACH (Copy, other, draft->copies) {
        if (!stands_alone && other != copy && !is_header(other) &&
            (holder == NULL || list_contains(selection->program->sources, other->name))) {
            holder = copy_sees(draft, other, copy) ? other : holder;
        }
    }
    select_file(selection, holder);
}

static bool exports(const Copy *copy, const char *name) {
    const Item *item = source_definition(copy->source, name);
    return item != NULL && !item->is_static && item_declares(item, name)->kind <= NAME_VARIABLE;
}

/* The program's own sources come first, then helpers, then the files of other programs. */
static int distance(const UnitChoice *selection, const Copy *copy) {
    if (g_ptr_array_find(selection->seen, copy, NULL)) {
        return 0;
    }
    if (list_contains(selection->program->sources, copy->name)) {
        return 1;
    }
    if (list_contains(selection->draft->exam->files, copy->name)) {
        return 4;
    }
    return source_definition(copy->source, "main") == NULL ? 2 : 3;
}

static Copy *find_definer(const UnitChoice *selection, const char *name) {
    const Answer *answer = answer_for(selection->draft, NULL, name);
    if (answer != NULL) {
        return answer->home;
    }
    Copy *nearest = NULL;
    FOR_EACH (Copy, copy, selection->draft->copies) {
        if (!is_header(copy) && exports(copy, name) &&
            (nearest == NULL || distance(selection, copy) < distance(selection, nearest))) {
            nearest = copy;
        }
    }
    return nearest;
}

static bool is_called(const Copy *copy, const char *name) {
    for (int index = 0; index < (int)copy->source->tokens->len; index++) {
        const Token *token = source_token(copy->source, index);
        if (token->kind == TOKEN_DIRECTIVE
                ? strstr(token->text, name) != NULL
                : token_is(token, name) && token_is(source_token(copy->source, index + 1), "(")) {
            return true;
        }
    }
    return false;
}

static bool is_declared(const UnitChoice *selection, const char *name) {
    FOR_EACH (const Copy, copy, selection->seen) {
        FOR_EACH (const Item, item, copy->source->items) {
            const Name *declared = item_declares(item, name);
            if ((declared != NULL && !declared->is_defined) ||
                (item->kind == ITEM_FUNCTION && list_contains(item->mentions, name) &&
                 strstr(copy->source->text, "extern") != NULL)) {
                return true;
            }
        }
    }
    return false;
}

/* A local variable may share its name with something in a file that has no part in the program. */
static void select_needs(UnitChoice *selection, const Copy *copy) {
    FOR_EACH (const Item, item, copy->source->items) {
        FOR_EACH_TEXT (name, item->mentions) {
            Copy *definer = g_str_equal(name, "main") ? NULL : find_definer(selection, name);
            if (definer != NULL && distance(selection, definer) > 0 &&
                source_definition(copy->source, name) == NULL &&
                (distance(selection, definer) == 1 || is_called(copy, name) ||
                 is_declared(selection, name))) {
                select_holder(selection, definer);
            }
        }
    }
}

/* An answer that displaces a stub or a pasted copy is needed where those were. */
static void select_homes(UnitChoice *selection, const Copy *copy) {
    FOR_EACH (const Answer, answer, selection->draft->answers) {
        if (!g_str_equal(answer->name, "main") && source_definition(copy->source, answer->name)) {
            select_holder(selection, answer->home);
        }
    }
}

static void select_question(UnitChoice *selection, const Question *question) {
    const Draft *draft = selection->draft;
    select_holder(selection, find_copy(draft->copies, question->file));
    FOR_EACH_TEXT (name, question->defines) {
        const Answer *answer = answer_for(draft, question, name);
        select_holder(selection, answer != NULL ? answer->home : NULL);
    }
}

static void select_program(const Draft *draft, const Program *program, GPtrArray *chosen) {
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    UnitChoice selection = {draft, program, chosen, seen};
    /* A plain suite may call anything in its question's program. */
    const bool needs_all =
        draft->only == NULL || (draft->exam->may_be_plain && draft->only->program == program);
    FOR_EACH_TEXT (name, program->sources) {
        select_file(&selection, needs_all ? find_copy(draft->copies, name) : NULL);
    }
    FOR_EACH (const Question, question, draft->exam->questions) {
        if (question->program == program && wants_code(draft, question)) {
            select_question(&selection, question);
        }
    }
    FOR_EACH (const Copy, copy, seen) {
        select_homes(&selection, copy);
        select_needs(&selection, copy);
    }
}

GPtrArray *select_files(const Draft *draft) {
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (const Program, program, draft->exam->programs) {
        select_program(draft, program, chosen);
    }
    return chosen;
}
