/** @file
 * Memory that is released all at once. Like GLib, an arena aborts when memory runs out.
 * An arena belongs to one thread at a time.
 */
#ifndef TS_BASE_ARENA_H
#define TS_BASE_ARENA_H

#include <glib.h>
#include <stddef.h>

typedef struct TsArena TsArena;

TsArena *ts_arena_new(void);
void ts_arena_free(TsArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsArena, ts_arena_free)

/** Forgets every allocation, and keeps the newest block for the next ones. */
void ts_arena_reset(TsArena *arena);

/** Returns zeroed memory, aligned for pointers, 64-bit integers and doubles. */
void *ts_arena_alloc(TsArena *arena, size_t size_bytes);

/** Allocates `count` zeroed objects of `Type`. */
#define TS_NEW(arena, Type, count) ((Type *)ts_arena_alloc((arena), sizeof(Type) * (count)))

/** Copies `size_bytes` bytes and adds a terminating zero. */
void *ts_arena_copy(TsArena *arena, const void *data, size_t size_bytes);
char *ts_arena_strdup(TsArena *arena, const char *text);
char *ts_arena_printf(TsArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** A growing list of pointers in an arena. All zeros is the empty list. */
typedef struct {
    void **items;
    size_t count;
} TsList;

void ts_list_add(TsArena *arena, TsList *list, const void *item);

/** Runs the following statement with `Type *item` set to each element of a TsList,
 * which must not grow meanwhile. */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name
#define TS_EACH(Type, item, list)                                          \
    for (Type **item##_at = (Type **)(list).items, *item;                  \
         item##_at && item##_at != (Type **)(list).items + (list).count && \
         ((item = *item##_at), 1);                                         \
         item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
