#pragma once

/* A path in the grader's home: the checkout, handout or installed tree whose `build` folder holds
 * the running program. The caller frees the result. */
char *home_path(const char *relative);
