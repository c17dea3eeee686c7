{{!A translation unit: each root in turn, fenced so that it leaves the others as they would be alone.}}
{{<standard_header}}
{{?c_header}}
#include <{{c_header}}>
{{/c_header}}
{{/standard_header}}
{{<forward}}
#include "{{path|raw}}"
{{/forward}}
{{?uses_built_in_library}}
#include "templates/index/std/library.hpp"
{{/uses_built_in_library}}
#include "stand_ins.h"
{{#roots}}
{{#fences}}
#pragma push_macro("{{name}}")
{{?is_hidden}}
#undef {{name}}
{{/is_hidden}}
{{?is_renamed}}
#define {{name}} {{name}}__ts_{{number}}_
{{/is_renamed}}
{{/fences}}
{{>forward}}
{{#fences}}
#pragma pop_macro("{{name}}")
{{/fences}}
{{/roots}}
