#pragma once

#define n 8
#define border 20
#define z 100
