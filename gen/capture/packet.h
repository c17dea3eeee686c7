/** @file
 * A decoded packet: the values of its members, as a tree that is laid out flat in wire order.
 */
#ifndef TS_CAPTURE_PACKET_H
#define TS_CAPTURE_PACKET_H

#include "schema/model.h"

typedef enum {
    TS_NODE_NUMBER,
    TS_NODE_TEXT,
    TS_NODE_RECORD, /**< Also a header, a packet's body, or the case that a union holds. */
    TS_NODE_LIST,
    TS_NODE_ABSENT,
} TsNodeKind;

/** One value. The members of a record and the elements of a list come right after it. */
typedef struct {
    const TsField *field; /**< For an element, that of its list. NULL for a header or a body. */
    union {
        uint64_t number;    /**< Sign-extended; of a float, its bits. */
        const char *text;   /**< Not terminated. */
        const TsType *type; /**< Of a record. */
    };
    TsNodeKind kind;
    uint32_t count;        /**< A text's bytes, a list's elements, or a case's place by tag. */
    uint32_t inner_count;  /**< How many of the following nodes are within this one. */
    uint32_t offset_bytes; /**< Of a record, from the start of the body. */
} TsNode;

/** Valid until the decoder is next used. */
typedef struct {
    uint64_t index;
    uint64_t offset_bytes;
    uint32_t header_bytes;
    uint32_t body_bytes; /**< As the header announces it. */
    uint64_t id_word;    /**< The word of the header in which the id begins. */
    bool is_swapped;     /**< The stream's magic showed the other byte order. */
    const TsNode *header;
    const TsNode *body;  /**< NULL if the schema has no such packet. */
    const TsNode *batch; /**< The body's last member, if it is a to-the-end list of a union. */
} TsPacket;

/** The node that follows this one and all that is within it. */
static inline const TsNode *ts_node_after(const TsNode *node)
{
    return node + 1 + node->inner_count;
}

/** Runs the following statement for each member of a record or element of a list. */
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define TS_EACH_NODE(child, parent)                                          \
    for (const TsNode *child = (parent) + 1; child != ts_node_after(parent); \
         child = ts_node_after(child))
// NOLINTEND(bugprone-macro-parentheses)

/** The member of that name, or else an absent node that reads as zero and as empty. */
const TsNode *ts_node_member(const TsNode *record, const char *name);

/** The number in the member of that name, or 0 if there is none. */
uint64_t ts_member_number(const TsNode *record, const char *name);

/** How much of a text serves as a name. A few bytes can refer to a name again and again, so
 * without a limit a small capture could give vast output. Arm NN's own are never longer. */
static inline size_t ts_name_bytes(const TsNode *text)
{
    return MIN(text->count, 4096);
}

/** The value of a float. */
double ts_node_real(const TsNode *node);

/** The word of the header in which the id begins: a field, or the bit word around it. */
const TsField *ts_id_word(const TsStream *stream);

#endif
