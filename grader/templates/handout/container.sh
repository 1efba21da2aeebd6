#!/bin/sh
# Installs what the handout needs in a container. On a processor that the prebuilt grader is not
# for, such as Apple's, that includes what builds it.
set -eu
home=$(dirname "$0")/../.grader
sh "$home/grader/setup.sh" install compiler student
chmod +x "$home/build/host" "$home/build/ld.so"
"$home/build/host" --try >/dev/null 2>&1 || sh "$home/grader/setup.sh" install sources
