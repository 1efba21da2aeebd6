#include "sandbox/pool.h"

#include "base/error.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t pid; /* 0 if the place is free. */
    int index;
    FILE *reply;
} Worker;

typedef struct {
    Job *job;
    JobDone *done;
    void *data;
    Worker *workers;
    int size;
    int running;
    sigset_t awaited;
    sigset_t usual_mask;
} Pool;

static GQuark interruption(void) {
    return g_quark_from_static_string("examiner-interruption");
}

bool is_interruption(const GError *error) {
    return g_error_matches(error, interruption(), 0);
}

int count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : (int)g_get_num_processors();
}

static int worker_number;

int pool_worker_number(void) {
    return worker_number;
}

static G_GNUC_NORETURN void work(const Pool *pool, const Worker *worker, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(1);
    }
    setpgid(0, 0); /* Ctrl-C goes to the caller alone, which then stops the workers. */
    worker_number = (int)(worker - pool->workers);
    g_autoptr(GError) error = NULL;
    GVariant *answer = pool->job(worker->index, pool->data, &error);
    GVariant *reply = g_variant_new("(^aymv)", error != NULL ? error->message : "", answer);
    _exit(fwrite(g_variant_get_data(reply), g_variant_get_size(reply), 1, worker->reply) != 1 ||
          fflush(worker->reply) != 0);
}

static bool start_worker(Pool *pool, int index, GError **error) {
    Worker *worker = pool->workers;
    while (worker->pid != 0) {
        worker++;
    }
    const pid_t parent = getpid();
    *worker = (Worker){.index = index, .reply = fdopen(memfd_create("reply", MFD_CLOEXEC), "w+")};
    const pid_t pid = worker->reply != NULL ? fork() : -1;
    if (pid == 0) {
        work(pool, worker, parent);
    }
    if (pid < 0) {
        return set_system_error(error, "cannot start a worker (try a smaller -j)");
    }
    worker->pid = pid;
    pool->running++;
    return true;
}

static void release(Pool *pool, Worker *worker) {
    fclose(worker->reply);
    worker->pid = 0;
    pool->running--;
}

static bool collect(Pool *pool, Worker *worker, int status, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fileno(worker->reply), FALSE, NULL);
    release(pool, worker);
    if (status != 0 || file == NULL) {
        return pool->done(worker->index, NULL, "the grader's worker was killed, or crashed",
                          pool->data, error);
    }
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) reply = g_variant_new_from_bytes(G_VARIANT_TYPE("(aymv)"), bytes, FALSE);
    g_autoptr(GVariant) answer = NULL;
    const char *failure = NULL;
    g_variant_get(reply, "(^&aymv)", &failure, &answer);
    return pool->done(worker->index, answer, failure, pool->data, error);
}

static bool await_workers(Pool *pool, GError **error) {
    const int number = sigwaitinfo(&pool->awaited, NULL);
    if (number > 0 && number != SIGCHLD) {
        g_set_error_literal(error, interruption(), 0, "interrupted");
        return false;
    }
    for (Worker *worker = pool->workers; worker < pool->workers + pool->size; worker++) {
        int status = -1;
        if (worker->pid != 0 && waitpid(worker->pid, &status, WNOHANG) != 0 &&
            !collect(pool, worker, status, error)) {
            return false;
        }
    }
    return true;
}

static void stop_workers(Pool *pool) {
    for (Worker *worker = pool->workers; worker < pool->workers + pool->size; worker++) {
        if (worker->pid != 0) {
            kill(worker->pid, SIGKILL);
            waitpid(worker->pid, NULL, 0);
            release(pool, worker);
        }
    }
}

/* Under nohup, a hang-up stays ignored. */
static void block_awaited_signals(Pool *pool) {
    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&pool->awaited);
    sigaddset(&pool->awaited, SIGCHLD);
    sigaddset(&pool->awaited, SIGINT);
    sigaddset(&pool->awaited, SIGTERM);
    if (hang_up.sa_handler != SIG_IGN) {
        sigaddset(&pool->awaited, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &pool->awaited, &pool->usual_mask);
}

bool pool_run(int count, int workers, Job *job, JobDone *done, void *data, GError **error) {
    Pool pool = {job, done, data, .size = MAX(1, MIN(workers, count))};
    pool.workers = g_new0(Worker, pool.size);
    block_awaited_signals(&pool);
    bool going = true;
    for (int next = 0; going && (next < count || pool.running > 0);) {
        going = next < count && pool.running < pool.size ? start_worker(&pool, next++, error)
                                                         : await_workers(&pool, error);
    }
    stop_workers(&pool);
    sigprocmask(SIG_SETMASK, &pool.usual_mask, NULL);
    g_free(pool.workers);
    return going;
}
