#!/bin/sh
# Usage: start.sh PROGRAM [ARGUMENT...]
# Runs a prebuilt program on the libraries that it came with, whichever versions this system has.
home=${0%/*}
export GCONV_PATH="$home/lib"
exec "$home/build/ld.so" --library-path "\$ORIGIN/../lib" "$@"
