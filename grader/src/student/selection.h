/* Which work a student's command is about, from what was typed and where. */
#pragma once

#include "model/submission.h"

/* Any of these may be NULL. */
typedef struct {
    char *exam;
    char *question;
    char *program;
    char *path; /* A folder or an archive, in place of student_template/. */
} WorkRequest;

void request_clear(WorkRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkRequest, request_clear)

typedef struct {
    const Exam *exam;
    char *path;
} Work;

typedef struct {
    GPtrArray *exams;
    GPtrArray *works; /* Work: at least one, and exactly one if there is a question or program. */
    GPtrArray *questions; /* Question: those that were named, or else NULL. */
    const Program *program;
} Selection;

/* The exam is the one that is named, or whose template is the working folder, or that has the
 * question or the program, or that the files at the path answer. Failing that, there is a Work for
 * every exam. */
Selection *select_work(const WorkRequest *request, GError **error);
void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

/* The Works that differ from their template, or all if none does. The caller frees the array. */
GPtrArray *started_works(const Selection *selection);

/* The one started Work. Fails if the exam has to be named. */
const Work *single_work(const Selection *selection, GError **error);

/* Likewise, unless `call`, which may be NULL, names what only one exam asks for. */
const Work *work_of_call(const Selection *selection, const char *call, GError **error);

/* Fills in `program` if there is only one to choose from; otherwise the error lists them. */
bool require_program(Selection *selection, GError **error);

/* The files as they are now. Work that intake refuses is an error. */
Submission *read_work(const Work *work, GError **error);

/* Whether the work is the template's own folder, and no blank copy tells what was changed in it. */
bool lacks_blank_copy(const Work *work);

/* A path as it is shortest to type from the working folder. The caller frees it. */
char *shown_path(const char *path);
