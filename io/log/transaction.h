/* This has the log's records and transactions, over any backend. Only io/log/ uses it. */
#ifndef IO_LOG_TRANSACTION_H
#define IO_LOG_TRANSACTION_H

#include "io/log/deferral.h"
#include "io/log/frame.h"
#include "io/log/head_transaction.h"

enum {
    RECOVERIES_MAX = 8 /* If the files change more often than this within one call, it fails. */
};

/* Records sort by kind, then by number. */
enum record_kind {
    RECORD_NAMES = 'a',   /* Its number is the first gamer in the row. */
    RECORD_NOTE = 'b',    /* Its number is the note's. */
    RECORD_COMMITS = 'c', /* A commit or a segment goes by its last position. */
    RECORD_HEAD = 'h',    /* It comes last, so that it shares a page with the newest commit. */
};

struct record {
    enum record_kind kind;
    uint64_t number;
    struct span value; /* It lasts until the transaction changes or ends. */
};

struct transaction {
    struct log *log;
    playlog_error *error;
    struct log_head head; /* A write transaction stores it again when it commits. */
    bool is_needless;     /* Work that finds nothing to write sets this. */
    bool has_missed_scrub;
    bool must_recover;   /* Nothing was written, and the next transaction will mend the files. */
    struct buffer frame; /* The work builds a frame here, for record_put. */
    struct record found; /* record_seek has found this last. */
    struct log_change *change; /* If this is set, it collects what is changed in a replica. */

    /* Only the backend uses the rest. */
    uint64_t id;
    bool writes;
    bool is_out_of_room;
    bool is_overtaken; /* Another writer's commit came first, so the work must run again. */
    void *handle;
    void *cursor;
    uint32_t place;
    struct buffer deleted_notes; /* It lists their numbers. */
};

/* A backend keeps the records. Each of its transactions has one cursor. */
struct backend {
    /* On success `end` must follow, after `commit` or in place of it. */
    playlog_result (*begin)(struct transaction *transaction, bool writes);
    playlog_result (*commit)(struct transaction *transaction);
    void (*end)(struct transaction *transaction);
    /* These may be NULL. One sees each head that is read or written, and one follows a commit. */
    playlog_result (*accept_head)(struct transaction *transaction);
    playlog_result (*confirm)(struct log *log, playlog_error *error);
    /* This may be NULL too. It tells whether the files have changed since the last transaction. */
    bool (*has_changed)(struct log *log);
    /* This makes room after a transaction has ended with `is_out_of_room`. */
    playlog_result (*grow)(struct log *log, playlog_error *error);
    /* This drops every cached page and sets `scrubs`. It answers `has_missed_scrub`. */
    playlog_result (*reopen)(struct log *log, uint64_t scrubs, playlog_error *error);

    playlog_result (*seek)(struct transaction *transaction, struct record *record);
    playlog_result (*next)(struct transaction *transaction, struct record *record);
    playlog_result (*put)(struct transaction *transaction, struct record record, bool is_last);
    playlog_result (*remove)(struct transaction *transaction);
    /* This hints that a value will not be wanted again soon. It may be NULL. */
    void (*evict)(struct transaction *transaction, struct span value);
    void (*close)(struct log *log);
    const struct deferral *deferral; /* It may be NULL. */
};

/* Each backend's own struct begins with this. */
struct log {
    const struct backend *backend;
    struct path directory;
    uint64_t start;          /* It holds no event up to this position. */
    struct excerpt *excerpt; /* It is NULL for a store on disk. */
    bool is_copy;            /* See log_is_copy. */
    uint64_t scrubs;         /* The backend has no cached page from before this many scrubs. */
    const struct upstream *upstream; /* Only a running node sets it, for its replica. */
};

#define fail_newer_format(directory, error)                         \
    fail((error), PLAYLOG_NEWER_FORMAT,                             \
         "the store %s was written by a later version of playlog; " \
         "update the game or the tool to open it",                  \
         (directory))

/* Runs `work`, and commits durably if it succeeds. The backend may ask for it to run again. */
playlog_result log_writing(struct log *log, transaction_work *work, void *context,
                           playlog_error *error);

/* Does the same after `prepare`, which may read every record, and may set `is_needless`. */
playlog_result log_preparing_and_writing(struct log *log, transaction_work *prepare,
                                         transaction_work *work, void *context,
                                         playlog_error *error);

/* Writes the head of a log that has no records yet. */
playlog_result log_format(struct log *log, playlog_error *error);

/* Commits a head that counts one more scrub. */
playlog_result log_count_scrub(struct log *log, playlog_error *error);

/* Replaces `out` with the frame of a head, as this transaction would store it. */
void frame_of_head(struct buffer *out, const struct log_head *head, uint64_t transaction);

/* Decodes a head frame. Returns false if it is malformed or of another kind. */
bool head_decode(const struct frame *frame, struct log_head *head);

/* These find the first record at or after a key, and the next. The head is always the last. */
playlog_result record_seek(struct transaction *transaction, enum record_kind kind, uint64_t number,
                           struct record *record);
playlog_result record_next(struct transaction *transaction, struct record *record);

/* Checks the record's frame. */
playlog_result record_open(struct transaction *transaction, const struct record *record,
                           struct frame *frame);

/* Stores the transaction's finished `frame` under a new key. */
playlog_result record_put(struct transaction *transaction, enum record_kind kind, uint64_t number);

/* Deletes the record that record_seek has found last. */
playlog_result record_delete(struct transaction *transaction);

/* Puts the commit at the end of the log, whatever position it came with. */
playlog_result put_commit(struct transaction *transaction, struct commit commit);

/* Finds and checks the side table's row that starts with this gamer. */
playlog_result names_row_read(struct transaction *transaction, gamer_id first, struct span *row);

/* Adds a row to the side table. Its gamers take the next ids. */
playlog_result names_row_add(struct transaction *transaction, struct span row);

/* Does what log_read_gamers does, within a transaction. */
playlog_result read_gamers(struct transaction *transaction, gamer_id skipped, struct names *names);

#endif
