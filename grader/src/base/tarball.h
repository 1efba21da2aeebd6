#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes all that `folder` holds to a .tar.gz, atomically. It records no owner. */
bool write_tarball(const char *folder, const char *output, GError **error);
