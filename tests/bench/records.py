"""The same records of 8 numbers as a schema, as Protocol Buffers and for barectf."""

import json
from typing import NamedTuple


class Type(NamedTuple):
    ours: str
    proto: str
    barectf: dict[str, object]


def integer(sign: str, bits: int, proto: str) -> Type:
    kind = "uint" if sign == "u" else "sint"
    return Type(f"{sign}{bits}", proto, {"class": kind, "size": bits, "alignment": 8})


def real(bits: int, proto: str) -> Type:
    return Type(f"f{bits}", proto, {"class": "real", "size": bits, "alignment": bits})


NUMBERS = [
    integer("u", 64, "fixed64"),
    integer("u", 32, "fixed32"),
    integer("u", 16, "uint32"),
    integer("i", 32, "sfixed32"),
    real(64, "double"),
    integer("u", 8, "uint32"),
    integer("i", 64, "sfixed64"),
    real(32, "float"),
]
TEXT = Type("cstring", "string", {"class": "string"})
Record = list[Type]


def numeric_records(count: int) -> list[Record]:
    return [[NUMBERS[(record + field) % 8] for field in range(8)] for record in range(count)]


def our_fields(record: Record) -> str:
    return "".join(f'    <field name="field{i}" type="{kind.ours}"/>\n' for i, kind in enumerate(record))


def our_schema(body: str) -> str:
    return f'<schema name="big" version="1.0.0">\n{body}</schema>\n'


def as_records(records: list[Record]) -> str:
    return our_schema(
        "".join(f'  <record name="record{i}">\n{our_fields(r)}  </record>\n' for i, r in enumerate(records))
    )


def as_events(records: list[Record]) -> str:
    """Each record behind a one-byte tag, in packets with a four-byte header."""
    cases = "".join(f'  <case name="record{i}">\n{our_fields(r)}  </case>\n' for i, r in enumerate(records))
    return our_schema(
        f'<union name="event" tag="u8">\n{cases}</union>\n'
        '<packet name="events" id="1"><field name="events" type="event" count="rest"/></packet>\n'
    )


def as_proto(records: list[Record]) -> str:
    lines = ['syntax = "proto3";', "package big;"]
    for index, record in enumerate(records):
        fields = (f"  {kind.proto} field{i} = {i + 1};" for i, kind in enumerate(record))
        lines += [f"message Record{index} {{", *fields, "}"]
    return "\n".join(lines)


def as_barectf(records: list[Record]) -> str:
    """As as_events(), with each optional feature of barectf off. JSON is YAML too."""
    events = {
        f"record{index}": {
            "payload-field-type": {
                "class": "structure",
                "members": [{f"field{i}": {"field-type": kind.barectf}} for i, kind in enumerate(record)],
            }
        }
        for index, record in enumerate(records)
    }
    size = integer("u", 16, "").barectf
    features = {
        "packet": {
            "total-size-field-type": size,
            "content-size-field-type": size,
            "discarded-event-records-counter-snapshot-field-type": False,
        },
        "event-record": {"type-id-field-type": integer("u", 8 if len(records) <= 256 else 16, "").barectf},
    }
    trace_type = {
        "native-byte-order": "little-endian",
        "$features": {
            "magic-field-type": False,
            "uuid-field-type": False,
            "data-stream-type-id-field-type": False,
        },
        "data-stream-types": {
            "default": {"$is-default": True, "$features": features, "event-record-types": events}
        },
    }
    return "--- !<tag:barectf.org,2020/3/config>\n" + json.dumps({"trace": {"type": trace_type}})
