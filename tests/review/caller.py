"""Writes the C of a user of one schema: it fills, encodes, decodes and prints every field."""

import re
from typing import NamedTuple

from schemas import ALIAS, NUMBERS


class Known(NamedTuple):
    """What a schema says of a value."""

    is_constant: bool = False
    count: int | None = 1  # None for a list


def count_of(field, body):
    count = field.get("count", "1")
    is_tabled = any(table.get("name") == field.get("at") for table in body.iter("table"))
    return int(count) if count.isdigit() and not is_tabled else None


def plain(name):
    return name.removesuffix(ALIAS)


def fields_of(body):
    """The fields that are members of the struct, or constants."""
    fields = [
        f for f in body.iter("field") if f.get("role") not in ("id", "body-length", "packet-length")
    ]
    helpers = {e.get(key) for e in body.iter() for key in ("count", "if", "at")}
    return [field for field in fields if field.get("name") not in helpers]


class Caller:
    def __init__(self, schema):
        self.schema = schema
        self.prefix = schema.get("name")
        self.types = {
            e.get("name"): e for e in schema if e.tag in ("enum", "string", "record", "union")
        }
        self.packets = schema.findall("packet")
        header = schema.find("header")
        self.header = header if header is not None and self.has_members(header) else None

    @staticmethod
    def has_members(body):
        return any("value" not in field.attrib for field in fields_of(body))

    def paths(self, body, path):
        """Each value that the schema knows, by its path without indexes."""
        found = {path: Known()}
        for case in body.findall("case"):
            found |= self.paths(case, f"{path}.{plain(case.get('name'))}")
        for field in fields_of(body) if body.tag != "union" else []:
            inner = f"{path}.{plain(field.get('name'))}".rstrip(".")
            declared = self.types.get(field.get("type"))
            if declared is not None and declared.tag in ("record", "union"):
                found |= self.paths(declared, inner)
            found[inner] = Known("value" in field.attrib, count_of(field, body))
        return found

    def known_paths(self, sender):
        found = {}
        for packet in self.packets:
            if "both" in (sender, packet.get("from", "client")) or sender == packet.get(
                "from", "client"
            ):
                name = "." + plain(packet.get("name"))
                found |= self.paths(packet, name)
                found |= self.paths(self.header, name) if self.header is not None else {}
        return found

    def number_type(self, field):
        """Its name, such as "u16", and how many bits of it the wire has."""
        high, _, low = field.get("bits", "").partition("-")
        bits = int(high) - int(low or high) + 1 if high else None
        name = field.get("type") or f"u{max(8, 1 << (bits - 1).bit_length())}"
        name = self.types[name].get("type") if name in self.types else name
        name = "u64" if name == "guid" else name
        return name, 1 if name == "bool" else bits or int(name[1:])

    def visit_number(self, field):
        name, bits = self.number_type(field)
        if name[0] == "f":
            c_type = "float" if bits == 32 else "double"
            return (
                c_type,
                'if (is_filling) *m = (int16_t)draw() / 7.0; printf(" %s=%.20g", path, *m);',
            )
        is_signed = name[0] == "i"
        c_type = "bool"
        if name != "bool":
            c_type = f"{'' if is_signed else 'u'}int{1 << (int(name[1:]) - 1).bit_length()}_t"
        drawn = f"draw_number({'8' if 'size' in field.attrib else bits}, {int(is_signed)})"
        if field.get("type") in self.types:
            drawn = f"draw() % 4 ? draw() % 4 % {2 ** min(bits, 8)} : {drawn}"
        if "sets" in field.attrib:
            widths = self.schema.find("carried").get("one-of").split()
            drawn = f"(int[]){{{','.join(widths)}}}[draw() % {len(widths)}]"
        shown = '%lld", path, (long long)' if is_signed else '%llu", path, (unsigned long long)'
        code = f'if (is_filling) *m = {drawn}; printf(" %s={shown}*m);'
        code += ' printf(":");' * (field.get("type") in self.types)
        for value in self.types.get(field.get("type"), []):
            macro = f"{self.prefix}_{field.get('type')}_{value.get('name')}".upper()
            code += f' if (*m == {macro}) printf("{plain(value.get("name"))}");'
        return c_type, code

    def visit_element(self, field):
        """Its C type, and the statements that visit the one at `m`."""
        name = field.get("type")
        declared = self.types.get(name)
        if name is None or name in NUMBERS or (declared is not None and declared.tag == "enum"):
            return self.visit_number(field)
        if declared is None or declared.tag == "string":
            text = {} if declared is None else declared.attrib
            most = text.get("size", 9 if text.get("length") == "u8" else 265)
            return "tsm_string", f"visit_text(m, {most});"
        return f"{self.prefix}_{name}", f"visit_{self.prefix}_{name}(m);"

    def visit_field(self, stem, field, body):
        name = field.get("name")
        if "value" in field.attrib:
            return f'printf(" %s.{plain(name)}={int(field.get("value"), 0)}", path);'
        c_type, code = self.visit_element(field)

        def visit(pointer, index):
            return f'{{ {c_type} *m = {pointer}; size_t at = enter("{plain(name)}", {index}); {code} path[at] = 0; }}'

        count = count_of(field, body)
        if count and "count" in field.attrib:
            code = f"{{ {c_type} (*a)[{count}] = &v->{name}; for (size_t i = 0; i < {count}; i++) {visit('*a + i', 'i')} }}"
        elif not count:
            step = f"{stem}_{name}_next(&v->{name}, &item)"
            if field.get("type") == "u8" and "count" in field.attrib:
                step = f"i < v->{name}.count ? (item = v->{name}.items[i], TSM_OK) : TSM_END"
            code = f"""if (is_filling) {{
                v->{name}.count = draw_count();
                {c_type} *items = calloc(v->{name}.count, sizeof *items);
                v->{name}.items = items;
                for (size_t i = 0; i < v->{name}.count; i++) {visit("items + i", "i")}
            }} else for (size_t i = 0;; i++) {{
                {c_type} item;
                tsm_status status = {step};
                is_refused |= status > TSM_END;
                if (status != TSM_OK) break;
                {visit("&item", "i")}
            }}"""
        else:
            code = visit(f"&v->{name}", 0)
        if "if" in field.attrib or "optional" in field.attrib:
            code = f"if (is_filling) v->has_{name} = draw_presence(); if (v->has_{name}) {code}"
        return code

    def visitor(self, body, stem):
        fields = "\n".join(self.visit_field(stem, field, body) for field in fields_of(body))
        return f"static void visit_{stem}({stem} *v) {{\n{fields}\n}}\n"

    def union_visitor(self, union, stem):
        names = [case.get("name") for case in union]
        tags = [f"{stem}_{name}".upper() for name in names]
        code = "".join(self.visitor(case, f"{stem}_{case.get('name')}") for case in union)
        code += f"static void visit_{stem}({stem} *v) {{\n"
        code += f"if (is_filling) v->tag = (int[]){{{','.join(tags)}}}[draw() % {len(tags)}];\n"
        for name, tag in zip(names, tags):
            code += f"""if (v->tag == {tag}) {{ size_t at = enter("{plain(name)}", 0);
                printf(" %s=1", path); visit_{stem}_{name}(&v->as.{name}); path[at] = 0; }}\n"""
        return code + "}\n"

    def stream_functions(self):
        p = self.prefix
        write = read = ""
        for packet in sorted(self.packets, key=lambda packet: int(packet.get("id"))):
            name = packet.get("name")
            visit = f"""path[0] = 0; enter("{plain(name)}", 0); printf(" %s=1", path);
                visit_{p}_{name}(&packet.as.{name});"""
            arguments = "&out"
            if self.header is not None:
                visit += f" visit_{p}_header(&packet.header);"
                arguments += ", &packet.header"
            arguments += f", &packet.as.{name}" * self.has_members(packet)
            # What a packet sets must also be seen to start from its initial value.
            is_sent = "draw() % 2" if packet.find("field[@sets]") is not None else "1"
            write += f"""if (from & TSM_FROM_{packet.get("from", "client").upper()} && {is_sent}) {{
                memset(&packet, 0, sizeof packet); {visit}
                if ({p}_{name}_encode({arguments}) != TSM_OK) return false; }}\n"""
            read += f"if (packet.kind == {p.upper()}_PACKET_{name.upper()}) {{ {visit} }}\n"
        return f"""static bool write_{p}(size_t *size, tsm_direction from) {{
            tsm_writer out = {p}_make_writer(stream, sizeof stream);
            {p}_packet packet;
            {write}
            *size = tsm_written(&out);
            return true;
        }}
        static void read_{p}(size_t size, tsm_direction from) {{
            static uint8_t buffer[sizeof stream];
            tsm_reader reader = {p}_make_reader(buffer, sizeof buffer);
            reader.from = from;
            tsm_reader_feed(&reader, stream, size);
            {p}_packet packet;
            tsm_status status;
            while ((status = {p}_read_packet(&reader, &packet)) == TSM_OK) {{ {read} }}
            is_refused |= status != TSM_MORE;
        }}\n"""

    def batch_functions(self, headers):
        p = self.prefix
        write = ""
        for packet in self.packets:
            stem = f"{p}_{packet.get('name')}"
            parameters = re.search(rf"tsm_status {stem}_begin\((.*?)\)", headers, re.S)
            if not parameters:
                continue
            arguments = ", &header" * ("*header" in parameters[1])
            arguments += ", &start" * ("*value" in parameters[1])
            item = f"{p}_{packet[-1].get('type')}"
            value = ", &item" * (f"{item}_encode(tsm_writer *out)" not in headers)
            write += f"""{{ {p}_header header = {{0}};
                {stem} start = {{0}}; path[0] = 0; visit_{stem}(&start);
                start.{packet[-1].get("name")}.count = 0;
                if ({stem}_begin(&out{arguments}) != TSM_OK) return false;
                for (int misses = 0; misses < 20;) {{
                    {item} item = {{0}}; path[0] = 0; visit_{item}(&item);
                    misses += {item}_encode(&out{value}) != TSM_OK;
                }}
                {p}_end_packet(&out); }}\n"""
        return f"""static bool write_batches_{p}(size_t *size) {{
            tsm_writer out = {p}_make_writer(stream, sizeof stream);
            {write}
            *size = tsm_written(&out);
            return true;
        }}
        static void read_batches_{p}(size_t size) {{
            uint8_t buffer[{p.upper()}_BATCH_SIZE];
            tsm_reader reader = {p}_make_reader(buffer, sizeof buffer);
            {p}_packet packet;
            for (size_t i = 0; i < size; i++) {{
                tsm_reader_feed(&reader, stream + i, 1);
                for (tsm_status status; (status = {p}_read_packet(&reader, &packet)) != TSM_MORE;)
                    is_refused |= status == TSM_TOO_LARGE;
            }}
        }}\n"""

    def program(self, headers):
        p = self.prefix
        nested = {f"{p}_{n}": t for n, t in self.types.items() if t.tag in ("record", "union")}
        code = "".join(f"static void visit_{stem}({stem} *v);\n" for stem in nested)
        for stem, body in nested.items():
            code += (self.union_visitor if body.tag == "union" else self.visitor)(body, stem)
        if self.header is not None:
            code += self.visitor(self.header, f"{p}_header")
        for field in self.schema.iterfind("header//field[@role]"):
            c_type, name = self.visit_number(field)[0], field.get("name")
            code += f"static {c_type} *{p}_{name}_of({p}_header *v) {{ return &v->{name}; }}\n"
        code += "".join(
            self.visitor(packet, f"{p}_{packet.get('name')}") for packet in self.packets
        )
        return code + self.stream_functions() + self.batch_functions(headers)


def use_every_name(prefix, headers):
    """C that names each macro, type and variable of these headers, and each function by its type.

    The functions of the built-in `string` are left out: only the codecs call them."""
    uses = [
        f"(void)({macro});"
        for macro in re.findall(rf"^#define ({prefix.upper()}_\w+) +\S", headers, re.M)
    ]
    uses += [
        f"(void)sizeof({name});"
        for name in re.findall(rf"^(?:}}|typedef \w+) ({prefix}_\w+);", headers, re.M)
    ]
    uses += [
        f"(void)&{name};"
        for name in re.findall(rf"^extern .* \*?({prefix}_\w+)[\[;]", headers, re.M)
    ]
    function = rf"^(?:static inline |TSM_INLINE )?([a-z][\w ]+ \*?)({prefix}_(?!string_)\w+)(\((?:[^()]|\([^()]*\))*\))"
    for result, name, parameters in re.findall(function, headers, re.M):
        uses.append(f"{{ {result}(*f){parameters} = {name}; }}")
    return f"void use_{prefix}(void) {{\n" + "\n".join(uses) + "\n}\n"
