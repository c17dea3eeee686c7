/** @file
 * A made-up value of a type, with the bytes that the layout gives it. It shares no code with the
 * emitter, nor with the layout's own encoder.
 */
#ifndef TS_CHECK_SAMPLE_H
#define TS_CHECK_SAMPLE_H

#include "check/checker.h"

typedef enum {
    TS_FILL_RANDOM,
    TS_FILL_ZEROS,
    TS_FILL_ONES,
    /** Each bit of the value has a code of its own, and takes the code's bit `round`. All codes
     * have as many ones, so over all rounds no bit, nor any AND or OR of bits, looks like another.
     */
    TS_FILL_CODED,
} TsFill;

typedef struct {
    TsFill fill;
    unsigned round; /**< Also seeds what is random. */
    unsigned code_bits;
    unsigned elements;    /**< Of each list. Optional parts are present unless it is 0. */
    unsigned characters;  /**< Of each string. */
    const TsField *focus; /**< Has `focus_elements` instead. */
    unsigned focus_elements;
    const TsField *chosen; /**< Has `chosen_number`, whatever the fill. */
    uint64_t chosen_number;
    const TsType *option; /**< The case to take, if the type is a union. */
    unsigned carried;     /**< 0 for the initial widths; else counts through the allowed ones. */
    bool is_swapped;
    bool is_noisy; /**< Sets reserved bits, and writes "true" as some other number than 1. */
} TsRecipe;

typedef struct TsPart TsPart;

/** The values of one field. */
typedef struct {
    const TsField *field;
    TsPart *items;
    size_t count;
    size_t offset_bytes;
} TsSlot;

/** A number, bit word, string, reserved gap, record or union. */
struct TsPart {
    const TsField *field; /**< NULL for the whole value. */
    const TsType *type;   /**< NULL for a gap. */
    TsPart *parent;       /**< A record or a union. */
    size_t offset_bytes;
    size_t size_bytes;
    bool is_big_endian;
    unsigned width_bits;
    uint64_t number; /**< Extended by its sign. A union's tag, or a string's size. */
    uint8_t *text;
    TsSlot *slots; /**< Of a record: each field, and each word's bit fields right after it. */
    size_t slot_count;
    TsPart *option; /**< Of a union. */
    TsCell cell;    /**< Where it was last seen in a decoded value. */
};

/** Runs the following statement for each slot of a part, which may have none. */
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define TS_EACH_SLOT(slot, part)                                                                 \
    for (const TsSlot *slot = (part)->slots; slot && slot != (part)->slots + (part)->slot_count; \
         slot++)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    TsArena *arena;
    TsRecipe recipe;
    TsPart *header; /**< Of a packet, or NULL. */
    TsPart *value;
    GByteArray *bytes;
    TsList leaves; /**< TsPart: numbers, words, strings and gaps, which tile the bytes. */
    size_t part_count;
    size_t bit_count;     /**< That the recipe's fill decided. */
    const TsPart *misfit; /**< What keeps this value from being encoded, or NULL. */
    bool is_too_large;    /**< Nothing else is complete then. */
    uint64_t draw_count;  /**< Of random numbers. */
    uint64_t code;
} TsSample;

enum {
    TS_SAMPLE_MOST_PARTS = 1 << 18,
    TS_SAMPLE_MOST_BYTES = 1 << 22,
};

/** Replaces the sample's content. It must have an arena and a byte array of its own. */
void ts_sample_make(TsSample *sample, const TsType *type, TsRecipe recipe);

unsigned ts_sample_carried_width(const TsSample *sample, const TsCarried *carried);

/** The leaf that holds this byte, or NULL. */
TsPart *ts_sample_leaf_at(const TsSample *sample, size_t offset_bytes);

/** The slot of a field in a record. */
TsSlot *ts_part_slot(const TsPart *record, const TsField *field);

/** Where bit `bit` of a number lies: eight times its byte's offset, plus its place in that byte. */
size_t ts_part_wire_bit(const TsPart *part, unsigned bit);

/** Replaces a number's bits in a copy of the sample's bytes. */
void ts_part_store(const TsPart *part, uint64_t number, uint8_t *bytes);

const TsInfo *ts_part_origin(const TsPart *part);

/** Such as "'name'" or "the bit word". */
const char *ts_part_name(TsChecker *checker, const TsPart *part);

/** Where the layout puts a part, such as "bits 7-3 of bytes 4-5, big-endian". */
const char *ts_part_layout_text(TsChecker *checker, const TsPart *part);

/** @name What the schema says instead, for a finding's note
 * @{ */
const char *ts_part_expectation(TsChecker *checker, const TsPart *part);
/** For a finding that does not name the part itself. */
const char *ts_part_named_expectation(TsChecker *checker, const TsPart *part);
const char *ts_size_expectation(TsChecker *checker, size_t size_bytes);
/** @} */

/** As ts_part_layout_text(), for bits that were found at `wire_bits`; SIZE_MAX is nowhere. */
const char *ts_part_placement_text(TsChecker *checker, const TsPart *part, const size_t *wire_bits);

/** Such as "bytes 4-5", counted from the start of the part's record. */
const char *ts_part_span_text(TsChecker *checker, const TsPart *part, size_t offset_bytes,
                              size_t size_bytes);

#endif
