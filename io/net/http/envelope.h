/* Reading what a server says, and disposing of the secrets in it. It needs no network library. */
#ifndef IO_NET_HTTP_ENVELOPE_H
#define IO_NET_HTTP_ENVELOPE_H

#include "events/vocabulary.h"
#include "io/json/reader.h"

enum {
    SECRET_DIGITS = 64,
    REQUEST_ID_MAX = 64,
};

struct response_envelope {
    struct json_document document;
    struct span id;
    enum wire_code code;
    const struct json *result;
};

/* Under the protocol's JSON limits. Errors: PLAYLOG_NETWORK, PLAYLOG_NO_MEMORY. */
playlog_result server_json_parse(struct span text, struct json_document *document,
                                 playlog_error *error);

/* The same for an envelope, whose id the caller checks. The document is empty after a failure. */
playlog_result response_envelope_parse(struct span text, struct response_envelope *envelope,
                                       playlog_error *error);

/* Copies a member that is a string of exactly `count` lower-case hex digits, and a NUL. */
bool json_copy_hex(const struct json *object, const char *name, size_t count, char *out);

#endif
