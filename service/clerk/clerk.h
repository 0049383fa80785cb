/*
 * A clerk keeps a server's state in step with its log, and puts requests to the rules. The server
 * has one, and so has each operator's command: they take turns at the head of the log.
 */
#ifndef SERVICE_CLERK_CLERK_H
#define SERVICE_CLERK_CLERK_H

#include "engine/history/upkeep.h"
#include "io/log/turn.h"
#include "service/clerk/liveness.h"
#include "service/wire/intake.h"

struct clerk {
    struct log *log;
    struct rule_limits limits;
    struct state state;
    bool is_stale; /* The state is not the fold of the log, and must be loaded. */
    struct upkeep upkeep;
    struct appender appender;
    uint64_t written; /* events of its session */
    struct draft draft;
    struct names usernames; /* numbered by gamer_id, as far as they have been read */
    struct liveness liveness;
    struct call_space space;
    struct intake intake;

    /* During a turn. */
    struct transaction *turn;
    playlog_ticks time;
    int64_t now;
    struct call call;
    uint64_t proven_verifier; /* the note that this call's password is known to match, or 0 */
    bool has_failed;
};

/*
 * Takes the log, and loads its state. Close the clerk in any case.
 * Errors: as history_load; PLAYLOG_INVALID_OPERATION for a game's store.
 */
playlog_result clerk_open(struct clerk *clerk, struct log *log, struct rule_limits limits,
                          playlog_error *error);
void clerk_close(struct clerk *clerk);

/* Optional, before a turn that looks up a username: spares others the wait while all are read. */
void clerk_read_usernames(struct clerk *clerk);

typedef void clerk_work(struct clerk *clerk, void *context);

/*
 * Runs `work` on the newest state. Success means that all it changed is durable. After a failure
 * all that it saw is void.
 * Errors: as log_take_turn. PLAYLOG_QUEUE_FULL only asks for another try.
 */
playlog_result clerk_take_turn(struct clerk *clerk, clerk_work *work, void *context,
                               playlog_error *error);

/* The same, tried again for as long as it asks for that. */
playlog_result clerk_insist(struct clerk *clerk, clerk_work *work, void *context,
                            playlog_error *error);

/* The rest is for a turn's work. */

static inline struct tables *clerk_tables(const struct clerk *clerk)
{
    return clerk->state.service->tables;
}

static inline bool clerk_has_written(const struct clerk *clerk)
{
    return clerk->draft.events.count > 0;
}

/* Whether further requests should wait for the next turn. */
bool clerk_is_full(const struct clerk *clerk);

/* NULL if there is none. */
const struct title_event *clerk_find_title(const struct clerk *clerk, struct span id);

/* Makes `clerk->call` a new one, which has no arguments yet. */
struct call *clerk_begin_call(struct clerk *clerk, const struct operation *operation,
                              struct request_event request);

/* Decides that call. Its result and its hints are left in `clerk->space`. */
enum wire_code clerk_run_call(struct clerk *clerk);

/* All three steps, for an operation that is not on the wire. An unknown title becomes 0. */
enum wire_code clerk_command(struct clerk *clerk, const char *operation, struct span title,
                             const struct offered *offered);

/* Appends a result, with the names and notes that it refers to. */
void clerk_put_result(struct clerk *clerk, struct span result, struct buffer *out);

/* Empty if it is gone. It lasts until the next call is run. */
struct span clerk_read_note(struct clerk *clerk, uint64_t note);

#endif
