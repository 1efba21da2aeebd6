/* Links the shared objects, with a stub for whatever they lack, so that loading never fails. */
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compile/answers.h"
#include "compile/compile.h"
#include "compile/library.h"

enum { STUB_STORAGE = 65536 };

typedef struct {
    Workshop *shop;
    const GPtrArray *units;
    GString *stubs;
    bool needs_gcc; /* It needs the start files or libgcc, which only gcc can find. */
} Library;

static const Name *find_declaration(const GPtrArray *copies, const char *name) {
    FOR_EACH (const Copy, copy, copies) {
        FOR_EACH (const Item, item, copy->source->items) {
            if (item_declares(item, name) != NULL) {
                return item_declares(item, name);
            }
        }
    }
    return NULL;
}

static bool is_lost(const Workshop *shop, const char *name) {
    FOR_EACH (const Loss, loss, shop->losses) {
        if (list_contains(loss->names, name)) {
            return true;
        }
    }
    return false;
}

/* What was set aside is the student's own, even if the C library has one of that name. */
static bool comes_from_outside(const Workshop *shop, const char *name) {
    if (answer_for(shop, NULL, name) != NULL) {
        return false;
    }
    if (g_str_has_prefix(name, "__ubsan_") || g_str_has_prefix(name, "__asan_") ||
        g_str_equal(name, "_GLOBAL_OFFSET_TABLE_") || g_str_equal(name, "fixture_missing") ||
        find_declaration(shop->given, name) != NULL) {
        return true;
    }
    return is_in_c_library(name) && !is_lost(shop, name);
}

static bool is_from_runtime(const char *name) {
    return g_str_has_prefix(name, "__") || g_str_equal(name, "atexit") ||
           g_str_equal(name, "at_quick_exit") || g_str_equal(name, "pthread_atfork");
}

static bool is_c_name(const char *name) {
    g_autoptr(GPtrArray) tokens = lex(name);
    return tokens->len == 1 && is_identifier(tokens->pdata[0]) && token_is(tokens->pdata[0], name);
}

static void add_stub(Library *library, const char *name) {
    const Name *declared = find_declaration(library->shop->templates, name);
    declared = declared != NULL ? declared : find_declaration(library->shop->copies, name);
    g_autofree char *stub =
        declared != NULL && declared->kind == NAME_VARIABLE
            ? g_strdup_printf("_Alignas(16) char %s[%d];\n", name, STUB_STORAGE)
            : g_strdup_printf("void %s(void) { fixture_missing(\"%s\"); }\n", name, name);
    if (is_c_name(name) && strstr(library->stubs->str, stub) == NULL) {
        g_string_append(library->stubs, stub);
    }
}

static int first_use(const Source *source, const char *name) {
    FOR_EACH (const Token, token, source->tokens) {
        if (token_is(token, name)) {
            return token->line;
        }
    }
    return 0;
}

static void report_undefined(Workshop *shop, const Unit *unit, const char *name) {
    const int line = first_use(unit->copy->source, name);
    if (is_lost(shop, name)) {
        return;
    }
    shop->whole = false;
    if (answer_for(shop, NULL, name) == NULL) {
        add_cause(shop, add_loss(shop, unit->copy->name, NULL, name), line,
                  "%s is used here but is not defined anywhere", name);
        note_repair(shop, unit->copy->name, line, "%s is not defined; only its callers fail.",
                    name);
    }
}

static void resolve(Library *library, const Unit *unit, const char *name) {
    if (unit_defining(library->units, name) != NULL || comes_from_outside(library->shop, name)) {
        return;
    }
    if (is_from_runtime(name)) {
        library->needs_gcc = true;
    } else {
        report_undefined(library->shop, unit, name);
        add_stub(library, name);
    }
}

static bool is_ready(const Workshop *shop, const Question *question) {
    return wants_code(shop, question) && text_is(entry_of(shop, question), "state", "ready");
}

/* A suite also calls the names of a question that is only partly there. */
static void resolve_all(Library *library, const Program *program) {
    FOR_EACH (const Unit, unit, library->units) {
        FOR_EACH (const char, name, unit->symbols->needed) {
            resolve(library, unit, name);
        }
        if (unit->symbols->talks_to_valgrind) {
            add_sentence(library->shop->reviews,
                         "%s sends requests to Valgrind, with which it can hide memory errors.",
                         unit->copy->name);
        }
    }
    FOR_EACH (const Question, question, library->shop->exam->questions) {
        FOR_EACH_TEXT (name, question->defines) {
            if (question->program == program && is_ready(library->shop, question) &&
                unit_defining(library->units, name) == NULL) {
                add_stub(library, name);
            }
        }
    }
}

static bool write_replaceable_names(const Workshop *shop, GError **error) {
    g_autoptr(GString) list = g_string_new("{ fixture_missing;");
    FOR_EACH (const Answer, answer, shop->answers) {
        g_string_append_printf(list, " %s;", answer->name);
    }
    return write_in_box(shop, "replaceable.list", g_string_append(list, " };\n")->str, error);
}

/* Gold, where it is installed, takes half the time. It needs -Bsymbolic to bind the unlisted names
 * locally. A second attempt goes through gcc, which knows the system best. */
static const char *linker_command(const Library *library) {
    if (library->needs_gcc) {
        return "gcc -Wl,--dynamic-list=replaceable.list";
    }
    return is_file("/usr/bin/ld.gold")
               ? "ld.gold --eh-frame-hdr -Bsymbolic --dynamic-list=replaceable.list"
               : "ld --eh-frame-hdr --dynamic-list=replaceable.list";
}

static bool add_to_script(GString *script, const Library *library, const char *stem,
                          GError **error) {
    g_autofree char *name = g_strconcat(stem, ".stubs", NULL);
    g_autofree char *stubs =
        g_strconcat("void fixture_missing(const char *);\n", library->stubs->str, NULL);
    g_string_append(script, "{ ");
    if (library->stubs->len > 0) {
        g_string_append_printf(script, "gcc -c -pipe -w -fPIC -fno-builtin -xc %s -o %s.o && ",
                               name, name);
    }
    g_string_append(script, linker_command(library));
    g_string_append_printf(script, " -shared -z muldefs -z lazy -o %s.so", stem);
    FOR_EACH (const Unit, unit, library->units) {
        g_string_append_printf(script, " %s.o", unit->stem);
    }
    if (library->stubs->len > 0) {
        g_string_append_printf(script, " %s.o", name);
    }
    g_string_append_printf(script, " -lm -lc; } 2>%s.log || rm -f %s.so\n", stem, stem);
    return library->stubs->len == 0 || write_in_box(library->shop, name, stubs, error);
}

/* Plans the library of a program, or of one of its questions, if any question will load it. */
static bool plan(Workshop *shop, GString *script, const Program *program, const Question *only,
                 GError **error) {
    g_autoptr(GPtrArray) units = units_of(shop, program, only);
    g_autoptr(GString) stubs = g_string_new(NULL);
    Library library = {shop, units, stubs, only != NULL};
    resolve_all(&library, program);
    g_autofree char *stem = only != NULL ? g_strconcat("question_", only->suite, NULL)
                                         : g_strcanon(g_strdup(program->name),
                                                      G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_autofree char *file = g_strconcat(stem, ".so", NULL);
    bool is_needed = false;
    FOR_EACH (const Question, question, shop->exam->questions) {
        if (is_ready(shop, question) &&
            (only != NULL ? question == only : question->program == program)) {
            set_text(entry_of(shop, question), "library", file);
            is_needed = true;
        }
    }
    return !is_needed || add_to_script(script, &library, stem, error);
}

static bool lacks_library(const Workshop *shop, const Question *question) {
    g_autofree char *path = join_path(shop->box, get_text(entry_of(shop, question), "library"));
    return is_ready(shop, question) && question->program != NULL && !is_file(path);
}

/* A linker that finds no C library is the machine's fault, not the student's. */
static bool report_failure(Workshop *shop, const Question *question, GError **error) {
    json_t *entry = entry_of(shop, question);
    g_autofree char *stem = g_strconcat("question_", question->suite, NULL);
    g_autofree char *log = read_log(shop, stem);
    g_autofree char *cause = shorten(log != NULL ? g_strstrip(log) : "the linker gave up", 600);
    if (strstr(cause, "ld: cannot find -l") != NULL) {
        return set_error(error, "cannot link (%s); install libc6-dev", cause);
    }
    set_text(entry, "state", "broken");
    json_object_del(entry, "library");
    add_finding(ensure_list(entry, "findings"), finding_new("error", question->file, 0, cause));
    note_repair(shop, question->file, 0, "It compiles but cannot be linked.");
    return true;
}

/* When a program cannot be linked, each of its questions gets a library with only its own needs. */
static bool link_apart(Workshop *shop, GError **error) {
    g_autoptr(GString) script = g_string_new(NULL);
    FOR_EACH (const Question, question, shop->exam->questions) {
        if (lacks_library(shop, question) &&
            !plan(shop, script, question->program, question, error)) {
            return false;
        }
    }
    if (script->len == 0 || !run_script(shop, script->str, error)) {
        return script->len == 0;
    }
    FOR_EACH (const Question, question, shop->exam->questions) {
        if (lacks_library(shop, question) && !report_failure(shop, question, error)) {
            return false;
        }
    }
    return true;
}

bool link_libraries(Workshop *shop, GError **error) {
    g_autoptr(GString) script = g_string_new(NULL);
    FOR_EACH (const Program, program, shop->exam->programs) {
        if (!plan(shop, script, program, NULL, error)) {
            return false;
        }
    }
    return script->len == 0 || (write_replaceable_names(shop, error) &&
                                run_script(shop, script->str, error) && link_apart(shop, error));
}
