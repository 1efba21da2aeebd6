#pragma once

enum { n = 1 << 3, border = 20, z = 5 * border };

#define SIDE (n * z + 2 * border)
