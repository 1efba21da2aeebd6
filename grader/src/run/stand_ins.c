#include "run/compiled_exam.h"

#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "compile/answer.h"
#include "compile/compiler.h"
#include "compile/gcc.h"
#include "csource/shape.h"
#include "csource/standard.h"
#include "host/criterion/order.h"
#include "run/judging.h"
#include "run/plain/plain.h"

static bool is_answer(const Exam *exam, const char *name) {
    const Question *question = exam_question_defining(exam, name);
    return g_str_equal(name, "main") || (question != NULL && question->kind == KIND_CODE);
}

/* A plain suite sets its tests up with stand-ins. These keep the functions that they call to
 * themselves, or a fault in one of those would cost every question. */
static bool stays_inside(const Exam *exam, const Question *question, const Name *name) {
    return exam->may_be_plain && name->kind == NAME_FUNCTION && !g_str_equal(name->text, "main") &&
           !list_contains(question->defines, name->text);
}

/* A static name is an answer only if no file has it in public. */
static bool is_namesake(const GPtrArray *model, const Item *item) {
    FOR_EACH (const Copy, copy, model) {
        const Item *other =
            item->is_static ? source_definition(copy->source, item_name(item)) : NULL;
        if (other != NULL && !other->is_static) {
            return true;
        }
    }
    return false;
}

static char *text_for(const Exam *exam, const Question *question, const GPtrArray *model,
                      const Copy *file) {
    const Source *source = file->source;
    g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
    FOR_EACH (const Item, item, source->items) {
        const char *name = item_name(item);
        const Name *declared = item_declares(item, name);
        if (declared == NULL || !is_answer(exam, name) || is_namesake(model, item)) {
            continue;
        }
        const bool is_used = list_contains(question->uses, name);
        if (!is_used && !stays_inside(exam, question, declared) &&
            (declared->is_defined || item->is_static)) {
            g_ptr_array_add(edits, declaration_edit(file, item));
        }
        for (int i = item->first; is_used && i < declared->token; i++) {
            const Token *word = source_token(source, i);
            if (token_among(word, "static " INLINE_WORDS)) {
                g_ptr_array_add(edits, edit_new(EDIT_ADAPTATION, file->name, source->text,
                                                word->offset, word->end, ""));
            }
        }
    }
    g_autofree char *rest = edits_apply(edits, file->name, source->text);
    GString *text = g_string_new(NULL);
    FOR_EACH_TEXT (name, question->uses) {
        weaken_variable(text, source, name);
    }
    g_string_append_printf(text, "#line 1 \"stand-in\"\n%s", rest);
    return g_string_free(text, FALSE);
}

static bool is_relevant(const Exam *exam, const Question *question, const char *file) {
    FOR_EACH_TEXT (name, question->uses) {
        const Question *owner = exam_question_defining(exam, name);
        if (owner != NULL && owner->program != NULL &&
            list_contains(owner->program->sources, file) &&
            (g_str_equal(owner->file, file) || !g_str_equal(owner->program->sources[0], file))) {
            return true;
        }
    }
    return false;
}

/* An object is named after its text, so that questions share those that are the same. */
static bool add_object(GString *script, GString *objects, const char *text, const char *work,
                       GError **error) {
    g_autofree char *stem = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_autofree char *path = g_strconcat(work, "/", stem, ".c", NULL);
    g_string_append_printf(objects, " %s.o", stem);
    if (!is_file(path)) {
        g_string_append_printf(script, "compile %s.c\n", stem);
    }
    return write_in_box(&(Compiler){.box = work}, path + strlen(work) + 1, text, error);
}

static bool add_stand_in(GString *script, const Exam *exam, const GPtrArray *model,
                         const Question *question, const char *work, GError **error) {
    g_autoptr(GString) objects = g_string_new(NULL);
    FOR_EACH (const Copy, file, model) {
        if (is_relevant(exam, question, file->name)) {
            g_autofree char *text = text_for(exam, question, model, file);
            if (!add_object(script, objects, text, work, error)) {
                return false;
            }
        }
    }
    g_autofree char *names = g_strjoinv("; ", question->uses);
    FOR_EACH_TEXT (name, question->uses) {
        if (exam->may_be_plain && is_in_c_library(name)) {
            g_string_append_printf(objects, " -Wl,--defsym=" ALIAS_PREFIX "%s=%s", name, name);
        }
    }
    g_string_append_printf(
        script, "echo '{ global: %s; " ALIAS_PREFIX "*; local: *; };' >exports\n", names);
    append_gcc(script, GCC_LINK);
    g_string_append_printf(
        script, " -s -Wl,--gc-sections,--version-script=exports%s -lm -o \"$folder/%s.so\"\n",
        objects->str, question->suite);
    return true;
}

/* Defines `compile FILE`, and $folder for the libraries. */
static GString *start_script(const Exam *exam, const char *folder, const char *headers,
                             const char *given) {
    g_autofree char *quoted = g_shell_quote(folder);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "folder=%s\ncompile() { ", quoted);
    append_gcc(script, GCC_ANSWER);
    append_words(script, "-w", "-ffunction-sections", "-fdata-sections", "-I", given, "-idirafter",
                 headers);
    append_flags(script, exam);
    return g_string_append(script, " $1; }\n");
}

static bool build_for(const Exam *exam, const GPtrArray *questions, const char *folder,
                      GError **error) {
    g_autoptr(Scratch) work = make_folder(folder, error) ? scratch_new(error) : NULL;
    if (work == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) model = model_files(exam);
    g_autofree char *target = g_canonicalize_filename(folder, NULL);
    g_autofree char *headers = exam_path(exam, "reference", NULL);
    g_autofree char *given = exam_blank_path(exam, "given");
    g_autoptr(GString) script = start_script(exam, target, headers, given);
    FOR_EACH (const Copy, file, model) { /* Beside its user, a "search.h" is not the system's. */
        if (is_header(file) &&
            !write_in_box(&(Compiler){.box = work->path}, file->name, file->source->text, error)) {
            return false;
        }
    }
    FOR_EACH (const Question, question, questions) {
        if (question->uses[0] != NULL &&
            !add_stand_in(script, exam, model, question, work->path, error)) {
            return false;
        }
    }
    return run_trusted(script->str, work->path, error);
}

bool build_stand_ins(const Exam *exam, const char *folder, GError **error) {
    return build_for(exam, exam->questions, folder, error);
}

char *build_stand_in(const Exam *exam, const Question *question, GStrv replaced, GStrv own,
                     const char *folder, GError **error) {
    Question narrowed = *question;
    narrowed.uses = replaced;
    narrowed.defines = own;
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, &narrowed);
    return build_for(exam, only, folder, error)
               ? g_strconcat(folder, "/", question->suite, ".so", NULL)
               : NULL;
}

/* ---- For a student whose structures are not the reference's ---- */

static bool write_headers(const Compiler *compiler, const Draft *draft, const GPtrArray *model,
                          GError **error) {
    bool is_written = true;
    FOR_EACH (const Copy, copy, draft->copies) {
        const Copy *original = find_copy(model, copy->name);
        g_autofree char *text = !is_header(copy)   ? NULL
                                : original != NULL ? completed_header(original, model, draft)
                                                   : g_string_free(copy_render(copy), FALSE);
        is_written =
            is_written && (text == NULL || write_in_box(compiler, copy->name, text, error));
    }
    FOR_EACH (const Copy, copy, draft->given) {
        is_written = is_written && write_in_box(compiler, copy->name, copy->source->text, error);
    }
    return is_written;
}

/* The reference's functions know nothing of a member that the student has added. So if some are
 * needed, because the student's are lacking, no other stands in. */
static GStrv names_to_replace(const Draft *draft, const Question *question) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    FOR_EACH_TEXT (name, question->uses) {
        const Answer *answer = answer_for(draft, NULL, name);
        if (answer != NULL && (answer->is_stub || !is_usable(draft, answer))) {
            g_strv_builder_add(builder, name);
        }
    }
    g_auto(GStrv) lacking = g_strv_builder_end(builder);
    return g_strdupv(lacking[0] != NULL ? lacking : question->uses);
}

bool refit_stand_ins(const Draft *draft, const Sandbox *sandbox, const char *box, GError **error) {
    const Exam *exam = draft->exam;
    g_autoptr(GPtrArray) model =
        exam->may_be_plain && exam->has_reference ? model_files(exam) : NULL;
    if (model == NULL || headers_agree(model, draft)) {
        return true;
    }
    g_autofree char *parent = g_path_get_dirname(box);
    g_autofree char *work = join_path(parent, REFITTED_STAND_INS);

    g_autoptr(GString) script = start_script(exam, ".", ".", ".");
    const Compiler compiler = {sandbox, .box = work};
    bool is_sound = sandbox_make_box(work, error) && write_headers(&compiler, draft, model, error);
    FOR_EACH (const Question, question, exam->questions) {
        g_auto(GStrv) names = names_to_replace(draft, question);
        Question narrowed = *question;
        narrowed.uses = names;
        is_sound = is_sound && (names[0] == NULL || !wants_code(draft, question) ||
                                add_stand_in(script, exam, model, &narrowed, work, error));
    }
    return is_sound && run_logged(&compiler, script->str, error);
}
