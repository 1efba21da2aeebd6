/* Calls the student's check, for steps 16 and 17. Step 16 pays for what goes wrong before check
 * starts to draw, and step 17 for what goes wrong after. */
#pragma once

#include "looking.h"

/* One call, as the user of the program would see it. */
typedef struct {
    const char *call;
    guint64 drawn_before;
    bool wrote;
    int clicks;
    int keys;
    bool has_returned;
    bool accepted;
} Showing;

/* Calls check and answers its pauses. `look`, if any, is called when the picture is up. `showing`
 * is kept up to date, so that it tells how far a call went before it crashed. */
typedef void Onlooker(const int *columns, const void *data);
void watch_check(Showing *showing, const int *columns, Onlooker *look, const void *data);

/* Of the last call that was watched. */
bool has_drawn(const Showing *showing);

/* Whether check returned true, or at least paused as for a winning board. */
bool is_taken_for_a_winner(const Showing *showing);

/* The 92 winning boards, by number. */
const int *solution(int number);

/* A board on which isFree always gives the same answer, and forbid does nothing. */
typedef struct {
    bool answer;
    int calls;
    bool ran_away; /* A loop made far too many calls, which ended the part. */
    bool asked[CASES];
    bool placed[CASES];
    bool asks_too_late; /* About a case, and only once a queen stands there. */
} Rig;

void use_rig(Rig *rig);

/* Whether check passes every test of step 16. */
bool verdict_is_sound(void);
