/* Intake turns whatever a teacher downloaded into one Submission for each student. All of it
 * happens in memory: nothing is unpacked on disk and nothing is written.
 *
 * A download is walked twice (walk.c reads folders and archives alike). The first walk lists its
 * entries, and one rule tells from them whether it is a class or one student's work (layout.c).
 * That gives the roster: who is there, and which entries are whose (roster.c). The second walk puts
 * each file in its student's bundle, so that damage or a passed limit costs that student alone
 * (bundle.c). Each bundle is then matched with an exam (enrol.c), and the copies to mark are chosen
 * from it (choose.c). The rest answers questions about names: what a file's name means (naming.c),
 * what a platform put in it (platform.c), and whether an exam expects it (wanted.c).
 *
 * Other files may say more of who handed in: Gradescope's (submitters.c), and a class list
 * (class_list.c), against which the submissions are then held (roster_match.c). */
#pragma once

#include "model/submission.h"

/* Whether a download is a class or one student's work. */
typedef enum { LAYOUT_BY_RULE, LAYOUT_CLASS, LAYOUT_STUDENT } Layout;

/* Reads a class: a folder or an archive with one entry for each student, a platform's download, or
 * one student's work. Each submission is given one of `exams`. Returns them sorted by student, or
 * NULL if `path` cannot be read or holds no student. What was left out or merged goes to `notices`,
 * as Messages, unless that is NULL. */
GPtrArray *intake_class(const char *path, Layout layout, const GPtrArray *exams, GPtrArray *notices,
                        GError **error);

/* Reads a folder or an archive as the work of one student. */
Submission *intake_student(const char *path, const GPtrArray *exams, GError **error);

/* Orders a GPtrArray of Submissions by student. */
int compare_submissions(const void *a, const void *b);
