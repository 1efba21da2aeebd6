/* Sorts stretches of code into clusters of near copies. A stretch is compared with the first member
 * of each cluster. One that is short founds no cluster: many would write it alike by themselves. */
#pragma once

#include <glib.h>

typedef struct {
    guint ngrams; /* How many its first member has. */
    guint members;
    guint shared; /* Private. */
} Cluster;

typedef struct Clusters Clusters;

Clusters *clusters_new(void);
void clusters_free(Clusters *clusters);

/* Adds a stretch, given as the distinct hashes of its n-grams. Returns its cluster, or NULL. */
Cluster *clusters_add(Clusters *clusters, const guint32 *hashes, guint count);
