/* Sets the stage for a whole program as its case asks (see CaseSetup in protocol.h), and sends back
 * the files that the case wants to see. */
#pragma once

/* Takes the rest of a MESSAGE_PROP from the channel. */
void stage_receive(void);

/* Calls main with the arguments that came. */
int stage_run(int (*main)(int, char **, char **));

/* For when the process ends. It does nothing the second time. */
void stage_send_files(void);
