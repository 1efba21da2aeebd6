/* What the rows of a platform's sheet say of people: who they are, and when they handed in. */
#pragma once

#include "intake/pairing.h"
#include "platforms/sheet.h"

/* A new list with a Person for each row. The `entries` that they will be paired with show which
 * column holds the groups, in a language whose titles we do not know. */
GPtrArray *list_participants(const Sheet *sheet, const GPtrArray *entries);

/* Canvas lists the account with which a teacher tries the course. */
bool is_test_student(const Person *participant);
