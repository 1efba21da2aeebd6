/* What the name of a file or a folder tells of it. Returned strings belong to the caller. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    FILE_OTHER,
    FILE_CODE,     /* .c or .h */
    FILE_TEXT,     /* .txt and its kin */
    FILE_FOREIGN,  /* Source in another language. */
    FILE_DOCUMENT, /* For people to read: a PDF, a word processor's file, a photo. */
    FILE_ARCHIVE,
} FileKind;

/* A file's name without the accidents of saving and sending it. */
typedef struct {
    FileKind kind;
    char *ending; /* In lower case: "c" for x.C and x.c.txt, "txt" for any text or no ending. */
    char *stem;   /* What comes before the ending. */
    GStrv keys;   /* The stem's letters and digits, then again as each mark of a copy is removed. */
} FileName;

FileName *file_name_new(const char *name);
void file_name_free(FileName *name);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileName, file_name_free)

/* How many marks of a copy ("-1", " (2)", "_old") set a stem apart from the model's, or -1 if it
 * is another stem. Letter case and separators do not count. */
int stem_distance(const FileName *name, const FileName *model);

/* As stem_distance, and -1 if the endings differ. */
int name_distance(const FileName *name, const FileName *model);

/* Whether the endings agree and the stem holds the model's, as "my_list.c" does "list.c". */
bool name_extends(const FileName *name, const FileName *model);

/* Whether a word of `name` is in a list of lower-case words, each between spaces. Digits and
 * punctuation separate words. */
bool has_word(const char *name, const char *words);

/* Whether `name` has words, and all are in such a list. */
bool has_only_words(const char *name, const char *words);

/* From the likeliest place for a student's final work to the least likely. */
typedef enum { PLACE_PLAIN, PLACE_BACKUP, PLACE_BUILD } FolderKind;

FolderKind folder_place(const char *name);

/* The least likely place among a path's folders, or a backup if the file is named as one. */
FolderKind path_place(const char *path);

/* Whether a path goes through something that a system leaves in any folder, such as __MACOSX. */
bool is_litter(const char *path);

/* Whether it goes through litter, something hidden, or what an editor or a build leaves behind. */
bool is_clutter(const char *path);

/* The part of a path after its last slash. */
const char *last_name(const char *path);

/* A path with either slash, made relative and without empty or "." parts. ".." stays, as a name
 * like any other. */
char *relative_path(const char *raw);

/* A row's name that is not among the keys of `taken`, to which it is added: `name`, or else "name
 * (detail)", or else "name (2)". The detail may be "". */
char *unique_name(const char *name, const char *detail, GHashTable *taken);

/* A name or a path as composed UTF-8 on one line. Two different ones may read the same. */
char *readable_name(const char *raw);
