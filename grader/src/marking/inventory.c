#include "marking/exam_check.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "compile/gcc.h"
#include "compile/prototypes.h"
#include "compile/reading.h"
#include "csource/lexer.h"
#include "csource/standard.h"

/* One compiled file. */
typedef struct {
    char *path;
    char *fixture; /* Its name, if it is one. */
    Object *object;
} CompiledFile;

typedef struct {
    const Exam *exam;
    const char *scratch;
    GPtrArray *pieces;
    GPtrArray *signatures;
    Object *given;
    GBytes *judge; /* The program: it holds each name that the suites spell out, even by a macro. */
    GPtrArray *faults;
    GPtrArray *doubts;
} Inventory;

static void piece_free(CompiledFile *piece) {
    g_free(piece->path);
    g_free(piece->fixture);
    object_free(piece->object);
    g_free(piece);
}

/* A file that does not compile adds no name. That is for the build to report. */
static void add_piece(const Inventory *inventory, const char *path, const char *fixture) {
    g_autofree char *output =
        g_strdup_printf("%s/%u.o", inventory->scratch, inventory->pieces->len);
    g_autoptr(GString) script = start_exam_code(inventory->exam, output);
    append_words(script, "-c", "-g", "-w", "-Wno-error=implicit-function-declaration",
                 fixture != NULL ? "-D_GNU_SOURCE" : "-Ulinux", path);
    run_trusted(script->str, NULL, NULL);
    CompiledFile *piece =
        LIST_ADD(inventory->pieces, CompiledFile, g_strdup(path), g_strdup(fixture), object_new());
    read_object_file(piece->object, output);
    const guint known = inventory->signatures->len;
    read_prototypes(output, inventory->exam, inventory->signatures);
    for (guint i = known; i < inventory->signatures->len; i++) {
        Signature *signature = inventory->signatures->pdata[i];
        signature->fixture = g_strdup(fixture);
        signature->is_from_template = !inventory->exam->has_reference;
    }
}

static void add_pieces(const Inventory *inventory) {
    const Exam *exam = inventory->exam;
    FOR_EACH_TEXT (name, exam->files) {
        g_autofree char *path =
            exam->has_reference ? exam_path(exam, "reference", name) : exam_blank_path(exam, name);
        if (g_str_has_suffix(name, ".c")) {
            add_piece(inventory, path, NULL);
        }
    }
    g_autofree char *folder = exam_path(exam, "tests", "fixtures");
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        if (g_str_has_suffix(name, ".c")) {
            g_autofree char *fixture = g_strndup(name, strlen(name) - 2);
            add_piece(inventory, path, fixture);
        }
    }
}

/* ---- Fixtures ---- */

static bool suites_name(const Inventory *inventory, const char *name) {
    gsize size = 0;
    const void *program = g_bytes_get_data(inventory->judge, &size);
    return memmem(program, size, name, strlen(name) + 1) != NULL;
}

/* Whether code outside the fixture defines the name; or, if `may_use`, as much as uses it. */
static bool is_known(const Inventory *inventory, const CompiledFile *fixture, const char *name,
                     bool may_use) {
    FOR_EACH (const CompiledFile, piece, inventory->pieces) {
        if (piece != fixture && (names_have(piece->object->defined, name) ||
                                 (may_use && names_have(piece->object->needed, name)))) {
            return true;
        }
    }
    return is_in_c_library(name) || exam_question_defining(inventory->exam, name) != NULL ||
           names_have(inventory->given->defined, name);
}

static bool has_token(const GPtrArray *tokens, const char *text) {
    FOR_EACH (const Token, token, tokens) {
        if (token_is(token, text)) {
            return true;
        }
    }
    return false;
}

/* The numbers of the lines on which the code of a file has this name, in its macros too. */
static GArray *lines_with(const CompiledFile *piece, const char *name) {
    g_autofree char *text = read_text(piece->path, NULL);
    g_autoptr(GPtrArray) tokens = lex(text != NULL ? text : "");
    GArray *numbers = g_array_new(TRUE, TRUE, sizeof(int));
    FOR_EACH (const Token, token, tokens) {
        g_autoptr(GPtrArray) words = token->kind == TOKEN_DIRECTIVE ? lex_directive(token) : NULL;
        if (token_is(token, name) || (words != NULL && has_token(words, name))) {
            g_array_append_val(numbers, token->line);
        }
    }
    return numbers;
}

static void check_needs(const Inventory *inventory, const CompiledFile *fixture) {
    g_autofree char *path = home_path("grader/src/host/fixture.h");
    FOR_EACH (const char, name, fixture->object->needed) {
        g_autoptr(GArray) declarations = lines_with(&(CompiledFile){.path = path}, name);
        g_autoptr(GArray) uses = lines_with(fixture, name);
        const bool is_hosts = g_str_has_prefix(name, "fixture_") && declarations->len > 0;
        if (uses->len > 0 && !is_hosts && !g_str_has_suffix(name, "atexit") &&
            !is_known(inventory, fixture, name, false)) {
            g_ptr_array_add(inventory->faults,
                            g_strdup_printf("%s:%d: this fixture uses %s, which nothing defines: "
                                            "check its spelling",
                                            fixture->path, g_array_index(uses, int, 0), name));
        }
    }
}

/* Returns whether anything outside the fixture can reach this definition. */
static bool check_definition(const Inventory *inventory, const CompiledFile *fixture,
                             const Signature *signature, GPtrArray *unused) {
    const char *name = signature->name;
    if (g_strv_contains(TEXTS("main", "isnan", "isinf", "setjmp"), name)) {
        g_ptr_array_add(inventory->faults,
                        g_strdup_printf("%s:%d: no fixture can take the place of %s: remove it",
                                        fixture->path, signature->line, name));
    }
    if (is_known(inventory, fixture, name, true) || suites_name(inventory, name)) {
        return true;
    }
    g_autoptr(GArray) uses = lines_with(fixture, name);
    if (uses->len <= 1) {
        g_ptr_array_add(unused, g_strdup_printf("%s:%d: nothing uses %s. It is no function of the "
                                                "C library or of this exam, and no "
                                                "suite names it: check its spelling, or remove it",
                                                fixture->path, signature->line, name));
    }
    return false;
}

static void check_fixture(const Inventory *inventory, const CompiledFile *fixture) {
    if (!suites_name(inventory, fixture->fixture)) {
        g_ptr_array_add(inventory->doubts,
                        g_strdup_printf("%s:1: no test loads this fixture, so it has no effect: "
                                        "start a test with use_fixture(\"%s\"), or remove it",
                                        fixture->path, fixture->fixture));
        return;
    }
    check_needs(inventory, fixture);
    g_autoptr(GPtrArray) unused = LIST_OF(g_free);
    g_autoptr(GArray) constructors = lines_with(fixture, "constructor");
    bool takes_effect = constructors->len > 0;
    FOR_EACH (const Signature, signature, inventory->signatures) {
        if (g_strcmp0(signature->fixture, fixture->fixture) == 0) {
            takes_effect |= check_definition(inventory, fixture, signature, unused);
        }
    }
    if (!takes_effect && unused->len == 0) {
        g_ptr_array_add(unused,
                        g_strdup_printf("%s:1: this fixture defines nothing that anything calls: "
                                        "a function that takes the place of another has its name, "
                                        "and is not static",
                                        fixture->path));
    }
    g_ptr_array_extend_and_steal(takes_effect ? inventory->doubts : inventory->faults,
                                 g_steal_pointer(&unused));
}

bool take_inventory(const CompiledExam *compiled, GPtrArray *faults, GPtrArray *doubts,
                    GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *program = judge_path(compiled->folder);
    g_autoptr(GMappedFile) file = scratch != NULL ? g_mapped_file_new(program, FALSE, error) : NULL;
    if (file == NULL) {
        return false;
    }
    g_autoptr(GBytes) judge = g_mapped_file_get_bytes(file);
    g_autoptr(GPtrArray) pieces = LIST_OF(piece_free);
    g_autoptr(GPtrArray) signatures = signatures_new();
    g_autoptr(Object) given = object_new();
    g_autofree char *given_path = join_path(compiled->folder, "given.so");
    read_object_file(given, given_path);
    const Inventory inventory = {compiled->exam, scratch->path, pieces, signatures,
                                 given,          judge,         faults, doubts};
    add_pieces(&inventory);
    FOR_EACH (const CompiledFile, piece, pieces) {
        if (piece->fixture != NULL && compiled->exam->has_reference) {
            check_fixture(&inventory, piece);
        }
    }
    return signatures_write(signatures, compiled->folder, error);
}
