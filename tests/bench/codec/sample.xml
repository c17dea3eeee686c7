<schema name="bench" version="1.0.0">
  <union name="event" tag="u32">
    <case name="sample">
      <field name="time" type="u64"/>
      <field name="thread" type="u32"/>
      <field name="guid" type="u64"/>
    </case>
  </union>
  <packet name="events" id="1"><field name="events" type="event" count="rest"/></packet>
</schema>
