/*
 * The desk is all that the transport knows of the server's state. It takes errands, decides them in
 * order on a thread of its own, and hands each back once all that it saw or changed is durable.
 */
#ifndef SERVICE_QUEUE_REQUEST_QUEUE_H
#define SERVICE_QUEUE_REQUEST_QUEUE_H

#include "io/error.h"
#include "service/rules/codes.h"
#include "service/rules/limits.h"

enum {
    IDENT_SIZE_MAX = 64,
    WIRE_ID_SIZE = 16, /* a hex32, decoded */
    ADDRESS_SIZE = 16,
    REQUEST_SIZE_MAX = 65536,
};

enum server_request_kind {
    REQUEST_CONTROL,     /* body, address -> answer, operation, hints */
    REQUEST_FILE,        /* game, secret, hash -> answer, mime */
    REQUEST_CHECK_TOKEN, /* game, secret -> account; it does not keep the account online */
    REQUEST_REDEEM,      /* game, secret -> grant, match, machine */
    REQUEST_CHECK_GRANT, /* grant -> */
    REQUEST_END_GRANT,   /* grant -> ; owed for each redemption, however its connection ends */
    REQUEST_STATISTICS,  /* -> census */
};

struct server_statistics {
    bool is_ready; /* The last attempt to read or write the store worked. */
    uint32_t format;
    uint64_t store_bytes;
    uint64_t titles;
    uint64_t accounts;
    uint64_t access_tokens;
    uint64_t matches;
    uint64_t pending_invitations;
};

/* Start from zero. From request_queue_submit until request_queue_take returns it, only the desk
 * touches it. */
struct server_request {
    struct server_request *next;
    void *owner; /* the submitter's own */
    enum server_request_kind kind;

    struct buffer body;
    uint8_t address[ADDRESS_SIZE]; /* IPv6, or IPv4 mapped into it */
    /* Each is empty if what the client sent is absent or too long. The desk checks the rest. */
    char game[IDENT_SIZE_MAX + 1];
    char secret[IDENT_SIZE_MAX + 1]; /* an access token or a relay ticket */
    char hash[IDENT_SIZE_MAX + 1];
    uint64_t grant;

    enum wire_code code;
    struct buffer answer;  /* A whole envelope; for a file that is found, its bytes. */
    const char *operation; /* static; NULL unless the request named one that exists */
    const char *mime;      /* static */
    uint32_t account;      /* never 0, and the same in every title */
    uint8_t match[WIRE_ID_SIZE];
    uint8_t machine[WIRE_ID_SIZE];
    ARRAY(struct hint) hints;
    struct server_statistics statistics;
};

/* Wipes and frees what the errand holds, but not the errand. */
void server_request_free(struct server_request *errand);

/* Appends the envelope of a refusal that has no request ID. */
void put_bare_refusal(struct buffer *answer, enum wire_code code);

struct request_queue;

struct request_queue_options {
    const char *store;
    struct rule_limits limits;
    /* Called on the desk's thread when request_queue_take has something, after it had nothing. */
    void (*wake)(void *context);
    void *context;
};

/* Errors: PLAYLOG_NEWER_FORMAT, PLAYLOG_DAMAGED, PLAYLOG_STORAGE, PLAYLOG_INVALID_OPERATION. */
playlog_result request_queue_open(const struct request_queue_options *options,
                                  struct request_queue **opened, playlog_error *error);

/* Takes a list of errands, joined by `next`. It never waits for the disk. */
void request_queue_submit(struct request_queue *queue, struct server_request *errands);

/* The finished errands as a list, or NULL. A sign-in may finish after later errands. */
struct server_request *request_queue_take(struct request_queue *queue);

/* Finishes what was submitted, returns all that was not taken, and frees the desk. */
struct server_request *request_queue_close(struct request_queue *queue);

#endif
