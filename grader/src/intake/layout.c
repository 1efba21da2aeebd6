#include "intake/layout.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

enum { DEEPEST_NODE = 8, LONGEST_PATH = 4096, LONGEST_GLANCE = 64 * 1024 };

#define NUMERALS "0123456789"

/* Names that tell nothing of whose work it is. */
#define PART_WORDS                                                                                 \
    " v version ex exo exercise exercice part partie q question step src source sources code "     \
    "include includes inc headers lib given main new final finale test tests project projet work " \
    "exam examen tp "

#define CLASS_WORDS                                                                                \
    " submissions class classe download downloads students etudiants étudiants eleves élèves "  \
    "rendus copies devoirs group groupe section moodle canvas "

#define PAPERWORK_WORDS                                                                             \
    " readme lisezmoi license licence subject sujet statement enonce énoncé instructions grades " \
    "notes marks rubric bareme barème roster worksheet overrides exam examen solution solutions "  \
    "correction corrige corrigé "

/* ---- What one entry is ---- */

static void read_name(PathNode *node, const Wanted *wanted) {
    g_autoptr(FileName) parsed =
        file_name_new(node->platform ? node->platform->original : node->name);
    const bool has_ending = node->type != ENTRY_FOLDER && parsed->kind != FILE_OTHER;
    g_free(node->stem);
    node->stem = g_strdup(has_ending ? parsed->stem : node->name);
    if (node->type == ENTRY_FILE && strchr(node->name, '.') != NULL) {
        node->kind = parsed->kind;
        node->known = find_known(wanted->expected, NULL, parsed);
        node->is_answer = wanted->any_name != NULL && g_str_equal(parsed->ending, "c") &&
                          (node->known == NULL || takes_any_name(node->known));
    }
}

static bool is_container(const PathNode *node) {
    return node->type != ENTRY_FILE || node->kind == FILE_ARCHIVE;
}

static bool is_paper(const PathNode *node) {
    return node->kind == FILE_TEXT || node->kind == FILE_DOCUMENT;
}

/* Anybody might write a name like one of Canvas's, but not like the other platforms'. */
static bool is_surely_named(const PathNode *node) {
    return node->platform != NULL && node->platform->platform != PLATFORM_CANVAS;
}

static const PathNode *child_named(const PathNode *node, const char *name) {
    FOR_EACH (const PathNode, child, node->children) {
        if (g_str_equal(child->name, name)) {
            return child;
        }
    }
    return NULL;
}

static bool is_gradescope_export(const PathNode *node) {
    bool has_folder = false;
    FOR_EACH (const PathNode, entry, node->children) {
        has_folder |= is_in_gradescope_folder(entry->name);
    }
    return has_folder && child_named(node, GRADESCOPE_METADATA) != NULL &&
           !is_in_gradescope_folder(node->path);
}

static bool is_results_folder(const PathNode *node) {
    const bool is_named_so = g_str_equal(node->name, "results");
    FOR_EACH (const PathNode, child, node->children) {
        if (child_named(child, "grades.csv") && !child->has_work &&
            (is_named_so || !node->has_work)) {
            return true;
        }
    }
    return is_named_so && !node->has_work;
}

bool is_stray(const PathNode *entry) {
    if (entry->platform != NULL || entry->known != NULL || is_clutter(entry->name)) {
        return is_surely_named(entry) ? is_litter(entry->name) : is_clutter(entry->name);
    }
    if (is_container(entry)) {
        return g_str_equal(entry->name, "..") || is_results_folder(entry);
    }
    return entry->kind == FILE_OTHER || g_str_has_suffix(entry->name, ".csv") ||
           (is_paper(entry) && has_word(entry->name, PAPERWORK_WORDS));
}

static bool is_header(const PathNode *entry) {
    return entry->kind == FILE_CODE && g_str_has_suffix(entry->name, ".h");
}

bool is_loose_part(const PathNode *entry) {
    return entry->platform == NULL && !entry->is_answer && (entry->known || is_header(entry));
}

static bool is_candidate(const PathNode *entry) {
    return !is_stray(entry) && (is_container(entry) || entry->is_answer || entry->platform);
}

static bool is_named_as_exam(const PathNode *entry, const Wanted *wanted) {
    FOR_EACH (const Exam, exam, wanted->exams) {
        if (g_ascii_strcasecmp(entry->stem, exam->name) == 0) {
            return true;
        }
    }
    return g_str_equal(entry->name, "student_template");
}

static bool is_part(const PathNode *entry, const Wanted *wanted) {
    if (entry->platform != NULL || is_stray(entry)) {
        return false;
    }
    const bool is_numbered_high =
        strspn(entry->stem + strcspn(entry->stem, NUMERALS), NUMERALS) > 2;
    const bool is_anonymous = (has_only_words(entry->stem, PART_WORDS) && !is_numbered_high) ||
                              is_named_as_exam(entry, wanted);
    return entry->known != NULL || is_header(entry) || (entry->has_work && is_anonymous);
}

/* Whether an archive and the folder that it was unpacked to are all that there is. */
static bool is_all_but_its_twin(const PathNode *entry) {
    FOR_EACH (const PathNode, other, entry->parent->children) {
        if (is_candidate(other) && !g_str_equal(other->stem, entry->stem)) {
            return false;
        }
    }
    return true;
}

bool is_inner_class(const PathNode *entry, const Wanted *wanted) {
    if (entry->shape < SHAPE_CLASS || entry->platform != NULL || is_stray(entry) ||
        is_gradescope_export(entry->parent)) {
        return false;
    }
    return entry->shape == SHAPE_PLATFORM || is_named_as_exam(entry, wanted) ||
           has_only_words(entry->stem, PART_WORDS CLASS_WORDS) ||
           (entry->parent->parts == 0 && is_all_but_its_twin(entry));
}

/* ---- The rule ---- */

/* The most entries of different names that answer one and the same file. */
typedef struct {
    int all;
    int named;   /* Those that are no part, like v2. */
    int folders; /* Those of them that are folders or archives. */
} Rivals;

/* A part counts only with the files that it edits, since each may start as a whole template. */
static void count_rivals(const PathNode *node, const KnownFile *file, const Wanted *wanted,
                         Rivals *most) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Rivals found = {0};
    FOR_EACH (const PathNode, entry, node->children) {
        const bool is_of_tests = g_strv_contains(TEXTS("test", "tests"), entry->name);
        if (!entry->has_work || !is_candidate(entry) || folder_place(entry->stem) != PLACE_PLAIN ||
            is_of_tests) {
            continue;
        }
        const bool part = is_part(entry, wanted);
        const bool answers = part ? g_ptr_array_find(entry->answered, file, NULL)
                                  : entry->is_opaque || g_ptr_array_find(entry->held, file, NULL);
        if (answers &&
            g_hash_table_add(seen, entry->platform ? entry->platform->student : entry->stem)) {
            const bool is_named = !part || entry->is_answer;
            found.all++;
            found.named += is_named;
            found.folders += is_named && is_container(entry);
        }
    }
    *most = (Rivals){MAX(most->all, found.all), MAX(most->named, found.named),
                     MAX(most->folders, found.folders)};
}

static bool is_platform_download(const PathNode *node) {
    int balance = 0;
    bool is_likely = false;
    FOR_EACH (const PathNode, entry, node->children) {
        if (!is_stray(entry)) {
            balance += entry->platform != NULL ? 1 : -entry->has_work;
            is_likely |= is_surely_named(entry) || (entry->platform != NULL && entry->has_work);
        }
    }
    return is_likely && balance > 0;
}

/* ex1 and ex2 are one student's, but exam1 and exam2 may be two students. */
static bool is_in_series(const PathNode *entry) {
    return g_regex_match_simple("(?i)^(code|projec?t|work|exam(en)?|tp)[ _-]*[0-9]", entry->stem, 0,
                                0);
}

/* Whether what the rule gives to one student could be several people's: folders with names of their
 * own, or C files, that neither a file of the exam nor a header beside them ties together. */
static bool could_be_several(const PathNode *node) {
    int sources = 0;
    int numbered = 0;
    bool is_tied = false;
    FOR_EACH (const PathNode, entry, node->children) {
        sources += entry->kind == FILE_CODE && !is_stray(entry) &&
                   folder_place(entry->stem) == PLACE_PLAIN;
        numbered += is_candidate(entry) && is_in_series(entry);
        is_tied |= is_loose_part(entry);
    }
    const bool has_strangers = node->parts > 0 ? node->strangers > 0 : node->candidates >= 2;
    return node->hides_class || (!is_tied && (sources >= 2 || numbered >= 2 || has_strangers));
}

static FolderShape shape_of(const PathNode *node, const Wanted *wanted) {
    Rivals rivals = {0};
    FOR_EACH (const KnownFile, file, wanted->expected) {
        /* Any exercise may have its main.c, so that shows no rival where there are other files. */
        if (file->marked && (!g_str_equal(file->name, "main.c") || !file->exam->files[1])) {
            count_rivals(node, file, wanted, &rivals);
        }
    }
    bool has_inner_class = false;
    FOR_EACH (const PathNode, entry, node->children) {
        has_inner_class |= is_inner_class(entry, wanted);
    }
    if (is_platform_download(node) || is_gradescope_export(node)) {
        return SHAPE_PLATFORM;
    }
    if (rivals.folders >= 2 || has_inner_class) {
        return SHAPE_CLASS;
    }
    const int least = has_only_words(node->stem, CLASS_WORDS) ? 1 : 2;
    if (rivals.named >= 2 || (node->parts == 0 && node->strangers >= least)) {
        return SHAPE_LIST;
    }
    return rivals.all >= 2 || could_be_several(node) ? SHAPE_UNSURE : SHAPE_WORK;
}

static void count_entries(PathNode *node, const Wanted *wanted) {
    const PathNode *only = NULL;
    int others = 0;
    int backups = 0;
    node->parts = node->candidates = node->strangers = 0;
    FOR_EACH (const PathNode, entry, node->children) {
        const bool part = is_part(entry, wanted);
        const bool is_stranger = is_candidate(entry) && entry->has_work && !part;
        const bool is_plain = folder_place(entry->stem) == PLACE_PLAIN;
        node->parts += part;
        node->candidates += is_candidate(entry);
        node->strangers += is_stranger && is_plain;
        backups += is_stranger && !is_plain;
        node->hides_class |= entry->hides_class && is_plain && !is_stray(entry);
        if (part || (!is_stray(entry) && !is_paper(entry))) {
            only = entry;
            others++;
        }
    }
    node->strangers += node->parts == 0 ? backups : 0;
    const bool wraps = others == 1 && is_container(only) && !only->is_opaque &&
                       !is_gradescope_export(node) &&
                       (only->platform == NULL || only->shape >= SHAPE_CLASS);
    node->wrapped = wraps ? only : NULL;
}

/* lab_3_101_a and lab_3_102_b only look like Canvas's names: they would all be one student's, who
 * answered a file twice without Canvas numbering the second, as it does with board-1.c. */
static bool has_false_canvas_names(const PathNode *node) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    const PlatformName *first = NULL;
    bool is_repeated = false;
    FOR_EACH (const PathNode, entry, node->children) {
        const PlatformName *name = entry->platform;
        if (name == NULL) {
            continue;
        }
        first = first != NULL ? first : name;
        if (is_surely_named(entry) || !g_str_equal(name->student, first->student) ||
            g_strcmp0(name->participant, first->participant) != 0 ||
            g_regex_match_simple("-[0-9]{1,2}(\\.|$)", name->original, 0, 0)) {
            return false;
        }
        FOR_EACH (KnownFile, file, entry->held) {
            is_repeated |= !g_hash_table_add(files, file);
        }
    }
    return is_repeated;
}

static void apply_rule(PathNode *node, const Wanted *wanted) {
    const bool is_whole_project = child_named(node, "student_template") != NULL &&
                                  (child_named(node, "grader") || child_named(node, "subject"));
    if (node->children->len == 0 || node->is_opaque || is_whole_project) {
        return;
    }
    const bool is_misread = has_false_canvas_names(node);
    FOR_EACH (PathNode, child, node->children) {
        if (is_misread) {
            g_clear_pointer(&child->platform, platform_name_free);
            read_name(child, wanted);
        }
        apply_rule(child, wanted);
    }
    count_entries(node, wanted);
    const bool is_wrapper = node->wrapped != NULL && node->wrapped->shape > SHAPE_WORK;
    node->shape = is_wrapper ? node->wrapped->shape : shape_of(node, wanted);
    node->hides_class |= node->shape >= SHAPE_CLASS;
}

/* A student's archive often holds one folder, whereas a folder with one student is a class. */
bool is_class(const PathNode *root) {
    if (root->platform != NULL || root->shape >= SHAPE_LIST) {
        return root->shape >= (root->platform != NULL ? SHAPE_CLASS : SHAPE_LIST);
    }
    if (root->wrapped != NULL && has_word(root->stem, CLASS_WORDS)) {
        return !has_only_words(root->wrapped->stem, PART_WORDS);
    }
    if (root->candidates > 0) {
        return root->parts == 0 && (root->type == ENTRY_FOLDER || root->candidates >= 2);
    }
    bool is_empty = true;
    FOR_EACH (const PathNode, entry, root->children) {
        is_empty &= is_stray(entry);
    }
    return is_empty || (!root->has_work && has_word(root->stem, CLASS_WORDS));
}

bool has_several_entries(const PathNode *folder) {
    return folder->candidates >= 2 || folder->shape > SHAPE_WORK ||
           (folder->strangers > 0 && folder->parts > 0) ||
           (folder->wrapped != NULL && has_several_entries(folder->wrapped));
}

/* ---- Listing a download ---- */

static PathNode *node_new(PathNode *parent, const char *name, EntryType type,
                          const Wanted *wanted) {
    PathNode *node = g_new0(PathNode, 1);
    node->parent = parent;
    node->children = LIST_OF(node_free);
    node->held = g_ptr_array_new();
    node->answered = g_ptr_array_new();
    node->path = parent != NULL ? join_path(parent->path, name) : g_strdup("");
    node->name = readable_name(last_name(name));
    node->type = type;
    node->platform = platform_name_new(node->name, type == ENTRY_FOLDER);
    read_name(node, wanted);
    node->is_opaque = type == ENTRY_UNREADABLE || is_surely_named(node);
    return node;
}

PathNode *root_new(const char *path, const Wanted *wanted) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return node_new(NULL, absolute, is_folder(path) ? ENTRY_FOLDER : ENTRY_FILE, wanted);
}

void node_free(PathNode *node) {
    g_ptr_array_unref(node->children);
    g_ptr_array_unref(node->held);
    g_ptr_array_unref(node->answered);
    g_clear_pointer(&node->platform, platform_name_free);
    g_free(node->path);
    g_free(node->name);
    g_free(node->stem);
    g_free(node);
}

/* The listing of the root, or of an archive in it. */
typedef struct {
    PathNode *top;
    const Wanted *wanted;
    GHashTable *nodes; /* By path. */
    gint64 entries;
    gint64 size;
    bool is_class; /* A class's limits hold, not one student's. */
} DownloadListing;

static bool is_past_limit(const DownloadListing *listing) {
    const gint64 gigabytes = listing->is_class ? LIMIT_CLASS_GIGABYTES : 1;
    return listing->entries > (listing->is_class ? LIMIT_CLASS_ENTRIES : LIMIT_ENTRIES) ||
           listing->size > gigabytes * LIMIT_UNPACKED;
}

/* Tells a node and those above it that they hold work: `file`, unless that is NULL. */
static void note_work(PathNode *node, const KnownFile *file, bool edited) {
    for (; node != NULL; node = node->parent) {
        node->has_work = true;
        if (file != NULL && !g_ptr_array_find(node->held, file, NULL)) {
            g_ptr_array_add(node->held, (void *)file);
        }
        if (file != NULL && edited && !g_ptr_array_find(node->answered, file, NULL)) {
            g_ptr_array_add(node->answered, (void *)file);
        }
    }
}

/* Under another name than the exam's, a file with no main and none of its functions is a helper. */
static void glance_at(PathNode *node, Entry *entry, const Wanted *wanted) {
    const KnownFile *file = node->known != NULL ? node->known : wanted->any_name;
    g_autoptr(GBytes) bytes = entry_read(entry, LONGEST_GLANCE);
    g_autofree char *text =
        bytes != NULL ? decode_text(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    const bool is_helper = node->known == NULL && text != NULL && !has_main(text) &&
                           count_exam_functions(file->exam, text) == 0 && !same_text(text, "");
    note_work(node, is_helper ? NULL : file, text == NULL || is_edited(file, text));
}

/* The node of an entry, or NULL if it lies in something whose content is of no interest. */
static PathNode *add_node(const DownloadListing *listing, const Entry *entry) {
    g_auto(GStrv) names = g_strsplit(entry->path, "/", DEEPEST_NODE);
    PathNode *node = listing->top;
    for (int i = 0; names[i] != NULL; i++) {
        g_autofree char *path = join_path(node->path, names[i]);
        PathNode *child = g_hash_table_lookup(listing->nodes, path);
        if (child == NULL) {
            child = node_new(node, names[i], names[i + 1] ? ENTRY_FOLDER : entry->type,
                             listing->wanted);
            g_ptr_array_add(node->children, child);
            g_hash_table_insert(listing->nodes, child->path, child);
        }
        node = child;
        if (node->is_opaque && !is_stray(node)) {
            note_work(node, NULL, false);
        }
        if (node->is_opaque || is_clutter(node->name) ||
            (i > 0 && node->type == ENTRY_FOLDER && folder_place(node->name) == PLACE_BUILD)) {
            return NULL;
        }
    }
    return node != listing->top ? node : NULL;
}

static WalkStep list_entry(Entry *entry, void *data);

/* Only the root's own archives are listed. What is wrong with one is said when it is read. */
static void list_archive(const DownloadListing *outer, PathNode *node, Entry *entry) {
    DownloadListing inner = {.top = node, .wanted = outer->wanted, .nodes = outer->nodes};
    node->is_opaque = outer->top->parent != NULL || !walk_archive(entry, list_entry, &inner) ||
                      is_past_limit(&inner);
    if (node->is_opaque) {
        node->shape = SHAPE_WORK;
        note_work(node, NULL, false);
    }
}

static WalkStep list_entry(Entry *entry, void *data) {
    DownloadListing *listing = data;
    listing->entries += entry->archive != NULL;
    listing->size += entry->archive != NULL ? CLAMP(entry->size, 0, G_MAXINT64 / 2) : 0;
    if (is_past_limit(listing) && !listing->is_class) {
        apply_rule(listing->top, listing->wanted);
        listing->is_class = listing->top->shape >= SHAPE_CLASS;
    }
    if (is_past_limit(listing)) {
        return WALK_STOP;
    }
    PathNode *node = strlen(entry->path) <= LONGEST_PATH ? add_node(listing, entry) : NULL;
    if (node != NULL && entry->type == ENTRY_FILE && node->kind == FILE_ARCHIVE) {
        list_archive(listing, node, entry);
    } else if (node != NULL && entry->type == ENTRY_FILE && (node->known || node->is_answer)) {
        glance_at(node, entry, listing->wanted);
    }
    listing->size += entry_measure(entry, LIMIT_UNPACKED);
    return node != NULL ? WALK_ON : WALK_SKIP;
}

bool list_download(PathNode *root, const char *path, const Wanted *wanted, GError **error) {
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    DownloadListing listing = {.top = root, .wanted = wanted, .nodes = nodes, .is_class = true};
    if (!walk_path(path, true, list_entry, &listing, error)) {
        return false;
    }
    apply_rule(root, wanted);
    return !is_past_limit(&listing) ||
           set_error(error, "is past the limit of %d entries or %d GB for a class; unpack it first",
                     LIMIT_CLASS_ENTRIES, LIMIT_CLASS_GIGABYTES);
}
