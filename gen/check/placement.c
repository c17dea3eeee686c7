/* Says in words where a part lies: by the layout, or as the C was seen to have it. */
#include "check/sample.h"

const TsInfo *ts_part_origin(const TsPart *part)
{
    return part->field && part->field->role != TS_ROLE_TAG ? &part->field->info
           : part->field                                   ? &part->field->owner->info
                                                           : &part->type->info;
}

const char *ts_part_name(TsChecker *checker, const TsPart *part)
{
    if (part->field && part->field->role == TS_ROLE_TAG)
        return "the tag";
    if (ts_part_origin(part)->name)
        return TS_SAY(checker, "'%s'", ts_part_origin(part)->name);
    return part->type ? "the bit word" : "the reserved bytes";
}

const char *ts_part_span_text(TsChecker *checker, const TsPart *part, size_t offset_bytes,
                              size_t size_bytes)
{
    int64_t first = (int64_t)(offset_bytes - (part->parent ? part->parent : part)->offset_bytes);
    if (size_bytes <= 1)
        return TS_SAY(checker, "byte %" PRId64, first);
    return TS_SAY(checker, "bytes %" PRId64 "-%" PRId64, first, first + (int64_t)size_bytes - 1);
}

/* Bits that follow each other in one word. */
typedef struct {
    size_t offset_bytes;
    size_t size_bytes;
    bool is_big_endian;
    size_t low_bit;
    size_t bit_count;
} Run;

static const char *run_text(TsChecker *checker, const TsPart *part, Run run)
{
    const char *bits = run.bit_count == 8 * run.size_bytes ? ""
                       : run.bit_count == 1 ? TS_SAY(checker, "bit %zu of ", run.low_bit)
                                            : TS_SAY(checker, "bits %zu-%zu of ",
                                                     run.low_bit + run.bit_count - 1, run.low_bit);
    const char *order = run.size_bytes == 1 ? ""
                        : run.is_big_endian ? ", big-endian"
                                            : ", little-endian";
    return TS_SAY(checker, "%s%s%s", bits,
                  ts_part_span_text(checker, part, run.offset_bytes, run.size_bytes), order);
}

static Run layout_run(const TsPart *part)
{
    return (Run){part->offset_bytes, part->size_bytes, part->is_big_endian, part->field->low_bit,
                 part->width_bits};
}

const char *ts_part_layout_text(TsChecker *checker, const TsPart *part)
{
    if (part->type && ts_type_is_number(part->type))
        return run_text(checker, part, layout_run(part));
    return ts_part_span_text(checker, part, part->offset_bytes, part->size_bytes);
}

const char *ts_part_expectation(TsChecker *checker, const TsPart *part)
{
    return TS_SAY(checker, "the schema has it in %s", ts_part_layout_text(checker, part));
}

const char *ts_part_named_expectation(TsChecker *checker, const TsPart *part)
{
    return TS_SAY(checker, "the schema has %s in %s", ts_part_name(checker, part),
                  ts_part_layout_text(checker, part));
}

const char *ts_size_expectation(TsChecker *checker, size_t size_bytes)
{
    return TS_SAY(checker, "by the schema, the tried value takes %zu bytes", size_bytes);
}

/* Whether the bits follow each other in the run's word. Sets where they start. */
static bool fits_word(Run *run, const size_t *wire_bits)
{
    for (size_t i = 0; i < run->bit_count; i++) {
        size_t byte = wire_bits[i] / 8 - run->offset_bytes;
        size_t bit =
            8 * (run->is_big_endian ? run->size_bytes - 1 - byte : byte) + wire_bits[i] % 8;
        run->low_bit = i == 0 ? bit : run->low_bit;
        if (byte >= run->size_bytes || bit != run->low_bit + i)
            return false;
    }
    return true;
}

const char *ts_part_placement_text(TsChecker *checker, const TsPart *part, const size_t *wire_bits)
{
    size_t skipped = 0;
    while (skipped < part->width_bits && wire_bits[skipped] == SIZE_MAX)
        skipped++;
    wire_bits += skipped;
    size_t count = 0;
    size_t first_byte = SIZE_MAX;
    size_t last_byte = 0;
    for (; skipped + count < part->width_bits && wire_bits[count] != SIZE_MAX; count++) {
        first_byte = MIN(first_byte, wire_bits[count] / 8);
        last_byte = MAX(last_byte, wire_bits[count] / 8);
    }
    if (count == 0)
        return "no byte";

    const char *loss = skipped > 0 ? TS_SAY(checker, ", without its low %zu bits", skipped) : "";
    for (unsigned attempt = part->field->word ? 0 : 2; attempt < 4; attempt++) {
        Run run = attempt < 2 ? layout_run(part)
                              : (Run){first_byte, .size_bytes = last_byte - first_byte + 1};
        run.is_big_endian = part->is_big_endian != (attempt % 2 == 1);
        run.bit_count = count;
        if (fits_word(&run, wire_bits))
            return TS_SAY(checker, "%s%s", run_text(checker, part, run), loss);
    }
    return TS_SAY(checker, "scattered bits of %s",
                  ts_part_span_text(checker, part, first_byte, last_byte - first_byte + 1));
}
