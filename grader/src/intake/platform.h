/* The names that Moodle and Canvas give to the entries of a download. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *student;
    char *participant;
    char *original;  /* The name that the student gave; empty for a folder that Moodle made. */
    char *prefix;    /* What Moodle expects before a feedback file's name, or NULL. */
    guint64 version; /* Canvas numbers uploads as they come; 0 for Moodle. */
} PlatformName;

/* NULL if no platform made this name. */
PlatformName *platform_name_new(const char *name, bool is_folder);
void platform_name_free(PlatformName *name);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlatformName, platform_name_free)

/* Whether a file holds what a student typed into Moodle's own editor. */
bool is_online_text(const char *name);

/* Such a page as plain text, for the caller to free. */
char *online_text_content(const char *html);
