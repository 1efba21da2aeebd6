/* The debugging information that GCC leaves in an object file or a program, through libdw. */
#pragma once

#include "compile/object.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>

Dwfl *debug_info_open(const char *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dwfl, dwfl_end)

/* The entry of an object file's one unit, or NULL. */
Dwarf_Die *unit_entry(Dwfl *info);

/* Declares `Dwarf_Die *child` and runs the loop's body for each entry right under `parent`. */
#define FOR_EACH_CHILD(child, parent)                                                              \
    for (Dwarf_Die child##_entry,                                                                  \
         *(child) = dwarf_child(parent, &child##_entry) == 0 ? &child##_entry : NULL;              \
         (child) != NULL; (child) = dwarf_siblingof(child, child) == 0 ? (child) : NULL)

/* The type of an entry, in `result`; NULL for void. */
Dwarf_Die *type_of_entry(Dwarf_Die *entry, Dwarf_Die *result);

/* An attribute that is a constant; or else `fallback`. */
long number_of_entry(Dwarf_Die *entry, unsigned attribute, long fallback);

/* The line of a program's code that lies so far from its start, for the caller to free; or NULL. */
Location *line_at_offset(Dwfl *info, guint64 offset);
