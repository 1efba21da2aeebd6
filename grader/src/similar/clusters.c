#include "similar/clusters.h"

#include "base/list.h"

/* A function of about twenty lines. */
enum { FEWEST_PHRASES = 80 };

/* Of the longer of two near copies. One changed token spoils twenty phrases. */
static const double LEAST_ALIKE = 0.5;

/* A link in the chain of the families that have one phrase. */
typedef struct {
    guint family, next;
} Link;

struct Families {
    GPtrArray *all;
    GArray *links;      /* The first is not used, so that 0 ends a chain. */
    GHashTable *chains; /* From a phrase's hash to the index of its last Link. */
};

Families *families_new(void) {
    GArray *links = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Link)), 1);
    return g_memdup2(&(Families){LIST_OF(g_free), links, g_hash_table_new(NULL, NULL)},
                     sizeof(Families));
}

void families_free(Families *families) {
    g_ptr_array_unref(families->all);
    g_array_unref(families->links);
    g_hash_table_unref(families->chains);
    g_free(families);
}

static guint chain_of(const Families *families, guint32 hash) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(families->chains, GUINT_TO_POINTER(hash)));
}

static Family *find_closest(const Families *families, const guint32 *hashes, guint count) {
    const Link *links = &g_array_index(families->links, Link, 0);
    for (guint i = 0; i < count; i++) {
        for (guint link = chain_of(families, hashes[i]); link != 0; link = links[link].next) {
            ((Family *)families->all->pdata[links[link].family])->shared++;
        }
    }
    Family *closest = NULL;
    double best = LEAST_ALIKE;
    FOR_EACH (Family, family, families->all) {
        const double alike = (double)family->shared / MAX(count, family->phrases);
        closest = alike > best ? family : closest;
        best = MAX(best, alike);
        family->shared = 0;
    }
    return closest;
}

static Family *found_family(const Families *families, const guint32 *hashes, guint count) {
    for (guint i = 0; i < count; i++) {
        const Link link = {families->all->len, chain_of(families, hashes[i])};
        g_hash_table_insert(families->chains, GUINT_TO_POINTER(hashes[i]),
                            GUINT_TO_POINTER(families->links->len));
        g_array_append_val(families->links, link);
    }
    return LIST_ADD(families->all, Family, .phrases = count);
}

Family *families_add(Families *families, const guint32 *hashes, guint count) {
    if (count < FEWEST_PHRASES) {
        return NULL;
    }
    Family *family = find_closest(families, hashes, count);
    family = family != NULL ? family : found_family(families, hashes, count);
    family->members++;
    return family;
}
