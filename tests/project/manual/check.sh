# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
cp "$examples"/{npu/npu.xml,telemetry/telemetry.xml} .
tracesmith gen npu.xml -o out/src --stubs src

wrong_order() {
    tracesmith gen telemetry.xml -o out
    sed -i 's/be32(at, value->start)/le32(at, value->start)/' out/rover_codec.c
    shows 1 tracesmith check telemetry.xml out
}

changed_counters() {
    sed -i 's|<counter name="queued"|<counter name="stalls" doc="Stalls."/>& cores="2"|' npu.xml
    tracesmith gen npu.xml -o out/src --stubs src
    test_console
}

record() {
    echo "<schema name=\"dma\" version=\"1.0.0\">$(<"$block")</schema>" >dma.xml
    tracesmith gen dma.xml -o dma
}

bound_struct() {
    echo '#include <stdint.h>' | cat - "$block" >dma.h
    expect_status 0 tracesmith check dma.xml dma dma.h
    expect_status 1 tracesmith check dma.xml dma dma.h --no-host --target powerpc-linux-gnu
}
