/* Turns a submission into shared objects that the host can load, rescuing all that compiles. */
#pragma once

#include "model/record.h"
#include "model/submission.h"
#include "sandbox/sandbox.h"

#include <jansson.h>

/* Builds in `box` what `only` needs, or every question if it is NULL. Returns NULL only when the
 * grader itself failed (no compiler, a full disk). Otherwise:
 *
 *   questions  an object by id, without quality:
 *     state          "ready" to run; or "todo", "missing" or "broken", which score 0 unrun
 *     library        the shared object to load, a file name in the box
 *     findings       why it is broken, or what it calls that is: errors with file and line
 *     reaches        the names of `uses` that its code may call
 *     prerequisites  the ids of questions that it needs and that are not written, or broken
 *     probe          for a definition: "" if its probe compiled, or else the complaint
 *   findings   every "error" and "warning" of the compiler, and "build" notes on each repair
 *   whole      whether everything builds as handed in
 *   reviews    sentences: why the teacher should look */
json_t *build_submission(const Submission *submission, const Question *only, const Sandbox *sandbox,
                         const char *box, GError **error);

Record *build_record(const Submission *submission, const Question *only, const Sandbox *sandbox,
                     const char *box, GError **error);

/* Writes <folder>/<suite>.so for each question that has `uses`: the reference's versions of those
 * names and of no other question's, with no debug information. */
bool build_stand_ins(const Exam *exam, const char *folder, GError **error);
