/*
 * The messages between nodes, and between a tool and its node. Each has its size in four bytes,
 * then its type in one, and then its fields as varints and spans.
 */
#ifndef SERVICE_LINKS_MESSAGE_H
#define SERVICE_LINKS_MESSAGE_H

#include "service/queue/request_queue.h"

enum {
    /* Raise it only if an older node would misread a message. Both skip what they do not know. */
    LINK_VERSION = 1,
    MESSAGE_SIZE_BYTES = 4,
    LINK_MESSAGE_MAX = 256 << 20,
};

/* Tools reach their node by this socket in its store. */
#define NODE_SOCKET "node.socket"

enum message_type {
    /* The node that has dialled sends these. */
    MESSAGE_HELLO,    /* LINK_VERSION, its address */
    MESSAGE_PING,     /* nothing */
    MESSAGE_REQUEST,  /* a number, a request */
    MESSAGE_CONFIRM,  /* a number; it asks the writer how far the log is confirmed */
    MESSAGE_DATAGRAM, /* a relay_datagram */

    /* The node that has accepted sends these. */
    MESSAGE_STATUS,   /* its epoch if it is the writer or else 0, the addresses of its guests */
    MESSAGE_RESPONSE, /* the request's number, a response */
    MESSAGE_POSITION, /* the question's number, the position */
    MESSAGE_HINTS,    /* pairs of an account and its topics */
    MESSAGE_MACHINE,  /* whether the machine is on its relay, a relay_address */
};

/* The first replaces the buffer's content with the start of a message. The second ends that. */
void message_begin(struct buffer *out, enum message_type type);
void message_end(struct buffer *out);

/* These write and read what a submitter sets. Reading returns false if it is malformed. */
void put_server_request(struct buffer *out, const struct server_request *request);
bool get_server_request(struct reader *in, struct server_request *request);

/* These do so for what the queue sets, but for the hints. */
void put_server_response(struct buffer *out, const struct server_request *request);
bool get_server_response(struct reader *in, struct server_request *request);

#endif
