<?xml version="1.0" encoding="UTF-8"?>
<schema name="gpu" version="1.0.0" doc="A second schema, with every kind of counter.">
  <import href="armnn/pipe.xml"/>
  <import href="soc.xml"/>
  <label name="draw"/>
  <label name="job" doc="The NPU's schema has it too."/>
  <device name="shader" title="Shader array" cores="2"/>
  <counter-set name="pmu" count="1"/>
  <category name="GpuDriver">
    <counter name="faults" device="shader" set="pmu" doc="Page faults."/>
    <counter name="memory" class="absolute" multiplier="0.5" units="bytes" doc="In use."/>
  </category>
  <backend name="lanes">
    <category name="GpuLanes">
      <counter name="busy" cores="2500" doc="More samples than one packet holds."/>
    </category>
  </backend>
  <backend name="bus">
    <category name="GpuBus">
      <counter name="reads" device="fabric" doc="On a device of another schema."/>
    </category>
  </backend>
</schema>
