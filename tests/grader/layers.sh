#!/bin/sh
# Usage: layers.sh FOLDER
# Checks that the sources keep the shape that grader/docs/developing.md describes.
set -eu
cd "$1"
files=$(find . -name '*.[ch]' | cut -c3- | sort)
includes=$(echo "$files" | xargs grep -Ho '^#include "[^"]*"' | sed 's/:#include "/ /; s/"$//')

# Each folder includes itself, base/, and what its line lists. One that has no line is a stage.
wrong_way() {
    echo "$includes" | awk '
        BEGIN {
            may["base"] = ""
            may["model"] = "csource"
            may["csource"] = may["sandbox"] = ""
            may["picture"] = "host"
            may["page"] = "model"
            may["host"] = ""
            may["score"] = "model"
            may["judge"] = "model picture host"
            may["trial"] = "model csource sandbox host"
            may["compile"] = "model csource sandbox host"
            may["diagnosis"] = "model csource host"
        }
        {
            split($1, from, "/"); split($2, to, "/")
            allowed = from[1] in may ? may[from[1]] : "model csource sandbox picture page"
            if (from[1] != "commands" && !index(" base " from[1] " " allowed " ", " " to[1] " "))
                print $1 " may not include " $2
        }'
}

# A .c file and its header count as one.
cycles() {
    echo "$includes" | sed 's/\.[ch]\b//g' | { tsort >/dev/null || true; } 2>&1
}

twins() {
    echo "$files" | sed 's/\.[ch]$//' | sort -u | sed 's,.*/,,' | grep -vx main | sort | uniq -d |
        sed 's/.*/two folders have a file called &/'
}

stray_json() {
    echo "$files" | grep -v '^model/' | xargs grep -lE '\bjson_t\b|<jansson.h>' |
        sed 's/$/ uses JSON, which belongs in model\//'
}

impure_score() {
    grep -nE '\b(fopen|open|fork|system|read_text|write_file|is_file|is_folder|exam_path|g_file_\w+) *\(' \
        score/* | sed 's/^/score\/ must not touch a file or a process: /'
}

faults=$(wrong_way; cycles; twins; stray_json; impure_score)
[ -z "$faults" ] || {
    echo "$faults" >&2
    exit 1
}
