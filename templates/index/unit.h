{{!A translation unit: each root in turn, fenced so that it leaves the others undisturbed.}}
{{<standard_header}}
{{?c_header}}
#include <{{c_header}}>
{{/c_header}}
{{/standard_header}}
{{<forward}}
{{?is_read_once}}
#pragma once
{{/is_read_once}}
#include "{{path|raw}}"
{{/forward}}
{{<roots}}
{{#roots}}
{{#fences}}
#pragma push_macro("{{name}}")
{{?is_hidden}}
{{!libclang forgets a definition that #undef ends, though pop_macro brings it back.}}
#define {{name}}
#undef {{name}}
{{/is_hidden}}
{{?is_renamed}}
#define {{name}} {{name}}__ts_{{variant}}_
{{/is_renamed}}
{{?is_type}}
#define {{name}} __ts_any
{{/is_type}}
{{/fences}}
{{#files}}
#include "{{shortcut}}"
;
{{/files}}
{{#fences}}
#pragma pop_macro("{{name}}")
{{/fences}}
{{!This is not found at the outermost level if the files leave a brace open.}}
extern int __TS_UNIQUE;
{{/roots}}
{{/roots}}
{{?uses_built_in_library}}
#include "templates/index/std/library.hpp"
{{/uses_built_in_library}}
#include "stand_ins.h"
{{>roots}}
#include "appendix.h"
