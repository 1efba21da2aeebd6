/* The files that the exams expect or supply, read once for a whole class. */
#pragma once

#include "intake/naming.h"
#include "model/exam.h"

typedef struct {
    const Exam *exam;
    char *name;
    FileName *parsed;
    char *template; /* Its text before the student's work; empty if there is none. */
    bool marked;    /* It holds the answer to a question. */
    bool telling;   /* Its name alone points to this exam. */
} KnownFile;

typedef struct {
    const GPtrArray *exams;
    GPtrArray *expected;       /* KnownFile: what students hand in. */
    GPtrArray *given;          /* KnownFile: what the exams supply. */
    const KnownFile *any_name; /* The first that may be handed in under any name, or NULL. */
} Wanted;

Wanted *wanted_new(const GPtrArray *exams);
void wanted_free(Wanted *wanted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wanted, wanted_free)

/* The one of `files` that `name` most nearly names, in `exam` (NULL for any); or NULL. */
const KnownFile *find_known(const GPtrArray *files, const Exam *exam, const FileName *name);

/* Whether a file under another name may take its place. With `any_file_name`, the others need not
 * exist: answers are found wherever they are. */
bool takes_any_name(const KnownFile *file);
bool has_main(const char *text);

/* Whether two texts differ in spacing at most. */
bool same_text(const char *a, const char *b);

/* Whether `text` is neither blank nor the template. */
bool is_edited(const KnownFile *file, const char *text);

/* Whether `text` is about the size of the template and has most of its words. */
bool resembles(const KnownFile *file, const char *text);

/* How many of the functions that the exam asks for are named in `text`. */
int count_exam_functions(const Exam *exam, const char *text);
