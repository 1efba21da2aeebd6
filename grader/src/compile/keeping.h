/* Keeps a Draft in the box once it is linked, so that its libraries can be built again later with
 * some edits, and without making its repairs a second time. */
#pragma once

#include "compile/compiler.h"

bool keep_draft(const Compiler *compiler, const Draft *draft, GError **error);

/* Its copies, units and answers are as they were; it has no losses, and no diagnostics. */
Draft *reopen_draft(const Compiler *compiler, const Submission *submission, GError **error);
