/* The parts of an output that only ask for input: prompts and menus. */
#pragma once

#include "judge/lexicon.h"

/* Finds the lexicon's `menu` and `prompts`, from the texts of the teacher's cases. */
void learn_prompts(Lexicon *lexicon, const char *const *typed, const char *const *expected);

void mark_expected_prompts(const Lexicon *lexicon, const Example *example);

/* What a program prints before its first read answers nothing, however often it comes again. */
void mark_printed_menu(const GArray *atoms, const char *printed);
