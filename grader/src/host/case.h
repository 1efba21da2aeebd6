/* The life of the process in which student code runs. */
#pragma once

#include "host/protocol.h"

/* Loads the code and makes the judge's calls. `fds` are the descriptors of the Start. */
_Noreturn void run_case(const Start *start, const int *fds, int fd_count);

/* Goes through the motions of a case with no student code. Valgrind translates code when it first
 * runs, and each fork inherits the translations. */
void rehearse_case(void);
