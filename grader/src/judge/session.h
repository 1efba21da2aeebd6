/* The running test's conversation with the student's process, which starts when it is first needed.
 */
#pragma once

#include "judge/inbox.h"
#include "judge/judge.h"

void session_send(MessageType type, const void *bytes, size_t size);

/* Lets `call` run until it waits or finishes, and fails the test if it ends in any other way. On
 * FINISHED, `returned` is its MESSAGE_RETURN; or is empty if main exited, with the status in
 * `call`. */
Turn session_run(Result *call, Message *returned);

/* Records what Valgrind has found, if it has seen more errors than before. */
void session_note_errors(const Result *call);

/* Ends the process, if there is one, and records its leaks. Returns the grader's own fault, if any.
 */
const char *session_close(void);
