/* The steps of a build. Code that compiles as handed in takes two sandboxes: one compiles every
 * file, the other links. */
#include "commands/building.h"

#include "base/files.h"
#include "base/text.h"
#include "compile/answers.h"
#include "compile/compile.h"
#include "compile/definitions.h"
#include "compile/endings.h"
#include "compile/includes.h"
#include "compile/library.h"
#include "compile/repair.h"
#include "compile/select.h"
#include "compile/standing.h"

static bool read_given(Workshop *shop, const char *folder, const char *name, GError **error) {
    g_autofree char *path = join_path(folder, name);
    g_autofree char *text = read_text(path, error);
    g_autofree char *in_box = join_path("given", name);
    if (text == NULL) {
        return false;
    }
    g_ptr_array_add(shop->given, copy_new(name, text));
    return write_in_box(shop, in_box, text, error);
}

/* The student's copies of given files are ignored. */
static bool read_files(Workshop *shop, GError **error) {
    g_autofree char *folder = exam_blank_path(shop->exam, "given");
    g_auto(GStrv) given = list_folder(folder);
    FOR_EACH_TEXT (name, given) {
        if (g_str_has_suffix(name, ".h") && !read_given(shop, folder, name, error)) {
            return false;
        }
    }
    FOR_EACH (const SourceFile, file, shop->submission->files) {
        if (has_c_suffix(file->name) && !list_contains(given, file->name)) {
            g_ptr_array_add(shop->copies, copy_new(file->name, file->text));
        }
    }
    g_autoptr(Submission) template = submission_of_exam(shop->exam, "student_template");
    FOR_EACH (const SourceFile, file, template->files) {
        if (has_c_suffix(file->name)) {
            g_ptr_array_add(shop->templates, copy_new(file->name, file->text));
        }
    }
    return true;
}

static void fill_gap(Workshop *shop, const char *name) {
    const Copy *template = find_copy(shop->templates, name);
    if (template == NULL || !is_header(template)) {
        note_repair(shop, name, 0, "It was not handed in.");
        return;
    }
    Copy *fallback = copy_new(name, template->source->text);
    fallback->is_fallback = true;
    g_ptr_array_add(shop->copies, fallback);
    note_repair(shop, name, 0, "It was not handed in; the template's was used.");
}

static void prepare_copies(Workshop *shop) {
    FOR_EACH_TEXT (name, shop->exam->files) {
        if (has_c_suffix(name) && find_copy(shop->copies, name) == NULL) {
            fill_gap(shop, name);
        }
    }
    FOR_EACH (Copy, copy, shop->copies) {
        vet_includes(shop, copy);
    }
    find_answers(shop);
}

static bool has_written_code(const Workshop *shop) {
    FOR_EACH (const Question, question, shop->exam->questions) {
        if (question->kind != KIND_TEXT && text_is(entry_of(shop, question), "state", "ready")) {
            return true;
        }
    }
    return false;
}

static bool compile_and_link(Workshop *shop, GError **error) {
    const bool has_code = has_written_code(shop);
    if (!has_code && shop->only != NULL) {
        return true;
    }
    select_units(shop);
    if ((has_code && !add_probes(shop, error)) || !compile_stale(shop, NULL, error)) {
        return false;
    }
    clear_rivals(shop);
    if (!settle_definitions(shop, error) || !repair_units(shop, error) ||
        !separate_namesakes(shop, error) || !close_open_endings(shop, error)) {
        return false;
    }
    judge_objects(shop);
    return link_libraries(shop, error);
}

json_t *build_submission(const Submission *submission, const Question *only, const Sandbox *sandbox,
                         const char *box, GError **error) {
    const bool needs_whole = only == NULL || only->kind == KIND_QUALITY;
    g_autoptr(Workshop) shop = workshop_new(submission, needs_whole ? NULL : only, sandbox, box);
    if (!read_files(shop, error)) {
        return NULL;
    }
    prepare_copies(shop);
    judge_text(shop);
    if (!compile_and_link(shop, error)) {
        return NULL;
    }
    trace_questions(shop);
    return json_pack("{s:O, s:O, s:b, s:O}", "questions", shop->questions, "findings",
                     shop->findings, "whole", shop->whole, "reviews", shop->reviews);
}
