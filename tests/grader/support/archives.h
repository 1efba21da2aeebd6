/* Makes archives for tests. A failure here fails the calling test. */
#pragma once

#include <glib.h>

/* Writes <folder>/<name> in the format that its ending names: zip, tar, tar.gz, 7z or rar.
 * `entries` alternates paths and contents, and ends with NULL. A content that starts with "<" is
 * that of the file so named in `folder`; one that starts with "@" is the target of a link.
 * `options` are libarchive's, or NULL. For a rar they are "encrypted"; or for its version 5, "5",
 * "5 encrypted" or "5 hidden", which encrypts the names too. */
void put_archive(const char *folder, const char *name, const char *options,
                 const char *const *entries);

#define PUT_ARCHIVE(folder, name, ...)                                                             \
    put_archive(folder, name, NULL, (const char *const[]){__VA_ARGS__, NULL})

/* Writes a 7z whose one file, board.c, claims to be packed or encrypted with this coder. */
enum { CODER_AES = 0x06F10701, CODER_DEFLATE64 = 0x040109 };
void put_coded_7z(const char *folder, const char *name, guint32 coder);

/* Makes the entries of a zip whose paths start with `entry` claim another compression method. */
enum { METHOD_DEFLATE64 = 9 };
void set_zip_method(const char *folder, const char *name, const char *entry, int method);
