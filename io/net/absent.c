/* In a build without online play no line opens, so nothing else here is ever called with one. */
#include "io/net/connection.h"

playlog_result connection_open(const struct configuration *configuration,
                               const struct transport *transport, struct connection **connection,
                               playlog_error *error)
{
    (void)transport;
    (void)configuration;
    *connection = NULL;
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "an endpoint is configured, but this build of playlog has no online play; "
                "clear the endpoint to play offline");
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
/* clang-format off */
void connection_close(struct connection *connection) {}
bool connection_restore(struct connection *connection, uint64_t tag) { return false; }
bool connection_sign_in(struct connection *connection, uint64_t tag, uint32_t player, struct span username,
                  struct span password) { return false; }
void connection_sign_out(struct connection *connection, account_handle account, bool forgets) {}
bool connection_send(struct connection *connection, const struct connection_request *request) { return false; }
bool connection_fetch(struct connection *connection, uint64_t tag, account_handle account,
                struct span hash) { return false; }
bool connection_relay_open(struct connection *connection, uint64_t tag, struct span match,
                     const account_handle participants[PLAYLOG_PLAYERS_MAX]) { return false; }
void connection_relay_close(struct connection *connection) {}
bool connection_relay_send(struct connection *connection, const uint8_t machine[MACHINE_ID_SIZE],
                     struct span datagram) { return false; }
uint32_t connection_relay_backlog(struct connection *connection) { return 0; }
bool connection_has_response(const struct connection *connection) { return false; }
struct response *connection_take(struct connection *connection) { return NULL; }
void response_free(struct response *response) {}
void connection_wait(struct connection *connection, int64_t timeout_ns) {}
bool connection_is_reachable(const struct connection *connection) { return false; }
bool connection_has_event_channel(const struct connection *connection, account_handle account) { return false; }
/* clang-format on */
/* NOLINTEND(misc-unused-parameters) */
