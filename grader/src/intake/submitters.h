/* A Gradescope export has a folder submission_123 for each submission, and says in a YAML file
 * whose each is. A handout is built without this file, and so without libyaml. */
#pragma once

#include "model/submission.h"

/* Gives the submissions that were read from `path` their students' names, and their times. Any
 * other download is left as it is. */
bool name_submitters(GPtrArray *submissions, const char *path, GPtrArray *notices, GError **error);

/* Adds what the file says to a tree of HandIns, by folder. An error's message completes "<name>
 * ...". */
bool read_submitters(const void *yaml, gsize size, GTree *hand_ins, GError **error);
