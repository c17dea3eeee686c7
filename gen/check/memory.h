/** @file
 * The interpreter's memory. Each object is a block of its own, and a pointer remembers its block,
 * so that every access outside an object, and every read of an unset byte, is seen.
 */
#ifndef TS_CHECK_MEMORY_H
#define TS_CHECK_MEMORY_H

#include "index/syntax.h"

typedef struct TsBlock {
    const char *name; /**< Such as "the input", for messages. */
    size_t size_bytes;
    uint8_t *bytes;
    uint8_t *is_set;          /**< For each byte. */
    struct TsBlock **targets; /**< For each byte at which a pointer starts; NULL if none does. */
    TsArena *arena;
    TsCEntity *entity; /**< The global or function that it is, or NULL. */
    bool is_read_only;
    bool is_watched; /**< Accesses are logged. */
    bool is_unaligned;
} TsBlock;

/** A number, extended to 64 bits by its sign; a float's bits; or an offset into a block.
 * The value of an array or a record is its address. */
typedef struct {
    uint64_t bits;
    TsBlock *block;
} TsWord;

/** An object, as the checks see it. One that does not exist has no type, and reads as unset. */
typedef struct {
    TsWord at;
    const TsCType *type;
    bool is_big_endian;
} TsCell;

/** A block whose bytes are unset. */
TsBlock *ts_block_new(TsArena *arena, const char *name, size_t size_bytes);

static inline bool ts_block_holds(TsWord at, uint64_t size_bytes)
{
    return at.block && at.bits <= at.block->size_bytes &&
           size_bytes <= at.block->size_bytes - at.bits;
}

/** These three need ranges that the blocks hold. */
void ts_block_fill(TsWord at, uint8_t byte, size_t size_bytes);
void ts_block_write(TsWord at, const void *data, size_t size_bytes);
void ts_block_move(TsWord to, TsWord from, size_t size_bytes);

/** Wraps a number as the integer type does. */
static inline uint64_t ts_word_wrap(uint64_t bits, const TsCType *type)
{
    unsigned spare = (64 - 8 * (unsigned)type->size_bytes) & 63;
    return type->is_signed ? (uint64_t)((int64_t)(bits << spare) >> spare) : bits << spare >> spare;
}

uint64_t ts_word_of_real(double real, const TsCType *type);
double ts_word_real(uint64_t bits, const TsCType *type);

/** Reads a number or a pointer. Returns false if it is unset, or outside its block. */
bool ts_cell_read(TsCell cell, TsWord *value);

/** Whether the cell holds this number, and is no pointer to anything. */
bool ts_cell_is(TsCell cell, uint64_t number);

void ts_cell_write(TsCell cell, TsWord value);
void ts_cell_set(TsCell cell, uint64_t number);
TsCell ts_cell_member(TsCell record, const char *name);

/** An element of an array, or of what a pointer points to. */
TsCell ts_cell_element(TsCell cell, uint64_t index);

/** The terminated text that a pointer points to, or NULL. */
const char *ts_word_text(TsWord pointer);

#endif
