#!/bin/sh
# Marks a class. See `grade.sh --help`.
home=$(dirname "$(dirname "$(readlink -f "$0")")")
# A checkout is brought up to date first. An installed tree has its programs and no objects.
if [ -d "$home/build/objects" ] || [ ! -x "$home/build/examiner" ]; then
    MAKEFLAGS='' make -s -C "$home" all >&2 || exit 2
fi
exec "$home/build/examiner" grade "$@"
