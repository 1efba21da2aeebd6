#include "judge/variant_filter.h"

#include "base/list.h"
#include "support/support.h"

enum { RIGHT = 3, WORK = 100 };

static int stalls;

/* Only one variant passes. The first runs out of time, as often as the machine stalls. */
static Take take_with_stalls(const struct criterion_test *test G_GNUC_UNUSED, Take wanted) {
    static Outcome passed = {.status = OUTCOME_PASSED};
    static Outcome failed = {.status = OUTCOME_FAILED};
    wanted.outcome = wanted.variant == RIGHT ? &passed : &failed;
    wanted.cost = (Cost){.processes = 1, .timeouts = wanted.variant == 1 && stalls-- > 0};
    return wanted;
}

static bool finds_the_right_one(int count) {
    struct criterion_test_extra_data options = {0};
    struct criterion_test test = {.name = "one", .data = &options};
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_autoptr(GPtrArray) suites = g_ptr_array_new();
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(VariantFilter) filter = variant_filter_new();
    SuitePlan suite = {.plain_tests = none};
    g_ptr_array_add(tests, &test);
    g_ptr_array_add(suites, &suite);
    for (int number = 1; number <= RIGHT; number++) {
        LIST_ADD(filter->variants, Variant, .number = number);
    }
    filter->work = WORK;
    stalls = count;
    sift_variants(&(Plan){.suites = suites, .filter = filter}, tests, take_with_stalls);
    return ((const Variant *)filter->variants->pdata[RIGHT - 1])->passes;
}

Test(variant_filter, one_stall_does_not_end_the_search) {
    cr_assert(finds_the_right_one(1));
}

Test(variant_filter, a_timeout_that_repeats_is_paid_for) {
    cr_assert_not(finds_the_right_one(2));
}
