/* The names that Moodle, Canvas, Blackboard and Gradescope give to the entries of a download. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { PLATFORM_MOODLE, PLATFORM_CANVAS, PLATFORM_BLACKBOARD } Platform;

typedef struct {
    Platform platform;
    char *student;     /* On Blackboard, the assignment's name and a _ come first. */
    char *participant; /* NULL if the name has no number. */
    char *original;    /* The name that the student gave; empty for the platform's own entry. */
    char *prefix;      /* What Moodle expects before a feedback file's name, or NULL. */
    guint64 version;   /* Canvas's number for the upload, or the time of a Blackboard attempt. */
    char *time;        /* That time in ISO 8601, or NULL. */
    bool is_late;      /* Canvas says so. */
} PlatformName;

/* NULL if no platform made this name, which must be UTF-8. */
PlatformName *platform_name_new(const char *name, bool is_folder);
void platform_name_free(PlatformName *name);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlatformName, platform_name_free)

/* Gradescope's folders have only a number, and this file beside them says whose they are. */
#define GRADESCOPE_METADATA "submission_metadata.yml"

/* Whether a path is such a folder, or goes through one. */
bool is_in_gradescope_folder(const char *path);

/* The name of a file that holds what a student typed into the platform's own editor. */
#define ONLINE_TEXT "onlinetext.html"

/* Such a page as plain text, for the caller to free. */
char *online_text_content(const char *html);
