/* Reads the types of what an object file defines from its debugging information, so that they are
 * the compiler's own, with every typedef and macro resolved. */
#pragma once

#include "model/exam.h"
#include "model/signature.h"

/* Adds a Signature for each global name, and for each answer of the exam even if it is static. */
void read_prototypes(const char *object, const Exam *exam, GPtrArray *signatures);
