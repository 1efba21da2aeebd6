#!/usr/bin/env bash
# Usage, as root: bare-handout.sh [RELEASE]
# Uses both handouts as a student does, with no sudo and no network, in a Debian that has only GCC
# and make; then after the dev container's steps, which add Valgrind; then as VPL does.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/bare-root.sh
. .ci/bare-root.sh
samples=tests/grader/samples/class
home=$root/home/student

fail() {
    cat "$work/log"
    echo "FAILED: $*" >&2
    exit 1
}

# Usage: sees TEXT COMMAND
sees() {
    in_root unshare --net su --login student --command "$2" >"$work/log" 2>&1 || true
    tr -s ' ' <"$work/log" | grep -qF -- "$1" || fail "$2 should print: $1"
}

as_root() {
    in_root sh -c "cd /home/student/handout-ie2016 && $1" >"$work/log" 2>&1 || fail "$1"
}

# Usage: total EXAM FOLDER. What the same exam gives here, where the grader is built from source.
total() {
    (cd "$work/here/handout-$1" && { "$examiner" check --exam "$1" --format lines "$home/$2" || true; }) |
        tr -s ' ' | grep '^ Total'
}

make -s all
examiner=$PWD/build/examiner
make_root "${1:-trixie}"
chroot "$root" useradd --create-home student
mkdir "$work/here"
for exam in ie2016 queens; do
    make -s handout EXAM=$exam >/dev/null
    cp build/handout-$exam.tar.gz "$home"
    tar -xf build/handout-$exam.tar.gz -C "$work/here"
    cp -r reference/$exam "$home/right-$exam"
done
cp -r $samples/{leak-in-q8,wrong-binary-order,queens-swapped-axes} "$home"
"$examiner" vpl --exam ie2016 -o "$work/vpl.zip" >/dev/null
cp -r $samples/leak-in-q8 "$home/jail"
unzip -q "$work/vpl.zip" -d "$home/jail"
echo 'export VPL_GRADEMIN=0 VPL_GRADEMAX=20' >"$home/jail/vpl_environment.sh"
chroot "$root" chown -R student: /home/student

sees 'apt-get install gcc libc6-dev' 'tar xf handout-ie2016.tar.gz && tar xf handout-queens.tar.gz &&
    make -C handout-ie2016 check'
as_root 'sh .grader/grader/setup.sh install compiler'
sees '0 of 12 questions done' 'cd handout-ie2016/student_template/ie2016 && make check'
sees 'apt-get install valgrind' 'cd handout-ie2016 && make check DIR=../right-ie2016'
sees '= 3' 'cd handout-ie2016 && echo 9 1e-9 | make run P=square_root DIR=../right-ie2016'
sees 'apt-get install libsdl2-dev' 'cd handout-queens && make run DIR=../right-queens'

check_marks() {
    for exam in ie2016 queens; do
        sees 'Total 20 / 20' "cd handout-$exam && make check DIR=../right-$exam"
    done
    sees "$(total ie2016 wrong-binary-order)" 'cd handout-ie2016 && make check DIR=../wrong-binary-order'
    sees "$(total queens queens-swapped-axes)" 'cd handout-queens && make check DIR=../queens-swapped-axes'
}
check_marks

as_root 'sh .devcontainer/setup.sh'
check_marks
leaky=$(total ie2016 leak-in-q8)
sees "$leaky" 'cd handout-ie2016 && make check DIR=../leak-in-q8'
sees 'Memory leak' 'cd handout-ie2016 && make check Q=ex3.q8 DIR=../leak-in-q8'
sees 'turn 2' "cd handout-ie2016 && make trace CALL='over({0, 0}, 2)' DIR=../right-ie2016"
sees "Grade :=>> $(echo "$leaky" | cut -d' ' -f3)" 'cd jail && ./vpl_evaluate.sh && ./vpl_execution'
test ! -e "$home/handout-ie2016/.grader/built" || fail 'nothing should have been built'

# A host that cannot run stands for another processor.
echo junk >"$home/handout-ie2016/.grader/build/host"
sees 'libglib2.0-dev' 'cd handout-ie2016 && make check'
as_root 'sh .devcontainer/setup.sh'
sees "$leaky" 'cd handout-ie2016 && make check DIR=../leak-in-q8'
echo "The handouts give the right marks on a bare ${1:-trixie}: prebuilt, in VPL, and from source."
