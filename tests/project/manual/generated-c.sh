# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
tracesmith gen "$examples/telemetry/telemetry.xml" "$SOURCE_DIR/schema/armnn/pipe.xml" -o out/src

program() {
    cc -Wall -Werror -Iout/src -xc "$block" out/src/{rover_codec,tracesmith}.c -o example
    [ "$(./example)" = hello ] || fail "it printed something else"
}

batch() {
    compile - <<C
#include "armnn_schema.h"
void send(tsm_writer out, armnn_message_entity entity)
{
$(<"$block")
}
C
}
