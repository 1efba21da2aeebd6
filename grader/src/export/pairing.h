/* Who on a platform's list handed in which submission. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Someone on either side: a participant, who has a row of the worksheet, or an entry of the
 * download, which is one student's work or a group's. */
typedef struct Person {
    char *label;  /* The name and number, safe to print. */
    char *number; /* The keys by which people are compared; "" where there is none. */
    char *spelling, *words;
    char *alias;             /* A participant's name under blind marking; an entry's as a group. */
    char *group, *group_key; /* A participant's group, as the sheet has it and as a folder would. */
    struct Person *match;    /* The entry of a participant; one of the participants of an entry. */
    bool is_ambiguous;       /* Several people fit. */
    bool has_listed_number;  /* An entry's number is some participant's. */
    bool has_listed_name;    /* Likewise, its name. */
    bool is_renamed;         /* An entry is paired by its number, against its name. */
    char *comment;           /* An entry's feedback, or NULL if it has no mark. */
    double share;            /* Its mark, from 0 to 1. */
} Person;

/* The name or the number may be "". */
Person *person_new(const char *name, const char *number, const char *alias);
void person_free(Person *person);

/* What is left of a name that Moodle has made into a folder's. The caller frees it. */
char *folder_key(const char *name);

/* Gives a group's entry to each of its members. Any other entry is paired by number, or by name if
 * it has none. Nothing is guessed: where there is doubt, `match` stays NULL. */
void pair_people(const GPtrArray *participants, const GPtrArray *entries);
