/* A Result, rearranged for the template student.html. */
#pragma once

#include "model/result.h"
#include "page/template.h"

Content *student_page(const Result *result);
