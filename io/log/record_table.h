/*
 * A record table holds a log's records in memory, in order. It remembers its changes until they are
 * kept or undone, which makes a transaction of them. A zeroed table is empty.
 */
#ifndef IO_LOG_RECORD_TABLE_H
#define IO_LOG_RECORD_TABLE_H

#include "io/log/transaction.h"

struct record_change {
    struct record record;
    uint32_t place;
    bool is_removal;
};

struct record_table {
    ARRAY(struct record) records; /* It owns their values. */
    ARRAY(struct record_change) changes;
};

/* A backend whose struct begins with this can use the next four functions as its own. */
struct table_log {
    struct log log;
    struct record_table table;
};

playlog_result table_log_seek(struct transaction *transaction, struct record *record);
playlog_result table_log_next(struct transaction *transaction, struct record *record);
playlog_result table_log_put(struct transaction *transaction, struct record record, bool is_last);
playlog_result table_log_remove(struct transaction *transaction);

/* Gives a key a copy of this value, or none if the value is empty. False means no memory. */
bool record_table_set(struct record_table *table, struct record record);

/* These end a transaction. */
void record_table_keep(struct record_table *table);
void record_table_undo(struct record_table *table);

/* Leaves the table empty. */
void record_table_free(struct record_table *table);

#endif
