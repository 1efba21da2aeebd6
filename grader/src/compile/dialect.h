/* The C that the grader accepts: gnu17 with its memory checks, the same from GCC 11 to 15, in which
 * a name that ISO C leaves free belongs to the student who defines it. Results are to be freed. */
#pragma once

#include "base/list.h"
#include "compile/draft.h"

/* What one unit adds to GCC_ANSWER, and the whole text that is compiled before its file. */
char *flags_of(const Draft *draft, const Unit *unit);
char *prelude_of(const Draft *draft, const Unit *unit);

/* The headers of ISO C to which glibc adds names of its own, such as `index` and `y1`. Each is read
 * through a wrapper, which hides the student's names from it. */
#define WRAPPED_HEADERS                                                                            \
    TEXTS("ctype.h", "limits.h", "locale.h", "math.h", "setjmp.h", "signal.h", "stdio.h",          \
          "stdlib.h", "string.h", "time.h", "wchar.h", "wctype.h")
char *header_wrapper(const char *header);

/* If `name` is a variable of this source, appends a line that lets a stand-in replace it even where
 * a constant would be folded. */
void weaken_variable(GString *text, const Source *source, const char *name);
