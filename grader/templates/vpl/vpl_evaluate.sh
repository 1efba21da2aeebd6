#!/bin/bash
# VPL runs this among the student's files, then deletes the teacher's, and runs vpl_execution.
set -eu
# shellcheck source=/dev/null
. ./vpl_environment.sh

rm -rf .handout
mkdir .handout
tar -xzf handout.tar.gz -C .handout --strip-components=1
rm handout.tar.gz

printf '#!/bin/sh\nexec sh .handout/.grader/launch.sh vpl --exams .handout --mark . %s\n' \
    "$(printf '%q ' "--least=${VPL_GRADEMIN:-0}" "--most=${VPL_GRADEMAX:-}")" >vpl_execution
chmod +x vpl_execution
