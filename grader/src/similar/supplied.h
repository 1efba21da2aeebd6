/* What the exam itself gives every student, and so says nothing of any of them. */
#pragma once

#include "similar/ngrams.h"

/* The Ngrams of the template, of the given code, and of the code that the subject shows. */
GArray *given_ngrams(const Exam *exam);

/* The set of names that the exam asks for or calls: a student's code that none leads to is dead. */
GHashTable *wanted_names(const Exam *exam);
