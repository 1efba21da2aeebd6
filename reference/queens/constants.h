#pragma once

/* A board of n by n cases, each z pixels wide, inside a margin of border pixels. */
enum { n = 8, border = 20, z = 100 };
