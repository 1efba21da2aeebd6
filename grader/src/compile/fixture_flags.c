#include "compile/fixture_flags.h"

#include "base/files.h"
#include "base/list.h"
#include "csource/source.h"
#include "csource/standard.h"

static void append_for_file(GString *flags, const char *path) {
    g_autofree char *text = read_text(path, NULL);
    g_autoptr(Source) source = source_parse(text != NULL ? text : "");
    FOR_EACH (const Item, item, source->items) {
        const char *name = item_name(item);
        if (item->kind == ITEM_FUNCTION && !item->is_static && is_in_c_library(name)) {
            g_string_append_printf(flags, " -fno-builtin-%s", name);
            /* Or isalpha and its kin would be macros. */
            g_string_append(flags, g_str_has_prefix(name, "is") ? " -D__NO_CTYPE" : "");
        }
    }
}

void append_fixture_flags(GString *flags, const Exam *exam) {
    g_autofree char *folder = exam_path(exam, "tests", "fixtures");
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        if (g_str_has_suffix(name, ".c")) {
            append_for_file(flags, path);
        }
    }
}
