/* The dispatcher serves requests in batches, one transaction each. It has no thread of its own. */
#ifndef SERVICE_QUEUE_DISPATCHER_H
#define SERVICE_QUEUE_DISPATCHER_H

#include "service/executor/executor.h"

#include "service/queue/clock_watch.h"
#include "service/queue/request_queue.h"

/* Takes requests that have their responses. */
typedef void response_sink(void *context, struct server_request_list requests);

/* Start from zero, and open the executor. */
struct dispatcher {
    struct executor executor;
    struct node *node; /* It is NULL unless the server is in a cluster. */
    uint64_t epoch;    /* It is, or was last, the writer of this epoch. */
    struct problem_reporter store_reporter;
    playlog_error store_problem; /* This was reported last. */
    uint32_t changes_seen;
    struct ttl_cache sign_ins;       /* It counts them for each address. */
    struct ttl_cache guesses;        /* It counts wrong passwords for each address and username. */
    struct ttl_cache allowances;     /* It counts sign-ups, wrong codes and changes to accounts. */
    struct ttl_cache request_ids;    /* It counts them for each account and title. */
    struct ttl_cache facts;          /* It counts them for each account and title. */
    struct ttl_cache downloads;      /* It counts bytes for each account and title. */
    struct ttl_cache uploads;        /* It does so too. */
    struct server_request_list held; /* These reads wait for a reload, or for a follower's copy. */
    struct server_request_list deferred; /* These came during a commit, and wait for its end. */
    uint32_t waiting_passwords;
    struct clock_watch clock;
    int64_t bans_checked;            /* The bans' ends were last looked at in this second. */
    int64_t next_settlement;         /* No Ranked round is due before this Unix second. */
    playlog_ticks next_upload_sweep; /* This is on the executor's steady clock. */
    bool has_erased;          /* A player has deleted their account since this was last cleared. */
    bool needs_scrub;         /* The data file's free pages have the bytes of expired uploads. */
    int64_t writes_resume_ns; /* After a failed commit, writes are refused until then. */
    bool refuses_writes;
    uint64_t turn; /* Unless it is 0, a tool has this turn until `turn_ends_ns`. */
    int64_t turn_ends_ns;
    struct server_request_list after_turn; /* These writes wait until it has ended. */
    bool is_erasure_awaited;               /* A tool waits for the erasure that it has made. */
};

void dispatcher_close(struct dispatcher *dispatcher);

/*
 * Serves the requests, and gives each to the sink once all that it saw or changed is durable. It
 * returns the sign-ins that are not finished: check the password of each, and serve it again.
 * While it holds requests, call it again soon.
 */
struct server_request_list dispatcher_serve(struct dispatcher *dispatcher,
                                            struct server_request_list requests,
                                            response_sink *sink, void *context);

/*
 * Serves what it can while the executor is lent (overlap.h), and returns those requests. It defers
 * the rest to the next dispatcher_serve, which must follow at once.
 */
struct server_request_list dispatcher_serve_early(struct dispatcher *dispatcher,
                                                  struct server_request_list requests);

/* Deals with a store whose files have changed, and reports that. Serving does so too. */
void dispatcher_check_files(struct dispatcher *dispatcher);

/* Reports each log that an earlier run has set aside. */
void dispatcher_report_unmerged(const struct dispatcher *dispatcher);

/* Checks a sign-in's password. It is slow, and may run on any thread. */
void server_request_check_password(struct server_request *request);

/* Only the dispatcher's own files use the rest. */

/* The first opens a request's envelope, and the second frees that once it has its response. */
void server_request_parse(struct server_request *request);
void server_request_finish(struct server_request *request);

/* These replace the request's response with a refusal. The second is for another node to answer. */
void server_request_refuse(struct server_request *request, enum wire_code code);
void server_request_misdirect(struct server_request *request);

/* Takes in a request that is new, or whose password has been checked. */
void dispatcher_accept(struct dispatcher *dispatcher, struct server_request *request);

/* Undoes what serving a request did outside the log, so that it can be served again. */
void undo_serving(struct dispatcher *dispatcher, struct server_request *request);

/* Returns whether any node may answer the request, from whatever state it has. */
bool needs_no_position(const struct server_request *request);

/* Has leases, heartbeats and throttles start afresh, as they do at a restart. */
void forget_deadlines(struct dispatcher *dispatcher);

/* Ends the leases, rows and cache entries whose time is up. */
void apply_expiries(struct dispatcher *dispatcher);

/* The first decides any request and writes its response. It leaves operations to the second. */
void serve_request(struct dispatcher *dispatcher, struct server_request *request);
enum wire_code serve_control(struct dispatcher *dispatcher, struct server_request *request);

/* Returns the family of an access token that is valid for the title, or NULL. */
const struct family_event *family_of_token(const struct executor *executor,
                                           const struct title_event *title, struct span token);

/* Spends from a budget, which is NULL if memory ran out. Refusals: RATE_LIMITED. */
enum wire_code spend_budget(struct ttl_entry *budget, int64_t amount, int64_t limit);

/*
 * These keep to the hourly limits on sign-ups, wrong codes and changes to an account. The first
 * comes before the request is run, and the second after. Refusals: RATE_LIMITED. (allowances.c)
 */
enum wire_code allowances_check(struct dispatcher *dispatcher,
                                const struct server_request *request);
void allowances_spend(struct dispatcher *dispatcher, const struct server_request *request,
                      enum wire_code code, bool has_made_account);

/* These serve REQUEST_TAKE_TURN and REQUEST_END_TURN. (turns.c) */
enum wire_code grant_turn(struct dispatcher *dispatcher, struct server_request *request);
enum wire_code end_turn(struct dispatcher *dispatcher, struct server_request *request);

/* While it is a tool's turn, the dispatcher writes nothing. Returns whether a request would. */
bool must_wait_for_turn(const struct dispatcher *dispatcher, const struct server_request *request);

/* Ends a turn whose time is up. Once there is none, it returns the requests that have waited. */
struct server_request_list take_writes_after_turn(struct dispatcher *dispatcher);

/* Spends from the caller's budget for downloads. Refusals: RATE_LIMITED. */
enum wire_code spend_download(struct dispatcher *dispatcher, const struct request_context *context,
                              uint32_t size);

#endif
