/* A function that reaches its closing brace without a return often seems to work, because the right
 * value happens to be in a register. */
#pragma once

#include "compile/workshop.h"

/* Makes each such function return an uninitialised value there. As in C, that is only a fault if
 * it happens and the caller uses the value; Valgrind then says so. */
bool close_open_endings(Workshop *shop, GError **error);
