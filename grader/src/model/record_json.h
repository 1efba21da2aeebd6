/* The parts of a record that a result holds too. */
#pragma once

#include "model/codec.h"
#include "model/record.h"

void code_findings(Codec *codec, GPtrArray *findings);
void code_outcomes(Codec *codec, const char *key, GPtrArray *outcomes);
