/* Finds the definition that counts for each name of the exam, and clears its way. */
#pragma once

#include "compile/workshop.h"

/* Fills in the workshop's answers. */
void find_answers(Workshop *shop);

/* What a question means by a name that it defines. With no question, any name but main. */
Answer *answer_for(const Workshop *shop, const Question *question, const char *name);

/* The item that defines an answer as the text now stands, or NULL. */
const Item *answer_item(const Answer *answer);

/* Whether an answer's type is spelled as the template's is, in this item. */
bool has_required_type(const Answer *answer, const Source *source, const Item *item);

/* Whether a file holds the main of one of the exam's programs. */
bool is_main_file(const Exam *exam, const char *file);

/* Removes scratch mains and rival copies of answers, and makes the answers public. */
void clear_rivals(Workshop *shop);
