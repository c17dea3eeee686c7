<?xml version="1.0" encoding="UTF-8"?>
<schema name="soc" version="1.0.0" doc="Shared words, which know nothing of Arm NN.">
  <device name="fabric" title="Fabric"/>
</schema>
