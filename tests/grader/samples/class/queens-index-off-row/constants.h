#pragma once

enum Sizes {
  n = 8,
  z = 100,
  border = 20,
};
