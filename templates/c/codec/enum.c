{{<declare}}

{{>c/common.c#doc}}
typedef {{wire}} {{type}};
{{#values}}
{{>c/common.c#doc}}
#define {{macro}} {{value}}
{{/values}}
{{/declare}}
