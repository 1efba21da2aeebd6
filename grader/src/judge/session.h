/* A session is a test's conversation with one process of the student's code, which starts when it
 * is first needed, as the settings of judge.h ask. */
#pragma once

#include "judge/judge.h"
#include "judge/remote.h"

void session_send(PacketType type, const void *bytes, size_t size);

/* Sends a PACKET_SETUP. `content` may be NULL. */
void session_set_up(SetupKind kind, const char *name, GBytes *content);

/* Lets `call` go on until it waits or finishes, and fails the test if it ends in any other way. On
 * FINISHED, `returned` is its PACKET_RETURN; or is empty if main exited, with the status in
 * `call`. */
Turn session_advance(Result *call, Packet *returned);

/* Records what Valgrind has found by the time that `call` returned. */
void session_note_errors(const Result *call);

/* As restart, but the exit handlers run even without Valgrind. */
void session_finish(void);

bool session_is_unattended(void);
bool session_has_fixture(const char *name);

/* The functions that this test has called so far, in any process. */
GPtrArray *names_called(void);
