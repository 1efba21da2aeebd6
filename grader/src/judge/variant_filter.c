/* Nearly every variant fails the test that the base fails, so that one comes first; then comes the
 * one that was failed last. Nothing here looks at a clock. A loop is stopped by a count of steps,
 * which starts low, and grows only for a test that is seen to need more. */
#include "judge/variant_filter.h"

#include "base/list.h"
#include "judge/case_tests.h"

enum { FEWEST_STEPS = 20000, MOST_STEPS = 30000000, GROWTH = 16, MARGIN = 4, CHANCES = 2 };

/* Work is counted in processes, each of which takes about as long as these. */
enum { MESSAGES_TO_A_PROCESS = 300, BYTES_TO_A_PROCESS = 1000 };
enum { STEPS_TO_A_PROCESS = 500000, PIXELS_TO_A_PROCESS = 1000000 };
enum { WORK_OF_VALGRIND = 12, WORK_OF_A_TIMEOUT = 500 };

enum { PROGRESS_OF_A_TEST = 100000 };

/* The reference takes far fewer on any further case; a slower method gets what it has needed. */
enum { STEPS_OF_FURTHER_CASE = 1500000 };

typedef struct {
    const struct criterion_test *test;
    bool is_watched;        /* It must pass without misusing memory. */
    int written_leaks;      /* Whether the code as written does, or may; -1 until that is known. */
    unsigned steps;         /* The most that one turn may take. */
    int chances;            /* How many more variants may ask for more. */
    const Message *failure; /* How the base fails it, where that is known; or NULL. */
} Check;

typedef struct {
    const Plan *plan;
    VariantFilter *filter;
    Taker *take;
    GPtrArray *checks;   /* Check, in the order to make them. */
    GPtrArray *further;  /* Likewise. */
    unsigned base_turns; /* How far the base gets in the first. */
    int fewest_misses;   /* Of the near cases, by any variant that passes the tests. */
} Sifting;

static int work_of(Cost cost, unsigned steps) {
    return (int)(cost.processes + cost.checked_processes * WORK_OF_VALGRIND +
                 cost.timeouts * WORK_OF_A_TIMEOUT + cost.messages / MESSAGES_TO_A_PROCESS +
                 cost.printed / BYTES_TO_A_PROCESS + cost.pixels / PIXELS_TO_A_PROCESS +
                 steps / STEPS_TO_A_PROCESS / (cost.overran ? 1 : MARGIN));
}

/* Steps end a loop long before the clock does, so a timeout may be a stall of the machine, and
 * would use up much of the budget. It is believed once one has been seen to repeat. */
static Take take_once(const Sifting *sifting, const Check *check, int variant, MemoryWatch watch,
                      unsigned steps) {
    static bool has_true_timeout;
    const Take wanted = {sifting->plan, sifting->plan->suites->pdata[0], watch, .variant = variant,
                         .most_steps = steps};
    Take take = sifting->take(check->test, wanted);
    if (take.cost.timeouts > 0 && !has_true_timeout) {
        take = sifting->take(check->test, wanted);
        has_true_timeout = take.cost.timeouts > 0;
    }
    if (take.lost_host) {
        g_printerr("%s\n", take.outcome->fault);
        exit(1);
    }
    sifting->filter->work -= work_of(take.cost, steps);
    return take;
}

static bool has_passed(Take take) {
    return take.outcome->status == OUTCOME_PASSED && take.outcome->fault == NULL;
}

/* Adds a take to a variant's others, and says whether all that passed still do, with this one. */
static bool joins(GPtrArray *takes, Take take) {
    g_ptr_array_add(takes, g_memdup2(&take, sizeof take));
    pass_misworded(takes);
    bool all_pass = true;
    FOR_EACH (const Take, each, takes) {
        all_pass &= has_passed(*each);
    }
    g_ptr_array_set_size(takes, (int)takes->len - !all_pass);
    return all_pass;
}

/* Finds how many steps a variant needs, if it ends at all, and leaves others a margin over that. */
static Take take_patiently(const Sifting *sifting, Check *check, int variant) {
    for (unsigned steps = check->steps / MARGIN;; steps *= GROWTH) {
        const Take take = take_once(sifting, check, variant, WATCH_NOTHING, steps);
        if (!take.cost.overran) {
            check->steps = steps * MARGIN;
        }
        const bool floods = take.cost.printed >= MOST_COUNTED_BYTES;
        if (!take.cost.overran || floods || steps > MOST_STEPS / GROWTH) {
            return take;
        }
    }
}

static bool ends_well(Take take) {
    return has_passed(take) || take.only_text_differs;
}

/* To free nothing is no mend for freeing too soon. */
static bool may_leak(const Sifting *sifting, Check *check) {
    if (check->written_leaks < 0) {
        const Take written = take_once(sifting, check, 0, WATCH_ALL, check->steps);
        check->written_leaks = !ends_well(written) || outcome_has(written.outcome, FINDING_LEAK);
    }
    return check->written_leaks;
}

/* Goes on from a take without Valgrind, and says whether the check is passed. */
static bool conclude(const Sifting *sifting, Check *check, int variant, GPtrArray *takes,
                     Take native) {
    const guint known = takes->len;
    if (!joins(takes, native) || !check->is_watched) {
        return takes->len > known;
    }
    if (outcome_has(native.outcome, FINDING_MEMORY) || !sifting->plan->check_memory) {
        return !outcome_has(native.outcome, FINDING_MEMORY);
    }
    const Take watched = take_once(sifting, check, variant, WATCH_ALL, check->steps);
    return ends_well(watched) && !outcome_has(watched.outcome, FINDING_MEMORY) &&
           (!outcome_has(watched.outcome, FINDING_LEAK) || may_leak(sifting, check));
}

static void move_check(GPtrArray *checks, guint from, guint to) {
    g_ptr_array_insert(checks, (int)to, g_ptr_array_steal_index(checks, from));
}

/* Its first failure comes first. The others are only of use with further cases. */
static void try_base(Sifting *sifting) {
    const int base = sifting->filter->base;
    g_autoptr(GPtrArray) takes = LIST_OF(g_free);
    guint failures = 0;
    FOR_EACH (Check, check, sifting->checks) {
        const Take take = sifting->filter->may_loop || base > 0 || failures > 0
                              ? take_once(sifting, check, base, WATCH_NOTHING, check->steps)
                              : take_patiently(sifting, check, base);
        if (conclude(sifting, check, base, takes, take)) {
            continue;
        }
        check->failure = take.outcome->message;
        sifting->base_turns = failures == 0 ? take.turns + has_passed(take) : sifting->base_turns;
        move_check(sifting->checks, check_index, failures++);
        if (sifting->further->len == 0 || !sifting->filter->forgives_one) {
            return;
        }
    }
}

/* A program's case is one answer, however long. Any other test has one for each assertion or
 * message. */
static int checks_of(Take take) {
    return take.outcome->product != NULL      ? 1
           : take.suite->plain_tests->len > 0 ? (int)take.assertions
                                              : (int)take.cost.messages;
}

static bool agrees_on(const Sifting *sifting, const Check *check, int variant, GPtrArray *takes) {
    const guint given = takes->len;
    unsigned steps = STEPS_OF_FURTHER_CASE;
    FOR_EACH (const Check, own, sifting->checks) {
        steps = MAX(steps, own->steps);
    }
    const bool agrees = joins(takes, take_once(sifting, check, variant, WATCH_NOTHING, steps));
    g_ptr_array_set_size(takes, (int)given);
    return agrees;
}

static bool is_near(const Check *check) {
    return g_str_has_prefix(check->test->name, FURTHER_PREFIX NEAR_PREFIX);
}

/* Only a variant that misses some is held against this. A base that may not end misses them all. */
static void count_base_misses(const Sifting *sifting) {
    VariantFilter *filter = sifting->filter;
    g_autoptr(GPtrArray) takes = LIST_OF(g_free);
    filter->base_misses = 0;
    FOR_EACH (const Check, check, sifting->further) {
        filter->base_misses +=
            is_near(check) && (filter->may_loop || !agrees_on(sifting, check, 0, takes));
    }
}

/* It gives up once too many near cases differ, or more than for an earlier variant. */
static void seek_evidence(Sifting *sifting, Variant *variant, GPtrArray *takes) {
    const int most =
        variant->failures > 0 ? sifting->filter->near_cases / 4 : sifting->fewest_misses;
    FOR_EACH (const Check, check, sifting->further) {
        const bool agrees = agrees_on(sifting, check, variant->number, takes);
        variant->checks += agrees;
        variant->misses += !agrees;
        variant->near_misses += !agrees && is_near(check);
        if (!agrees && is_near(check)) {
            move_check(sifting->further, check_index, 0);
        }
        if (variant->near_misses > most) {
            return;
        }
    }
    sifting->fewest_misses = variant->failures == 0 ? variant->near_misses : sifting->fewest_misses;
    if (variant->near_misses > 0 && sifting->filter->base_misses < 0) {
        count_base_misses(sifting);
    }
    variant->fits = true;
    variant->passes = variant->failures == 0 && variant->misses == 0;
}

/* The first test is the one that a variant is there to pass, unless it leaves that as it was. */
static bool may_go_on(const Sifting *sifting, const Variant *variant, guint index, Take take) {
    const Check *check = sifting->checks->pdata[index];
    return sifting->filter->forgives_one && variant->failures == 0 && !check->is_watched &&
           !take.cost.overran &&
           (index > 0 ||
            (sifting->further->len > 0 && check->failure != NULL && take.outcome->message != NULL &&
             messages_equal(check->failure, take.outcome->message)));
}

static void try_variant(Sifting *sifting, Variant *variant) {
    g_autoptr(GPtrArray) takes = LIST_OF(g_free);
    FOR_EACH (Check, check, sifting->checks) {
        Take take = take_once(sifting, check, variant->number, WATCH_NOTHING, check->steps);
        const bool is_ahead =
            takes->len > 0 || (check_index == 0 && take.turns > sifting->base_turns);
        if (take.cost.overran && is_ahead && check->chances > 0) {
            check->chances--;
            take = take_patiently(sifting, check, variant->number);
        }
        if (sifting->filter->wants_wording && !has_passed(take)) {
            return;
        }
        if (conclude(sifting, check, variant->number, takes, take)) {
            variant->checks += checks_of(take);
            continue;
        }
        const unsigned turns = MIN(take.turns + has_passed(take), PROGRESS_OF_A_TEST - 1);
        if (variant->failures == 0) {
            variant->progress = check_index > 0 ? (int)(check_index * PROGRESS_OF_A_TEST + turns)
                                                : MAX(0, (int)turns - (int)sifting->base_turns);
        }
        const bool goes_on = may_go_on(sifting, variant, check_index, take);
        if (variant->failures++ == 0 || takes->len > 0) {
            move_check(sifting->checks, check_index, MIN(check_index, 1));
        }
        if (!goes_on) {
            return;
        }
    }
    variant->progress = variant->failures == 0 ? G_MAXINT : variant->progress;
    seek_evidence(sifting, variant, takes);
}

void sift_variants(const Plan *plan, const GPtrArray *tests, Taker *take) {
    VariantFilter *filter = plan->filter;
    g_autoptr(GPtrArray) checks = LIST_OF(g_free);
    g_autoptr(GPtrArray) further = LIST_OF(g_free);
    filter->near_cases = 0;
    FOR_EACH (const struct criterion_test, test, tests) {
        const char *name = rubric_name(test);
        LIST_ADD(g_str_has_prefix(name, FURTHER_PREFIX) ? further : checks, Check, test,
                 names_have(filter->watched, name), .written_leaks = -1, .steps = FEWEST_STEPS,
                 .chances = CHANCES);
        filter->near_cases += g_str_has_prefix(name, FURTHER_PREFIX NEAR_PREFIX);
    }
    filter->cases = (int)further->len;
    Sifting sifting = {plan, filter, take, checks, further, 0, filter->near_cases / 2};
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
