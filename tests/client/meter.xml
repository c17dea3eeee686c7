<?xml version="1.0" encoding="UTF-8"?>
<schema name="meter" version="1.0.0" doc="A format whose server chooses how wide readings are.">
  <header>
    <field name="kind" type="u8" role="id"/>
    <field name="length" type="u16" role="body-length"/>
  </header>
  <carried name="reading_bytes" initial="1" one-of="1 2"/>
  <packet name="width" id="1" from="both">
    <field name="bytes" type="u8" sets="reading_bytes"/>
  </packet>
  <packet name="reading" id="2" from="client">
    <field name="level" type="u16" size="reading_bytes"/>
  </packet>
  <packet name="blob" id="3" from="client">
    <field name="bytes" type="u8" count="rest"/>
  </packet>
</schema>
