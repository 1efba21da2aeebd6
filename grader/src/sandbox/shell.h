/* A shell that stays in a tool's sandbox, and runs one script after another. Starting a sandbox
 * takes a quarter as long as compiling a file, and a faulty answer is compiled dozens of times. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct Shell Shell;

/* Returns at once. A process that is forked later may use it, while no other does. */
Shell *shell_start(const Sandbox *sandbox, const char *box, GError **error);
void shell_stop(Shell *shell);

/* As sandbox_run_tool, but the files that it makes are not executable. */
bool shell_run(const Shell *shell, const char *script, ToolResult *result, GError **error);
