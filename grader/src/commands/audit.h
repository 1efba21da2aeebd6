/* Finds what an exam holds that could not take effect, before any student is marked. */
#pragma once

#include "model/record.h"
#include "model/submission.h"
#include "trial/kit.h"

/* Marks the exam's reference, with no need for Valgrind or slips. NULL if that fails. */
typedef Record *ReferenceMarker(const Submission *reference, const void *data);

/* Adds a remark to `warnings` for what is harmless, and fails, naming the place, for the rest. */
bool audit_kit(const Kit *kit, ReferenceMarker *mark, const void *data, GPtrArray *warnings,
               GError **error);
