/* Only make knows what a Makefile means, so it is asked what it would run. Even that runs any
 * $(shell ...), and so it happens in the sandbox, on a copy. */
#include "author/new/new_exam.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/scratch.h"
#include "base/text.h"
#include "compile/gcc.h"
#include "exam/catalog.h"

#include <sys/stat.h>

enum { LARGEST_COPIED = 100 * 1000, ASKING_SECONDS = 60 };

#define PROJECT "/project"

/* `whole` gets the commands of the first target, and `tests` those of the first to link Criterion.
 */
static const char DRY_RUNS[] =
    "dry() { make -nBkw -C \"$@\" 2>/dev/null | head -c 4000000; }\n"
    "dry project >whole\n"
    "for folder in project project/tests project/test; do\n"
    "  for target in '' $(make -npq -C $folder 2>/dev/null |\n"
    "      sed -n -E 's/^([[:alnum:]_-]*(test|check)[[:alnum:]_-]*):.*/\\1/p' | sort -u); do\n"
    "    dry $folder $target >tests\n"
    "    ! grep -q -e -lcriterion tests || exit 0\n"
    "  done\n"
    "done\n"
    ": >tests\n";

/* What the grader sees to itself, or what changes no verdict. */
#define NEEDLESS                                                                                   \
    "^-([cogOILMWw]|l(m|c|gcov|criterion)$|-?coverage|pedantic|f(profile|test-cov|common|PIC|pic|" \
    "no-builtin|diagnostics|sanitize))"

void recipe_clear(MakeRecipe *recipe) {
    GPtrArray *const lists[] = {recipe->of_tests, recipe->of_program, recipe->include_folders,
                                recipe->flags, recipe->left_out};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_ptr_array_unref(lists[i]);
    }
    g_free(recipe->program);
}

MakeRecipe recipe_new(void) {
    return (MakeRecipe){LIST_OF(g_free), LIST_OF(g_free), LIST_OF(g_free),
                        LIST_OF(g_free), LIST_OF(g_free), NULL};
}

/* Any other library is the project's own, and comes along as sources or as an archive. */
static bool is_installed(const char *flag) {
    g_autofree char *question = g_strdup_printf("-print-file-name=lib%s.so", flag + strlen("-l"));
    g_auto(ToolResult) result = {0};
    return process_run((Launch){.argv = TEXTS("gcc", question)}, ASKING_SECONDS, &result, NULL) &&
           *result.output == '/';
}

static void note_flag(MakeRecipe *recipe, const char *flag) {
    if (!g_regex_match_simple(NEEDLESS, flag, G_REGEX_RAW, 0) && !names_have(recipe->flags, flag) &&
        !names_have(recipe->left_out, flag)) {
        const bool is_taken =
            is_build_flag(flag) && (!g_str_has_prefix(flag, "-l") || is_installed(flag));
        names_add(is_taken ? recipe->flags : recipe->left_out, flag);
    }
}

static void add_path(GPtrArray *paths, const char *folder, const char *word) {
    g_autofree char *path = g_canonicalize_filename(word, folder);
    if (g_str_has_prefix(path, PROJECT)) {
        names_add(paths, path + strlen(PROJECT) + (path[strlen(PROJECT)] == '/'));
    }
}

/* `words` are those after the compiler's name. */
static void read_command(MakeRecipe *recipe, GPtrArray *files, const char *folder, char **words,
                         bool takes_flags) {
    const char *output = NULL;
    bool is_program = true;
    for (; *words != NULL && !g_strv_contains(TEXTS("&&", "||", "|", ";"), *words); words++) {
        const char *start = g_strv_contains(TEXTS("-iquote", "-isystem"), *words) ? "-I" : *words;
        const bool is_split =
            words[1] != NULL &&
            g_strv_contains(TEXTS("-o", "-I", "-D", "-U", "-l", "-L", "-MF"), start);
        g_autofree char *word = g_strconcat(start, is_split ? words[1] : "", NULL);
        words += is_split;
        is_program &= !g_strv_contains(TEXTS("-c", "-shared", "-lcriterion"), word);
        if (g_str_has_prefix(word, "-o")) {
            output = is_split ? *words : *words + 2;
        } else if (g_str_has_prefix(word, "-I")) {
            add_path(recipe->include_folders, folder, word + 2);
        } else if (*word != '-') {
            add_path(files, folder, word);
        } else if (takes_flags) {
            note_flag(recipe, word);
        }
    }
    if (is_program && output != NULL && recipe->program == NULL) {
        recipe->program = g_path_get_basename(output);
    }
}

void recipe_add(MakeRecipe *recipe, const char *commands, GPtrArray *files, bool takes_flags) {
    g_autoptr(GString) joined = g_string_new(commands);
    g_string_replace(joined, "\\\n", " ", 0);
    g_string_replace(joined, ";", " ; ", 0);
    g_auto(GStrv) lines = g_strsplit(joined->str, "\n", -1);
    g_autoptr(GPtrArray) folders = LIST_OF(g_free);
    g_ptr_array_add(folders, g_strdup(PROJECT));
    FOR_EACH_TEXT (line, lines) {
        g_auto(GStrv) move = g_regex_split_simple(
            "^make\\S*: (Enter|Leav)ing directory .*?/box(" PROJECT ".*)'$", line, G_REGEX_RAW, 0);
        g_auto(GStrv) words = NULL;
        if (g_strv_length(move) > 2 && *move[1] == 'E') {
            g_ptr_array_add(folders, g_strdup(move[2]));
        } else if (g_strv_length(move) > 2) {
            g_ptr_array_set_size(folders, MAX((int)folders->len - 1, 1));
        } else if (g_shell_parse_argv(line, NULL, &words, NULL)) {
            for (char **word = words; *word != NULL; word++) {
                if (g_regex_match_simple("(^|[/(-])(g?cc|clang)(-\\d+)?$", *word, G_REGEX_RAW, 0)) {
                    read_command(recipe, files, folders->pdata[folders->len - 1], word + 1,
                                 takes_flags);
                }
            }
        }
    }
}

/* To make, a large file is only a name. */
static bool copy_project(const Compiler *compiler, const char *folder, const GPtrArray *paths,
                         GError **error) {
    const mode_t mask = umask(022); /* The sandbox's user reads them. */
    bool is_copied = true;
    FOR_EACH (const char, path, paths) {
        g_autofree char *from = join_path(folder, path);
        g_autofree char *to = join_path(compiler->box, PROJECT, path);
        struct stat status;
        g_autofree char *text = stat(from, &status) == 0 && status.st_size <= LARGEST_COPIED
                                    ? read_text(from, NULL)
                                    : NULL;
        is_copied = is_copied && write_file(to, text != NULL ? text : "", -1, error);
    }
    umask(mask);
    return is_copied;
}

static char *commands_in(const char *box, const char *name) {
    g_autofree char *path = join_path(box, name);
    char *text = read_text(path, NULL);
    return text != NULL ? text : g_strdup("");
}

bool recipe_read(MakeRecipe *recipe, const char *folder, const GPtrArray *paths, GError **error) {
    bool has_makefile = false;
    FOR_EACH (const char, path, paths) {
        has_makefile |= g_regex_match_simple("^(tests?/)?(GNUm|M|m)akefile$", path, G_REGEX_RAW, 0);
    }
    g_autoptr(Scratch) scratch = has_makefile ? scratch_new(error) : NULL;
    if (scratch == NULL) {
        return !has_makefile;
    }
    g_autoptr(Sandbox) sandbox = sandbox_new(true, (const char *[]){NULL}, NULL);
    g_autofree char *box = join_path(scratch->path, "box");
    const Compiler compiler = {sandbox, .box = box};
    g_auto(ToolResult) result = {0};
    if (!sandbox_make_box(box, error) || !copy_project(&compiler, folder, paths, error) ||
        !run_script(&compiler, DRY_RUNS, &result, error)) {
        g_prefix_error(error, "cannot read the Makefile of %s: ", folder);
        return false;
    }
    g_autofree char *whole = commands_in(box, "whole");
    g_autofree char *tests = commands_in(box, "tests");
    recipe_add(recipe, whole, recipe->of_program, *tests == '\0');
    recipe_add(recipe, tests, recipe->of_tests, true);
    return true;
}
