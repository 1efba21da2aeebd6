/* Two drawings of play_back, compared after each click. */
#pragma once

#include "base/json.h"

/* Appends a line for each click, and a sketch of the first two pictures that differ. Returns a list
 * for compare.html: `moment`, `verdict`, and `yours` and `model` as PNG in base64. */
json_t *compare_frames(GString *out, GBytes *yours, GBytes *model);
