# shellcheck shell=bash
# What bare-debian.sh and bare-gradescope.sh share: a Debian that has nothing but make and sudo.
# Sourcing this makes the folder $work, which is removed on exit.

work=$(mktemp -d /var/tmp/bare-debian.XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root

# Usage: bootstrap RELEASE FOLDER
bootstrap() {
    local mirror http_proxy=${http_proxy:-}
    mirror=$(apt-get indextargets --format "\$(REPO_URI)" 'Label: Debian' | sed -n 1p)
    [ -n "$mirror" ] || {
        echo "apt knows no Debian mirror here: run apt-get update, on a Debian machine." >&2
        exit 1
    }
    eval "$(apt-config shell http_proxy Acquire::http::Proxy)"
    http_proxy=$http_proxy debootstrap --variant=minbase --include=make,sudo "$1" "$work/new" \
        "$mirror" >"$work/log" || {
        cat "$work/log"
        exit 1
    }
    mv "$work/new" "$2"
}

# Usage: make_root RELEASE
# Makes $root. If BARE_ROOTS names a folder, each release is bootstrapped once, and kept there.
make_root() {
    local kept=${BARE_ROOTS:-$work}/$1
    [ -d "$kept" ] || bootstrap "$1" "$kept"
    cp -a "$kept" "$root"
    apt-config dump | grep -E '^Acquire::(https?::Proxy|Check-)' >"$root/etc/apt/apt.conf.d/mirror" || true
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/no-sync"
    cp /etc/hosts "$root/etc/hosts"
}

# Runs a command in $root, as root. A chroot would not do: it may not make user namespaces.
in_root() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount --pid --fork --kill-child sh -ec '
        mount --rbind "$1" "$1"; cd "$1"; shift
        mount --rbind /dev dev; mount -t proc proc proc
        pivot_root . mnt; umount --lazy /mnt
        exec env -i PATH=/usr/sbin:/usr/bin HOME=/root "$@"' \
        sh "$root" "$@"
}
