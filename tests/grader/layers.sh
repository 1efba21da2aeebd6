#!/bin/sh
# Usage: layers.sh FOLDER
# Checks that the sources keep the shape that grader/docs/developers.md describes.
set -eu
cd "$1"
order='host base csource sandbox model exam compile run mend diagnosis checks score marking report
    intake platforms similar store desk student author cli judge'

wrong_way() {
    grep -ro --include='*.[ch]' '^#include "[^"]*/' . | cut -c3- | awk -v order="$order" -F '[/"]' '
        BEGIN { for (i = split(order, names, " "); i > 0; i--) rank[names[i]] = i }
        !($1 in rank) { print $1 "/ has no place in the order of the folders"; next }
        {
            split($0, sides, ":#include \""); split(sides[2], to, "/")
            if (rank[to[1]] > rank[$1]) print sides[1] " may not include " to[1] "/"
        }'
}

types_with_two_meanings() {
    grep -rhoE --include='*.[ch]' '^(\} |typedef (struct|enum) \{.*\} )[A-Z]\w*;|^struct [A-Z]\w* \{' . |
        sed -E 's/ \{$|;$//; s/.* //' | sort | uniq -d | sed 's/.*/two types are called &/'
}

impure_score() {
    grep -nE '\b(fopen|open|fork|system|read_text|write_file|is_file|is_folder|exam_path|g_file_\w+) *\(' \
        score/* | sed 's/^/score\/ must not touch a file or a process: /'
}

faults=$(wrong_way; types_with_two_meanings; impure_score)
[ -z "$faults" ] || {
    echo "$faults" >&2
    exit 1
}
