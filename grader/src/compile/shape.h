/* The declared form of a function or variable, read from its tokens. */
#pragma once

#include "compile/copy.h"

/* The declaration, on one line and without its semicolon, that stands for the function or variable
 * `name` of an item: `int f(int a)`, `extern int t[3]`. The caller frees it. */
char *declaration_of(const Source *source, const Item *item, const char *name);

/* Its type alone, as a cast would spell it, but with spaces between all tokens. */
char *type_of(const Source *source, const Item *item, const char *name);

int parameter_count(const Source *source, const Item *item, const char *name);

/* Queues the edit that leaves only a declaration of what an item defines. */
void reduce_to_declaration(Copy *copy, const Item *item, const char *name);

/* Queues the edits that let other files see what an item declares. */
void make_public(Copy *copy, const Item *item);
