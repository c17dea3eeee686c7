/** @file
 * Stand-ins for what a bare tree lacks. Clang drops a declaration or statement that uses an unknown
 * name, and every link inside it with it, so each such name is declared as what its uses suggest.
 * A stand-in converts to and from anything: it keeps code valid, and never decides an overload.
 */
#ifndef TS_INDEX_REPAIR_H
#define TS_INDEX_REPAIR_H

#include "index/project.h"
#include "template/value.h"

/** Decides each name's stand-in, and adds those that a file uses to its hash. */
void ts_repair_choose(TsProject *project);

/**
 * Adds to @p data, for `templates/index/stand_ins.h`, the stand-ins that @p files use, but for
 * those whose plain name's number is in @p withdrawn.
 */
void ts_repair_describe(const TsProject *project, TsList files, const TsTable *withdrawn,
                        TsObject *data);

#endif
