#include "intake/submitters.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "intake/intake.h"
#include "intake/naming.h"
#include "intake/platform.h"
#include "intake/walk.h"

#include <yaml.h>

enum { LONGEST_METADATA = 128 * MEGABYTE, DEEPEST_METADATA = 64 };

/* ---- The file ---- */

static bool refuse(const yaml_parser_t *parser, GError **error) {
    return set_error(error, "is damaged at line %zu (%s); export the submissions again",
                     parser->problem_mark.line + 1,
                     parser->problem != NULL ? parser->problem : "nested too deep");
}

/* libyaml takes minutes over a file that is nested without end, so that is ruled out first. */
static bool is_shallow(const void *yaml, gsize size, GError **error) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, yaml, size);
    yaml_event_type_t type = YAML_NO_EVENT;
    yaml_event_t event;
    for (int depth = 0; type != YAML_STREAM_END_EVENT && depth < DEEPEST_METADATA &&
                        yaml_parser_parse(&parser, &event);) {
        type = event.type;
        depth += (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) -
                 (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        yaml_event_delete(&event);
    }
    const bool is_whole = type == YAML_STREAM_END_EVENT || refuse(&parser, error);
    yaml_parser_delete(&parser);
    return is_whole;
}

/* On one line, for the caller to free; "" for null or a list. Ruby writes some text in base64. */
static char *text_of(const yaml_node_t *node) {
    const char *value =
        node != NULL && node->type == YAML_SCALAR_NODE ? (char *)node->data.scalar.value : "";
    if (*value == '\0' || (node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                           g_strv_contains(TEXTS("~", "null"), value))) {
        return g_strdup("");
    }
    gsize size = strlen(value);
    g_autofree char *bytes = g_str_has_suffix((char *)node->tag, "binary")
                                 ? (char *)g_base64_decode(value, &size)
                                 : g_strdup(value);
    g_autofree char *text = g_strndup(bytes, size);
    return g_strstrip(readable_name(text));
}

/* Ruby's keys start with a colon. */
static yaml_node_t *member_of(yaml_document_t *document, const yaml_node_t *node, const char *key) {
    if (node->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        g_autofree char *name = text_of(yaml_document_get_node(document, pair->key));
        if (g_str_equal(name + (*name == ':'), key)) {
            return yaml_document_get_node(document, pair->value);
        }
    }
    return NULL;
}

static void add_submitter(HandIn *hand_in, yaml_document_t *document, const yaml_node_t *node) {
    g_autofree char *name = text_of(member_of(document, node, "name"));
    g_autofree char *number = text_of(member_of(document, node, "sid"));
    g_autofree char *email = text_of(member_of(document, node, "email"));
    const char *known = *name != '\0' ? name : *email != '\0' ? email : number;
    if (*known != '\0') {
        hand_in_add_member(hand_in, known, number, email);
    }
}

static HandIn *hand_in_of(yaml_document_t *document, const yaml_node_t *node) {
    HandIn *hand_in = hand_in_new();
    g_autofree char *created = text_of(member_of(document, node, "created_at"));
    g_autofree char *time = read_platform_time(created);
    /* In YAML a time without a zone is in UTC. */
    hand_in->time =
        time != NULL
            ? g_strconcat(time, strlen(time) > strlen("2000-01-01T00:00:00") ? "" : "Z", NULL)
            : NULL;
    const yaml_node_t *list = member_of(document, node, "submitters");
    if (list != NULL && list->type == YAML_SEQUENCE_NODE) {
        for (yaml_node_item_t *item = list->data.sequence.items.start;
             item < list->data.sequence.items.top; item++) {
            add_submitter(hand_in, document, yaml_document_get_node(document, *item));
        }
    }
    return hand_in;
}

static bool read_document(yaml_document_t *document, GTree *hand_ins, GError **error) {
    const yaml_node_t *root = yaml_document_get_root_node(document);
    if (root == NULL || root->type != YAML_MAPPING_NODE) {
        return set_error(error, "lists no submission; export the submissions again");
    }
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        g_tree_insert(hand_ins, text_of(yaml_document_get_node(document, pair->key)),
                      hand_in_of(document, yaml_document_get_node(document, pair->value)));
    }
    return true;
}

bool read_submitters(const void *yaml, gsize size, GTree *hand_ins, GError **error) {
    yaml = size > 0 ? yaml : "";
    if (!is_shallow(yaml, size, error)) {
        return false;
    }
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, yaml, size);
    const bool is_loaded = yaml_parser_load(&parser, &document) || refuse(&parser, error);
    const bool is_read = is_loaded && read_document(&document, hand_ins, error);
    if (is_loaded) {
        yaml_document_delete(&document);
    }
    yaml_parser_delete(&parser);
    return is_read;
}

/* ---- Finding it ---- */

typedef struct {
    GTree *hand_ins;
    int depth; /* Of archives. */
    GError *fault;
} MetadataSearch;

static void read_entry(Entry *entry, MetadataSearch *search) {
    g_autoptr(GBytes) bytes = entry_read(entry, LONGEST_METADATA);
    if (bytes == NULL) {
        set_error(&search->fault, "%s", entry->fault->message);
    } else if (g_bytes_get_size(bytes) > LONGEST_METADATA) {
        set_error(&search->fault, "is past the limit of %d MB", LONGEST_METADATA / MEGABYTE);
    } else {
        read_submitters(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), search->hand_ins,
                        &search->fault);
    }
}

/* What lies in a student's folder is the student's, whatever its name. */
static WalkStep visit(Entry *entry, void *data) {
    MetadataSearch *search = data;
    if (search->fault != NULL || is_clutter(entry->path) || is_in_gradescope_folder(entry->path)) {
        return WALK_SKIP;
    }
    g_autoptr(FileName) name = file_name_new(last_name(entry->path));
    if (entry->type == ENTRY_FILE && g_str_equal(last_name(entry->path), GRADESCOPE_METADATA)) {
        read_entry(entry, search);
    } else if (entry->type == ENTRY_FILE && name->kind == FILE_ARCHIVE && search->depth == 0) {
        search->depth++;
        walk_archive(entry, visit, search);
        search->depth--;
    }
    return WALK_ON;
}

/* ---- Naming the rows ---- */

static char *name_of_members(const HandIn *hand_in) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Member, member, hand_in->members) {
        g_ptr_array_add(names, member->name);
    }
    return g_strdelimit(names_joined(names, " + "), "/", ' ');
}

/* A new submission gets a new number, so namesakes are told apart by their own. All of them are, so
 * that no name depends on who handed in first. */
static void rename_rows(const GPtrArray *submissions, const GPtrArray *named) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Submission, submission, submissions) {
        g_hash_table_add(taken, g_strdup(submission->student));
    }
    FOR_EACH (const Submission, submission, named) {
        if (!g_hash_table_add(seen, name_of_members(submission->hand_in))) {
            g_hash_table_add(taken, name_of_members(submission->hand_in));
        }
    }
    FOR_EACH (Submission, submission, named) {
        const Member *first = submission->hand_in->members->pdata[0];
        g_autofree char *name = name_of_members(submission->hand_in);
        g_autofree char *folder = submission->student;
        submission->student = unique_name(name,
                                          first->number  ? first->number
                                          : first->email ? first->email
                                                         : folder,
                                          taken);
    }
}

static void give_names(GPtrArray *submissions, GTree *hand_ins, GPtrArray *notices) {
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    FOR_EACH (Submission, submission, submissions) {
        const HandIn *found = g_tree_lookup(hand_ins, submission->student);
        if (found != NULL) {
            hand_in_free(submission->hand_in);
            submission->hand_in = hand_in_copy(found);
            g_tree_remove(hand_ins, submission->student);
        }
        if (submission->hand_in->members->len > 0) {
            g_ptr_array_add(named, submission);
        } else if (is_in_gradescope_folder(submission->student)) {
            add_message(submission->reviews, MSG_NO_SUBMITTER, submission->student);
        }
    }
    for (GTreeNode *node = g_tree_node_first(hand_ins); node; node = g_tree_node_next(node)) {
        g_autofree char *name = name_of_members(g_tree_node_value(node));
        add_message(notices, MSG_FOLDER_MISSING, g_tree_node_key(node), name);
    }
    rename_rows(submissions, named);
    g_ptr_array_sort(submissions, compare_submissions);
}

bool name_submitters(GPtrArray *submissions, const char *path, GPtrArray *notices, GError **error) {
    guint numbered = 0;
    FOR_EACH (const Submission, submission, submissions) {
        numbered += is_in_gradescope_folder(submission->student);
    }
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    if (numbered == 0 || is_in_gradescope_folder(last_name(whole))) {
        return true;
    }
    g_autoptr(GTree) hand_ins = tree_by_name((GDestroyNotify)hand_in_free);
    MetadataSearch search = {.hand_ins = hand_ins};
    walk_path(path, true, visit, &search, NULL);
    g_autoptr(GError) fault = search.fault;
    if (fault != NULL) {
        return set_error(error, "%s: " GRADESCOPE_METADATA " %s", path, fault->message);
    }
    if (g_tree_nnodes(hand_ins) > 0) {
        give_names(submissions, hand_ins, notices);
    } else if (numbered == submissions->len) {
        add_message(notices, MSG_NO_METADATA);
    }
    return true;
}
