/* The names of the C library. */
#pragma once

#include "csource/lexer.h"

/* The standard header that declares a common name, such as "stdio.h" for printf, or NULL. */
const char *standard_header_of(const char *name);

/* Whether ISO C keeps a name for itself: true of `remove`, but not of `index` or `M_PI`. */
bool is_iso_name(const char *name);

/* Whether this system's C library or its maths library has a name. */
bool is_in_c_library(const char *name);

/* Whether an #include means no file of the project's: <sys/queue.h> is not its queue.h. */
bool includes_system_header(const Token *directive);
