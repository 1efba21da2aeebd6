/* What the teacher's cases show of the values that each field of an input may take. */
#pragma once

#include "exam/input_layout.h"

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
    bool has_loop;        /* The reference has, so a larger number may hold more for it to find. */
    bool is_padded;       /* Numbers have two digits, as in 09:05. */
    bool has_wide_gap;    /* Some case has two spaces in a row. */
    GPtrArray *commands;  /* Names: the forms of "add 3 4" and its like, if the cases are such. */
    GString *foreseen;    /* The characters that the reference compares with. */
    GString *letters;     /* Those of which their words are made. */
    InputLayout *layout;
} InputShape;

/* Takes over the list, which is not empty. */
InputShape *input_shape_new(GPtrArray *inputs);
void input_shape_free(InputShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputShape, input_shape_free)

/* Three numbers of which the least is wanted have one range; an hour and a minute have two. The
 * shape is fixed, and `are_alike` tells at a * head + b whether two fields may change places. */
void join_ranges(const InputShape *shape, const bool *are_alike);

/* Fields with the same role mean the same sort of thing. */
guint role_of(const InputShape *shape, const Input *input, guint index);
Range range_of(const InputShape *shape, const Input *input, guint index);

/* It may where a case has a negative number; and in a list, to show a maximum that starts at 0. */
bool may_be_negative(const InputShape *shape, const Input *input, guint index);

/* Sorts its lists, if the teacher's are. */
void sort_lists(const InputShape *shape, const Input *input);

/* In a padded shape, gives a leading zero to the numbers that have two digits in every case. */
void pad_numbers(const InputShape *shape, const Input *input);

/* Whether it stays among what the teacher's cases show, and so very likely within the statement. */
bool is_near_cases(const InputShape *shape, const Input *input);

/* Whether it is at least not absurd: it is laid out like the cases, is negative only where it may
 * be, and has no command in another form than theirs. */
bool is_plausible(const InputShape *shape, const Input *input);
