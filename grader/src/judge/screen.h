/* What the student's program has printed and drawn. */
#pragma once

#include "judge/remote.h"

/* Takes in output, a shape or a label. Returns false once there has been far too much. */
bool screen_show(Packet packet);

/* Starts a new turn, adding what the user did to the dialogue. NULL starts a new dialogue. */
void screen_turn(const char *action);

/* The next action is a text that outlasts the test. Each of its lines joins the dialogue only when
 * the program comes to read it, so that a prompt stands before its reply. */
void screen_follow_reads(void);
void screen_note_read(void);

const char *screen_dialogue(void);

/* Forgets everything, for a fresh process. */
void screen_reset(void);

/* Each call's dialogue starts with these lines from now on. They must outlast the test. */
void screen_open_with(const char *lines);
