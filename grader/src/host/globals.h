/* The global and static variables of the student's code and of plain suites.
 *
 * The compiler leaves a gap after each, and lists them when their library is loaded. Valgrind is
 * told that the gaps cannot be used, so it sees a pointer that leaves such an array. */
#pragma once

/* Goes through the motions of loading a library: see warm_up.h. */
void warm_up_globals(void);

/* Frees the blocks and forgets the files that the student's variables lead to, so that they are not
 * reported as leaks. It needs Valgrind, and no student code may run afterwards. */
void free_what_globals_keep(void);
