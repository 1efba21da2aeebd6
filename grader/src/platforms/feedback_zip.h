/* The zip that Moodle's "Upload multiple feedback files in a zip" takes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FeedbackZip FeedbackZip;

FeedbackZip *feedback_zip_new(void);
void feedback_zip_free(FeedbackZip *zip);

/* Adds a page as <prefix>feedback.html. Only its compressed bytes are kept. A group's page keeps
 * the group's number, which Moodle looks up among the groups to give the file to each member. */
bool feedback_zip_add(FeedbackZip *zip, const char *prefix, const GString *page, GError **error);

/* Adds any file, with these permissions: an autograder is a zip too. */
bool feedback_zip_add_file(FeedbackZip *zip, const char *name, int mode, const GString *content,
                           GError **error);

/* Ends the zip, which keeps the bytes. */
const GString *feedback_zip_finish(FeedbackZip *zip, GError **error);
