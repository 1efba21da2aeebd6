#include "model/rule.h"

const char *const RULE_SETTINGS[RULE_KINDS] = {"rule.forbid",    "rule.allow_only",
                                               "rule.must_call", "rule.recursive",
                                               "rule.no_loops",  "rule.no_globals"};

bool has_rules(const Rule *rules) {
    for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
        if (rules[kind].names != NULL) {
            return true;
        }
    }
    return false;
}

void rules_clear(Rule *rules) {
    for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
        g_clear_pointer(&rules[kind].names, g_strfreev);
    }
}
