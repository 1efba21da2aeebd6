/* Nearly every variant fails the test that the base fails, so that one comes first; then comes the
 * one that was failed last. Nothing here looks at a clock. A loop is stopped by a count of steps,
 * which starts low, and grows only for a test that is seen to need more. */
#include "judge/variant_filter.h"

#include "base/list.h"

enum { FEWEST_STEPS = 20000, MOST_STEPS = 30000000, GROWTH = 16, MARGIN = 4, CHANCES = 2 };

/* Work is counted in processes, each of which takes about as long as these. */
enum { PACKETS_TO_A_PROCESS = 300, STEPS_TO_A_PROCESS = 500000, PIXELS_TO_A_PROCESS = 1000000 };
enum { WORK_OF_VALGRIND = 12, WORK_OF_A_TIMEOUT = 500 };

enum { PROGRESS_OF_A_TEST = 100000 };

typedef struct {
    const struct criterion_test *test;
    bool is_watched;
    unsigned steps; /* The most that one turn may take. */
    int chances;    /* How many more variants may ask for more. */
} Check;

typedef struct {
    const Plan *plan;
    VariantFilter *filter;
    Taker *take;
    GPtrArray *checks;   /* Check, in the order to make them. */
    unsigned base_turns; /* How far the base gets in the first. */
} Sifting;

static int work_of(Cost cost, unsigned steps) {
    return (int)(cost.processes + cost.checked_processes * WORK_OF_VALGRIND +
                 cost.timeouts * WORK_OF_A_TIMEOUT + cost.messages / PACKETS_TO_A_PROCESS +
                 cost.pixels / PIXELS_TO_A_PROCESS +
                 steps / STEPS_TO_A_PROCESS / (cost.overran ? 1 : MARGIN));
}

static Take take_once(const Sifting *sifting, const Check *check, int variant, MemoryWatch watch,
                      unsigned steps) {
    const Take take =
        sifting->take(check->test, (Take){sifting->plan, sifting->plan->suites->pdata[0], watch,
                                          .variant = variant, .most_steps = steps});
    if (take.lost_host) {
        g_printerr("%s\n", take.outcome->fault);
        exit(1);
    }
    sifting->filter->work -= work_of(take.cost, steps);
    return take;
}

static bool has_passed(Take take) {
    return !falls_short(take.outcome) && take.outcome->fault == NULL;
}

/* Finds how many steps a variant needs, if it ends at all, and leaves others a margin over that. */
static Take take_patiently(const Sifting *sifting, Check *check, int variant) {
    for (unsigned steps = check->steps / MARGIN;; steps *= GROWTH) {
        const Take take = take_once(sifting, check, variant, WATCH_NOTHING, steps);
        if (!take.cost.overran) {
            check->steps = steps * MARGIN;
        }
        if (!take.cost.overran || steps > MOST_STEPS / GROWTH) {
            return take;
        }
    }
}

/* Goes on from a take without Valgrind, and says whether the check is passed. */
static bool conclude(const Sifting *sifting, const Check *check, int variant, Take native) {
    return has_passed(native) &&
           (!check->is_watched ||
            has_passed(take_once(sifting, check, variant, WATCH_ALL, check->steps)));
}

static void move_check(const Sifting *sifting, guint from, guint to) {
    g_ptr_array_insert(sifting->checks, (int)to, g_ptr_array_steal_index(sifting->checks, from));
}

static void try_base(Sifting *sifting) {
    const int base = sifting->filter->base;
    FOR_EACH (Check, check, sifting->checks) {
        const Take take = sifting->filter->may_loop
                              ? take_once(sifting, check, base, WATCH_NOTHING, check->steps)
                              : take_patiently(sifting, check, base);
        if (!conclude(sifting, check, base, take)) {
            sifting->base_turns = take.turns + has_passed(take);
            move_check(sifting, check_index, 0);
            return;
        }
    }
}

static void try_variant(const Sifting *sifting, Variant *variant) {
    FOR_EACH (Check, check, sifting->checks) {
        Take take = take_once(sifting, check, variant->number, WATCH_NOTHING, check->steps);
        const bool is_ahead = check_index > 0 || take.turns > sifting->base_turns;
        if (take.cost.overran && is_ahead && check->chances > 0) {
            check->chances--;
            take = take_patiently(sifting, check, variant->number);
        }
        if (!conclude(sifting, check, variant->number, take)) {
            const unsigned turns = MIN(take.turns + has_passed(take), PROGRESS_OF_A_TEST - 1);
            variant->progress = check_index > 0 ? (int)(check_index * PROGRESS_OF_A_TEST + turns)
                                                : MAX(0, (int)turns - (int)sifting->base_turns);
            move_check(sifting, check_index, MIN(check_index, 1));
            return;
        }
    }
    variant->passes = true;
}

void sift_variants(const Plan *plan, const GPtrArray *tests, Taker *take) {
    VariantFilter *filter = plan->filter;
    g_autoptr(GPtrArray) checks = LIST_OF(g_free);
    Sifting sifting = {plan, filter, take, checks, 0};
    FOR_EACH (const struct criterion_test, test, tests) {
        const bool is_watched =
            plan->check_memory && names_have(filter->watched, rubric_name(test));
        LIST_ADD(checks, Check, test, is_watched, FEWEST_STEPS, CHANCES);
    }
    const int work = filter->work;
    try_base(&sifting);
    filter->work = work; /* The budget is the variants'. */
    FOR_EACH (Variant, variant, filter->variants) {
        if (!variant->is_tried && filter->work > 0) {
            variant->is_tried = true;
            try_variant(&sifting, variant);
            if (variant->passes) {
                return;
            }
        }
    }
}
