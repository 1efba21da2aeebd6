/* Reads what the compiler leaves behind. Nothing else in the grader looks at the words of GCC. */
#pragma once

#include "compile/object.h"

/* Starts the file name under which an answer's signature is checked; the answer's name follows. */
#define SIGNATURE_CHECK "signature:"

/* Fills in an object's diagnostics from what GCC and the assembler printed. */
void read_log(Object *object, const char *log);

/* For a command that links too. The names that the linker lacked are its `needed`. */
Object *object_of_log(const char *log);

/* Fills in its names, if the file exists. One that is malformed has fewer names, or none. */
void read_object_file(Object *object, const char *path);
