/* What the desk needs of the other stages, which it may not call itself. commands/review.c fills it
 * in, and commands/marked_class.h says what each function does. */
#pragma once

#include "model/ledger.h"
#include "model/result.h"
#include "page/template.h"

typedef struct MarkedClass MarkedClass;

typedef struct {
    MarkedClass *(*open)(const char *folder, const char *exam, const char *marker, GError **error);
    void (*close)(MarkedClass *class);
    const Exam *(*exam)(const MarkedClass *class);
    guint (*size)(const MarkedClass *class);
    Result *(*result)(const MarkedClass *class, guint student, GError **error);
    const Result *(*outline)(const MarkedClass *class, guint student);
    const Ledger *(*ledger)(const MarkedClass *class);
    const GPtrArray *(*notices)(const MarkedClass *class);
    const Change *(*decide)(MarkedClass *class, const GPtrArray *decisions, GError **error);
    const Change *(*undo)(MarkedClass *class, const char *id, GError **error);
    const Change *(*redo)(MarkedClass *class, const char *id, GError **error);
    bool (*is_writing)(MarkedClass *class, GError **error);
    bool (*flush)(MarkedClass *class, GError **error);
    bool (*is_outdated)(const MarkedClass *class);
    /* What fills a student's own page, so that the marker reads a failure in the same words. */
    Content *(*explain)(const Result *result);
} Clerk;
