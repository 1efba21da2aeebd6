/* The mistakes that beginners make. mistakes.def lists them, and each has one function, which both
 * proposes slips (slips.h) and explains what it is sure of (diagnosis/functions.h). */
#pragma once

#include "csource/tree.h"
#include "model/message.h"

typedef enum {
    SLIP_GLARING, /* The code is suspect whatever it is for: 1 / 2, malloc(n), if (x = 0). */
    SLIP_COMMON,
    SLIP_POSSIBLE,
    SLIP_RARE,
    SLIP_REMOTE,   /* Only worth trying where further cases can refute it. */
    SLIP_BORROWED, /* Likewise; and they are so many that only a low mark is worth the time. */
} Likelihood;

/* The correction of one supposed mistake. */
typedef struct {
    Likelihood likelihood;
    GPtrArray *edits;           /* Edit: one, or the same one in several places. */
    const char *rule;           /* Slips of one rule have the same. */
    const char *before, *after; /* The tokens on either side of the first, */
    const char *subject;        /* and the one before those. Its tree owns them. */
    char *habit;                /* Slips that name the same one are also tried together. Or NULL. */
    bool is_likely;             /* So it is believed even of weak tests. */
    bool is_whole;              /* Its edits differ, and it is no part of a habit. */
    bool comes_last;            /* Among those that are as likely. */
} Slip;

/* Appends one that has no edits yet. */
Slip *add_slip(GPtrArray *slips, Likelihood likelihood, const char *rule);
void slip_free(Slip *slip);

/* A function of the student's, in which slips are looked for. */
typedef struct {
    const char *file;
    Tree *tree;
    GPtrArray *constants; /* Names: the whole numbers that its file can use by name. */
    GPtrArray *globals;   /* Names: the other variables of its file that hold a whole number. */
    GPtrArray *members;   /* Names: some that follow a . or a -> in it, and then in its file. */
    bool has_square;      /* It multiplies something by itself. */
    bool is_borrowed;     /* It is another question's to answer for, and gets no proposals. */
} Suspect;

/* What is known around a function. */
typedef struct {
    const GPtrArray *copies;   /* Copy: the student's files. */
    const GPtrArray *given;    /* Copy: the exam's headers. */
    const GPtrArray *warnings; /* Finding: what the compiler said. */
} Evidence;

/* One function, being searched for slips or for explanations. The other half is NULL. */
typedef struct {
    const char *file;
    const Tree *tree;

    const Suspect *suspect;
    const char *complaints;
    Likelihood rarest;
    GPtrArray *slips;

    const Evidence *evidence;
    GPtrArray *findings; /* At most one for each kind of mistake. */

    MessageId hint;      /* Of the row at hand, */
    bool needs_evidence; /* and whether weak tests may pass its slips by chance. */
} Finder;

/* Shows a node to each row of the table that it fits. */
void find_mistakes(Finder finder, const Node *node);

/* The tests call a function; or else the student's code does, and may leave its result unused. */
typedef enum { CALLED_BY_TESTS, CALLED_FOR_EFFECT, CALLED_FOR_RESULT } Calling;

/* This comes last, since what it finds is less sure to be the cause. */
void explain_function(const Finder *finder, Calling calling);

/* ---- The rows, and their tools ---- */

#define COMPARISONS "== != < <= > >="

typedef void Matcher(const Finder *finder, const Node *node);

#define SLIP(matcher, kind, signs, hint) Matcher matcher;
#define CLASSIC SLIP
#include "mend/mistakes.def"
#undef SLIP
#undef CLASSIC

/* Takes over `what`. */
void explain(const Finder *finder, const Node *node, Message *what);

/* Proposes this text in place of the tokens from `first` to `last`. */
void propose(const Finder *finder, Likelihood likelihood, int first, int last, const char *format,
             ...) G_GNUC_PRINTF(5, 6);

/* Adds another edit to the slip that was proposed last, if that is for the same `since`: the number
 * of slips before it was proposed. */
void propose_also(const Finder *finder, guint since, int first, int last, const char *text);

/* Names the habit of the slips that were proposed `since` there were so many. */
void name_habit(const Finder *finder, guint since, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* For slips that would hide a mistake which another shows: zeros in a string that lacks its end. */
void put_last(const Finder *finder, guint since);

/* Proposes that a statement is moved to after a token. */
void propose_move(const Finder *finder, Likelihood likelihood, const Node *statement, int token);

/* Proposes each of some words, separated by spaces, in place of one token. */
void propose_words(const Finder *finder, Likelihood likelihood, int token, const char *words);

/* Proposes that two nodes change places. */
void propose_exchange(const Finder *finder, Likelihood likelihood, const Node *left,
                      const Node *right);

/* Proposes to go on after an expression, with an operator of this binding and its operand. */
void propose_suffix(const Finder *finder, Likelihood likelihood, const Node *node, Binding binding,
                    const char *suffix);

/* A node's text, in brackets unless it binds at least this tightly. The tree owns it. */
const char *operand_text(const Tree *tree, const Node *node, Binding binding);

/* The text between a format's conversions, with those at the odd places. */
GStrv cut_format(const char *format);

/* The one with which scanf fills an int or a real number. */
const char *conversion_to_read(const Variable *number);

/* Whether a variable can be named at a token. */
bool is_in_scope(const Tree *tree, const Variable *variable, int token);

/* The same for all the variables in an expression. */
bool can_be_written_at(const Tree *tree, const Node *node, int token);

/* Whether the first thing that is done with a variable gives it a value of its own. */
bool is_set_first(const Tree *tree, const Variable *variable);
