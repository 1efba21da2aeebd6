#pragma once

/* Makes the judge's calls, until it says to finish. Names are looked up among what is loaded for
 * all (fixtures, stand-ins, given code) and in the student's `library`. */
void serve_calls(void *library);
