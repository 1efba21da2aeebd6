/* Starts `examiner review` and sends it requests, for the tests and the benchmark. Any failure here
 * ends the program. */
#pragma once

#include "base/list.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    GPid pid;
    int port;
    char token[33];
    char address[80];
} RunningDesk;

static inline void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Returns once the desk has printed its address. */
static inline RunningDesk start_desk(const char *program, const char *folder, const char *marker) {
    const char *const *argv = TEXTS(program, "review", folder, "--no-browser", "--marker", marker);
    RunningDesk desk = {0};
    int output = -1;
    char line[200] = "";
    g_spawn_async_with_pipes(NULL, (GStrv)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent,
                             NULL, &desk.pid, NULL, &output, NULL, NULL);
    const bool has_address = read(output, line, sizeof line - 1) > 0 &&
                             sscanf(line, "The desk is at %79s", desk.address) == 1;
    g_assert(has_address);
    close(output);
    char *token = NULL;
    desk.port = (int)strtol(desk.address + strlen("http://127.0.0.1:"), &token, 10);
    g_strlcpy(desk.token, token + 1, sizeof desk.token);
    return desk;
}

/* Returns its wait status. */
static inline int stop_desk(const RunningDesk *desk, int signal_number) {
    int status = 0;
    kill(desk->pid, signal_number);
    waitpid(desk->pid, &status, 0);
    return status;
}

/* Sends a request just as it is. Returns the whole reply, for the caller to free. */
static inline char *send_raw(const RunningDesk *desk, const char *request) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(desk->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const bool is_sent =
        connect(connection, (const struct sockaddr *)&address, sizeof address) == 0 &&
        send(connection, request, strlen(request), MSG_NOSIGNAL) > 0;
    g_assert(is_sent);
    GString *reply = g_string_new(NULL);
    char piece[1 << 16];
    for (ssize_t size; (size = read(connection, piece, sizeof piece)) > 0;) {
        g_string_append_len(reply, piece, size);
    }
    close(connection);
    return g_string_free(reply, FALSE);
}

/* A GET of what follows the token, or a POST if there is a `form`. */
static inline char *ask_desk(const RunningDesk *desk, const char *path, const char *form) {
    g_autofree char *request =
        g_strdup_printf("%s /%s/%s HTTP/1.0\r\nHost: 127.0.0.1:%d\r\nContent-Length: %zu\r\n\r\n%s",
                        form != NULL ? "POST" : "GET", desk->token, path, desk->port,
                        form != NULL ? strlen(form) : 0, form != NULL ? form : "");
    return send_raw(desk, request);
}

static inline int status_of(const char *reply) {
    return (int)strtol(reply + strlen("HTTP/1.1"), NULL, 10);
}

/* What the first group of a pattern matches in a reply, with its &amp; undone; or NULL. */
static inline char *found_in(const char *reply, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, reply, 0, &match)) {
        return NULL;
    }
    g_autofree char *escaped = g_match_info_fetch(match, 1);
    GString *text = g_string_new(escaped);
    g_string_replace(text, "&amp;", "&", 0);
    return g_string_free(text, FALSE);
}
