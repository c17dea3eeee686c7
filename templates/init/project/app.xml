<?xml version="1.0" encoding="UTF-8"?>
<schema name="app" version="1.0.0" doc="What this program records about itself.">
  <import href="armnn/pipe.xml"/>

  <label name="search" doc="The whole search for primes."/>
  <label name="batch" doc="One range of numbers."/>
  <event-class name="halfway" doc="Half of the batches are done."/>

  <backend name="worker" doc="Reads the search's progress.">
    <category name="Search">
      <counter name="tested" title="Numbers tested" units="numbers" doc="Numbers that were tried."/>
      <counter name="primes" title="Primes so far" class="absolute" doc="Primes that were found."/>
    </category>
  </backend>
</schema>
