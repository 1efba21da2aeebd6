#include "judge/marshalling.h"

#include "base/list.h"
#include "judge/session.h"
#include "judge/suite_fault.h"
#include "judge/verdict.h"

#define PLAIN_SUITE "test it in a plain Criterion suite, which carries any type"

/* A loaded fixture's, as for the host; or else that of the exam's files, if only one has it. */
static const Signature *signature_of(const char *name) {
    const Signature *found = NULL;
    int count = 0;
    FOR_EACH (const Signature, signature, exam_signatures()) {
        if (!g_str_equal(signature->name, name)) {
            continue;
        }
        if (signature->fixture == NULL) {
            found = signature;
            count++;
        } else if (session_has_fixture(signature->fixture)) {
            return signature;
        }
    }
    return count == 1 ? found : NULL;
}

/* ---- Whether a type can be carried ---- */

typedef enum {
    FITS,
    DOUBTFUL, /* A suite may mean it, with a cast. It is a misuse if the reference fails the test.
               */
    MISFITS,
} Fit;

static bool is_integer(const CType *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_SIZE;
}

static bool holds_ints(const CType *type) {
    return (is_integer(type) && type->size == sizeof(int)) || type->kind == TYPE_VOID ||
           type->kind == TYPE_STRUCT;
}

static bool is_carried_integer(const CType *type) {
    return !type->is_pointer && is_integer(type) &&
           (type->size <= (int)sizeof(int) || type->kind == TYPE_SIZE);
}

static bool is_double(const CType *type) {
    return !type->is_pointer && type->kind == TYPE_REAL && type->size == sizeof(double);
}

/* As a signed or as an unsigned number. */
static bool is_in_range(gint64 value, int size) {
    return size >= (int)sizeof value ||
           (value >= -((gint64)1 << (8 * size - 1)) && value < (gint64)1 << 8 * size);
}

static Fit fit_of_result(ReturnType returns, const CType *type) {
    switch (returns) {
    case RETURNS_VOID: /* A struct may come back through an argument that is not written. */
        return !type->is_pointer && type->kind == TYPE_STRUCT ? DOUBTFUL : FITS;
    case RETURNS_BOOL:
    case RETURNS_INT:
        return is_carried_integer(type) ? FITS : MISFITS;
    case RETURNS_DOUBLE:
        return is_double(type) ? FITS : MISFITS;
    case RETURNS_ARRAY:
        return !type->is_pointer ? MISFITS : holds_ints(type) ? FITS : DOUBTFUL;
    default:
        return type->is_pointer || type->size > (int)sizeof(int) ? MISFITS
               : holds_ints(type)                                ? FITS
                                                                 : DOUBTFUL;
    }
}

/* Outside the check of the exam, a value that does not fit may have come from the student's code.
 */
static Fit fit_of_integer(gint64 value, const CType *type) {
    if (type->is_pointer) {
        return value == 0 ? FITS : MISFITS;
    }
    if (!is_integer(type)) {
        return type->kind == TYPE_STRUCT ? DOUBTFUL : MISFITS;
    }
    const bool fits =
        type->kind == TYPE_BOOL ? value == 0 || value == 1 : is_in_range(value, type->size);
    return fits || !is_exam_check() ? FITS : MISFITS;
}

static Fit fit_of_argument(const Arg *arg, const CType *type) {
    switch (arg->wire.kind) {
    case ARGUMENT_INT:
        return fit_of_integer(arg->wire.integer, type);
    case ARGUMENT_DOUBLE:
        return is_double(type) ? FITS : MISFITS;
    case ARGUMENT_STRUCT: /* Nothing here knows its members. */
        return !type->is_pointer && type->kind == TYPE_STRUCT ? FITS : MISFITS;
    default:
        if (!type->is_pointer || (type->size > 0 && arg->wire.block_size % type->size != 0)) {
            return MISFITS;
        }
        return (arg->is_text ? type->size == 1 || type->kind == TYPE_VOID : holds_ints(type))
                   ? FITS
                   : DOUBTFUL;
    }
}

/* ---- What the teacher is told ---- */

static void object(Fit fit, const Result *call, const Signature *signature, const char *complaint) {
    const char *text = g_strdup_printf("%s declares `%s`, %s",
                                       signature->fixture != NULL ? "the fixture" : "the reference",
                                       signature_text(signature), complaint);
    if (fit == MISFITS) {
        misuse(call->place, "%s", text);
    }
    suspect_misuse(call->place, text);
}

static const char *remedy_for_result(const CType *type) {
    return is_carried_integer(type)                                   ? "use call_int or call_bool"
           : is_double(type)                                          ? "use call_double"
           : type->is_pointer && holds_ints(type) && is_integer(type) ? "use call_ints"
           : type->kind == TYPE_VOID && !type->is_pointer             ? "use call_void"
                                                                      : PLAIN_SUITE;
}

static const char *remedy_for_argument(const Arg *arg, const CType *type) {
    if (!type->is_pointer && is_integer(type)) {
        return arg->wire.kind == ARGUMENT_INT ? "pass a value that fits it" : "use INT";
    }
    return is_double(type)                          ? "use DOUBLE"
           : !type->is_pointer || !is_integer(type) ? PLAIN_SUITE
           : type->size == 1                        ? "use STRING"
           : type->size == sizeof(int)              ? "use INTS"
                                                    : PLAIN_SUITE;
}

static void check_result(const Result *call, const Signature *signature) {
    static const char *const ways[] = {
        [RETURNS_VOID] = "call_void",  [RETURNS_BOOL] = "call_bool",
        [RETURNS_INT] = "call_int",    [RETURNS_DOUBLE] = "call_double",
        [RETURNS_ARRAY] = "call_ints", [RETURNS_VARIABLE] = "read_ints"};
    const bool is_read = call->returns == RETURNS_VARIABLE;
    if (signature->is_function == is_read) {
        object(MISFITS, call, signature,
               is_read ? "which is no variable: call it" : "which is no function: use read_ints");
    }
    const Fit fit = fit_of_result(call->returns, &signature->type);
    if (fit != FITS) {
        object(fit, call, signature,
               g_strdup_printf("and %s cannot carry the type `%s`: %s", ways[call->returns],
                               signature->type.spelling,
                               is_read ? PLAIN_SUITE : remedy_for_result(&signature->type)));
    }
}

static void check_arguments(const Result *call, const Signature *signature) {
    const int count = (int)signature->parameters->len;
    if (call->arg_count < count || (call->arg_count > count && !signature->is_variadic)) {
        object(MISFITS, call, signature,
               g_strdup_printf("but the test passes %d argument%s: pass %d", call->arg_count,
                               call->arg_count == 1 ? "" : "s", count));
    }
    FOR_EACH (const CType, type, signature->parameters) {
        const Arg *arg = &call->args[type_index];
        const Fit fit = fit_of_argument(arg, type);
        if (fit != FITS) {
            object(fit, call, signature,
                   g_strdup_printf("and argument %u is not of the type `%s`: %s", type_index + 1,
                                   type->spelling, remedy_for_argument(arg, type)));
        }
    }
}

/* ---- Integers of any width that fits ---- */

/* NULL unless the call asks for an integer, and the function is known to return one. */
static const CType *integer_result(const Result *call) {
    const bool asks = call->returns == RETURNS_BOOL || call->returns == RETURNS_INT;
    const Signature *signature = asks ? signature_of(call->name) : NULL;
    return signature != NULL && is_carried_integer(&signature->type) ? &signature->type : NULL;
}

ReturnType check_types(const Result *call) {
    if (call->arg_count > MAX_ARGUMENTS) {
        misuse(call->place, "a call has at most %d arguments: " PLAIN_SUITE, MAX_ARGUMENTS);
    }
    const Signature *signature = call->returns != RETURNS_STATUS ? signature_of(call->name) : NULL;
    if (signature != NULL && !signature->is_from_template) {
        check_result(call, signature);
        check_arguments(call, signature);
    }
    const CType *type = integer_result(call);
    return type == NULL                     ? call->returns
           : type->size == 1                ? RETURNS_BOOL
           : type->size <= (int)sizeof(int) ? RETURNS_INT
                                            : RETURNS_LONG;
}

void fit_result(Result *call) {
    const CType *type = integer_result(call);
    if (type == NULL || call->outcome.state != VALUE_SOUND) {
        return;
    }
    const gint64 value = call->outcome.wide;
    if (type->size < (int)sizeof(int)) {
        const gint64 range = (gint64)1 << 8 * type->size;
        const gint64 low = value & (range - 1);
        call->outcome.integer =
            (int)(type->kind == TYPE_SIGNED && low >= range / 2 ? low - range : low);
    } else if (call->returns == RETURNS_BOOL) {
        call->outcome.integer = value != 0;
    } else if (!is_in_range(value, sizeof(int)) && is_exam_check()) {
        misuse(call->place, "%s returns more than call_int can carry: " PLAIN_SUITE,
               show_call(*call));
    } else if (!is_in_range(value, sizeof(int))) {
        fail_with(MSG_RETURNED_TOO_MUCH, show_call(*call),
                  g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)value));
    }
}
