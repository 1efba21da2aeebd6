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

/* ---- call.c ---- */

/* Makes the judge's calls, until it says to finish. Names are looked up among what is loaded for
 * all (fixtures, stand-ins, given code) and in the student's `library`. */
void serve_calls(void *library);

/* ---- restrict.c ---- */

/* Limits this process for good, before it loads student code: processor time, memory, file size,
 * and system calls that start processes, open sockets or act on another process. Such a call kills
 * it with SIGSYS. With processes, those may be started, and the other calls only fail. Returns
 * NULL, or what it could not do, with the cause in errno. */
const char *restrict_process(unsigned cpu_seconds, bool has_processes);

/* ---- pace.c ----
 *
 * Stops a turn that goes on for too long, well before the process's time is up. A turn lasts from
 * one message of the judge's to the next. */

void pace_start(const Start *start);
void pace_new_turn(void);

/* Variants count their steps, and end the process with PACKET_OVERRAN when they have had enough.
 */
void pace_count(uint32_t steps);

/* What mend/slip_variants.c makes a variant call: on entering a function, which returns the number
 * of the variant to be, and on each turn of a loop, which returns 1. */
int __slip_enter(void);
int __slip_step(void);

/* Likewise, for each condition of a covered build: see mend/coverage.h. */
int __slip_see(int test, int is_true);

/* ---- globals.c ----
 *
 * The global and static variables of the student's code and of plain suites.
 *
 * The compiler leaves a gap after each, and lists them when their library is loaded. Valgrind is
 * told that the gaps cannot be used, so it sees a pointer that leaves such an array. */

/* Goes through the motions of loading a library: see warm_up below. */
void warm_up_globals(void);

/* Frees the blocks and forgets the files that the student's variables lead to, so that they are not
 * reported as leaks. It needs Valgrind, and no student code may run afterwards. */
void free_what_globals_keep(void);

/* ---- case_files.c ----
 *
 * Sets the stage for a whole program as its case asks (see CaseSetup in protocol.h), and sends back
 * the files that the case wants to see. */

/* Takes the rest of a MESSAGE_PROP from the channel. */
void stage_receive(void);

/* Calls main with the arguments that came. */
int stage_run(int (*main)(int, char **, char **));

/* For when the process ends. It does nothing the second time. */
void stage_send_files(void);

/* ---- warm_up.c ---- */

/* Goes through the motions of a case with no student code. Valgrind translates code when it first
 * runs, which is most of what a small case costs, and each fork inherits the translations. This
 * saves from a quarter to two fifths of the time that a right answer takes to mark. */
void warm_up_case(void);

/* ---- loop_detector.c ----
 *
 * Ends a process that has come back to a state that it was in before, and so can never finish. It
 * ends as if its time had run out, only sooner. Code that is merely slow is never stopped here. */

/* Not under Valgrind. It does nothing on processors other than x86-64. */
void detect_endless_loops(void);
