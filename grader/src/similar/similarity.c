#include "similar/similarity.h"

#include "base/list.h"
#include "similar/clusters.h"

#include <math.h>

/* A pair stands out if it shares this much, about two functions, and this part of its code. */
static const double LEAST_WEIGHT = 80;
static const double LEAST_SHARE = 0.3;

/* What may have been passed round: a function, a file or a whole submission. */
typedef enum { SCOPE_PASSAGE, SCOPE_FILE, SCOPE_SUBMISSION, SCOPE_COUNT } Scope;

/* Where a phrase stands: the family of each scope around it, or NULL. */
typedef struct {
    Family *families[SCOPE_COUNT];
    bool is_short;
} Setting;

typedef struct {
    guint32 hash, student;
    Setting *setting;
} Use;

struct Likeness {
    GHashTable *given;
    GHashTable *counted; /* The hashes that have any weight. Filled by ranking. */
    GArray *uses;        /* Use: one for each distinct phrase of each student. Sorted by ranking. */
    GPtrArray *settings;
    Families *families[SCOPE_COUNT];
    guint students;
    guint copiers; /* Those of them who are beyond the second in their submission's family. */
};

Likeness *likeness_new(const GArray *given) {
    Likeness *likeness = g_new(Likeness, 1);
    *likeness = (Likeness){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                           g_array_new(FALSE, FALSE, sizeof(Use)), .settings = LIST_OF(g_free)};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        likeness->families[scope] = families_new();
    }
    for (guint i = 0; i < given->len; i++) {
        g_hash_table_add(likeness->given, GUINT_TO_POINTER(g_array_index(given, Phrase, i).hash));
    }
    return likeness;
}

void likeness_free(Likeness *likeness) {
    g_hash_table_unref(likeness->given);
    g_hash_table_unref(likeness->counted);
    g_array_unref(likeness->uses);
    g_ptr_array_unref(likeness->settings);
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        families_free(likeness->families[scope]);
    }
    g_free(likeness);
}

/* ---- Adding a student ---- */

static bool are_in_one(Scope scope, const Phrase *a, const Phrase *b) {
    return scope == SCOPE_PASSAGE ? a->passage == b->passage
                                  : scope == SCOPE_SUBMISSION || a->source == b->source;
}

/* `settings` has an element for each of the Phrases. */
static void find_families(Likeness *likeness, Scope scope, const GPtrArray *phrases,
                          const GPtrArray *settings) {
    g_autofree guint32 *hashes = g_new(guint32, phrases->len);
    for (guint first = 0, end = 0; first < phrases->len; first = end) {
        guint count = 0;
        while (end < phrases->len &&
               are_in_one(scope, phrases->pdata[first], phrases->pdata[end])) {
            const Phrase *phrase = phrases->pdata[end++];
            hashes[count++] = phrase->hash;
        }
        Family *family = families_add(likeness->families[scope], hashes, count);
        likeness->copiers += scope == SCOPE_SUBMISSION && family != NULL && family->members > 2;
        for (guint i = first; i < end; i++) {
            ((Setting *)settings->pdata[i])->families[scope] = family;
        }
    }
}

void likeness_add(Likeness *likeness, const GArray *phrases) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) settings = g_ptr_array_new();
    Setting *setting = NULL;
    for (guint i = 0; i < phrases->len; i++) {
        Phrase *phrase = &g_array_index(phrases, Phrase, i);
        if (i == 0 || !are_in_one(SCOPE_PASSAGE, phrase - 1, phrase)) {
            setting =
                LIST_ADD(likeness->settings, Setting, .is_short = phrase->is_in_short_passage);
        }
        void *key = GUINT_TO_POINTER(phrase->hash);
        if (!g_hash_table_contains(likeness->given, key) && g_hash_table_add(seen, key)) {
            const Use use = {phrase->hash, likeness->students, setting};
            g_array_append_val(likeness->uses, use);
            g_ptr_array_add(own, phrase);
            g_ptr_array_add(settings, setting);
        }
    }
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        find_families(likeness, scope, own, settings);
    }
    likeness->students++;
}

/* ---- Weighing a phrase ---- */

static Family *largest_family(const Setting *setting) {
    Family *largest = NULL;
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        Family *family = setting->families[scope];
        if (family != NULL && (largest == NULL || family->members >= largest->members)) {
            largest = family;
        }
    }
    return largest;
}

static guint count_writers(const Use *uses, guint holders) {
    g_autoptr(GHashTable) once = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) twice = g_hash_table_new(NULL, NULL);
    guint writers = 0;
    for (guint i = 0; i < holders; i++) {
        Family *family = largest_family(uses[i].setting);
        writers +=
            family == NULL || g_hash_table_add(once, family) || g_hash_table_add(twice, family);
    }
    return writers;
}

/* A phrase that more than a fifth of the class wrote is simply how the thing is done. Below that,
 * it says less the more students wrote it, and half as much in a short function. */
static double weight_of(const Likeness *likeness, const Use *uses, guint holders) {
    const guint students = likeness->students - likeness->copiers;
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

/* How many uses, from this one on, are of its phrase. */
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

static float *weigh_pairs(const Likeness *likeness) {
    float *table = g_new0(float, cell(0, likeness->students) + 1);
    for (guint start = 0, holders = 0; start < likeness->uses->len; start += holders) {
        const Use *uses = &g_array_index(likeness->uses, Use, start);
        holders = count_holders(likeness->uses, start);
        const float weight = (float)weight_of(likeness, uses, holders);
        if (weight > 0 && holders > 1) {
            g_hash_table_add(likeness->counted, GUINT_TO_POINTER(uses->hash));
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

GArray *likeness_rank(Likeness *likeness, double *usual) {
    g_array_sort(likeness->uses, compare_uses);
    float *table = weigh_pairs(likeness);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    *usual = 0;
    for (guint a = 0; a < likeness->students; a++) {
        for (guint b = a + 1; b < likeness->students; b++) {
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

bool likeness_counts(const Likeness *likeness, const Pair *pair, guint32 hash) {
    GArray *uses = likeness->uses;
    return g_hash_table_contains(likeness->counted, GUINT_TO_POINTER(hash)) &&
           g_array_binary_search(uses, &(Use){hash, pair->first, NULL}, compare_uses, NULL) &&
           g_array_binary_search(uses, &(Use){hash, pair->second, NULL}, compare_uses, NULL);
}
