/* The declared form of a function or variable, read from its tokens. */
#pragma once

#include "csource/source.h"

/* The code between two tokens on one line, without comments. The caller frees it. */
char *code_on_one_line(const Source *source, int first, int last);

/* The declaration, on one line and without its semicolon, that stands for the function or variable
 * `name` of an item: `int f(int a)`, `extern int t[3]`. The caller frees it. */
char *declaration_of(const Source *source, const Item *item, const char *name);

/* Its type alone, as a cast would spell it, but with spaces between all tokens. */
char *type_of(const Source *source, const Item *item, const char *name);

int parameter_count(const Source *source, const Item *item, const char *name);

/* The names of a function's parameters, for the caller to free. */
GPtrArray *parameter_names(const Source *source, const Item *item);

/* Whether a variable is given a value where the item declares it. */
bool has_initial_value(const Source *source, const Item *item, const Name *name);
