/*
 * The console's own view of the store. It shares nothing with the threads that serve games, and
 * takes the write lock only for an operator's action, so no page holds up a game's request.
 */
#ifndef SERVICE_CONSOLE_DATA_FOLLOWER_H
#define SERVICE_CONSOLE_DATA_FOLLOWER_H

#include "service/console/data/findings.h"
#include "service/console/data/index.h"
#include "service/console/job.h"
#include "service/executor/executor.h"

/* Set the first three members, and leave the rest zero. It must not move afterwards. */
struct follower {
    struct log *log;
    struct event_base *loop;
    struct problem_reporter reporter;

    atomic_bool is_cancelled;
    struct console_job loading;
    int64_t retry_ns;
    bool is_ready; /* The next two may be used. */
    struct executor executor;
    struct console_index index;

    struct console_job auditing;
    struct finding_list next_findings;
    uint64_t next_position;
    int64_t audit_started_ns;
    int64_t audit_took_ns; /* This is how long the last one took. */
    int64_t audit_due_ns;  /* After an operator's action, 0 has the next page start an audit. */
    struct finding_list findings;
    uint64_t findings_position;  /* The findings are those of the log through this position. */
    playlog_ticks findings_time; /* They were made then, or it is 0. */
};

/* Takes in what has been written, or begins to load the store. Returns `is_ready`. */
bool follower_catch_up(struct follower *follower);

/*
 * Starts an audit if the findings are behind the log, though for at most a tenth of the time. Only
 * pages call this, so a console that nobody looks at audits nothing.
 */
void follower_refresh_findings(struct follower *follower);

static inline bool follower_findings_are_behind(const struct follower *follower)
{
    return follower->findings_position < follower->index.audited_position;
}

/* Returns the gamer with this username, or 0. */
gamer_id follower_find_username(struct follower *follower, struct span username);

/* Cuts its jobs short, and frees all but the log. */
void follower_close(struct follower *follower);

/* Returns whether there are no findings only because no audit has ended yet. */
static inline bool follower_awaits_first_audit(const struct follower *follower)
{
    return follower->findings_time == 0 && follower_findings_are_behind(follower);
}

#endif
