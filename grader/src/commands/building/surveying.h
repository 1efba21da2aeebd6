/* Runs an exam's plain tests on its reference, once for each kit, to learn their Baselines. */
#pragma once

#include "sandbox/sandbox.h"
#include "trial/kit.h"

/* Completes the kit's roll, working in `scratch`. Adds to `warnings` a remark for each test that
 * does not do what its author will have meant. */
bool survey_reference(Kit *kit, const Sandbox *sandbox, const char *scratch, GPtrArray *warnings,
                      GError **error);
