#include "student/program.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/gcc.h"
#include "compile/object.h"
#include "compile/reading.h"
#include "csource/source.h"
#include "mend/mend.h"

#include <stdio.h>

enum { LONGEST_MESSAGES = 4000 };

Submission *read_reference(const Exam *exam) {
    Submission *reference = submission_of_exam(exam, "reference");
    g_autofree char *folder = exam_path(exam, "reference", NULL);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = has_c_suffix(name) && *name != '.' ? read_text(path, NULL) : NULL;
        if (text != NULL) {
            submission_put(reference, name, name, text);
        }
    }
    return reference;
}

bool defines_main(const char *text) {
    g_autoptr(Source) source = source_parse(text);
    return source_definition(source, "main") != NULL;
}

/* The path of what takes the place of a given source where there is no display, or NULL. */
static char *recorder_of(const Exam *exam, const char *name) {
    g_autofree char *path = exam_path(exam, "tests", name);
    return g_str_has_prefix(name, "given/") && is_file(path) ? g_steal_pointer(&path) : NULL;
}

bool is_graphical(const Exam *exam, const Program *program) {
    FOR_EACH_TEXT (name, program->sources) {
        g_autofree char *recorder = recorder_of(exam, name);
        g_autofree char *text = recorder != NULL ? read_text(recorder, NULL) : NULL;
        if (text != NULL && strstr(text, "fixture_draw") != NULL) {
            return true;
        }
    }
    return false;
}

/* Written afresh, so that the sandbox's user can read it whatever the original's permissions. */
static bool stage_file(const char *from, const char *box, const char *name, GError **error) {
    g_autofree char *to = join_path(box, name);
    if (is_folder(from)) {
        g_auto(GStrv) entries = list_folder(from);
        FOR_EACH_TEXT (entry, entries) {
            g_autofree char *inner = join_path(from, entry);
            if (!stage_file(inner, to, entry, error)) {
                return false;
            }
        }
        return true;
    }
    if (is_compiled_file(name)) {
        return copy_program(from, to, error);
    }
    g_autofree char *text = read_text(from, error);
    return text != NULL && write_file(to, text, -1, error);
}

static bool stage_script_reader(const Recipe *recipe, const char *box, GError **error) {
    FOR_EACH_TEXT (name, recipe->program->sources) {
        g_autofree char *recorder = recorder_of(recipe->submission->exam, name);
        if (recorder != NULL && !stage_file(recorder, box, name, error)) {
            return false;
        }
    }
    g_autofree char *header = home_path("grader/src/host/fixture.h");
    g_autofree char *reader = home_path("grader/templates/student/scripted.c");
    return stage_file(header, box, "given/fixture.h", error) &&
           stage_file(reader, box, "given/scripted.c", error);
}

/* The Windows habits that marking accepts are adapted here too. No line moves. */
static bool stage_sources(const Submission *submission, const char *box, GError **error) {
    g_autoptr(Draft) draft = draft_new(submission, NULL, error);
    for (guint i = 0; draft != NULL && i < draft->copies->len; i++) {
        Copy *copy = draft->copies->pdata[i];
        if (!is_header(copy) && !is_included(draft, copy)) {
            draft_add_unit(draft, copy, NULL);
        }
    }
    Repair *ported = draft != NULL ? adapt_windows(draft, error) : NULL;
    if (ported == NULL) {
        return false;
    }
    draft_apply(draft, ported->edits);
    repair_free(ported);
    bool is_staged = true;
    FOR_EACH (const SourceFile, file, submission->files) {
        const Copy *copy = find_copy(draft->copies, file->name);
        const Unit *unit = copy != NULL ? find_unit(draft, copy) : NULL;
        const char *prelude = unit != NULL ? unit->prelude->source->text : "";
        g_autofree char *text = g_strconcat(prelude, *prelude != '\0' ? "\n#line 1\n" : "",
                                            copy != NULL ? copy->source->text : file->text, NULL);
        g_autofree char *path = join_path(box, file->name);
        is_staged = is_staged && write_file(path, text, -1, error);
    }
    return is_staged;
}

static bool stage(const Recipe *recipe, const char *box, GError **error) {
    g_autofree char *given = exam_blank_path(recipe->submission->exam, "given");
    return stage_sources(recipe->submission, box, error) &&
           (!is_folder(given) || stage_file(given, box, "given", error)) &&
           (!recipe->scripted || stage_script_reader(recipe, box, error));
}

static bool is_included_by_any(const Submission *submission, const char *name) {
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("^\\s*#\\s*include\\s*\"(\\./)?%s\"", escaped);
    FOR_EACH (const SourceFile, file, submission->files) {
        if (g_regex_match_simple(pattern, file->text, G_REGEX_MULTILINE, 0)) {
            return true;
        }
    }
    return false;
}

static void add_helpers(GString *script, const Submission *submission) {
    FOR_EACH (const SourceFile, file, submission->files) {
        if (g_str_has_suffix(file->name, ".c") &&
            !list_contains(submission->exam->files, file->name) && !defines_main(file->text) &&
            !is_included_by_any(submission, file->name)) {
            append_words(script, file->name);
        }
    }
}

static bool compile(const Recipe *recipe, const char *box, ToolResult *result, GError **error) {
    g_autoptr(GString) script = g_string_new(NULL);
    append_gcc(script, GCC_AS_WRITTEN);
    append_words(script, "-Igiven", "-idirafter", ".", "-o", BUILT_PROGRAM);
    append_word_list(script, recipe->flags);
    FOR_EACH_TEXT (name, recipe->program->sources) {
        append_words(script, is_included_by_any(recipe->submission, name) ? NULL : name);
    }
    add_helpers(script, recipe->submission);
    append_words(script, "-lm", recipe->scripted ? "given/scripted.c" : NULL);
    append_words(script, recipe->extra_source);
    append_flags(script, recipe->submission->exam);
    const bool draws_nowhere =
        recipe->scripted && is_graphical(recipe->submission->exam, recipe->program);
    FOR_EACH_TEXT (library, recipe->program->libraries) {
        if (!draws_nowhere && !append_library(script, library, error)) {
            return false;
        }
    }
    return run_script(&(Compiler){recipe->sandbox, .box = box}, script->str, result, error);
}

/* Compiling again without warnings leaves the errors alone, unless the warnings were the errors. */
static bool explain_failure(Recipe recipe, const char *box, const char *output, GError **error) {
    g_autoptr(Object) object = object_of_log(output);
    if (names_have(object->needed, "main")) {
        return set_error(error,
                         "%s has no main, so there is no program to run. `make check` tests its "
                         "functions without one.",
                         recipe.program->name);
    }
    g_auto(ToolResult) quiet = {0};
    recipe.flags = TEXTS("-w", "-fmax-errors=3");
    bool has_warning = false;
    FOR_EACH (const Diagnostic, diagnostic, object->diagnostics) {
        has_warning |= !diagnostic->is_error;
    }
    const bool is_clearer = has_warning && compile(&recipe, box, &quiet, NULL) && !quiet.succeeded;
    g_autofree char *messages = shorten(is_clearer ? quiet.output : output, LONGEST_MESSAGES);
    return set_error(error, "%s does not compile. Start with the first error:\n\n%s%s",
                     recipe.program->name, g_strchomp(messages),
                     recipe.is_own ? "\n\n`make check` says in plain words what to correct." : "");
}

bool build_program(Recipe recipe, const char *box, GError **error) {
    g_auto(ToolResult) result = {0};
    if (!sandbox_make_box(box, error) || !stage(&recipe, box, error) ||
        !compile(&recipe, box, &result, error)) {
        return false;
    }
    if (!result.succeeded) {
        return explain_failure(recipe, box, result.output, error);
    }
    g_autofree char *messages = shorten(result.output, LONGEST_MESSAGES);
    g_autofree char *warnings = printable(messages);
    fputs(warnings, stderr);
    return true;
}

bool copy_program(const char *from, const char *to, GError **error) {
    g_autofree char *folder = g_path_get_dirname(to);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return make_folder(folder, error) && g_file_get_contents(from, &bytes, &size, error) &&
           g_file_set_contents_full(to, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0777,
                                    error);
}

bool install_program(Recipe recipe, const char *folder, const char *output, GError **error) {
    g_autofree char *box = join_path(folder, "box");
    g_autofree char *built = join_path(box, BUILT_PROGRAM);
    remove_tree(box);
    return build_program(recipe, box, error) && copy_program(built, output, error);
}
