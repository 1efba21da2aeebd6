/* What a build has to say: of each question, and of what the compiler and the linker found. The
 * Repairs that are returned here have no edits. */
#pragma once

#include "compile/compiler.h"
#include "mend/repair.h"
#include "model/record.h"

/* Adds each wanted question to the record, with the readiness that its text alone shows. */
void judge_text(Record *record, const Draft *draft, const Submission *submission);

/* The warnings of a unit that is compiled for the first time, and whether it has an error. */
Repair *report_first_reading(const Draft *draft, const Unit *unit);

/* Explains a question's answers that are absent. It is broken if none of them is usable. */
Repair *judge_objects(QuestionRecord *built, const Draft *draft, const Question *question);

/* Explains what a library lacks, and says if it could cheat the memory checks. */
Repair *report_library(const Draft *draft, const Library *library);

/* Breaks the question whose own library could not be linked. */
Repair *report_link_failure(Record *record, const Draft *draft, const Library *library);

/* Follows a question's code to fill in what it reaches, needs, and suffers from. Of the Questions
 * that ask for definitions, those in `wrong` hold it up. */
void trace_question(QuestionRecord *built, const Draft *draft, const Question *question,
                    const GPtrArray *wrong);
