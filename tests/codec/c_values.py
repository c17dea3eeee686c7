"""Writes the values of wire.py as C initialisers, and functions that compare decoded values."""

from wire import Number, Record, String, Union


def c_type(schema, kind):
    if isinstance(kind, String):
        return "tsm_string"
    if isinstance(kind, Number):
        holder = 8 << (kind.size - 1).bit_length()
        names = {"bool": "bool", "f": "float" if kind.size == 4 else "double"}
        return names.get(kind.kind, f"{'u' * (kind.kind == 'u')}int{holder}_t")
    scope = f"{kind.union.name}_" if isinstance(kind, Record) and kind.union else ""
    return f"{schema.name}_{scope}{kind.name}"


def c_bytes(data):
    return '"' + "".join(f"\\x{byte:02x}" for byte in data) + '"'


def c_value(schema, kind, value):
    if isinstance(kind, String):
        return f"{{{c_bytes(value)}, {len(value)}}}"
    if isinstance(kind, Number):
        if kind.kind == "f":
            return value.hex()
        return f"({c_type(schema, kind)}){int(value) % (1 << 64)}ull"
    if isinstance(kind, Union):
        case, values = value
        return f"{{.tag = {case.id}ull, .as.{case.name} = {c_value(schema, case, values)}}}"

    members = []
    for part in kind.members:
        item = value[part.name]
        if item is None:
            continue
        if part.optional or part.flag:
            members.append(f".has_{part.name} = true")
        if isinstance(item, list):
            items = "{" + ", ".join(c_value(schema, part.type, one) for one in item) + "}"
            array = f"({c_type(schema, part.type)}[]){items}" if item else "NULL"
            text = f"{{.items = {array}, .count = {len(item)}}}" if part.is_list else items
        else:
            text = c_value(schema, part.type, item)
        members.append(f".{part.name} = {text}")
    return "{" + (", ".join(members) or "0") + "}"


def c_same(schema, kind, got, wanted):
    if isinstance(kind, Number):
        return f"EXPECT({got} == {wanted});"
    name = "string" if isinstance(kind, String) else c_type(schema, kind)
    return f"same_{name}(&{got}, &{wanted});"


def c_same_member(schema, record, part):
    got, wanted = f"got->{part.name}", f"wanted->{part.name}"
    if part.is_list and part.type.name == "u8" and not part.is_tabled:
        check = c_same(schema, part.type, f"{got}.items[i]", f"{wanted}.items[i]")
        return f"EXPECT({got}.count == {wanted}.count); EACH({wanted}.count) {check}"
    if part.is_list:
        kind = f"{c_type(schema, record)}_{part.name}"
        check = c_same(schema, part.type, "item", f"{wanted}.items[i]")
        return (
            f"{{ {kind} list = {got}; {c_type(schema, part.type)} item; EACH({wanted}.count) {{"
            f" EXPECT({kind}_next(&list, &item) == TSM_OK); {check} }}"
            f" EXPECT({kind}_next(&list, &item) == TSM_END); }}"
        )
    check = c_same(schema, part.type, got, wanted)
    if part.count:
        check = f"EACH({part.count}) {c_same(schema, part.type, f'{got}[i]', f'{wanted}[i]')}"
    if part.optional or part.flag:
        has = f"has_{part.name}"
        return f"EXPECT(got->{has} == wanted->{has}); if (wanted->{has}) {check}"
    return check


def c_comparer(schema, kind):
    """Defines same_TYPE(got, wanted), after those of a union's cases."""
    before = ""
    if isinstance(kind, Union):
        before = "".join(c_comparer(schema, case) for case in kind.cases)
        lines = ["EXPECT(got->tag == wanted->tag);"] + [
            f"if (got->tag == {case.id}ull) "
            + c_same(schema, case, f"got->as.{case.name}", f"wanted->as.{case.name}")
            for case in kind.cases
        ]
    else:
        lines = [c_same_member(schema, kind, part) for part in kind.members]
    name = c_type(schema, kind)
    head = f"static void same_{name}(const {name} *got, const {name} *wanted)"
    return f"{before}{head}\n{{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"
