/* Lays out the values of variables as a table that fits a screen: a column for each that changes.
 */
#pragma once

#include "base/list.h"

typedef enum { SCOPE_LOCAL, SCOPE_PARAMETER, SCOPE_GLOBAL } ValueScope;

/* Of two with one name in a list, the later counts. */
typedef struct {
    const char *name;
    char *text;
    ValueScope scope;
    int rank; /* Columns come in this order. */
} NamedValue;

void named_value_free(NamedValue *value);

/* These take lists of NamedValues. The second gives "i = 0, n = 3", for the caller to free. */
bool values_equal(const GPtrArray *a, const GPtrArray *b);
char *list_values(const GPtrArray *values, bool short_ones_only);

typedef struct {
    int line; /* Or 0. */
    char *label;
    const GPtrArray *values;
    const char *result; /* What is returned here, or "". */
    bool is_left_out;
} ValueRow;

void value_row_free(ValueRow *row);

/* `rows` lists ValueRows. */
void append_value_table(GString *out, const GPtrArray *rows);
