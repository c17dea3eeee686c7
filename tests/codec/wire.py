"""A model of the schema language with an encoder of its own, written from the manual.

A value is an int, float, bool or bytes; a dict by field name for a record (an array is a list, and
an absent field is None); or a pair of a case and its dict for a union.
"""

import struct
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr


def element(tag, children="", /, **attributes):
    text = "".join(
        f" {key.strip('_').replace('_', '-')}={quoteattr(str(value))}"
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{text}>\n{children}</{tag}>\n" if children else f"<{tag}{text}/>\n"


@dataclass(eq=False)
class Number:
    name: str
    size: int
    kind: str  # u, i, f or bool
    values: dict = None  # of an enum
    extent = "closed"

    def xml(self):
        values = "".join(element("value", name=n, value=v) for n, v in self.values.items())
        return element("enum", values, name=self.name, type=f"u{8 * self.size}")


@dataclass(eq=False)
class String:
    name: str
    length: int = 0
    terminated: bool = False
    pad: int = 1
    size: int = 0
    charset: str = "any"
    extent = "closed"

    def xml(self):
        return element(
            "string",
            name=self.name,
            length=f"u{8 * self.length}" if self.length else None,
            terminated="true" if self.terminated else None,
            pad=self.pad if self.pad > 1 else None,
            size=self.size or None,
            charset=self.charset,
        )


@dataclass(eq=False)
class Part:
    tag: str  # field, bits, reserved, table or base
    name: str = None
    type: object = None
    count: object = None  # a number, "rest" or a Part
    at: "Part" = None
    base: "Part" = None
    optional: bool = False
    flag: "Part" = None
    value: int = None
    role: str = None
    size: str = None
    sets: str = None
    bytes: int = None
    bits: tuple = None  # the lowest bit and the width
    fields: list = field(default_factory=list)
    subject: "Part" = None  # what a count, offset, flag or table describes

    @property
    def is_member(self):
        return self.tag == "field" and self.value is None and not self.subject and not self.role

    @property
    def is_list(self):
        return self.count == "rest" or isinstance(self.count, Part) or self.is_tabled

    @property
    def is_tabled(self):
        return self.at is not None and self.at.tag == "table"

    @property
    def width(self):
        return self.bits[1] if self.bits else 8 * self.type.size

    def xml(self):
        return element(
            self.tag,
            "".join(part.xml() for part in self.fields),
            name=self.name,
            type=self.type and self.type.name,
            count=self.count.name if isinstance(self.count, Part) else self.count,
            at=self.at and self.at.name,
            base=self.base and self.base.name,
            optional="true" if self.optional else None,
            if_=self.flag and self.flag.name,
            value=self.value,
            role=self.role,
            size=self.size,
            sets=self.sets,
            bytes=self.bytes,
            bits=self.bits and f"{sum(self.bits) - 1}-{self.bits[0]}",
        )


@dataclass(eq=False)
class Record:
    name: str
    parts: list
    tag: str = "record"  # record, case, packet or header
    extent: str = "closed"  # closed, pooled or open
    id: object = None  # a case's tag, or a packet's id parts
    union: "Union" = None
    trim: int = 0

    @property
    def fields(self):
        return [inner for part in self.parts for inner in part.fields or [part]]

    @property
    def members(self):
        return [part for part in self.fields if part.is_member]

    def xml(self):
        return element(
            self.tag,
            "".join(part.xml() for part in self.parts),
            name=None if self.tag == "header" else self.name,
            tag_=self.id if self.tag == "case" else None,
            id=",".join(map(str, self.id)) if self.tag == "packet" else None,
            trim=self.trim or None,
        )


@dataclass(eq=False)
class Union:
    name: str
    size: int
    cases: list
    extent = "closed"

    def xml(self):
        cases = "".join(case.xml() for case in self.cases)
        return element("union", cases, name=self.name, tag_=f"u{8 * self.size}")


@dataclass(eq=False)
class Schema:
    name: str
    order: str
    header: Record
    types: list
    packets: list
    widths: list  # of the carried value "width"; the first is its initial one
    has_magic: bool
    version: str = "1.0.0"

    def xml(self):
        legal = " ".join(map(str, self.widths))
        body = element("carried", name="width", initial=self.widths[0], one_of=legal)
        body += "".join(item.xml() for item in [self.header, *self.types, *self.packets])
        return element("schema", body, name=self.name, version=self.version, byte_order=self.order)


class Encoder:
    """Writes one stream. `width` is the carried value as it stands."""

    def __init__(self, schema, swapped=False):
        self.schema = schema
        self.order = "big" if (schema.order == "big") != swapped else "little"
        self.width = schema.widths[0]

    def number(self, value, size):
        return (int(value) % (1 << 8 * size)).to_bytes(size, self.order)

    def encode(self, kind, value):
        if isinstance(kind, Union):
            return self.encode(*value)
        if isinstance(kind, Record):
            return self.record(kind, value)
        if isinstance(kind, String):
            if kind.size:
                return value.ljust(kind.size, b"\0")
            text = value + b"\0" * kind.terminated
            text = self.number(len(text), kind.length) + text
            return text + bytes(-len(text) % kind.pad)
        if kind.kind == "f":
            return struct.pack("<>"[self.order == "big"] + "fd"[kind.size == 8], value)
        return self.number(value, kind.size)

    @staticmethod
    def single(part, values):
        if part.value is not None:
            return part.value
        if not part.subject:
            return values[part.name]
        if part.subject.at is part:
            return 0
        described = values[part.subject.name]
        return described is not None if part.subject.flag is part else len(described)

    def record(self, record, values):
        out = bytearray(self.number(record.id, record.union.size) if record.union else b"")
        places = {None: 0}

        def point(slot, size, base):
            offset = len(out) - places[base]
            if offset >> 8 * size:
                raise OverflowError(record.name)
            out[slot : slot + size] = self.number(offset, size)

        for part in record.parts:
            places[part] = len(out)
            value = values[part.name] if part.is_member else None
            if part.is_member and value is None:
                continue
            if part.at and not part.is_tabled:
                point(places[part.at], part.at.type.size, part.base)
            if part.tag == "bits":
                word = sum(
                    int(self.single(inner, values)) % (1 << inner.width) << inner.bits[0]
                    for inner in part.fields
                )
                out += self.number(word, part.type.size)
            elif part.tag == "table":
                out += bytes(part.type.size * len(values[part.subject.name]))
            elif part.tag != "field":
                out += bytes(part.bytes or 0)
            elif part.size:
                out += self.number(value, self.width)
            elif not part.is_member:
                out += self.encode(part.type, self.single(part, values))
            else:
                for index, item in enumerate(value if part.count or part.is_tabled else [value]):
                    if part.is_tabled:
                        size = part.at.type.size
                        point(places[part.at] + index * size, size, part.base or part.at)
                    out += self.encode(part.type, item)
        return bytes(out)

    def packet(self, packet, values, header_values):
        body = self.record(packet, values)
        body = body[: len(body) - packet.trim]
        header = self.schema.header
        filled = dict(header_values)
        ids = iter(packet.id)
        for part in header.fields:
            if part.role:
                filled[part.name] = next(ids) if part.role == "id" else len(body)
        for part in header.fields:
            if part.role == "packet-length":
                filled[part.name] += len(self.record(header, filled))
            if part.role and filled[part.name] >> part.width:
                raise OverflowError(packet.name)
        for part in packet.fields:
            if part.sets:
                self.width = values[part.name]
        return self.record(header, filled) + body
