/** @file
 * The report's tables: times for each workload, backend and other span, marks, and counters.
 */
#ifndef TS_REPORT_TABLES_H
#define TS_REPORT_TABLES_H

#include "report/run.h"
#include "template/value.h"

/** Sets the tables `workloads`, `backends`, `spans` and `marks`, the row `inferences` (each NULL
 * if it would be empty), the list `counters`, `other_counters` that it has no room for, and
 * `span_count`. */
void ts_set_tables(TsObject *data, const TsRun *run);

#endif
