#include "io/net/realtime/websocket.h"
#include "tests/support/sandbox.h"

#define SWITCHING "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"

TestSuite(handshake, .timeout = TIMEOUT_SECONDS);

static bool accepts(const char *head)
{
    return handshake_is_accepted(span_of(head));
}

Test(handshake, only_the_proof_of_its_own_key_is_accepted)
{
    cr_expect(accepts(SWITCHING "Sec-WebSocket-Accept: " HANDSHAKE_PROOF "\r\n\r\n"));
    cr_expect(
        accepts(SWITCHING "sec-websocket-accept:\t" HANDSHAKE_PROOF " \r\nServer: x\r\n\r\n"));
    cr_expect_not(accepts(SWITCHING "\r\n"));
    cr_expect_not(accepts(SWITCHING "Sec-WebSocket-Accept: " HANDSHAKE_KEY "\r\n\r\n"));
    cr_expect_not(accepts(SWITCHING "Sec-WebSocket-Accept: " HANDSHAKE_PROOF "=\r\n\r\n"));
    cr_expect_not(accepts(SWITCHING "X-Sec-WebSocket-Accept: " HANDSHAKE_PROOF "\r\n\r\n"));
    cr_expect_not(accepts("HTTP/1.1 200 OK\r\nSec-WebSocket-Accept: " HANDSHAKE_PROOF "\r\n\r\n"));
}
