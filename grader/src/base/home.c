#include "base/home.h"

#include <glib.h>

char *home_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *build = g_path_get_dirname(program != NULL ? program : "build/examiner");
    g_autofree char *home = g_path_get_dirname(build);
    return g_canonicalize_filename(relative, home);
}
