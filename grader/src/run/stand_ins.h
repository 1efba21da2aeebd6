/* Builds the reference's versions of what each question may use. The other answers are removed from
 * the text, so that a stand-in calls the student's, and holds no trace of the one being marked. */
#pragma once

#include "compile/draft.h"
#include "sandbox/sandbox.h"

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
