/* Who handed a submission in, and when, as the platform and the class list tell it. These are facts
 * alone: what lateness or absence costs is for score/ to say. */
#pragma once

#include "model/codec.h"

typedef struct {
    char *name;
    char *number;   /* The platform's or the school's number for them, or NULL. */
    char *email;    /* Or NULL. */
    bool is_listed; /* A list names them, rather than the download. */
    char *id;       /* In a marked group, by which decisions name this member alone; else NULL. */
} Member;

/* What the platform makes of it, by its own deadline and extensions. */
typedef enum { TIMING_UNTOLD, TIMING_ON_TIME, TIMING_LATE } Timing;

/* Times are in ISO 8601, and end in a zone only where the platform gives one (Gradescope). One
 * without is what a clock showed, in a zone that the download does not name (Moodle, Blackboard).
 */
typedef struct {
    char *time;      /* NULL if it is not known. */
    char *extension; /* The later deadline that the platform granted, or NULL. */
    Timing timing;
    int seconds_late;   /* By the platform's own count; 0 if it only flags the work (Canvas). */
    bool is_absent;     /* On the class list, with nothing handed in. */
    GPtrArray *members; /* Member: all who share the mark of a group, or else the one student, if
                           a list tells more of them than the download. It may be empty. */
    char *account; /* On Blackboard: the assignment and the user, which only a guess can part. */
} HandIn;

HandIn *hand_in_new(void);
HandIn *hand_in_copy(const HandIn *hand_in);
void hand_in_free(HandIn *hand_in); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HandIn, hand_in_free)

/* An empty `number` or `email` counts as NULL. */
Member *hand_in_add_member(HandIn *hand_in, const char *name, const char *number,
                           const char *email);

/* A date with its time of day, in ISO 8601, for the caller to free; or NULL. It may be written as
 * Moodle does in English or French, or with the year first and perhaps a zone. */
char *read_platform_time(const char *text);

/* The member "hand_in" of a result's JSON, which is left out if nothing is known. */
void code_hand_in(Codec *codec, HandIn *hand_in);
