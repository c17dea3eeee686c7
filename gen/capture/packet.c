#include "capture/packet.h"

#include <string.h>

const TsNode *ts_node_member(const TsNode *record, const char *name)
{
    static const TsNode absent = {.kind = TS_NODE_ABSENT};
    TS_EACH_NODE(member, record)
        if (strcmp(member->field->info.name, name) == 0)
            return member;
    return &absent;
}

uint64_t ts_member_number(const TsNode *record, const char *name)
{
    const TsNode *member = ts_node_member(record, name);
    return member->kind == TS_NODE_NUMBER ? member->number : 0;
}

double ts_node_real(const TsNode *node)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)node->number};
    union {
        uint64_t bits;
        double value;
    } wide = {node->number};
    return node->field->type->width_bytes == sizeof narrow ? narrow.value : wide.value;
}

const TsField *ts_id_word(const TsStream *stream)
{
    const TsField *first = stream->id_fields.items[0];
    return first->word ? first->word : first;
}
