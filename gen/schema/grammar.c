#include "schema/grammar.h"

#include "base/resources.h"
#include "base/suggest.h"
#include "schema/load.h"

#include <string.h>

typedef struct {
    const char *name;
    bool is_required;
    bool keeps_spaces;
    TsList choices; /* char; empty if any value will do */
} AttributeRule;

typedef struct Content Content;

typedef struct {
    const char *name;
    const Content *content; /* NULL for text */
} ChildRule;

struct Content {
    const TsElement *definition;
    TsList attributes; /* AttributeRule */
    TsList children;   /* ChildRule */
};

typedef struct {
    const char *name;
    const TsElement *element;
} Definition;

struct TsGrammar {
    TsArena *arena;
    TsDiagnostics *diagnostics;
    TsList definitions;
    TsList contents;
    const Content *root;
};

static const TsElement *find_definition(const TsGrammar *grammar, const char *kind,
                                        const char *name)
{
    TS_EACH(const Definition, definition, grammar->definitions)
        if (definition->name[0] == name[0] && strcmp(definition->name, name) == 0 &&
            ts_element_is(definition->element, kind))
            return definition->element;
    return NULL;
}

static AttributeRule *read_attribute_rule(const TsGrammar *grammar, const TsElement *element)
{
    AttributeRule *rule = TS_NEW(grammar->arena, AttributeRule, 1);
    const char *type = ts_element_value(element, "type");
    rule->name = ts_element_value(element, "name");
    rule->is_required = ts_element_value(element, "use") != NULL;
    rule->keeps_spaces = strcmp(type, "xs:string") == 0;
    const TsElement *simple = find_definition(grammar, "simpleType", type);
    for (const TsElement *facet = simple ? simple->children->children : NULL; facet;
         facet = facet->next)
        if (ts_element_is(facet, "enumeration"))
            ts_list_add(grammar->arena, &rule->choices, ts_element_value(facet, "value"));
    return rule;
}

static const Content *read_content(TsGrammar *grammar, const char *type);

static void read_rules(TsGrammar *grammar, Content *content, const TsElement *parent)
{
    for (const TsElement *element = parent->children; element; element = element->next) {
        const char *reference = ts_element_value(element, "ref");
        if (reference) {
            read_rules(grammar, content, find_definition(grammar, element->name, reference));
        } else if (ts_element_is(element, "choice")) {
            read_rules(grammar, content, element);
        } else if (ts_element_is(element, "attribute")) {
            ts_list_add(grammar->arena, &content->attributes,
                        read_attribute_rule(grammar, element));
        } else if (ts_element_is(element, "element")) {
            ChildRule *rule = TS_NEW(grammar->arena, ChildRule, 1);
            rule->name = ts_element_value(element, "name");
            rule->content = read_content(grammar, ts_element_value(element, "type"));
            ts_list_add(grammar->arena, &content->children, rule);
        }
    }
}

static const Content *read_content(TsGrammar *grammar, const char *type)
{
    const TsElement *definition = find_definition(grammar, "complexType", type);
    if (!definition)
        return NULL;
    TS_EACH(const Content, known, grammar->contents)
        if (known->definition == definition)
            return known;
    Content *content = TS_NEW(grammar->arena, Content, 1);
    content->definition = definition;
    ts_list_add(grammar->arena, &grammar->contents, content);
    read_rules(grammar, content, definition);
    return content;
}

const TsGrammar *ts_grammar_new(TsArena *arena, TsDiagnostics *diagnostics)
{
    TsGrammar *grammar = TS_NEW(arena, TsGrammar, 1);
    grammar->arena = arena;
    grammar->diagnostics = diagnostics;
    const TsElement *xsd =
        ts_element_parse(arena, ts_resource_find("schema/tracesmith.xsd"), diagnostics);
    for (const TsElement *child = xsd->children; child; child = child->next) {
        Definition definition = {ts_element_value(child, "name"), child};
        if (definition.name)
            ts_list_add(arena, &grammar->definitions,
                        ts_arena_copy(arena, &definition, sizeof definition));
    }
    grammar->root = read_content(grammar, "schema");
    return grammar;
}

/* "; did you mean", or else the whole list of `words`. */
static const char *way_out(const TsGrammar *grammar, const char *word, TsList words)
{
    if (!ts_is_worth_suggesting(grammar->diagnostics))
        return "";
    TsSuggestion suggestion = {.word = word};
    const char *list = NULL;
    TS_EACH(const char, known, words) {
        ts_suggestion_offer(&suggestion, known);
        list = list ? ts_arena_printf(grammar->arena, "%s, %s", list, known)
                    : ts_arena_printf(grammar->arena, "; use one of %s", known);
    }
    return ts_suggestion_text(grammar->arena, &suggestion, list ? list : "; remove it");
}

static bool is_choice(const AttributeRule *rule, const char *value)
{
    TS_EACH(const char, choice, rule->choices)
        if (strcmp(choice, value) == 0)
            return true;
    return rule->choices.count == 0;
}

/* Returns the rule that the attribute answers to, or that it was probably meant for. */
static const AttributeRule *check_attribute(const TsGrammar *grammar, const Content *content,
                                            const TsElement *element, TsAttribute *attribute)
{
    TS_EACH(const AttributeRule, rule, content->attributes) {
        if (rule->name[0] != attribute->name[0] || strcmp(rule->name, attribute->name) != 0)
            continue;
        if (!rule->keeps_spaces)
            g_strstrip((char *)attribute->value);
        if (!is_choice(rule, attribute->value)) {
            ts_error(grammar->diagnostics, attribute->location, "'%s' is not a value of '%s'%s",
                     attribute->value, rule->name,
                     way_out(grammar, attribute->value, rule->choices));
            attribute->value = NULL;
        }
        return rule;
    }

    TsList names = {0};
    TsSuggestion suggestion = {.word = attribute->name};
    const AttributeRule *meant = NULL;
    TS_EACH(const AttributeRule, rule, content->attributes) {
        ts_list_add(grammar->arena, &names, rule->name);
        ts_suggestion_offer(&suggestion, rule->name);
        meant = suggestion.best == rule->name ? rule : meant;
    }
    ts_error(grammar->diagnostics, attribute->name_location, "<%s> has no attribute '%s'%s",
             element->name, attribute->name, way_out(grammar, attribute->name, names));
    attribute->value = NULL;
    return meant;
}

static void check_attributes(const TsGrammar *grammar, const Content *content, TsElement *element)
{
    const AttributeRule *seen[32];
    size_t seen_count = 0;
    for (size_t i = 0; i < element->attribute_count; i++) {
        TsAttribute *attribute = &element->attributes[i];
        const AttributeRule *rule = check_attribute(grammar, content, element, attribute);
        element->is_faulty |= !attribute->value;
        if (rule && rule->is_required && seen_count < G_N_ELEMENTS(seen))
            seen[seen_count++] = rule;
    }
    TS_EACH(const AttributeRule, rule, content->attributes) {
        bool is_missing = rule->is_required;
        for (size_t i = 0; is_missing && i < seen_count; i++)
            is_missing = seen[i] != rule;
        if (is_missing)
            ts_error(grammar->diagnostics, element->location, "<%s> needs the attribute '%s'",
                     element->name, rule->name);
        element->is_faulty |= is_missing;
    }
}

static const ChildRule *find_child_rule(const TsGrammar *grammar, const Content *content,
                                        const TsElement *parent, const TsElement *child)
{
    TS_EACH(const ChildRule, rule, content->children)
        if (ts_element_is(child, rule->name))
            return rule;
    TsList names = {0};
    if (ts_is_worth_suggesting(grammar->diagnostics))
        TS_EACH(const ChildRule, rule, content->children)
            ts_list_add(grammar->arena, &names, rule->name);
    ts_error(grammar->diagnostics, child->location, "<%s> does not belong in <%s>%s", child->name,
             parent->name, way_out(grammar, child->name, names));
    return NULL;
}

static void check_element(const TsGrammar *grammar, const Content *content, TsElement *element)
{
    if (!content) {
        check_attributes(grammar, &(Content){0}, element);
        if (element->children)
            ts_error(grammar->diagnostics, element->children->location,
                     "<%s> holds Markdown, not elements; write '<' as '&lt;'", element->name);
        return;
    }
    check_attributes(grammar, content, element);
    if (element->text)
        ts_error(grammar->diagnostics, element->location,
                 "<%s> holds loose text; put it in <doc> or a comment", element->name);
    for (TsElement **link = &element->children; *link;) {
        const ChildRule *rule = find_child_rule(grammar, content, element, *link);
        if (rule) {
            check_element(grammar, rule->content, *link);
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
}

bool ts_grammar_check(const TsGrammar *grammar, TsElement *root)
{
    if (!ts_element_is(root, "schema")) {
        ts_error(grammar->diagnostics, root->location, "a schema starts with <schema>, not <%s>",
                 root->name);
        return false;
    }
    check_element(grammar, grammar->root, root);
    return true;
}
