/* The zip that Moodle's "Upload multiple feedback files in a zip" takes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FeedbackZip FeedbackZip;

FeedbackZip *feedback_zip_new(void);
void feedback_zip_free(FeedbackZip *zip);

/* Adds a page as <prefix>feedback.html. Only its compressed bytes are kept. */
bool feedback_zip_add(FeedbackZip *zip, const char *prefix, const GString *page, GError **error);

bool feedback_zip_write(FeedbackZip *zip, const char *path, GError **error);
