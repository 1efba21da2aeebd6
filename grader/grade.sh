#!/bin/sh
# Marks a class, having built the grader if need be. See `grade.sh --help`.
home=$(dirname "$(dirname "$(readlink -f "$0")")")
MAKEFLAGS='' make -s -C "$home" all >&2 || exit 2
exec "$home/build/examiner" grade "$@"
