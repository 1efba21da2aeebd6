/* What the grader and the judge exchange, as files in the judge's working folder. */
#pragma once

/* From the grader:
 *   suites           by suite name: library, stand_ins (a path), probe, text, cases (a folder),
 *                    compare, tolerance
 *   fixtures         the folder of the compiled fixtures
 *   check_memory, reveal_answers, cpu_seconds, wall_seconds */
#define PLAN_FILE "plan.json"

/* From the judge, a line of JSON for each test: a case as docs/results.md has it, with `suite`,
 * `unanswered` and `review` (see judge.h); and
 * `slow` if it ran out of time under Valgrind, or `fault` if the grader itself failed. A second
 * line, with `criterion`, holds what Criterion itself has against a test. */
#define OUTCOMES_FILE "outcomes.jsonl"

/* Holds a file for each suite that has had a timeout, whose other tests are then skipped. */
#define TIMEOUTS_FOLDER "timeouts"

#define CHECKED_SOCKET "checked.socket"
#define NATIVE_SOCKET "native.socket"
#define MEMCHECK_FILE "memcheck.xml"
