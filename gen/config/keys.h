/** @file
 * The keys of a Doxyfile: those that we honour, and what the others mean to us.
 */
#ifndef TS_CONFIG_KEYS_H
#define TS_CONFIG_KEYS_H

#include "config/config.h"

/** The type of a key's value. */
typedef enum {
    TS_KEY_FLAG,    /**< Yes or no. */
    TS_KEY_NUMBER,  /**< A whole number within bounds. */
    TS_KEY_TEXT,    /**< The rest of the line. */
    TS_KEY_CHOICE,  /**< One of a few words. */
    TS_KEY_LIST,    /**< Items between spaces or commas. */
    TS_KEY_PHRASES, /**< Items that may hold commas. */
} TsKeyType;

/** A key that we honour. */
typedef struct {
    const char *name;    /**< In lower case, as its field of TsConfig. */
    TsKeyType type;      /**< Its field's type. */
    size_t offset;       /**< Its field's place. */
    const char *initial; /**< Its default; for a choice, every word with the default first. */
    int least, most;     /**< The bounds of a number. */
} TsConfigKey;

/** Every key that we honour. */
extern const TsConfigKey ts_keys[];
extern const size_t ts_key_count;

/** The honoured key called @p name, or NULL. */
const TsConfigKey *ts_key_find(const char *name);

/** If @p name would change Doxygen's HTML but not ours, its default. Otherwise NULL. */
const char *ts_key_unhonoured_default(const char *name);

/** Whether @p name is a key of Doxygen's that does not bear on a site's content. */
bool ts_key_has_no_effect(const char *name);

#endif
