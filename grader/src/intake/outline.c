#include "intake/outline.h"

#include "base/list.h"
#include "intake/platform.h"

enum { DEEPEST_NODE = 6, LONGEST_NAME = 1024 };

#define PART_WORDS                                                                                 \
    " src source sources code include includes inc headers lib given ex exo exercise exercice "    \
    "part partie question step version v project projet work exam examen tp final "

/* What a teacher keeps beside the submissions. */
#define PAPERWORK_WORDS                                                                             \
    " readme lisezmoi license licence subject sujet statement enonce énoncé instructions grades " \
    "notes marks rubric bareme barème roster worksheet overrides exam examen solution solutions "  \
    "correction corrige corrigé "

static int compare_names(const void *a, const void *b, void *data G_GNUC_UNUSED) {
    return strcmp(a, b);
}

static Node *node_new(const char *name, EntryType type) {
    Node *node = g_new0(Node, 1);
    node->name = g_strdup(name);
    node->type = type;
    return node;
}

Node *outline_new(const char *name) {
    return node_new(name, ENTRY_FOLDER);
}

void node_free(Node *node) {
    g_free(node->name);
    g_clear_pointer(&node->children, g_tree_unref);
    g_clear_pointer(&node->holds, g_ptr_array_unref);
    g_free(node);
}

static Node *child_named(const Node *node, const char *name) {
    return node->children != NULL ? g_tree_lookup(node->children, name) : NULL;
}

static Node *ensure_child(Node *node, const char *name, EntryType type) {
    Node *child = child_named(node, name);
    if (child == NULL) {
        if (node->children == NULL) {
            node->children = g_tree_new_full(compare_names, NULL, NULL, (GDestroyNotify)node_free);
        }
        child = node_new(name, type);
        g_tree_insert(node->children, child->name, child);
    }
    if (type == ENTRY_FOLDER) {
        child->type = type;
    }
    return child;
}

static void note_held(Node *node, const KnownFile *file) {
    if (file != NULL && node->holds == NULL) {
        node->holds = g_ptr_array_new();
    }
    if (file != NULL && !g_ptr_array_find(node->holds, file, NULL)) {
        g_ptr_array_add(node->holds, (void *)file);
    }
}

WalkStep outline_add(Node *root, const Entry *entry, const Catalog *catalog) {
    if (is_clutter(entry->path) || strlen(entry->path) > LONGEST_NAME) {
        return WALK_SKIP;
    }
    g_autoptr(FileName) name = file_name_new(last_name(entry->path));
    const KnownFile *known = entry->type == ENTRY_FILE && strchr(last_name(entry->path), '.')
                                 ? find_known(catalog->expected, NULL, name)
                                 : NULL;
    g_auto(GStrv) parts = g_strsplit(entry->path, "/", -1);
    const KnownFile *program = g_str_equal(name->ending, "c") ? find_any_name(catalog) : NULL;
    Node *node = root;
    note_held(root, known);
    for (int i = 0; parts[i] != NULL && i < DEEPEST_NODE; i++) {
        node = ensure_child(node, parts[i], parts[i + 1] != NULL ? ENTRY_FOLDER : entry->type);
        note_held(node, known == NULL && parts[i + 1] != NULL ? program : known);
        if (i > 0 && folder_place(parts[i]) == PLACE_BUILD) {
            return WALK_SKIP;
        }
    }
    return WALK_ON;
}

static gboolean append_node(void *name G_GNUC_UNUSED, void *node, void *list) {
    g_ptr_array_add(list, node);
    return FALSE;
}

static GPtrArray *node_children(const Node *node) {
    GPtrArray *children = g_ptr_array_new();
    if (node->children != NULL) {
        g_tree_foreach(node->children, append_node, children);
    }
    return children;
}

FileKind node_kind(const Node *node) {
    g_autoptr(FileName) name = file_name_new(node->name);
    return node->type == ENTRY_FILE ? name->kind : FILE_OTHER;
}

static bool has_platform_name(const Node *node) {
    g_autoptr(PlatformName) name = platform_name_new(node->name, node->type == ENTRY_FOLDER);
    return name != NULL;
}

static bool is_results_folder(const Node *node) {
    g_autoptr(GPtrArray) children = node_children(node);
    FOR_EACH (const Node, child, children) {
        if (child_named(child, "grades.csv") != NULL && child->holds == NULL &&
            (node->holds == NULL || g_str_equal(node->name, "results"))) {
            return true;
        }
    }
    return node->holds == NULL && g_str_equal(node->name, "results");
}

static bool is_stray(const Node *node) {
    if (has_platform_name(node)) {
        return false;
    }
    if (node->type != ENTRY_FILE) {
        return g_str_equal(node->name, "..") || is_results_folder(node);
    }
    const FileKind kind = node_kind(node);
    return kind == FILE_OTHER || node->holds != NULL || g_str_has_suffix(node->name, ".csv") ||
           ((kind == FILE_TEXT || kind == FILE_DOCUMENT) && has_word(node->name, PAPERWORK_WORDS));
}

GPtrArray *node_entries(const Node *node) {
    g_autoptr(GPtrArray) children = node_children(node);
    GPtrArray *entries = g_ptr_array_new();
    FOR_EACH (Node, child, children) {
        if (!is_stray(child)) {
            g_ptr_array_add(entries, child);
        }
    }
    return entries;
}

/* One name that could be Canvas's is no proof, where files also go by the exam's own names. */
bool is_platform_download(const Node *node) {
    g_autoptr(GPtrArray) children = node_children(node);
    int balance = 0;
    FOR_EACH (const Node, child, children) {
        if (has_platform_name(child)) {
            balance++;
        } else if (child->type == ENTRY_FILE && child->holds != NULL) {
            balance--;
        }
    }
    return balance > 0;
}

bool is_part_name(const char *name, const Catalog *catalog) {
    FOR_EACH (const Exam, exam, catalog->exams) {
        if (g_ascii_strcasecmp(name, exam->name) == 0) {
            return true;
        }
    }
    return g_str_equal(name, "student_template") || has_only_words(name, PART_WORDS);
}

static bool looks_like_a_student(const Node *node, const Catalog *catalog) {
    return node_kind(node) == FILE_ARCHIVE || (node->type == ENTRY_FOLDER && node->holds != NULL &&
                                               !is_part_name(node->name, catalog));
}

int count_students(const Node *node, const Catalog *catalog) {
    g_autoptr(GPtrArray) entries = node_entries(node);
    int count = 0;
    FOR_EACH (const Node, entry, entries) {
        count += looks_like_a_student(entry, catalog);
    }
    return count;
}

static bool is_spare_copy(const Node *node) {
    return folder_place(node->name) != PLACE_PLAIN;
}

/* The most entries that could each be another student's version of one and the same file. */
static int count_rivals(const GPtrArray *entries, const Catalog *catalog) {
    int most = 0;
    FOR_EACH (const KnownFile, file, catalog->expected) {
        int count = 0;
        FOR_EACH (const Node, entry, entries) {
            count += (entry->holds == NULL || g_ptr_array_find(entry->holds, file, NULL)) &&
                     looks_like_a_student(entry, catalog) && !is_spare_copy(entry);
        }
        most = MAX(most, count);
    }
    return most;
}

bool is_one_students_work(const Node *node, const Catalog *catalog) {
    if (child_named(node, "student_template") != NULL &&
        (child_named(node, "grader") != NULL || child_named(node, "subject") != NULL)) {
        return true;
    }
    g_autoptr(GPtrArray) children = node_children(node);
    int own_files = 0;
    int own_folders = 0;
    FOR_EACH (const Node, child, children) {
        own_files += child->holds != NULL && child->type == ENTRY_FILE && !has_platform_name(child);
        own_folders += child->holds != NULL && is_part_name(child->name, catalog);
    }
    if (own_files + own_folders == 0) {
        return false;
    }
    g_autoptr(GPtrArray) entries = node_entries(node);
    const int rivals = count_rivals(entries, catalog);
    if (own_files > 0 && !is_platform_download(node)) {
        return rivals < 3 && rivals <= own_files;
    }
    return rivals == 0 && !is_platform_download(node);
}
