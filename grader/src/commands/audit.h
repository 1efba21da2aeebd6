/* Finds what an exam holds that could not take effect, before any student is marked. */
#pragma once

#include "commands/marker.h"
#include "trial/kit.h"

/* Adds a remark to `warnings` for what is harmless, and fails, naming the place, for the rest.
 * `marker` may be asked to mark the reference, and needs neither Valgrind nor slips for that. */
bool audit_exam(const Marker *marker, const Kit *kit, GPtrArray *warnings, GError **error);
