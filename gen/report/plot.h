/** @file
 * The data from which the page's script draws the timeline and the counters.
 */
#ifndef TS_REPORT_PLOT_H
#define TS_REPORT_PLOT_H

#include "report/run.h"
#include "template/template.h"

/** Sets `duration`, `has_bars`, and `pieces`, whose `text`s joined are that data as JSON.
 * Sorts the run's bars. */
void ts_set_plot(TsObject *data, TsRun *run, TsTemplates *templates);

#endif
