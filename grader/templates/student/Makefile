# Type `make` to see what you can do here.
include grader/make/build.mk
include grader/make/student.mk

# The teachers' commands are not here. What only they call is dropped, with whatever it needs.
COMPILE_FLAGS += -ffunction-sections
LINK_FLAGS += -Wl,--gc-sections
