/* How many packets and messages of each kind there are, and who sent them. */
#include "capture/describe.h"
#include "capture/format.h"

typedef struct {
    const TsType *type;
    uint64_t count;
} CaseTally;

typedef struct {
    uint64_t count;
    uint64_t size_bytes;
    CaseTally *cases; /* of its batch, by tag */
    size_t case_count;
} Tally;

typedef struct {
    TsArena *arena;
    GHashTable *tallies; /* by packet type; NULL stands for those that are unknown */
    TsClient client;
} Summary;

static void begin(TsDecoding *decoding)
{
    Summary *summary = decoding->state = g_new(Summary, 1);
    summary->arena = ts_arena_new();
    summary->tallies = g_hash_table_new(NULL, NULL);
    ts_client_init(&summary->client);
}

static void add_packet(TsDecoding *decoding, const TsPacket *packet)
{
    Summary *summary = decoding->state;
    const TsType *type = packet->body ? packet->body->type : NULL;
    Tally *tally = g_hash_table_lookup(summary->tallies, type);
    if (!tally) {
        tally = TS_NEW(summary->arena, Tally, 1);
        tally->case_count = packet->batch ? packet->batch->field->type->cases.count : 0;
        tally->cases = TS_NEW(summary->arena, CaseTally, tally->case_count);
        g_hash_table_insert(summary->tallies, (void *)type, tally);
    }
    tally->count++;
    tally->size_bytes += packet->header_bytes + packet->body_bytes;
    if (packet->batch) {
        TS_EACH_NODE(message, packet->batch) {
            tally->cases[message->count].type = message->type;
            tally->cases[message->count].count++;
        }
    }
    if (decoding->protocol->is_armnn)
        ts_client_read(&summary->client, packet);
}

static void set_column(TsObject *row, const char *key, uint64_t count)
{
    ts_set_text(row, key,
                ts_arena_printf(row->arena, "%13s", ts_describe_count(row->arena, count)));
}

static void add_row(const Summary *summary, TsItems rows, const TsType *type, Tally *sum)
{
    const Tally *tally = g_hash_table_lookup(summary->tallies, type);
    if (!tally)
        return;
    sum->count += tally->count;
    sum->size_bytes += tally->size_bytes;
    TsObject *row = ts_add_item(rows);
    ts_set_text(row, "name", type ? type->info.name : NULL);
    set_column(row, "count", tally->count);
    set_column(row, "bytes", tally->size_bytes);
    TsItems messages = ts_set_list(row, "messages");
    for (size_t i = 0; i < tally->case_count; i++) {
        if (tally->cases[i].count > 0) {
            TsObject *message = ts_add_item(messages);
            ts_set_text(message, "name", tally->cases[i].type->info.name);
            set_column(message, "count", tally->cases[i].count);
        }
    }
}

static void end(TsDecoding *decoding)
{
    g_autofree Summary *summary = decoding->state;
    TsObject *data = ts_object_new(summary->arena);
    TsItems rows = ts_set_list(data, "packets");
    Tally sum = {0};
    TS_EACH(const TsType, type, decoding->protocol->stream->stream.packets)
        add_row(summary, rows, type, &sum);
    add_row(summary, rows, NULL, &sum);
    set_column(data, "count", sum.count);
    set_column(data, "bytes", sum.size_bytes);
    ts_set_flag(data, "has_client", summary->client.has_metadata);
    ts_describe_client(data, &summary->client);
    ts_render(decoding->templates, "capture/summary.txt", data, decoding->out);

    ts_client_clear(&summary->client);
    g_hash_table_unref(summary->tallies);
    ts_arena_free(summary->arena);
}

const TsFormat ts_summary_format = {
    .name = "summary", .begin = begin, .add = add_packet, .end = end};
