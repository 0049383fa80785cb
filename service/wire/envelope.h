/* What every request comes in, and every answer leaves in. */
#ifndef SERVICE_WIRE_ENVELOPE_H
#define SERVICE_WIRE_ENVELOPE_H

#include "io/json/writer.h"
#include "service/rules/codes.h"
#include "service/rules/operation.h"

enum {
    RESULT_SIZE_MAX = MESSAGE_SIZE_MAX - 256
};

/* Its texts are the document's. */
struct envelope {
    struct json_document document;
    struct span id; /* empty after a refusal */
    struct span game;
    struct span operation;
    const struct json *token;  /* NULL if there is none */
    struct span title_version; /* empty if there is none */
    const struct json *arguments;
};

/* Any JSON, within the protocol's limits. Free the document in any case. */
enum wire_code wire_parse(struct span text, struct json_document *document);

/* Free its document in any case. */
enum wire_code envelope_open(struct span body, struct envelope *envelope);

/* Appends an answer up to where its result goes, and what follows that. */
void envelope_begin(struct buffer *answer, struct span id, enum wire_code code);
void envelope_end(struct buffer *answer);

void put_refusal(struct buffer *answer, struct span id, enum wire_code code);

#endif
