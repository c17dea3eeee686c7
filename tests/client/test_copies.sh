#!/usr/bin/env bash
# A project's own copy of armnn/pipe.xml gives a client, or says why not.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
cp "$SOURCE_DIR/tests/client/mock.xml" .
mkdir armnn

sed 's/^  /\t/; s/$/\r/' "$SOURCE_DIR/schema/armnn/pipe.xml" >armnn/pipe.xml
expect_status 0 "$TRACESMITH" gen mock.xml -o saved
expect_text saved/mock_client.h mock_client_start

sed -i 's|</schema>|<label name="extra" doc="Added."/>&|' armnn/pipe.xml
"$TRACESMITH" gen mock.xml -o edited 2>warnings.txt
expect_text warnings.txt "'mock' gets no client"
expect_text warnings.txt "remove this copy"
