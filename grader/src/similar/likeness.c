#include "similar/likeness.h"

#include <math.h>

/* A pair stands out if it shares this much, about two functions, and this part of its code. */
static const double LEAST_WEIGHT = 80;
static const double LEAST_SHARE = 0.3;

typedef struct {
    guint32 hash, student;
} Use;

struct Likeness {
    GHashTable *given;
    GArray *uses; /* Use: one for each distinct phrase of each student. Sorted by ranking. */
    guint students;
};

Likeness *likeness_new(const GArray *given) {
    Likeness *likeness = g_new(Likeness, 1);
    *likeness = (Likeness){g_hash_table_new(NULL, NULL), g_array_new(FALSE, FALSE, sizeof(Use)), 0};
    for (guint i = 0; i < given->len; i++) {
        g_hash_table_add(likeness->given, GUINT_TO_POINTER(g_array_index(given, Phrase, i).hash));
    }
    return likeness;
}

void likeness_free(Likeness *likeness) {
    g_hash_table_unref(likeness->given);
    g_array_unref(likeness->uses);
    g_free(likeness);
}

void likeness_add(Likeness *likeness, const GArray *phrases) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < phrases->len; i++) {
        const Use use = {g_array_index(phrases, Phrase, i).hash, likeness->students};
        void *key = GUINT_TO_POINTER(use.hash);
        if (!g_hash_table_contains(likeness->given, key) && g_hash_table_add(seen, key)) {
            g_array_append_val(likeness->uses, use);
        }
    }
    likeness->students++;
}

/* A phrase that more than a fifth of the class wrote is simply how the thing is done. Below that,
 * it says less the more students have it. */
static double weight_of(const Likeness *likeness, guint holders) {
    const guint most = likeness->students <= 4 ? 2 : CLAMP(likeness->students / 5, 3, 40);
    return holders > most ? 0 : 1 / sqrt(MAX(holders, 2) - 1);
}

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
        const float weight = (float)weight_of(likeness, holders);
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
    guint start = 0;
    if (!g_array_binary_search(uses, &(Use){hash, pair->second}, compare_uses, NULL) ||
        !g_array_binary_search(uses, &(Use){hash, pair->first}, compare_uses, &start)) {
        return false;
    }
    while (start > 0 && g_array_index(uses, Use, start - 1).hash == hash) {
        start--;
    }
    return weight_of(likeness, count_holders(uses, start)) > 0;
}
