/* Turns a submission into libraries that the host can load, rescuing all that compiles. */
#pragma once

#include "compile/draft.h"
#include "compile/gcc.h"
#include "model/record.h"
#include "model/submission.h"

/* Builds what `only` needs, or every question if it is NULL. Code that compiles is left as it is,
 * but for the `rewrites`: see Draft. The Record has no runs and no style yet. The Draft that it was
 * built from goes to `kept`, for the caller to free. Returns NULL only when the grader itself
 * failed (no compiler, a full disk). */
Record *build_record(const Submission *submission, const Question *only, const GPtrArray *rewrites,
                     const Compiler *compiler, Draft **kept, GError **error);
