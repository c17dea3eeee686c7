/* The decoder alone: pieces of any size, and streams that are cut or altered anywhere. */
#include "capture/decoder.h"
#include "capture/protocol.h"
#include "support/support.h"

typedef struct {
    GString *digest;  /* every value, in order */
    GString *passed;  /* the bytes that a recorder would save */
    size_t end_bytes; /* of the last packet */
    bool is_damaged;
    bool is_cut_short;
    TsDamage damage;
} Outcome;

static TsProtocol *protocol;
static char *capture;
static gsize capture_bytes;

static void set_up(void)
{
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    protocol = ts_protocol_load(NULL, diagnostics);
    ck_assert(g_file_get_contents(TS_SOURCE_DIR "/tests/captures/socket_exchange.client.bin",
                                  &capture, &capture_bytes, NULL));
}

static void tear_down(void)
{
    ts_protocol_free(protocol);
    g_free(capture);
}

static void take_packets(TsDecoder *decoder, Outcome *outcome)
{
    for (const TsPacket *packet; (packet = ts_decoder_next(decoder));) {
        outcome->end_bytes = packet->offset_bytes + packet->header_bytes + packet->body_bytes;
        for (const TsNode *node = packet->body; node && node < ts_node_after(packet->body);
             node++) {
            if (node->kind == TS_NODE_TEXT)
                g_string_append_len(outcome->digest, node->text, node->count);
            else if (node->kind == TS_NODE_NUMBER)
                g_string_append_len(outcome->digest, (const char *)&node->number, 8);
        }
    }
}

static Outcome decode(size_t size_bytes, size_t piece_bytes)
{
    Outcome outcome = {.digest = g_string_new(NULL), .passed = g_string_new(NULL)};
    g_autoptr(TsDecoder) decoder = ts_decoder_new(protocol->stream);
    for (size_t at = 0; at < size_bytes; at += piece_bytes) {
        ts_decoder_feed(decoder, capture + at, MIN(piece_bytes, size_bytes - at));
        take_packets(decoder, &outcome);
        size_t passed_bytes = 0;
        const uint8_t *passed = ts_decoder_passed(decoder, &passed_bytes);
        g_string_append_len(outcome.passed, (const char *)passed, (gssize)passed_bytes);
    }
    bool was_sound = !ts_decoder_damage(decoder);
    ts_decoder_finish(decoder);
    take_packets(decoder, &outcome);
    if ((outcome.is_damaged = ts_decoder_damage(decoder)))
        outcome.damage = *ts_decoder_damage(decoder);
    outcome.is_cut_short = was_sound && outcome.is_damaged;
    return outcome;
}

static void clear_outcome(Outcome *outcome)
{
    g_string_free(outcome->digest, TRUE);
    g_string_free(outcome->passed, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, clear_outcome)

START_TEST(pieces_of_any_size_give_the_same)
{
    g_auto(Outcome) whole = decode(capture_bytes, capture_bytes);
    ck_assert_uint_eq(whole.end_bytes, capture_bytes);
    for (size_t piece_bytes = 1; piece_bytes < 2000; piece_bytes += 1 + piece_bytes / 3) {
        g_auto(Outcome) pieced = decode(capture_bytes, piece_bytes);
        ck_assert(!pieced.is_damaged && g_string_equal(pieced.digest, whole.digest));
        ck_assert_uint_eq(pieced.passed->len, capture_bytes);
        ck_assert_mem_eq(pieced.passed->str, capture, capture_bytes);
    }
}
END_TEST

START_TEST(a_cut_gives_a_prefix_and_its_place)
{
    g_auto(Outcome) whole = decode(capture_bytes, capture_bytes);
    size_t boundary_count = 0;
    for (size_t size_bytes = 1; size_bytes <= capture_bytes; size_bytes++) {
        g_auto(Outcome) cut = decode(size_bytes, size_bytes);
        boundary_count += !cut.is_damaged;
        if (memcmp(cut.digest->str, whole.digest->str, cut.digest->len) != 0 ||
            cut.passed->len != (cut.is_damaged ? cut.damage.offset_bytes : size_bytes))
            ck_abort_msg("a cut after %zu bytes", size_bytes);
    }
    ck_assert_uint_eq(boundary_count, 43);
}
END_TEST

START_TEST(an_altered_byte_loses_no_bytes)
{
    size_t damaged_count = 0;
    for (size_t at = 0; at < capture_bytes; at++) {
        capture[at] ^= (char)(1 << at % 8);
        g_auto(Outcome) outcome = decode(capture_bytes, 1000);
        capture[at] ^= (char)(1 << at % 8);
        damaged_count += outcome.is_damaged;
        if (outcome.passed->len !=
            (outcome.is_cut_short ? outcome.damage.offset_bytes : capture_bytes))
            ck_abort_msg("an altered byte at %zu", at);
    }
    ck_assert_uint_gt(damaged_count, 1000);
}
END_TEST

void ts_add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, pieces_of_any_size_give_the_same);
    tcase_add_test(tests, a_cut_gives_a_prefix_and_its_place);
    tcase_add_test(tests, an_altered_byte_loses_no_bytes);
}
