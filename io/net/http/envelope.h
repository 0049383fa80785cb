/* The protocol's JSON envelopes, as a client writes and reads them. */
#ifndef IO_NET_HTTP_ENVELOPE_H
#define IO_NET_HTTP_ENVELOPE_H

#include "events/protocol.h"
#include "io/json/writer.h"

struct response_envelope {
    struct json_document document;
    struct span id;
    enum wire_code code;
    const struct json *result;
};

/* Opens the object of a request or of a channel's hello, and writes the members that all have. */
struct json_writer request_envelope_begin(struct buffer *out, const char *id, const char *game_id);

/* Parses a server's JSON under the protocol's limits. Errors: PLAYLOG_NETWORK, PLAYLOG_NO_MEMORY.
 */
playlog_result server_json_parse(struct span text, struct json_document *document,
                                 playlog_error *error);

/* Parses an envelope in the same way. The caller checks its id. A failure leaves it empty. */
playlog_result response_envelope_parse(struct span text, struct response_envelope *envelope,
                                       playlog_error *error);

/* Returns whether a value is the version of the protocol that this client speaks. */
bool is_protocol_version(const struct json *value);

/* Returns the number of the word that a value is, or -1 if it is none of them or no string. */
int json_find_word(const struct json *value, const struct vocabulary *words);

#endif
