#include "base/session.h"

#include "base/files.h"
#include "base/list.h"

#include <unistd.h>

/* The fields of /proc/<pid>/stat, counted from the one after the name. */
enum { STATE = 0, GROUP = 2, FIRST_TIME = 11, LAST_TIME = 14, THREADS = 17, PAGES = 21 };

char *read_process_file(pid_t pid, pid_t thread, const char *name) {
    g_autofree char *path = thread > 0 ? g_strdup_printf("/proc/%d/task/%d/%s", pid, thread, name)
                                       : g_strdup_printf("/proc/%d/%s", pid, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

bool sight_process(pid_t pid, pid_t thread, ProcessSighting *sighting) {
    g_autofree char *text = read_process_file(pid, thread, "stat");
    const char *rest = g_strrstr(text, ") ");
    g_auto(GStrv) fields = g_strsplit(rest != NULL ? rest + 2 : "", " ", -1);
    if (g_strv_length(fields) <= PAGES) {
        return false;
    }
    *sighting =
        (ProcessSighting){pid, (pid_t)g_ascii_strtoll(fields[GROUP], NULL, 10), *fields[STATE],
                          (int)g_ascii_strtoll(fields[THREADS], NULL, 10),
                          .bytes = g_ascii_strtoll(fields[PAGES], NULL, 10) * getpagesize()};
    for (int i = FIRST_TIME; i <= LAST_TIME; i++) {
        sighting->computed +=
            g_ascii_strtoll(fields[i], NULL, 10) * G_USEC_PER_SEC / sysconf(_SC_CLK_TCK);
    }
    return true;
}

GPtrArray *list_session(pid_t session) {
    GPtrArray *members = LIST_OF(g_free);
    g_auto(GStrv) names = list_folder("/proc");
    FOR_EACH_TEXT (name, names) {
        const pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);
        ProcessSighting sighting;
        if (pid > 0 && pid != getpid() && getsid(pid) == session &&
            sight_process(pid, 0, &sighting)) {
            g_ptr_array_add(members, g_memdup2(&sighting, sizeof sighting));
        }
    }
    return members;
}
