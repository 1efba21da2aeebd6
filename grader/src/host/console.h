/* Connects stdin, stdout and stderr to the channel, so that the judge learns of each wait. */
#pragma once

void console_open(void);

/* Hands on what the program left in a buffer of its own choosing. */
void console_flush(void);
