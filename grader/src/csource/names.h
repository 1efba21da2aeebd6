#pragma once

#include "csource/source.h"

/* Fills in what an item declares and mentions. */
void describe_item(const Source *source, Item *item);
