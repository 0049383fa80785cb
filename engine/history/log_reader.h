/* Folds the log's commits into a session, a few events at a time. Live play and replay share it. */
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
    uint64_t decoded; /* the position that `decoder` has come to; 0 between commits */
};

/* Stops at `through`, or when the source runs dry. After an error it may be called again. */
playlog_result log_reader_fold(struct log_reader *reader, struct session *session, uint64_t through,
                               playlog_error *error);

/*
 * The same in bounded time: it may also stop among the new gamers of a commit, and then has more.
 */
playlog_result log_reader_fold_briefly(struct log_reader *reader, struct session *session,
                                       uint64_t through, playlog_error *error);

static inline bool log_reader_has_more(const struct log_reader *reader)
{
    return reader->commit < reader->batch.commits.count;
}

#endif
