/* What a suite is written with. docs/authors.md has examples.
 *
 * A suite is named after its question (part1.q2 is part1_q2). Each test has the student's code in a
 * fresh process of its own, in the sandbox, and under Valgrind unless it says otherwise. The first
 * failure ends a test, as does a crash or a limit in the student's code. Criterion's assertions
 * may be used too. A test is a short-lived process, so nothing that these functions return needs
 * to be freed.
 *
 * The suites and this folder make up the judge, a program that stays outside the sandbox. main.c
 * takes the tests in turn. What a test asks (calls.c, expect.c) goes through its session
 * (session.c) to the student's process (remote.c). What comes back fills the screen (screen.c) and
 * the verdict (verdict.c), along with what Valgrind reports (memcheck.c, explain.c). */
#pragma once

#include "base/picture.h"
#include "host/criterion/ordering.h"
#include "host/protocol.h"

#include <criterion/criterion.h>

/* The judge begins and ends each test by itself. A set-up or teardown may still call these. */
#define judge_begin(...) ((void)0)
static inline void judge_end(void) {
}

/* ---- Settings, to choose before the student's code starts ---- */

/* Loads fixtures/<name>.c ahead of the stand-ins and the student's code. */
void use_fixture(const char *name);
void use_fixture_at(const char *name, const char *place);
#define use_fixture(name) use_fixture_at(name, G_STRLOC)

/* For heavy tests: no Valgrind, and `factor` times the usual processor time. A
 * factor of 0 brings Valgrind back. */
void run_natively(int factor);

/* Fixes EXAM_SEED, the clock and the process id. It is 1 otherwise. */
void set_seed(unsigned seed);

/* From now on, output and drawing are dropped and clicks come by themselves. */
void run_unattended(void);

/* An uninitialised value that is only printed is left for another question to mark. */
void overlook_unset_output(void);

/* The converse: no other memory error counts, since another question marks the same code. */
void overlook_all_but_unset_output(void);

/* A failed assert ends main, with the status 134, instead of failing the test. */
void tolerate_abort(void);

/* Receives what a fixture tells or asks; for a question it appends ints to `reply`. */
typedef void Listener(const int *values, int count, GArray *reply, void *data);
void listen_to_fixtures(Listener *listener, void *data);

/* Ends the student's process, so that the next call starts a fresh one, with a fresh dialogue.
 * The files that it wrote stay until the test ends. */
void restart(void);

/* Runs a part of a test in a process of its own, to learn whether it goes well: for code that two
 * questions share, whose faults only one may charge. Returns NULL, or else what went wrong: a
 * failure, a crash, a limit or a memory error. That leaves no trace in the test's verdict, and the
 * window stays as the part left it. Settings that the part chooses last only until its end. */
const char *try_part(void (*part)(void *data), void *data);

/* ---- Arguments ---- */

typedef struct {
    Argument wire;
    const void *content;
    const char *label; /* How a message shows it; NULL shows its values. */
    bool is_text;
} Arg;

/* For a parameter of any integer type. */
Arg INT(long long value);
Arg DOUBLE(double value);
Arg STRING(const char *text);
#define INTS(...) ints((const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))
Arg ints(const int *values, int count);

/* A pointer to `count` uninitialised ints, for the function to fill. */
Arg unset_ints(int count, const char *label);

/* The same array, placed so that reading past its end crashes even without Valgrind. */
Arg fenced(Arg array);

/* The array as the member of a struct. `layout` names two ints that a probe defines: the size of
 * the student's struct, and the member's offset in it. */
Arg pointer_to_struct(Arg member, const char *layout);
Arg struct_value(Arg member, const char *layout);

Arg labelled(Arg arg, const char *label);

/* ---- Calls ---- */

typedef struct {
    const char *name;
    ReturnType returns;
    const Arg *args;
    int arg_count;
    int length; /* Of the array that it returns. */
    bool more_follow;
    bool input_ended;
    Return outcome;
    const int *array;
    const void *after[MAX_ARGUMENTS];
    const char *place; /* In the suite. */
    int number;        /* Among the calls of its test, from 1. */
    const char *label; /* How a message shows it; NULL shows its name and arguments. */
} Result;

#define ARG_LIST(...) (const Arg[]){__VA_ARGS__}, sizeof((const Arg[]){__VA_ARGS__}) / sizeof(Arg)
#define CALL(returns, length, name, ...)                                                           \
    ((Result){name, returns, ARG_LIST(__VA_ARGS__), length, .place = G_STRLOC})

/* Each fails the test if the function waits for input or a click, or does not return. A call
 * whose types are not the reference's stops the teacher: see marshalling.h. */
#define call_void(name, ...) make_call(CALL(RETURNS_VOID, 0, name, __VA_ARGS__))
#define call_bool(name, ...) make_call(CALL(RETURNS_BOOL, 0, name, __VA_ARGS__))
#define call_int(name, ...) make_call(CALL(RETURNS_INT, 0, name, __VA_ARGS__))
#define call_double(name, ...) make_call(CALL(RETURNS_DOUBLE, 0, name, __VA_ARGS__))
/* For a function that returns `length` ints from malloc. */
#define call_ints(length, name, ...) make_call(CALL(RETURNS_ARRAY, length, name, __VA_ARGS__))
Result make_call(Result call);

/* Makes many calls, much faster than one by one, and completes each Result in place. Each is
 * prepared as keep_call(CALL(...)), which makes its arguments outlive their block. */
Result keep_call(Result call);
void make_calls(Result *calls, int count);

/* The first `length` ints of a global variable. */
const int *read_ints(const char *name, int length);
const int *read_ints_at(const char *name, int length, const char *place);
#define read_ints(name, length) read_ints_at(name, length, G_STRLOC)

/* Each fails the test if the value is uninitialised, or the array is not a new one of that length.
 */
bool bool_of(Result result);
int int_of(Result result);
double double_of(Result result);
const int *ints_of(Result result);

/* What the call left in the array or struct member that argument `index` points to. */
const int *ints_after(Result result, int index);

/* ---- Conversations ---- */

typedef enum { WAITS_FOR_INPUT, WAITS_FOR_CLICK, FINISHED } Turn;

/* Each lets the student's code run until it waits or finishes. Only main may finish by exit(). */
#define begin_void(name, ...) begin_call(CALL(RETURNS_VOID, 0, name, __VA_ARGS__))
#define begin_bool(name, ...) begin_call(CALL(RETURNS_BOOL, 0, name, __VA_ARGS__))
#define begin_int(name, ...) begin_call(CALL(RETURNS_INT, 0, name, __VA_ARGS__))
Turn begin_call(Result call);
Turn begin_main(void);
Turn type_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
Turn type_text(const char *text); /* As it is; "" cuts the input short, which excuses leaks. */
Turn end_input(void);             /* The end that the program was told to expect: leaks count. */
Turn click_at(int x, int y);

/* The call that was begun last; it has its outcome once it has FINISHED. */
Result last_call(void);

/* Since the last call, line or click: what was printed on stdout; and all that was said, on either
 * stream or in the window, without colour codes. */
const char *new_output(void);
const char *new_text(void);

/* The window as it is now, and how many shapes and texts it has received. */
Picture *window(void);
guint64 drawing_count(void);

/* ---- Verdicts ---- */

G_GNUC_NORETURN void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The test fails, but keeps this share of its credit, from 0 to 1. */
#define fail_partly(share, ...) (note_share(share), fail(__VA_ARGS__))
void note_share(double share);

/* A question whose tests all fail in this way reads "to do". */
#define fail_unanswered(...) (note_unanswered(), fail(__VA_ARGS__))
void note_unanswered(void);

/* Puts the submission in the teacher's review queue. */
void ask_for_review(const char *reason);

/* Advice to go with a failure from here on; NULL withdraws it. */
void hint(const char *advice);

void expect_bool(Result result, bool expected);
void expect_int(Result result, int expected);
void expect_double(Result result, double expected, double tolerance);
void expect_ints(Result result, const int *expected);
void expect_unchanged(Result result, int index);

/* For a definition: its probe compiled. */
void expect_probe(void);

/* Runs main on the case of this name (see docs/reference.md), and checks all that it expects. */
void expect_recorded_output(const char *name);

/* The grader writes one of these for each case. The rubric knows it by the case's name. */
#define RecordedTest(suite, id, name)                                                              \
    Test(suite, id, .description = "the case " name, .data = name) {                               \
        expect_recorded_output(name);                                                              \
    }

/* As messages show them: `over({0, 3}, 2)` and `{0, 3}`. */
const char *show_call(Result result);
const char *show_ints(const int *values, int count);

/* To go with a failure: the window beside what it should show, and the two as text. */
void attach_pictures(Picture *expected);
void attach_grids(const char *grids);

/* For a text question: the student's file, and a part of it to show to the teacher. */
const char *answer_text(void);
void show_to_teacher(const char *answer);

/* False when students mark their own work, where a message must not give an answer away. */
bool may_reveal_answers(void);

/* Test(suite, name, .data = FOR_PRACTICE) earns nothing, and runs only for `make try Q=...`. What
 * it passes to show_practice is printed. It gets what was typed after ARGS=, and the INPUT= file or
 * "". */
#define FOR_PRACTICE ((char *)"(practice)")
const char *practice_words(void);
const char *practice_input(void);
void show_practice(const char *text);
