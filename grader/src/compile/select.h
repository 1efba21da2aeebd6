#pragma once

#include "compile/workshop.h"

/* Adds a unit for each C file that the wanted questions need. Without `only`, that is each of the
 * exam's and the helpers that they call. */
void select_units(Workshop *shop);
