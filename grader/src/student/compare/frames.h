/* Two drawings of play_back, compared after each click. */
#pragma once

#include "base/template.h"

/* Appends a line for each click, and a sketch of the first two pictures that differ. Gives `page`
 * its `frames`: `moment`, `verdict`, and `yours` and `model` as PNG in base64. */
void compare_frames(GString *out, Content *page, GBytes *yours, GBytes *model);
