/** @file
 * Which file each `#include` means, with or without include paths.
 *
 * The includer's folder, the given paths and the file's compile command are tried first. Then the
 * name is matched against the ends of the project's paths, and the match nearest to the includer
 * wins. As this is decided for each include, two parts of a tree may each have their `config.h`.
 */
#ifndef TS_INDEX_INCLUDES_H
#define TS_INDEX_INCLUDES_H

#include "index/project.h"

/** Fills in what each node includes, and adds the headers that are not inputs as nodes. */
void ts_includes_resolve(TsProject *project);

/** The paths that the compiler tries for `<name>`, in order. @p command may be NULL. */
GPtrArray *ts_include_candidates(const TsProject *project, const TsCommand *command,
                                 const char *name);

/** The rows of the built-in list `templates/index/NAME`, each split into words. */
TsList ts_built_in_rows(TsArena *arena, const char *name);

#endif
