<?xml version="1.0" encoding="UTF-8"?>
<schema name="armnn" version="1.0.0" byte-order="little" guid-hash="libstdc++64">
  <doc>
    Arm NN's external profiling protocol, as releases 20.08 to 21.08 speak it.

    The *client* is the profiled program. The *server* collects the data; usually it is gator, the
    daemon of Arm Streamline. A stream is packets back to back, and nothing is aligned.
  </doc>

  <!-- Labels and event classes, in the order in which a client declares them. -->

  <label name="name" doc="Marks the label that names an entity."/>
  <label name="type" doc="Marks the label that says what kind of thing an entity is."/>
  <label name="index" doc="Marks the label that gives a position. The runtime never uses it."/>
  <label name="backend_id" text="backendId" doc="Marks the label that names a workload's backend."/>
  <label name="child" doc="Marks the link from a parent to its child."/>
  <label name="execution_of" doc="Marks the link from a thing to one run of it."/>
  <label name="process_id" text="processId" doc="Marks the label that holds a process id."/>
  <label name="layer" doc="The type of a layer of a network."/>
  <label name="workload" doc="The type of the work that a backend does for a layer."/>
  <label name="network" doc="The type of a loaded network."/>
  <label name="connection" doc="Marks the link from a layer to one that it feeds."/>
  <label name="inference" doc="The type of one run of a network."/>
  <label name="workload_execution" doc="The type of one run of a workload."/>
  <event-class name="start_of_life" key="ARMNN_PROFILING_SOL" doc="An entity begins."/>
  <event-class name="end_of_life" key="ARMNN_PROFILING_EOL" doc="An entity ends."/>

  <category name="ArmNN_Runtime" doc="What every client counts.">
    <counter name="network_loads" title="Network loads" units="networks"
             doc="The number of networks loaded at runtime"/>
    <counter name="network_unloads" title="Network unloads" units="networks"
             doc="The number of networks unloaded at runtime"/>
    <counter name="backends_registered" title="Backends registered" units="backends"
             doc="The number of registered backends"/>
    <counter name="backends_unregistered" title="Backends unregistered" units="backends"
             doc="The number of unregistered backends"/>
    <counter name="inferences_run" title="Inferences run" units="inferences"
             doc="The number of inferences run"/>
  </category>

  <!-- Framing and strings. -->

  <header packet-size="4096" doc="Starts every packet.">
    <bits type="u32" doc="In the timeline family, bits 7-0 are a stream id that is always 0.">
      <field name="family" bits="31-26" role="id" doc="0 control, 1 timeline, 3 counters."/>
      <field name="id" bits="25-16" role="id"
             doc="In families 1 and 3, eight times a class plus a type."/>
    </bits>
    <field name="length" type="u32" role="body-length" units="bytes">
      <doc>
        The size of the body. The timeline family keeps bit 24 to announce a sequence number, but
        no writer sets it, and readers take the whole word as the length.
      </doc>
    </field>
  </header>

  <string name="c_string" terminated="true" charset="ascii" doc="Used in the metadata only."/>
  <string name="text" length="u32" terminated="true" pad="4" charset="ascii"
          doc="An SWTrace string of any ASCII characters."/>
  <string name="identifier" length="u32" terminated="true" pad="4" charset="A-Za-z0-9_"
          doc="An SWTrace string of letters, digits and underscores."/>
  <string name="type_letters" length="u32" terminated="true" pad="4" charset="@tiIlLFps"
          doc="An SWTrace string with one letter for each argument of a message."/>

  <!-- The control family. -->

  <record name="version" doc="A version in one word.">
    <bits type="u32">
      <field name="major" bits="31-22" doc="Raised when old readers break."/>
      <field name="minor" bits="21-12" doc="Raised by additions."/>
      <field name="patch" bits="11-0" doc="Raised by other changes."/>
    </bits>
  </record>

  <record name="packet_version" doc="The version of one kind of packet.">
    <bits type="u32" doc="The first word of that packet's header.">
      <field name="family" bits="31-26" doc="The packet's family."/>
      <field name="id" bits="25-16" doc="The packet's id within the family."/>
    </bits>
    <field name="version" type="version" doc="Its version."/>
  </record>

  <record name="version_table" doc="The packets that a client knows.">
    <bits type="u32"><field name="entry_count" bits="31-16"/></bits>
    <field name="entries" type="packet_version" count="entry_count" doc="One for each packet."/>
  </record>

  <packet name="stream_metadata" id="0,0" from="client">
    <doc>
      Opens the stream: says who the client is and which byte order both sides use.

      A client repeats it every second until it is acknowledged.
    </doc>
    <field name="magic" type="u32" value="0x45495434" role="byte-order"
           doc="Reads backwards in a big-endian stream."/>
    <field name="version" type="version" doc="The version of this packet."/>
    <field name="max_data_length" type="u32" units="bytes"
           doc="The largest packet that the client sends, header included."/>
    <field name="pid" type="u32" doc="The client's process id."/>
    <field name="info_offset" type="u32"/>
    <field name="hw_version_offset" type="u32"/>
    <field name="sw_version_offset" type="u32"/>
    <field name="process_name_offset" type="u32"/>
    <field name="packet_versions_offset" type="u32"/>
    <reserved bytes="4"/>
    <field name="info" type="c_string" at="info_offset" doc="Arm NN writes `ArmNN`."/>
    <field name="hw_version" type="c_string" at="hw_version_offset" doc="Often empty."/>
    <field name="sw_version" type="c_string" at="sw_version_offset" doc="Such as `Armnn 22.0`."/>
    <field name="process_name" type="c_string" at="process_name_offset" doc="The program's name."/>
    <field name="packet_versions" type="version_table" at="packet_versions_offset"
           doc="The packets that the client knows."/>
  </packet>

  <packet name="connection_ack" id="0,1" from="server"
          doc="Accepts the metadata. The client answers with its counter directory."/>

  <enum name="counter_class" type="u16" doc="What a sample stands for.">
    <value name="delta" value="0" doc="The change since the previous sample."/>
    <value name="absolute" value="1" doc="The level at that moment."/>
  </enum>

  <enum name="interpolation" type="u16" doc="How a chart joins two samples.">
    <value name="linear" value="0" doc="With a straight line."/>
    <value name="step" value="1" doc="By holding the earlier one."/>
  </enum>

  <record name="device" doc="Hardware that counters belong to.">
    <bits type="u32">
      <field name="uid" bits="31-16" doc="From 1, in one sequence with the counter sets."/>
      <field name="cores" bits="15-0" doc="May be 0."/>
    </bits>
    <field name="name_offset" type="u32"/>
    <field name="name" type="text" at="name_offset" doc="Unique among devices."/>
  </record>

  <record name="counter_set" doc="Counters that compete for the same hardware.">
    <bits type="u32">
      <field name="uid" bits="31-16" doc="From 1, in one sequence with the devices."/>
      <field name="count" bits="15-0" doc="How many members can be on at once."/>
    </bits>
    <field name="name_offset" type="u32"/>
    <field name="name" type="identifier" at="name_offset" doc="Unique among counter sets."/>
  </record>

  <record name="counter" doc="One counter, on all of its cores.">
    <bits type="u32">
      <field name="max_uid" bits="31-16" doc="The uid of its last core."/>
      <field name="uid" bits="15-0" doc="The uid of its first core."/>
    </bits>
    <bits type="u32">
      <field name="device" bits="31-16" doc="A device's uid, or 0."/>
      <field name="counter_set" bits="15-0" doc="A counter set's uid, or 0."/>
    </bits>
    <bits type="u32">
      <field name="class" bits="31-16" type="counter_class" doc="What a sample stands for."/>
      <field name="interpolation" bits="15-0" type="interpolation" doc="How samples are joined."/>
    </bits>
    <field name="multiplier" type="f64" doc="Scales the raw samples. Never 0."/>
    <field name="name_offset" type="u32"/>
    <field name="description_offset" type="u32"/>
    <field name="units_offset" type="u32"/>
    <field name="name" type="text" at="name_offset" doc="Unique within its category."/>
    <field name="description" type="text" at="description_offset" doc="Never empty."/>
    <field name="units" type="identifier" at="units_offset" optional="true"
           doc="What a scaled sample counts."/>
  </record>

  <record name="category" doc="Counters that are shown together.">
    <bits type="u32"><field name="counter_count" bits="31-16"/></bits>
    <field name="counter_table_offset" type="u32"/>
    <field name="name_offset" type="u32"/>
    <table name="counter_table" type="u32" count="counter_count" at="counter_table_offset"/>
    <field name="name" type="identifier" at="name_offset" doc="Unique among categories."/>
    <field name="counters" type="counter" at="counter_table" doc="In registration order."/>
  </record>

  <packet name="counter_directory" id="0,2" from="client" declares="counters"
          doc="Lists every counter that the server may select.">
    <bits type="u32"><field name="device_count" bits="31-16"/></bits>
    <field name="device_table_offset" type="u32"/>
    <bits type="u32"><field name="counter_set_count" bits="31-16"/></bits>
    <field name="counter_set_table_offset" type="u32"/>
    <bits type="u32"><field name="category_count" bits="31-16"/></bits>
    <field name="category_table_offset" type="u32"/>
    <table name="device_table" type="u32" count="device_count" at="device_table_offset"/>
    <table name="counter_set_table" type="u32" count="counter_set_count"
           at="counter_set_table_offset"/>
    <table name="category_table" type="u32" count="category_count" at="category_table_offset"/>
    <field name="devices" type="device" at="device_table" doc="In any order."/>
    <field name="counter_sets" type="counter_set" at="counter_set_table" doc="In any order."/>
    <field name="categories" type="category" at="category_table" doc="In any order."/>
  </packet>

  <packet name="request_counter_directory" id="0,3" from="server"
          doc="Asks for the counter directory and the timeline directory again."/>

  <packet name="periodic_counter_selection" id="0,4" from="both">
    <doc>
      Chooses the counters to sample, and how often. An empty body selects nothing.

      The client echoes what it accepted: the period raised to at least 10000, and the uids that it
      knows, sorted.
    </doc>
    <field name="period_us" type="u32" optional="true" units="microseconds"
           doc="The time between samples. 0 stops sampling."/>
    <field name="uids" type="u16" count="rest" doc="One for each counter and core."/>
  </packet>

  <packet name="per_job_counter_selection" id="0,5" from="both"
          doc="Chooses the counters to sample around one job. Arm NN ignores it.">
    <field name="object_id" type="guid" optional="true" doc="The job."/>
    <field name="uids" type="u16" count="rest" doc="One for each counter and core."/>
  </packet>

  <packet name="activate_timeline" id="0,6" from="server" doc="Switches the timeline on."/>
  <packet name="deactivate_timeline" id="0,7" from="server" doc="Switches the timeline off."/>

  <!-- The counter family. -->

  <record name="counter_value" doc="One sample.">
    <field name="uid" type="u16" doc="The counter and core."/>
    <field name="value" type="u32" doc="Before scaling."/>
  </record>

  <packet name="periodic_counter_capture" id="3,0" from="client"
          doc="The samples of one moment.">
    <field name="timestamp" type="u64" units="nanoseconds" doc="When they were taken."/>
    <field name="values" type="counter_value" count="rest" doc="May be empty."/>
  </packet>

  <packet name="per_job_capture_before" id="3,8" from="client"
          doc="The samples before a job. Arm NN never sends it.">
    <field name="timestamp" type="u64" units="nanoseconds" doc="When they were taken."/>
    <field name="object_id" type="guid" doc="The job."/>
    <field name="values" type="counter_value" count="rest" doc="May be empty."/>
  </packet>

  <packet name="per_job_capture_after" id="3,9" from="client"
          doc="The samples after a job. Arm NN never sends it.">
    <field name="timestamp" type="u64" units="nanoseconds" doc="When they were taken."/>
    <field name="object_id" type="guid" doc="The job."/>
    <field name="values" type="counter_value" count="rest" doc="May be empty."/>
  </packet>

  <!-- The timeline family. -->

  <carried name="thread_id_bytes" initial="4" one-of="4 8"
           doc="The size of a thread id. Messages may arrive before the directory that tells it."/>

  <record name="declaration" doc="Describes one kind of timeline message.">
    <field name="id" type="u32" doc="The message's tag."/>
    <field name="name" type="identifier" doc="For programs."/>
    <field name="ui_name" type="text" doc="For people."/>
    <field name="arg_types" type="type_letters"
           doc="`p` pointer-sized, `s` string, `I` u32, `@` timestamp, `t` thread id."/>
    <field name="arg_names" type="text" doc="Separated by commas."/>
  </record>

  <packet name="timeline_directory" id="1,0" from="client" trim="4">
    <doc>
      Describes the timeline messages.

      Arm NN sends this packet four bytes short: the last string lacks its terminator and padding.
      The header's length agrees with what is sent.
    </doc>
    <field name="stream_version" type="u8" doc="4."/>
    <field name="pointer_bytes" type="u8" doc="The size of a GUID: 8."/>
    <field name="thread_id_bytes" type="u8" sets="thread_id_bytes" doc="The size of a thread id."/>
    <field name="declaration_count" type="u32"/>
    <field name="declarations" type="declaration" count="declaration_count"
           doc="One for each kind of message."/>
  </packet>

  <enum name="link" type="u32" doc="What a relationship says.">
    <value name="retention" value="0" doc="The head owns the tail."/>
    <value name="execution" value="1" doc="The head's execution depends on the tail, an event."/>
    <value name="data" value="2" doc="The head consumes the tail's data."/>
    <value name="label" value="3" doc="The tail is a label that describes the head."/>
  </enum>

  <union name="message" tag="u32"
         doc="One fact about the run. It has no length, so an unknown tag ends the packet.">
    <case name="label" tag="0" declares="label" doc="Gives the text behind a GUID.">
      <field name="guid" type="guid" doc="The hash of the text."/>
      <field name="value" type="text" doc="The text."/>
    </case>
    <case name="entity" tag="1" doc="Introduces a thing: a network, a layer, a job.">
      <field name="guid" type="guid" doc="The entity."/>
    </case>
    <case name="event_class" tag="2" declares="event-class" doc="Introduces a kind of event.">
      <field name="guid" type="guid" doc="The event class."/>
      <field name="name_guid" type="guid" doc="The label that names it."/>
    </case>
    <case name="relationship" tag="3" doc="Links two GUIDs.">
      <field name="kind" type="link" doc="What the link says."/>
      <field name="guid" type="guid" doc="The link itself."/>
      <field name="head" type="guid" doc="Where it starts."/>
      <field name="tail" type="guid" doc="Where it ends."/>
      <field name="attribute" type="guid" doc="A label or event class that qualifies it, or 0."/>
    </case>
    <case name="event" tag="4" doc="Marks a moment on a thread.">
      <field name="timestamp" type="u64" units="nanoseconds" doc="From `CLOCK_MONOTONIC_RAW`."/>
      <field name="thread_id" type="u64" size="thread_id_bytes" doc="As `gettid` gives it."/>
      <field name="guid" type="guid" doc="The event."/>
    </case>
  </union>

  <packet name="timeline_messages" id="1,1" from="client"
          doc="A batch of timeline messages. None straddles two packets.">
    <field name="messages" type="message" count="rest" doc="May be empty."/>
  </packet>

  <packet name="empty" id="0,0" from="server"
          doc="Filler that Arm NN's file-only mode writes to the server's file each idle second."/>

  <constant name="message_directory" type="timeline_directory"
            doc="The timeline directory that describes the five messages.">
    <set field="stream_version" value="4"/>
    <set field="pointer_bytes" value="8"/>
    <set field="thread_id_bytes" value="4"/>
    <set field="declarations">
      <set field="id" value="0"/>
      <set field="name" value="declareLabel"/>
      <set field="ui_name" value="declare label"/>
      <set field="arg_types" value="ps"/>
      <set field="arg_names" value="guid,value"/>
    </set>
    <set field="declarations">
      <set field="id" value="1"/>
      <set field="name" value="declareEntity"/>
      <set field="ui_name" value="declare entity"/>
      <set field="arg_types" value="p"/>
      <set field="arg_names" value="guid"/>
    </set>
    <set field="declarations">
      <set field="id" value="2"/>
      <set field="name" value="declareEventClass"/>
      <set field="ui_name" value="declare event class"/>
      <set field="arg_types" value="pp"/>
      <set field="arg_names" value="guid,nameGuid"/>
    </set>
    <set field="declarations">
      <set field="id" value="3"/>
      <set field="name" value="declareRelationship"/>
      <set field="ui_name" value="declare relationship"/>
      <set field="arg_types" value="Ipppp"/>
      <set field="arg_names" value="relationshipType,relationshipGuid,headGuid,tailGuid,attributeGuid"/>
    </set>
    <set field="declarations">
      <set field="id" value="4"/>
      <set field="name" value="declareEvent"/>
      <set field="ui_name" value="declare event"/>
      <set field="arg_types" value="@tp"/>
      <set field="arg_names" value="timestamp,threadId,eventGuid"/>
    </set>
  </constant>
</schema>
