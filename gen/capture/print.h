/** @file
 * Appends numbers and short texts, for output of millions of lines where printf would dominate.
 */
#ifndef TS_CAPTURE_PRINT_H
#define TS_CAPTURE_PRINT_H

#include "capture/packet.h"
#include "template/escape.h"

#include <string.h>

static inline void ts_print(GString *out, const char *text)
{
    ts_escape_none(out, text, strlen(text));
}

void ts_print_unsigned(GString *out, uint64_t number);

/** `0x`, then at least that many digits. */
void ts_print_hex(GString *out, uint64_t number, unsigned digit_count);

/** Nanoseconds as exact microseconds, with three decimals. */
void ts_print_microseconds(GString *out, uint64_t nanoseconds);

/** For ts_set_writer(): a double, with enough digits to read back the same, and few more. */
void ts_write_real(GString *out, const void *number);

/** Whether ts_print_number() writes hexadecimal or a word, which JSON must quote. */
bool ts_number_is_worded(const TsNode *node);

/** A number as its field's type shows it. Enums are numbers. */
void ts_print_number(GString *out, const TsNode *node);

/** Whether the members are just `major`, `minor` and `patch`, which read best as 1.2.3. */
bool ts_record_is_version(const TsNode *record);
void ts_print_version(GString *out, const TsNode *record);

/** The record's list, if it has no other member; otherwise the node itself. */
const TsNode *ts_node_unwrap(const TsNode *node);

#endif
