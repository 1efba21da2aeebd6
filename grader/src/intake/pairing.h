/* Who on a list handed in which submission. The list is a worksheet or a class list. */
#pragma once

#include "base/names.h"
#include "model/hand_in.h"
#include "model/submission.h"

/* Someone on either side: a participant, who has a row of the list, or an entry of the download,
 * which is one student's work, a group's, or one member's share in that. */
typedef struct Person {
    char *name;
    char *number;  /* As written; "" if there is none. */
    char *email;   /* Or NULL. */
    char *group;   /* A participant's, or NULL. */
    HandIn *told;  /* What a participant's row says of the handing in, or NULL. */
    bool is_draft; /* Likewise. */
    void *work;    /* What an entry stands for. Those of one submission have the same. */

    /* The keys by which people are compared; "" where there is none. */
    NameKeys keys;
    char *number_key, *group_key;
    char *alias;      /* A participant's name under blind marking; an entry's as a group. */
    GPtrArray *codes; /* Logins, addresses and school numbers. */

    /* What pairing finds. */
    struct Person *match;   /* The entry of a participant; one of the participants of an entry. */
    struct Person *coded;   /* The one participant whom an entry's codes name. */
    struct Person *proxy;   /* Another entry of the same work, whose match may do for this one. */
    bool is_member;         /* One of several. */
    bool is_group;          /* An entry is paired as a group. */
    bool is_ambiguous;      /* Several people fit. */
    bool has_listed_number; /* An entry's number is some participant's. */
    bool has_listed_name;   /* Likewise, its name. */
    bool is_renamed;        /* An entry is paired by its number, against its name. */
} Person;

/* The name or the number may be "". */
Person *person_new(const char *name, const char *number, const char *alias);
void person_free(Person *person);
void person_set_group(Person *person, const char *group);

/* Notes a cell of a participant's row as something that may name their work. */
void person_add_code(Person *person, const char *cell);

/* What a Submission and its Result both say of whose they are. */
typedef struct {
    const char *student, *participant, *platform_prefix;
    const HandIn *hand_in;
} Authors;
#define AUTHORS_OF(work)                                                                           \
    ((Authors){(work)->student, (work)->participant, (work)->platform_prefix, (work)->hand_in})

/* Appends the entries of one submission. */
void add_entries_of(GPtrArray *entries, Authors authors, void *work);

/* Whether a list's numbers are those in the names of a download. Moodle's may be groups' there,
 * whereas Canvas's are always its users'. */
typedef enum { NUMBERS_OF_PLATFORM, NUMBERS_OF_USERS, NUMBERS_OF_SCHOOL } Numbering;

/* Gives a group's entry to each of its members. Any other entry is paired by number, or by code or
 * name if it has none. Nothing is guessed: where there is doubt, `match` stays NULL. */
void pair_people(const GPtrArray *participants, const GPtrArray *entries, Numbering numbering);

/* Whether an entry is paired, or need not be. */
bool is_settled(const Person *entry);

/* Whether two names are alike enough to ask if they are one person's. */
bool is_near(const Person *a, const Person *b);

/* ---- Class lists ----
 *
 * The list of who should have handed in, as teachers keep it: a spreadsheet saved as CSV, with or
 * without titles, or a name on each line. */

/* A new list with a Person for each student, or NULL. `path` is for messages. A line that is taken
 * for no student is named in `notices`. */
GPtrArray *read_class_list(const char *path, const char *text, GPtrArray *notices, GError **error);

/* ---- Matching ----
 *
 * Holds the submissions against a list of people, to learn who shares each one,
 * when it came, and who handed in nothing. */

/* A new list of the submissions' entries, whose work is their Submission. */
GPtrArray *entries_of_class(const GPtrArray *submissions);

/* Takes back what an earlier matching added: the absentees, and the members that a list named. */
void forget_roster_match(GPtrArray *submissions);

/* From a worksheet's participants, once paired: the members of groups, and the times. */
void note_worksheet(const GPtrArray *participants, const GPtrArray *entries);

/* From a class list's, once paired: who is who, and an empty submission for each who has none. Any
 * doubt becomes a review. With `shares_work`, one member may hand in for their group. */
void note_class_list(GPtrArray *submissions, const GPtrArray *participants,
                     const GPtrArray *entries, bool shares_work, GPtrArray *notices);
