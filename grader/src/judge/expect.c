/* Checks on what a call gave back. */
#include "judge/suite_fault.h"
#include "judge/verdict.h"

#include <math.h>

static void mismatch(Result result, const char *actual, const char *expected) {
    if (current_take()->watch != WATCH_MEMORY_ONLY) {
        fail_with(MSG_RETURNED_OTHER, show_call(result), actual, expected);
    }
}

static void require_sound(Result result) {
    const bool is_array = result.returns == RETURNS_ARRAY;
    switch (result.outcome.state) {
    case VALUE_SOUND:
        return;
    case VALUE_NULL:
        diagnose(MSG_TRY_MALLOC);
        fail_with(MSG_RETURNED_NULL, show_call(result), DIGITS(result.length));
    case VALUE_IS_ARGUMENT:
        diagnose(MSG_TRY_NEW_ARRAY);
        fail_with(MSG_RETURNED_ARGUMENT, show_call(result));
    case VALUE_UNREADABLE:
        diagnose(MSG_TRY_SIZEOF);
        fail_with(MSG_RETURNED_NO_ARRAY, show_call(result), DIGITS(result.length));
    default:
        diagnose(is_array ? MSG_TRY_SETTING_CELLS : MSG_TRY_SETTING_VALUES);
        fail_with(is_array ? MSG_RETURNED_UNSET_CELL : MSG_RETURNED_UNSET, show_call(result));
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
        fail("%s", label != NULL ? WORDS(MSG_LEAVES_UNSET, show_call(result), label)
                                 : WORDS(MSG_LEAVES_ARRAY_UNSET, show_call(result)));
    }
    return result.after[index];
}

void expect_bool(Result result, bool expected) {
    if (bool_of(result) != expected) {
        mismatch(result, expected ? "false" : "true", expected ? "true" : "false");
    }
}

void expect_int(Result result, int expected) {
    if (int_of(result) != expected) {
        mismatch(result, DIGITS(int_of(result)), DIGITS(expected));
    }
}

void expect_double(Result result, double expected, double tolerance) {
    if (!(fabs(double_of(result) - expected) <= tolerance)) {
        mismatch(result, g_strdup_printf("%.15g", double_of(result)),
                 g_strdup_printf("%.15g", expected));
    }
}

void expect_ints(Result result, const int *expected) {
    if (result.length > 0 && memcmp(ints_of(result), expected, result.length * sizeof(int)) != 0) {
        mismatch(result, show_ints(result.array, result.length),
                 show_ints(expected, result.length));
    }
}

void expect_unchanged(Result result, int index) {
    const Arg *arg = &result.args[index];
    if (arg->wire.size > 0 &&
        memcmp(ints_after(result, index), arg->content, arg->wire.size) != 0) {
        fail_with(MSG_CHANGED_ARGUMENT, show_call(result), DIGITS(index + 1),
                  show_ints(result.after[index], arg->wire.size / sizeof(int)));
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
