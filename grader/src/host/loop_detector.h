/* Ends a process that has come back to a state that it was in before, and so can never finish. It
 * ends as if its time had run out, only sooner. Code that is merely slow is never stopped here. */
#pragma once

/* Not under Valgrind. It does nothing on processors other than x86-64. */
void detect_endless_loops(void);
