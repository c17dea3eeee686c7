/* The real library's writers, for C. Each fills `out` and returns the size, or 0 if it refuses. */
#ifndef TS_TESTS_LIBARMNN_H
#define TS_TESTS_LIBARMNN_H

#include "armnn_codec.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    REAL_CAPACITY = 4096
};

size_t real_message(const armnn_message *message, uint8_t *out);
size_t real_message_directory(uint8_t *out);
size_t real_metadata(uint8_t *out);
size_t real_selection(const armnn_periodic_counter_selection *selection, uint8_t *out);
size_t real_capture(const armnn_periodic_counter_capture *capture, uint8_t *out);
uint64_t real_static_guid(tsm_string text);

#ifdef __cplusplus
}
#endif

#endif
