#!/usr/bin/python3
"""Arm NN 20.02 and 20.08 both announce version 1.0.0, yet cannot talk to each other."""

from support import SOURCE_DIR, class_of, review

BOTH = "wire-breaking: old, new"
EXPECTED = {
    # An empty metadata string had the offset 0.
    **{
        ("field-presence-changed", f"stream_metadata.{name}"): "wire-breaking: new"
        for name in ("info", "hw_version", "sw_version", "process_name")
    },
    # Every offset of the counter directory had another base.
    **{
        ("offset-base-changed", subject): BOTH
        for subject in (
            "counter_directory.device_table",
            "counter_directory.counter_set_table",
            "counter_directory.category_table",
            "counter_directory.devices",
            "counter_directory.counter_sets",
            "counter_directory.categories",
            "device.name",
            "counter_set.name",
            "counter.name",
            "counter.description",
            "counter.units",
            "category.counter_table",
            "category.name",
            "category.counters",
        )
    },
    # A category had an extra first word.
    ("field-removed", "category.device"): BOTH,
    ("field-removed", "category.counter_set"): BOTH,
    # A timeline packet held one message, and the timeline could not be switched.
    ("field-count-changed", "timeline_messages.messages"): "wire-breaking: old",
    ("packet-added", "activate_timeline"): "compatible",
    ("packet-added", "deactivate_timeline"): "compatible",
    # Messages were shorter, and thread ids longer.
    ("field-added", "message.event_class.name_guid"): BOTH,
    ("field-added", "message.relationship.attribute"): BOTH,
    ("carried-initial-changed", "thread_id_bytes"): BOTH,
    ("constant-changed", "message_directory"): "meaning-changing",
    # Five labels were missing, two of which name the event classes.
    **{
        ("label-added", name): "compatible"
        for name in ("child", "execution_of", "process_id", "start_of_life", "end_of_life")
    },
    ("event-class-relabelled", "start_of_life"): "meaning-changing",
    ("event-class-relabelled", "end_of_life"): "meaning-changing",
    ("label-removed", "unnamed"): "source-breaking",
}

report = review(
    SOURCE_DIR / "tests/review/fixtures/armnn-20.02.xml", SOURCE_DIR / "schema/armnn/pipe.xml"
)
# The test schema has no documentation, and no `declares`, which decides the client that it gets.
BESIDE_THE_POINT = ("doc-changed", "declares-changed", "c-name-removed")
found = {
    (finding["rule"], finding["subject"]): class_of(finding)
    for finding in report["findings"]
    if finding["rule"] not in BESIDE_THE_POINT
}
assert found == EXPECTED, sorted(found.items() ^ EXPECTED.items())
assert report["versions"] == [
    dict(schema="armnn", old="1.0.0", new="1.0.0", step="major", needed="2.0.0", given=False)
]
assert not report["passed"]
