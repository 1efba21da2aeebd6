#!/bin/sh
# Usage: golden.sh NAME RESULTS
# Compares the grades and the text feedback in a results folder with samples/golden/NAME.
# With RENEW=1 in the environment, replaces those with them instead.
set -eu
golden=$(dirname "$0")/samples/golden/$1
if [ -n "${RENEW:-}" ]; then
    rm -rf "$golden"
    mkdir -p "$golden"
    (cd "$2" && tar -c -- */grades.csv */students/*.txt) | tar -x -C "$golden"
fi
diff -ru -x '.*' -x '*.html' -x '*.json' -x '*.pictures' -x similar.csv "$golden" "$2"
