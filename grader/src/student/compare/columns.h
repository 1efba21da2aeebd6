/* Two outputs of play_back, side by side. */
#pragma once

#include <glib.h>

/* Appends both from their first difference, lined up again at each thing that was typed. */
void append_columns(GString *out, const char *yours, const char *model, int width);

/* An output with "> " before what was typed. The caller frees it. */
char *transcript_of(const char *output);
