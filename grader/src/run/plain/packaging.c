/* All files are laid side by side in a folder: the tests, the given headers, and the model's or the
 * student's. Beside them go a few files of the grader's, and Criterion's headers under their own
 * names, each followed by host/criterion/values.h and ordering.h. */
#include "run/plain/plain.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "compile/gcc.h"
#include "compile/reading.h"
#include "csource/standard.h"
#include "host/criterion/order.h"
#include "host/stack.h"

#include <sys/stat.h>

enum { MOST_ROUNDS = 6 };

typedef struct {
    const Exam *exam;
    const TestFiles *files;
    const GPtrArray *model;
    Compiler compiler;
    GPtrArray *staged; /* Copy: what the folder is to hold. */
} Staging;

GPtrArray *model_files(const Exam *exam) {
    g_autoptr(Submission) model =
        submission_of_exam(exam, exam->has_reference ? "reference" : "student_template");
    return copies_of(model);
}

/* ---- The folder ---- */

/* The first text for a name stands. Takes it over. */
static void stage(const Staging *staging, const char *name, char *text) {
    if (text != NULL && find_copy(staging->staged, name) == NULL) {
        g_ptr_array_add(staging->staged, copy_new(name, text));
    }
    g_free(text);
}

static void set_text(Copy *copy, char *text) {
    source_free(copy->source);
    copy->source = source_parse(text);
    g_free(text);
}

static void stage_given(const Staging *staging) {
    g_autofree char *folder = exam_blank_path(staging->exam, "given");
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        stage(staging, name, g_str_has_suffix(name, ".h") ? read_text(path, NULL) : NULL);
    }
}

static void stage_sources(const Staging *staging, const Draft *draft) {
    stage_given(staging);
    FOR_EACH (const Copy, copy, staging->model) {
        if (is_header(copy)) {
            stage(staging, copy->name,
                  draft != NULL && find_copy(draft->copies, copy->name) != NULL
                      ? completed_header(copy, staging->model, draft)
                      : g_strdup(copy->source->text));
        } else if (find_copy(staging->files->all, copy->name) == NULL &&
                   tests_include(staging->files, copy->name)) {
            stage(staging, copy->name, interface_of(copy, draft));
        }
    }
    FOR_EACH (const Copy, copy, staging->files->all) {
        stage(staging, copy->name, with_values_shown(copy->source->text));
    }
    for (guint i = 0; draft != NULL && i < draft->copies->len; i++) {
        const Copy *copy = draft->copies->pdata[i];
        stage(staging, copy->name,
              is_header(copy) ? g_string_free(copy_render(copy), FALSE) : NULL);
    }
    FOR_EACH (Copy, copy, staging->staged) {
        set_text(copy, with_flat_includes(copy->source->text, staging->staged));
    }
}

static void stage_criterion(const Staging *staging) {
    g_autofree char *values = home_path("grader/src/host/criterion/values.h");
    g_autofree char *ordering = home_path("grader/src/host/criterion/ordering.h");
    stage(staging, ".values", read_text(values, NULL));
    stage(staging, ".ordering", read_text(ordering, NULL));
    FOR_EACH_TEXT (name, TEXTS("criterion.h", "assert.h", "parameterized.h", "redirect.h",
                               "theories.h", "new/assert.h")) {
        g_autofree char *path = join_path("criterion", name);
        stage(staging, path,
              g_strdup_printf("#include_next <criterion/criterion.h>\n#include_next <%s>\n"
                              "#include <.values>\n#include <.ordering>\n",
                              path));
    }
}

/* ---- What the suites may ask of the student's library ---- */

static bool is_suites_own(const Staging *staging, const char *name) {
    FOR_EACH (const Copy, copy, staging->files->plain) {
        const Item *item = source_definition(copy->source, name);
        if (item != NULL && !item->is_static && item_declares(item, name)->kind <= NAME_VARIABLE) {
            return true;
        }
    }
    return g_str_equal(name, "main");
}

static GPtrArray *names_on_offer(const Staging *staging) {
    GPtrArray *names = LIST_OF(g_free);
    g_autoptr(GPtrArray) supplied = names_of_objects(staging->exam);
    FOR_EACH (const char, name, supplied) {
        if (!is_in_c_library(name) && !is_suites_own(staging, name)) {
            names_add(names, name);
        }
    }
    FOR_EACH (const Question, question, staging->exam->questions) {
        FOR_EACH_TEXT (name, question->defines) {
            if (question_is_code(question) && !is_suites_own(staging, name)) {
                names_add(names, name);
            }
        }
    }
    FOR_EACH (const Copy, copy, staging->model) {
        FOR_EACH (const Item, item, copy->source->items) {
            FOR_EACH (const Name, name, item->names) {
                if (name->kind <= NAME_VARIABLE && name->is_defined && !item->is_static &&
                    !is_in_c_library(name->text) && !is_suites_own(staging, name->text)) {
                    names_add(names, name->text);
                }
            }
        }
    }
    return names;
}

/* The student's code may call the suites' own functions, and meets their mocks as with --wrap. */
static void stage_exports(const Staging *staging, const char *stubs, GString *aliases) {
    GString *exports = g_string_new(NULL);
    GString *options = g_string_new("--version-script=.exports --dynamic-list=.replaceable");
    g_string_printf(exports, "{ global: %s", stubs);
    FOR_EACH (const Copy, copy, staging->files->plain) {
        FOR_EACH (const Item, item, copy->source->items) {
            const char *name = item_name(item);
            if (item->kind == ITEM_FUNCTION && !item->is_static && is_mock(staging->exam, name)) {
                g_string_append_printf(aliases, "#pragma redefine_extname %s " WRAP_PREFIX "%s\n",
                                       name, name);
                g_string_append_printf(exports, " " WRAP_PREFIX "%s;%s", name,
                                       g_str_equal(name, "malloc") ? " " ALLOCATES_ALL ";" : "");
            } else if (item->kind == ITEM_FUNCTION && *name != '\0' && !g_str_equal(name, "main")) {
                g_string_append_printf(exports, " %s;", name);
            }
            if (item->kind == ITEM_FUNCTION && g_str_has_prefix(name, WRAP_PREFIX)) {
                g_string_append_printf(options, " --wrap=%s", name + strlen(WRAP_PREFIX));
            }
        }
    }
    stage(staging, ".exports", g_string_free(g_string_append(exports, " local: *; };\n"), FALSE));
    stage(staging, ".replaceable", g_strdup_printf("{ %s };\n", stubs));
    stage(staging, ".options", g_string_free(options, FALSE));
}

/* GCC works out strcmp("a", "c") in place, as it does for the teacher; but not a call that is for
 * an answer or a mock. */
static void stage_unknown(const Staging *staging, GPtrArray *replaced) {
    FOR_EACH (const Copy, copy, staging->files->plain) {
        FOR_EACH (const Item, item, copy->source->items) {
            const char *name = item_name(item);
            name += g_str_has_prefix(name, WRAP_PREFIX) ? strlen(WRAP_PREFIX) : 0;
            if (item->kind == ITEM_FUNCTION && is_in_c_library(name)) {
                names_add(replaced, name);
            }
        }
    }
    GString *flags = g_string_new("-w");
    FOR_EACH (const char, name, replaced) {
        g_string_append_printf(flags, " -fno-builtin-%s", name);
    }
    stage(staging, ".unknown", g_string_free(flags, FALSE));
}

/* Writes the Contents of host/criterion/runner.h. A section exists only if something is in it. */
static GString *start_stubs(void) {
    GString *stubs = g_string_new(
        "void fixture_missing(const char *);\nchar " ALLOCATES_ALL
        ";\n#pragma GCC visibility push(hidden)\nvoid *__dso_handle = &__dso_handle;\n");
    g_autoptr(GString) bounds = g_string_new(NULL);
    FOR_EACH_TEXT (name, TEXTS("cr_tst", "cr_sts", "cr_pra", "cr_prs", "cr_pri", "cr_prt")) {
        g_string_append_printf(
            stubs,
            "extern char __start_%s[], __stop_%s[];\n__attribute__((section(\"%s\"), used)) static "
            "void *no_%s;\n",
            name, name, name, name);
        g_string_append_printf(bounds, "__start_%s, __stop_%s, ", name, name);
    }
    g_string_append_printf(stubs, "#pragma GCC visibility pop\nvoid *examiner_contents[] = {%s};\n",
                           bounds->str);
    return stubs;
}

/* Each name gets a stub, which the student's definition overrides, so the library loads whatever is
 * missing. A name that the C library has too is asked for by its alias. */
static void stage_stubs(const Staging *staging) {
    g_autoptr(GPtrArray) replaced = LIST_OF(g_free);
    GString *aliases = g_string_new(NULL);
    g_autoptr(GString) exports = g_string_new("examiner_contents;");
    GString *stubs = start_stubs();
    g_autoptr(GPtrArray) names = names_on_offer(staging);
    FOR_EACH (const char, name, names) {
        const char *prefix = is_in_c_library(name) ? ALIAS_PREFIX : "";
        const Name *declared = find_declaration(staging->model, name);
        if (*prefix != '\0') {
            g_string_append_printf(aliases, "#pragma redefine_extname %s %s%s\n", name, prefix,
                                   name);
            names_add(replaced, name);
        }
        g_string_append_printf(exports, " %s%s;", prefix, name);
        if (declared != NULL && declared->kind == NAME_VARIABLE) {
            g_string_append_printf(stubs, "_Alignas(16) char %s%s[4096];\n", prefix, name);
        } else {
            g_string_append_printf(stubs, "void %s%s(void) { fixture_missing(\"%s\"); }\n", prefix,
                                   name, name);
        }
    }
    stage_exports(staging, exports->str, aliases);
    stage(staging, ".names", g_string_free(aliases, FALSE));
    stage_unknown(staging, replaced);
    stage(staging, ".stubs", g_string_free(stubs, FALSE));
}

/* ---- Compiling ---- */

static bool write_staged(const Staging *staging, GError **error) {
    const mode_t mask = umask(022); /* The sandbox's user reads them. */
    g_autofree char *brought = home_path(BROUGHT_HEADERS);
    g_autofree char *headers = join_path(staging->compiler.box, ".include");
    bool is_written =
        !is_folder(brought) || is_folder(headers) ||
        (make_folder(staging->compiler.box, error) && copy_tree(brought, headers, error));
    FOR_EACH (const Copy, copy, staging->staged) {
        g_autofree char *path = join_path(staging->compiler.box, copy->name);
        is_written = is_written && write_file(path, copy->source->text, -1, error);
    }
    umask(mask);
    return is_written;
}

/* A file that has compiled is not compiled again. */
static char *script_for(const Staging *staging) {
    GString *script = g_string_new("status=0\n");
    FOR_EACH (const Copy, copy, staging->files->plain) {
        g_autofree char *name = g_shell_quote(copy->name);
        g_string_append_printf(script, "[ -f %u.o ] || ", copy_index);
        append_gcc(script, GCC_PLAIN_SUITE);
        append_flags(script, staging->exam);
        g_string_append(script, " @.unknown");
        g_string_append_printf(script,
                               " -I. -isystem .include -include .names ./%s -o %u.o || status=1\n",
                               name, copy_index);
    }
    append_gcc(g_string_append(script, "[ $status = 0 ] && "), GCC_LINK);
    g_string_append(script, " -nostartfiles -Wl,--gc-sections,@.options,--as-needed *.o -xc .stubs "
                            "-lm -o " SUITES_LIBRARY "\n");
    return g_string_free(script, FALSE);
}

static bool compile(const Staging *staging, ToolResult *result, GError **error) {
    g_autofree char *script = script_for(staging);
    return write_staged(staging, error) && run_script(&staging->compiler, script, result, error);
}

static char *describe_error(const Diagnostic *error) {
    const Location *place = diagnostic_place(error);
    return g_strdup_printf("%s:%d: %s", place->file, place->line, error->message);
}

static const char *advice_on(const char *words) {
    return strstr(words, "No such file") != NULL
               ? "Put that header beside the tests; or, if students hand it in, list it in `files`."
               : "Correct the test, or the header of the reference, so that the two agree.";
}

static bool refuse_suites(const Staging *staging, const char *log, GError **error) {
    g_autoptr(Object) object = object_of_log(log);
    const Diagnostic *first = first_error(object);
    g_autofree char *tests = exam_path(staging->exam, "tests", NULL);
    if (first == NULL) {
        g_autofree char *words = shorten(log, 2000);
        return set_error(error,
                         "the suites in %s do not link:\n%sA name that two files define "
                         "must be renamed, or made static.",
                         tests, words);
    }
    const Location *place = diagnostic_place(first);
    const char *part = find_copy(staging->model, place->file) ? "reference" : "tests";
    g_autofree char *path =
        *place->file == '/' ? g_strdup(place->file) : exam_path(staging->exam, part, place->file);
    return set_error(error, "%s:%d: the suite does not build against the reference: %s\n%s", path,
                     place->line, first->message, advice_on(first->message));
}

bool stage_for_model(const Exam *exam, const TestFiles *files, const char *folder, GError **error) {
    g_autoptr(GPtrArray) model = model_files(exam);
    g_autoptr(GPtrArray) staged = LIST_OF(copy_free);
    const Staging staging = {exam, files, model, {NULL, .box = folder}, staged};
    stage_sources(&staging, NULL);
    stage_criterion(&staging);
    stage_stubs(&staging);
    g_auto(ToolResult) result = {0};
    return compile(&staging, &result, error) &&
           (result.succeeded || refuse_suites(&staging, result.output, error));
}

/* Returns whether any of the errors lay in a test's file. */
static bool set_faulty_aside(const Staging *staging, const Object *object) {
    bool has_changed = false;
    FOR_EACH (const Copy, original, staging->files->all) {
        Copy *copy = find_copy(staging->staged, original->name);
        g_autoptr(GPtrArray) edits = LIST_OF(edit_free);
        FOR_EACH (const Diagnostic, diagnostic, object->diagnostics) {
            const Location *place = diagnostic_place(diagnostic);
            g_autofree char *words = describe_error(diagnostic);
            Edit *edit = diagnostic->is_error && g_str_equal(place->file, copy->name) &&
                                 !find_copy(staging->model, copy->name)
                             ? set_aside_at(copy, place->line, words)
                             : NULL;
            if (edit != NULL) {
                g_ptr_array_add(edits, edit);
            }
        }
        has_changed |= edits->len > 0;
        set_text(copy, edits_apply(edits, copy->name, copy->source->text));
    }
    return has_changed;
}

bool stage_for_student(const Draft *draft, const Sandbox *sandbox, const char *folder,
                       char **complaint, GError **error) {
    g_autoptr(TestFiles) files = test_files_read(draft->exam);
    g_autoptr(GPtrArray) model = model_files(draft->exam);
    g_autoptr(GPtrArray) staged = LIST_OF(copy_free);
    const Staging staging = {draft->exam, files, model, {sandbox, .box = folder}, staged};
    stage_sources(&staging, draft);
    stage_criterion(&staging);
    stage_stubs(&staging);
    for (int round = 1;; round++) {
        g_auto(ToolResult) result = {0};
        if (!compile(&staging, &result, error) || result.succeeded) {
            return result.succeeded;
        }
        g_autoptr(Object) object = object_of_log(result.output);
        if (round == MOST_ROUNDS || !set_faulty_aside(&staging, object)) {
            *complaint = first_error(object) != NULL ? describe_error(first_error(object))
                                                     : shorten(g_strstrip(result.output), 300);
            return true;
        }
    }
}
