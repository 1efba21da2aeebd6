#pragma once

enum { n = 8 };       // cases on a side
enum { border = 20 }; // margin, in pixels
enum { z = 100 };     // side of a case, in pixels
