include grader/make/build.mk
include grader/make/student.mk
-include grader/make/develop.mk
-include grader/make/install.mk
