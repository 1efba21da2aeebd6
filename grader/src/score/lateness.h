/* The late policy: how many days late a submission is, and what they cost. */
#pragma once

#include "model/result.h"

/* Sets the result's days late, from its times and its decisions, and returns their price. Where the
 * facts leave a doubt, the student has its benefit, and the teacher gets an item. */
double price_lateness(ExamResult *result);

/* What one day costs. */
double cost_of_a_day(const ExamResult *result);
