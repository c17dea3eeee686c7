"""Seeded random schemas that use every construct of the layout language, and values for them."""

import random
import struct

from wire import Encoder, Number, Part, Record, Schema, String, Union

UNSIGNED = {size: Number(f"u{8 * size}", size, "u") for size in range(1, 9)}
SIGNED = {size: Number(f"i{8 * size}", size, "i") for size in range(1, 9)}
BOOL = Number("bool", 1, "bool")
OTHERS = [Number("f32", 4, "f"), Number("f64", 8, "f"), Number("guid", 8, "u"), BOOL]
NUMBERS = [*UNSIGNED.values(), *SIGNED.values(), *OTHERS, UNSIGNED[1], UNSIGNED[4]]
BUILT_IN_STRINGS = [String("string", length=2), String("cstring", terminated=True)]
ALPHABETS = {"any": bytes(range(256)), "ascii": bytes(range(128)), "a-f0-9_'": b"abcdef0189_'"}


class SchemaMaker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.serial = 0
        self.types = []

    def name(self, stem):
        self.serial += 1
        return f"{stem}{self.serial}"

    def chance(self, probability):
        return self.random.random() < probability

    def field(self, kind, **attributes):
        return Part("field", self.name("f"), kind, **attributes)

    def any_type(self, extents=("closed",)):
        declared = [kind for kind in self.types + BUILT_IN_STRINGS if kind.extent in extents]
        return self.random.choice(declared if self.chance(0.45) else NUMBERS)

    def string(self):
        charset = self.random.choice(list(ALPHABETS))
        if self.chance(0.25):
            return String(self.name("s"), size=self.random.randint(1, 9), charset=charset)
        length = self.random.randint(0, 4)
        terminated = length == 0 or self.chance(0.5)
        pad = self.random.choice([1, 1, 2, 3, 4, 8])
        return String(self.name("s"), length, terminated, pad, charset=charset)

    def enum(self):
        values = {self.name("v"): value for value in self.random.sample(range(8), 3)}
        return Number(self.name("e"), self.random.randint(1, 8), "u", values)

    def constant(self, part):
        part.value = random_number(self.random, part.type, part.width)
        return part

    def word(self):
        word = Part("bits", type=UNSIGNED[self.random.randint(1, 8)])
        low = 0
        while low < word.width and not (word.fields and self.chance(0.15)):
            width = self.random.randint(1, word.width - low if self.chance(0.3) else 9)
            width = min(width, word.width - low)
            size = self.random.randint((width + 7) // 8, 8)
            enums = [t for t in self.types if isinstance(t, Number) and 3 <= width <= 8 * t.size]
            bools = [BOOL] * (width == 1)
            kind = self.random.choice([UNSIGNED[size], SIGNED[size], *enums[:1], *bools])
            part = self.field(kind, bits=(low, width))
            is_integer = kind.kind in "ui" and not kind.values
            word.fields.append(self.constant(part) if is_integer and self.chance(0.1) else part)
            low += width + self.chance(0.2)
        self.random.shuffle(word.fields)
        return word

    def helper(self, parts, subject, in_word=True):
        """Appends a count, an offset or a flag."""
        kind = UNSIGNED[self.random.randint(1 if in_word else 2, 8)]
        part = self.field(kind, subject=subject)
        if in_word and self.chance(0.4):
            part.bits = (self.random.randint(0, 4), 3)
            parts.append(Part("bits", type=kind, fields=[part]))
        else:
            parts.append(part)
        return part

    def inline_part(self, parts, may_carry):
        roll = self.random.random()
        part = self.field(self.any_type())
        if roll < 0.15:
            part = self.word()
        elif roll < 0.2:
            part = Part("reserved", bytes=self.random.randint(1, 5))
        elif roll < 0.25:
            integers = self.random.choice([UNSIGNED, SIGNED])
            part = self.constant(self.field(integers[self.random.randint(1, 8)]))
        elif roll < 0.35:
            part.count = self.random.randint(1, 3)
        elif roll < 0.5:
            part.count = self.helper(parts, part)
        elif roll < 0.6:
            part.flag = self.helper(parts, part)
            part.count = 2 if roll < 0.52 else None
        elif roll < 0.67 and may_carry:
            part.type, part.size = UNSIGNED[8], "width"
        parts.append(part)

    def pool(self, head, parts):
        """Appends pooled parts. Their offsets go to `head`, where they have fixed places."""
        base = Part("base", self.name("b")) if self.chance(0.4) else None
        tables, pooled = [], []
        for _ in range(self.random.randint(1, 3)):
            part = self.field(self.any_type(("closed", "pooled")))
            if self.chance(0.4):
                table = Part("table", self.name("t"), UNSIGNED[self.random.randint(2, 8)])
                table.subject, table.count, part.at = part, self.helper(head, part), table
                part.base = self.random.choice([None, base])
                if self.chance(0.7):
                    table.at = self.helper(head, table, in_word=False)
                (tables if table.at else parts).append(table)
            else:
                part.at = self.helper(head, part, in_word=False)
                if part.type.extent == "closed" and self.chance(0.3):
                    part.count = self.helper(head, part)
                part.optional = not part.count and self.chance(0.4)
                part.base = None if part.optional else self.random.choice([None, base])
            pooled.append(part)
        parts += tables + [base] * (base is not None) + pooled

    def record(self, stem, tag, extent="closed", may_carry=True):
        head, parts = [self.field(self.random.choice(NUMBERS))], []
        for _ in range(self.random.randint(0, 4)):
            self.inline_part(parts, may_carry)
        if extent == "pooled":
            self.pool(head, parts)
        elif extent == "open":
            optional_count = self.random.randint(0, 2)
            parts += [self.field(self.any_type(), optional=True) for _ in range(optional_count)]
            if optional_count == 0 or self.chance(0.5):
                parts.append(self.field(self.any_type(), count="rest"))
        return Record(self.name(stem), head + parts, tag, extent)

    def union(self):
        union = Union(self.name("n"), self.random.randint(1, 8), [])
        for tag in self.random.sample(range(256), self.random.randint(1, 3)):
            case = Record(self.name("c"), [], "case") if self.chance(0.2) else self.record("c", "case")
            case.id, case.union = tag << 8 * (union.size - 1), union
            union.cases.append(case)
        return union

    def header(self):
        length = self.field(UNSIGNED[4], role=self.random.choice(["body-length", "packet-length"]))
        ids = [self.field(UNSIGNED[1], role="id") for _ in range(self.random.randint(1, 2))]
        parts = [*ids, length]
        if self.chance(0.5):
            ids[0].bits, length.bits = (19, 5), (0, 17)
            parts = [Part("bits", type=UNSIGNED[3], fields=[ids[0], length]), *ids[1:]]
        if self.chance(0.4):
            parts.insert(0, self.constant(self.field(UNSIGNED[2])))
        if self.chance(0.4):
            parts.append(self.field(self.random.choice(NUMBERS)))
        return Record("header", parts, "header"), len(ids)

    def trimmed_packet(self):
        text = String(self.name("s"), 2, True, 4)
        self.types.append(text)
        packet = self.record("p", "packet")
        tail = self.field(text)
        if self.chance(0.5):
            tail.count = self.helper(packet.parts, tail)
        packet.parts.append(tail)
        packet.trim = self.random.randint(1, 4)
        return packet

    def schema(self, name):
        self.types += [self.enum(), self.string(), self.string()]
        for _ in range(5):
            extent = self.random.choice(["closed", "closed", "pooled"])
            self.types.append(self.union() if self.chance(0.25) else self.record("r", "record", extent))

        has_magic = self.chance(0.5)
        opening = Record(self.name("p"), [self.field(UNSIGNED[1], sets="width")], "packet")
        if has_magic:
            opening.parts.append(self.field(UNSIGNED[4], value=0x1BADCAFE, role="byte-order"))
        packets = [opening, Record(self.name("p"), [], "packet"), self.trimmed_packet()]
        packets += [self.record("p", "packet", extent) for extent in ("closed", "pooled", "open", "open")]
        header, id_count = self.header()
        for packet, number in zip(packets, self.random.sample(range(32), len(packets))):
            packet.id = (number, self.random.randrange(256))[:id_count]
        order = self.random.choice(["little", "big"])
        widths = self.random.sample(range(1, 9), 3)
        return Schema(name, order, header, self.types, packets, widths, has_magic)


def random_schema(seed, name="fuzzy"):
    return SchemaMaker(seed).schema(name)


def random_number(rng, kind, width):
    if kind.kind == "bool":
        return rng.random() < 0.5
    if kind.kind == "f":
        return struct.unpack("f", struct.pack("f", rng.uniform(-1e6, 1e6)))[0]
    low = -(1 << width - 1) if kind.kind == "i" else 0
    high = low + (1 << width) - 1
    return rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])


def random_text(rng, kind, length=None):
    alphabet = ALPHABETS[kind.charset]
    alphabet = alphabet if kind.length else alphabet.replace(b"\0", b"")
    if length is None:
        length = rng.randint(0, kind.size or rng.choice([3, 9, 36]))
    return bytes(rng.choices(alphabet, k=length))


def random_value(rng, schema, kind, width, depth=0):
    """`width` is the carried value in force."""
    if isinstance(kind, Number):
        return random_number(rng, kind, 8 * kind.size)
    if isinstance(kind, String):
        return random_text(rng, kind)
    if isinstance(kind, Union):
        case = rng.choice(kind.cases)
        return case, random_value(rng, schema, case, width, depth)

    values = {}
    has_ended = False
    for part in kind.members:
        is_tail = kind.trim and part is kind.parts[-1]
        is_absent = (part.optional or part.flag) and (has_ended or rng.random() < 0.35)
        has_ended |= bool(is_absent and part.optional and not part.at)
        count = part.count or 1
        if part.is_list:
            count = 0 if has_ended else rng.randint(bool(is_tail), 3 if depth < 2 else 1)
        if part.sets:
            items = [rng.choice(schema.widths)]
        elif part.bits or part.size:
            items = [random_number(rng, part.type, 8 * width if part.size else part.width)]
        else:
            items = [random_value(rng, schema, part.type, width, depth + 1) for _ in range(count)]
        if is_tail:
            items[-1] = random_text(rng, part.type, 4 * rng.randint(0, 3) + 2)
        values[part.name] = None if is_absent else items if part.count or part.is_list else items[0]
    return values


def random_packets(rng, schema, count):
    """A stream's worth of (packet, values, header values). The first announces the byte order."""
    encoder = Encoder(schema)
    chosen = schema.packets + rng.choices(schema.packets, k=max(0, count - len(schema.packets)))
    samples = []
    for packet in chosen:
        values = random_value(rng, schema, packet, encoder.width)
        header_values = random_value(rng, schema, schema.header, encoder.width)
        try:
            encoder.packet(packet, values, header_values)
        except OverflowError:
            continue
        samples.append((packet, values, header_values))
    return samples


def stream_bytes(schema, samples, swapped=False):
    """The bytes of each sample."""
    encoder = Encoder(schema, swapped)
    return [encoder.packet(*sample) for sample in samples]
