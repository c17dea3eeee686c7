#!/usr/bin/python3
"""`decode` as trace and as profile: the spans that the timeline's graph describes."""

import re
import unittest

from streams import CAPTURES, EXECUTION, QUEUE, Case, Stream


def read_as_pyarmnn(profile):
    """Follows the rules of pyarmnn's strictest reader: the inference's times, and each workload's."""

    def wall_clock(event):
        (times,) = (value for key, value in event.items() if key.startswith("Wall clock time_#"))
        assert (times["type"], times["unit"]) == ("Measurement", "us")
        return times["raw"]

    def backend(key):
        clues = {"ref": "CpuRef", "neon": "CpuAcc", "cl": "GpuAcc", "ethos": "EthosNAcc"}
        return next((name for clue, name in clues.items() if clue in key.lower()), "Unknown")

    execute = profile["ArmNN"]["inference_measurements_#1"]["Execute_#2"]
    events = {k: v for k, v in execute.items() if k != "type" and v["type"] == "Event"}
    return wall_clock(execute), {k: (backend(k), wall_clock(v)) for k, v in events.items()}


class Profile(Case):
    def test_a_real_capture_has_the_times_of_its_events(self):
        data = (CAPTURES / "file_multilayer.client.bin").read_bytes()
        profile = self.decode(data, "profile")
        inference, workloads = read_as_pyarmnn(profile)
        self.assertEqual((len(inference), len(workloads)), (3, 15))
        self.assertEqual({(b, len(times)) for b, times in workloads.values()}, {("CpuRef", 3)})

        # After the network's start come those of the inference and of each workload in turn.
        times = [
            line["timestamp"] for line in self.decode(data, "jsonl") if line["type"] == "event"
        ]
        self.assertEqual(inference[0], (times[32] - times[1]) / 1000)
        self.assertEqual(workloads["Ref_relu_left_Execute_#5"][1][0], (times[7] - times[6]) / 1000)
        top = profile["ArmNN"]["inference_measurements_#1"]
        self.assertEqual(top["Wall clock time (Start)_#1"]["raw"][0], times[1] / 1000)
        self.assertEqual(top["Wall clock time (Stop)_#1"]["raw"][0], times[32] / 1000)

    def test_the_text_is_laid_out_as_arm_nns(self):
        def shape(text):
            return [re.sub(r"\d+\.\d{6}", "TIME", line) for line in text.splitlines(keepends=True)]

        ours = self.tracesmith("decode", CAPTURES / "file_multilayer.client.bin", "-f", "profile")
        ours, real = shape(ours.decode()), shape((CAPTURES / "real_profile_out.json").read_text())
        # Both have three inferences, and part where the first child event is named.
        self.assertEqual(ours[:31], real[:31])
        self.assertEqual(ours[-6:], real[-6:])

    def test_late_activation_still_tells_the_layers_apart(self):
        profile = self.decode((CAPTURES / "socket_exchange.client.bin").read_bytes(), "profile")
        names = [key.split("_")[1] for key in read_as_pyarmnn(profile)[1]]
        self.assertEqual(names, ["input", "relu", "softmax", "output"])

    def test_names_do_not_mislead_the_guess_of_a_backend(self):
        stream = Stream()
        backends = ["CpuRef", "CpuAcc", "GpuAcc", "EthosNAcc", "Oracle"]
        network = stream.network([('Prefix "neon" class ethos', backend) for backend in backends])
        stream.inference(network, 0, [1000] * 5)
        workloads = read_as_pyarmnn(self.decode(stream.bytes(), "profile"))[1]
        self.assertEqual([guess for guess, _ in workloads.values()], backends[:4] + ["Unknown"])

    def test_networks_stay_apart(self):
        stream = Stream()
        first, second = stream.network([("a", "CpuRef")] * 2), stream.network([("b", "CpuRef")])
        for i in range(1, 1201):
            stream.inference(first, i * 10**7, [i * 1000, 500])
            stream.inference(second, i * 10**7, [7000], thread=2)
        profile = self.decode(stream.bytes(), "profile")
        self.assertEqual(
            [times for _, times in read_as_pyarmnn(profile)[1].values()],
            [list(range(1, 1201)), [0.5] * 1200],
        )
        self.assertIn(
            "Ref_b_Execute_#7", profile["ArmNN"]["inference_measurements_#5"]["Execute_#6"]
        )

    def test_any_child_of_an_inference_is_a_workload(self):
        stream = Stream()
        for start in (0, 100000):
            inference = stream.span(start, start + 9000, type="inference")
            for queue, name in enumerate(["conv", "conv", "pool"], 1):
                facts = dict(parent=inference, name=name, type="job", backendId="NPU")
                stream.span(start, start + 1000 * queue, QUEUE + queue, **facts)
        self.assertEqual(
            {
                key: times
                for key, (_, times) in read_as_pyarmnn(self.decode(stream.bytes(), "profile"))[
                    1
                ].items()
            },
            {
                "NPU_conv_Execute_#3": [1, 1],
                "NPU_conv_Execute_#4": [2, 2],
                "NPU_pool_Execute_#5": [3, 3],
            },
        )

    def test_no_inferences(self):
        profile = self.decode(Stream().bytes(), "profile")
        self.assertEqual(profile, {"ArmNN": {"inference_measurements_#1": {"type": "Event"}}})
        self.assertIn("no finished inference", self.errors)


class Trace(Case):
    def events(self, stream, phases="XBbeIC"):
        events = self.decode(stream.bytes(), "trace")["traceEvents"]
        return [event for event in events if event["ph"] in phases]

    def outline(self, stream):
        return [(e["ph"], e["name"], e["ts"], e.get("dur")) for e in self.events(stream)]

    def test_a_real_capture(self):
        trace = self.decode((CAPTURES / "file_minimal.client.bin").read_bytes(), "trace")
        spans = [(e["ph"], e["name"]) for e in trace["traceEvents"] if e["ph"] != "M"]
        finished = [("X", name) for name in ("input", "relu", "output", "inference")]
        self.assertEqual(spans, finished + [("B", "network")])

    def test_messages_may_come_in_any_order(self):
        stream = Stream()
        entity = stream.entity()
        stream.mark(entity, "end_of_life", 5500, thread=2)
        start_class = stream.event_class("start_of_life")
        stream.link(EXECUTION, entity, stream.last_guid + 3, start_class)
        stream.event(9000, 1)
        stream.event(1000, 1)
        stream.tag(entity, "name", "late")
        stream.tag(entity, "size", "64")
        self.assertEqual(self.outline(stream), [("X", "late", 1, 4.5), ("I", "event", 9, None)])
        span = self.events(stream)[0]
        self.assertEqual((span["tid"], span["args"]["size"]), (1, "64"))

    def test_spans_that_do_not_nest_get_a_track_of_their_own(self):
        stream = Stream()
        for name, start, end in [("in", 2, 3), ("out", 1, 5), ("across", 4, 7), ("next", 5, 9)]:
            stream.span(start * 1000, end * 1000, QUEUE + 3, name=name)
        self.assertEqual(
            [event[:3] for event in self.outline(stream)],
            [
                ("X", "in", 2),
                ("X", "out", 1),
                ("b", "across", 4),
                ("e", "across", 7),
                ("X", "next", 5),
            ],
        )
        self.assertEqual(self.events(stream, "M")[0]["args"]["name"], "Queue 3")

    def test_marks_and_counters(self):
        stream = Stream()
        stream.directory("NPU", [(5, 2, "Cycles", "cycles", False, -2.5)])
        stream.samples(3000, {6: 4, 99: 1})
        stream.mark(stream.entity(name="job 1"), "stall", 4000)
        self.assertEqual(
            [
                (event["name"], event["ts"], *event["args"].values())[:3]
                for event in self.events(stream)
            ],
            [("NPU/Cycles:1", 3, -10), ("Unlisted/uid 99", 3, 1), ("stall", 4, "job 1")],
        )

    def test_names_outlast_the_slices_that_are_held_back(self):
        stream = Stream()
        network = stream.network([("rare", "CpuRef")])
        stream.inference(network, 0, [10])
        start = len(stream.bytes())
        for i in range(1000):
            stream.span(100 + i, 101 + i)
        stream.data += stream.bytes()[start:] * 139
        stream.inference(network, 9000, [10])
        text = self.tracesmith("decode", "-", "-f", "trace", data=stream.bytes())
        self.assertEqual(
            (text.count(b'"rare"'), text.count(b'"ph":"X"') + text.count(b'"ph":"b"')), (2, 140004)
        )


if __name__ == "__main__":
    unittest.main()
