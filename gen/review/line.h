/** @file
 * One version of a record as a line of parts, so that it can be held against the other.
 *
 * Places are counted in bits, in wire order, over the parts of fixed size alone.
 */
#ifndef TS_REVIEW_LINE_H
#define TS_REVIEW_LINE_H

#include "review/nodes.h"

/** One field of one version, with what was found. What concerns a pair is in the old part. */
typedef struct TsPart {
    TsNode *node; /**< NULL for the end of the record. */
    struct TsPart *partner;
    struct TsPart *surplus; /**< The elements of an array that the other version lacks, or NULL. */
    int64_t start_bit;
    int64_t end_bit;
    int64_t offset_bytes;               /**< From the start of the record; -1 if that varies. */
    unsigned varying_before;            /**< How many parts of varying size it follows. */
    const struct TsPart *pooled_before; /**< The last part before it that is behind an offset. */
    size_t rank;                        /**< Among the inline parts. */
    bool is_in_order;     /**< Among the pairs that both versions have in one order. */
    bool is_idle;         /**< It holds only zeros, and has moved within reserved bytes. */
    bool is_on_zeros;     /**< The other version reserves these bits. */
    bool is_switched_off; /**< So it does those of the count or flag, or of an optional offset. */
    bool is_at_zero;      /**< So it does those of the offset. */

    unsigned effects; /**< Of its being there if it has no partner, and else of its new size. */
    bool shifts_others;
    bool has_moved;
} TsPart;

/** One version. */
typedef struct {
    const TsNode *record;
    bool is_big_endian;
    TsList parts;        /**< TsPart: its fields, with those of opened records among them. */
    TsList inline_parts; /**< TsPart: in wire order, with surplus elements and then the end. */
    int64_t end_bit;
    unsigned varying_count;
    const TsPart *last_pooled;
    int64_t least_pooled_bytes;
} TsLine;

/** Lays out two partner types, pairs their parts, and finds those that are in order. */
void ts_lay_lines(const TsComparison *comparison, const TsNode *record, bool is_big_endian,
                  TsLine *old, TsLine *new);

/** Whether the version reserves these bits, leaving `except` aside. */
bool ts_line_reserves(const TsLine *line, int64_t start_bit, int64_t end_bit, const TsPart *except);

/** How many bits at the start of the record are always written as zero. */
int64_t ts_line_leading_zeros(const TsLine *line);

/** Whether a part starts where its partner does. A number is where its lowest bit is. */
bool ts_part_is_in_place(const TsLine *line, const TsPart *part);

/** Whether a number always reads as its partner, which is on the line `writing`, wrote it. */
bool ts_part_reads_number(const TsPart *reader, const TsLine *writing);

/** Whether the offsets of two partners count from the same place. */
bool ts_parts_share_base(const TsPart *old, const TsPart *new);

/** 0 if it varies. */
static inline int64_t ts_part_bits(const TsPart *part)
{
    return part->end_bit - part->start_bit;
}

#endif
