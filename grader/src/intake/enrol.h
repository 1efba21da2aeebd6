/* From a roster whose bundles are filled to the submissions of a class. */
#pragma once

#include "intake/roster.h"

/* Gives each student an exam, files and a name of their own; sorted by that name. Each bundle is
 * freed on the way, so that the class is never in memory twice. */
GPtrArray *class_submissions(Roster *roster);
