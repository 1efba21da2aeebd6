#include "long/rig.h"

#include "base/text.h"

#include <glob.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void personalise(const char *folder, int number) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        if (g_str_has_suffix(name, ".c")) {
            g_autofree char *path = join_path(folder, name);
            g_autofree char *text = read_text(path, NULL);
            g_autofree char *changed = g_strdup_printf("%s\n/* %d */\n", text, number);
            require(write_file(path, changed, -1, NULL), path);
        }
    }
}

char *make_class(const char *parent, const char *name, const char *pattern, int count) {
    glob_t models;
    require(glob(pattern, GLOB_BRACE | GLOB_ONLYDIR, NULL, &models) == 0, pattern);
    char *class = join_path(parent, name);
    for (int i = 0; i < count; i++) {
        g_autofree char *folder = g_strdup_printf("%s/student-%04d", class, i);
        require(copy_tree(models.gl_pathv[i % models.gl_pathc], folder, NULL), folder);
        personalise(folder, i);
    }
    globfree(&models);
    return class;
}

static void keep_to_cores(void *data) {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int cpu = 0, kept = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &allowed) && ++kept > *(const int *)data) {
            CPU_CLR(cpu, &allowed);
        }
    }
    sched_setaffinity(0, sizeof allowed, &allowed);
}

/* One figure of a file under /proc/<pid>/, which gives it in kB. */
static double megabytes_in(GPid pid, const char *file, const char *key) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, file);
    g_autofree char *text = NULL;
    const char *line = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    return line != NULL ? g_ascii_strtod(line + strlen(key), NULL) / 1024 : 0;
}

/* Pages that forks share are counted for each, so this errs on the high side. */
static double megabytes_under(GPid pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", pid, pid);
    g_autofree char *text = NULL;
    g_auto(GStrv) children = split_list(g_file_get_contents(path, &text, NULL, NULL) ? text : "");
    double megabytes = megabytes_in(pid, "status", "VmRSS:");
    FOR_EACH_TEXT (child, children) {
        megabytes += megabytes_under((GPid)g_ascii_strtoll(child, NULL, 10));
    }
    return megabytes;
}

Cost measure(int cores, const char *const *argv) {
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    const gint64 start = g_get_monotonic_time();
    GPid pid = 0;
    require(g_spawn_async(NULL, (char **)argv, NULL, flags, keep_to_cores, &cores, &pid, NULL),
            argv[0]);
    Cost cost = {0};
    struct pollfd ending = {.fd = syscall(SYS_pidfd_open, pid, 0), .events = POLLIN};
    require(ending.fd >= 0, "pidfd_open");
    while (poll(&ending, 1, 50) == 0) {
        cost.megabytes = fmax(cost.megabytes, megabytes_in(pid, "status", "VmHWM:"));
        cost.all_megabytes = fmax(cost.all_megabytes, megabytes_under(pid));
    }
    cost.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    int status = 0;
    g_autofree char *command = g_strjoinv(" ", (char **)argv);
    require(waitpid(pid, &status, 0) == pid && status == 0, command);
    close(ending.fd);
    return cost;
}

Cost grade(const char *class, const char *suffix, int cores, int jobs) {
    g_autofree char *output = g_strdup_printf("%s-%s", class, suffix);
    g_autofree char *option = g_strdup_printf("-j%d", jobs > 0 ? jobs : cores);
    return MEASURE(cores, "build/examiner", "grade", class, "-o", output, option);
}
