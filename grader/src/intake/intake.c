/* A download is walked twice. The first walk reads only names, to learn who is in it; the second
 * gives each file to its student, whose limits then hold for that student alone. */
#include "intake/intake.h"

#include "base/error.h"
#include "base/files.h"
#include "intake/enrol.h"
#include "intake/limits.h"

/* Where a class lies: in a folder or an archive, or in the one archive that this holds. */
typedef struct {
    const char *path;
    const char *inner; /* NULL, or the name of that one archive. */
} Download;

/* Passes on to `visit` what lies in the entry called `name`, or in any entry if that is NULL. */
typedef struct {
    const char *name;
    Visitor visit;
    void *data;
    GError *error;
} Opener;

static WalkStep open_entry(Entry *entry, void *data) {
    Opener *opener = data;
    if (entry->type != ENTRY_FILE || (opener->name && !g_str_equal(entry->path, opener->name))) {
        return WALK_SKIP;
    }
    walk_archive(entry, opener->visit, opener->data, &opener->error);
    return WALK_STOP;
}

static bool walk_download(const Download *download, Visitor visit, void *data, GError **error) {
    Opener opener = {download->inner, visit, data, NULL};
    bool walked = false;
    if (download->inner != NULL) {
        walked = walk_download(&(Download){download->path, NULL}, open_entry, &opener, error);
    } else if (is_folder(download->path)) {
        walked = walk_path(download->path, visit, data, error);
    } else {
        walked = walk_path(download->path, open_entry, &opener, error);
    }
    if (opener.error != NULL) {
        g_clear_error(error);
        g_propagate_error(error, opener.error);
        return false;
    }
    return walked;
}

typedef struct {
    Node *root;
    const Catalog *catalog;
    gint64 entries;
    gint64 size;
} Survey;

static bool is_past_limit(const Survey *survey) {
    return survey->entries > LIMIT_CLASS_ENTRIES ||
           survey->size > (gint64)LIMIT_UNPACKED * LIMIT_CLASS_GIGABYTES;
}

static WalkStep survey_entry(Entry *entry, void *data) {
    Survey *survey = data;
    if (entry->archive != NULL) {
        survey->entries++;
        survey->size += CLAMP(entry->size, 0, G_MAXINT64 / 2);
    }
    return is_past_limit(survey) ? WALK_STOP : outline_add(survey->root, entry, survey->catalog);
}

static char *name_of(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return clean_path(last_name(absolute));
}

static Node *outline_of(const Download *download, const Catalog *catalog, GError **error) {
    g_autofree char *name = name_of(download->path);
    g_autoptr(Node) root = outline_new(download->inner != NULL ? download->inner : name);
    Survey survey = {.root = root, .catalog = catalog};
    if (!walk_download(download, survey_entry, &survey, error)) {
        return NULL;
    }
    if (is_past_limit(&survey)) {
        set_error(error, "is past the limit of %d entries or %d GB for a class; unpack it first",
                  LIMIT_CLASS_ENTRIES, LIMIT_CLASS_GIGABYTES);
        return NULL;
    }
    return g_steal_pointer(&root);
}

/* Two folders could be two tries of one student, so it takes three. */
static bool is_plainly_a_class(const Node *node, const Catalog *catalog) {
    if (is_one_students_work(node, catalog)) {
        return false;
    }
    g_autoptr(GPtrArray) entries = node_entries(node);
    return is_platform_download(node) || count_students(node, catalog) >= 3 ||
           (entries->len == 1 && is_plainly_a_class(entries->pdata[0], catalog));
}

/* The outline of the class in the only archive that `root` holds, or NULL if it is not that. */
static Node *wrapped_class(Download *download, const Node *root, const Catalog *catalog) {
    g_autoptr(GPtrArray) entries = node_entries(root);
    const Node *only = entries->len == 1 ? entries->pdata[0] : NULL;
    if (only == NULL || node_kind(only) != FILE_ARCHIVE || root->holds != NULL ||
        is_platform_download(root)) {
        return NULL;
    }
    g_autoptr(Node) inner = outline_of(&(Download){download->path, only->name}, catalog, NULL);
    if (inner == NULL || !is_plainly_a_class(inner, catalog)) {
        return NULL;
    }
    download->inner = inner->name;
    return g_steal_pointer(&inner);
}

static bool gather_single(Roster *roster, const char *path, GError **error) {
    g_autofree char *name = name_of(path);
    roster_add_single(roster, name, is_folder(path));
    return walk_path(path, roster_deliver, roster, error);
}

static bool is_single_file(const char *path) {
    g_autofree char *name = name_of(path);
    g_autoptr(FileName) parsed = file_name_new(name);
    return is_file(path) && parsed->kind != FILE_ARCHIVE && parsed->kind != FILE_OTHER;
}

static bool gather_class(Roster *roster, const char *path, GError **error) {
    if (is_single_file(path)) {
        return gather_single(roster, path, error);
    }
    Download download = {path, NULL};
    g_autoptr(Node) root = outline_of(&download, roster->catalog, error);
    if (root == NULL) {
        return false;
    }
    g_autoptr(Node) inner = wrapped_class(&download, root, roster->catalog);
    if (!roster_add_class(roster, inner != NULL ? inner : root, inner != NULL || is_file(path))) {
        return gather_single(roster, path, error);
    }
    return walk_download(&download, roster_deliver, roster, error);
}

typedef bool (*Gatherer)(Roster *roster, const char *path, GError **error);

static GPtrArray *intake(const char *path, const GPtrArray *exams, Gatherer gather,
                         GError **error) {
    if (exams->len == 0) {
        set_error(error, "there is no exam to mark %s against", path);
        return NULL;
    }
    g_autoptr(Catalog) catalog = catalog_new(exams);
    g_autoptr(Roster) roster = roster_new(catalog);
    if (!gather(roster, path, error)) {
        g_prefix_error(error, "%s ", path);
        return NULL;
    }
    g_autoptr(GPtrArray) submissions = class_submissions(roster);
    if (submissions->len == 0) {
        set_error(error, "%s holds no submission: it needs a folder or an archive for each student",
                  path);
        return NULL;
    }
    return g_steal_pointer(&submissions);
}

GPtrArray *intake_class(const char *path, Layout layout, const GPtrArray *exams, GPtrArray *notices,
                        GError **error) {
    (void)notices;
    return intake(path, exams, layout == LAYOUT_STUDENT ? gather_single : gather_class, error);
}

Submission *intake_student(const char *path, const GPtrArray *exams, GError **error) {
    g_autoptr(GPtrArray) submissions = intake(path, exams, gather_single, error);
    return submissions != NULL ? g_ptr_array_steal_index(submissions, 0) : NULL;
}
