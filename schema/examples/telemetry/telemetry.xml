<?xml version="1.0" encoding="UTF-8"?>
<schema name="rover" version="1.1.0" byte-order="big">
  <doc>Telemetry between a rover's microcontroller and its base, over a slow radio link.</doc>

  <header packet-size="128" doc="Four bytes before each frame.">
    <field name="sync" type="u8" value="0xA5" doc="Shows that the receiver is in step."/>
    <bits type="u24">
      <field name="kind" bits="23-19" role="id" doc="Which frame follows."/>
      <field name="sequence" bits="18-10" doc="Counts frames, so that a lost one is noticed."/>
      <field name="length" bits="9-0" role="packet-length" units="bytes"
             doc="Of the whole frame."/>
    </bits>
  </header>

  <enum name="mode" type="u8" doc="What the rover is doing.">
    <value name="idle" doc="Waiting for a command."/>
    <value name="driving" doc="Following its route."/>
    <value name="charging" doc="On its dock."/>
    <value name="fault" value="7" doc="Stopped until it is reset."/>
  </enum>

  <string name="call_sign" size="6" charset="A-Z0-9" doc="Filled up with zeros."/>
  <string name="short_text" length="u8" charset="ascii" doc="Up to 255 characters."/>

  <record name="position" doc="Where the satellite receiver puts the rover.">
    <field name="latitude" type="i32" units="1e-7 degrees" doc="North is positive."/>
    <field name="longitude" type="i32" units="1e-7 degrees" doc="East is positive."/>
    <field name="altitude" type="i24" units="centimetres" doc="Above sea level."/>
  </record>

  <packet name="status" id="1" from="client" doc="The rover's health, once a second.">
    <field name="name" type="call_sign" doc="Which rover this is."/>
    <field name="uptime" type="u40" units="milliseconds" doc="Since the last reset."/>
    <bits type="u32">
      <field name="mode" bits="31-29" type="mode" doc="What it is doing."/>
      <field name="battery" bits="28-16" units="2 millivolts" doc="At the terminals."/>
      <field name="temperature" bits="15-5" type="i16" units="1/8 °C" doc="Of the motor driver."/>
      <field name="lights" bits="1" type="bool" doc="Whether the lamps are on."/>
      <field name="has_fix" bits="0" doc="Whether a position follows."/>
    </bits>
    <field name="position" type="position" if="has_fix" doc="Absent indoors."/>
    <field name="signal" type="i8" optional="true" since="1.1.0" units="dBm"
           doc="The strength of the base's last frame."/>
    <example>
      <set field="sequence" value="17"/>
      <set field="name" value="RV42"/>
      <set field="uptime" value="86400000"/>
      <set field="mode" value="driving"/>
      <set field="battery" value="6150"/>
      <set field="temperature" value="-36"/>
      <set field="lights" value="true"/>
      <set field="position">
        <set field="latitude" value="522053000"/>
        <set field="longitude" value="1218000"/>
        <set field="altitude" value="1250"/>
      </set>
      <set field="signal" value="-71"/>
    </example>
  </packet>

  <record name="motion" doc="One reading of the accelerometer, in five bytes.">
    <bits type="u40">
      <field name="delay" bits="39-33" units="milliseconds" doc="Since the previous reading."/>
      <field name="x" bits="32-22" type="i16" units="1/256 g" doc="Forwards."/>
      <field name="y" bits="21-11" type="i16" units="1/256 g" doc="To the left."/>
      <field name="z" bits="10-0" type="i16" units="1/256 g" doc="Upwards."/>
    </bits>
  </record>

  <packet name="motion_log" id="2" from="client" doc="As many readings as fit in a frame.">
    <field name="start" type="u32" units="milliseconds" doc="The uptime that delays count from."/>
    <field name="readings" type="motion" count="rest" doc="Oldest first."/>
  </packet>

  <union name="step" tag="u8" doc="One leg of a route.">
    <case name="drive" tag="1" doc="Turns the wheels.">
      <field name="wheels" type="i8" count="4" units="percent" doc="Clockwise from front left."/>
      <field name="seconds" type="f32" doc="For how long."/>
    </case>
    <case name="go_to" tag="2" doc="Finds its own way.">
      <field name="goal" type="position" doc="Where to stop."/>
    </case>
    <case name="say" tag="3" doc="Shows a message on the display.">
      <field name="text" type="short_text" doc="What to show."/>
    </case>
  </union>

  <packet name="route" id="16" from="server" doc="Replaces the rover's route.">
    <field name="step_count" type="u8"/>
    <field name="steps" type="step" count="step_count" doc="In order."/>
  </packet>

  <packet name="stop" id="17" from="server" doc="Stops the motors at once."/>
</schema>
