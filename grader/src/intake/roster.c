#include "intake/roster.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

/* A notice stops naming entries once it is this long. */
enum { LONGEST_LIST = 500 };

/* An entry of the download that belongs to a student. */
typedef struct {
    Submitter *student;
    const PathNode *entry;
} Ownership;

static void student_free(Submitter *student) {
    g_free(student->name);
    g_clear_pointer(&student->bundle, bundle_free);
    g_free(student);
}

Roster *roster_new(const Wanted *wanted) {
    Roster *roster = g_new0(Roster, 1);
    roster->wanted = wanted;
    roster->students = LIST_OF(student_free);
    roster->claims = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    roster->ways = g_hash_table_new(g_str_hash, g_str_equal);
    return roster;
}

void roster_free(Roster *roster) {
    g_ptr_array_unref(roster->students);
    g_hash_table_unref(roster->claims);
    g_hash_table_unref(roster->ways);
    for (int cause = 0; cause < MSG_COUNT; cause++) {
        g_clear_pointer(&roster->listed[cause], g_tree_unref);
    }
    g_free(roster);
}

/* ---- Notices ---- */

void roster_list(Roster *roster, MessageId id, const char *name) {
    if (roster->listed[id] == NULL) {
        roster->listed[id] = tree_by_name(NULL);
    }
    g_tree_insert(roster->listed[id], readable_name(name), NULL);
}

static gboolean append_name(void *name, void *value G_GNUC_UNUSED, void *data) {
    GString *list = data;
    const bool is_full = list->len > LONGEST_LIST;
    g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "",
                           is_full ? "and others" : (const char *)name);
    return is_full;
}

void roster_report(const Roster *roster, GPtrArray *notices) {
    for (MessageId id = 0; id < MSG_COUNT; id++) {
        if (roster->listed[id] != NULL) {
            g_autoptr(GString) list = g_string_new(NULL);
            g_tree_foreach(roster->listed[id], append_name, list);
            add_message(notices, id, DIGITS(g_tree_nnodes(roster->listed[id])), list->str);
        }
    }
}

/* ---- Who is there ---- */

static bool is_from(const PathNode *entry, Platform platform) {
    return entry->platform != NULL && entry->platform->platform == platform;
}

/* An assignment and a user may both have _ in their names: the assignment's is what all share,
 * but for a letter before a number, as in s_101. */
static const char *blackboard_user(const PathNode *entry) {
    const char *name = entry->platform->student;
    const char *user = strrchr(name, '_') + 1;
    FOR_EACH (const PathNode, other, entry->parent ? entry->parent->children : entry->children) {
        while (is_from(other, PLATFORM_BLACKBOARD) && user > name &&
               (user[-1] != '_' || strncmp(other->platform->student, name, user - name) != 0) &&
               !is_stray(other)) {
            user--;
        }
    }
    const bool has_letter = user - name > 3 && user[-3] == '_' && g_ascii_islower(user[-2]);
    return has_letter && user[strspn(user, G_CSET_DIGITS)] == '\0' ? user - 2 : user;
}

static void claim(Roster *roster, Submitter *student, const PathNode *entry) {
    g_hash_table_insert(roster->claims, entry->path,
                        g_memdup2(&(Ownership){student, entry}, sizeof(Ownership)));
}

static Submitter *add_row(Roster *roster, const PathNode *entry) {
    const char *given = entry->platform != NULL ? entry->platform->student : entry->stem;
    g_autofree char *name =
        g_strstrip(g_strdup(is_from(entry, PLATFORM_BLACKBOARD) ? blackboard_user(entry) : given));
    return LIST_ADD(roster->students, Submitter, g_strdup(*name != '\0' ? name : "unnamed"), entry,
                    .bundle = bundle_new(roster->wanted));
}

Submitter *roster_add_student(Roster *roster, const PathNode *entry) {
    Submitter *student = add_row(roster, entry);
    if (entry->platform != NULL) {
        student->time = entry->platform->time;
        student->is_late = entry->platform->is_late;
    }
    claim(roster, student, entry);
    return student;
}

/* A platform gives a student several entries. `rows` has those met so far in this folder. */
static Submitter *platform_student(Roster *roster, const PathNode *entry, GTree *rows) {
    const PlatformName *name = entry->platform;
    g_autofree char *key = g_strjoin("/", name->student, name->participant, NULL);
    Submitter *student = g_tree_lookup(rows, key);
    if (student == NULL) {
        student = add_row(roster, entry);
        g_tree_insert(rows, g_steal_pointer(&key), student);
    }
    if (name->prefix != NULL && strstr(name->prefix, "_assignsubmission_file") != NULL) {
        student->entry = entry;
    }
    student->time = name->version >= student->attempt ? name->time : student->time;
    student->attempt = MAX(student->attempt, name->version);
    student->is_late |= name->is_late;
    return student;
}

static void add_entry(Roster *roster, const PathNode *entry, GTree *rows, bool forced) {
    const bool is_named = entry->platform != NULL;
    Submitter *student = is_named ? platform_student(roster, entry, rows) : add_row(roster, entry);
    const bool is_alone = entry->parent->wrapped == entry;
    if (!forced && (entry->hides_class || (is_alone && entry->shape == SHAPE_UNSURE))) {
        student->may_be_several = true;
        roster_list(roster, MSG_DOUBTFUL_ENTRIES, entry->path);
    }
    if (!is_from(entry, PLATFORM_BLACKBOARD)) {
        claim(roster, student, entry);
    }
}

/* Once all of a student's attempts are known. */
static void add_attempt(Roster *roster, const PathNode *entry, GTree *rows) {
    Submitter *student = platform_student(roster, entry, rows);
    if (entry->type != ENTRY_FOLDER && *entry->platform->original == '\0') {
        roster_list(roster, MSG_RECEIPTS, entry->path);
    } else if (entry->platform->version < student->attempt) {
        roster_list(roster, MSG_EARLIER_ATTEMPTS, entry->path);
    } else {
        claim(roster, student, entry);
    }
}

static void leave_out(Roster *roster, const PathNode *entry) {
    if (!is_litter(entry->name) && !g_str_equal(entry->name, GRADESCOPE_METADATA)) {
        roster_list(roster, is_loose_part(entry) ? MSG_LOOSE_FILES : MSG_STRAYS, entry->path);
    }
}

static void add_entries(Roster *roster, const PathNode *folder, bool forced) {
    g_autoptr(GTree) rows = tree_by_name(NULL);
    g_hash_table_add(roster->ways, folder->path);
    FOR_EACH (const PathNode, entry, folder->children) {
        if (is_stray(entry) || is_loose_part(entry)) {
            leave_out(roster, entry);
        } else if (is_inner_class(entry, roster->wanted) &&
                   (!forced || entry->shape == SHAPE_PLATFORM)) {
            roster_list(roster, MSG_INNER_CLASSES, entry->path);
            roster_add_class(roster, entry, forced);
        } else {
            add_entry(roster, entry, rows, forced);
        }
    }
    FOR_EACH (const PathNode, entry, folder->children) {
        if (is_from(entry, PLATFORM_BLACKBOARD) && !is_stray(entry)) {
            add_attempt(roster, entry, rows);
        }
    }
}

void roster_add_class(Roster *roster, const PathNode *folder, bool forced) {
    const PathNode *inner = folder->wrapped;
    if (inner == NULL || !(inner->shape >= SHAPE_LIST || (forced && has_several_entries(inner)))) {
        add_entries(roster, folder, forced);
        return;
    }
    g_hash_table_add(roster->ways, folder->path);
    FOR_EACH (const PathNode, entry, folder->children) {
        if (entry != inner) {
            leave_out(roster, entry);
        }
    }
    roster_add_class(roster, inner, forced);
}

/* ---- Whose each file is ---- */

/* A walk of the download, or of the archive at `prefix` in it. */
typedef struct {
    Roster *roster;
    const char *prefix;
    GError **error;
} Delivery;

/* The claim on a path or on a folder above it. `*rest` is then what follows the claimed part. */
static const Ownership *find_claim(const Roster *roster, const char *path, const char **rest) {
    for (const char *end = path;; end = strchrnul(end + 1, '/')) {
        g_autofree char *start = g_strndup(path, end - path);
        const Ownership *found = g_hash_table_lookup(roster->claims, start);
        if (found != NULL || *end == '\0' || !g_hash_table_contains(roster->ways, start)) {
            *rest = end + (*end == '/');
            return found;
        }
    }
}

/* What an entry is called in its student's bundle: nothing, if it is the student's folder. */
static const char *name_in_bundle(const PathNode *entry) {
    if (entry->platform != NULL && *entry->platform->original != '\0') {
        return entry->platform->original;
    }
    return entry->type == ENTRY_FOLDER ? "" : entry->name;
}

static WalkStep deliver(Entry *entry, void *data) {
    const Delivery *delivery = data;
    g_autofree char *path = join_path(delivery->prefix, entry->path);
    const char *rest = NULL;
    const Ownership *found = find_claim(delivery->roster, path, &rest);
    if (found != NULL) {
        const PathNode *node = found->entry;
        const bool is_the_file = node->parent == NULL && node->type == ENTRY_FILE;
        g_autofree char *below = readable_name(is_the_file ? "" : rest);
        g_autofree char *inner = join_path(name_in_bundle(node), below);
        const guint64 version = node->platform != NULL ? node->platform->version : 0;
        return bundle_add(found->student->bundle, entry, inner, version);
    }
    const bool is_way = *entry->path && g_hash_table_contains(delivery->roster->ways, path);
    if (is_way && entry->type == ENTRY_FILE &&
        !walk_archive(entry, deliver, &(Delivery){delivery->roster, path, delivery->error}) &&
        *delivery->error == NULL) {
        set_error(delivery->error, "holds %s, which %s", path, entry->fault->message);
    }
    return is_way ? WALK_ON : WALK_SKIP;
}

bool roster_gather(Roster *roster, const char *path, GError **error) {
    g_autoptr(GError) inner = NULL;
    Delivery delivery = {roster, "", &inner};
    const bool is_one_student = g_hash_table_contains(roster->claims, "");
    return walk_path(path, !is_one_student, deliver, &delivery, error) &&
           (inner == NULL || set_error(error, "%s", inner->message));
}
