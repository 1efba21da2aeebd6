/* The folder students/: for each student a .json, a .txt, a .html and a .pictures folder. Their
 * names start alike, with the student's stem. Returned strings and lists belong to the caller. */
#pragma once

#include "commands/shelf.h"
#include "model/result.h"

/* A stem that is safe on any system and unlike those in `taken`, even where letter case is ignored.
 * `taken` is a set of strings, which it frees. */
char *claim_stem(GHashTable *taken, const char *student);

/* "students/<stem><ending>" */
char *student_file(const char *stem, const char *ending);

bool put_student_files(Shelf *shelf, const char *stem, const Result *result, const GString *page,
                       GError **error);

/* The Results that an earlier run left in an exam's folder, sorted by student. */
GPtrArray *stored_results(const char *exam_folder);

/* How many of the last run's students are not among these names. */
guint count_absent(const Shelf *shelf, const GPtrArray *students);
