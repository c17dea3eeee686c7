/** @file
 * Facts about a capture as templates show them.
 */
#ifndef TS_CAPTURE_DESCRIBE_H
#define TS_CAPTURE_DESCRIBE_H

#include "capture/client.h"
#include "template/value.h"

/** Such as 1,234,567. */
const char *ts_describe_count(TsArena *arena, uint64_t count);

/** Such as 12.3 ms. */
const char *ts_describe_duration(TsArena *arena, double nanoseconds);

/** Sets `process`, `pid`, `software`, `is_big_endian`, `period`, `counter_count`, `events`,
 * `samples` and `dropped`. What is not known, or did not happen, is false in a section. */
void ts_describe_client(TsObject *data, const TsClient *client);

/** Sets `category`, `name`, `description`, `units`, `device`, `set`, `set_limit`, `cores`,
 * `has_cores`, `is_absolute` and `is_step`. */
void ts_describe_counter(TsObject *data, const TsLiveCounter *counter);

/** Sets `is_queue`, and `thread` to the number of the thread or of a device's queue. */
void ts_describe_thread(TsObject *data, uint64_t thread);

#endif
