/*
 * An executor keeps a server's state in step with its log, and runs requests in transactions at the
 * log's head. The server has one, and so has each operator's command.
 */
#ifndef SERVICE_EXECUTOR_EXECUTOR_H
#define SERVICE_EXECUTOR_EXECUTOR_H

#include "engine/history/maintenance.h"
#include "engine/history/refolder.h"
#include "io/log/head_transaction.h"
#include "service/executor/ephemeral.h"
#include "service/executor/logins.h"
#include "service/executor/overlap.h"
#include "service/index/index.h"
#include "service/wire/argument_reader.h"
#include "service/wire/sealing.h"

struct executor {
    struct log *log;
    struct rule_limits limits;
    struct state state;
    bool is_on_copy;    /* Unless it is the node's own, it writes in turns (turn.h). */
    bool is_in_cluster; /* Then its clock stays at or after that of the writer before it. */
    bool is_stale;      /* The state is not the fold of the log, and must be loaded. */
    /* A failed commit's rows are undone, and a thread loads a state without its `unsaved` events.
     */
    bool is_provisional;
    struct encoder unsaved;
    bool prefers_index;
    struct state_index *index; /* If it is set, the state is on it, and has no boards or stats. */
    uint64_t scrubs;           /* The log had so many before a whole state was loaded. */
    struct maintenance maintenance;
    struct refolder refolder;
    /* A server sets this, and then serves on while a thread refolds. Others refold at once. */
    struct problem_reporter refold_reporter;
    struct commit_overlap overlap;
    struct appender appender;
    uint64_t written; /* Its session has written this many events. */
    int64_t longest_turn_ns;
    struct write_batch write_batch;
    struct batch earlier_commits; /* They were last read to find a reply. */
    struct logins logins;
    char lost_username[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    struct ephemeral_state ephemeral;
    struct request_context context;
    struct argument_reader reader;

    /* These are valid during a transaction. Outside one, `transaction` is NULL. */
    struct transaction *transaction;
    playlog_ticks time;
    playlog_ticks steady_time;
    int64_t now;
    /* The request's password matches the verifier in this note, if any. */
    uint64_t proven_verifier;
    const struct result_key *result_key; /* If it is set, a secret result is sealed with it. */
    bool has_failed;
    bool has_missed_note; /* The log has lost a note since the state's position. */
};

/*
 * Takes the log, and loads its state. Close the executor even after a failure.
 * Errors: as history_load; PLAYLOG_INVALID_OPERATION for a game's store.
 */
playlog_result executor_open(struct executor *executor, struct log *log, struct rule_limits limits,
                             playlog_error *error);
void executor_close(struct executor *executor);

/* Marks the clean end of its session in the log, ahead of closing, which does so too. */
void executor_end_session(struct executor *executor);

/*
 * Opens it for the commands of playlog-admin, on the index if that is current. If not, it loads the
 * whole state, and closing writes the index.
 */
playlog_result executor_open_indexed(struct executor *executor, struct log *log,
                                     playlog_error *error);

/* Builds the index of a store that has had one, so that no command need do that. */
void executor_rebuild_index(const char *directory);

/* Reads all usernames ahead of a transaction that needs one, so that others need not wait. */
void executor_read_usernames(struct executor *executor);

/* Folds what others have written, and takes a refold a step further, without the write lock. */
playlog_result executor_follow(struct executor *executor, playlog_error *error);

typedef void executor_work(struct executor *executor, void *context);

/*
 * Runs `work` on the newest state. Success means that all it changed is durable. After a failure,
 * discard all that it saw.
 * Errors: as log_transact. PLAYLOG_QUEUE_FULL only asks for another try.
 */
playlog_result executor_transact(struct executor *executor, executor_work *work, void *context,
                                 playlog_error *error);

/*
 * Runs `work`, which must write nothing, without the write lock. It first folds what others have
 * written, but no further than `through`. Errors: as log_inspect.
 */
playlog_result executor_inspect(struct executor *executor, uint64_t through, executor_work *work,
                                void *context, playlog_error *error);

/* Calls executor_transact until its result is not PLAYLOG_QUEUE_FULL. */
playlog_result executor_transact_retrying(struct executor *executor, executor_work *work,
                                          void *context, playlog_error *error);

/* Reads the clock for work in this transaction. Only the executor's own files call it. */
void executor_begin_work(struct executor *executor, struct transaction *transaction);

/* The functions below are for a transaction's work. */

static inline struct tables *executor_tables(const struct executor *executor)
{
    return executor->state.service->tables;
}

/* Returns whether the transaction has events to commit. */
static inline bool executor_has_written(const struct executor *executor)
{
    return write_batch_count(&executor->write_batch) > 0;
}

/* Returns whether further requests should wait for the next transaction. */
bool executor_is_full(const struct executor *executor);

/* Returns whether the state is outdated, and will be refolded before the next transaction. */
bool executor_must_settle(const struct executor *executor);

/* Returns the title with this id, or NULL. */
const struct title_event *executor_find_title(const struct executor *executor, struct span id);

/* Prepares the executor's context for a new request, which has no arguments yet. */
struct request_context *executor_begin_request(struct executor *executor,
                                               const struct server_operation *operation,
                                               struct request_event request);

/*
 * Finds the reply that is on record for that request's ID. It lasts until the next call, or until a
 * request is run. Refusals: NOT_FOUND; INTERNAL_ERROR if the log cannot be read.
 */
enum wire_code executor_find_reply(struct executor *executor, struct reply_event *reply);

/* Reads an event that the state has folded. It lasts as that reply does. */
bool executor_read_event(struct executor *executor, uint64_t position, struct event *event);

/* Adds a gamer to the state and to the commit. Returns their id, or 0 if memory ran out. */
gamer_id executor_add_gamer(struct executor *executor, struct span gamertag);

/* Returns whether the request reads an award, a stat or a board that a failed commit changed. */
bool executor_would_read_unsaved(const struct executor *executor);

/* Runs the request, and leaves its result and its hints in the context. */
enum wire_code executor_run_request(struct executor *executor);

/* Begins a request for an operator's operation, and returns its arguments to fill in. */
struct arguments *executor_begin_command(struct executor *executor, const char *operation,
                                         uint32_t title);

/* Says who gives that request and why, for the operators' log. Call it after the arguments. */
static inline void executor_attribute(struct executor *executor, struct span operator_name,
                                      struct span reason)
{
    read_attribution(&executor->reader, &executor->context, operator_name, reason);
}

/* Begins such a request, reads its arguments and runs it. An unknown title becomes 0. */
enum wire_code executor_command(struct executor *executor, const char *operation, struct span title,
                                const struct raw_arguments *raw);

/* Appends a result, and fills in the gamertags and notes that its marks stand for. */
void executor_put_result(struct executor *executor, struct span result, struct buffer *out);

/* Returns a note's text, which is empty if it is gone. It lasts until the next request is run. */
struct span executor_read_note(struct executor *executor, uint64_t note);

/* Returns an account's username, which lasts as a note's text does. `owner` is the executor. */
struct span read_username(void *owner, const struct account_event *account);

/* Returns whether a gamer has the award with this key in a title. */
enum award_standing executor_award_standing(struct executor *executor, uint32_t title,
                                            gamer_id gamer, struct span key);

/* Visits the gamers who have a gamertag or a username that starts so, in any case. */
void executor_search_names(struct executor *executor, struct span prefix, gamer_visitor *visit,
                           void *context);

/* Returns who runs this process, for the operators' log. */
const char *operator_of_process(void);

/* This is the environment of an executor's requests. Its owner is the executor. */
extern const struct rule_environment executor_environment;

#endif
