"""Reads a client's stream as strictly as gator does, with no code of Tracesmith's.

Whatever would make gator hang up is an assertion here. gator passes the timeline on unread, so
that is held to what Arm NN's own writer keeps to.
"""

import re
import struct
from dataclasses import dataclass

NAMES = {
    0x00000000: "metadata",
    0x00020000: "directory",
    0x00040000: "selection",
    0x04000000: "timeline_directory",
    0x04010000: "timeline",
    0x0C000000: "capture",
}


@dataclass
class Packet:
    kind: str
    raw: bytes
    value: object


def words(body, at, count=1):
    return struct.unpack_from(f"<{count}I", body, at)


def swtrace(body, at):
    """Returns a string and where it ends."""
    (size,) = words(body, at)
    end = at + 4 + (size + 3) // 4 * 4
    assert size > 0 and end <= len(body) and not any(body[at + 3 + size : end])
    return body[at + 4 : at + 3 + size].decode("ascii"), end


def metadata(body):
    magic, version, most, pid, *offsets = words(body, 0, 9)
    assert magic == 0x45495434 and version >> 22 == 1 and min(offsets) >= 40
    texts = [body[at : body.index(0, at)].decode("ascii") for at in offsets[:4]]
    count = words(body, offsets[4])[0] >> 16
    table = words(body, offsets[4] + 4, 2 * count)
    assert count > 0 and all(version >> 22 == 1 for version in table[1::2])
    return {"most": most, "pid": pid, "name": texts[3]}


def records(body, count_word, table):
    return [table + offset for offset in words(body, table, count_word >> 16)]


def groups(body, count_word, table):
    found = {}
    for at in records(body, count_word, table):
        word, name = words(body, at, 2)
        assert word >> 16 not in found and word >> 16 > 0
        found[word >> 16] = (swtrace(body, at + name)[0], word & 0xFFFF)
    return found


def counter(body, at, devices, sets):
    uids, owners, kinds, multiplier, *texts = struct.unpack_from("<IIId3I", body, at)
    device, counter_set = owners >> 16, owners & 0xFFFF
    assert (not device or device in devices) and (not counter_set or counter_set in sets)
    assert uids & 0xFFFF <= uids >> 16 and not kinds & ~0x10001 and multiplier != 0
    name, description, units = (swtrace(body, at + to)[0] if to else None for to in texts)
    assert name and description
    return {
        "uids": range(uids & 0xFFFF, (uids >> 16) + 1),
        "name": name,
        "device": devices.get(device),
        "set": sets.get(counter_set),
        "is_absolute": kinds >> 16 == 1,
        "multiplier": multiplier,
        "units": units,
    }


def directory(body):
    """Returns each category's counters."""
    head = words(body, 0, 6)
    devices, sets, categories = groups(body, *head[:2]), groups(body, *head[2:4]), {}
    for at in records(body, *head[4:]):
        count, table, name = words(body, at, 3)
        name = swtrace(body, at + name)[0]
        assert re.fullmatch(r"\w+", name) and name not in categories
        places = records(body, count, at + table)
        categories[name] = [counter(body, place, devices, sets) for place in places]
    uids = all_uids(categories)
    assert len(uids) == len(set(uids)), "counters' uids overlap"
    return categories


def all_uids(categories):
    return [uid for counters in categories.values() for one in counters for uid in one["uids"]]


def selection(body):
    assert len(body) >= 4 and len(body) % 2 == 0
    return words(body, 0)[0], [uid for (uid,) in struct.iter_unpack("<H", body[4:])]


def capture(body):
    assert len(body) >= 8 and (len(body) - 8) % 6 == 0
    pairs = list(struct.iter_unpack("<HI", body[8:]))
    assert len(dict(pairs)) == len(pairs), "gator would drop a repeated uid"
    return struct.unpack_from("<Q", body)[0], dict(pairs)


LAYOUTS = {
    1: ("entity", struct.Struct("<Q")),  # guid
    2: ("event_class", struct.Struct("<QQ")),  # guid, name
    3: ("link", struct.Struct("<IQQQQ")),  # kind, guid, head, tail, attribute
    4: ("event", struct.Struct("<QIQ")),  # timestamp, thread, guid
}


def timeline(body):
    assert len(body) <= 4088
    messages, at = [], 0
    while at < len(body):
        (tag,) = words(body, at)
        if tag == 0:
            text, end = swtrace(body, at + 12)
            messages.append(("label", struct.unpack_from("<Q", body, at + 4)[0], text))
        else:
            name, layout = LAYOUTS[tag]
            messages.append((name, *layout.unpack_from(body, at + 4)))
            end = at + 4 + layout.size
        at = end
    return messages


def timeline_directory(body):
    assert len(body) == 443


class Stream:
    """The whole packets of a stream that arrives in pieces."""

    def __init__(self, data=b""):
        self.data = bytearray()
        self.packets = []
        self._at = 0
        self._uids = None
        self.feed(data)

    def feed(self, data):
        self.data += data
        while self._at + 8 <= len(self.data):
            word, size = words(self.data, self._at, 2)
            raw = bytes(self.data[self._at : self._at + 8 + size])
            if len(raw) < 8 + size:
                return
            self._at += len(raw)
            self._add(Packet(NAMES[word], raw, globals()[NAMES[word]](raw[8:])))

    def _add(self, packet):
        self.packets.append(packet)
        assert self.packets[0].kind == "metadata"
        assert len(packet.raw) <= self.packets[0].value["most"]
        if packet.kind == "directory":
            self._uids = set(all_uids(packet.value))
        assert packet.kind == "metadata" or self._uids, "a packet precedes the directory"
        if packet.kind in ("selection", "capture"):
            assert self._uids.issuperset(packet.value[1])

    def finish(self):
        assert self._at == len(self.data), "the stream is torn"
        return self

    def values(self, kind):
        return [packet.value for packet in self.packets if packet.kind == kind]

    def messages(self, kind=None):
        found = (message for batch in self.values("timeline") for message in batch)
        return [message for message in found if kind in (None, message[0])]

    def labels(self):
        return [text for _, _, text in self.messages("label")]

    def reported_drops(self):
        matches = (re.fullmatch(r"dropped (\d+) messages", text) for text in self.labels())
        return [int(match[1]) for match in matches if match]
