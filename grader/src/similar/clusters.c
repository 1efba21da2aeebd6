#include "similar/clusters.h"

#include "base/list.h"

/* A function of about twenty lines. */
enum { FEWEST_NGRAMS = 80 };

/* Of the longer of two near copies. One changed token spoils twenty n-grams. */
static const double LEAST_ALIKE = 0.5;

/* A link in the chain of the clusters that have one n-gram. */
typedef struct {
    guint cluster, next;
} Link;

struct Clusters {
    GPtrArray *all;
    GArray *links;      /* The first is not used, so that 0 ends a chain. */
    GHashTable *chains; /* From an n-gram's hash to the index of its last Link. */
};

Clusters *clusters_new(void) {
    GArray *links = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Link)), 1);
    return g_memdup2(&(Clusters){LIST_OF(g_free), links, g_hash_table_new(NULL, NULL)},
                     sizeof(Clusters));
}

void clusters_free(Clusters *clusters) {
    g_ptr_array_unref(clusters->all);
    g_array_unref(clusters->links);
    g_hash_table_unref(clusters->chains);
    g_free(clusters);
}

static guint chain_of(const Clusters *clusters, guint32 hash) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(clusters->chains, GUINT_TO_POINTER(hash)));
}

static Cluster *find_closest(const Clusters *clusters, const guint32 *hashes, guint count) {
    const Link *links = &g_array_index(clusters->links, Link, 0);
    for (guint i = 0; i < count; i++) {
        for (guint link = chain_of(clusters, hashes[i]); link != 0; link = links[link].next) {
            ((Cluster *)clusters->all->pdata[links[link].cluster])->shared++;
        }
    }
    Cluster *closest = NULL;
    double best = LEAST_ALIKE;
    FOR_EACH (Cluster, cluster, clusters->all) {
        const double alike = (double)cluster->shared / MAX(count, cluster->ngrams);
        closest = alike > best ? cluster : closest;
        best = MAX(best, alike);
        cluster->shared = 0;
    }
    return closest;
}

static Cluster *found_cluster(const Clusters *clusters, const guint32 *hashes, guint count) {
    for (guint i = 0; i < count; i++) {
        const Link link = {clusters->all->len, chain_of(clusters, hashes[i])};
        g_hash_table_insert(clusters->chains, GUINT_TO_POINTER(hashes[i]),
                            GUINT_TO_POINTER(clusters->links->len));
        g_array_append_val(clusters->links, link);
    }
    return LIST_ADD(clusters->all, Cluster, .ngrams = count);
}

Cluster *clusters_add(Clusters *clusters, const guint32 *hashes, guint count) {
    if (count < FEWEST_NGRAMS) {
        return NULL;
    }
    Cluster *cluster = find_closest(clusters, hashes, count);
    cluster = cluster != NULL ? cluster : found_cluster(clusters, hashes, count);
    cluster->members++;
    return cluster;
}
