.DEFAULT_GOAL := help
MAKEFLAGS += --no-print-directory

include grader/make/build.mk
-include grader/make/develop.mk
