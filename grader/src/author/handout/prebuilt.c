#include "author/handout/handout.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/tarball.h"
#include "compile/gcc.h"

#define HOME ".grader"
#define NOTICES "/usr/share/doc"

/* Only what is named here is handed out, so that a teacher's other files stay private by default.
 * The first list is what the grader reads as it runs; the second adds what builds it. */
static const char *const RUNNING_NEEDS[] = {"grader/make/student.mk",
                                            "grader/make/system.mk",
                                            "grader/setup.sh",
                                            "grader/packages.txt",
                                            "grader/templates/student",
                                            "grader/src/host/fixture.h",
                                            "grader/src/host/trace_points.h",
                                            "grader/src/host/criterion/values.h",
                                            "grader/src/host/criterion/ordering.h",
                                            NULL};
static const char *const BUILDING_NEEDS[] = {"grader/src", "grader/make/build.mk", NULL};

/* What is compiled into the programs, as patterns of files that its package installs. */
static const char *const LINKED_IN[] = {"*/libarchive.a", "*/libffi.a", "*/criterion/criterion.h",
                                        "*/valgrind/memcheck.h", NULL};

typedef struct {
    const Exam *public;
    const char *folder;
    const char *home;
    GPtrArray *bundled; /* Names: a pattern for each file that is another project's. */
} Prebuilding;

bool is_leftover(const char *name) {
    return g_regex_match_simple("^[.#]|(~|\\.(bak|orig|old|swp))$", name, G_REGEX_RAW, 0);
}

bool copy_clean(const char *from, const char *to, GError **error) {
    if (!is_folder(from)) {
        g_autofree char *parent = g_path_get_dirname(to);
        return make_folder(parent, error) && copy_tree(from, to, error);
    }
    g_auto(GStrv) names = list_folder(from);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *inner = join_path(from, name);
        g_autofree char *copy = join_path(to, name);
        if (!is_leftover(name) && !copy_clean(inner, copy, error)) {
            return false;
        }
    }
    return true;
}

/* `from` is in the teacher's home, unless it is absolute. */
static bool copy_into(const char *from, const char *folder, const char *relative, GError **error) {
    g_autofree char *path = home_path(from);
    g_autofree char *to = join_path(folder, relative);
    return copy_clean(path, to, error);
}

static bool copy_all(const char *const *names, const char *folder, GError **error) {
    FOR_EACH_TEXT (name, names) {
        if (!copy_into(name, folder, name, error)) {
            return false;
        }
    }
    return true;
}

/* The lines that a command prints, whether or not it succeeds. */
static GStrv lines_from(const GString *command) {
    g_auto(ToolResult) result = {0};
    run_script(&(Compiler){0}, command->str, &result, NULL);
    return g_strsplit(result.output != NULL ? g_strchomp(result.output) : "", "\n", -1);
}

/* ---- Libraries ---- */

static bool add_library(const Prebuilding *bundle, const char *path, GError **error) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *parent_name = g_path_get_basename(parent);
    g_autofree char *pattern = join_path("*", parent_name, name);
    g_autofree char *place =
        g_str_has_prefix(name, "ld-") ? g_strdup("build/ld.so") : join_path("lib", name);
    names_add(bundle->bundled, pattern);
    bool is_added = copy_into(path, bundle->home, place, error);
    /* The C library loads these to read a file that is not in UTF-8. */
    FOR_EACH_TEXT (module, TEXTS("gconv-modules", "CP1252.so", "UTF-16.so", "UTF-32.so")) {
        g_autofree char *from = join_path(parent, "gconv", module);
        g_autofree char *to = join_path("lib", module);
        is_added = is_added && (!g_str_has_prefix(name, "libc.so") || !is_file(from) ||
                                copy_into(from, bundle->home, to, error));
    }
    return is_added;
}

static bool add_programs(const Prebuilding *bundle, GError **error) {
    g_autofree char *grader = home_path("build/examiner-student");
    g_autofree char *judge = judge_path(bundle->folder);
    g_autofree char *digest = judge_digest(bundle->public);
    g_autofree char *digest_path = join_path(bundle->home, PREBUILT_DIGEST);
    g_autoptr(GString) command = g_string_new("ldd");
    append_words(command, grader, judge);
    g_string_append(command, " | sed -n 's|^\\s[^/]*\\(/.*\\) (0x.*|\\1|p' | sort -u");
    g_auto(GStrv) libraries = lines_from(command);
    FOR_EACH_TEXT (library, libraries) {
        if (!add_library(bundle, library, error)) {
            return false;
        }
    }
    return copy_into(grader, bundle->home, "build/examiner", error) &&
           copy_into("build/host", bundle->home, "build/host", error) &&
           copy_into(judge, bundle->home, PREBUILT_JUDGE, error) &&
           write_file(digest_path, digest, -1, error);
}

/* Plain suites and given code are compiled on the student's machine, which may have neither. */
static bool add_headers(const Prebuilding *bundle, const char *library, GError **error) {
    g_autoptr(GString) command = g_string_new("pkg-config --variable=prefix");
    append_words(command, library);
    g_auto(GStrv) said = lines_from(command);
    g_autofree char *headers = join_path(said[0] != NULL ? said[0] : "/usr", "include", library);
    g_autofree char *place = join_path(BROUGHT_HEADERS, library);
    return copy_into(headers, bundle->home, place, error);
}

/* ---- Licences ---- */

/* The first word is the package that installed such a file. NULL if none did. */
static GStrv package_of(const GStrv owners, const char *pattern) {
    FOR_EACH_TEXT (line, owners) {
        if (!g_str_has_prefix(line, "diversion") && g_pattern_match_simple(pattern, line)) {
            return g_strsplit_set(line, ":,", 2);
        }
    }
    return NULL;
}

/* Returns the names of the packages; or NULL, with the file that has no notice in `stray`. */
static GPtrArray *find_packages(const Prebuilding *bundle, const char **stray) {
    g_autoptr(GString) command = g_string_new("dpkg-query --search 2>/dev/null");
    FOR_EACH (const char, pattern, bundle->bundled) {
        append_words(command, pattern);
    }
    g_auto(GStrv) owners = lines_from(command);
    g_autoptr(GPtrArray) packages = LIST_OF(g_free);
    FOR_EACH (const char, pattern, bundle->bundled) {
        g_auto(GStrv) package = package_of(owners, pattern);
        g_autofree char *notice =
            package != NULL ? join_path(NOTICES, package[0], "copyright") : NULL;
        if (notice == NULL || !is_file(notice)) {
            *stray = pattern;
            return NULL;
        }
        names_add(packages, package[0]);
    }
    return g_steal_pointer(&packages);
}

static bool add_licences(const Prebuilding *bundle, const GPtrArray *packages, GError **error) {
    g_autoptr(GString) command = g_string_new(
        "dpkg-query --show --showformat '${Package}: ${source:Package}=${source:Version}\\n'");
    FOR_EACH (const char, package, packages) {
        g_autofree char *notice = join_path(NOTICES, package, "copyright");
        g_autofree char *place = g_strdup_printf("licences/%s.txt", package);
        append_words(command, package);
        if (!copy_into(notice, bundle->home, place, error)) {
            return false;
        }
    }
    g_auto(GStrv) versions = lines_from(command);
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    g_autoptr(Content) content = content_new();
    content_set(content, {"system", .text = system});
    FOR_EACH_TEXT (version, versions) {
        content_add(content, "packages", {"text", .text = version});
    }
    return copy_into("/usr/share/common-licenses", bundle->home, "licences/common-licenses",
                     error) &&
           fill_in(bundle->public, "licences.md", content, HOME "/licences/README.md", error);
}

/* ---- The whole ---- */

/* What may not be passed on without its notice is taken out again. */
static bool add_prebuilt(const Prebuilding *bundle, GString *notes, GError **error) {
    if (!add_programs(bundle, error) || !add_headers(bundle, "valgrind", error) ||
        (bundle->public->may_be_plain && !add_headers(bundle, "criterion", error))) {
        return false;
    }
    const char *stray = NULL;
    g_autoptr(GPtrArray) packages = find_packages(bundle, &stray);
    if (packages != NULL) {
        return add_licences(bundle, packages, error);
    }
    remove_tree(bundle->home);
    g_string_append_printf(
        notes,
        "WARNING: it has no prebuilt grader, since no package here gives the licence of %s. "
        "Students will need the grader's libraries to build one. Make the handout on Debian or "
        "Ubuntu to spare them that.\n",
        stray + 2);
    return true;
}

bool add_grader(const Exam *public, const char *folder, GString *notes, GError **error) {
    g_autofree char *home = join_path(public->root, HOME);
    g_autofree char *sources = join_path(folder, "sources");
    g_autofree char *packed = join_path(home, "sources.tar.gz");
    g_autoptr(GPtrArray) bundled = LIST_OF(g_free);
    FOR_EACH_TEXT (pattern, LINKED_IN) {
        names_add(bundled, pattern);
    }
    return add_prebuilt(&(Prebuilding){public, folder, home, bundled}, notes, error) &&
           copy_all(RUNNING_NEEDS, home, error) &&
           copy_into("grader/templates/handout/launch.sh", home, "launch.sh", error) &&
           copy_into("grader/templates/handout/" STARTER, home, STARTER, error) &&
           copy_all(RUNNING_NEEDS, sources, error) && copy_all(BUILDING_NEEDS, sources, error) &&
           write_tarball(sources, packed, error);
}
