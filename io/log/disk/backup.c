/* Copies a whole log, record by record, as it stands at one moment. */
#include "io/log/transaction.h"

enum {
    TRANSACTION_BYTES = 1 << 20 /* A transaction starts over if the map has to grow. */
};

struct backup_job {
    struct log *copy;
    struct transaction *source;
    struct record first; /* The current transaction starts with this record. */
    struct record next;
};

static playlog_result copy_some(struct transaction *transaction, void *context)
{
    struct backup_job *backup = context;
    struct record *record = &backup->next;
    TRY(record_seek(backup->source, backup->first.kind, backup->first.number, record));
    for (size_t size = 0; record->kind != RECORD_HEAD && size < TRANSACTION_BYTES;) {
        struct frame frame;
        TRY(record_open(backup->source, record, &frame));
        buffer_rewind(&transaction->frame, 0);
        put_bytes(&transaction->frame, record->value.data, record->value.size);
        TRY(record_put(transaction, record->kind, record->number));
        size += record->value.size;
        TRY(record_next(backup->source, record));
    }
    if (record->kind != RECORD_HEAD) return PLAYLOG_OK;
    transaction->head = backup->source->head;
    transaction->head.scrubs = 0;
    transaction->head.replica = (struct replica_head){0};
    return PLAYLOG_OK;
}

static playlog_result copy_all(struct transaction *source, void *context)
{
    struct backup_job *backup = context;
    backup->source = source;
    for (backup->next.kind = RECORD_NAMES; backup->next.kind != RECORD_HEAD;) {
        backup->first = backup->next;
        TRY(log_writing(backup->copy, copy_some, backup, source->error));
    }
    return PLAYLOG_OK;
}

playlog_result log_backup(struct log *source, struct log *copy, playlog_error *error)
{
    return log_inspect(source, copy_all, &(struct backup_job){.copy = copy}, error);
}
