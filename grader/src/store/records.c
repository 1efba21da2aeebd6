#include "store/records.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "sandbox/pool.h"

#include <fcntl.h>
#include <unistd.h>

struct Records {
    char *folder;
    int lock;
    GHashTable *keys;     /* By Submission. */
    GHashTable *failures; /* By key. They are not stored, so that the next run tries again. */
};

typedef struct {
    Records *records;
    const Grader *grader;
    GPtrArray *pending; /* One Submission for each key that needs a record. */
    ClassOptions options;
    int done;
} Marking;

/* A run's lock must not pass to the workers that it forks, and a desk's must keep out the desk's
 * other threads. Each kind excludes the other. */
static bool take_lock(int file, void (*on_wait)(void)) {
    if (on_wait == NULL) {
        return fcntl(file, F_OFD_SETLKW, &(struct flock){.l_type = F_WRLCK}) == 0;
    }
    if (lockf(file, F_TLOCK, 0) == 0) {
        return true;
    }
    on_wait();
    return lockf(file, F_LOCK, 0) == 0;
}

Records *records_open(const char *results_folder, void (*on_wait)(void), GError **error) {
    g_autofree char *folder = join_path(results_folder, ".cache");
    g_autofree char *lock_path = join_path(folder, "lock");
    if (!make_folder(results_folder, error) || !make_folder(folder, error)) {
        return NULL;
    }
    const int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        set_system_error(error, "cannot write in %s", results_folder);
        return NULL;
    }
    if (!take_lock(lock, on_wait)) {
        set_system_error(error, "cannot lock %s", lock_path);
        close(lock);
        return NULL;
    }
    Records *records = g_new(Records, 1);
    *records =
        (Records){g_steal_pointer(&folder), lock, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                  g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    return records;
}

void records_close(Records *records) {
    close(records->lock);
    g_hash_table_unref(records->failures);
    g_hash_table_unref(records->keys);
    g_free(records->folder);
    g_free(records);
}

const char *records_folder(const Records *records) {
    return records->folder;
}

static char *record_path(const Records *records, const Submission *submission) {
    return g_strdup_printf("%s/%s.json", records->folder,
                           (const char *)g_hash_table_lookup(records->keys, submission));
}

Record *records_get(const Records *records, const Submission *submission, GError **error) {
    const char *cause = submission->refusal != NULL
                            ? submission->refusal
                            : g_hash_table_lookup(records->failures,
                                                  g_hash_table_lookup(records->keys, submission));
    if (cause != NULL) {
        set_error(error, "%s", cause);
        return NULL;
    }
    g_autofree char *path = record_path(records, submission);
    g_autofree char *json = read_checked(path);
    Record *record = json != NULL ? record_from_json(json) : NULL;
    if (record == NULL) {
        set_error(error, "%s has gone or is damaged: run again", path);
    }
    return record;
}

static void list_pending(Marking *marking, const GPtrArray *submissions) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Submission, submission, submissions) {
        if (submission->refusal != NULL) {
            continue;
        }
        char *key = grader_key(marking->grader, submission);
        g_hash_table_insert(marking->records->keys, submission, key);
        g_autofree char *path = record_path(marking->records, submission);
        g_autofree char *json = marking->options.force ? NULL : read_checked(path);
        if (json == NULL && g_hash_table_add(seen, key)) {
            g_ptr_array_add(marking->pending, submission);
        }
    }
}

static GVariant *mark_one(int index, void *data, GError **error) {
    const Marking *marking = data;
    g_autoptr(Record) record =
        mark_submission(marking->grader, g_ptr_array_index(marking->pending, index), NULL, error);
    return record != NULL ? g_variant_new_take_string(record_to_json(record)) : NULL;
}

static bool keep_one(int index, GVariant *record, const char *failure, void *data, GError **error) {
    Marking *marking = data;
    const Submission *submission = g_ptr_array_index(marking->pending, index);
    marking->options.on_progress(++marking->done, marking->pending->len);
    if (record == NULL) {
        g_hash_table_insert(marking->records->failures,
                            g_hash_table_lookup(marking->records->keys, submission),
                            WORDS(MSG_GRADER_FAILED, failure));
        return true;
    }
    g_autofree char *path = record_path(marking->records, submission);
    return write_checked(path, g_variant_get_string(record, NULL), error);
}

int mark_class(Records *records, const Grader *grader, const GPtrArray *submissions,
               ClassOptions options, GError **error) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Marking marking = {records, grader, pending, options, 0};
    list_pending(&marking, submissions);
    options.on_progress(0, pending->len);
    const bool finished =
        pool_run(pending->len, options.workers, mark_one, keep_one, &marking, error);
    options.on_progress(pending->len, pending->len);
    return finished ? (int)pending->len : -1;
}
