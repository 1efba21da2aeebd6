#include "compile/compiler.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "compile/answer.h"
#include "csource/standard.h"
#include "host/criterion/order.h"

#include <sys/stat.h>

enum { STUB_STORAGE = 65536, LONGEST_COMPLAINT = 600 };

static void add_once(GPtrArray *units, Unit *unit) {
    if (unit != NULL && unit->object->is_compiled && !g_ptr_array_find(units, unit, NULL)) {
        g_ptr_array_add(units, unit);
    }
}

/* Another program's main file is the last resort, and never for what the C library has. */
static Unit *best_definer(const Draft *draft, const char *name) {
    FOR_EACH (Unit, unit, draft->units) {
        if (!is_main_file(draft->exam, unit->copy->name) &&
            names_have(unit->object->defined, name)) {
            return unit;
        }
    }
    Unit *unit = unit_defining(draft->units, name);
    return unit != NULL && is_in_c_library(name) ? NULL : unit;
}

static void add_answer(GPtrArray *units, const Draft *draft, const Answer *answer) {
    add_once(units, answer != NULL ? unit_of_answer(draft, answer) : NULL);
}

GPtrArray *units_of(const Draft *draft, const Program *program, const Question *only) {
    GPtrArray *units = g_ptr_array_new();
    FOR_EACH_TEXT (name, program->sources) {
        add_once(units, only == NULL ? find_unit(draft, find_copy(draft->copies, name)) : NULL);
    }
    FOR_EACH (const Question, question, draft->exam->questions) {
        if (wants_code(draft, question) &&
            (only == NULL ? question->program == program : question == only)) {
            if (question->kind == KIND_PROGRAM || list_contains(question->defines, "main")) {
                add_answer(units, draft, answer_for(draft, question, "main"));
            }
            FOR_EACH_TEXT (name, question->defines) {
                add_answer(units, draft, answer_for(draft, question, name));
            }
            FOR_EACH_TEXT (name, question->uses) { /* A plain suite calls these itself. */
                add_answer(units, draft,
                           draft->exam->may_be_plain ? answer_for(draft, NULL, name) : NULL);
            }
        }
    }
    FOR_EACH (const Unit, unit, units) {
        FOR_EACH (const char, name, unit->object->needed) {
            add_once(units, unit_defining(units, name) == NULL ? best_definer(draft, name) : NULL);
        }
    }
    FOR_EACH (Unit, unit, draft->units) {
        add_once(units, unit->probe_of != NULL ? unit : NULL);
    }
    return units;
}

/* Whether the host, given code or the C library supplies a name. What was set aside is the
 * student's own, even if the C library has one of that name. */
static bool comes_from_outside(const Draft *draft, const char *name) {
    const bool is_hosts = is_check_name(name) || g_str_equal(name, "fixture_missing") ||
                          g_str_equal(name, "_GLOBAL_OFFSET_TABLE_");
    return answer_for(draft, NULL, name) == NULL &&
           (is_hosts || find_declaration(draft->given, name) != NULL ||
            (draft->supplied != NULL && names_have(draft->supplied, name)) ||
            (is_in_c_library(name) && !is_lost(draft, NULL, name)));
}

static bool is_from_runtime(const char *name) {
    return g_str_has_prefix(name, "__") ||
           g_strv_contains(TEXTS("atexit", "at_quick_exit", "pthread_atfork"), name);
}

/* A suite also calls the names of a question that is only partly there, and a supplied object may
 * call any answer. */
static void find_gaps(Library *library, const Draft *draft, const Program *program,
                      const GPtrArray *ready) {
    FOR_EACH (const Unit, unit, library->units) {
        FOR_EACH (const char, name, unit->object->needed) {
            if (unit_defining(library->units, name) != NULL ||
                (names_have(draft->of_suites, name) && answer_for(draft, NULL, name) == NULL) ||
                comes_from_outside(draft, name)) {
                continue;
            }
            if (is_from_runtime(name)) {
                library->needs_gcc = true;
            } else {
                names_add(library->gaps, name);
            }
        }
    }
    FOR_EACH (const Question, question,
              library->objects->len > 0 ? draft->exam->questions : ready) {
        FOR_EACH_TEXT (name, question->defines) {
            if (question->program == program && unit_defining(library->units, name) == NULL) {
                names_add(library->gaps, name);
            }
        }
    }
}

Library *library_new(const Draft *draft, const Program *program, const Question *only,
                     const GPtrArray *ready) {
    char *stem =
        only != NULL ? g_strconcat("question_", only->suite, NULL) : program_stem(program->name);
    Library *library = g_new(Library, 1);
    *library = (Library){stem,
                         g_strconcat(stem, ".so", NULL),
                         g_ptr_array_new(),
                         units_of(draft, program, only),
                         .gaps = LIST_OF(g_free),
                         .objects = g_ptr_array_new()};
    FOR_EACH_TEXT (source, program->sources) {
        if (is_compiled_file(source)) {
            g_ptr_array_add(library->objects, (char *)source);
        }
    }
    FOR_EACH (Question, question, ready) {
        if (only != NULL ? question == only : question->program == program) {
            g_ptr_array_add(library->questions, question);
        }
    }
    find_gaps(library, draft, program, ready);
    library->needs_gcc |= only != NULL || library->gaps->len > 0 || library->objects->len > 0;
    return library;
}

void library_free(Library *library) {
    g_free(library->stem);
    g_free(library->file);
    g_ptr_array_unref(library->questions);
    g_ptr_array_unref(library->units);
    g_ptr_array_unref(library->gaps);
    g_ptr_array_unref(library->objects);
    g_free(library->complaint);
    g_free(library);
}

void library_rename(Library *library, const char *stem) {
    g_free(library->stem);
    g_free(library->file);
    library->stem = g_strdup(stem);
    library->file = g_strconcat(stem, ".so", NULL);
}

static void append_stub(GString *stubs, const Draft *draft, const char *name) {
    g_autoptr(GPtrArray) tokens = lex(name);
    if (tokens->len != 1 || !is_identifier(tokens->pdata[0]) || !token_is(tokens->pdata[0], name)) {
        return;
    }
    const Name *declared = find_declaration(draft->templates, name);
    declared = declared != NULL ? declared : find_declaration(draft->copies, name);
    if (declared != NULL && declared->kind == NAME_VARIABLE) {
        g_string_append_printf(stubs, "_Alignas(16) char %s[%d];\n", name, STUB_STORAGE);
    } else {
        g_string_append_printf(stubs, "void %s(void) { fixture_missing(\"%s\"); }\n", name, name);
    }
}

/* With what plain suites need: the host's hand on each allocation, their own mocks, and an alias
 * for each answer that the C library would hide. */
static char *linker_options(const Draft *draft, const Library *library) {
    GString *options = g_string_new(library->needs_gcc ? "-Wl" : "");
    g_string_append(options, ",--dynamic-list=replaceable.list");
    bool fails_mallocs = false;
    FOR_EACH (const Question, question, library->questions) {
        fails_mallocs |= question->failing_malloc;
    }
    FOR_EACH_TEXT (name,
                   TEXTS("malloc", "calloc", "realloc", "reallocarray", "strdup", "strndup")) {
        if (fails_mallocs && unit_defining(library->units, name) == NULL &&
            !names_have(library->gaps, name)) {
            g_string_append_printf(options, ",--wrap=%s", name);
        }
    }

    FOR_EACH (const char, name, draft->of_suites) {
        if (g_str_has_prefix(name, WRAP_PREFIX)) {
            g_string_append_printf(options, ",--wrap=%s", name + strlen(WRAP_PREFIX));
        } else if (is_mock(draft->exam, name)) {
            g_string_append_printf(options, ",--wrap=%s%s", name,
                                   g_str_equal(name, "malloc") ? ",--wrap=strdup,--wrap=strndup"
                                                               : "");
        }
    }
    FOR_EACH (const Answer, answer, draft->answers) {
        if (draft->exam->may_be_plain && is_in_c_library(answer->name) &&
            unit_defining(library->units, answer->name) != NULL) {
            g_string_append_printf(options, ",--defsym=" ALIAS_PREFIX "%s=%s", answer->name,
                                   answer->name);
        }
    }
    if (!library->needs_gcc) {
        g_strdelimit(options->str, ",", ' ');
    }
    return g_string_free(options, FALSE);
}

/* An object that was compiled for a program expects the standard streams to lie beside it. */
static const char NEARBY_STREAMS[] =
    "void **dlsym(void *, const char *);\n"
    "__attribute__((visibility(\"hidden\"))) void *stdin, *stdout, *stderr;\n"
    "__attribute__((constructor(101))) static void find_streams(void) {\n"
    "stdin = *dlsym(0, \"stdin\"), stdout = *dlsym(0, \"stdout\"), stderr = *dlsym(0, \"stderr\"); "
    "}\n";

/* They share variables with the student's code, so they are linked with it: whole, for the suites,
 * and last, so that none supplies an answer. */
static bool add_objects(GString *script, const Compiler *compiler, const Draft *draft,
                        const Library *library, GError **error) {
    FOR_EACH (const char, object, library->objects) {
        g_autofree char *path = exam_blank_path(draft->exam, object);
        g_autofree char *name = g_strconcat(".supplied-", object + strlen("given/"), NULL);
        g_autofree char *copy = join_path(compiler->box, name);
        append_words(script, "-xnone", "-Wl,--whole-archive", name, "-Wl,--no-whole-archive");
        if (!is_file(copy) &&
            !(copy_tree(path, copy, error) &&
              (chmod(copy, 0644) == 0 || set_system_error(error, "cannot share %s", copy)))) {
            return false;
        }
    }
    return true;
}

static bool add_to_script(GString *script, const Compiler *compiler, const Draft *draft,
                          const Library *library, GError **error) {
    g_autofree char *name = g_strconcat(library->stem, ".stubs", NULL);
    g_autoptr(GString) stubs = g_string_new("void fixture_missing(const char *);\n");
    FOR_EACH (const char, gap, library->gaps) {
        append_stub(stubs, draft, gap);
    }
    g_autofree char *options = linker_options(draft, library);
    g_string_append_printf(script, "join %s ", library->stem);
    append_gcc(script, library->needs_gcc ? GCC_LINK : GCC_LINK_ONLY);
    g_string_append_printf(script, " %s", options);
    FOR_EACH (const Unit, unit, library->units) {
        g_string_append_printf(script, " %s.o", unit->stem);
    }
    g_string_append(stubs, library->objects->len > 0 ? NEARBY_STREAMS : "");
    const bool has_stubs = library->gaps->len > 0 || library->objects->len > 0;
    g_string_append_printf(script, " %s%s", has_stubs ? "-xc " : "", has_stubs ? name : "");
    const bool is_added = add_objects(script, compiler, draft, library, error);
    g_string_append_c(script, '\n');
    return is_added && (!has_stubs || write_in_box(compiler, name, stubs->str, error));
}

/* A linker that finds no C library is the machine's fault, not the student's. */
static bool collect(const Compiler *compiler, Library *library, GError **error) {
    g_autofree char *path = join_path(compiler->box, library->file);
    g_autofree char *log = take_log(compiler, library->stem);
    library->is_linked = is_file(path);
    if (library->is_linked || log == NULL) {
        return true;
    }
    library->complaint = shorten(g_strstrip(log), LONGEST_COMPLAINT);
    return !library->needs_gcc || strstr(library->complaint, "ld: cannot find ") == NULL ||
           set_error(error, "cannot link (%s); install libc6-dev", library->complaint);
}

/* Only the listed names can be replaced when the library is loaded: by a stand-in, or by the host's
 * checks. Every other name stays the student's own, even if the C library has it too. */
bool link_libraries(const Compiler *compiler, const Draft *draft, const GPtrArray *libraries,
                    GError **error) {
    g_autoptr(GString) list = g_string_new("{ fixture_missing; __ubsan_*; __asan_*;");
    FOR_EACH (const Answer, answer, draft->answers) {
        g_string_append_printf(list, " %s;", answer->name);
    }
    g_string_append(list, " };\n");
    g_autoptr(GString) script =
        g_string_new("join() { library=$1; shift; \"$@\" -z muldefs -o $library.so -lm -lc "
                     "2>$library.log || rm -f $library.so; }\n");
    const gsize empty = script->len;
    bool is_sound = write_in_box(compiler, "replaceable.list", list->str, error);
    FOR_EACH (const Library, library, libraries) {
        is_sound = is_sound && (library->questions->len == 0 ||
                                add_to_script(script, compiler, draft, library, error));
    }
    is_sound = is_sound && (script->len == empty || run_logged(compiler, script->str, error));
    FOR_EACH (Library, library, libraries) {
        is_sound = is_sound && collect(compiler, library, error);
    }
    return is_sound;
}
