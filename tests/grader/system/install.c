/* make dist, install and uninstall. */
#include "support/support.h"

#include <unistd.h>

#define UNPACK                                                                                     \
    "set -e; make -s dist TARBALL=$T/dist.tar.gz; mkdir \"$T/the sources\"\n"                      \
    "tar -xf $T/dist.tar.gz -C \"$T/the sources\" --strip-components=1\n"

static const char user_script[] =
    "set -e; cd \"$HOME\"; mkdir class; examiner --version\n"
    "tree=$(dirname \"$(readlink -f \"$(command -v examiner)\")\")/..\n"
    "examiner new lab --program\n"
    "cp -r reference/lab class/own\n"
    "cp -r \"$tree/reference/ie2016\" class/written\n"
    "cp -r \"$tree/reference/queens\" class/machine\n"
    "examiner grade class; cat results/*/grades.csv\n"
    "cp class/own/sum.c student_template/lab; make -C student_template/lab check\n";

static void install_from_tarball(const Scratch *scratch) {
    must_run(scratch, UNPACK "cd \"$T/the sources\"; umask 077\n"
                             "for place in gone stage; do\n"
                             "  make -s install CFLAGS=-O0 DESTDIR=$T/$place PREFIX='/my tools'\n"
                             "done\n"
                             "make -s uninstall DESTDIR=$T/gone PREFIX='/my tools'\n"
                             "test -z \"$(find $T/gone ! -type d -o -name 'examiner*')\"\n"
                             "cd $T; mv 'stage/my tools' .; rm -r 'the sources'");
}

Test(install, an_installed_grader_marks_without_its_sources) {
    g_autoptr(Scratch) scratch = new_scratch();
    install_from_tarball(scratch);
    put_file(scratch->path, "user.sh", user_script);
    g_auto(Run) run =
        shell(scratch,
              "cd $T; mkdir -m 777 home; chmod 644 user.sh; %s env -i HOME=$T/home "
              "PATH=\"$T/my tools/bin:/usr/bin:/bin\" sh user.sh",
              getuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : "");
    cr_assert_eq(run.status, 0, "%s", run.output);
    FOR_EACH_TEXT (row, TEXTS("\nown,20,20,ok", "\nwritten,20,20,ok", "\nmachine,20,20,ok")) {
        assert_contains(run.output, row);
    }
    must_run(scratch, "cd \"$T/my tools\"; grep -F \"$(bin/examiner --version)\" "
                      "share/man/man1/examiner.1");
}

/* Git drops ignored files and empty folders, so this also shows that there is no build output. */
Test(install, a_clone_holds_the_same_files_as_the_tarball) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch,
             UNPACK "if [ -e .git ]; then git ls-files -z >$T/tracked; else touch $T/tracked; fi\n"
                    "cd \"$T/the sources\"; xargs -0r ls -d <$T/tracked >/dev/null\n"
                    "git init -q; git add -A; git -c user.name=Test -c user.email=test@example.org "
                    "commit -qm All\n"
                    "git clone -q \"file://$T/the sources\" $T/clone\n"
                    "diff -r --no-dereference -x .git . $T/clone");
}

Test(install, the_man_page_has_every_command_and_option) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_auto(Run) run = shell(
        scratch,
        "make -s all 2>/dev/null; page=$(tr -d '\\\\' <grader/docs/examiner.1)\n"
        "for command in $(build/examiner --help | awk '/^  [a-z]/ { print $1 }'); do\n"
        "  part=$(sed -n \"/^.SS \\\"$command[ \\\"]/,/^.S[SH] /p\" <<<\"$page\")\n"
        "  for word in $command $(build/examiner $command --help | grep -o -- '--[a-z-]*'); do\n"
        "    grep -q -- $word <<<\"$part --help\" && echo found || echo lacks $command $word\n"
        "done; done | sort -u");
    cr_assert_str_eq(run.output, "found\n", "%s", run.output);
}
