/* The envelope is the JSON object around every request and every response. */
#ifndef SERVICE_WIRE_ENVELOPE_H
#define SERVICE_WIRE_ENVELOPE_H

#include "io/json/writer.h"
#include "service/rules/operation.h"

/* The texts point into the document. */
struct request_envelope {
    struct json_document document;
    struct span id; /* It is empty if the envelope was refused. */
    struct span game;
    struct span operation;
    const struct json *token;  /* It is NULL if there is none. */
    struct span title_version; /* It is empty if there is none. */
    const struct json *arguments;
};

/* Parses any JSON within the protocol's limits. Free the document even after a failure. */
enum wire_code wire_parse(struct span text, struct json_document *document);

/* Parses and checks a request's envelope. Free its document even after a failure. */
enum wire_code envelope_open(struct span body, struct request_envelope *envelope);

/* Appends a response up to where its result goes. A closing brace must follow the result. */
void envelope_begin(struct buffer *response, struct span id, enum wire_code code);

/* Appends a whole response that refuses the request with this ID. */
void put_refusal(struct buffer *response, struct span id, enum wire_code code);

#endif
