#include "capture/glossary.h"

#include "capture/armnn.h"
#include "capture/guid_set.h"

#include <string.h>

enum {
    GENERATION_BYTES = 8 << 20,
    ENTRY_OVERHEAD_BYTES = 64,
    SLOT_BITS = 14
};

struct TsGlossary {
    bool is_armnn;
    /* When `recent` is full it becomes `older`, and what that held is forgotten. */
    GHashTable *recent;
    GHashTable *older;
    GHashTable *permanent;
    size_t recent_bytes;
    /* Most GUIDs have no name, and the rest are mostly the same few, so the sets are seldom asked.
     */
    bool is_slot_used[1 << SLOT_BITS];
    const TsGloss *last_found[1 << SLOT_BITS];
};

static size_t slot_of(uint64_t guid)
{
    return (size_t)(guid * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS));
}

static const TsGloss *add(TsGlossary *glossary, GHashTable *set, TsGloss *gloss)
{
    glossary->is_slot_used[slot_of(gloss->guid)] = true;
    glossary->last_found[slot_of(gloss->guid)] = NULL;
    g_hash_table_add(set, gloss);
    return gloss;
}

bool ts_is_word(const char *text, size_t size_bytes)
{
    size_t length = 0;
    while (length < size_bytes && (g_ascii_isalnum(text[length]) || text[length] == '_'))
        length++;
    return length == size_bytes && length > 0 && g_ascii_isalpha(text[0]);
}

static TsGloss *new_gloss(uint64_t guid, const char *text, size_t size_bytes, bool is_entity)
{
    TsGloss *gloss = g_malloc(sizeof *gloss + size_bytes + 1);
    *gloss = (TsGloss){guid, is_entity, ts_is_word(text, size_bytes), size_bytes};
    *(char *)mempcpy(gloss->text, text, size_bytes) = '\0';
    return gloss;
}

TsGlossary *ts_glossary_new(const TsProtocol *protocol)
{
    TsGlossary *glossary = g_new0(TsGlossary, 1);
    glossary->is_armnn = protocol->is_armnn;
    glossary->recent = ts_guid_set_new(g_free);
    glossary->older = ts_guid_set_new(g_free);
    glossary->permanent = ts_guid_set_new(g_free);
    TS_EACH(const TsSchema, schema, protocol->set->schemas) {
        TS_EACH(const TsTerm, term, schema->terms) {
            const char *text = term->is_event_class ? term->label->text : term->text;
            add(glossary, glossary->permanent, new_gloss(term->guid, text, strlen(text), false));
        }
    }
    return glossary;
}

void ts_glossary_free(TsGlossary *glossary)
{
    g_hash_table_unref(glossary->recent);
    g_hash_table_unref(glossary->older);
    g_hash_table_unref(glossary->permanent);
    g_free(glossary);
}

static const TsGloss *remember(TsGlossary *glossary, TsGloss *gloss)
{
    if (glossary->recent_bytes > GENERATION_BYTES) {
        g_hash_table_unref(glossary->older);
        glossary->older = glossary->recent;
        glossary->recent = ts_guid_set_new(g_free);
        glossary->recent_bytes = 0;
        memset(glossary->last_found, 0, sizeof glossary->last_found);
    }
    glossary->recent_bytes += gloss->size_bytes + ENTRY_OVERHEAD_BYTES;
    return add(glossary, glossary->recent, gloss);
}

static const TsGloss *search(TsGlossary *glossary, uint64_t guid)
{
    TsGloss *gloss = ts_guid_set_find(glossary->permanent, guid);
    if (gloss || (gloss = ts_guid_set_find(glossary->recent, guid)))
        return gloss;
    if (g_hash_table_size(glossary->older) == 0 ||
        !g_hash_table_steal_extended(glossary->older, &guid, (void **)&gloss, NULL))
        return NULL;
    return remember(glossary, gloss);
}

const TsGloss *ts_glossary_find(TsGlossary *glossary, uint64_t guid)
{
    size_t slot = slot_of(guid);
    if (!glossary->is_slot_used[slot])
        return NULL;
    const TsGloss *gloss = glossary->last_found[slot];
    if ((!gloss || gloss->guid != guid) && (gloss = search(glossary, guid)))
        glossary->last_found[slot] = gloss;
    return gloss;
}

static void define(TsGlossary *glossary, uint64_t guid, const char *text, size_t size_bytes,
                   bool is_entity)
{
    const TsGloss *known = ts_guid_set_find(glossary->recent, guid);
    if (!known || known->size_bytes != size_bytes || memcmp(known->text, text, size_bytes) != 0)
        remember(glossary, new_gloss(guid, text, size_bytes, is_entity));
}

static void define_like(TsGlossary *glossary, uint64_t guid, uint64_t label, bool is_entity)
{
    const TsGloss *gloss = ts_glossary_find(glossary, label);
    if (gloss)
        define(glossary, guid, gloss->text, gloss->size_bytes, is_entity);
}

/* The first GUID is what is declared. Its name is the first text, or the second GUID's. */
static void read_declaration(TsGlossary *glossary, const TsNode *message)
{
    const TsNode *subject = NULL;
    const TsNode *name = NULL;
    bool is_label = message->type->declares == TS_DECLARES_LABEL;
    TS_EACH_NODE(member, message) {
        bool is_guid = member->kind == TS_NODE_NUMBER && member->field->type->kind == TS_TYPE_GUID;
        if (is_guid && !subject)
            subject = member;
        else if (!name && (is_label ? member->kind == TS_NODE_TEXT : is_guid))
            name = member;
    }
    if (subject && name && is_label)
        define(glossary, subject->number, name->text, name->count, false);
    else if (subject && name)
        define_like(glossary, subject->number, name->number, false);
}

void ts_glossary_read(TsGlossary *glossary, const TsNode *message)
{
    if (message->type->declares != TS_DECLARES_NOTHING) {
        read_declaration(glossary, message);
    } else if (glossary->is_armnn && message->type->id == TS_MESSAGE_RELATIONSHIP) {
        TsArmnnLink link = ts_armnn_link(message);
        const TsGloss *role =
            link.kind == TS_LINK_LABEL ? ts_glossary_find(glossary, link.attribute) : NULL;
        if (role && strcmp(role->text, "name") == 0)
            define_like(glossary, link.head, link.tail, true);
    }
}
