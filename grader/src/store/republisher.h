/* Brings a folder of results up to date with its decisions, behind the desk's back. The thread that
 * does it takes turns with `examiner grade`, and changes that come faster than it writes are taken
 * together. */
#pragma once

#include "store/stored_class.h"

typedef struct Republisher Republisher;

/* `class` must outlive it. */
Republisher *republisher_new(const StoredClass *class);

/* Waits for what was asked. */
void republisher_free(Republisher *republisher);

void republisher_ask(Republisher *republisher);

/* Whether it is still at work; with `waits`, it returns once it is not. It sets `error` if its last
 * attempt failed. */
bool republisher_is_busy(Republisher *republisher, bool waits, GError **error);

/* Moves to `notices` its Messages on files that it has set aside, or found shorter than before. */
void republisher_take_notices(Republisher *republisher, GPtrArray *notices);
