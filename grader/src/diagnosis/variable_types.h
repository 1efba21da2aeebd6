/* The types of a student's variables, as the compiler has resolved them, in the form in which the
 * host shows their values: see host/trace_points.h. */
#pragma once

#include "base/list.h"

typedef struct {
    char *file;
    char *function; /* NULL for a global. */
    char *name;     /* "" for the function's result. */
    int line;
    int type; /* An index in the table. */
    bool is_parameter;
} TypedVariable;

typedef struct {
    GPtrArray *variables; /* TypedVariable */
    GArray *table;
} VariableTypes;

VariableTypes variable_types_new(void);
void variable_types_clear(VariableTypes *types);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VariableTypes, variable_types_clear)

/* Adds those of `file`, from the object that it was compiled to. */
void read_variable_types(VariableTypes *types, const char *file, const char *object);

/* Appends the table in C, as `__types`. */
void append_type_table(GString *text, const VariableTypes *types);
