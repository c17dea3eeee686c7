/** @file
 * What a schema says, in plain structs named after its elements.
 *
 * The loader fills in what was written and resolves names. Members marked "Layout" are decided
 * afterwards by ts_layout_load(), once, for every later stage.
 */
#ifndef TS_SCHEMA_MODEL_H
#define TS_SCHEMA_MODEL_H

#include "base/arena.h"
#include "base/diagnostics.h"

typedef struct TsSchema TsSchema;
typedef struct TsType TsType;
typedef struct TsField TsField;

/** What every named element has. */
typedef struct {
    const char *name;
    const char *doc;        /**< Markdown, or NULL. */
    const char *since;      /**< A version, or NULL. */
    const char *deprecated; /**< The reason, or NULL. */
    TsLocation location;    /**< The name, or else the tag. */
} TsInfo;

/** A value to encode: text for a number or a string, children for a record.
 * An array is its field's name repeated; a union has one child, named after the case. */
typedef struct {
    const char *name;
    const char *text;
    TsList children; /**< TsDatum */
    TsLocation location;
} TsDatum;

/** Bytes that were encoded ahead of time. */
typedef struct {
    const char *c_name;
    const char *c_size; /**< The macro for `size_bytes`. */
    const uint8_t *data;
    size_t size_bytes; /**< 0 if there are none. */
} TsBytes;

enum {
    TS_MOST_CARRIED = 4,
    TS_MOST_ID_PARTS = 4
};

/** A byte width that one packet announces and later ones use. */
typedef struct {
    TsInfo info;
    unsigned index;
    unsigned initial;
    unsigned allowed;    /**< Bit n is set if n, from 1 to 8, is a legal value. */
    const char *c_macro; /**< Layout. Stands for `index`. */
} TsCarried;

typedef enum {
    TS_FIELD_VALUE,
    TS_FIELD_BITS,     /**< A word of `type`, split into `bit_fields`. Other bits are reserved. */
    TS_FIELD_RESERVED, /**< `count` bytes, written as zero and not read. */
    TS_FIELD_TABLE,    /**< One offset of `type` for each element of `subject`. */
    TS_FIELD_BASE,     /**< No bytes: names this place, for offsets to count from. */
} TsFieldKind;

/** Where a value comes from. Members, ids and lengths are in the C struct. */
typedef enum {
    TS_ROLE_MEMBER,
    TS_ROLE_ID,       /**< In a header: a part of the packet's id. */
    TS_ROLE_LENGTH,   /**< In a header. */
    TS_ROLE_CONSTANT, /**< Always `constant`; a decoder refuses anything else. */
    TS_ROLE_TAG,      /**< The first field of each case of a union: `constant` is its tag. */
    TS_ROLE_COUNT,    /**< The number of elements of `subject`. */
    TS_ROLE_OFFSET,   /**< Where `subject` lies, from that field's `base`. */
    TS_ROLE_FLAG,     /**< Written as 1 if `subject` is present; read as "not zero". */
} TsRole;

typedef enum {
    TS_ONE,
    TS_FIXED_COUNT, /**< `count` elements. */
    TS_COUNTED,     /**< As many as `count_field` says. */
    TS_TO_THE_END,  /**< Until the body ends. A partial element is an error. */
    TS_TABLED,      /**< As many as `count_field` says, each where `table` says. */
} TsMultiplicity;

typedef enum {
    TS_ALWAYS,
    TS_IF_BYTES_REMAIN,
    TS_IF_FLAG,   /**< If `flag_field` is not zero. */
    TS_IF_OFFSET, /**< If `offset_field` is not zero. */
} TsPresence;

/** One part of a record. Inline parts come first; pooled ones, which are found through an offset
 * or a table, follow, and an encoder writes them in this order with no gaps. */
struct TsField {
    TsInfo info; /**< Bit words and reserved bytes have no name. */
    TsFieldKind kind;
    TsRole role;
    TsType *owner;
    TsType *type; /**< Of one element. NULL for reserved bytes and bases. */
    TsField *subject;
    uint64_t constant;     /**< Two's complement if the type is signed. */
    bool tells_byte_order; /**< A constant that reads swapped if the whole stream is. */
    bool is_hex;           /**< Best shown in hexadecimal. */
    const char *units;

    TsMultiplicity multiplicity;
    uint32_t count;
    TsField *count_field;
    TsPresence presence;
    TsField *flag_field;
    TsField *offset_field;
    TsField *table;
    TsField *base; /**< A table or a base; NULL for the start of the record or packet body. */
    bool is_base;  /**< Some field counts from this table or base. */

    TsCarried *sets;     /**< Later packets use this field's value. */
    TsCarried *sized_by; /**< Takes that many bytes instead of its type's. */

    TsList bit_fields;   /**< TsField, in a bit word. */
    TsField *word;       /**< The bit word that holds this field, or NULL. */
    unsigned low_bit;    /**< 0 is the word's least significant bit. */
    unsigned width_bits; /**< Of a bit field, or of any other number's type. */

    bool is_faulty;

    int64_t offset_bytes;        /**< Layout. From the record's or body's start; -1 if it varies. */
    uint64_t least_offset_bytes; /**< Layout. In the smallest value. */
    int64_t size_bytes;          /**< Layout. Of all elements together; -1 if it varies. */
    /** Layout. Single numbers, bit words and reserved bytes that are always present and follow
     * each other form a run, which has constant offsets and one bounds check. */
    bool is_in_run;
    uint32_t run_offset_bytes; /**< Layout. */
    uint32_t run_size_bytes;   /**< Layout. Of the whole run. */
    bool is_trimmed_tail;      /**< Layout. The string at the very end of a trimmed packet. */
    const char *c_name;        /**< Layout. The member, or the local variable. */
    const char *c_has;         /**< Layout. The member that says whether it is present. */
    const char *c_list;        /**< Layout. The member's type, unless one or a fixed count. */
    const char *c_next;        /**< Layout. Steps through a decoded list; NULL for bytes. */
    const char *c_constant;    /**< Layout. The macro for `constant`. */
};

typedef enum {
    TS_TYPE_INTEGER,
    TS_TYPE_BOOL, /**< Read as "not zero". */
    TS_TYPE_GUID,
    TS_TYPE_ENUM, /**< Unsigned. Values without a name pass through. */
    TS_TYPE_FLOAT,
    TS_TYPE_STRING,
    TS_TYPE_UNION,
    TS_TYPE_RECORD,
    TS_TYPE_CASE,
    TS_TYPE_HEADER,
    TS_TYPE_PACKET, /**< Its fields are the body. Bytes after the last are ignored. */
} TsTypeKind;

typedef struct {
    TsInfo info;
    uint64_t value;
    const char *c_macro; /**< Layout. */
} TsEnumValue;

/** A length (which counts the terminator), characters, a terminator, then padding; or else
 * `fixed_bytes` bytes filled up with zeros. Only encoders enforce the character set. */
typedef struct {
    unsigned length_bytes; /**< 0 if there is no length. */
    bool is_terminated;
    unsigned pad_bytes; /**< The whole is a multiple of this, which is at least 1. */
    unsigned fixed_bytes;
    const char *charset;
    bool allows[256];
} TsStringFormat;

typedef enum {
    TS_FROM_CLIENT = 1,
    TS_FROM_SERVER = 2,
    TS_FROM_BOTH = 3
} TsDirection;

/** Which part of the vocabulary a case or packet puts on the wire. */
typedef enum {
    TS_DECLARES_NOTHING,
    TS_DECLARES_LABEL,
    TS_DECLARES_EVENT_CLASS,
    TS_DECLARES_COUNTERS,
} TsDeclares;

typedef enum {
    TS_EXTENT_CLOSED, /**< A decoder finds its end. */
    TS_EXTENT_POOLED, /**< It has pooled parts, so nothing inline can follow it. */
    TS_EXTENT_OPEN,   /**< It reads to the end of the body. */
} TsWireExtent;

/** The parameters that a type's functions have only if they need them. */
typedef enum {
    TS_TAKES_HEADER = 1,
    TS_TAKES_VALUE = 2,
    TS_TAKES_WRITER = 4,
} TsTakes;

/** The C identifiers of a type. Those that do not apply are NULL. */
typedef struct {
    const char *type;
    const char *measure;
    const char *put;
    const char *encode;
    const char *decode;
    const char *begin;    /**< Opens a batch, if the packet ends in a to-the-end list of records. */
    const char *size;     /**< The macro for `least_bytes`. */
    const char *id;       /**< The macro for a case's tag or a packet's id. */
    const char *kind;     /**< A packet's enumerator. */
    const char *send;     /**< Hands a packet to the client of a format of its own. */
    const char *member;   /**< Of a case or packet, in the `as` union. */
    TsTakes encode_takes; /**< Holds for `send` too. */
    TsTakes begin_takes;
} TsTypeNames;

struct TsType {
    TsInfo info;
    TsTypeKind kind;
    TsSchema *schema; /**< Whose byte order and prefix apply. NULL for built-in numbers. */

    unsigned width_bytes; /**< Of a number, or of a union's tag. */
    bool is_signed;
    TsList values; /**< TsEnumValue */
    TsStringFormat *string;
    TsList cases;     /**< TsType, of a union. */
    TsList fields;    /**< TsField, in wire order. */
    TsList by_name;   /**< The values or cases, sorted. */
    TsList by_number; /**< The values, sorted. */

    TsType *parent; /**< A case's union. */
    uint64_t id;    /**< A case's tag, or a packet's id fields joined, the first one highest. */
    uint64_t id_parts[TS_MOST_ID_PARTS];
    TsDirection from;
    /** The packet's last bytes, all terminator and padding, are not sent. Decoders take both. */
    unsigned trim_bytes;
    TsDeclares declares;
    const TsDatum *example;   /**< Or NULL. */
    const char *bound_struct; /**< A hand-written C type with this record's layout, or NULL. */

    bool is_faulty;

    uint64_t least_bytes; /**< Layout. Without the header, and before trimming. */
    bool is_fixed;        /**< Layout. It always takes `least_bytes`. */
    TsWireExtent extent;  /**< Layout. */
    bool has_members;     /**< Layout. */
    bool has_lists;       /**< Layout. It or a type within has a list or a pooled part. */
    bool needs_writer;    /**< Layout. It or a type within has a carried size or a trimmed tail. */
    unsigned depth;       /**< Layout. 1 for a type that holds only numbers. */
    TsType *twin;         /**< Layout. The other packet with this id, or NULL. */
    TsTypeNames c;        /**< Layout. */
};

/** The packets of one schema, and their framing. */
typedef struct {
    TsType *header;   /**< Of fixed size. NULL if the schema has no packets. */
    TsList id_fields; /**< TsField */
    TsField *length_field;
    bool length_counts_header;
    bool has_free_fields;       /**< The header has members that the encoder's caller supplies. */
    uint32_t packet_size_bytes; /**< A batch stops here, header included. */
    /** TsType, as declared. Two share an id only if one has no fields and the other is never empty.
     */
    TsList packets;
    TsField *magic; /**< Tells the byte order if its packet is the stream's first. Or NULL. */

    uint64_t most_body_bytes;   /**< Layout. What the length field can say. */
    const char *c_packet;       /**< Layout. The struct that holds any packet. */
    const char *c_kind;         /**< Layout. Its enumeration. */
    const char *c_read;         /**< Layout. */
    const char *c_end_packet;   /**< Layout. */
    const char *c_batch_size;   /**< Layout. The macro for `packet_size_bytes`. */
    const char *c_packets;      /**< Layout. The table of names, ids and directions. */
    const char *c_packet_count; /**< Layout. */
} TsStream;

/** A label or an event class: something that has a static GUID. */
typedef struct TsTerm {
    TsInfo info;
    TsSchema *schema;
    bool is_event_class;
    bool is_implied;      /**< A label that an event class brought along. */
    const char *text;     /**< What is hashed: a label's text, or an event class's key. */
    struct TsTerm *label; /**< Names an event class. */
    uint64_t guid;        /**< Layout. */
    const char *c_macro;  /**< Layout. */
    /** Layout. The client's call that opens a span of this type or makes this mark; or NULL. */
    const char *c_record;
    const char *c_record_at; /**< Layout. The same, at a given time. */
    const char *c_declare;   /**< Layout. Introduces an entity of this type; or NULL. */
} TsTerm;

/** A device, or a counter set. */
typedef struct {
    TsInfo info;
    TsSchema *schema;
    const char *title;  /**< The name on the wire. */
    uint16_t count;     /**< A device's cores, or how many of a set can be on at once. */
    uint16_t uid;       /**< Layout. In the directory of its own schema. */
    const char *c_name; /**< Layout. */
} TsCounterGroup;

typedef struct {
    TsInfo info;
    const char *title; /**< The name on the wire. */
    const char *description;
    const char *units; /**< Or NULL. */
    bool is_absolute;  /**< Else a sample is the change since the last. */
    bool is_step;      /**< Else linear. */
    double multiplier;
    uint16_t cores; /**< As written, or else its device's; at least 1. */
    TsCounterGroup *device;
    TsCounterGroup *set;
    uint16_t id;  /**< Layout. Local to its backend, from 0; core n has id + n. */
    uint16_t uid; /**< Layout. In the directory of its own schema, where imports come first. */
    const char *c_macro;  /**< Layout. Stands for `id`. */
    const char *c_read;   /**< Layout. The user's function; NULL outside a backend. */
    const char *c_update; /**< Layout. The client's call that feeds one outside a backend. */
} TsCounter;

typedef struct {
    TsInfo info;
    TsList counters; /**< TsCounter */
} TsCategory;

/** The C identifiers and files of a backend. The user defines the first five functions. */
typedef struct {
    const char *register_counters;
    const char *activate;
    const char *report;
    const char *enable;
    const char *enable_timeline;
    const char *read_selected;
    const char *descriptor;
    const char *header_file;
    const char *source_file;
    const char *stub_file;
} TsBackendNames;

/** A source of counters. One with no name holds the categories outside any backend. */
typedef struct {
    TsInfo info;
    TsList categories;      /**< TsCategory */
    uint16_t id_count;      /**< Layout. */
    const char *c_counters; /**< Layout. The table. */
    TsBackendNames c;       /**< Layout. */
} TsBackend;

/** A record or packet whose value is in the schema. */
typedef struct {
    TsInfo info;
    TsType *type;
    const TsDatum *value;
    TsBytes bytes; /**< Layout. */
} TsConstant;

typedef enum {
    TS_HASH_LIBSTDCXX_64,
    TS_HASH_LIBSTDCXX_32
} TsGuidHash;

typedef enum {
    TS_C_MACRO,
    TS_C_ENUMERATOR,
    TS_C_TYPE,
    TS_C_FUNCTION,
    TS_C_VARIABLE,
    TS_C_FILE
} TsCKind;

/** One name that the generated C takes, and the element that it comes from. */
typedef struct {
    const char *name;
    TsCKind kind;
    const TsInfo *origin;
    TsTakes takes; /**< Of a type's function. Its callers break if this changes. */
} TsCName;

/** The C identifiers and files of a schema as a whole. Those that do not apply are NULL. */
typedef struct {
    const char *prefix;       /**< Lower case, with no final underscore. */
    const char *macro_prefix; /**< Upper case. */
    const char *descriptor;
    const char *terms;
    const char *guid_of;
    const char *guid_name;
    const char *writer;
    const char *cursor;
    const char *reader;
    const char *umbrella_file;
    const char *tables_header_file;
    const char *tables_source_file;
    const char *codec_header_file;
    const char *codec_source_file;
} TsSchemaNames;

typedef enum {
    TS_CLIENT_NONE,
    TS_CLIENT_ARMNN,      /**< The schema is Arm NN's, and has the handshake and the timeline. */
    TS_CLIENT_IMPORTER,   /**< It imports Arm NN's, and registers with that client. */
    TS_CLIENT_OWN_FORMAT, /**< It has packets of its own, which are sent with no handshake. */
} TsClientKind;

/** A schema's client, with its C identifiers and files. Those that do not apply are NULL. */
typedef struct {
    TsClientKind kind;
    const char *object; /**< The process's one client of this wire format. */
    const char *join;
    const char *listen;
    const char *start;
    const char *stop;
    const char *flush;
    const char *poll;
    const char *send_encoded;
    const char *header_file;
    const char *source_file;
} TsClientNames;

struct TsSchema {
    TsInfo info;
    const TsText *text;
    bool is_built_in;
    const char *version;
    unsigned version_parts[3];
    bool is_big_endian; /**< What encoders write, and what decoders assume without a magic. */
    TsGuidHash guid_hash;

    TsList imports;   /**< TsSchema, as written. */
    TsList closure;   /**< TsSchema: all imports at any depth, each after its own, then this. */
    TsList terms;     /**< TsTerm, in the order in which they are declared on the wire. */
    TsList devices;   /**< TsCounterGroup */
    TsList sets;      /**< TsCounterGroup */
    TsList backends;  /**< TsBackend */
    TsList carried;   /**< TsCarried */
    TsList constants; /**< TsConstant */
    /** TsType: enums, strings, records, cases, unions, the header and packets. After layout each
     * follows the types that it uses. */
    TsList types;
    TsStream stream;
    TsBackend *own_counters; /**< The backend with no name, which is the first; or NULL. */

    TsList sorted_terms;       /**< Layout. `terms`, by rising GUID. */
    TsBytes declarations;      /**< Layout. Whole packets that declare `terms`. */
    TsBytes counter_directory; /**< Layout. The packet for every counter in `closure`. */
    TsSchemaNames c;           /**< Layout. */
    TsClientNames client;      /**< Layout. */
    TsList c_names;            /**< Layout. TsCName */
};

/** Schemas that were loaded together. One arena owns everything. */
typedef struct {
    TsArena *arena;
    TsList schemas; /**< TsSchema, each after its imports. */
    TsSchema *root; /**< The first that was asked for. */
} TsSchemaSet;

void ts_schema_set_free(TsSchemaSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSchemaSet, ts_schema_set_free)

static inline bool ts_type_is_number(const TsType *type)
{
    return type->kind <= TS_TYPE_FLOAT;
}

static inline bool ts_field_is_member(const TsField *field)
{
    return field->kind == TS_FIELD_VALUE && field->role <= TS_ROLE_LENGTH;
}

/** A member whose value the encoder's caller chooses. */
static inline bool ts_field_is_free(const TsField *field)
{
    return field->kind == TS_FIELD_VALUE && field->role == TS_ROLE_MEMBER;
}

static inline bool ts_field_is_list(const TsField *field)
{
    return field->kind == TS_FIELD_VALUE && field->multiplicity >= TS_COUNTED;
}

static inline bool ts_field_is_pooled(const TsField *field)
{
    return field->offset_field || field->table;
}

/** What tools call a term: a label's text, or that of an event class's label. */
static inline const char *ts_term_name(const TsTerm *term)
{
    return (term->label ? term->label : term)->text;
}

/** The largest unsigned number of that many bits. */
static inline uint64_t ts_bit_mask(unsigned width_bits)
{
    return width_bits >= 64 ? UINT64_MAX : (UINT64_C(1) << width_bits) - 1;
}

/** The low bits of a number, extended by their sign if the type has one. */
static inline uint64_t ts_extend_bits(uint64_t number, unsigned width_bits, const TsType *type)
{
    uint64_t sign = type->is_signed ? UINT64_C(1) << (width_bits - 1) : 0;
    return ((number & ts_bit_mask(width_bits)) ^ sign) - sign;
}

/** The first paragraph of the doc on one line, or NULL. */
const char *ts_info_brief(TsArena *arena, const TsInfo *info);

/** Every field of a record with each bit word replaced by its bit fields, as TsField. */
TsList ts_type_flat_fields(TsArena *arena, const TsType *type);

/** Fills in `sorted_terms`, once the terms have their GUIDs. */
void ts_schema_sort_terms(TsArena *arena, TsSchema *schema);

/** Fills in `by_name` and `by_number`. */
void ts_type_sort_choices(TsArena *arena, TsType *type);

/** An enum's TsEnumValue or a union's case, or NULL. */
const void *ts_type_choice_named(const TsType *type, const char *name);

/** NULL if the type has no name for the number. */
const TsEnumValue *ts_type_value_of(const TsType *type, uint64_t number);

/** The type of that name that the schema itself declares, or NULL. Cases are not found. */
const TsType *ts_schema_find_type(const TsSchema *schema, const char *name);

#endif
