#include "check/memory.h"

#include <string.h>

TsBlock *ts_block_new(TsArena *arena, const char *name, size_t size_bytes)
{
    TsBlock *block = ts_arena_alloc(arena, sizeof *block + 2 * size_bytes);
    block->name = name;
    block->size_bytes = size_bytes;
    block->bytes = (uint8_t *)(block + 1);
    block->is_set = block->bytes + size_bytes;
    block->arena = arena;
    return block;
}

static TsBlock **targets_of(TsBlock *block)
{
    if (!block->targets)
        block->targets = TS_NEW(block->arena, TsBlock *, block->size_bytes);
    return block->targets;
}

static void mark_as_data(TsWord at, size_t size_bytes)
{
    memset(at.block->is_set + at.bits, true, size_bytes);
    if (at.block->targets)
        memset(at.block->targets + at.bits, 0, size_bytes * sizeof(TsBlock *));
}

void ts_block_fill(TsWord at, uint8_t byte, size_t size_bytes)
{
    memset(at.block->bytes + at.bits, byte, size_bytes);
    mark_as_data(at, size_bytes);
}

void ts_block_write(TsWord at, const void *data, size_t size_bytes)
{
    if (size_bytes > 0)
        memcpy(at.block->bytes + at.bits, data, size_bytes);
    mark_as_data(at, size_bytes);
}

void ts_block_move(TsWord to, TsWord from, size_t size_bytes)
{
    memmove(to.block->bytes + to.bits, from.block->bytes + from.bits, size_bytes);
    memmove(to.block->is_set + to.bits, from.block->is_set + from.bits, size_bytes);
    if (from.block->targets)
        memmove(targets_of(to.block) + to.bits, from.block->targets + from.bits,
                size_bytes * sizeof(TsBlock *));
    else if (to.block->targets)
        memset(to.block->targets + to.bits, 0, size_bytes * sizeof(TsBlock *));
}

typedef union {
    double wide;
    uint64_t wide_bits;
    float narrow;
    uint32_t narrow_bits;
} Real;

uint64_t ts_word_of_real(double real, const TsCType *type)
{
    return type->size_bytes == sizeof(float) ? (Real){.narrow = (float)real}.narrow_bits
                                             : (Real){.wide = real}.wide_bits;
}

double ts_word_real(uint64_t bits, const TsCType *type)
{
    return type->size_bytes == sizeof(float) ? (Real){.narrow_bits = (uint32_t)bits}.narrow
                                             : (Real){.wide_bits = bits}.wide;
}

static bool is_scalar(TsCell cell)
{
    return cell.type && cell.type->size_bytes - 1 < sizeof(uint64_t) &&
           ts_block_holds(cell.at, cell.type->size_bytes);
}

bool ts_cell_read(TsCell cell, TsWord *value)
{
    *value = (TsWord){0};
    if (!is_scalar(cell))
        return false;
    const TsBlock *block = cell.at.block;
    size_t size = cell.type->size_bytes;
    uint64_t bits = 0;
    uint8_t is_set = true;
    for (size_t i = 0; i < size; i++) {
        size_t offset = cell.at.bits + (cell.is_big_endian ? i : size - 1 - i);
        bits = bits << 8 | block->bytes[offset];
        is_set &= block->is_set[offset];
    }
    *value = (TsWord){ts_word_wrap(bits, cell.type),
                      block->targets ? block->targets[cell.at.bits] : NULL};
    return is_set;
}

bool ts_cell_is(TsCell cell, uint64_t number)
{
    TsWord value;
    return ts_cell_read(cell, &value) && value.bits == number && !value.block;
}

void ts_cell_write(TsCell cell, TsWord value)
{
    if (!is_scalar(cell))
        return;
    TsBlock *block = cell.at.block;
    size_t size = cell.type->size_bytes;
    for (size_t i = 0; i < size; i++, value.bits >>= 8) {
        size_t offset = cell.at.bits + (cell.is_big_endian ? size - 1 - i : i);
        block->bytes[offset] = (uint8_t)value.bits;
        block->is_set[offset] = true;
    }
    if (value.block || block->targets)
        targets_of(block)[cell.at.bits] = value.block;
}

void ts_cell_set(TsCell cell, uint64_t number)
{
    ts_cell_write(cell, (TsWord){.bits = number});
}

TsCell ts_cell_member(TsCell record, const char *name)
{
    const TsCMember *member = record.type ? ts_syntax_member(record.type, name) : NULL;
    record.type = member ? member->type : NULL;
    record.at.bits += member ? member->offset_bits / 8 : 0;
    return record;
}

TsCell ts_cell_element(TsCell cell, uint64_t index)
{
    if (!cell.type || !cell.type->target ||
        (cell.type->form == TS_FORM_POINTER && !ts_cell_read(cell, &cell.at)))
        return (TsCell){0};
    cell.type = cell.type->target;
    cell.at.bits += index * cell.type->size_bytes;
    return cell;
}

const char *ts_word_text(TsWord pointer)
{
    if (!ts_block_holds(pointer, 1))
        return NULL;
    const char *text = (const char *)pointer.block->bytes + pointer.bits;
    return memchr(text, 0, pointer.block->size_bytes - pointer.bits) ? text : NULL;
}
