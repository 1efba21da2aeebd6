/* The program's keyboard and screen. However it reads or writes them, the bytes go through the
 * channel, so that the judge gets them in order and learns of each wait for input. */
#pragma once

/* Takes over the descriptors 0, 1 and 2, and the streams on them. */
void console_open(void);

/* For a case with processes: these descriptors take the place of 1 and 2, or of 0, and carry their
 * bytes themselves. */
void console_write_to(const int pipes[2]);
void console_read_from(int pipe_end);

/* From now on the judge learns of each read, and not only of those that must wait. */
void console_report_reads(void);

/* Takes what was typed and never read out of the channel. */
void console_drop_input(void);

/* Hands on what the program left in a buffer of its own choosing. */
void console_flush(void);

/* Gives the descriptors back to the system. */
void console_close(void);
