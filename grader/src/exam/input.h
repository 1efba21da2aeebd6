/* A case's arguments and input, as numbers and words that can be changed. */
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

bool starts_line(const InputField *field);

/* The first field of the line on which this one is, and the one after its last. The arguments make
 * one line. */
guint start_of_line(const Input *input, guint index);
guint end_of_line(const Input *input, guint index);
guint start_of_last_line(const Input *input);

/* The gap before a line stays. It does nothing where the input would have no start. */
void remove_fields(const Input *input, guint first, guint count);
