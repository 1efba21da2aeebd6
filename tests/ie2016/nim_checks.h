/* The checks that questions 5 and 10 share. Each has the referee play a few games. */
#pragma once

#include "nim_game.h"

/* Fails at the first fault in these games. The first `checked` of them run under Valgrind. */
void check_games(Plan plan, unsigned games, unsigned checked);

/* Moves are seen to work. Every other part of the marks rests on this one. */
void check_moves(bool has_computer);

/* The winner is announced, whoever it is. */
void check_winners(Plan plan);

/* Each of these Mistakes is refused. What is refused in part earns that part. */
void check_refusals(bool has_computer, unsigned mistakes);
