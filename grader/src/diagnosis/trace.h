/* A trace is a table of a student's variables, turn by turn, in one call that fails.
 *
 * trace_points.c makes a copy of the code that tells its values (see host/trace.h), the test is run
 * again on that copy, and trace_table.c lays out what it told. No mark rests on any of it. */
#pragma once

#include "diagnosis/runtime_checks.h"
#include "diagnosis/variable_types.h"
#include "mend/rebuild.h"

typedef struct {
    char *table;     /* It fits a screen. NULL if no code of the question's was seen to run. */
    char *result;    /* What OWN_FUNCTION's call gave, or NULL. */
    Finding *repeat; /* The loop whose turns came back again and again, or NULL. */
} TraceTable;

void trace_table_clear(TraceTable *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TraceTable, trace_table_clear)

/* `failure` is one of the run's Outcomes. With `result_only`, nothing but OWN_FUNCTION is followed,
 * however long it takes. If the copy cannot be built or run, the trace is only empty. */
TraceTable trace_failure(const TestContext *context, const QuestionRecord *built,
                         const TestRun *run, const Outcome *failure, bool result_only);

/* ---- trace_points.c ---- */

/* The variable of OWN_FUNCTION that holds the result of the student's call. */
#define OWN_RESULT "__your_result"

/* Returns the Edits for these ParsedFunctions, and appends to `sites`. A variable's number is its
 * index in `types`. `roots` names the functions whose calls a trace may start with. */
GPtrArray *place_trace_points(const GPtrArray *functions, const GPtrArray *roots,
                              const VariableTypes *types, GPtrArray *sites);

/* ---- trace_table.c ---- */

/* The student's process wrote the log, so it may be any text. `variables` lists TypedVariables. */
TraceTable read_trace(const char *log, const GPtrArray *sites, const GPtrArray *variables);
