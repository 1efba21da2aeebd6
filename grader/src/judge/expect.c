/* Checks on what a call gave back. */
#include "judge/suite_fault.h"
#include "judge/verdict.h"

#include <math.h>

#define mismatch(...) (current_take()->watch == WATCH_MEMORY_ONLY ? (void)0 : fail(__VA_ARGS__))

static void require_sound(Result result) {
    const bool is_array = result.returns == RETURNS_ARRAY;
    switch (result.outcome.state) {
    case VALUE_SOUND:
        return;
    case VALUE_NULL:
        diagnose("The array must come from malloc: a local one is gone when the function returns.");
        fail("%s returned NULL, expected an array of %d cells", show_call(result), result.length);
    case VALUE_IS_ARGUMENT:
        diagnose("Allocate a new array for the result.");
        fail("%s returned one of its arguments, expected a new array", show_call(result));
    case VALUE_UNREADABLE:
        diagnose(
            "malloc counts bytes: ask for the number of cells times sizeof(int). The array must "
            "not be local, or already freed.");
        fail("%s returned an address where there is no array of %d cells", show_call(result),
             result.length);
    default:
        diagnose(is_array
                     ? "malloc leaves the cells unset: give each one a value."
                     : "Give each variable a value before it is used, and return on every path.");
        fail("%s returned %s that was never initialised", show_call(result),
             is_array ? "an array with a cell" : "a value");
    }
}

/* A helper may well look at a result that it then leaves unused. */
static void suspect_unless(bool matches, Result result, const char *type) {
    if (!matches) {
        suspect_misuse(result.place,
                       g_strdup_printf("the test takes the result of %s for %s, but its call asks "
                                       "for another type: make the two agree",
                                       result.name, type));
    }
}

bool bool_of(Result result) {
    return int_of(result) != 0;
}

int int_of(Result result) {
    suspect_unless(result.returns == RETURNS_INT || result.returns == RETURNS_BOOL ||
                       result.returns == RETURNS_STATUS,
                   result, "an integer");
    require_sound(result);
    return result.outcome.integer;
}

double double_of(Result result) {
    suspect_unless(result.returns == RETURNS_DOUBLE, result, "a double");
    require_sound(result);
    return result.outcome.real;
}

const int *ints_of(Result result) {
    require_sound(result);
    return result.array;
}

const int *ints_after(Result result, int index) {
    if (result.outcome.unset_arguments & (1U << index)) {
        const char *label = result.args[index].label;
        fail("%s leaves %s, or a part of it, without a value", show_call(result),
             label ? label : "an array");
    }
    return result.after[index];
}

void expect_bool(Result result, bool expected) {
    if (bool_of(result) != expected) {
        mismatch("%s returned %s, expected %s", show_call(result), expected ? "false" : "true",
                 expected ? "true" : "false");
    }
}

void expect_int(Result result, int expected) {
    if (int_of(result) != expected) {
        mismatch("%s returned %d, expected %d", show_call(result), int_of(result), expected);
    }
}

void expect_double(Result result, double expected, double tolerance) {
    if (!(fabs(double_of(result) - expected) <= tolerance)) {
        mismatch("%s returned %.15g, expected %.15g", show_call(result), double_of(result),
                 expected);
    }
}

void expect_ints(Result result, const int *expected) {
    if (result.length > 0 && memcmp(ints_of(result), expected, result.length * sizeof(int)) != 0) {
        mismatch("%s returned %s, expected %s", show_call(result),
                 show_ints(result.array, result.length), show_ints(expected, result.length));
    }
}

void expect_unchanged(Result result, int index) {
    const Arg *arg = &result.args[index];
    if (arg->wire.size > 0 &&
        memcmp(ints_after(result, index), arg->content, arg->wire.size) != 0) {
        fail("%s changed its argument %d to %s, and should leave it alone", show_call(result),
             index + 1, show_ints(result.after[index], arg->wire.size / sizeof(int)));
    }
}

void expect_probe(void) {
    const SuitePlan *suite = current_take()->suite;
    if (!suite->has_probe) {
        give_up("expect_probe is for questions of `kind = definition`");
    }
    if (suite->probe_complaint != NULL) {
        fail("%s", suite->probe_complaint->text);
    }
}
