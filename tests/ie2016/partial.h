/* For a judge that has no partial credit, where a test that falls short earns nothing. */
#pragma once

#include "judge.h"

#ifndef fail_partly
#define fail_partly(share, ...) ((void)(share), fail(__VA_ARGS__))
#endif
