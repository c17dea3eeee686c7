<?xml version="1.0" encoding="UTF-8"?>
<schema name="mock" version="1.0.0" doc="The backend that Arm NN's own tests use.">
  <import href="armnn/pipe.xml"/>
  <backend name="fake">
    <category name="MockCounters">
      <counter name="one" title="Mock Counter One" doc="Some notional counter"/>
      <counter name="two" title="Mock Counter Two" doc="Another notional counter"/>
      <counter name="many" title="Mock MultiCore Counter" cores="4" units="microseconds"
               doc="A dummy four core counter"/>
    </category>
  </backend>
</schema>
