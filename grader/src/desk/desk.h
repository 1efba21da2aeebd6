/* desk/ is the marking desk of `examiner review`: results become screens, and forms Decisions.
 *
 * server.c listens, and request.c lets in only the desk's own pages. Here a request goes to one of
 * the screens of view.h, or else to forms.c. Both work on a ClassIndex, the small index of one
 * exam's class, and reach the results on disk through the store. Every screen is drawn here, from
 * grader/templates/desk/; the script in the browser only swaps screens and works the keys. */
#pragma once

#include "desk/request.h"

typedef struct Desk Desk;

/* Opens these exams of a results folder. There is at least one. The arguments must outlive it. */
Desk *desk_new(const char *folder, const char *const *exams, const char *marker, GError **error);

/* Waits until sheets and feedback have followed the last change. */
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

/* Likewise, and says whether they could be written. */
bool desk_flush(Desk *desk, GError **error);

/* A Responder, whose context is the desk. */
Reply desk_respond(void *desk, const Request *request);
