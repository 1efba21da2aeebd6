/* Usage: without [namespaces] [landlock] -- COMMAND...
 * Runs a command as a container does that refuses these. */
#define _GNU_SOURCE
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **words) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    const struct scmp_arg_cmp is_new = {0, SCMP_CMP_MASKED_EQ, CLONE_NEWNS, CLONE_NEWNS};
    int i = 1;
    for (; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "landlock") == 0) {
            seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
        } else {
            seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
            seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, is_new);
            seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
        }
    }
    if (i + 1 < count && seccomp_load(filter) == 0) {
        execvp(words[i + 1], words + i + 1);
    }
    return 127;
}
