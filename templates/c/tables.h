{{>c/common.c#banner}}
/** @file
 * The GUIDs, counters and encoded constants of the schema "{{schema_name|comment}}".
 */
#ifndef TSM_{{macro_prefix}}_TABLES_H
#define TSM_{{macro_prefix}}_TABLES_H

{{#imports}}
#include "{{tables_header_file}}"
{{/imports}}
#include "tracesmith_tables.h"

{{>c/common.c#open_extern}}

/** The tables of this schema. */
extern const tsm_schema {{descriptor}};

/** Its own labels and event classes. */
extern const tsm_term_table {{term_table}};

/** The static GUID of a text that is known only at run time. */
uint64_t {{guid_of}}(const char *text, size_t size);

/** The text of the label, or the name of the event class, that has this GUID; or NULL. */
const char *{{guid_name}}(uint64_t guid);
{{#terms}}

{{>c/common.c#doc}}
#define {{macro}} UINT64_C({{guid}})
{{/terms}}
{{#groups}}

{{>c/common.c#doc}}
extern const tsm_counter_group {{c_name}};
{{/groups}}
{{#backends}}
{{#counters}}

{{>c/common.c#doc}}
#define {{macro}} {{id}}
{{/counters}}

/** The counters {{?name}}of the backend "{{name|comment}}"{{else}}that belong to no backend{{/name}}. Their macros are local ids; core n has id + n. */
extern const tsm_counter_table {{table}};
{{/backends}}
{{#declarations}}

/** The size of {{c_name}}. */
#define {{c_size}} {{size}}
/** Whole packets that declare this schema's labels and event classes, ready to send. */
extern const uint8_t {{c_name}}[{{c_size}}];
{{/declarations}}
{{#counter_directory}}

/** The size of {{c_name}}. */
#define {{c_size}} {{size}}
/** The packet that lists the counters of this schema and its imports, ready to send. */
extern const uint8_t {{c_name}}[{{c_size}}];
{{/counter_directory}}
{{#constants}}

/** The size of {{c_name}}. */
#define {{c_size}} {{size}}
{{>c/common.c#doc}}
extern const uint8_t {{c_name}}[{{?size}}{{c_size}}{{else}}1{{/size}}];
{{/constants}}

{{>c/common.c#close_extern}}

#endif
