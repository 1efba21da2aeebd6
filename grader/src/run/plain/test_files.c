#include "run/plain/plain.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"

char *included_file(const Token *token) {
    g_autofree char *name = included_name(token);
    return name != NULL ? g_path_get_basename(name) : NULL;
}

const Item *item_on_line(const Source *source, int line) {
    FOR_EACH (const Token, token, source->tokens) {
        if (token->last_line >= line) {
            return source_item_of(source, (int)token_index);
        }
    }
    return NULL;
}

/* Whether a file includes one whose name matches, directly or through others of the folder. */
static bool includes(const TestFiles *files, const Copy *copy, const char *pattern) {
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    g_ptr_array_add(seen, (Copy *)copy);
    FOR_EACH (const Copy, file, seen) {
        FOR_EACH (const Token, token, file->source->tokens) {
            g_autofree char *name = included_name(token);
            g_autofree char *last = included_file(token);
            Copy *other = last != NULL ? find_copy(files->all, last) : NULL;
            if (name != NULL && g_regex_match_simple(pattern, name, 0, 0)) {
                return true;
            }
            if (other != NULL && !g_ptr_array_find(seen, other, NULL)) {
                g_ptr_array_add(seen, other);
            }
        }
    }
    return false;
}

static bool is_judged(const TestFiles *files, const Copy *copy) {
    return includes(files, copy, "(^|/)judge\\.h$");
}

static bool is_part_of_another(const TestFiles *files, const Copy *copy) {
    g_autofree char *pattern = g_strdup_printf("(^|/)\\Q%s\\E$", copy->name);
    FOR_EACH (const Copy, other, files->all) {
        if (other != copy && strstr(other->source->text, copy->name) != NULL &&
            includes(files, other, pattern)) {
            return true;
        }
    }
    return false;
}

static bool calls_into(const Copy *caller, const Copy *callee) {
    FOR_EACH (const Item, item, caller->source->items) {
        FOR_EACH_TEXT (name, item->mentions) {
            const Item *definition = source_definition(callee->source, name);
            if (definition != NULL && !definition->is_static &&
                item_declares(definition, name)->kind <= NAME_VARIABLE &&
                source_definition(caller->source, name) == NULL && !g_str_equal(name, "Test")) {
                return true;
            }
        }
    }
    return false;
}

/* Adds the files that those of `side` call into, but none that has judge.h. */
static void add_helpers(const TestFiles *files, GPtrArray *side) {
    FOR_EACH (const Copy, caller, side) {
        FOR_EACH (Copy, copy, files->all) {
            if (!is_header(copy) && !g_ptr_array_find(side, copy, NULL) &&
                calls_into(caller, copy) && !is_judged(files, copy) &&
                !is_part_of_another(files, copy)) {
                g_ptr_array_add(side, copy);
            }
        }
    }
}

static void sort_files(TestFiles *files) {
    FOR_EACH (Copy, copy, files->all) {
        if (!is_header(copy) && is_judged(files, copy)) {
            g_ptr_array_add(files->judged, copy);
        }
    }
    const bool has_judged = files->judged->len > 0;
    add_helpers(files, files->judged);
    FOR_EACH (Copy, copy, files->all) {
        if (!is_header(copy) && !g_ptr_array_find(files->judged, copy, NULL) &&
            !is_part_of_another(files, copy) &&
            (!has_judged || includes(files, copy, "^criterion/"))) {
            g_ptr_array_add(files->plain, copy);
        }
    }
    add_helpers(files, files->plain);
}

TestFiles *test_files_read(const Exam *exam) {
    TestFiles *files = g_new(TestFiles, 1);
    *files = (TestFiles){LIST_OF(copy_free), g_ptr_array_new(), g_ptr_array_new()};
    g_autofree char *folder = exam_path(exam, "tests", NULL);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *text = has_c_suffix(name) && *name != '.' ? read_text(path, NULL) : NULL;
        if (text != NULL) {
            g_ptr_array_add(files->all, copy_new(name, text));
        }
    }
    if (exam->may_be_plain) {
        sort_files(files);
    }
    FOR_EACH (Copy, copy, files->all) {
        if (!is_header(copy) && !g_ptr_array_find(files->plain, copy, NULL) &&
            !g_ptr_array_find(files->judged, copy, NULL) &&
            (files->plain->len == 0 || !is_part_of_another(files, copy))) {
            g_ptr_array_add(files->judged, copy);
        }
    }
    return files;
}

void test_files_free(TestFiles *files) {
    g_ptr_array_unref(files->all);
    g_ptr_array_unref(files->judged);
    g_ptr_array_unref(files->plain);
    g_free(files);
}

bool tests_include(const TestFiles *files, const char *name) {
    FOR_EACH (const Copy, copy, files->all) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            g_autofree char *included = included_file(token);
            if (g_strcmp0(included, name) == 0) {
                return true;
            }
        }
    }
    return false;
}
