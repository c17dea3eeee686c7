#!/usr/bin/env bash
# Runs ./lttng without a session and with one. The caller gives it namespaces of its own, so that
# its daemon meets no other and ends with it.
set -euo pipefail
mount -t tmpfs none /run
mount -t tmpfs none /dev/shm
export LTTNG_HOME=$PWD
./lttng
{
    lttng-sessiond --daemonize --no-kernel --group=root
    lttng create bench --output="$PWD/trace"
    lttng enable-channel --userspace --subbuf-size=1M --num-subbuf=16 events
    lttng enable-event --userspace --channel=events bench:event
    lttng start
} >&2
./lttng
lttng destroy >&2
