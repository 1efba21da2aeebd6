/* Stops a turn that goes on for too long, well before the process's time is up. A turn lasts from
 * one message of the judge's to the next. */
#pragma once

#include "host/protocol.h"

void pace_start(const Start *start);
void pace_new_turn(void);

/* Variants count their steps, and end the process with PACKET_OVERRAN when they have had enough.
 */
void pace_count(uint32_t steps);

/* What mend/slip_variants.c makes a variant call: on entering a function, which returns the number
 * of the variant to be, and on each turn of a loop, which returns 1. */
int __slip_enter(void);
int __slip_step(void);
