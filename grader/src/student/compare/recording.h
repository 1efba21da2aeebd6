/* One run of the model solution's program, which a handout holds in place of that program. */
#pragma once

#include "student/compare/playback.h"

/* Fails, saying why, if a run on this script could give an answer away. */
bool may_record(const Exam *exam, const Program *program, const Script *script, GError **error);

/* Writes it under `tests`, a handout's tests/<exam>/. Fails likewise if the run took no input. */
bool write_recording(const char *tests, const Program *program, const Script *script,
                     const Playback *playback, GError **error);

/* Fails, telling the student what to do instead, if there is none for this script. */
bool read_recording(const Exam *exam, const Program *program, const Script *script,
                    Playback *playback, GError **error);
