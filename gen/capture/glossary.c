#include "capture/glossary.h"

#include "capture/armnn.h"
#include "capture/guid_set.h"

#include <string.h>

enum {
    GENERATION_BYTES = 8 << 20,
    ENTRY_OVERHEAD_BYTES = 64,
    FILTER_BITS = 1 << 23,
    CACHE_SLOTS = 1 << 10
};

/* Most GUIDs have no name, which the filter tells without a look at the set. */
typedef struct {
    GHashTable *set;
    uint8_t *filter;
} Glosses;

typedef struct {
    uint64_t guid;
    const TsGloss *gloss;
} Cached;

struct TsGlossary {
    /* When `recent` is full it becomes `older`, and what that held is forgotten. */
    Glosses recent;
    Glosses older;
    Glosses permanent;
    size_t recent_bytes;
    Cached cache[CACHE_SLOTS]; /* those that have a name are mostly the same few */
};

static Glosses new_glosses(void)
{
    return (Glosses){ts_guid_set_new(g_free), g_malloc0(FILTER_BITS / 8)};
}

static void free_glosses(Glosses glosses)
{
    g_hash_table_unref(glosses.set);
    g_free(glosses.filter);
}

static TsGloss *look_up(Glosses glosses, uint64_t guid)
{
    guint bit = ts_guid_hash(guid) % FILTER_BITS;
    return glosses.filter[bit / 8] >> bit % 8 & 1 ? ts_guid_set_find(glosses.set, guid) : NULL;
}

static const TsGloss *add(TsGlossary *glossary, Glosses glosses, TsGloss *gloss)
{
    guint bit = ts_guid_hash(gloss->guid) % FILTER_BITS;
    glosses.filter[bit / 8] |= (uint8_t)(1 << bit % 8);
    glossary->cache[bit % CACHE_SLOTS].gloss = NULL;
    g_hash_table_add(glosses.set, gloss);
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
    glossary->recent = new_glosses();
    glossary->older = new_glosses();
    glossary->permanent = new_glosses();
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
    free_glosses(glossary->recent);
    free_glosses(glossary->older);
    free_glosses(glossary->permanent);
    g_free(glossary);
}

static const TsGloss *remember(TsGlossary *glossary, TsGloss *gloss)
{
    if (glossary->recent_bytes > GENERATION_BYTES) {
        free_glosses(glossary->older);
        glossary->older = glossary->recent;
        glossary->recent = new_glosses();
        glossary->recent_bytes = 0;
        memset(glossary->cache, 0, sizeof glossary->cache);
    }
    glossary->recent_bytes += gloss->size_bytes + ENTRY_OVERHEAD_BYTES;
    return add(glossary, glossary->recent, gloss);
}

static const TsGloss *search(TsGlossary *glossary, uint64_t guid)
{
    TsGloss *gloss = look_up(glossary->permanent, guid);
    if (gloss || (gloss = look_up(glossary->recent, guid)) ||
        !(gloss = look_up(glossary->older, guid)))
        return gloss;
    g_hash_table_steal(glossary->older.set, gloss);
    return remember(glossary, gloss);
}

const TsGloss *ts_glossary_find(TsGlossary *glossary, uint64_t guid)
{
    Cached *cached = &glossary->cache[ts_guid_hash(guid) % CACHE_SLOTS];
    if (cached->guid == guid && cached->gloss)
        return cached->gloss;
    const TsGloss *gloss = search(glossary, guid);
    if (gloss)
        *cached = (Cached){guid, gloss};
    return gloss;
}

static void define(TsGlossary *glossary, uint64_t guid, const char *text, size_t size_bytes,
                   bool is_entity)
{
    const TsGloss *known = look_up(glossary->recent, guid);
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
        define(glossary, subject->number, name->text, ts_name_bytes(name), false);
    else if (subject && name)
        define_like(glossary, subject->number, name->number, false);
}

void ts_glossary_read(TsGlossary *glossary, const TsNode *message, bool is_armnn)
{
    if (message->type->declares != TS_DECLARES_NOTHING) {
        read_declaration(glossary, message);
    } else if (is_armnn && message->type->id == TS_MESSAGE_RELATIONSHIP) {
        TsArmnnLink link = ts_armnn_link(message);
        const TsGloss *role =
            link.kind == TS_LINK_LABEL ? ts_glossary_find(glossary, link.attribute) : NULL;
        if (role && strcmp(role->text, "name") == 0)
            define_like(glossary, link.head, link.tail, true);
    }
}
