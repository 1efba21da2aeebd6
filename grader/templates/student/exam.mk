# Type `make` to see what you can do here.
include ../../grader/make/student.mk
