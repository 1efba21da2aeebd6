#pragma once

#include "csource/header.h"

/* Fills in what an item declares and mentions. */
void describe_item(const Source *source, Item *item);

/* The position of the next comma, semicolon or closing brace at this depth, or the end. */
int skip_to_separator(const Code *code, int position);

/* The position of the name in the declarator that starts here, specifiers and all; or -1. */
int find_declarator(const Code *code, int position);
