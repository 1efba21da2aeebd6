/* Tells the judge, at once, how far a plain test has got. */
#pragma once

#include "host/criterion/order.h"

void tell_news(NewsKind kind, unsigned number, const char *text);
