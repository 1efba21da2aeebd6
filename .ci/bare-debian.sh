#!/usr/bin/env bash
# Usage, as root: bare-debian.sh [RELEASE [COMMAND...]]
# Sets up a Debian that has nothing but make and sudo (by default trixie, Debian 13), and runs the
# README's two commands there as an ordinary user, or else COMMAND. The sample class must then have
# the same grades there, there without user namespaces, and here.
set -euo pipefail
cd "$(dirname "$0")/.."
release=${1:-trixie}
command=${*:2}

# Runs a shell command in the new system. A chroot would not do: it may not make user namespaces.
inside() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount --pid --fork --kill-child sh -ec '
        mount --rbind "$1" "$1"; cd "$1"
        mount --rbind /dev dev; mount -t proc proc proc
        pivot_root . mnt; umount --lazy /mnt
        exec env -i PATH=/usr/sbin:/usr/bin su --login teacher --command "cd examiner && $2"' \
        sh "$root" "$1"
}

mirror=$(apt-get indextargets --format "\$(REPO_URI)" 'Label: Debian' | sed -n 1p)
[ -n "$mirror" ] || {
    echo "apt knows no Debian mirror here: run apt-get update, on a Debian machine." >&2
    exit 1
}

work=$(mktemp -d /var/tmp/bare-debian.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root
eval "$(apt-config shell http_proxy Acquire::http::Proxy)"
http_proxy=${http_proxy:-} debootstrap --variant=minbase --include=make,sudo "$release" "$root" \
    "$mirror" >"$work/log" || {
    cat "$work/log"
    exit 1
}
apt-config dump | grep -E '^Acquire::(https?::Proxy|Check-)' >"$root/etc/apt/apt.conf.d/mirror" || true
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/no-sync"
cp /etc/hosts "$root/etc/hosts"
chroot "$root" useradd --create-home --shell /bin/bash teacher
echo 'teacher ALL=NOPASSWD: ALL' >"$root/etc/sudoers.d/teacher"

make -s dist TARBALL="$work/sources.tar.gz"
project=$root/home/teacher/examiner
mkdir "$project"
tar -xf "$work/sources.tar.gz" -C "$project" --strip-components=1
chroot "$root" chown -R teacher: /home/teacher

inside "make demo && ${command:-make test}"
inside 'bwrap --dev-bind / / --unshare-user --disable-userns \
    grader/grade.sh tests/grader/samples/class -o without-namespaces' | grep 'Sandbox: Landlock'
grader/grade.sh tests/grader/samples/class -o "$work/here" >/dev/null
for grades in "$work"/here/*/grades.csv; do
    cmp "$grades" "$project/results/${grades#"$work"/here/}"
    cmp "$grades" "$project/without-namespaces/${grades#"$work"/here/}"
done
echo "The grades are the same here, on $release, and there without user namespaces."
