/* The life of the process in which student code runs. */
#pragma once

#include "host/protocol.h"

#include <stdbool.h>

/* Before any student code, a case writes here a zero byte, or else why it cannot start. It keeps
 * this pipe open until it ends. */
enum { READY_FD = LISTENER_FD };

/* To be called before any code is loaded, so that a case ends after all its exit handlers. */
void prepare_endings(void);

/* The sandbox lets a case open no file of the grader's, so each is loaded from a copy in memory. */
bool move_to_memory(int fd);

/* Sets up the console, the clock and the seed, which is all of a case that can be undone. */
void prepare_case(int channel, uint32_t seed);

/* Loads the code and makes the judge's calls. `fds` are the descriptors of the Start. */
_Noreturn void run_case(const Start *start, const int *fds, int fd_count);
