/* Processes and threads, in an exam that has them. The clock and the console are then real, since
 * other programs share them, and sandbox/warden.h sets the bounds. */
#pragma once

#include <stdbool.h>

/* For a case, before any of its code runs. Without them, a fork ends it. */
void processes_start(bool are_allowed);
bool has_processes(void);

/* Whether the case has forked this process, which then has no say in the verdict. */
bool is_child(void);

/* Writes at `path` a script that runs the main of a library of the box, through run_as_program. */
bool write_program(const char *path, const char *library);

/* `words` are the box, the library, and then the program's own. */
_Noreturn void run_as_program(int count, char **words);

/* Leaves the library of stand-ins open, for that program to load too. */
void keep_stand_ins(int fd);
