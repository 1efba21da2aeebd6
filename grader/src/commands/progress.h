#pragma once

/* Draws a bar on stderr, if that is a terminal, and takes it away once `done` reaches `total`. */
void show_progress(int done, int total);
