/** @file
 * The report's tables: times for each workload, backend and other span, marks, and counters.
 */
#ifndef TS_REPORT_TABLES_H
#define TS_REPORT_TABLES_H

#include "report/run.h"
#include "template/value.h"

enum {
    TS_MOST_ROWS = 2000 /**< In a table. Those with the least time are then joined in one. */
};

/** Sets the tables `workloads`, `backends`, `spans` and `marks`, the row `inferences` (each NULL
 * if it would be empty), the list `counters`, and `span_count`. */
void ts_set_tables(TsObject *data, const TsRun *run);

#endif
