#include "store/republisher.h"

#include "base/list.h"
#include "store/publish.h"
#include "store/records.h"

#include <signal.h>

static void republish(const StoredClass *class, GPtrArray *notices, GError **error) {
    g_autoptr(Records) lock = records_open(class->results_folder, NULL, error);
    g_autoptr(GString) unheard = g_string_new(NULL);
    if (lock != NULL) {
        publish_classes(class->results_folder, TEXTS(class->exam->name),
                        &(Publication){.summary = unheard, .notices = notices}, error);
    }
}

struct Republisher {
    const StoredClass *class;
    GThread *thread;
    GMutex mutex; /* For all that follows. */
    GCond changed;
    bool is_asked;
    bool is_working;
    bool is_ending;
    GError *failure;
    GPtrArray *notices;
};

static void *work(void *data) {
    Republisher *republisher = data;
    g_mutex_lock(&republisher->mutex);
    while (republisher->is_asked || !republisher->is_ending) {
        if (!republisher->is_asked) {
            g_cond_wait(&republisher->changed, &republisher->mutex);
            continue;
        }
        republisher->is_asked = false;
        republisher->is_working = true;
        g_mutex_unlock(&republisher->mutex);
        GError *failure = NULL;
        GPtrArray *notices = messages_new();
        republish(republisher->class, notices, &failure);
        g_mutex_lock(&republisher->mutex);
        g_ptr_array_extend_and_steal(republisher->notices, notices);
        g_clear_error(&republisher->failure);
        republisher->failure = failure;
        republisher->is_working = false;
        g_cond_broadcast(&republisher->changed);
    }
    g_mutex_unlock(&republisher->mutex);
    return NULL;
}

/* Signals are left to the program's other threads. */
Republisher *republisher_new(const StoredClass *class) {
    Republisher *republisher = g_new0(Republisher, 1);
    republisher->class = class;
    republisher->notices = messages_new();
    g_mutex_init(&republisher->mutex);
    g_cond_init(&republisher->changed);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    republisher->thread = g_thread_new("republisher", work, republisher);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return republisher;
}

static void raise_flag(Republisher *republisher, bool *flag) {
    g_mutex_lock(&republisher->mutex);
    *flag = true;
    g_cond_broadcast(&republisher->changed);
    g_mutex_unlock(&republisher->mutex);
}

void republisher_free(Republisher *republisher) {
    raise_flag(republisher, &republisher->is_ending);
    g_thread_join(republisher->thread);
    g_mutex_clear(&republisher->mutex);
    g_cond_clear(&republisher->changed);
    g_clear_error(&republisher->failure);
    g_ptr_array_unref(republisher->notices);
    g_free(republisher);
}

void republisher_ask(Republisher *republisher) {
    raise_flag(republisher, &republisher->is_asked);
}

bool republisher_is_busy(Republisher *republisher, bool waits, GError **error) {
    g_mutex_lock(&republisher->mutex);
    while (waits && (republisher->is_asked || republisher->is_working)) {
        g_cond_wait(&republisher->changed, &republisher->mutex);
    }
    const bool is_busy = republisher->is_asked || republisher->is_working;
    if (republisher->failure != NULL) {
        g_propagate_error(error, g_error_copy(republisher->failure));
    }
    g_mutex_unlock(&republisher->mutex);
    return is_busy;
}

void republisher_take_notices(Republisher *republisher, GPtrArray *notices) {
    g_mutex_lock(&republisher->mutex);
    messages_extend(notices, republisher->notices);
    g_ptr_array_set_size(republisher->notices, 0);
    g_mutex_unlock(&republisher->mutex);
}
