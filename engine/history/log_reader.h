/* A log reader folds commits into a session, a few events at a time, in play and in replay. */
#ifndef ENGINE_HISTORY_LOG_READER_H
#define ENGINE_HISTORY_LOG_READER_H

#include "engine/session/session.h"
#include "io/log/read.h"

/* Replaces a used-up batch with the next; leaves it empty if there is none for now. */
typedef playlog_result batch_source(void *context, struct batch *batch, playlog_error *error);

/* Set the first three members and leave the rest zero. */
struct log_reader {
    struct log *log;
    batch_source *source;
    void *context;

    struct batch batch;
    uint32_t commit;
    struct introduction introduction;
    struct decoder decoder;
    uint64_t decoded; /* `decoder` has reached this position. It is 0 between commits. */
    bool must_settle; /* The last event's refold comes before the next event. */
};

/* Folds up to `through`, or until the source has no more. It may be retried after an error. */
playlog_result log_reader_fold(struct log_reader *reader, struct session *session, uint64_t through,
                               playlog_error *error);

/* Does the same in bounded time: it may also stop while it adds the new gamers of a commit. */
playlog_result log_reader_fold_briefly(struct log_reader *reader, struct session *session,
                                       uint64_t through, playlog_error *error);

/* Does the refold that an event has left to be done at once, if its first try failed. */
playlog_result log_reader_settle(struct log_reader *reader, struct session *session,
                                 playlog_error *error);

/* Tells the reader that the session's stored state has been replaced by one at its position. */
static inline void log_reader_change_over(struct log_reader *reader)
{
    reader->introduction.done = 0;
}

/* Returns whether the current batch still has events to fold. */
static inline bool log_reader_has_more(const struct log_reader *reader)
{
    return reader->commit < reader->batch.commits.count;
}

#endif
