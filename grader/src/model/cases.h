/* A case is one run of a whole program: what it is given, and what it must give back. It is written
 * as files that share a name, in the question's folder under tests/<exam>/:
 *
 *   given      NAME.args   NAME.in    NAME.files/    and files/, which every case gets
 *   expected   NAME.out    NAME.err   NAME.written/  NAME.status
 *
 * What has no file is not given, or not looked at. docs/reference.md tells teachers the rest. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;      /* Its path in the program's working folder. */
    GBytes *content; /* NULL for a folder, which comes before what it holds. */
} CaseFile;

enum { STATUS_FREE = -1, STATUS_NONZERO = -2 };

typedef struct {
    GStrv arguments; /* Those after the program's name. */
    char *input;
    GPtrArray *files;   /* CaseFile */
    GBytes *output;     /* NULL if it is free, */
    GBytes *errors;     /* and likewise for stderr. */
    GPtrArray *written; /* CaseFile, without folders. */
    int status;         /* From 0 to 255, or one of the STATUS_ values. */
} Case;

/* The names of a folder's cases, in the order of their files, for the caller to free. */
GStrv case_names(const char *folder);

/* Fails, naming the file, if the case lacks one, or has one that is misnamed or makes no sense. */
Case *case_load(const char *folder, const char *name, GError **error);
void case_free(Case *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Case, case_free)

/* Shares the contents of its files. */
Case *case_copy(const Case *run);

/* Writes its files, but for those that the folder gives to every case. */
bool case_save(const Case *run, const char *folder, const char *name, GError **error);
void case_remove(const char *folder, const char *name);

/* The names in `folder` that the case needs; and those that no case does. The caller frees them. */
GStrv case_parts(const char *folder, const char *name);
GStrv case_strays(const char *folder);

/* The arguments as one would type them, each after a space. The caller frees the text. */
char *case_command_line(const Case *run);

/* Those on a line, and then the input. The caller frees the text. */
char *case_as_typed(const Case *run);
