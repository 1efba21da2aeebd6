/* What the build says of each question. */
#pragma once

#include "compile/workshop.h"

/* Gives each wanted question its entry, and the state that its text alone shows. */
void judge_text(Workshop *shop);

/* Marks as broken the questions of which nothing usable was compiled. */
void judge_objects(Workshop *shop);

/* Follows each question's code to fill in what it reaches, needs, and suffers from. */
void trace_questions(Workshop *shop);
