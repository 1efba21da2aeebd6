#include "diagnosis/classics.h"

#include "base/list.h"
#include "base/text.h"
#include "compile/draft.h"
#include "diagnosis/functions.h"
#include "model/finding.h"

static void look_at(Finder finder, const Node *node) {
    find_mistakes(finder, node);
    FOR_EACH (const Node, part, node->parts) {
        look_at(finder, part);
    }
}

/* The tree of a function that breaks off is guesswork. */
GPtrArray *find_classics(const Evidence *evidence, const GPtrArray *functions) {
    GPtrArray *findings = findings_new();
    FOR_EACH (const ParsedFunction, parsed, functions) {
        if (parsed->tree->function->damage == DAMAGE_NONE) {
            look_at((Finder){parsed->file, parsed->tree, .evidence = evidence, findings},
                    parsed->tree->body);
        }
    }
    FOR_EACH (const ParsedFunction, parsed, functions) {
        if (parsed->tree->function->damage == DAMAGE_NONE && findings->len == 0) {
            explain_function(&(Finder){parsed->file, parsed->tree, .evidence = evidence, findings});
        }
    }
    return findings;
}

static bool is_used(const GPtrArray *functions, const char *name) {
    FOR_EACH (const ParsedFunction, parsed, functions) {
        if (list_contains(parsed->tree->function->mentions, name)) {
            return true;
        }
    }
    return false;
}

/* A macro that stands for a statement may end in one. A value has no call, keyword or assignment.
 */
void find_faulty_defines(const Evidence *evidence, const GPtrArray *functions, GStrv defined,
                         GPtrArray *findings) {
    static const char value[] =
        "^define \\w+ (?!.*(\\w \\(|\\w \\w|\\+\\+|--|=|break|continue|return))"
        "[^;]+ ; $";
    FOR_EACH (const Copy, copy, evidence->copies) {
        FOR_EACH (const Token, token, copy->source->tokens) {
            if (token->kind != TOKEN_DIRECTIVE || !directive_matches(token, value)) {
                continue;
            }
            g_autoptr(GPtrArray) words = lex_directive(token);
            const char *name = ((const Token *)words->pdata[1])->text;
            if (list_contains(defined, name) || is_used(functions, name)) {
                findings_take(findings, finding_new(FINDING_CAUSE, copy->name, token->line,
                                                    MESSAGE(MSG_DEFINE_SEMICOLON, name)));
            }
        }
    }
}
