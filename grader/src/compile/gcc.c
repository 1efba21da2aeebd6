#include "compile/gcc.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "host/stack.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { LONGEST_LOG = 256 * 1024, LEAST_FREE_BYTES = 256 * 1024, TRUSTED_SECONDS = 900 };

/* Linux takes no argument of over 128 KB, so a script goes in pieces. */
enum { LONGEST_ARGUMENT = 100 * 1000 };

#define GCC "gcc -pipe -std=gnu17 "

/* What GCC 11 warns of, and GCC 14 refuses. */
#define LENIENT                                                                                    \
    "-Wno-error=implicit-function-declaration -Wno-error=implicit-int "                            \
    "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types "

/* For code that the host loads: the same on every system, and with the gaps of host/stack.h. At -O0
 * lines are exact, and with -fPIC a stand-in can take over a call within one file. */
#define HOSTED                                                                                     \
    GCC LENIENT "-c -O0 -fPIC -fcommon -fno-stack-protector -U_FORTIFY_SOURCE "                    \
                "-fdiagnostics-plain-output -fsanitize=kernel-address "                            \
                "-fno-sanitize-address-use-after-scope "                                           \
                "--param=asan-stack=1 --param=asan-instrument-allocas=1 "                          \
                "-fasan-shadow-offset=" G_STRINGIFY(STACK_MAP_OFFSET) " "

#define NO_SYSTEM_NAMES "-Ulinux -Uunix "

static const char *const COMMANDS[] = {
    /* bounds-strict catches an index that leaves its array but not its struct. A huge static array
     * costs its function, instead of keeping the library from loading. */
    [GCC_ANSWER] = HOSTED NO_SYSTEM_NAMES
    "-Wall -Wextra -fdiagnostics-column-unit=byte -fmax-errors=100 -Werror=larger-than=128MiB "
    "-fsanitize=bounds-strict --param=asan-globals=0 "
    "--param=asan-instrumentation-with-call-threshold=0",
    /* The gaps catch the student's code leaving a test's array; the test's own accesses are not
     * checked. A call that is bound lazily would hide an unset variable from Valgrind. */
    [GCC_PLAIN_SUITE] = HOSTED
    "-g1 -w -fno-plt -ffunction-sections -finstrument-functions "
    "-finstrument-functions-exclude-function-list=_jmp -ftrack-macro-expansion=0 "
    "--param=asan-globals=1 --param=asan-instrument-reads=0 --param=asan-instrument-writes=0",
    /* Frame pointers let Valgrind find the student's line through code that has no symbols. */
    [GCC_EXAM_CODE] = GCC "-O0 -fPIC -fno-builtin",
    [GCC_JUDGE] = GCC "-O1 -Werror=implicit-function-declaration",
    /* Unused functions are dropped, so a helper that serves another program brings no needs. */
    [GCC_AS_WRITTEN] = GCC "-Wall -Wextra -ffunction-sections -Wl,--gc-sections",
    [GCC_TRIAL] = GCC "-fsyntax-only -Werror=int-conversion -Werror=incompatible-pointer-types",
    [GCC_EXPAND] = GCC NO_SYSTEM_NAMES "-E -w -nostdinc",
    [GCC_LINK] = GCC "-shared -w -fPIC -fno-builtin -z lazy",
    /* Going through gcc takes 16 ms more: a tenth of the time to mark four programs. */
    [GCC_LINK_ONLY] = "ld -shared --eh-frame-hdr -z lazy",
};

void append_gcc(GString *script, GccUse use) {
    g_string_append(script, COMMANDS[use]);
    if (use != GCC_ANSWER) {
        return;
    }
    /* A fixture must see each call to these. */
    FOR_EACH_TEXT (name, TEXTS("sqrt", "cbrt", "pow", "hypot", "exp", "exp2", "exp10", "log",
                               "log2", "log10", "expm1", "log1p", "csqrt", "cpow")) {
        g_string_append_printf(script, " -fno-builtin-%s -fno-builtin-%sf -fno-builtin-%sl", name,
                               name, name);
    }
}

void append_word_list(GString *script, const char *const *words) {
    FOR_EACH_TEXT (word, words) {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append_printf(script, " %s", quoted);
    }
}

bool append_library(GString *script, const char *library, GError **error) {
    g_auto(ToolResult) result = {0};
    const Launch launch = {.argv = TEXTS("pkg-config", "--cflags", "--libs", library)};
    if (!process_run(launch, TRUSTED_SECONDS, &result, NULL) || !result.succeeded) {
        return set_error(
            error,
            "this program needs the library %s: install its development package and pkg-config "
            "(on Debian and Ubuntu, most likely: sudo apt-get install lib%s-dev pkg-config)",
            library, library);
    }
    g_auto(GStrv) flags = NULL;
    if (g_shell_parse_argv(result.output, NULL, &flags, NULL)) {
        append_word_list(script, (const char *const *)flags);
    }
    return true;
}

void end_command(GString *script, const Compiler *compiler, guint index) {
    const bool is_last = compiler->cores < 2 || (index + 1) % compiler->cores == 0;
    g_string_append(script, is_last ? "\nwait\n" : " &\n");
}

bool write_in_box(const Compiler *compiler, const char *name, const char *text, GError **error) {
    g_autofree char *path = join_path(compiler->box, name);
    g_autofree char *folder = g_path_get_dirname(path);
    return write_file(path, text, -1, error) &&
           ((chmod(path, 0644) == 0 && (strchr(name, '/') == NULL || chmod(folder, 0755) == 0)) ||
            set_system_error(error, "cannot set the permissions of %s", path));
}

char *take_log(const Compiler *compiler, const char *stem) {
    g_autofree char *path = g_strconcat(compiler->box, "/", stem, ".log", NULL);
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

static bool has_room(const char *box, GError **error) {
    struct statvfs disk;
    return box == NULL || statvfs(box, &disk) != 0 || disk.f_blocks == 0 ||
           disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES ||
           set_error(error, "the disk that holds %s is full; free some space", box);
}

bool run_script(const Compiler *compiler, const char *script, ToolResult *result, GError **error) {
    g_autofree char *in_english = g_strconcat("export LC_ALL=C\n", script, NULL);
    if (compiler->shell != NULL) {
        return shell_run(compiler->shell, in_english, result, error) &&
               has_room(compiler->box, error);
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, "sh", "-c", "IFS=; script=\"$*\"; unset IFS; eval \"$script\"", "sh");
    for (size_t start = 0; start < strlen(in_english); start += LONGEST_ARGUMENT) {
        g_autofree char *piece = g_strndup(in_english + start, LONGEST_ARGUMENT);
        g_strv_builder_add(words, piece);
    }
    g_auto(GStrv) command = g_strv_builder_end(words);
    const char *const *argv = (const char *const *)command;
    return (compiler->sandbox != NULL
                ? sandbox_run_tool(compiler->sandbox, compiler->box, argv, result, error)
                : process_run((Launch){argv, .folder = compiler->box}, TRUSTED_SECONDS, result,
                              error)) &&
           has_room(compiler->box, error);
}

bool run_logged(const Compiler *compiler, const char *script, GError **error) {
    g_autofree char *checked =
        g_strconcat("hash gcc as ld || exit\n", script, "wait\nexit 0\n", NULL);
    g_auto(ToolResult) result = {0};
    return run_script(compiler, checked, &result, error) &&
           (result.succeeded || result.exhausted ||
            set_error(error, "cannot run the compiler (%s); install gcc and binutils",
                      g_strstrip(result.output)));
}

bool run_trusted(const char *script, const char *folder, GError **error) {
    g_autofree char *strict = g_strconcat("set -e\n", script, NULL);
    g_auto(ToolResult) result = {0};
    return run_script(&(Compiler){.box = folder}, strict, &result, error) &&
           (result.succeeded || set_error(error, "gcc failed:\n%s", g_strchomp(result.output)));
}

void add_defined_names(GPtrArray *names, const char *path) {
    g_auto(ToolResult) result = {0};
    const Launch launch = {.argv = TEXTS("nm", "-gj", "--defined-only", "--", path)};
    const bool is_read = process_run(launch, TRUSTED_SECONDS, &result, NULL) && result.succeeded;
    g_auto(GStrv) lines = g_strsplit(is_read ? result.output : "", "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        if (g_regex_match_simple("^[A-Za-z_]\\w*$", line, G_REGEX_RAW, 0)) {
            names_add(names, line);
        }
    }
}

GPtrArray *names_of_objects(const Exam *exam) {
    GPtrArray *names = LIST_OF(g_free);
    FOR_EACH (const Program, program, exam->programs) {
        FOR_EACH_TEXT (source, program->sources) {
            if (is_compiled_file(source)) {
                g_autofree char *path = exam_blank_path(exam, source);
                add_defined_names(names, path);
            }
        }
    }
    return names;
}
