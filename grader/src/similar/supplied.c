#include "similar/supplied.h"

#include "base/files.h"
#include "base/list.h"
#include "csource/source.h"

/* Takes over the folder's path. */
static void add_folder(GPtrArray *files, char *folder) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        char *text = has_c_suffix(name) ? read_text(path, NULL) : NULL;
        if (text != NULL) {
            LIST_ADD(files, SourceFile, g_strdup(name), .text = text);
        }
    }
    g_free(folder);
}

/* A block may hold whole functions or bare statements, so it is read as both. */
static void add_subject(GPtrArray *files, const Exam *exam) {
    g_autofree char *path = exam_path(exam, "subject", "README.md");
    g_autofree char *text = read_text(path, NULL);
    g_auto(GStrv) parts =
        g_regex_split_simple("^ *(?:```|~~~).*", text != NULL ? text : "", G_REGEX_MULTILINE, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        LIST_ADD(files, SourceFile, g_strdup("block.c"), .text = g_strdup(parts[i]));
        LIST_ADD(files, SourceFile, g_strdup("block.c"),
                 .text = g_strconcat("void block(void) {", parts[i], "}", NULL));
    }
}

GArray *given_ngrams(const Exam *exam) {
    g_autoptr(GPtrArray) files = LIST_OF(source_file_free);
    add_folder(files, exam_blank_path(exam, NULL));
    add_folder(files, exam_path(exam, "student_template", "given"));
    add_subject(files, exam);
    GArray *ngrams = ngrams_of(files, NULL, true);
    g_autoptr(GArray) as_they_run = ngrams_of(files, NULL, false);
    return g_array_append_vals(ngrams, as_they_run->data, as_they_run->len);
}

GHashTable *wanted_names(const Exam *exam) {
    GHashTable *wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(wanted, g_strdup("main"));
    FOR_EACH (const Question, question, exam->questions) {
        for (char **name = question->defines; name != NULL && *name != NULL; name++) {
            g_hash_table_add(wanted, g_strdup(*name));
        }
    }
    g_autoptr(GPtrArray) files = LIST_OF(source_file_free);
    add_folder(files, exam_blank_path(exam, NULL));
    FOR_EACH (const SourceFile, file, files) {
        g_autoptr(Source) source = source_parse(file->text);
        FOR_EACH (const Item, item, source->items) {
            g_hash_table_add(wanted, g_strdup(item_name(item)));
        }
    }
    return wanted;
}
