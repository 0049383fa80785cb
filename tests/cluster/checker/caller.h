/* One account's raw requests, as a client of CNA's sends them. It belongs to one thread. */
#ifndef TESTS_CLUSTER_CHECKER_CALLER_H
#define TESTS_CLUSTER_CHECKER_CALLER_H

#include "events/util/dice.h"
#include "io/json/reader.h"
#include "tests/cluster/checker/ledger.h"
#include "tests/service/support/raw_connection.h"

enum {
    BALANCER = NODE_COUNT, /* A request goes to a node by its number, or here. */
    HASTY_MS = 1000,       /* A caller that waits so long leaves requests under way. */
    PATIENT_MS = 15000,    /* The server gives up sooner. */
};

struct request {
    const char *operation;
    char body[1024];
};

struct caller {
    int account;
    struct dice dice;
    uint32_t patience_ms;
    uint64_t requests;
    struct raw_connection connections[BALANCER + 1];

    struct short_text user_id;
    struct short_text token;
    struct short_text refresh_token;
    int64_t renewed_ns;

    struct json_document response;
    struct short_text code;
    bool has_lost_answer; /* A try of the last caller_resolve got no answer. */
};

/* Opens the balancer, and loads the certificate. */
void callers_prepare(void);

void caller_close(struct caller *caller);

/* Makes a request with a new ID. The format gives the members of `args`. */
__attribute__((format(printf, 3, 4))) struct request
caller_request(struct caller *caller, const char *operation, const char *format, ...);

/* Connects unless it is connected, and returns whether it is. */
bool caller_connect(struct caller *caller, int target);

/* Sends a request once. Returns whether it was answered, other than with INTERNAL_ERROR. */
bool caller_try(struct caller *caller, int target, const struct request *request);

/* Sends a request to the target, and then again anywhere, until it is answered so. */
void caller_resolve(struct caller *caller, int target, const struct request *request);

/* The first tests the last answer's code, and the second requires it. */
bool caller_got(const struct caller *caller, const char *code);
void caller_expect(const struct caller *caller, const struct request *request, const char *code);

/* Returns a member of the last answer's result, which must have it. */
const struct json *caller_result(const struct caller *caller, const char *name);

/* Takes the tokens from the last answer. */
void caller_take_tokens(struct caller *caller);

void caller_sign_in(struct caller *caller, int target);

/* Renews the tokens with `playlog.refresh`, which must succeed, if they are older than this. */
void caller_renew(struct caller *caller, int target, int64_t age_ns);

static inline int any_target(struct caller *caller)
{
    return (int)roll_below(&caller->dice, BALANCER + 1);
}

#endif
