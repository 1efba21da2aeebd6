/* Runs jobs in parallel, each in a process of its own, so that none can harm the others. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Runs in the worker. Returns its answer, floating, or NULL with an error. */
typedef GVariant *Job(int index, void *data, GError **error);

/* Runs in the caller, as each job ends, with its `answer` or else the cause of its `failure`.
 * Returning false stops the pool. */
typedef bool JobDone(int index, GVariant *answer, const char *failure, void *data, GError **error);

/* Fails if `done` does, or on Ctrl-C; either way no worker is left. */
bool pool_run(int count, int workers, Job *job, JobDone *done, void *data, GError **error);

/* Whether pool_run failed because the user stopped it. */
bool is_interruption(const GError *error);

/* In a job: a number below `workers` that no other running job has. */
int pool_worker_number(void);

/* Those that this process may use. */
int count_cores(void);
