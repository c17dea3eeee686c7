"""Small random schemas, and one edit of each kind to make to them.

Neither keeps to every rule of the language: what the loader refuses is drawn again.
"""

import copy
import xml.etree.ElementTree as ET

# A name with this ending stands for the one without it, and a record so named for its fields.
ALIAS = "zz"
UNSIGNED = ["u8", "u16", "u24", "u32", "u64"]
NUMBERS = UNSIGNED + ["i8", "i16", "i32", "i64", "f32", "f64", "bool", "guid"]
BODIES = ("packet", "record", "case", "header")


def element(tag_name, *children, **attributes):
    made = ET.Element(
        tag_name, {k.rstrip("_").replace("_", "-"): str(v) for k, v in attributes.items()}
    )
    made.extend(children)
    return made


class Drawer:
    """Draws the parts of one schema."""

    def __init__(self, rng, schema):
        self.rng = rng
        self.schema = schema
        self.drawn = len(list(schema.iter())) * 10

    def name(self):
        self.drawn += 1
        return f"n{self.drawn}{self.schema.get('name')}"

    def field(self, type_, **attributes):
        return element("field", name=self.name(), type=type_, **attributes)

    def declare(self, tag_name, *children, **attributes):
        self.schema.append(element(tag_name, *children, name=self.name(), **attributes))
        return self.schema[-1].get("name")

    def enum(self):
        values = [element("value", name=self.name(), value=i) for i in range(3)]
        return self.declare("enum", *values, type=self.rng.choice(UNSIGNED[:2]))

    def string(self):
        formats = [dict(length="u8"), dict(terminated="true"), dict(size=6)]
        formats += [dict(length="u16", terminated="true", pad=4), dict(length="u8", pad=2)]
        return self.declare("string", **self.rng.choice(formats))

    def record(self):
        return self.declare("record", *self.body(depth=1))

    def case(self, tag):
        return element("case", *self.body(depth=2, least=0), name=self.name(), tag=tag)

    def union(self):
        return self.declare("union", self.case(1), self.case(2), tag="u8")

    def type(self, depth=2):
        makers = [lambda: self.rng.choice(NUMBERS)] * 6 + [self.enum, self.string, lambda: "string"]
        return self.rng.choice(makers + [self.record, self.record, self.union] * (depth == 0))()

    def bits(self):
        ranges = self.rng.sample(["0", "3-1", "8-6", "12-11", "15"], 3)
        fields = [element("field", name=self.name(), bits=bits) for bits in ranges]
        return element("bits", *fields, type=self.rng.choice(["u16", "u32"]))

    def governed(self, attribute, depth, **attributes):
        helper = self.field(self.rng.choice(UNSIGNED[1:4] if attribute == "at" else UNSIGNED[:2]))
        return [
            helper,
            self.field(self.type(depth), **{attribute: helper.get("name")}, **attributes),
        ]

    def inline(self, depth):
        makers = [lambda: [self.field(self.type(depth))]] * 5 + [
            lambda: [self.bits()],
            lambda: [element("reserved", bytes=self.rng.choice([1, 2, 4]))],
            lambda: [element("reserved", bytes=self.rng.choice([2, 4, 8]))],
            lambda: [self.field("u16", value=self.rng.choice([0, 7, 300]))],
            lambda: [self.field(self.type(depth), count=2)],
            lambda: self.governed("count", depth),
            lambda: self.governed("if", depth),
        ]
        return self.rng.choice(makers)()

    def pool(self, depth):
        """The fixed fields that locate some pooled parts, and those parts."""
        base = element("base", name=self.name())
        count = self.field("u8")
        first, second = self.governed("at", 2), self.governed("at", 2, optional="true")
        start = self.field("u16")
        table = element(
            "table", name=self.name(), type="u16", count=count.get("name"), at=start.get("name")
        )
        if self.rng.random() < 0.5:
            first[1].set("base", base.get("name"))
        listed = self.field(self.type(depth), at=table.get("name"))
        return [count, start, first[0], second[0]], [base, table, first[1], second[1], listed]

    def trailing(self, depth):
        attributes = self.rng.choice([dict(optional="true"), dict(count="rest")])
        return self.field(self.type(depth), **attributes)

    def body(self, depth, least=1):
        parts = [
            part for _ in range(self.rng.randint(least, 4 - depth)) for part in self.inline(depth)
        ]
        ending = self.rng.random() + depth * 0.2
        if ending < 0.25:
            locators, pooled = self.pool(depth)
            return locators + parts + pooled
        return parts + [self.trailing(depth)] if ending < 0.45 and depth < 2 else parts

    def packet(self, id_, *fields, **attributes):
        sender = self.rng.choice(["client", "server", "both"])
        self.declare("packet", *fields, id=id_, **{"from": sender}, **attributes)

    def header(self):
        id_field = element("field", name="id", bits="5-0", role="id")
        parts = [element("bits", id_field, type="u16"), element("reserved", bytes=1)]
        parts.append(element("field", name="length", type="u16", role="body-length"))
        self.schema.append(
            element("header", *parts, *[self.field("u8")] * (self.rng.random() < 0.3))
        )

    def carrying(self):
        carried = self.declare("carried", initial=2, one_of="2 4")
        self.packet(8, self.field("u8", sets=carried))
        self.packet(9, self.field("u64", size=carried), self.field("u8"))

    def trimmed(self):
        text = self.declare("string", length="u32", terminated="true", pad=8)
        self.packet(10, self.field("u8"), self.field(text), trim=1)

    def vocabulary(self):
        self.declare("label", text=self.name())
        self.declare("event-class", key=self.name())
        counters = [
            element("counter", name=self.name(), title=self.name(), doc=self.name()) for _ in "ab"
        ]
        group = dict(device=self.declare("device", title="d" + self.schema.get("name")))
        group.update(set=self.declare("counter-set", title="s" + self.schema.get("name")))
        counters[0].attrib.update(group)
        self.declare("backend", element("category", *counters, name="c" + self.schema.get("name")))
        record = self.declare("record", element("field", name="x", type="u8"))
        self.declare("constant", element("set", field="x", value=1), type=record)
        self.packet(11, self.field(record, count=2))


def random_schema(rng, name):
    schema = element("schema", name=name, version="1.0.0", byte_order=rng.choice(["little", "big"]))
    draw = Drawer(rng, schema)
    if rng.random() < 0.1:
        draw.packet(0, draw.field("u32", value="0x45495434", role="byte-order"))
        schema[-1].set("from", "both")
    for extra in (draw.header, draw.carrying, draw.trimmed, draw.vocabulary):
        if rng.random() < 0.15:
            extra()
    draw.packet(1, *draw.body(depth=0))
    return schema


class Editor(Drawer):
    """Each method in EDITS makes one change, or raises IndexError if it finds no place for it."""

    def pick(self, *tags, having=None, where=lambda _: True):
        return self.rng.choice(
            [
                e
                for e in self.schema.iter()
                if e.tag in tags and (not having or having in e.attrib) and where(e)
            ]
        )

    def parent(self, child):
        return next(e for e in self.schema.iter() if child in list(e))

    def is_plain(self, field):
        mentions = [v for e in self.schema.iter() for v in e.attrib.values()]
        return set(field.attrib) == {"name", "type"} and mentions.count(field.get("name")) == 1

    def plain_field(self, types=None):
        return self.pick(
            "field", where=lambda e: self.is_plain(e) and (not types or e.get("type") in types)
        )

    def change(self, target, attribute, *values):
        """None stands for leaving the attribute out."""
        value = self.rng.choice([v for v in values if v != target.get(attribute)])
        target.attrib.pop(attribute, None)
        if value is not None:
            target.set(attribute, value)

    def replace(self, old, *new):
        parent = self.parent(old)
        index = list(parent).index(old)
        parent[index : index + 1] = new

    def insert(self, *parts):
        body = self.pick(*BODIES)
        index = self.rng.randint(0, len(body))
        body[index:index] = parts

    def rename(self, *tags):
        name = self.pick(*tags, having="name").get("name")
        for each in self.schema.iter():
            for attribute, value in each.items():
                if value == name and attribute != "role":
                    each.set(attribute, name + ALIAS)

    def take_reserved(self, *parts):
        gap = self.pick("reserved", where=lambda e: int(e.get("bytes")) >= 2)
        body, left = self.parent(gap), int(gap.get("bytes")) - 2
        self.replace(gap, *parts, *[element("reserved", bytes=left)] * (left > 0))
        return body

    def swap_neighbours(self, first):
        body = self.parent(first)
        index = list(body).index(first)
        body[index], body[index + 1] = body[index + 1], body[index]

    def wrap(self):
        field = self.plain_field()
        record = self.declare("record", copy.deepcopy(field))
        self.replace(field, element("field", name=ALIAS, type=record))

    def use_twin_type(self):
        field = self.pick("field", where=lambda e: e.get("type", "").startswith("n"))
        twin = copy.deepcopy(self.schema.find(f"*[@name='{field.get('type')}']"))
        twin.set("name", self.name())
        self.schema.append(twin)
        field.set("type", twin.get("name"))

    def make_bit_field(self):
        field = self.plain_field(["u8", "u16", "u32"])
        whole = element("field", name=field.get("name"), bits=f"{int(field.get('type')[1:]) - 1}-0")
        self.replace(field, element("bits", whole, type=field.get("type")))

    def widen_into_reserved(self):
        field = self.plain_field(["u16", "i16"])
        body = self.parent(field)
        gap = body[list(body).index(field) + self.rng.choice([-1, 1])]
        if gap.get("bytes") != "2":
            raise IndexError
        body.remove(gap)
        field.set("type", self.rng.choice(["u32", "i32"]))

    def grow_into_reserved(self, is_fit, grow):
        """Lets a field of two bytes or more take two of the reserved ones after it."""
        field = self.pick("field", having="type", where=is_fit)
        body = self.parent(field)
        gap = body[list(body).index(field) + 1]
        left = int(gap.get("bytes", 0)) - 2
        if left < 0:
            raise IndexError
        self.replace(gap, *[element("reserved", bytes=left)] * (left > 0))
        grow(field)

    def type_of(self, field):
        declared = self.schema.find(f"*[@name='{field.get('type')}']")
        return element("number") if declared is None else declared

    def pool_behind_reserved(self, **attributes):
        offset, part = self.governed("at", 2, **attributes)
        offset.set("type", "u16")
        self.take_reserved(offset).append(part)

    def list_behind_reserved(self):
        count, items = self.governed("count", 2)
        count.set("type", "u16")
        self.take_reserved(count).append(items)

    def resize_batches(self):
        self.pick("field", where=lambda f: f.get("count") == "rest" and len(self.type_of(f)))
        self.change(self.pick("header"), "packet-size", "2000", "5000")

    def flag_field(self):
        field, flag = self.plain_field(), self.field("u8")
        field.set("if", flag.get("name"))
        self.replace(field, flag, field)

    def reorder_declarations(self):
        declarations = list(self.schema)
        self.rng.shuffle(declarations)
        self.schema[:] = declarations
        for holder in self.schema.iter():
            if holder.tag in ("enum", "union", "bits"):
                holder[:] = holder[::-1]


# Each is also tried backwards, so an edit that adds something tests its removal too.
EDITS = {
    "insert a part": lambda e: e.insert(*e.inline(depth=1)),
    "append a field": lambda e: e.pick(*BODIES).append(e.field(e.type())),
    "append a trailing field": lambda e: e.pick("packet", "record").append(e.trailing(depth=1)),
    "remove a part": lambda e: e.replace(e.pick("field", "reserved", "bits")),
    "swap two parts": lambda e: e.swap_neighbours(
        e.pick("field", "reserved", "bits", "table", "base")
    ),
    "swap pooled parts": lambda e: e.swap_neighbours(e.pick("field", having="at")),
    "rename a field": lambda e: e.rename("field", "table", "base"),
    "retype a field": lambda e: e.change(
        e.pick("field", "table", having="type"),
        "type",
        *([e.type(0)] if e.rng.random() < 0.4 else NUMBERS),
    ),
    "flip a sign": lambda e: e.change(e.plain_field(["u16", "i16"]), "type", "u16", "i16"),
    "name a number's values": lambda e: e.plain_field(["u8", "u16"]).set("type", e.enum()),
    "use a twin type": Editor.use_twin_type,
    "wrap in a record": Editor.wrap,
    "make a bit field": Editor.make_bit_field,
    "widen into reserved": Editor.widen_into_reserved,
    "lengthen an array into reserved": lambda e: e.grow_into_reserved(
        lambda f: f.get("count") == "2" and f.get("type") in ("u8", "i8", "u16", "i16"),
        lambda f: f.set("count", "4" if f.get("type")[1:] == "8" else "3"),
    ),
    "lengthen a string into reserved": lambda e: e.grow_into_reserved(
        lambda f: e.type_of(f).get("size") == "6", lambda f: e.type_of(f).set("size", "8")
    ),
    "extend a record into reserved": lambda e: e.grow_into_reserved(
        lambda f: e.type_of(f).tag == "record", lambda f: e.type_of(f).append(e.field("u16"))
    ),
    "use reserved for a field": lambda e: e.take_reserved(e.field("u16")),
    "use reserved for a constant": lambda e: e.take_reserved(
        e.field("u16", value=e.rng.choice([0, 9]))
    ),
    "use reserved for an optional offset": lambda e: e.pool_behind_reserved(optional="true"),
    "use reserved for an offset": Editor.pool_behind_reserved,
    "use reserved for a count": Editor.list_behind_reserved,
    "resize reserved": lambda e: e.change(e.pick("reserved"), "bytes", "1", "2", "3"),
    "add a bit field": lambda e: e.pick("bits").append(element("field", name=e.name(), bits="10")),
    "change bits": lambda e: e.change(
        e.pick("field", having="bits"), "bits", "4-1", "2-1", "9-6", "8-5", "14", "6-0"
    ),
    "type a bit field": lambda e: e.change(
        e.pick("field", having="bits"), "type", "u16", "i8", "bool"
    ),
    "resize a word": lambda e: e.change(e.pick("bits"), "type", "u16", "u32"),
    "change a count": lambda e: e.change(
        e.pick("field", where=lambda f: not f.get("role")), "count", None, "1", "3", "rest"
    ),
    "toggle optional": lambda e: e.change(e.pick("field", having="type"), "optional", None, "true"),
    "add a flag": Editor.flag_field,
    "change a constant": lambda e: e.change(
        e.pick("field", having="value"), "value", None, "1", "0"
    ),
    "change a base": lambda e: e.change(
        e.pick("field", "table", having="at"), "base", "start", e.pick("base", "table").get("name")
    ),
    "rename a type": lambda e: e.rename("record", "union", "enum", "string"),
    "add a type": lambda e: e.rng.choice([e.record, e.enum, e.string, e.union])(),
    "add a value": lambda e: e.pick("enum").append(element("value", name=e.name(), value=3)),
    "renumber a value": lambda e: e.pick("value").set("value", "3"),
    "rename a value": lambda e: e.rename("value"),
    "resize an enum": lambda e: e.change(e.pick("enum"), "type", "u8", "u16"),
    "add a case": lambda e: e.pick("union").append(e.case(3)),
    "retag a case": lambda e: e.pick("case").set("tag", "7"),
    "rename a case": lambda e: e.rename("case"),
    "resize a tag": lambda e: e.pick("union").set("tag", "u16"),
    "change a string's length": lambda e: e.change(e.pick("string"), "length", None, "u8", "u16"),
    "change a string's end": lambda e: e.change(e.pick("string"), "terminated", None, "true"),
    "change a string's padding": lambda e: e.change(e.pick("string"), "pad", None, "2", "3", "4"),
    "change a string's size": lambda e: e.pick("string", having="size").set("size", "8"),
    "change a character set": lambda e: e.pick("string").set("charset", "a-z"),
    "add a packet": lambda e: e.packet(20, *e.body(depth=0)),
    "share an id": lambda e: e.packet(1),
    "change an id": lambda e: e.pick("packet").set("id", "21"),
    "rename a packet": lambda e: e.rename("packet"),
    "change a direction": lambda e: e.change(e.pick("packet"), "from", "client", "server", "both"),
    "change a trim": lambda e: e.change(e.pick("packet", having="trim"), "trim", None, "2"),
    "change the byte order": lambda e: e.change(e.schema, "byte-order", "little", "big"),
    "change the length's role": lambda e: e.pick(
        "field", where=lambda f: f.get("name") == "length"
    ).set("role", "packet-length"),
    "change the batch size": lambda e: e.change(e.pick("header"), "packet-size", "2000", "5000"),
    "change the size of real batches": Editor.resize_batches,
    "extend the header": lambda e: e.pick("header")
    .find("bits")
    .append(element("field", name=e.name(), bits="10")),
    "change a carried start": lambda e: e.pick("carried").set("initial", "4"),
    "change carried widths": lambda e: e.pick("carried").set("one-of", "1 2 4"),
    "drop a carried size": lambda e: e.pick("field", having="size").attrib.pop("size"),
    "stop setting a carried size": lambda e: e.pick("field", having="sets").attrib.pop("sets"),
    "rename a declaration": lambda e: e.rename(
        "carried", "constant", "device", "counter-set", "backend"
    ),
    "add a term": lambda e: e.declare(e.rng.choice(["label", "event-class"])),
    "rename a term": lambda e: e.rename("label", "event-class", "counter"),
    "change a label's text": lambda e: e.pick("label").set("text", e.name()),
    "change a key": lambda e: e.pick("event-class").set("key", e.name()),
    "add a counter": lambda e: e.pick("category").insert(
        e.rng.choice([0, 2]), element("counter", name=e.name(), doc="New.")
    ),
    "change a counter's cores": lambda e: e.pick("counter").set("cores", "3"),
    "reorder declarations": Editor.reorder_declarations,
    "document": lambda e: e.pick("field", "packet", "record").attrib.update(
        doc="Words.", since="1.0.0"
    ),
    "make three edits": lambda e: [EDITS[edit](e) for edit in e.rng.sample(LAYOUT_EDITS, 3)],
    "deprecate": lambda e: e.pick("field", "packet", "record").set("deprecated", "Old."),
}
# Those on fields, apart from the ones whose aliases would pile up.
LAYOUT_EDITS = list(EDITS)[: list(EDITS).index("rename a type")]
LAYOUT_EDITS = [e for e in LAYOUT_EDITS if e not in ("rename a field", "wrap in a record")]


def random_change(rng, name, edit):
    """Two versions of a schema that differ by that edit, one way round or the other."""
    for _ in range(5000):
        old = random_schema(rng, name)
        new = copy.deepcopy(old)
        try:
            EDITS[edit](Editor(rng, new))
        except IndexError:
            continue
        return (old, new) if rng.random() < 0.65 else (new, old)
    raise AssertionError(f"no schema has a place to {edit}")
