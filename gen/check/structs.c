/* Proves that a hand-written struct has a record's layout, from Clang's record layout. */
#include "check/sample.h"

#include <string.h>

typedef struct {
    TsChecker *checker;
    TsSyntax *syntax;
    bool has_warned_of_order;
} Proof;

static void check_record(Proof *proof, const TsCType *type, const TsCOrigin *origin,
                         const char *name, const TsType *record);

static void fail(Proof *proof, const TsCOrigin *origin, const char *message, const TsInfo *info,
                 const char *expectation)
{
    ts_mismatch(proof->checker, (TsMismatch){ts_syntax_place(proof->syntax, origin), message,
                                             .origin = info, .expectation = expectation});
}

/* Also looks into anonymous structs and unions. The result's offset counts from `type`. */
static bool find_member(const TsCType *type, const TsField *field, TsCMember *found)
{
    TS_EACH(const TsCMember, member, type->members) {
        if (g_ascii_strcasecmp(member->name, field->info.name) == 0 ||
            g_strcmp0(member->name, field->c_name) == 0) {
            *found = *member;
            return true;
        }
        if (!*member->name && find_member(member->type, field, found)) {
            found->offset_bits += member->offset_bits;
            return true;
        }
    }
    return false;
}

static void warn_of_order(Proof *proof, const TsCMember *member, const TsField *field)
{
    TsChecker *checker = proof->checker;
    bool is_big_endian = field->owner->schema->is_big_endian;
    if (checker->machine->is_big_endian == is_big_endian || proof->has_warned_of_order)
        return;
    proof->has_warned_of_order = true;
    ts_mismatch(checker,
                (TsMismatch){ts_syntax_place(proof->syntax, member->origin),
                             TS_SAY(checker,
                                    "'%s' is %s-endian in memory, so this struct's numbers must be "
                                    "swapped on their way to and from the wire",
                                    member->name, is_big_endian ? "little" : "big"),
                             .origin = &field->info,
                             .expectation = TS_SAY(checker, "the schema is %s-endian",
                                                   is_big_endian ? "big" : "little"),
                             .severity = TS_WARNING});
}

static bool has_kind_of(const TsCType *type, const TsType *number)
{
    if (number->kind == TS_TYPE_FLOAT || type->form == TS_FORM_BOOL)
        return type->form == (number->kind == TS_TYPE_FLOAT ? TS_FORM_FLOAT : TS_FORM_BOOL) &&
               (type->form == TS_FORM_FLOAT || number->kind == TS_TYPE_BOOL);
    return type->form == TS_FORM_INTEGER &&
           (type->is_signed == number->is_signed || number->kind == TS_TYPE_ENUM);
}

static void fail_type(Proof *proof, const TsCMember *member, const TsField *field)
{
    TsChecker *checker = proof->checker;
    const char *count =
        field->multiplicity == TS_FIXED_COUNT ? TS_SAY(checker, "%u times ", field->count) : "";
    fail(proof, member->origin,
         TS_SAY(checker, "'%s' has the type '%s', of %" PRIu64 " bytes", member->name,
                ts_syntax_written_type(proof->syntax, member->origin), member->type->size_bytes),
         &field->info,
         TS_SAY(checker, "the schema has %s'%s', of %" PRId64 " bytes", count,
                field->type->info.name, field->size_bytes));
}

/* The place of a member's bit in memory. Big-endian targets hand out bits from the top. */
static size_t memory_bit(const TsCMember *member, unsigned width_bits, unsigned bit, bool is_big)
{
    size_t position = member->offset_bits + (is_big ? width_bits - 1 - bit : bit);
    return is_big ? position / 8 * 8 + 7 - position % 8 : position;
}

static bool lies_at(const size_t *bits, const TsPart *part)
{
    for (unsigned bit = 0; bit < part->width_bits; bit++)
        if (bits[bit] != ts_part_wire_bit(part, bit))
            return false;
    return true;
}

static void check_number(Proof *proof, const TsCMember *member, const TsField *field)
{
    TsChecker *checker = proof->checker;
    bool is_big = checker->machine->is_big_endian;
    TsPart start = {0};
    TsPart wire = {field,
                   field->type,
                   &start,
                   (size_t)field->offset_bytes,
                   (size_t)field->size_bytes,
                   field->owner->schema->is_big_endian,
                   .width_bits = field->width_bits};
    TsPart native = wire;
    native.is_big_endian = is_big;
    TsPart seen = native;
    seen.width_bits =
        member->width_bits ? member->width_bits : 8 * (unsigned)member->type->size_bytes;
    size_t bits[64];
    for (unsigned bit = 0; bit < seen.width_bits; bit++)
        bits[bit] = memory_bit(member, seen.width_bits, bit, is_big);

    bool has_width = seen.width_bits == wire.width_bits;
    if (has_width && lies_at(bits, &wire))
        return;
    if (has_width && lies_at(bits, &native)) {
        warn_of_order(proof, member, field);
        return;
    }
    fail(proof, member->origin,
         TS_SAY(checker, "'%s' lies in %s", member->name,
                ts_part_placement_text(checker, &seen, bits)),
         &field->info, ts_part_expectation(checker, &wire));
}

static bool is_bytes(const TsCType *type)
{
    return type->form == TS_FORM_ARRAY && type->target->size_bytes == 1 &&
           type->target->form == TS_FORM_INTEGER;
}

static void check_aggregate(Proof *proof, const TsCMember *member, const TsField *field)
{
    TsChecker *checker = proof->checker;
    const TsCType *element = member->type;
    if (field->multiplicity == TS_FIXED_COUNT)
        element = element->form == TS_FORM_ARRAY && element->count == field->count ? element->target
                                                                                   : NULL;
    bool is_number = ts_type_is_number(field->type);
    if (member->offset_bits != 8 * (uint64_t)field->offset_bytes)
        fail(proof, member->origin,
             TS_SAY(checker, "'%s' is at offset %" PRIu64, member->name, member->offset_bits / 8),
             &field->info, TS_SAY(checker, "the schema has it at %" PRId64, field->offset_bytes));
    else if (element && element->form == TS_FORM_RECORD && field->type->kind == TS_TYPE_RECORD)
        check_record(proof, element, member->origin, member->name, field->type);
    else if (!element || element->size_bytes != field->type->least_bytes ||
             !(is_bytes(element) || (is_number && has_kind_of(element, field->type))))
        fail_type(proof, member, field);
    else if (!is_bytes(element) && element->size_bytes > 1)
        warn_of_order(proof, member, field);
}

/* A bit word may be one plain number, which its users take apart themselves. */
static bool holds_whole_word(Proof *proof, const TsCType *type, const TsField *word)
{
    TsCMember found;
    TS_EACH(const TsField, field, word->bit_fields)
        if (find_member(type, field, &found))
            return false;
    TS_EACH(const TsCMember, member, type->members)
        if (member->offset_bits == 8 * (uint64_t)word->offset_bytes && member->width_bits == 0 &&
            member->type->size_bytes == (uint64_t)word->size_bytes &&
            (member->type->form == TS_FORM_INTEGER || is_bytes(member->type))) {
            if (!is_bytes(member->type) && word->size_bytes > 1)
                warn_of_order(proof, member, word);
            return true;
        }
    return false;
}

static void check_field(Proof *proof, const TsCType *type, const TsCOrigin *origin,
                        const TsField *field)
{
    TsCMember member;
    if (!find_member(type, field, &member))
        fail(proof, origin, TS_SAY(proof->checker, "the member '%s' is missing", field->c_name),
             &field->info, "the schema has it here");
    else if (member.type->form >= TS_FORM_ARRAY || !ts_type_is_number(field->type) ||
             field->multiplicity != TS_ONE)
        (field->word ? fail_type : check_aggregate)(proof, &member, field);
    else if (!has_kind_of(member.type, field->type))
        fail_type(proof, &member, field);
    else
        check_number(proof, &member, field);
}

static void check_record(Proof *proof, const TsCType *type, const TsCOrigin *origin,
                         const char *name, const TsType *record)
{
    TsChecker *checker = proof->checker;
    TS_EACH(const TsField, field, record->fields) {
        if (field->kind == TS_FIELD_VALUE)
            check_field(proof, type, origin, field);
        if (field->kind == TS_FIELD_BITS && !holds_whole_word(proof, type, field))
            TS_EACH(const TsField, bit_field, field->bit_fields)
                check_field(proof, type, origin, bit_field);
    }
    if (type->size_bytes != record->least_bytes)
        fail(proof, origin, TS_SAY(checker, "'%s' takes %" PRIu64 " bytes", name, type->size_bytes),
             &record->info,
             TS_SAY(checker, "by the schema, '%s' takes %" PRIu64, record->info.name,
                    record->least_bytes));
}

void ts_check_bound_struct(TsChecker *checker, TsSyntax *syntax, const TsCEntity *entity,
                           const TsType *record)
{
    Proof proof = {checker, syntax, false};
    if (!record->is_fixed)
        fail(&proof, entity->origin, TS_SAY(checker, "'%s' has a fixed size", entity->name),
             &record->info, "this record's size varies, so no struct can have its layout");
    else
        check_record(&proof, entity->type, entity->origin, entity->name, record);
}
