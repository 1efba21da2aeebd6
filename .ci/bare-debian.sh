#!/usr/bin/env bash
# Usage, as root: bare-debian.sh [RELEASE [COMMAND...]]
# Sets up a Debian that has nothing but make and sudo (by default trixie, Debian 13), and runs
# `make demo` there as an ordinary user, then `make smoke` or else COMMAND. The sample class must
# have its golden grades there, with user namespaces and without.
set -euo pipefail
cd "$(dirname "$0")/.."
release=${1:-trixie}
command=${*:2}

# shellcheck source=.ci/bare-root.sh
. .ci/bare-root.sh

inside() {
    in_root su --login teacher --command "cd examiner && $1"
}

make_root "$release"
chroot "$root" useradd --create-home --shell /bin/bash teacher
echo 'teacher ALL=NOPASSWD: ALL' >"$root/etc/sudoers.d/teacher"

make -s dist TARBALL="$work/sources.tar.gz"
project=$root/home/teacher/examiner
mkdir "$project"
tar -xf "$work/sources.tar.gz" -C "$project" --strip-components=1
chroot "$root" chown -R teacher: /home/teacher

inside "make demo && ${command:-make smoke}"
inside 'bwrap --dev-bind / / --unshare-user --disable-userns \
    grader/grade.sh tests/grader/samples/class -o without-namespaces' | grep 'Sandbox: Landlock'
golden=tests/grader/samples/golden/class
for grades in "$golden"/*/grades.csv; do
    diff "$grades" "$project/results/${grades#"$golden"/}"
    diff "$grades" "$project/without-namespaces/${grades#"$golden"/}"
done

# A handout that is made there must run here, on what may be an older C library.
inside 'make handout EXAM=queens'
tar -xf "$project/build/handout-queens.tar.gz" -C "$work"
XDG_CACHE_HOME=$work/cache make -C "$work/handout-queens" check DIR="$PWD/reference/queens"
test ! -e "$work/handout-queens/.grader/built"
echo "The grades are the golden ones on $release, with user namespaces and without."
