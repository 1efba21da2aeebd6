/* The orders in which a marker goes through a class, and the addresses of its places. */
#pragma once

#include "desk/class_index.h"
#include "desk/request.h"

typedef enum {
    BY_QUESTION, /* One question across the class, pile after pile. */
    BY_STUDENT,  /* A submission as a whole, then each of its answers, then the next student's. */
    BY_QUEUE,    /* The review queue, question after question, with what has left it. */
    BY_WRITTEN,  /* The written answers to one question. */
} Route;

/* The Places of the route through `here`, which is among them at `position` even if it has left the
 * route. If `here` has no student, `position` is -1. The caller frees the array. */
GArray *route_through(const ClassIndex *index, Route route, Place here, int *position);

/* A place with no student if there is none at that position. */
Place route_place(const GArray *places, int position);

/* The first place after `here` that is left to review, going round; it may be `here` again. */
Place next_left(const ClassIndex *index, Place here);

/* An address, from the exam's own: "answer?by=queue&question=q1&student=...". The caller frees it.
 */
char *address_of(const ClassIndex *index, const char *screen, Place place, Route route);

/* These read such an address back, or a form with the same fields. */
bool read_place(const ClassIndex *index, const Request *request, Place *place, GError **error);
Student *read_student(const ClassIndex *index, const char *key, GError **error);
Route read_route(const Request *request);

/* ---- Forms ----
 *
 * Turns a form that a screen sent into Decisions. The store judges whether they are allowed.
 *
 * A form says whom it is for: a `student`, each "with-<key>" of a pile, or `everyone`. It may name
 * a `question`. Its field `do` is the button that was pressed: a verb, then perhaps ":" and an id.
 */

/* A new list with at least one Decision, or NULL. */
GPtrArray *read_form(const ClassIndex *index, const Request *request, GError **error);
