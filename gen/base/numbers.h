/** @file
 * Small routines on numbers that several stages need.
 */
#ifndef TS_BASE_NUMBERS_H
#define TS_BASE_NUMBERS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/** Writes, whatever the locale, digits that read back as the same double, or as the same float if
 * `is_narrow`; few if that will do. Returns `text`. */
char *ts_format_real(char text[G_ASCII_DTOSTR_BUF_SIZE], double number, bool is_narrow);

/** The same for a double, in an arena. */
const char *ts_real_text(TsArena *arena, double number);

/** See TS_FIRST_FROM(). */
size_t ts_first_from(const void *items, size_t count, size_t item_bytes, size_t key_place,
                     uint32_t key);

/** In an array that is sorted by its member `offset`, the index of the first item from `key` on. */
#define TS_FIRST_FROM(items, count, key) \
    ts_first_from((items), (count), sizeof *(items), offsetof(__typeof__(*(items)), offset), (key))

#endif
