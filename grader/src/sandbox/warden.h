/* Where tests may start processes and threads, the host's keeper is also their warden. The kernel
 * asks it before any of them forks or sends a signal, and it looks at them all twenty times a
 * second. So they are bounded in number, share one limit on time and memory, signal only one
 * another, and end with their test. None can leave the keeper's session, by which they are known.
 */
#pragma once

#include <stdbool.h>

typedef enum {
    UNWARDED,
    WARDED,
    WARDED_APART, /* Its processes have ids of their own, and see no others. */
} Warding;

/* In the keeper's child: has its calls, and its descendants', put to the other end of `link`. False
 * leaves the cause in errno. */
bool warden_submit(int link);

/* In the keeper, whose signals are blocked: serves until it is told to stop or `program` ends, and
 * leaves nothing else running. */
void warden_serve(int link, int program, Warding warding);
