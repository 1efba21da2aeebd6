#include "support/support.h"

#include <sys/wait.h>

Scratch *new_scratch(void) {
    g_autoptr(GError) error = NULL;
    Scratch *scratch = scratch_new(&error);
    cr_assert_not_null(scratch, "%s", error->message);
    return scratch;
}

void put_file(const char *folder, const char *relative, const char *text) {
    g_autofree char *path = join_path(folder, relative);
    cr_assert(write_file(path, text, -1, NULL), "cannot write %s", path);
}

char *get_file(const char *folder, const char *relative) {
    g_autofree char *path = join_path(folder, relative);
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

void edit_file(const char *folder, const char *relative, const char *old, const char *replacement) {
    g_autofree char *before = get_file(folder, relative);
    g_autoptr(GString) text = g_string_new(before);
    cr_assert_eq(g_string_replace(text, old, replacement, 1), 1, "no '%s' in %s", old, relative);
    put_file(folder, relative, text->str);
}

void run_clear(Run *run) {
    g_free(run->output);
}

/* Criterion's and make's variables would make the child take itself for part of this run. */
static GStrv clean_environment(const Scratch *scratch) {
    const char *const inherited[] = {"BXFI_MAP", "MAKEFLAGS", "MAKELEVEL", "MFLAGS", NULL};
    GStrv environment = g_environ_setenv(g_get_environ(), "T", scratch->path, TRUE);
    FOR_EACH_TEXT (name, inherited) {
        environment = g_environ_unsetenv(environment, name);
    }
    return environment;
}

static Run run_command(const Scratch *scratch, const char *command) {
    g_autofree char *script = g_strconcat("exec 2>&1\n", command, NULL);
    const char *argv[] = {"bash", "-c", script, NULL};
    g_auto(GStrv) environment = clean_environment(scratch);
    Run run = {0};
    int status = 0;
    cr_assert(g_spawn_sync(NULL, (char **)argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                           &run.output, NULL, &status, NULL));
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return run;
}

Run shell(const Scratch *scratch, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return run_command(scratch, command);
}

void must_run(const Scratch *scratch, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(Run) run = run_command(scratch, command);
    cr_assert_eq(run.status, 0, "%s\nended with %d:\n%s", command, run.status, run.output);
}

void hide_valgrind(void) {
    g_autofree char *folder = g_canonicalize_filename("build/without-valgrind", NULL);
    cr_assert(is_folder(folder), "%s is made by `make system`", folder);
    g_setenv("PATH", folder, TRUE);
}

void assert_contains(const char *text, const char *part) {
    cr_assert(text != NULL && strstr(text, part) != NULL, "no '%s' in:\n%s", part, text);
}

void assert_lacks(const char *text, const char *part) {
    cr_assert(text != NULL && strstr(text, part) == NULL, "'%s' in:\n%s", part, text);
}
