/* What an autograder does with one submission.
 *
 * Students see its words while they can still hand in again, and their code can print whatever it
 * has met: a hidden test's input, or a stand-in's machine code. So the work is marked twice. The
 * first run is the handout's, which has no secret, and gives all the words that are shown at once.
 * The second gives the points, and words that are shown once the marks are published. */
#pragma once

#include "model/result.h"
#include "platforms/vpl.h"

/* The result of the work in `folder`, or NULL if it has none. */
ExamResult *autograde_once(const Exam *exam, const char *folder, GError **error);

/* The line by which setup.sh knows that the model solution earns the same there. Free it. */
char *total_line(const ExamResult *result);

/* Writes results.json at `output`. `handout` is the folder of the exam's, unpacked. */
bool autograde(const Exam *exam, const char *handout, const char *folder, const char *output,
               GError **error);

/* Writes a results.json that has no score, and says why. `cause` is for students, or NULL. */
bool write_unmarked(const char *output, const char *cause, GError **error);

/* Writes results.json from the results of the two runs: the teacher's, and the handout's. */
bool write_marked(const Exam *exam, const ExamResult *full, const ExamResult *shown,
                  const char *output, GError **error);

/* Marks the work in `folder` with a handout's exam, and prints what VPL reads. */
bool autograde_for_vpl(const Exam *public, const char *folder, VplScale scale, GError **error);

/* These write the zip to upload, at `chosen` or in build/, and say so. A handout has neither. */
__attribute__((weak)) bool pack_autograder(const Exam *exam, const char *chosen, GError **error);
__attribute__((weak)) bool pack_for_vpl(const Exam *exam, const char *chosen, GError **error);
