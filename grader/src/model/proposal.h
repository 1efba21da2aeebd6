/* A case that the teacher may have forgotten: an input on which programs that pass every case
 * differ from the reference. Its files lie in one of three folders, and deciding on it moves them:
 *
 *   <results>/<exam>/proposed/<suite>/    from grade; from verify, tests/<exam>/<suite>/proposed/
 *   tests/<exam>/<suite>/                 accepted, and so a case like any other
 *   tests/<exam>/<suite>/refused/ */
#pragma once

#include "model/codec.h"

#define PROPOSED_FOLDER "proposed"
#define REFUSED_FOLDER "refused"
#define FOUND_PREFIX "found-" /* Starts its name. */

/* As one program fails it. */
typedef struct {
    char *name;
    char *input; /* With its arguments, as one would type them. */
    char *expected;
    char *printed;
    char *fault; /* In words. */
} Proposal;

Proposal *proposal_copy(const Proposal *proposal);
void proposal_free(Proposal *proposal);

/* The input on one line, and short. The caller frees it. */
char *proposal_title(const Proposal *proposal);

void describe_proposal(Codec *codec, void *proposal);

/* What the proposals of one question mean for one program that passes its cases. */
typedef struct {
    GPtrArray *proposals; /* Proposal: those that it fails. */
    bool awaits_proposal; /* It fails none, but differs on an input that has to wait its turn. */
} Exposure;

Exposure *exposure_new(void);
void exposure_free(Exposure *exposure);

/* A list of Exposures as JSON, for the caller to free, and back; NULL if the text is not whole. */
char *exposures_to_json(const GPtrArray *exposures);
GPtrArray *exposures_from_json(const char *json);
