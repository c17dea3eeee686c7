{{!What libclang parses: the generated sources, and a variable for each macro's value.}}
{{#files}}
#include <{{name|raw}}>
{{/files}}

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
extern int tsm_check_is_big_endian;
#endif
{{#macros}}
#ifdef {{name}}
const unsigned long long tsm_check_{{name}} = {{name}};
#endif
{{/macros}}
