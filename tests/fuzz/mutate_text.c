/* Changes to whole lines, quoted values and words. Changes to bytes seldom get past a syntax. */
#include <glib.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed);

typedef struct {
    const char *text;
    size_t length;
} Piece;

static const char *const separators[] = {"\n", "\"", " \n\"(),;:<>{}"};
static const char *const edge_numbers[] = {
    "0",   "1",     "-1",         "7",          "32",    "33",
    "64",  "65",    "255",        "256",        "65535", "18446744073709551615",
    "nan", "1e308", "4294967295", "4294967296", "",      "-9223372036854775808"};

static size_t pick(GRand *random, size_t count)
{
    return count ? g_rand_int(random) % count : 0;
}

static Piece pick_piece(GRand *random, Piece whole, const char *ends)
{
    size_t start = pick(random, whole.length);
    size_t end = start;
    while (start > 0 && !strchr(ends, whole.text[start - 1]))
        start--;
    while (end < whole.length && !strchr(ends, whole.text[end]))
        end++;
    return (Piece){whole.text + start, end - start};
}

/* A piece of `donor`, or a number, takes the place of a piece of `whole` or goes before it. */
static size_t graft(GRand *random, Piece whole, Piece donor, uint8_t *out, size_t capacity)
{
    const char *ends = separators[pick(random, G_N_ELEMENTS(separators))];
    Piece place = pick_piece(random, whole, ends);
    Piece piece = pick_piece(random, donor, ends);
    if (pick(random, 4) == 0) {
        piece.text = edge_numbers[pick(random, G_N_ELEMENTS(edge_numbers))];
        piece.length = strlen(piece.text);
    }
    g_autoptr(GString) text = g_string_new_len(whole.text, (gssize)whole.length);
    gssize at = place.text - whole.text;
    if (*ends == '"' || g_rand_boolean(random))
        g_string_erase(text, at, (gssize)place.length);
    else
        g_string_insert_c(text, at, *ends);
    g_string_insert_len(text, at, piece.text, (gssize)piece.length);
    memcpy(out, text->str, MIN(text->len, capacity));
    return MIN(text->len, capacity);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    if (seed % 2)
        return LLVMFuzzerMutate(data, size, capacity);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Piece whole = {(const char *)data, size};
    return graft(random, whole, whole, data, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    return graft(random, (Piece){(const char *)data, size},
                 (Piece){(const char *)other, other_size}, out, capacity);
}
