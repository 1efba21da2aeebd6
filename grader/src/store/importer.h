/* Makes a store of a results folder that has none. Releases before 1.2 kept a class only as its
 * students' JSON results, and what `grade` was given in .given/. */
#pragma once

#include "store/stored_class.h"

bool needs_import(const char *results_folder, const char *exam);

/* Reads a class, which is imported first if need be: the caller must then hold the lock of the
 * results. It has no student if none was marked. It is not saved if its last run did not finish,
 * which gets a Message in `notices`; nor if a result was damaged or edited, whose student then has
 * no `entry`. `notices` may be NULL. */
StoredClass *open_stored_class(const char *results_folder, const char *exam, GPtrArray *notices,
                               GError **error);
