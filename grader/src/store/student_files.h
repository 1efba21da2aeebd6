/* The folder students/: for each student a .json, a .txt, a .html and a .pictures folder. Their
 * names start alike, with the student's stem. Returned strings and lists belong to the caller. */
#pragma once

#include "score/audience.h"
#include "store/output_dir.h"

/* A stem that is safe on any system and unlike those in `taken`, even where letter case is ignored.
 * `taken` is a set of strings, which it frees. */
char *claim_stem(GHashTable *taken, const char *student);

/* "students/<stem><ending>" */
char *student_file(const char *stem, const char *ending);

/* Only the .json has the whole result. A member's own feedback has none, and `result` is NULL. */
bool put_student_files(OutputDir *output, const char *stem, const ExamResult *result,
                       const StudentView *view, const GString *page, GError **error);

/* The sorted names of the exams that have results in a folder. */
GStrv marked_exams(const char *results_folder);

/* Whether claim_stem can give this student this stem. */
bool is_stem_of(const char *stem, const char *student);

/* The names of the files that an earlier run may have written for a student. */
GPtrArray *files_of_student(const char *exam_folder, const char *student);
