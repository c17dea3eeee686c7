{{>c/common.c#banner}}
/** @file
 * The parts of the codecs of the schema "{{schema_name|comment}}" that are not inline.
 */
#include "{{codec_header_file}}"
{{definitions}}{{#stream}}{{>c/codec/stream.c#define}}{{/stream}}