/* Notices saves by looking at the files, which works with any editor and on any file system. */
#pragma once

#include "student/selection.h"

typedef struct Saves Saves;

/* Remembers how each Work of the array is now. The array must outlive the result. */
Saves *saves_new(const GPtrArray *works);
void saves_free(Saves *saves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saves, saves_free)

/* To be called every moment. Returns a Work that has changed, and has stayed still since the last
 * call; or NULL. */
const Work *look_for_save(Saves *saves);
