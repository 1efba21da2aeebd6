/* Arguments, and how messages show them. */
#include "judge/judge.h"
#include "judge/verdict.h"

Arg INT(long long value) {
    return (Arg){.wire = {ARGUMENT_INT, .integer = value}};
}

Arg DOUBLE(double value) {
    return (Arg){.wire = {ARGUMENT_DOUBLE, .real = value}};
}

static Arg pointer_to(const void *content, size_t size, const char *label) {
    return (Arg){{ARGUMENT_POINTER, content != NULL, size, .block_size = size},
                 g_memdup2(content, size),
                 .label = label};
}

Arg STRING(const char *text) {
    g_autofree char *escaped = g_strescape(text, NULL);
    Arg arg = pointer_to(text, strlen(text) + 1, g_strdup_printf("\"%s\"", escaped));
    arg.is_text = true;
    return arg;
}

Arg ints(const int *values, int count) {
    return pointer_to(values, count * sizeof(int), NULL);
}

Arg unset_ints(int count, const char *label) {
    return pointer_to(NULL, count * sizeof(int), label);
}

Arg fenced(Arg array) {
    array.wire.kind = ARGUMENT_FENCED;
    return array;
}

Arg labelled(Arg arg, const char *label) {
    arg.label = label;
    return arg;
}

const char *show_ints(const int *values, int count) {
    GString *text = g_string_new("{");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, i > 0 ? ", %d" : "%d", values[i]);
    }
    return g_string_free(g_string_append_c(text, '}'), FALSE);
}

static const char *show_argument(const Arg *arg) {
    if (arg->label != NULL) {
        return arg->label;
    }
    if (arg->wire.kind == ARGUMENT_INT) {
        return g_strdup_printf("%" G_GINT64_FORMAT, arg->wire.integer);
    }
    if (arg->wire.kind == ARGUMENT_DOUBLE) {
        return g_strdup_printf("%.15g", arg->wire.real);
    }
    return show_ints(arg->content, arg->wire.size / sizeof(int));
}

const char *show_call(Result result) {
    if (result.label != NULL) {
        return result.label;
    }
    if (result.returns == RETURNS_STATUS || result.returns == RETURNS_VARIABLE) {
        return result.returns == RETURNS_STATUS ? "the program" : result.name;
    }
    GString *text = g_string_new(result.name);
    g_string_append_c(text, '(');
    for (int i = 0; i < result.arg_count; i++) {
        g_string_append_printf(text, i > 0 ? ", %s" : "%s", show_argument(&result.args[i]));
    }
    note_named_call(result.number, g_string_append_c(text, ')')->str);
    return g_string_free(text, FALSE);
}
