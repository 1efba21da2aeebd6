#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image in which it marks each submission.
set -euo pipefail
cd /autograder/source

# Students' code runs as another user, from whom this keeps the model solution and the results.
chmod 700 /autograder .

mkdir -p examiner handout
tar -xzf examiner.tar.gz -C examiner
tar -xzf handout.tar.gz -C handout --strip-components=1
examiner/grader/setup.sh install run
make -C examiner all JOBS=-j2

# This compiles the tests too. A system on which they work differently must not mark anyone.
bash run_autograder examiner/reference/* trial.json >trial.txt || true
if ! grep -qxFf expected.txt trial.txt; then
    cat trial.txt
    echo "The model solution should have earned, as on the teacher's machine: $(cat expected.txt)"
    exit 1
fi
echo "The model solution earns what it should. $(cat expected.txt)"
