#include "compile/compile.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "compile/includes.h"
#include "compile/signatures.h"
#include "host/stack.h"

#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { LONGEST_LOG = 256 * 1024, MOST_WARNINGS = 200, LEAST_FREE_BYTES = 256 * 1024 };

/* Older compilers refuse these two names on the command line. */
static const char common_prelude[] =
    "#if __GNUC__ >= 14\n"
    "#pragma GCC diagnostic warning \"-Wreturn-mismatch\"\n"
    "#pragma GCC diagnostic warning \"-Wdeclaration-missing-parameter-type\"\n"
    "#endif\n";

char *compiler_command(void) {
    GString *command = g_string_new(
        "gcc -c -pipe -std=gnu17 -Wall -Wextra -O0 -fPIC -fcommon -fno-stack-protector "
        "-U_FORTIFY_SOURCE -fsanitize=bounds-strict -fdiagnostics-plain-output "
        "-fdiagnostics-column-unit=byte -fmax-errors=100 -Werror=larger-than=128MiB "
        "-Wno-error=implicit-function-declaration "
        "-Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types");
    g_string_append(
        command,
        " -fsanitize=kernel-address -fno-sanitize-address-use-after-scope --param=asan-stack=1 "
        "--param=asan-globals=0 --param=asan-instrumentation-with-call-threshold=0 "
        "-fasan-shadow-offset=" G_STRINGIFY(STACK_MAP_OFFSET));
    static const char *const watched[] = {"sqrt",  "cbrt",  "pow",   "hypot", "exp",
                                          "exp2",  "exp10", "log",   "log2",  "log10",
                                          "expm1", "log1p", "csqrt", "cpow",  NULL};
    FOR_EACH_TEXT (name, watched) {
        g_string_append_printf(command, " -fno-builtin-%s -fno-builtin-%sf -fno-builtin-%sl", name,
                               name, name);
    }
    return g_string_free(command, FALSE);
}

char *weak_pragmas(const Source *source, char *const *names) {
    GString *pragmas = g_string_new(NULL);
    FOR_EACH_TEXT (name, names) {
        const Item *item = source_definition(source, name);
        if (item != NULL && item_declares(item, name)->kind == NAME_VARIABLE) {
            g_string_append_printf(pragmas, "#pragma weak %s\n", name);
        }
    }
    return g_string_free(pragmas, FALSE);
}

static char *text_of(const Workshop *shop, const Copy *copy) {
    GString *text = copy_render(copy);
    append_signature_checks(text, shop, copy);
    return g_string_free(text, FALSE);
}

static char *prelude_of(const Workshop *shop, const Unit *unit) {
    GString *prelude = g_string_new(common_prelude);
    g_autoptr(GPtrArray) seen = copies_seen_by(shop, unit->copy);
    FOR_EACH (const Answer, answer, shop->answers) {
        if (answer->home != NULL && g_ptr_array_find(seen, answer->home, NULL)) {
            char *const names[] = {(char *)answer->name, NULL};
            g_autofree char *pragmas = weak_pragmas(answer->home->source, names);
            g_string_append(prelude, pragmas);
        }
    }
    return g_string_free(g_string_append(prelude, unit->prelude->str), FALSE);
}

/* Every header counts, since the prelude or an insertion may include it. */
static char *inputs_of(const Workshop *shop, const Unit *unit) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autoptr(GPtrArray) seen = copies_seen_by(shop, unit->copy);
    g_checksum_update(checksum, (const guchar *)unit->prelude->str, unit->prelude->len + 1);
    FOR_EACH (const Copy, copy, shop->copies) {
        if (is_header(copy) || g_ptr_array_find(seen, copy, NULL)) {
            g_autofree char *text = text_of(shop, copy);
            g_checksum_update(checksum, (const guchar *)text, strlen(text) + 1);
        }
    }
    return g_strdup(g_checksum_get_string(checksum));
}

bool is_stale(const Workshop *shop, const Unit *unit) {
    g_autofree char *inputs = inputs_of(shop, unit);
    return !unit->is_abandoned && g_strcmp0(inputs, unit->inputs) != 0;
}

static char *path_of(const Workshop *shop, const char *stem, const char *ending) {
    return g_strconcat(shop->box, "/", stem, ending, NULL);
}

char *read_log(const Workshop *shop, const char *stem) {
    g_autofree char *path = path_of(shop, stem, ".log");
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return NULL;
    }
    char *log = g_malloc(LONGEST_LOG + 1);
    log[fread(log, 1, LONGEST_LOG, file)] = '\0';
    fclose(file);
    unlink(path);
    return log;
}

static bool has_room(const Workshop *shop, GError **error) {
    struct statvfs disk;
    return statvfs(shop->box, &disk) != 0 || disk.f_blocks == 0 ||
           disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES ||
           set_error(error, "the disk that holds %s is full; free some space", shop->box);
}

bool run_script(const Workshop *shop, const char *script, GError **error) {
    g_autofree char *checked = g_strconcat("hash gcc as ld || exit\n", script, "exit 0\n", NULL);
    const char *const argv[] = {"sh", "-c", checked, NULL};
    g_auto(ToolResult) result = {0};
    if (!sandbox_run_tool(shop->sandbox, shop->box, argv, &result, error)) {
        return false;
    }
    if (!result.succeeded && !result.exhausted) {
        return set_error(error, "cannot run the compiler (%s); install gcc and binutils",
                         g_strstrip(result.output));
    }
    return has_room(shop, error);
}

static bool write_copies(const Workshop *shop, GError **error) {
    FOR_EACH (const Copy, copy, shop->copies) {
        g_autofree char *text = text_of(shop, copy);
        if (!write_in_box(shop, copy->name, text, error)) {
            return false;
        }
    }
    return true;
}

static bool add_to_script(GString *script, const Workshop *shop, const Unit *unit, GError **error) {
    g_autofree char *object = path_of(shop, unit->stem, ".o");
    g_autofree char *prelude_name = g_strconcat(unit->stem, ".prelude", NULL);
    g_autofree char *prelude = prelude_of(shop, unit);
    g_autofree char *source = g_shell_quote(unit->copy->name);
    unlink(object);
    g_string_append_printf(script, "compile %s %s%s\n", unit->stem,
                           strchr("-@", unit->copy->name[0]) != NULL ? "./" : "", source);
    return write_in_box(shop, prelude_name, prelude, error);
}

/* What the compiler said of the text as handed in, or as soon as it could read it to the end. */
static void report_first_reading(Workshop *shop, Unit *unit, const char *log) {
    if (unit->has_warned || unit->probe_of != NULL) {
        return;
    }
    int count = 0;
    bool has_error = unit->symbols == NULL && first_error(unit->diagnostics) == NULL;
    FOR_EACH (const Diagnostic, diagnostic, unit->diagnostics) {
        if (signature_checked_by(diagnostic) == NULL) {
            has_error |= diagnostic->is_error;
            if (!diagnostic->is_error && count++ < MOST_WARNINGS) {
                report_diagnostic(shop, diagnostic);
            }
        }
    }
    shop->whole &= !has_error;
    unit->has_warned = strstr(log, ": fatal error: ") == NULL;
}

/* A unit whose turn never came stays stale. */
static void collect(Workshop *shop, Unit *unit) {
    g_autofree char *log = read_log(shop, unit->stem);
    g_autofree char *object = path_of(shop, unit->stem, ".o");
    g_clear_pointer(&unit->symbols, symbols_free);
    if (log == NULL) {
        return;
    }
    g_free(unit->inputs);
    unit->inputs = inputs_of(shop, unit);
    unit->symbols = symbols_read(object);
    g_ptr_array_unref(unit->diagnostics);
    unit->diagnostics = read_diagnostics(log);
    report_first_reading(shop, unit, log);
}

static GString *start_script(void) {
    g_autofree char *command = compiler_command();
    GString *script = g_string_new(NULL);
    g_string_printf(script,
                    "compile() { %s -g -Igiven -idirafter . -include $1.prelude \"$2\" -o $1.o "
                    "2>$1.log || rm -f $1.o; }\n",
                    command);
    return script;
}

bool compile_stale(Workshop *shop, Unit *only, GError **error) {
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    g_autoptr(GString) script = start_script();
    FOR_EACH (Unit, unit, shop->units) {
        if ((only == NULL || unit == only) && is_stale(shop, unit)) {
            g_ptr_array_add(stale, unit);
            if (!add_to_script(script, shop, unit, error)) {
                return false;
            }
        }
    }
    if (stale->len > 0 && !(write_copies(shop, error) && run_script(shop, script->str, error))) {
        return false;
    }
    FOR_EACH (Unit, unit, stale) {
        collect(shop, unit);
    }
    return true;
}
