/* Sorts stretches of code into families of near copies. A stretch is compared with the first member
 * of each family. One that is short founds no family: many would write it alike by themselves. */
#pragma once

#include <glib.h>

typedef struct {
    guint phrases; /* How many its first member has. */
    guint members;
    guint shared; /* Private. */
} Family;

typedef struct Families Families;

Families *families_new(void);
void families_free(Families *families);

/* Adds a stretch, given as the distinct hashes of its phrases. Returns its family, or NULL. */
Family *families_add(Families *families, const guint32 *hashes, guint count);
