/** @file
 * Profiler JSON as people save it: in UTF-16, within a program's log, or with a locale's numbers.
 */
#ifndef TS_REPORT_PROFILE_TEXT_H
#define TS_REPORT_PROFILE_TEXT_H

#include "capture/source.h"

/** Whether the source's first piece is text, and so no capture. */
bool ts_source_is_text(const TsCaptureSource *source);

/** Reads the rest of the source as UTF-8, with plain numbers. Lines keep their numbers. Reports why
 * and returns NULL if it cannot. */
GString *ts_profile_text_read(TsCaptureSource *source);

/** The opening brace of the next object whose key is "ArmNN", or NULL. */
const char *ts_profile_text_find(const char *from, const char *end);

#endif
