/*
 * The request queue is all that the transport knows of the server's state. It decides requests in
 * order on its own thread, and hands each back once all that it saw or changed is durable.
 */
#ifndef SERVICE_QUEUE_REQUEST_QUEUE_H
#define SERVICE_QUEUE_REQUEST_QUEUE_H

#include "io/error.h"
#include "service/cluster/node.h"
#include "service/executor/passwords.h"
#include "service/rules/context.h"
#include "service/wire/envelope.h"
#include "service/wire/sealing.h"

enum {
    ADDRESS_SIZE = 16
};

/* Each comment lists the members that the submitter sets, and then those that the queue sets. */
enum server_request_kind {
    REQUEST_CONTROL,     /* body, address -> response, operation, hints */
    REQUEST_FILE,        /* game, secret, hash -> response, mime */
    REQUEST_CHECK_TOKEN, /* game, secret -> account; it does not keep the account online */
    REQUEST_REDEEM,      /* game, secret -> grant, match, machine, response (the grant's copy) */
    REQUEST_CHECK_GRANT, /* grant, in a cluster also body (its copy) -> grant */
    REQUEST_END_GRANT,   /* the same -> only a code; each redemption needs one, however it ends */
    REQUEST_STATISTICS,  /* nothing -> statistics */
    /* Only a cluster has the rest. service/executor/turn.h describes turns. */
    REQUEST_HEARTBEATS, /* body (each `heartbeat` as two varints) -> only a code */
    REQUEST_TAKE_TURN,  /* grant (a random number), body -> response */
    REQUEST_END_TURN,   /* grant, body -> only a code */
    REQUEST_KIND_LAST = REQUEST_END_TURN,
};

#define MANIFEST_MIME "application/json"

struct server_statistics {
    bool is_ready; /* The last attempt to read or write the store worked. */
    uint32_t format;
    uint64_t store_bytes;
    uint64_t titles;
    uint64_t accounts;
    uint64_t access_tokens;
    uint64_t matches;
    uint64_t pending_invitations;
    bool is_in_cluster; /* Only then are the next two set. */
    struct node_status node;
    uint64_t folded; /* The state is at this position. */
};

/* A request with a password is served twice: up to that, and again once it has been hashed. */
struct password_check {
    enum {
        PASSWORD_NOT_REACHED,
        PASSWORD_WAITS,
        PASSWORD_CHECKED,
    } stage;
    struct span password; /* Its data is NULL if the request has only a new one. */
    struct password_verifier verifier;
    uint64_t note; /* The verifier is in this note, or it is 0 if the username is unknown. */
    enum password_verdict verdict;
    struct span new_password;
    struct password_verifier new_verifier;
};

/* A node's router keeps this with a request, and the queue leaves it alone. */
struct request_route {
    bool is_routed;
    bool needs_writer;       /* This node has tried, and could not answer it. */
    bool is_unconfirmed;     /* It is served from a copy that may be behind. */
    bool may_have_committed; /* A writer has had it, and has not said how it ended. */
    int64_t arrived_ns;
    uint64_t number;  /* It was last forwarded under this one. */
    uint64_t changes; /* The writer had changed so often when it was last queued. */
};

/* Start from zero. Between request_queue_submit and request_queue_take only the queue uses it. */
struct server_request {
    struct server_request *next;
    void *owner; /* It is for the submitter's own use. */
    enum server_request_kind kind;

    struct buffer body;
    uint8_t address[ADDRESS_SIZE]; /* It is IPv6, or IPv4 mapped into IPv6. */
    /* Each is empty if the client sent nothing or too much. The dispatcher checks the rest. */
    char game[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    char secret[PROTOCOL_IDENTIFIER_SIZE_MAX + 1]; /* It is an access token or a relay ticket. */
    char hash[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    uint64_t grant;
    /* A follower answers a read only if this is what the writer has confirmed since it arrived. */
    uint64_t position;
    struct request_route route;
    bool has_result_key; /* A routed request gets one when it is parsed, if it needs one. */
    struct result_key result_key;

    enum wire_code code;
    bool is_misdirected; /* It was refused, and nothing was done, as this node may not answer it. */
    struct buffer response;                   /* It holds an envelope, or the bytes of a file. */
    const struct server_operation *operation; /* It is NULL unless the wire has the operation. */
    const char *mime;                         /* It is a static string. */
    uint32_t account;                         /* It is never 0, and is the same in every title. */
    uint8_t match[PROTOCOL_ID_SIZE];
    uint8_t machine[PROTOCOL_ID_SIZE];
    ARRAY(struct account_hint) hints;
    struct server_statistics statistics;
    struct {
        uint64_t family; /* Unless it is 0, a follower should tell the writer that it is in use. */
        uint64_t rotations;
    } heartbeat;

    /* Only the dispatcher uses these. */
    struct request_envelope envelope;
    enum wire_code envelope_fault;
    bool is_parsed;
    bool has_passed_throttle;
    bool needs_reload;   /* It would read what a failed commit has left in the state. */
    int64_t deadline_ns; /* A follower waits until then for its copy to reach `position`. */
    struct password_check check;
};

/* Wipes and frees what the request holds, but not the request itself. */
void server_request_free(struct server_request *request);

/* Returns whether a request that has been parsed may change stored state. */
bool server_request_may_write(const struct server_request *request);

/* A list is first in, first out. It is empty if `first` is NULL. */
struct server_request_list {
    struct server_request *first;
    struct server_request *last;
};

/* These append one request, or all of another list. */
void requests_add(struct server_request_list *list, struct server_request *request);
void requests_add_all(struct server_request_list *list, struct server_request_list more);

/* Removes the first request and returns it, or returns NULL. */
struct server_request *requests_take(struct server_request_list *list);

struct request_queue;

struct request_queue_options {
    const char *store;
    struct rule_limits limits;
    struct node *node; /* If it is set, the store is that node's copy. */
    /* The queue's thread calls it when the list of finished requests stops being empty. */
    void (*wake)(void *context);
    void *context;
    /* That thread also reports each failure to fold the log again. It is required. */
    struct problem_reporter refold_reporter;
    /* If this is set, it hears why writes fail, and of files that changed under the server. */
    struct problem_reporter store_reporter;
};

/*
 * Opens or creates the store, and starts the threads.
 * Errors: PLAYLOG_NEWER_FORMAT, PLAYLOG_DAMAGED, PLAYLOG_STORAGE, PLAYLOG_INVALID_OPERATION.
 */
playlog_result request_queue_open(const struct request_queue_options *options,
                                  struct request_queue **opened, playlog_error *error);

/* Queues the requests. It never waits for the disk. */
void request_queue_submit(struct request_queue *queue, struct server_request_list requests);

/* Takes the finished requests. A sign-in may finish after requests that were submitted later. */
struct server_request_list request_queue_take(struct request_queue *queue);

/* Finishes what was submitted, and frees the queue and the contents of any request not taken. */
void request_queue_close(struct request_queue *queue);

#endif
