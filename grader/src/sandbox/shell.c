#include "sandbox/shell.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#include <sys/socket.h>
#include <unistd.h>

/* In the box, where no student's file starts with a dot. */
#define SCRIPT_FILE ".script"
#define OUTPUT_FILE ".script-output"

struct Shell {
    char *box;
    GPid pid;
    int socket; /* A line asks for the script to run, and its status comes back. */
};

Shell *shell_start(const Sandbox *sandbox, const char *box, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        set_system_error(error, "cannot start a shell");
        return NULL;
    }
    const Launch launch = {.argv = TEXTS("sh", "-c",
                                         "while read -r line <&3; do (. ./" SCRIPT_FILE
                                         ") >" OUTPUT_FILE " 2>&1 3<&-; echo $?; done"),
                           .output = ends[1],
                           .fds = &ends[1],
                           .fd_count = 1};
    const GPid pid = sandbox_start_tool(sandbox, box, launch, error);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return NULL;
    }
    return g_memdup2(&(Shell){g_strdup(box), pid, ends[0]}, sizeof(Shell));
}

void shell_stop(Shell *shell) {
    process_stop(shell->pid);
    close(shell->socket);
    g_free(shell->box);
    g_free(shell);
}

bool shell_run(const Shell *shell, const char *script, ToolResult *result, GError **error) {
    g_autofree char *script_path = join_path(shell->box, SCRIPT_FILE);
    g_autofree char *output_path = join_path(shell->box, OUTPUT_FILE);
    g_autoptr(GString) answer = g_string_new(NULL);
    *result = (ToolResult){0};
    if (!write_file(script_path, script, -1, error)) {
        return false;
    }
    send(shell->socket, "\n", 1, MSG_NOSIGNAL);
    const bool has_ended = collect_output(shell->socket, TOOL_WALL_SECONDS, true, answer);
    guint64 status = 0;
    if (!has_ended ||
        !g_ascii_string_to_unsigned(g_strchomp(answer->str), 10, 0, 255, &status, NULL)) {
        shutdown(shell->socket, SHUT_RDWR); /* A late answer would pass for the next script's. */
        return has_ended ? set_error(error, "the compiler's sandbox has stopped: %s", answer->str)
                         : set_error(error,
                                     "the compiler has not finished after %d seconds; is the "
                                     "machine overloaded?",
                                     TOOL_WALL_SECONDS);
    }
    result->succeeded = status == 0;
    result->exhausted = status > 128;
    const bool is_read = g_file_get_contents(output_path, &result->output, NULL, error);
    unlink(output_path);
    return is_read;
}
