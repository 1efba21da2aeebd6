/* examiner review: opens the marked classes of a results folder, and serves the desk until it is
 * stopped. */
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/command.h"
#include "desk/desk.h"
#include "desk/request.h"
#include "report/terminal.h"
#include "store/student_files.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { LAST_PORT = 65535, PATIENCE_MILLISECONDS = 500 };

typedef struct {
    int port;
    gboolean no_browser;
    char *marker;
    char *folder;
    GStrv exams;
} ReviewOptions;

static void options_clear(ReviewOptions *options) {
    g_free(options->marker);
    g_free(options->folder);
    g_strfreev(options->exams);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewOptions, options_clear)

/* DIR is a results folder, or the folder of one exam in it. */
static bool find_exams(ReviewOptions *options, const char *folder, GError **error) {
    options->folder = g_strdup(folder);
    options->exams = marked_exams(folder);
    if (*options->exams != NULL) {
        return true;
    }
    g_autofree char *whole = real_path(folder);
    g_autofree char *exam = g_path_get_basename(whole);
    g_free(options->folder);
    g_strfreev(options->exams);
    options->folder = g_path_get_dirname(whole);
    options->exams = g_strdupv((GStrv)TEXTS(exam));
    g_auto(GStrv) neighbours = marked_exams(options->folder);
    return list_contains(neighbours, exam) ||
           set_error(error, "%s %s. Name the folder that `examiner grade` wrote its results in.",
                     folder, is_folder(folder) ? "holds no marked class" : "is not a folder");
}

static bool read_options(ReviewOptions *options, GStrv words, GError **error) {
    const GOptionEntry entries[] = {
        {"marker", 0, 0, G_OPTION_ARG_FILENAME, &options->marker,
         "The name that signs your changes (default: your login)", "NAME"},
        {"port", 0, 0, G_OPTION_ARG_INT, &options->port,
         "The port to listen on, at 127.0.0.1 (default: any free one)", "N"},
        {"no-browser", 0, 0, G_OPTION_ARG_NONE, &options->no_browser,
         "Print the address, and open no browser", NULL},
        {0},
    };
    const Syntax syntax = {
        "[DIR]", "Opens the marking desk on the results in DIR (default: results).", entries, 0, 1};
    g_auto(GStrv) operands = NULL;
    if (!parse_command(words, syntax, &operands, error)) {
        return false;
    }
    if (options->port < 0 || options->port > LAST_PORT) {
        return set_error(error, "--port takes a number up to %d", LAST_PORT);
    }
    options->marker = options->marker != NULL ? options->marker : g_strdup(g_get_user_name());
    return find_exams(options, *operands != NULL ? *operands : "results", error);
}

/* So that Ctrl-C does not close the browser too. */
static void detach(void *unused G_GNUC_UNUSED) {
    setsid();
}

/* Other users can read a command line, so the address goes in a private page that leads to it. That
 * lies with the results, since a browser from a snap cannot read /tmp. Returns the page's path, for
 * the caller to remove and free. */
static char *open_browser(const char *address, const char *folder) {
    g_autofree char *name = g_strdup_printf("desk-%d.html", getpid());
    g_autofree char *relative = join_path(folder, name);
    char *path = g_canonicalize_filename(relative, NULL);
    g_autofree char *page =
        g_strdup_printf("<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=%s\">"
                        "<a href=\"%s\">Open the desk</a>\n",
                        address, address);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, page, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error) ||
        !g_spawn_async(NULL, (GStrv)TEXTS("xdg-open", path), NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, detach, NULL, NULL,
                       &error)) {
        fprintf(stderr, "No browser could be opened, so open the address yourself. %s\n",
                error->message);
    }
    return path;
}

static volatile sig_atomic_t is_stopped;

static void stop(int signal_number G_GNUC_UNUSED) {
    is_stopped = true;
}

static bool serve(const ReviewOptions *options, GError **error) {
    g_autoptr(Desk) desk =
        desk_new(options->folder, (const char *const *)options->exams, options->marker, error);
    g_autoptr(Server) server =
        desk != NULL ? server_new(options->port, desk_respond, desk, error) : NULL;
    if (server == NULL) {
        return false;
    }
    /* A second Ctrl-C does not wait for the sheets. */
    sigaction(SIGINT,
              &(struct sigaction){.sa_handler = stop, .sa_flags = SA_RESETHAND | SA_RESTART}, NULL);
    signal(SIGTERM, stop);
    signal(SIGHUP, stop);
    g_autofree char *address = server_address(server);
    g_autofree char *marker = printable(options->marker);
    printf("The desk is at %s\nYour changes are signed \"%s\", and saved as you make them. "
           "Ctrl-C closes the desk.\n",
           address, marker);
    fflush(stdout);
    g_autofree char *page = options->no_browser ? NULL : open_browser(address, options->folder);
    while (!is_stopped) {
        server_serve(server, PATIENCE_MILLISECONDS);
    }
    if (page != NULL) {
        unlink(page);
    }
    if (isatty(STDERR_FILENO)) {
        fputs("\nFinishing the sheets and the feedback...\n", stderr);
    }
    return desk_flush(desk, error);
}

int command_review(GStrv words) {
    g_auto(ReviewOptions) options = {0};
    g_autoptr(GError) error = NULL;
    return read_options(&options, words, &error) && serve(&options, &error) ? 0
                                                                            : report_error(error);
}
