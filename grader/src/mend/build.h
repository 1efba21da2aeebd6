/* Turns a submission into libraries that the host can load, rescuing all that compiles. */
#pragma once

#include "compile/compiler.h"
#include "compile/draft.h"
#include "model/record.h"
#include "model/submission.h"

/* Builds what `only` needs, or every question if it is NULL. Code that compiles is left as it is,
 * but for the `rewrites`: see Draft. The Record has no runs and no style yet. The Draft that it was
 * built from goes to `kept`, for the caller to free. Returns NULL only when the grader itself
 * failed (no compiler, a full disk). */
Record *build_record(const Submission *submission, const Question *only, const GPtrArray *rewrites,
                     const Compiler *compiler, Draft **kept, GError **error);

/* Writes <folder>/<suite>.so for each question that has `uses`: the reference's versions of those
 * names and of no other question's, with no debug information. */
bool build_stand_ins(const Exam *exam, const char *folder, GError **error);

/* The same for one question, with these names `replaced`. The stand-ins call the student's versions
 * of the names in `own`. Returns the path, for the caller to free. */
char *build_stand_in(const Exam *exam, const Question *question, GStrv replaced, GStrv own,
                     const char *folder, GError **error);

/* A plain suite passes structures between stand-ins and the student's code. If the student's
 * headers are not the reference's, this builds the stand-ins again with those, as far as they
 * compile. */
bool refit_stand_ins(const Draft *draft, const Sandbox *sandbox, const char *box, GError **error);
