#include "io/net/relay_frame.h"
#include "tests/support/sandbox.h"

TestSuite(relay_frame, .timeout = TIMEOUT_SECONDS);

static const char sound[] = "CNR\1\1\0\0\0"
                            "0123456789abcdef"
                            "x";

Test(relay_frame, it_encodes_and_decodes_the_bytes_of_the_protocol)
{
    struct span message = {sound, sizeof sound - 1};
    struct relay_frame frame;
    char room[RELAY_FRAME_MAX];
    cr_assert_eq(relay_frame_decode(message, &frame), RELAY_VALID);
    cr_expect_arr_eq(frame.machine, "0123456789abcdef", PROTOCOL_ID_SIZE);
    cr_expect(span_equal(frame.payload, span_of("x")));
    cr_expect(span_equal(relay_frame_encode(&frame, room), message));
}

static enum relay_fault fault_of(const char *bytes, size_t size)
{
    struct relay_frame frame;
    return relay_frame_decode((struct span){bytes, size}, &frame);
}

Test(relay_frame, the_first_of_several_faults_is_named)
{
    char bytes[RELAY_FRAME_MAX + 1] = "CNQ\2\2\0\0\1";
    cr_expect_eq(fault_of(bytes, RELAY_HEADER_SIZE - 1), RELAY_TRUNCATED);
    cr_expect_eq(fault_of(bytes, RELAY_FRAME_MAX + 1), RELAY_TOO_LARGE);
    cr_expect_eq(fault_of(bytes, RELAY_HEADER_SIZE), RELAY_MAGIC);
    bytes[2] = 'R';
    cr_expect_eq(fault_of(bytes, RELAY_HEADER_SIZE), RELAY_VERSION);
    bytes[3] = 1;
    cr_expect_eq(fault_of(bytes, RELAY_HEADER_SIZE), RELAY_MESSAGE_TYPE);
    bytes[4] = 1;
    cr_expect_eq(fault_of(bytes, RELAY_HEADER_SIZE), RELAY_RESERVED);
    bytes[7] = 0;
    cr_expect_eq(fault_of(bytes, RELAY_HEADER_SIZE), RELAY_EMPTY_PAYLOAD);
    cr_expect_eq(fault_of(bytes, RELAY_FRAME_MAX), RELAY_MACHINE_ID);
    bytes[RELAY_HEADER_SIZE - 1] = 1;
    cr_expect_eq(fault_of(bytes, RELAY_FRAME_MAX), RELAY_VALID);
}
