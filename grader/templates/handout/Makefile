# Type `make` to see what you can do here.
include .grader/grader/make/student.mk
