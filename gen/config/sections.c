/* The conditions of `\cond` and `\if`, which ENABLED_SECTIONS decides. */
#include "config/config.h"

#include <string.h>

enum {
    MAX_DEPTH = 64
};

typedef struct {
    const char *at;
    TsStrings enabled;
} Condition;

static bool any_of(Condition *condition, int depth);

static bool accept(Condition *condition, const char *text)
{
    condition->at += strspn(condition->at, " ");
    if (!g_str_has_prefix(condition->at, text))
        return false;
    condition->at += strlen(text);
    return true;
}

static bool operand(Condition *condition, int depth)
{
    if (depth > MAX_DEPTH)
        return false;
    if (accept(condition, "!"))
        return !operand(condition, depth + 1);
    if (accept(condition, "(")) {
        bool value = any_of(condition, depth + 1);
        accept(condition, ")");
        return value;
    }
    g_autofree char *label = g_strndup(condition->at, strcspn(condition->at, " !&|()"));
    condition->at += strlen(label);
    return ts_patterns_match(condition->enabled, label);
}

static bool all_of(Condition *condition, int depth)
{
    bool value = operand(condition, depth);
    while (accept(condition, "&&"))
        value = operand(condition, depth) && value;
    return value;
}

static bool any_of(Condition *condition, int depth)
{
    bool value = all_of(condition, depth);
    while (accept(condition, "||"))
        value = all_of(condition, depth) || value;
    return value;
}

bool ts_condition_holds(const char *text, TsStrings enabled)
{
    Condition condition = {text, enabled};
    return any_of(&condition, 0);
}
