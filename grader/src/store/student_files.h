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

/* Only the .json has the whole result. */
bool put_student_files(OutputDir *output, const char *stem, const ExamResult *result,
                       const StudentView *view, const GString *page, GError **error);

/* The sorted names of the exams that have results in a folder. */
GStrv marked_exams(const char *results_folder);

/* The results that an earlier run left in an exam's folder: one student's; each in turn, for
 * `visit` to take over; or all, sorted by student. */
ExamResult *stored_result(const char *exam_folder, const char *student, GError **error);
void visit_stored_results(const char *exam_folder, void (*visit)(ExamResult *result, void *data),
                          void *data);
GPtrArray *stored_results(const char *exam_folder);
int compare_results(const void *a, const void *b); /* For sorting a list of them. */

/* An exam's folder. If it has results but no list of what was written, each file of ours may have
 * been edited. */
OutputDir *open_class_dir(const char *exam_folder);

/* The names of the last run's results that are none of these students', absentees aside. */
GPtrArray *results_lacking(const OutputDir *output, const GPtrArray *students);

/* Moves aside the files that an earlier run wrote for a student. */
bool set_student_aside(OutputDir *output, const char *student, GError **error);
