/* What check finds, for editors and for the pipelines of GitLab and GitHub. */
#pragma once

#include "student/assess.h"

typedef enum { FORMAT_SCREEN, FORMAT_LINES, FORMAT_GITHUB } OutputFormat;

typedef struct {
    OutputFormat format;
    char *junit; /* The files to write, or NULL. */
    char *code_quality;
} Exports;

/* Prints each finding on a line that names its place, and then the marks. */
void print_for_tools(const Assessment *assessment, OutputFormat format);

/* Writes the files that are asked for, from a list of Assessments. */
bool write_exports(const Exports *exports, const GPtrArray *assessments, GError **error);
