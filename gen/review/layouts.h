/** @file
 * Old and new packet diagrams side by side, for the XHTML report.
 */
#ifndef TS_REVIEW_LAYOUTS_H
#define TS_REVIEW_LAYOUTS_H

#include "review/review.h"
#include "template/template.h"

/** Sorts the findings, of which `described` holds each one's TsObject, into three lists of `data`:
 * "layouts", with an item for each packet, record, case or header that changed, "other_findings"
 * and "doc_findings". */
void ts_describe_layouts(const TsReview *review, TsList described, TsTemplates *templates,
                         TsObject *data);

#endif
