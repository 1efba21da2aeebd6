/* Temporary folders that do not outlive their use. Each is locked by the process that made it, so
 * one that a killed run left behind is recognised and removed when the next is made. */
#pragma once

#include <glib.h>

typedef struct {
    char *path; /* Others may pass through it, as the sandbox's user must, but not list it. */
    int lock;
} Scratch;

/* In TMPDIR, or in another usual place if programs cannot run there. */
Scratch *scratch_new(GError **error);

/* Removes the folder and all it holds. */
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
