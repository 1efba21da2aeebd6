#include "student/slip_kind.h"

#include "base/list.h"
#include "csource/lexer.h"

/* Each pattern is tried, in this order, on the tokens that an edit takes out and puts in, which are
 * written " -old +new ". */
static const struct {
    const char *pattern, *words;
} KINDS[] = {
    {"^ $", "Two things are in the wrong order, or one is in the wrong place."},
    {" .(sizeof|calloc) ",
     "It is about memory: how much you reserve, what it holds, or how long it lasts."},
    {"^ -; $", "A statement ends earlier than you think."},
    {"^ -=+ \\+=+ $", "Giving a value and comparing values are mixed up."},
    {" .return ", "It is about what the function gives back."},
    {" .(break|else|if|while|\\{) ", "It is about which statements run, or how often."},
    {" \\+; ", "A step is missing here."},
    {" -; ", "There is a step too many."},
    {" -abs | .(double|float|long) | \\+[0-9]+\\.",
     "It is about the type in which a number is kept or worked out."},
    {" \\+fabs ", "Think of a value that may be negative."},
    {" .(&&|\\|\\|) ", "It is about how conditions are joined."},
    {" .([<>]=?|[=!]=) ", "A comparison is not quite the one that you mean."},
    {"^ \\+= ", "A variable does not get a value when it needs one."},
    {" \\+= ", "A variable is not changed in the way that you mean."},
    {"^ (.& |\\+\\* )+$", "A value and its address are mixed up."},
    {" .(!|true|false) ", "A yes and a no are the wrong way round."},
    {" .[\"']", "It is about a text, a character or a format."},
    {" -\\^ ", "An operator does not mean in C what it means in mathematics."},
    {"^ (.[()] )+$", "The operations are not done in the order that you mean."},
    {"^ (.[-+()] |.[0-9]\\S* )*.[0-9]\\S* (.[()] )*$", "A number or a bound is slightly off."},
    {"^ -[^\\w ]+ \\+[^\\w ]+ $", "An operator is not the one that you mean."},
    {"^ -\\w+ \\+\\w+ $", "One value is used where another is meant."},
    {"^ \\+", "Something is missing from an expression."},
    {"^ (-\\S+ )+$", "An expression has a part too many."},
};

/* Appends each of `tokens` that `others` has fewer of. */
static void append_surplus(GString *out, char sign, const GPtrArray *tokens,
                           const GPtrArray *others) {
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    FOR_EACH (const Token, other, others) {
        g_ptr_array_add(unmatched, other->text);
    }
    FOR_EACH (const Token, token, tokens) {
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(unmatched, token->text, g_str_equal, &index)) {
            g_ptr_array_remove_index(unmatched, index);
        } else {
            g_string_append_printf(out, "%c%s ", sign,
                                   token->kind == TOKEN_STRING ? "\"" : token->text);
        }
    }
}

const char *kind_of_slip(const Edit *slip) {
    g_autoptr(GPtrArray) before = lex(slip->old_text);
    g_autoptr(GPtrArray) after = lex(slip->new_text);
    g_autoptr(GString) change = g_string_new(" ");
    append_surplus(change, '-', before, after);
    append_surplus(change, '+', after, before);
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (g_regex_match_simple(KINDS[i].pattern, change->str, 0, 0)) {
            return KINDS[i].words;
        }
    }
    return "An expression does not work out what you mean.";
}
