/* What the platform's files and the class list add to a download: who is who, who shares a mark,
 * who is absent, and when each handed in. It all goes in each submission's HandIn. */
#pragma once

#include "platforms/worksheet.h"

/* `worksheet` and `class_list`, a path, may each be NULL. Absentees join `submissions`. It may be
 * called again on a class that it has seen. */
bool take_attendance(GPtrArray *submissions, const Worksheet *worksheet, const char *class_list,
                     GPtrArray *notices, GError **error);
