/* Runs the compiler. */
#pragma once

#include "compile/workshop.h"

/* The command that compiles student code and stand-ins alike, but for its files and -g. */
char *compiler_command(void);

/* Lines that keep a file's variables among `names` replaceable, where constants would be folded. */
char *weak_pragmas(const Source *source, char *const *names);

/* Whether anything that a unit is made from has changed since it was compiled. */
bool is_stale(const Workshop *shop, const Unit *unit);

/* Compiles `only`, or every unit if it is NULL, where stale: all in one sandbox. */
bool compile_stale(Workshop *shop, Unit *only, GError **error);

/* Runs a shell script in the sandbox. It is an error if a tool is absent or the disk is full. */
bool run_script(const Workshop *shop, const char *script, GError **error);

/* The start of what a tool wrote to <stem>.log, or NULL if it never ran. The caller frees it. */
char *read_log(const Workshop *shop, const char *stem);
