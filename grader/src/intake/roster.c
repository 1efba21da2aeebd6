#include "intake/roster.h"

#include "base/files.h"
#include "base/list.h"
#include "intake/platform.h"

#define CLASS_WORDS                                                                                \
    " submissions class classe download downloads students etudiants étudiants eleves élèves "  \
    "rendus copies devoirs group groupe moodle canvas "

/* An entry of the download that belongs to a student. */
typedef struct {
    Student *student;
    char *name; /* What it is called in the student's bundle; empty for the student's folder. */
    guint64 version;
} Claim;

static void student_free(void *data) {
    Student *student = data;
    g_free(student->name);
    g_free(student->entry);
    g_free(student->participant);
    g_free(student->platform_prefix);
    g_clear_pointer(&student->bundle, bundle_free);
    g_free(student);
}

static void claim_free(void *data) {
    Claim *claim = data;
    g_free(claim->name);
    g_free(claim);
}

Roster *roster_new(const Catalog *catalog) {
    Roster *roster = g_new(Roster, 1);
    roster->catalog = catalog;
    roster->students = g_ptr_array_new_with_free_func(student_free);
    roster->claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, claim_free);
    roster->by_platform = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return roster;
}

void roster_free(Roster *roster) {
    g_ptr_array_unref(roster->students);
    g_hash_table_unref(roster->claims);
    g_hash_table_unref(roster->by_platform);
    g_free(roster);
}

static Student *add_student(Roster *roster, const char *name, const char *entry) {
    Student *student = g_new0(Student, 1);
    student->name = g_strstrip(g_strdup(name));
    if (*student->name == '\0') {
        g_free(student->name);
        student->name = g_strdup("unnamed");
    }
    student->entry = g_strdup(entry);
    student->bundle = bundle_new(roster->catalog);
    g_ptr_array_add(roster->students, student);
    return student;
}

/* Participant numbers hold within one download, so the folder is part of the key. */
static Student *platform_student(Roster *roster, const PlatformName *name, const char *path) {
    g_autofree char *key = g_strdup_printf("%.*s/%s/%s", (int)(last_name(path) - path), path,
                                           name->student, name->participant);
    Student *student = g_hash_table_lookup(roster->by_platform, key);
    if (student == NULL) {
        student = add_student(roster, name->student, path);
        student->participant = g_strdup(name->participant);
        g_hash_table_insert(roster->by_platform, g_steal_pointer(&key), student);
    }
    if (student->platform_prefix == NULL) {
        student->platform_prefix = g_strdup(name->prefix);
    }
    return student;
}

static void add_claim(Roster *roster, const char *path, const char *name, EntryType type) {
    g_autoptr(PlatformName) platform = platform_name_new(name, type == ENTRY_FOLDER);
    g_autoptr(FileName) parsed = file_name_new(name);
    Claim *claim = g_new0(Claim, 1);
    if (platform != NULL) {
        claim->student = platform_student(roster, platform, path);
        claim->name =
            g_strdup(*platform->original || type == ENTRY_FOLDER ? platform->original : name);
        claim->version = platform->version;
    } else if (type == ENTRY_FOLDER) {
        claim->student = add_student(roster, name, path);
        claim->name = g_strdup("");
    } else {
        claim->student =
            add_student(roster, parsed->kind != FILE_OTHER ? parsed->stem : name, path);
        claim->student->loose_kind = parsed->kind;
        claim->name = g_strdup(name);
    }
    g_hash_table_insert(roster->claims, g_strdup(path), claim);
}

void roster_add_single(Roster *roster, const char *name, bool is_folder) {
    add_claim(roster, is_folder ? "" : name, name, is_folder ? ENTRY_FOLDER : ENTRY_FILE);
    ((Student *)roster->students->pdata[0])->loose_kind = FILE_OTHER;
}

static bool is_class(const Node *node, const Catalog *catalog) {
    return node->type == ENTRY_FOLDER && !is_one_students_work(node, catalog) &&
           (is_platform_download(node) || count_students(node, catalog) >= 2);
}

/* The one folder or archive among a node's entries, which may have papers beside it; or NULL. */
static const Node *only_container(const Node *node) {
    g_autoptr(GPtrArray) entries = node_entries(node);
    const Node *only = NULL;
    FOR_EACH (const Node, entry, entries) {
        const FileKind kind = node_kind(entry);
        if (kind != FILE_TEXT && kind != FILE_DOCUMENT) {
            if (only != NULL) {
                return NULL;
            }
            only = entry;
        }
    }
    return only;
}

/* Whether a folder is a class, or nothing but a wrapper around one. */
static bool leads_to_class(const Node *node, const Catalog *catalog) {
    if (node->type != ENTRY_FOLDER || is_class(node, catalog)) {
        return node->type == ENTRY_FOLDER;
    }
    const Node *only = only_container(node);
    if (only == NULL ||
        (node->holds != NULL && only->holds != NULL && only->holds->len < node->holds->len)) {
        return false;
    }
    return leads_to_class(only, catalog) ||
           (has_only_words(node->name, CLASS_WORDS) && !is_one_students_work(node, catalog));
}

/* Among several entries, a folder is a student unless it plainly is a class of its own. */
static bool is_inner_class(const Node *entry, const Catalog *catalog) {
    g_autoptr(PlatformName) platform = platform_name_new(entry->name, true);
    return platform == NULL && is_class(entry, catalog) &&
           (is_platform_download(entry) || is_part_name(entry->name, catalog));
}

static void add_entries(Roster *roster, const Node *node, const char *prefix) {
    g_autoptr(GPtrArray) entries = node_entries(node);
    const Node *only = is_platform_download(node) ? NULL : only_container(node);
    const bool is_wrapper = only != NULL && leads_to_class(only, roster->catalog);
    FOR_EACH (const Node, entry, entries) {
        g_autofree char *path = join_path(prefix, entry->name);
        if (is_wrapper ? entry == only : is_inner_class(entry, roster->catalog)) {
            add_entries(roster, entry, path);
        } else if (!is_wrapper) {
            add_claim(roster, path, entry->name, entry->type);
        }
    }
}

/* Whether some entry holds other files or could be a whole answer. */
static bool has_whole_entries(const GPtrArray *entries, const Catalog *catalog) {
    FOR_EACH (const Node, entry, entries) {
        const FileKind kind = node_kind(entry);
        if (entry->type != ENTRY_FILE || kind == FILE_ARCHIVE ||
            (kind == FILE_CODE && find_any_name(catalog) != NULL)) {
            return true;
        }
    }
    return false;
}

static bool has_inner_class(const GPtrArray *entries, const Catalog *catalog) {
    FOR_EACH (const Node, entry, entries) {
        if (is_inner_class(entry, catalog)) {
            return true;
        }
    }
    return false;
}

static bool is_single_student(const Node *root, bool is_archive, const Catalog *catalog) {
    g_autoptr(GPtrArray) entries = node_entries(root);
    g_autoptr(PlatformName) platform = platform_name_new(root->name, !is_archive);
    if (is_platform_download(root) || has_inner_class(entries, catalog)) {
        return false;
    }
    if (platform != NULL || is_one_students_work(root, catalog)) {
        return true;
    }
    if (has_word(root->name, CLASS_WORDS) || (entries->len == 0 && root->holds == NULL)) {
        return false;
    }
    const Node *only = only_container(root);
    if (only != NULL && is_archive) {
        return !leads_to_class(only, catalog);
    }
    return !has_whole_entries(entries, catalog);
}

bool roster_add_class(Roster *roster, const Node *root, bool is_archive) {
    if (is_single_student(root, is_archive, roster->catalog)) {
        return false;
    }
    add_entries(roster, root, "");
    return true;
}

/* The claim on a path or on a folder above it. `*rest` is then what follows the claimed part. */
static const Claim *find_claim(const Roster *roster, const char *path, const char **rest) {
    for (const char *end = path;; end = strchrnul(end + 1, '/')) {
        g_autofree char *start = g_strndup(path, end - path);
        const Claim *claim = g_hash_table_lookup(roster->claims, start);
        if (claim != NULL || *end == '\0') {
            *rest = end + (*end == '/');
            return claim;
        }
    }
}

WalkStep roster_deliver(Entry *entry, void *data) {
    const char *rest = NULL;
    const Claim *claim = find_claim(data, entry->path, &rest);
    if (claim == NULL) {
        return is_clutter(entry->path) ? WALK_SKIP : WALK_ON;
    }
    g_autofree char *path = join_path(claim->name, rest);
    return bundle_add(claim->student->bundle, entry, path, claim->version);
}
