{{>c/common.c#banner}}
/** @file
 * Everything that is generated for the schema "{{schema_name|comment}}" and its imports.
 */
#ifndef TSM_{{macro_prefix}}_SCHEMA_H
#define TSM_{{macro_prefix}}_SCHEMA_H

{{#imports}}
#include "{{umbrella_file}}"
{{/imports}}
#include "{{tables_header_file}}"
{{?codec_header_file}}
#include "{{codec_header_file}}"
{{/codec_header_file}}
{{?client_header_file}}
#include "{{client_header_file}}"
{{/client_header_file}}
{{?has_timeline}}
#include "armnn_timeline.h"
{{/has_timeline}}
{{#backends}}
{{?name}}
#include "{{header_file}}"
{{/name}}
{{/backends}}

#endif
