/* Answers whose signature is not the one asked for. Such an answer is lost, but its callers are
 * not: it lives on under an alias for those that call it as the student wrote it. */
#pragma once

#include "compile/workshop.h"

/* Appends code that makes the compiler compare the copy's answers with the template's. */
void append_signature_checks(GString *text, const Workshop *shop, const Copy *copy);

/* The name whose check a diagnostic comes from, or NULL. */
const char *signature_checked_by(const Diagnostic *diagnostic);

/* These read a unit's diagnostics and return whether they changed anything. The first retires an
 * answer with a wrong signature, or corrects a wrong prototype. The second gives a caller the other
 * version of such an answer, if the one that it has does not fit. */
bool settle_signature(Workshop *shop, const Unit *unit);
bool redirect_caller(Workshop *shop, const Unit *unit);

/* Adds the required signature to the causes of a loss. */
void show_required(Workshop *shop, const Answer *answer, Loss *loss, int line);
