"""Changes on which the two readers differ, or that break less or more than they seem to.

Each has a title, the readers that it breaks, and a schema in which {OLD|NEW} marks the change.
"""

import re
import xml.etree.ElementTree as ET


def field(name, type_, more=""):
    return f'<field name="{name}" type="{type_}" {more}/>'


def reserved(size):
    return f'<reserved bytes="{size}"/>'


def packet(*parts, more='id="1"', name="p"):
    return f'<packet name="{name}" {more}>{"".join(parts)}</packet>'


def record(*parts):
    return f'<record name="r">{"".join(parts)}</record>'


def padded(pads):
    return f'<string name="text" length="u16" terminated="true" pad="{pads}"/>'


def header(sizes):
    id_, length = field("id", "u8", 'role="id"'), field("length", "u16", 'role="body-length"')
    return f'<header packet-size="{sizes}">{id_}{length}</header>'


def added(*parts):
    return "{|" + "".join(parts) + "}"


TEXT = field("s", "text")
LAST = field("z", "u16")
OFFSET = field("o", "u16")
POOLED = field("v", "u32", 'at="o"')
POOLED_TEXT = field("t", "u16") + OFFSET + field("s", "text", 'at="t"')
BATCH = record(field("a", "u32")) + packet(field("items", "r", 'count="rest"'))
CARRIED = '<carried name="w" initial="2" one-of="2 4"/>' + packet(
    field("x", "u64", 'size="w"'), LAST, name="user", more='id="9" from="both"'
)
SETTER = field("a", "u8", 'sets="w"')
ZERO, SEVEN, AGAIN = (field(n, "u8", f'value="{v}"') for n, v in (("c", 0), ("d", 7), ("e", 7)))
TAKEN_OFFSET = "{" + reserved(2) + "|" + OFFSET + "}"

CASES = [
    ("pad more before a field", "old new", padded("{2|4}") + packet(TEXT, LAST)),
    ("pad more at the end", "new", padded("{2|4}") + packet(TEXT)),
    ("pad by another factor at the end", "old new", padded("{2|3}") + packet(TEXT)),
    ("pad less in a trimmed packet", "old", padded("{8|4}") + packet(TEXT, more='id="1" trim="1"')),
    ("pad more before a pool", "", padded("{2|4}") + packet(OFFSET, TEXT, POOLED)),
    ("pad more than the pool holds", "new", padded("{2|8}") + packet(OFFSET, TEXT, POOLED)),
    ("pad more within a pool", "", padded("{2|4}") + packet(POOLED_TEXT, POOLED)),
    (
        # The new reader refuses the text "ab" with no `v` after it.
        "pad more before an optional pooled part",
        "new",
        padded("{2|4}") + packet(POOLED_TEXT, field("v", "u32", 'at="o" optional="true"')),
    ),
    (
        "pad more before a base",
        "old new",
        padded("{2|4}")
        + packet(OFFSET, TEXT, '<base name="b"/>', field("v", "u32", 'at="o" base="b"')),
    ),
    (
        "lengthen a string into reserved bytes",
        "old",
        '<string name="text" size="{6|8}"/>' + packet(TEXT, reserved("{4|2}"), LAST),
    ),
    (
        "lengthen a string at the end",
        "old new",
        '<string name="text" size="{6|8}"/>' + packet(TEXT),
    ),
    ("reserve more before a pool", "", packet(OFFSET, reserved("{1|5}"), POOLED)),
    ("reserve more than the pool holds", "new", packet(OFFSET, reserved("{1|6}"), POOLED)),
    ("an offset of 0 leads to zeros", "", packet(TAKEN_OFFSET, reserved(2), added(POOLED))),
    ("an offset of 0 leads to a value", "new", packet(TAKEN_OFFSET, LAST, added(POOLED))),
    ("an offset of 0 leads past the end", "new", packet(TAKEN_OFFSET, added(POOLED))),
    (
        "an offset of 0 leads to an empty text",
        "",
        packet(TAKEN_OFFSET, LAST, added(field("v", "string", 'at="o"'))),
    ),
    (
        "lengthen an array before a field",
        "old new",
        packet(field("a", "u8", 'count="{2|3}"'), LAST),
    ),
    ("lengthen an array at the end", "new", packet(field("a", "u8", 'count="{2|3}"'))),
    ("shorten an array of texts at the end", "old", packet(field("a", "string", 'count="{3|2}"'))),
    ("lengthen a pooled array", "new", packet(OFFSET, field("a", "u8", 'at="o" count="{2|3}"'))),
    (
        "lengthen an array into reserved bytes",
        "",
        packet(field("a", "u8", 'count="{2|3}"'), reserved("{2|1}"), LAST),
    ),
    (
        "shorten an array and reserve its bytes",
        "old",
        packet(field("a", "u8", 'count="{3|2}"'), reserved("{1|2}"), LAST),
    ),
    ("let an array run to the end", "old", packet(field("a", "u16", 'count="{2|rest}"'))),
    (
        "let an array run over reserved bytes",
        "old new",
        packet(field("a", "u16", 'count="{2|rest}"'), "{" + reserved(2) + "|}"),
    ),
    (
        "let an optional field run to the end",
        "old",
        packet(field("a", "u16", '{optional="true"|count="rest"}')),
    ),
    (
        "extend a record into the reserved bytes after it",
        "",
        record(field("a", "u8"), added(field("b", "u16")))
        + packet(field("r", "r"), reserved("{3|1}"), LAST),
    ),
    (
        "add a list to a record that only reserved bytes follow",
        "",
        record(
            "{" + reserved(1) + "|" + field("n", "u8") + "}", added(field("b", "u16", 'count="n"'))
        )
        + packet(field("r", "r"), reserved(1)),
    ),
    (
        "extend a record at the end of the header",
        "old new",
        record(field("a", "u8"), added(field("b", "u8")))
        + header(64).replace("</", field("r", "r") + "</")
        + packet(LAST),
    ),
    ("raise the size of batches", "old", header("{63|67}") + BATCH),
    ("raise it by less than an element", "", header("{63|66}") + BATCH),
    ("lower the size of batches", "new", header("{67|63}") + BATCH),
    ("raise it where there are none", "", header("{63|99}") + packet(LAST)),
    ("swap two equal constants", "", packet("{" + SEVEN + AGAIN + "|" + AGAIN + SEVEN + "}")),
    ("move a constant 0 in reserved bytes", "", packet(reserved("{1|2}"), ZERO, reserved("{2|1}"))),
    ("move another constant", "old new", packet(reserved("{1|2}"), SEVEN, reserved("{2|1}"))),
    (
        "move a constant 0 and a field",
        "old new",
        packet(reserved("{1|2}"), ZERO, reserved(2), LAST),
    ),
    ("sign a constant", "", packet(field("c", "{u16|i16}", 'value="7"'), LAST)),
    (
        "drop an enum from a field",
        "",
        '<enum name="e" type="u8"><value name="on" value="1"/></enum>'
        + packet(field("a", "{e|u8}")),
    ),
    ("start to set a width", "old new", CARRIED + packet(added(SETTER))),
    ("set a width in a new packet", "old", CARRIED + added(packet(SETTER))),
    (
        "set a width from both sides",
        "old",
        CARRIED + packet(SETTER, more='id="1" from="{client|both}"'),
    ),
    (
        "set a width from a side that never uses it",
        "",
        CARRIED.replace("both", "client") + packet(SETTER, more='id="1" from="{client|both}"'),
    ),
    ("widen what sets a width", "new", CARRIED + packet(field("a", "{u8|u16}", 'sets="w"'))),
    (
        "put a constant in reserved bytes",
        "new",
        record(field("k", "u8", 'value="7"'))
        + packet("{" + reserved(2) + "|" + field("a", "r", 'count="2"') + "}"),
    ),
    (
        "name the bytes of a list",
        "",
        '<enum name="e" type="u8"/>' + packet(field("a", "{u8|e}", 'count="rest"')),
    ),
]


def versions_of(name, case):
    text = f'<schema name="{name}" version="1.0.0">{case[-1]}</schema>'
    return [ET.fromstring(re.sub(r"\{(.*?)\|(.*?)\}", side, text)) for side in (r"\1", r"\2")]
