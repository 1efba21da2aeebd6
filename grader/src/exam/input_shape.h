/* A case's arguments and input, as numbers and words that can be changed; and what the teacher's
 * cases show of the values that each may take. */
#pragma once

#include "model/cases.h"

/* In the gaps, these come before each argument and before the input. */
#define ARGUMENT_SIGN "\x01"
#define STDIN_SIGN "\x02"

typedef struct {
    char *gap; /* What stands before it, and is kept. */
    char *text;
    bool is_number;
} InputField;

typedef struct {
    const Case *origin; /* It has the files, and says what sorts of things are expected. */
    GPtrArray *fields;  /* InputField: those of the arguments, then those of the input. */
    char *ending;
} Input;

/* Options, and arguments that name a file, are no fields. */
Input *input_of_case(const Case *origin);
Input *input_copy(const Input *input);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* The origin with these arguments and this input, for the caller to free. */
Case *case_of_input(const Input *input);

/* All of it in one text, by which two are told apart. The caller frees it. */
char *input_text(const Input *input);

InputField *input_field(const Input *input, guint index);
double field_value(const InputField *field);

/* With as many decimals as it had. */
void set_field_value(InputField *field, double value);
void set_field_text(InputField *field, const char *text);

/* The first field of the line on which this one is, and the one after its last. The arguments make
 * one line. */
guint start_of_line(const Input *input, guint index);
guint end_of_line(const Input *input, guint index);

/* The gap before a line stays. It does nothing where the input would have no start. */
void remove_fields(const Input *input, guint first, guint count);

/* ---- Shapes ---- */

typedef struct {
    double least, most;
} Range;

typedef struct {
    GPtrArray *inputs;    /* Input: the teacher's. */
    guint head, tail;     /* How many fields at each end mean the same in every case. */
    bool is_fixed;        /* All do. */
    GArray *ranges;       /* Range, for each of those and then for the others. */
    bool is_sorted;       /* Each list of numbers goes up. */
    bool is_distinct;     /* None has a number twice. */
    bool has_letter_case; /* Capitals are foreseen, even if no case has one. */
    GPtrArray *commands;  /* Names: the forms of "add 3 4" and its like, if the cases are such. */
} InputShape;

/* Takes over the list, which is not empty. */
InputShape *input_shape_new(GPtrArray *inputs);
void input_shape_free(InputShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputShape, input_shape_free)

/* Fields with the same role mean the same sort of thing. */
guint role_of(const InputShape *shape, const Input *input, guint index);
Range range_of(const InputShape *shape, const Input *input, guint index);

/* Sorts its lists, if the teacher's are. */
void sort_lists(const InputShape *shape, const Input *input);

/* Where a number is the length of a word in every case, makes it so again. */
void restore_lengths(const InputShape *shape, const Input *input);

/* Whether it stays among what the teacher's cases show, and so very likely within the statement. */
bool is_near_cases(const InputShape *shape, const Input *input);

/* Whether it is at least not absurd: it has a negative number only where a case has, and no command
 * in another form than theirs. */
bool is_plausible(const InputShape *shape, const Input *input);
