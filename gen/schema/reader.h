/** @file
 * What the files that turn elements into the model share.
 */
#ifndef TS_SCHEMA_READER_H
#define TS_SCHEMA_READER_H

#include "schema/element.h"
#include "schema/load.h"

enum {
    TS_WIDEST_PADDING = 64
};

/** The kinds of name that one element can refer to another by. */
typedef enum {
    TS_SPACE_TYPE,
    TS_SPACE_LABEL,
    TS_SPACE_EVENT_CLASS,
    TS_SPACE_DEVICE,
    TS_SPACE_COUNTER_SET,
    TS_SPACE_BACKEND,
    TS_SPACE_CARRIED,
    TS_SPACE_CONSTANT,
    TS_SPACE_COUNT,
} TsSpace;

/** Names in order of declaration. Each entry starts with a TsInfo. */
typedef struct {
    GHashTable *by_name;
    TsList entries;
} TsNames;

typedef struct TsReader {
    TsArena *arena;
    TsDiagnostics *diagnostics;
    TsSchema *schema;
    const TsNames *numbers; /**< The built-in number types. */
    TsNames spaces[TS_SPACE_COUNT];
    TsList imported;      /**< TsReader, for each import at any depth. */
    bool lacks_an_import; /**< Then an unknown name is no news. */
} TsReader;

/** Adds an entry, or reports that its name is taken and returns false. */
bool ts_names_add(TsReader *reader, TsNames *names, TsInfo *entry, const char *noun);
void *ts_names_find(const TsNames *names, const char *name);
void ts_names_clear(TsNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsNames, ts_names_clear)

bool ts_reader_declare(TsReader *reader, TsSpace space, TsInfo *entry);

/** Finds NAME or SCHEMA.NAME here or in an import. Reports an unknown one and returns NULL. */
void *ts_reader_resolve(TsReader *reader, TsSpace space, const TsAttribute *reference);

/** Reads the name, doc, since and deprecated. A name that is missing or wrong becomes "?". */
TsInfo ts_read_info(TsReader *reader, const TsElement *element);

/** The attribute's number, or `otherwise` if it is absent or, as then reported, out of range. */
uint64_t ts_read_number(TsReader *reader, const TsElement *element, const char *name,
                        uint64_t least, uint64_t most, uint64_t otherwise);

/** Whether the attribute is present with this value. */
bool ts_value_is(const TsElement *element, const char *name, const char *value);

/** The attribute's place, or else the tag's. */
TsLocation ts_attribute_place(const TsElement *element, const char *name);

/** Reports an error at an attribute or, if it is absent, at the tag. */
#define ts_fault(reader, element, name, ...) \
    ts_error((reader)->diagnostics, ts_attribute_place((element), (name)), __VA_ARGS__)

void ts_add_number_types(TsArena *arena, TsNames *numbers);
TsType *ts_unsigned_type(const TsReader *reader, unsigned width_bits);
TsType *ts_resolve_type(TsReader *reader, const TsAttribute *reference);

/** The width of the type that an attribute names. The grammar lets only unsigned ones through. */
unsigned ts_read_width_bytes(const TsReader *reader, const TsElement *element, const char *name,
                             unsigned otherwise);

/** Adds a type to the schema, without declaring its name. */
TsType *ts_add_type(TsReader *reader, TsTypeKind kind, TsInfo info);

void ts_read_vocabulary(TsReader *reader, const TsElement *root);
void ts_read_types(TsReader *reader, const TsElement *root);
void ts_read_string(TsReader *reader, TsType *type, const TsElement *element);
void ts_read_fields(TsReader *reader, TsType *type, const TsElement *element);
void ts_read_framing(TsReader *reader, const TsElement *element);
void ts_read_packet_id(TsReader *reader, TsType *packet, const TsElement *element);

#endif
