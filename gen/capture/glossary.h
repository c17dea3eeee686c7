/** @file
 * The names behind GUIDs, in bounded memory: those of the schemas are kept for good, and of those
 * that a stream declares, the ones in recent use.
 */
#ifndef TS_CAPTURE_GLOSSARY_H
#define TS_CAPTURE_GLOSSARY_H

#include "capture/packet.h"
#include "capture/protocol.h"

typedef struct TsGlossary TsGlossary;

typedef struct {
    uint64_t guid;
    bool is_entity; /**< The name is not its own text, so other things may share it. */
    bool is_word;   /**< As ts_is_word() says. */
    size_t size_bytes;
    char text[];
} TsGloss;

/** Whether the text is a letter and then letters, digits and underscores, which need no quotes. */
bool ts_is_word(const char *text, size_t size_bytes);

TsGlossary *ts_glossary_new(const TsProtocol *protocol);
void ts_glossary_free(TsGlossary *glossary);

/** Learns from a message that declares a label or an event class, or from one of Arm NN's that
 * names an entity. */
void ts_glossary_read(TsGlossary *glossary, const TsNode *message, bool is_armnn);

/** Returns NULL if the GUID has no name. Valid until the glossary is next used. */
const TsGloss *ts_glossary_find(TsGlossary *glossary, uint64_t guid);

#endif
