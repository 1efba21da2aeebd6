/* What a student may read of their result. All that is written for a student is made from a view,
 * and all that is written for the teacher from the result itself. */
#pragma once

#include "model/result.h"

/* A result without the messages that are for the teacher, and with only the name and the verdict of
 * each hidden test. It borrows from the result, and must not outlive it. */
typedef ExamResult StudentView;

/* Only work that was handed in has a teacher to look at it. */
typedef enum { WORK_TRIED, WORK_HANDED_IN } Occasion;

StudentView *student_view(const ExamResult *result, Occasion occasion);
void student_view_free(StudentView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StudentView, student_view_free)

/* Adds the exam's hidden tests to those of each mark; or leaves none, if it reveals them. */
void note_hidden_tests(const ExamResult *result, const Exam *exam);
