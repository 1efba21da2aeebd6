#!/usr/bin/env bash
# Usage, as root: bare-debian.sh [RELEASE [COMMAND...]]
# Sets up a Debian that has nothing but make and sudo (by default trixie, Debian 13), and runs the
# README's two commands and `make slow` there as an ordinary user, or else COMMAND. The sample class
# must then have the same grades there, there without user namespaces, and here.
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

inside "make demo && ${command:-make test && make slow}"
inside 'bwrap --dev-bind / / --unshare-user --disable-userns \
    grader/grade.sh tests/grader/samples/class -o without-namespaces' | grep 'Sandbox: Landlock'
grader/grade.sh tests/grader/samples/class -o "$work/here" >/dev/null
for grades in "$work"/here/*/grades.csv; do
    cmp "$grades" "$project/results/${grades#"$work"/here/}"
    cmp "$grades" "$project/without-namespaces/${grades#"$work"/here/}"
done
echo "The grades are the same here, on $release, and there without user namespaces."
