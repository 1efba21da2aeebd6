#include "similar/similarity.h"

#include "base/list.h"

#include <glib.h>
#include <math.h>

/* ---- Clusters ----
 *
 * Sorts stretches of code into clusters of near copies. A stretch is compared with the first member
 * of each cluster. One that is short founds no cluster: many would write it alike by themselves. */

typedef struct {
    guint ngrams; /* How many its first member has. */
    guint members;
    guint shared; /* Private. */
} Cluster;

typedef struct Clusters Clusters;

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

static Clusters *clusters_new(void) {
    GArray *links = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Link)), 1);
    return g_memdup2(&(Clusters){LIST_OF(g_free), links, g_hash_table_new(NULL, NULL)},
                     sizeof(Clusters));
}

static void clusters_free(Clusters *clusters) {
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

/* Adds a stretch, given as the distinct hashes of its n-grams. Returns its cluster, or NULL. */
static Cluster *clusters_add(Clusters *clusters, const guint32 *hashes, guint count) {
    if (count < FEWEST_NGRAMS) {
        return NULL;
    }
    Cluster *cluster = find_closest(clusters, hashes, count);
    cluster = cluster != NULL ? cluster : found_cluster(clusters, hashes, count);
    cluster->members++;
    return cluster;
}

/* ---- Pairs ---- */

/* A pair stands out if it shares this much, about two functions, and this part of its code. */
static const double LEAST_WEIGHT = 80;
static const double LEAST_SHARE = 0.3;

/* What may have been passed round: a function, a file or a whole submission. */
typedef enum { SCOPE_PASSAGE, SCOPE_FILE, SCOPE_SUBMISSION, SCOPE_COUNT } Scope;

/* Where an n-gram stands: the cluster of each scope around it, or NULL. */
typedef struct {
    Cluster *clusters[SCOPE_COUNT];
    bool is_short;
} Surroundings;

typedef struct {
    guint32 hash, student;
    Surroundings *setting;
} Use;

struct Similarity {
    GHashTable *given;
    GHashTable *counted; /* The hashes that have any weight. Filled by ranking. */
    GArray *uses;        /* Use: one for each distinct n-gram of each student. Sorted by ranking. */
    GPtrArray *settings;
    Clusters *clusters[SCOPE_COUNT];
    guint students;
    guint copiers; /* Those of them who are beyond the second in their submission's cluster. */
};

Similarity *similarity_new(const GArray *given) {
    Similarity *similarity = g_new(Similarity, 1);
    *similarity = (Similarity){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                               g_array_new(FALSE, FALSE, sizeof(Use)), .settings = LIST_OF(g_free)};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        similarity->clusters[scope] = clusters_new();
    }
    for (guint i = 0; i < given->len; i++) {
        g_hash_table_add(similarity->given, GUINT_TO_POINTER(g_array_index(given, Ngram, i).hash));
    }
    return similarity;
}

void similarity_free(Similarity *similarity) {
    g_hash_table_unref(similarity->given);
    g_hash_table_unref(similarity->counted);
    g_array_unref(similarity->uses);
    g_ptr_array_unref(similarity->settings);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        clusters_free(similarity->clusters[scope]);
    }
    g_free(similarity);
}

/* ---- Adding a student ---- */

static bool are_in_one(Scope scope, const Ngram *a, const Ngram *b) {
    return scope == SCOPE_PASSAGE ? a->passage == b->passage
                                  : scope == SCOPE_SUBMISSION || a->source == b->source;
}

/* `settings` has an element for each of the Ngrams. */
static void find_clusters(Similarity *similarity, Scope scope, const GPtrArray *ngrams,
                          const GPtrArray *settings) {
    g_autofree guint32 *hashes = g_new(guint32, ngrams->len);
    for (guint first = 0, end = 0; first < ngrams->len; first = end) {
        guint count = 0;
        while (end < ngrams->len && are_in_one(scope, ngrams->pdata[first], ngrams->pdata[end])) {
            const Ngram *ngram = ngrams->pdata[end++];
            hashes[count++] = ngram->hash;
        }
        Cluster *cluster = clusters_add(similarity->clusters[scope], hashes, count);
        similarity->copiers += scope == SCOPE_SUBMISSION && cluster != NULL && cluster->members > 2;
        for (guint i = first; i < end; i++) {
            ((Surroundings *)settings->pdata[i])->clusters[scope] = cluster;
        }
    }
}

void similarity_add(Similarity *similarity, const GArray *ngrams) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) settings = g_ptr_array_new();
    Surroundings *setting = NULL;
    for (guint i = 0; i < ngrams->len; i++) {
        Ngram *ngram = &g_array_index(ngrams, Ngram, i);
        if (i == 0 || !are_in_one(SCOPE_PASSAGE, ngram - 1, ngram)) {
            setting = LIST_ADD(similarity->settings, Surroundings,
                               .is_short = ngram->is_in_short_passage);
        }
        void *key = GUINT_TO_POINTER(ngram->hash);
        if (!g_hash_table_contains(similarity->given, key) && g_hash_table_add(seen, key)) {
            const Use use = {ngram->hash, similarity->students, setting};
            g_array_append_val(similarity->uses, use);
            g_ptr_array_add(own, ngram);
            g_ptr_array_add(settings, setting);
        }
    }
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        find_clusters(similarity, scope, own, settings);
    }
    similarity->students++;
}

/* ---- Weighing an n-gram ---- */

static Cluster *largest_cluster(const Surroundings *setting) {
    Cluster *largest = NULL;
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        Cluster *cluster = setting->clusters[scope];
        if (cluster != NULL && (largest == NULL || cluster->members >= largest->members)) {
            largest = cluster;
        }
    }
    return largest;
}

static guint count_writers(const Use *uses, guint holders) {
    g_autoptr(GHashTable) once = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) twice = g_hash_table_new(NULL, NULL);
    guint writers = 0;
    for (guint i = 0; i < holders; i++) {
        Cluster *cluster = largest_cluster(uses[i].setting);
        writers +=
            cluster == NULL || g_hash_table_add(once, cluster) || g_hash_table_add(twice, cluster);
    }
    return writers;
}

/* An n-gram that more than a fifth of the class wrote is simply how the thing is done. Below that,
 * it says less the more students wrote it, and half as much in a short function. */
static double weight_of(const Similarity *similarity, const Use *uses, guint holders) {
    const guint students = similarity->students - similarity->copiers;
    const guint most = students <= 4 ? 2 : CLAMP(students / 5, 3, 40);
    const guint writers = holders <= 2 ? 2 : count_writers(uses, holders);
    return writers > most ? 0 : (uses->setting->is_short ? 0.5 : 1) / sqrt(writers - 1);
}

/* ---- Weighing the pairs ---- */

static int compare_uses(const void *first, const void *second) {
    const Use *a = first;
    const Use *b = second;
    if (a->hash != b->hash) {
        return a->hash < b->hash ? -1 : 1;
    }
    return (a->student > b->student) - (a->student < b->student);
}

/* How many uses, from this one on, are of its n-gram. */
static guint count_holders(const GArray *uses, guint start) {
    guint end = start;
    while (end < uses->len &&
           g_array_index(uses, Use, end).hash == g_array_index(uses, Use, start).hash) {
        end++;
    }
    return end - start;
}

/* A place in a triangular table, for first <= second. The diagonal holds a student's own weight. */
static gsize cell(gsize first, gsize second) {
    return second * (second + 1) / 2 + first;
}

static float *weigh_pairs(const Similarity *similarity) {
    float *table = g_new0(float, cell(0, similarity->students) + 1);
    for (guint start = 0, holders = 0; start < similarity->uses->len; start += holders) {
        const Use *uses = &g_array_index(similarity->uses, Use, start);
        holders = count_holders(similarity->uses, start);
        const float weight = (float)weight_of(similarity, uses, holders);
        if (weight > 0 && holders > 1) {
            g_hash_table_add(similarity->counted, GUINT_TO_POINTER(uses->hash));
        }
        for (guint second = 0; weight > 0 && second < holders; second++) {
            for (guint first = 0; first <= second; first++) {
                table[cell(uses[first].student, uses[second].student)] += weight;
            }
        }
    }
    return table;
}

static int compare_pairs(const void *first, const void *second) {
    const double a = ((const Pair *)first)->weight * ((const Pair *)first)->share;
    const double b = ((const Pair *)second)->weight * ((const Pair *)second)->share;
    return (a < b) - (a > b);
}

GArray *similarity_rank(Similarity *similarity, double *usual) {
    g_array_sort(similarity->uses, compare_uses);
    float *table = weigh_pairs(similarity);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    *usual = 0;
    for (guint a = 0; a < similarity->students; a++) {
        for (guint b = a + 1; b < similarity->students; b++) {
            const double shorter = MIN(table[cell(a, a)], table[cell(b, b)]);
            const Pair pair = {a, b, table[cell(a, b)], table[cell(a, b)] / MAX(shorter, 1)};
            if (pair.weight >= LEAST_WEIGHT && pair.share >= LEAST_SHARE) {
                g_array_append_val(pairs, pair);
            } else if (shorter * LEAST_SHARE >= LEAST_WEIGHT) {
                *usual = MAX(*usual, pair.share);
            }
        }
    }
    g_free(table);
    g_array_sort(pairs, compare_pairs);
    return pairs;
}

bool similarity_counts(const Similarity *similarity, const Pair *pair, guint32 hash) {
    GArray *uses = similarity->uses;
    return g_hash_table_contains(similarity->counted, GUINT_TO_POINTER(hash)) &&
           g_array_binary_search(uses, &(Use){hash, pair->first, NULL}, compare_uses, NULL) &&
           g_array_binary_search(uses, &(Use){hash, pair->second, NULL}, compare_uses, NULL);
}
