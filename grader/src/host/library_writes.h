/* The C library is not compiled with the checks of stack.h, so a scanf or a strcpy that overfills a
 * local array would only write in the gap after it, and go unseen. */
#pragma once

/* Under Valgrind, routes a library's calls to such functions through versions that check. */
void check_library_writes(void *library);
