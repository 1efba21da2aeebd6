#pragma once

const int n = 8;
const int border = 20;
const int z = 100;
