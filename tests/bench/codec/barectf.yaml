--- !<tag:barectf.org,2020/3/config>
# The record of sample.xml, byte for byte, with the optional features of barectf off.
trace:
  type:
    $include: [stdint.yaml]
    native-byte-order: little-endian
    $features:
      magic-field-type: false
      uuid-field-type: false
    data-stream-types:
      default:
        $is-default: true
        $features:
          packet:
            discarded-event-records-counter-snapshot-field-type: false
          event-record:
            type-id-field-type: byte-packed-uint32
        event-record-types:
          sample:
            payload-field-type:
              class: structure
              members:
                - time: byte-packed-uint64
                - thread: byte-packed-uint32
                - guid: byte-packed-uint64
