/* The folder students/: for each student a .json, a .txt, a .html and a .pictures folder. */
#pragma once

#include "base/json.h"

typedef struct StudentFiles StudentFiles;

StudentFiles *student_files_new(const char *exam_folder);
void student_files_free(StudentFiles *files);

/* Writes one student's files. Returns their name without its ending, or NULL. That name is safe on
 * any system and unlike any other, even where letter case is ignored; `files` owns it. */
const char *student_files_write(StudentFiles *files, const json_t *result, const GString *page,
                                GError **error);

/* The result that was written under `stem`, or NULL. */
json_t *student_files_read(const StudentFiles *files, const char *stem);

/* Removes what earlier runs wrote for other students, and nothing else. */
void student_files_prune(const StudentFiles *files);

/* The address of a student's page, from the exam's folder. The caller frees it. */
char *student_link(const char *stem);
