#!/usr/bin/python3
"""The report's figures and markup, without a browser."""

import json
import re
import resource
import signal
import statistics
import unittest
import xml.etree.ElementTree as ElementTree
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from streams import CAPTURES, QUEUE, Case, Stream

REAL_PROFILE = (CAPTURES / "real_profile_out.json").read_bytes()


def event(number, durations, unit="us", **children):
    clock = {"type": "Measurement", "raw": durations, "unit": unit}
    return {"type": "Event", f"Wall clock time_#{number}": clock, **children}


class Page(Case):
    def report(self, data, status=0):
        self.page = ElementTree.fromstring(
            self.tracesmith("report", "-", "-o", "-", data=data, status=status)
        )
        self.text = "".join(self.page.find("{*}body/{*}main").itertext())
        pieces = self.page.findall(".//{*}script[@type='application/json']")
        self.plot = json.loads("".join(piece.text for piece in pieces))

    def table(self, name):
        """The rows by their first cell, with the values by which they sort."""
        rows = self.page.findall(f".//*[@id='{name}']/{{*}}tbody/{{*}}tr")
        value = lambda cell: float(cell.get("data-value")) if cell.get("data-value") else cell.text
        return {"".join(row[0].itertext()): [value(cell) for cell in row[1:]] for row in rows}

    def test_statistics(self):
        stream = Stream()
        network = stream.network([("a", "CpuAcc"), ("b", "CpuAcc"), ("c", "GpuAcc")])
        for i in range(1, 101):
            stream.inference(network, i * 10**6, [(i * 37 % 101) ** 2, 3000, 1616])
        self.report(stream.bytes())
        squares = [i * i for i in range(1, 101)]
        whole = sum(squares) + 100 * (3000 + 1616)
        backend, *figures, share = self.table("workloads")["a"]
        middles = statistics.mean(squares), statistics.median(squares)
        self.assertEqual(
            (backend, figures), ("CpuAcc", [100, *middles, 95**2, 100**2, sum(squares)])
        )
        self.assertAlmostEqual(share, 100 * sum(squares) / whole)
        count, _, median, *_, total, _ = self.table("backends")["CpuAcc"]
        self.assertEqual((count, median, total), (200, 3000, sum(squares) + 300000))

    def test_a_real_capture(self):
        self.report((CAPTURES / "socket_exchange.client.bin").read_bytes())
        self.assertEqual(set(self.table("workloads")), {"input", "relu", "softmax", "output"})
        self.assertEqual(self.table("counters")["Inferences run"][-1], 2)
        # The mock backend's timestamps are 465 s away, and must not stretch the timeline.
        self.assertLess(self.plot["duration"], 2e8)
        self.assertEqual([c["lines"][0]["isTimed"] for c in self.plot["charts"]], [1] * 4 + [0] * 3)

    def test_overlapping_spans_take_lanes_and_unfinished_ones_no_row(self):
        stream = Stream()
        for start, end in [(0, 50), (20, 70), (50, 60)]:
            stream.span(start, end, QUEUE, type="job")
        stream.mark(stream.entity(type="hung"), "start_of_life", 30)
        self.report(stream.bytes())
        thread, queue = self.plot["tracks"]
        self.assertEqual(
            queue, {"name": "Queue 0", "lanes": [[0, 50, 0, 0, 50, 10, 0, 0], [20, 50, 0, 0]]}
        )
        self.assertEqual(thread["lanes"], [[30, 40, 3, 0]])
        self.assertEqual(list(self.table("spans")), ["job"])

    def test_spans_whose_ends_were_dropped_share_a_lane(self):
        stream = Stream()
        for start in range(0, 1000, 100):
            stream.mark(stream.entity(name="cut"), "start_of_life", start)
            stream.span(start + 10, start + 20, name="whole")
        stream.label("dropped 20 messages")
        self.report(stream.bytes())
        self.assertEqual([len(lane) // 4 for lane in self.plot["tracks"][0]["lanes"]], [10, 10])

    def test_many_names_are_joined(self):
        stream = Stream()
        for i in range(2500):
            stream.span(0, i + 1, name=f"é{i}" * 100)
        self.report(stream.bytes())
        self.assertEqual(
            (len(self.table("spans")), self.table("spans")["501 others"][1]), (2000, 501)
        )
        self.assertEqual(len(self.plot["groups"]), 2500)

    def test_text_stays_text(self):
        name = "</script>]]><b>&amp;\"'\\"
        stream = Stream(process=name)
        stream.directory(name, [(5, 1, name, name, False, 1)])
        stream.samples(1, {5: 1})
        stream.span(0, 5, name=name, backendId=name, size=name)
        self.report(stream.bytes())
        self.assertEqual(
            [list(self.table(t)) for t in ("spans", "backends", "counters")], [[name]] * 3
        )
        self.assertEqual(
            (self.plot["groups"][0][0], self.plot["notes"][1]), (name, f"size: {name}")
        )

    def test_a_damaged_capture_shows_what_precedes(self):
        self.report((CAPTURES / "file_multilayer.client.bin").read_bytes()[:14000], status=1)
        self.assertIn("The capture is damaged at byte offset", self.text)
        self.assertEqual(len(self.table("workloads")), 15)

    def test_the_real_profile(self):
        self.report(REAL_PROFILE)
        self.assertEqual(self.table("spans")["inference_measurements_#1"][:3:2], [3, 12999])
        self.assertEqual(
            self.table("workloads")["RefSoftmaxWorkload_Execute_#10"][:2], ["CpuRef", 3]
        )
        self.assertEqual(self.plot["duration"], 467083658978 - 467059384804)
        self.assertEqual(len(self.plot["tracks"][0]["lanes"]), 4)

    def test_a_profile_as_people_save_it(self):
        plain = self.tracesmith("report", "-", "-o", "-", data=REAL_PROFILE)
        for encoding in ("utf-8-sig", "utf-16"):
            data = ("\n" + REAL_PROFILE.decode()).replace("\n", "\r\n").encode(encoding)
            self.assertEqual(self.tracesmith("report", "-", "-o", "-", data=data), plain)
        data = REAL_PROFILE.replace(b'"Event"', b'"event"').replace(b'"Measurement"', b"null")
        self.assertEqual(self.tracesmith("report", "-", "-o", "-", data=data), plain)

    def test_a_profile_within_a_log(self):
        plain = self.tracesmith("report", "-", "-o", "-", data=REAL_PROFILE)
        before = b'\x1b[32mInfo: {caf\xe9} "ArmNN": v22, {"ArmNN"}\nProfile: '
        after = b"Info: shutdown took 0.1 ms }\n"
        earlier = re.sub(rb",\n\t+[\d.]+(?=\n\t+\])", b"", REAL_PROFILE)  # before the last inference
        self.assertEqual(
            self.tracesmith("report", "-", "-o", "-", data=before + REAL_PROFILE + after), plain
        )
        self.report(earlier + after + REAL_PROFILE)
        self.assertIn("Inferences3", self.text)
        self.report(REAL_PROFILE + after + REAL_PROFILE.replace(b"\t467", b"\t468"))
        self.assertIn("Inferences6", self.text)

    def test_a_profile_with_the_numbers_of_a_locale(self):
        plain = self.tracesmith("report", "-", "-o", "-", data=REAL_PROFILE)
        for group, point in (",.", ".,", "\u202f,", "'.", ("", ",")):
            marks = str.maketrans({",": group, ".": point})
            localise = lambda number: f"{float(number[0]):,.6f}".translate(marks)
            data = re.sub(r"\d+\.\d{6}", localise, REAL_PROFILE.decode()).encode()
            self.assertEqual(self.tracesmith("report", "-", "-o", "-", data=data), plain)

    def test_a_profile_without_start_times(self):
        workloads = {"NeonA_#5": event(5, [2, 2.5]), "ClB_#9": event(9, [0.001, 0.002], "ms")}
        top = event(1, [4, 5], **{"GUID": "7", "Execute_#2": event(2, [3.5, 5], **workloads)})
        self.report(json.dumps({"ArmNN": {"inference_measurements_#1": top}}).encode())
        totals = {name: row[-2] for name, row in self.table("backends").items()}
        self.assertEqual(totals, {"CpuAcc": 4500, "GpuAcc": 3000})
        self.assertIn("no usable start times", self.text)
        self.assertEqual(self.plot["tracks"][0]["lanes"][2][::4], [0, 2000, 2000, 2500])

    def test_our_own_profile_gives_the_same_times(self):
        data = (CAPTURES / "file_multilayer.client.bin").read_bytes()
        self.report(data)
        direct = self.table("backends")
        self.report(self.tracesmith("decode", "-", "-f", "profile", data=data))
        self.assertEqual(self.table("backends"), direct)

    def test_bad_input_leaves_an_earlier_report(self):
        self.tracesmith("report", "-", "-o", "page.xhtml", data=REAL_PROFILE)
        earlier = Path("page.xhtml").read_bytes()
        for data, message in [
            (b"", "neither Arm NN's packets nor its profiler JSON"),
            (b'{"ArmNN":\n {"a": oops}}', "standard input:2:8: error"),
            (b"[1]", 'no object "ArmNN"'),
            (REAL_PROFILE[:3000], "the profile is cut short"),
            (b'{"ArmNN":' + b'{"a":' * 100000, "nested deeper than the limit of 1000"),
            (b'{"ArmNN":{"a":[' + b"0," * (1 << 24), "more values than the limit"),
            (REAL_PROFILE.replace(b'"us"', b'"s"'), "must be ns, us or ms"),
            (REAL_PROFILE.replace(b"12.999000", b"-1"), "must be a list of times"),
        ]:
            self.tracesmith("report", "-", "-o", "page.xhtml", data=data, status=1)
            self.assertIn(message, self.errors)
        self.assertEqual(Path("page.xhtml").read_bytes(), earlier)

    def test_only_a_report_is_replaced_unasked(self):
        Path("profile.json").write_bytes(REAL_PROFILE)
        self.tracesmith("report", "profile.json", "-o", "profile.json", status=2)
        self.assertEqual(Path("profile.json").read_bytes(), REAL_PROFILE)
        for _ in range(2):
            self.tracesmith("report", self.folder / "profile.json", "-o", "new/page.xhtml")
        self.assertNotIn(str(self.folder), Path("new/page.xhtml").read_text())


class Mishaps(Case):
    COMMAND = ("report", CAPTURES / "file_multilayer.client.bin", "-o", "page.xhtml")

    def setUp(self):
        super().setUp()
        self.tracesmith("report", "-", "-o", "page.xhtml", data=REAL_PROFILE)
        self.earlier = Path("page.xhtml").read_bytes()

    def write_at_most_a_part(self, action, status):
        def limit():
            signal.signal(signal.SIGXFSZ, action)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

        self.tracesmith(*self.COMMAND, status=status, preexec_fn=limit)
        self.assertEqual(Path("page.xhtml").read_bytes(), self.earlier)

    def test_a_full_disk(self):
        self.write_at_most_a_part(signal.SIG_IGN, status=2)
        self.assertIn("cannot write 'page.xhtml'", self.errors)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["page.xhtml"])

    def test_a_kill_while_writing(self):
        self.write_at_most_a_part(signal.SIG_DFL, status=-signal.SIGXFSZ)
        self.tracesmith(*self.COMMAND)
        self.assertEqual(Path("page.xhtml").read_bytes(), self.tracesmith(*self.COMMAND[:-1], "-"))

    def test_an_unwritable_folder(self):
        self.fail_in_read_only_folder(*self.COMMAND)
        self.assertEqual(Path("page.xhtml").read_bytes(), self.earlier)

    def test_several_runs_at_once(self):
        Path("page.xhtml").unlink()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: self.tracesmith(*self.COMMAND), range(4)))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["page.xhtml"])
        self.assertEqual(Path("page.xhtml").read_bytes(), self.tracesmith(*self.COMMAND[:-1], "-"))


if __name__ == "__main__":
    unittest.main()
