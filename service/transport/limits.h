/* The capacities and timeouts of the transport. Each is a flag of playlogd, and at least 1. */
#ifndef SERVICE_TRANSPORT_LIMITS_H
#define SERVICE_TRANSPORT_LIMITS_H

#include "service/rules/limits.h"

/* Each row is LIMIT(member, flag, default, help). */
/* clang-format off */
#define TRANSPORT_LIMITS(LIMIT)                                                                    \
    LIMIT(connections, "connections", 10000, "Connections, apart from welcomed WebSockets")        \
    LIMIT(address_connections, "connections-per-address", 256, "Those from one address")           \
    LIMIT(address_accepts, "new-connections-per-minute", 4096, "New ones from one address")        \
    LIMIT(connection_requests, "requests-per-connection", 1000, "Requests on one connection")      \
    LIMIT(download_buffer_mib, "download-buffer-mib", 256, "Large files being sent at one time")   \
    LIMIT(channels, "event-channels", 10000, "Event channels in all")                              \
    LIMIT(account_channels, "event-channels-per-account", 8, "Those of one account")               \
    LIMIT(relays, "relay-connections", 1024, "Machines connected to the relay")                    \
    LIMIT(socket_messages, "messages-per-second", 512, "Messages from one WebSocket")              \
    LIMIT(socket_bytes, "bytes-per-second", 1048576, "Binary bytes from one WebSocket")            \
    LIMIT(handshake_ms, "handshake-timeout-ms", 10000, "For the TLS handshake")                    \
    LIMIT(request_ms, "request-timeout-ms", 10000, "For the whole of the first request")           \
    LIMIT(keep_alive_ms, "keep-alive-timeout-ms", 5000, "For the whole of each later request")     \
    LIMIT(response_ms, "response-timeout-ms", 10000, "To decide and send a response")              \
    LIMIT(channel_hello_ms, "event-hello-timeout-ms", 10000, "For an event channel's hello")       \
    LIMIT(relay_hello_ms, "relay-hello-timeout-ms", 5000, "For a relay connection's hello")        \
    LIMIT(idle_ms, "idle-timeout-ms", 30000, "For a silent WebSocket, pinged halfway")             \
    LIMIT(close_ms, "close-timeout-ms", 5000, "For the peer's part in an orderly close")           \
    LIMIT(token_recheck_ms, "token-recheck-ms", 60000, "Between checks of a channel's token")      \
    LIMIT(grant_recheck_ms, "grant-recheck-ms", 5000, "Between checks of a relay grant")           \
    LIMIT(statistics_ms, "statistics-ms", 60000, "Between lines of statistics")
/* clang-format on */

struct http_server_limits {
    TRANSPORT_LIMITS(DECLARE_LIMIT)
};

#define DEFAULT_TRANSPORT_LIMITS ((struct http_server_limits){TRANSPORT_LIMITS(DEFAULT_LIMIT)})

#endif
