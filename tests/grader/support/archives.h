/* Makes archives for tests. A failure here fails the calling test. */
#pragma once

#include <glib.h>

/* Writes <folder>/<name> in the format that its ending names: zip, tar, tar.gz, 7z or rar.
 * `entries` alternates paths and contents, and ends with NULL. A content that starts with "<" is
 * that of the file so named in `folder`; one that starts with "@" is the target of a link.
 * `options` are libarchive's, or NULL. */
void put_archive(const char *folder, const char *name, const char *options,
                 const char *const *entries);

#define PUT_ARCHIVE(folder, name, ...)                                                             \
    put_archive(folder, name, NULL, (const char *const[]){__VA_ARGS__, NULL})
