/* grades.csv, a row at a time. With ';' as the separator, it is written for a French Excel: with a
 * byte order mark, decimal commas and CRLF. */
#pragma once

#include "base/json.h"
#include "model/exam.h"

/* A new sheet that holds the header. */
GString *grades_new(const Exam *exam, char separator);

void grades_add(GString *sheet, const Exam *exam, const json_t *result, char separator);

/* The result's question of that id, or NULL. */
const json_t *result_question(const json_t *result, const char *id);
