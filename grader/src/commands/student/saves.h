/* Notices saves by looking at the files, which works with any editor and on any file system. */
#pragma once

#include "commands/student/selection.h"

typedef struct Saves Saves;

/* Remembers how each Work of the array is now. The array must outlive the result. */
Saves *saves_new(const GPtrArray *works);
void saves_free(Saves *saves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saves, saves_free)

/* Waits until a Work has changed since it was last returned, and has then stayed still for a
 * moment. NULL means that the user has asked to stop. */
const Work *await_save(Saves *saves);
