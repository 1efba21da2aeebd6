/* One student's work, in memory, under the names that the exam expects. */
#pragma once

#include "model/exam.h"
#include "model/hand_in.h"
#include "model/message.h"

typedef struct {
    char *name;   /* One of the exam's files, or a helper's .c or .h name. Never has a folder. */
    char *origin; /* Its path as handed in. */
    char *text;   /* As decode_file gives it. */
} SourceFile;

typedef struct {
    char *student;         /* Unique in the class; valid UTF-8 on one line. */
    char *participant;     /* The platform's number for the student, or NULL. */
    char *platform_prefix; /* What Moodle expects before a feedback file's name, or NULL. */
    HandIn *hand_in;
    const Exam *exam;
    GPtrArray *files;   /* SourceFile, sorted by name. */
    GPtrArray *reviews; /* Message: why the teacher should look. */
    char *refusal;      /* Why it could not be read, and so gets no mark; or NULL. */
} Submission;

void source_file_free(SourceFile *file);

Submission *submission_new(const char *student, const Exam *exam);
void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)

/* Adds a copy of a file, or replaces the one that has this name. */
void submission_put(Submission *submission, const char *name, const char *origin, const char *text);

/* NULL if there is no such file. */
const SourceFile *submission_file(const Submission *submission, const char *name);

/* The exam's own files in `folder`: "reference", or "student_template" as it was handed out. */
Submission *submission_of_exam(const Exam *exam, const char *folder);
