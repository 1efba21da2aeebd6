/* For tests that must hold in both sandboxes. */
#pragma once

#include "support/support.h"

/* Puts a script first on this process's PATH, in the folder `bin` of the scratch. */
void put_program(const Scratch *scratch, const char *name, const char *script);

/* Makes bubblewrap fail in this process, as it does without user namespaces, unless it is `name`.
 */
void choose_sandbox(const Scratch *scratch, const char *name);

/* Starts a test that is run in each sandbox, whose name it gets as `walls`. */
#define TEST_IN_BOTH(suite, name)                                                                  \
    static void name(const Scratch *scratch, const char *walls);                                   \
    TEST_IN_ONE(suite, name, bubblewrap)                                                           \
    TEST_IN_ONE(suite, name, Landlock)                                                             \
    static void name(const Scratch *scratch G_GNUC_UNUSED, const char *walls G_GNUC_UNUSED)

#define TEST_IN_ONE(suite, name, walls)                                                            \
    Test(suite, name##_in_##walls) {                                                               \
        g_autoptr(Scratch) scratch = new_scratch();                                                \
        choose_sandbox(scratch, #walls);                                                           \
        name(scratch, #walls);                                                                     \
    }

/* A socket that listens on a free port of the loopback address. */
int listen_on_loopback(int *port);

/* From now on this system call fails, in this process and its children, when its argument has this
 * value; or always, if `argument` is -1. */
void refuse_call(const char *name, int argument, long value);
