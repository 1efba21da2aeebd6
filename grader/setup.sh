#!/bin/sh
# Usage: setup.sh install|require PURPOSE...
# Finds the packages of packages.txt that are missing for these purposes. `install` installs them;
# `require` only says how to, and fails.
set -eu

action=$1
shift
purposes=$(echo "$*" | tr ' ' '|')
wanted=$(awk -v purposes="(^|,)($purposes)(,|\$)" '$1 ~ purposes { print $2 }' "$(dirname "$0")/packages.txt")

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of these, if you have not:"
    echo "$wanted" | cut -d'|' -f1 | xargs echo ' '
    [ "$action" = install ]
    exit
fi

is_installed() {
    echo "$1" | tr '|' '\n' | xargs dpkg-query -W -f "\${db:Status-Status}\n" 2>/dev/null |
        grep -qx installed
}

first_available() {
    for name in $(echo "$1" | tr '|' ' '); do
        if LC_ALL=C apt-cache policy "$name" | grep -q 'Candidate: [0-9]'; then
            break
        fi
    done
    echo "$name"
}

missing=
for choices in $wanted; do
    is_installed "$choices" || missing="$missing $choices"
done
names=$(echo "$missing" | sed 's/|[^ ]*//g')

if [ "$action" = require ]; then
    echo "Some packages are missing. Install them, or ask whoever runs this machine to:" >&2
    echo "  $([ "$(id -u)" -eq 0 ] || echo 'sudo ')apt-get install$names" >&2
    exit 1
fi
[ -n "$missing" ] || exit 0

echo "Installing missing packages:$names"
set -- env DEBIAN_FRONTEND=noninteractive apt-get
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. As root, run: apt-get install$names" >&2
        exit 1
    fi
    set -- sudo "$@"
fi
"$@" update -qq
for choices in $missing; do first_available "$choices"; done |
    xargs "$@" install -y -qq --no-install-recommends
