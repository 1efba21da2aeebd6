#pragma once

#include "model/edit.h"

/* A sentence on what sort of mistake an edit mends, which does not say what to write. */
const char *kind_of_slip(const Edit *slip);
