/* In a build without online play no line opens, so nothing else here is ever called with one. */
#include "io/net/line.h"

playlog_result line_open(const struct configuration *configuration, struct line **line,
                         playlog_error *error)
{
    (void)configuration;
    *line = NULL;
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "an endpoint is configured, but this build of playlog has no online play; "
                "clear the endpoint to play offline");
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
/* clang-format off */
void line_close(struct line *line) {}
bool line_restore(struct line *line, uint64_t tag) { return false; }
bool line_sign_in(struct line *line, uint64_t tag, uint32_t player, struct span username,
                  struct span password) { return false; }
void line_sign_out(struct line *line, line_account account, bool forgets) {}
bool line_send(struct line *line, const struct line_request *request) { return false; }
bool line_fetch(struct line *line, uint64_t tag, line_account account,
                struct span hash) { return false; }
bool line_relay_open(struct line *line, uint64_t tag, struct span match,
                     const line_account participants[PLAYLOG_PLAYERS_MAX]) { return false; }
void line_relay_close(struct line *line) {}
bool line_relay_send(struct line *line, const uint8_t machine[MACHINE_ID_SIZE],
                     struct span datagram) { return false; }
uint32_t line_relay_backlog(struct line *line) { return 0; }
bool line_has_news(const struct line *line) { return false; }
struct news *line_take(struct line *line) { return NULL; }
void news_free(struct news *news) {}
void line_wait(struct line *line, int64_t timeout_ns) {}
bool line_is_reachable(const struct line *line) { return false; }
bool line_has_event_channel(const struct line *line, line_account account) { return false; }
/* clang-format on */
/* NOLINTEND(misc-unused-parameters) */
