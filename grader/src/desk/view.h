/* What fills the screens. Each function is named after its template in grader/templates/desk/. */
#pragma once

#include "base/template.h"
#include "desk/route.h"
#include "model/result.h"

typedef struct {
    const ClassIndex *index;
    const Request *request;
    Place place; /* These two as the address gives them. */
    Route route;
    Content *page;
} View;

typedef bool Painter(View *view, GError **error);

/* The screens on which one marks: answer_views.c. */
Painter paint_answer, paint_pile, paint_excerpt;

/* Those that list the class: class_views.c. */
Painter paint_overview, paint_question, paint_students, paint_comments, paint_policies,
    paint_history;

/* ---- What they share ---- */

/* Sets a slot to the address of a screen, or to that of the overview if there is no student. */
void set_link(const View *view, Content *content, const char *slot, Place place, Route route);
void set_address(const View *view, Content *content, const char *slot, const char *screen,
                 Place place, Route route);

/* Sets a slot to a text that may name a student. */
void set_shown(const View *view, Content *content, const char *slot, const char *text);

/* Sets `student`, `points`, `is_left` and `is_seen`. */
Content *set_cell(const View *view, Content *content, Place place);

/* Sets `id`, `title`, `statement` and `out_of`. */
Content *set_question(Content *content, const Question *question);

/* Appends what was decided, by whom and when, and whether it counts. */
Content *add_decision(const View *view, Content *content, const char *list,
                      const Decision *decision);

/* A time of the ledger's, by this machine's clock. The caller frees it. */
char *local_time(const char *time);

/* What a change did, in a few words. The caller frees them. */
char *change_words(const ClassIndex *index, const Change *change);

/* The screen on which to see it. The caller frees the address. */
char *change_address(const ClassIndex *index, const Change *change, Route route);

typedef struct {
    int left, flagged; /* Of the review queue. */
    int unread, written;
    int seen, answers;
    double points;
} Progress;

/* Of one question, of the submissions as a whole, or of EVERYTHING. */
enum { EVERYTHING = WHOLE - 1 };
Progress progress_of(const ClassIndex *index, int question);

/* ---- Excerpts ----
 *
 * The code that answers one question, cut from a student's files. */

/* Goes over the `listings` of add_answer_view. Lines that are no part of the answer are `outside`,
 * and are left out unless `has_rest`. Without a question, all lines count. */
void cut_to_answer(Content *page, const Exam *exam, const Question *question,
                   const ExamResult *result, bool has_rest);
