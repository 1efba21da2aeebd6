#include "host/criterion/runner.h"

#include "host/case.h"
#include "host/channel.h"
#include "host/criterion/assertions.h"
#include "host/criterion/heap.h"
#include "host/criterion/news.h"

#include <criterion/internal/ordered-set.h>
#include <criterion/parameterized.h>
#include <criterion/theories.h>
#include <dlfcn.h>
#include <ffi.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/time.h>
#include <time.h>
#include <valgrind/valgrind.h>

typedef struct criterion_test_extra_data RunnerOptions;

/* Suites know these two by Criterion's names, as constants. */
const struct criterion_test *this_test __asm__("criterion_current_test");
const struct criterion_suite *this_suite __asm__("criterion_current_suite");
struct criterion_options criterion_options;

static struct {
    Order order;
    const Contents *contents;
    struct criterion_test_params parameters;
    jmp_buf next_combination;
    bool is_in_theory;
} run;

/* ---- Finding tests ---- */

static const struct criterion_suite *suite_of(const Contents *contents,
                                              const struct criterion_test *test) {
    static RunnerOptions no_options;
    static struct criterion_suite undeclared = {.data = &no_options};
    for (const struct criterion_suite **suite = contents->suites; suite < contents->suites_end;
         suite++) {
        if (*suite != NULL && strcmp((*suite)->name, test->category) == 0) {
            return *suite;
        }
    }
    undeclared.name = test->category;
    return &undeclared;
}

static double time_limit(void) {
    return this_test->data->timeout > 0 ? this_test->data->timeout : this_suite->data->timeout;
}

static void print_test(void) {
    const RunnerOptions *options = this_test->data;
    printf("%s\t%s\t%s\t%u\t%d\t%d\t%d\t%g\t", this_test->category, this_test->name, options->file_,
           options->line_, options->signal, options->exit_code,
           options->disabled || this_suite->data->disabled, time_limit());
    for (const char *letter = options->description; letter != NULL && *letter != '\0'; letter++) {
        putchar(*letter == '\n' ? ' ' : *letter);
    }
    putchar('\n');
}

bool list_plain_tests(const char *path) {
    void *suites = dlopen(path, RTLD_NOW);
    const Contents *contents = suites != NULL ? dlsym(suites, CONTENTS) : NULL;
    if (contents == NULL) {
        fprintf(stderr, "%s\n", dlerror());
        return false;
    }
    for (const struct criterion_test **test = contents->tests; test < contents->tests_end; test++) {
        if (*test != NULL) {
            this_test = *test;
            this_suite = suite_of(contents, *test);
            print_test();
        }
    }
    return true;
}

static void choose_test(const Contents *contents) {
    for (const struct criterion_test **test = contents->tests; test < contents->tests_end; test++) {
        if (*test != NULL && strcmp((*test)->data->identifier_, run.order.test) == 0) {
            this_test = *test;
            this_suite = suite_of(contents, *test);
            return;
        }
    }
    end_with_news(NEWS_UNFIT, 0, "");
}

/* ---- The stages, which the Test macro calls in turn ---- */

static void call_if_any(void (*function)(void)) {
    if (function != NULL) {
        function();
    }
}

typedef enum { BEFORE_ALL, BEFORE_SUITE, BEFORE_INIT, BEFORE_TEST } HookKind;

static void run_hooks(HookKind kind, const void *about) {
    for (const ReportHookFunction *hook = run.contents->hooks[kind].first;
         hook < run.contents->hooks[kind].end; hook++) {
        if (*hook != NULL) {
            (*hook)(about);
        }
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void criterion_internal_test_setup(void) {
    static struct criterion_ordered_set no_others;
    run_hooks(BEFORE_ALL, &(struct criterion_test_set){&no_others, 1});
    run_hooks(BEFORE_SUITE, &(struct criterion_suite_set){*this_suite, &no_others});
    run_hooks(BEFORE_INIT, this_test);
    call_if_any(this_suite->data->init);
    call_if_any(this_test->data->init);
    run_hooks(BEFORE_TEST, this_test);
}

void criterion_internal_test_main(void (*body)(void)) {
    const struct criterion_test_params *list = &run.parameters;
    tell_news(NEWS_BODY, list->length, "");
    watch_frame_of(body);
    if (this_test->data->param_ == NULL) {
        body();
    } else if (run.order.parameter < list->length) {
        ((void (*)(void *))body)((char *)list->params + run.order.parameter * list->size);
    }
    fail_if_doubtful();
}

void criterion_internal_test_teardown(void) {
    tell_news(NEWS_TEARDOWN, 0, "");
    call_if_any(this_test->data->fini);
    call_if_any(this_suite->data->fini);
}

/* Only processor time counts against a .timeout, and sleep: neither depends on the load. */
static void start_timer(void) {
    const long limit = (long)(time_limit() * CLOCKS_PER_SEC);
    if (limit > 0 && !RUNNING_ON_VALGRIND) {
        setitimer(ITIMER_PROF,
                  &(struct itimerval){.it_value = {limit / CLOCKS_PER_SEC, limit % CLOCKS_PER_SEC}},
                  NULL);
    }
}

void run_plain_test(const Contents *contents) {
    while (channel_receive().type == PACKET_SETUP) {
        stage_receive();
    }
    channel_take(&run.order, sizeof run.order);
    run.contents = contents;
    choose_test(contents);
    if (this_test->data->param_ != NULL) {
        run.parameters = this_test->data->param_();
    }
    watch_heap(&run.order, __builtin_frame_address(0));
    const clock_t start = clock();
    start_timer();
    this_test->test();
    if (time_limit() > 0 && (double)(clock() - start) / CLOCKS_PER_SEC > time_limit()) {
        end_with_news(NEWS_TOO_LONG, 0, "");
    }
    if (run.parameters.cleanup != NULL) {
        run.parameters.cleanup(&run.parameters);
    }
    tell_news(NEWS_END, count_held_blocks(), "");
}

/* ---- Theories ---- */

/* Criterion knows a type only by its name and its size. */
static ffi_type *type_of_points(const struct criterion_datapoints *points) {
    const bool is_real = strchr(points->name, '*') == NULL &&
                         (strstr(points->name, "float") || strstr(points->name, "double"));
    const bool is_unsigned = *points->name == 'u';
    switch (points->size) {
    case 1:
        return is_unsigned ? &ffi_type_uint8 : &ffi_type_sint8;
    case 2:
        return is_unsigned ? &ffi_type_uint16 : &ffi_type_sint16;
    case 4:
        return is_real ? &ffi_type_float : is_unsigned ? &ffi_type_uint32 : &ffi_type_sint32;
    case 8:
        return is_real ? &ffi_type_double : is_unsigned ? &ffi_type_uint64 : &ffi_type_sint64;
    default:
        if (!is_real) {
            criterion_test_die("a Theory takes numbers and pointers, not a %s", points->name);
        }
        return &ffi_type_longdouble;
    }
}

/* Counts through the combinations, the first parameter fastest. False after the last. */
static bool advance(const struct criterion_datapoints *points, size_t count, void **arguments) {
    for (size_t i = 0; i < count; i++) {
        arguments[i] = (char *)arguments[i] + points[i].size;
        if (arguments[i] != (char *)points[i].arr + points[i].len * points[i].size) {
            return true;
        }
        arguments[i] = points[i].arr;
    }
    return false;
}

static void try_combination(ffi_cif *interface, void (*body)(void), void **arguments) {
    if (setjmp(run.next_combination) == 0) {
        ffi_call(interface, body, NULL, arguments);
    }
}

void cr_theory_main(struct criterion_datapoints *points, size_t count, void (*body)(void)) {
    ffi_type *types[count];
    void *arguments[count];
    for (size_t i = 0; i < count; i++) {
        types[i] = type_of_points(&points[i]);
        arguments[i] = points[i].arr;
    }
    ffi_cif interface;
    ffi_prep_cif(&interface, FFI_DEFAULT_ABI, count, &ffi_type_void, types);
    run.is_in_theory = true;
    show_on_failure(points, count, arguments);
    do {
        try_combination(&interface, body, arguments);
    } while (advance(points, count, arguments));
    show_on_failure(NULL, 0, NULL);
    run.is_in_theory = false;
}

void __asan_handle_no_return(void);

void cr_theory_abort(void) {
    if (!run.is_in_theory) {
        criterion_test_die("cr_assume is for a Theory");
    }
    __asan_handle_no_return();
    longjmp(run.next_combination, 1);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
