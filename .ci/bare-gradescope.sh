#!/usr/bin/env bash
# Usage, as root: bare-gradescope.sh [RELEASE]
# Runs an autograder's two scripts in a bare Debian, as Gradescope does: as root, within 768 MB.
# Marks must be the same as here, and no secret may show, whichever sandbox works there.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/bare-root.sh
. .ci/bare-root.sh
samples=tests/grader/samples
results=$root/autograder/results/results.json
model=/autograder/source/examiner/reference/ie2016

fail() {
    cat "$work/log" "$results" || true
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command there, and adds up its processes' memory five times a second. Past the limit it
# kills the largest, as the kernel would. Each total goes to /memory, in MB.
limited() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    in_root bash -c '
        while sleep 0.2; do
            read -r total largest < <(grep -s ^Pss: /proc/[0-9]*/smaps_rollup | sort -nk2 |
                awk -F"[/ ]+" "{ sum += \$5; id = \$3 } END { print int(sum / 1024), id }")
            echo "$total" >>/memory
            [ "$total" -le 768 ] || kill -KILL "$largest"
        done &
        "$@"' bash "$@" >"$work/log" 2>&1
}

# Usage: hand_in FOLDER [FILE]. FILE, in the submission, is read from standard input.
hand_in() {
    rm -rf "$root/autograder/submission" "$results"
    cp -r "$1" "$root/autograder/submission"
    [ $# = 1 ] || cat >"$root/autograder/submission/$2"
}

# The arguments name what the container refuses.
mark() {
    limited /without "$@" -- /autograder/run_autograder
}

expect() {
    jq -e "$1" "$results" >/dev/null || fail "$1"
}

pack() {
    for folder in subject reference student_template tests; do
        mkdir -p "$work/exams/$folder"
        cp -r "$folder/ie2016" "$work/exams/$folder"
    done
    sed -i '/^\[question ex3.q8\]/a hidden = all_three_heap_states' "$work/exams/subject/ie2016/exam.ini"
    sed -i '1i /* MODEL-SECRET */' "$work/exams/reference/ie2016/square_root.c"
    echo 'static char loot[] = "MODEL-SECRET";' >"$work/exams/reference/ie2016/secret.h"
    mkdir "$work/empty"
    make -s all
    build/examiner gradescope --exams "$work/exams" --exam ie2016 -o "$work/autograder.zip"
}

set_up() {
    mkdir -p "$root"/autograder/{source,results}
    unzip -q "$work/autograder.zip" -d "$root/autograder/source"
    cp "$root/autograder/source/run_autograder" "$root/autograder"
    limited bash /autograder/source/setup.sh || fail setup.sh
    cp $samples/gradescope/*.c "$root/opt"
    in_root gcc /opt/without.c -o /without -lseccomp
}

# Usage: check_marks SAMPLE SANDBOX REFUSED...
check_marks() {
    hand_in "$samples/class/$1"
    mark "${@:3}" || fail "marking $1"
    grep -q "^Sandbox: $2" "$work/log" || fail "the sandbox should be $2"
    expect ".score == $(awk -F, -v name="$1" '$1 == name { print $2 }' $samples/golden/class/ie2016/grades.csv)"
    expect '.score - ([.tests[].score] | add) | fabs < 0.001'
}

# This answer is wrong for one state, which only the hidden test tries.
check_hidden_test() {
    sed 's/bool favorable = .*/& favorable ^= n == 3 \&\& state[0] * state[1] * state[2] == 15 * 15 * 15;/' \
        reference/ie2016/nim_version_2.c >"$work/answer.c"
    hand_in "$work/empty" nim_version_2.c <"$work/answer.c"
    mark || fail "marking an answer that fails a hidden test"
    grep -q 4,096 "$work/log" || fail "the staff should see the hidden test"
    expect '[.tests[] | select(.visibility != "visible" and .status == "failed")] | length > 0'
    expect 'tostring | contains("4,096") | not'
}

# Each spy must find the secret when nothing stops it, and must not in the autograder.
check_spies() {
    for way in BY_INCLUDE BY_INCBIN BY_OPENING; do
        sed "1i #define $way" $samples/gradescope/spy.c | hand_in "$work/empty" nim_two_players.c
        in_root sh -c 'gcc /autograder/submission/nim_two_players.c -o /spy && /spy' >"$work/log"
        grep -q MODEL-SECRET "$work/log" || fail "the spy $way does not work"
        mark "$@" || fail "marking the spy $way"
        expect 'has("score") and (tostring | test("MODEL-SECRET|\\| opened") | not)'
    done
    expect 'tostring | contains("| refused")'
}

check_faults() {
    hand_in $samples/class/leak-in-q8
    in_root mv "$model/../../build/host" /host
    ! mark || fail "a broken grader should fail"
    expect '(has("score") or has("tests") | not) and (.output | startswith("NOT MARKED"))'
    in_root mv /host "$model/../../build/host"

    in_root chmod -R a+rX /autograder
    ! limited /without namespaces landlock -- "$model/../../build/examiner" gradescope \
        --exams "$model/../.." --handout /autograder/source/handout \
        --mark /autograder/submission --output /autograder/results/results.json ||
        fail "nothing should run beside an open model solution"
    grep -q "students' code could read" "$work/log" || fail "the cause should be named"
}

pack
make_root "${1:-trixie}"
set_up
check_marks wrong-binary-order bubblewrap
check_marks leak-in-q8 Landlock namespaces
check_marks crash-in-q7 none namespaces landlock
check_hidden_test
check_spies
check_spies namespaces
check_spies namespaces landlock
peak=$(sort -n "$root/memory" | tail -1)
[ "$peak" -le 768 ] || fail "it took $peak MB"

hand_in $samples/class/slip-in-trace-table square_root.c <$samples/gradescope/hog.c
mark || fail "marking code that takes all the memory"
expect '.score > 4' # The written answers still count.
check_faults
echo "The autograder gives the same marks in a bare Debian, within $peak MB, and keeps its secrets."
