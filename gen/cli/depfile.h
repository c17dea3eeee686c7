/** @file
 * The options `--depfile` and `--stamp`, which tell Make, Ninja and Meson when to run us again.
 */
#ifndef TS_CLI_DEPFILE_H
#define TS_CLI_DEPFILE_H

#include "schema/model.h"

typedef struct {
    char *path;         /**< Or NULL. */
    char *stamp;        /**< Or NULL. */
    GPtrArray *outputs; /**< Paths. The rule's targets, unless there is a stamp. */
    GPtrArray *inputs;  /**< Paths, beside the schemas and this program. */
} TsDepfile;

TsDepfile ts_depfile_make(void);
void ts_depfile_clear(TsDepfile *depfile);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsDepfile, ts_depfile_clear)

/** Two GOptionEntry items. */
#define TS_DEPFILE_OPTIONS(depfile)                                      \
    {"depfile",                                                          \
     0,                                                                  \
     0,                                                                  \
     G_OPTION_ARG_FILENAME,                                              \
     &(depfile).path,                                                    \
     "Write a Make rule that lists what was read",                       \
     "FILE"},                                                            \
        {"stamp",                                                        \
         0,                                                              \
         0,                                                              \
         G_OPTION_ARG_FILENAME,                                          \
         &(depfile).stamp,                                               \
         "Touch this file after success, and make it the rule's target", \
         "FILE"}

/** Whether a build system can take the path as a name. If not, this reports why. */
bool ts_path_suits_builds(const char *path, TsDiagnostics *diagnostics);

/** Writes the rule and touches the stamp, as far as they were asked for. */
void ts_depfile_write(const TsDepfile *depfile, const TsSchemaSet *set, TsDiagnostics *diagnostics);

#endif
