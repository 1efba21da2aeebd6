#include "model/proposal.h"

#include "base/list.h"
#include "base/text.h"

Proposal *proposal_copy(const Proposal *proposal) {
    const Proposal copy = {g_strdup(proposal->name), g_strdup(proposal->input),
                           g_strdup(proposal->expected), g_strdup(proposal->printed),
                           g_strdup(proposal->fault)};
    return g_memdup2(&copy, sizeof copy);
}

void proposal_free(Proposal *proposal) {
    g_free(proposal->name);
    g_free(proposal->input);
    g_free(proposal->expected);
    g_free(proposal->printed);
    g_free(proposal->fault);
    g_free(proposal);
}

char *proposal_title(const Proposal *proposal) {
    enum { LONGEST = 70 };
    g_autofree char *input = g_strchomp(printable(proposal->input));
    g_autoptr(GString) line = g_string_new(input);
    g_string_replace(line, "\n", "\\n", 0);
    g_string_replace(line, "\t", "\\t", 0);
    const glong length = g_utf8_strlen(line->str, -1);
    g_autofree char *start = g_utf8_substring(line->str, 0, MIN(length, LONGEST));
    return g_strconcat(start, length > LONGEST ? "..." : "", NULL);
}

void describe_proposal(Codec *codec, void *proposal) {
    Proposal *own = proposal;
    code_name(codec, "name", &own->name);
    code_name(codec, "input", &own->input);
    code_name(codec, "expected", &own->expected);
    code_name(codec, "printed", &own->printed);
    code_name(codec, "fault", &own->fault);
}

Exposure *exposure_new(void) {
    return g_memdup2(&(Exposure){LIST_OF(proposal_free), false}, sizeof(Exposure));
}

void exposure_free(Exposure *exposure) {
    g_ptr_array_unref(exposure->proposals);
    g_free(exposure);
}

static void *add_proposal(void *proposals) {
    return LIST_ADD(proposals, Proposal, .name = NULL);
}

static void describe_exposure(Codec *codec, void *value) {
    Exposure *exposure = value;
    code_list(codec, "proposals", exposure->proposals, describe_proposal, add_proposal,
              exposure->proposals);
    code_flag(codec, "awaits_proposal", &exposure->awaits_proposal);
}

static void *add_exposure(void *exposures) {
    return list_add(exposures, exposure_new());
}

static void describe_exposures(Codec *codec, void *exposures) {
    code_list(codec, "exposures", exposures, describe_exposure, add_exposure, exposures);
}

char *exposures_to_json(const GPtrArray *exposures) {
    return codec_write(describe_exposures, exposures, FORM_PRIVATE);
}

GPtrArray *exposures_from_json(const char *json) {
    g_autoptr(GPtrArray) exposures = LIST_OF(exposure_free);
    return codec_read(describe_exposures, exposures, FORM_PRIVATE, json)
               ? g_steal_pointer(&exposures)
               : NULL;
}
