#!/bin/sh
# Usage: launch.sh COMMAND [OPTION...]
# Runs a handout's grader: the prebuilt one, or else one that is built here from the packed sources.
set -eu
home=$(dirname "$0")

if ! [ -f "$(gcc -print-file-name=crti.o 2>/dev/null)" ]; then
    echo "To compile C, you need GCC and the C library's headers." >&2
    exec sh "$home/grader/setup.sh" require compiler
fi

# A zip, or a copy made on Windows, loses these permissions.
[ -x "$home/build/host" ] || chmod +x "$home/build/host" "$home/build/ld.so" 2>/dev/null || true
if "$home/build/host" --try >/dev/null 2>&1; then
    exec sh "$home/start.sh" "$home/build/examiner" "$@"
fi

built=$home/built
if ! [ -f "$built/done" ]; then
    echo "The grader in this handout cannot run here, so it is built once, in a minute or so." >&2
    mkdir -p "$built"
    # shellcheck disable=SC2016 # The inner shell expands these.
    flock "$built" sh -ec '
        [ ! -f "$1/done" ] || exit 0
        tar -xzf "$2" -C "$1"
        MAKEFLAGS= make -s -C "$1" -f grader/make/build.mk -j"$(nproc)" FOR=student programs
        touch "$1/done"' sh "$built" "$home/sources.tar.gz"
fi
exec "$built/build/examiner-student" "$@"
