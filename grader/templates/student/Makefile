# Type `make` to see what you can do here.
include grader/make/build.mk
include grader/make/student.mk
