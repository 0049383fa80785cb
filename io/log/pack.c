/* Packing moves older commits into zstd segments, and changes no position and no hash. */
#include "io/compress.h"
#include "io/log/transaction.h"

struct pack_job {
    uint64_t first;
    struct log_cursor end;
    struct batch batch;
    struct buffer compressed;
};

static playlog_result swap_in_segment(struct transaction *transaction, void *context)
{
    struct pack_job *job = context;
    struct log_head *head = &transaction->head;
    /* Another process may have packed these first. */
    transaction->is_needless = head->packed_through + 1 != job->first;
    if (transaction->is_needless) return PLAYLOG_OK;

    for (uint32_t i = 0; i < job->batch.commits.count; i++) {
        struct record record;
        TRY(record_seek(transaction, RECORD_COMMITS, job->first, &record));
        if (i == 0) {
            struct frame oldest;
            TRY(record_open(transaction, &record, &oldest));
            frame_begin(&transaction->frame, FRAME_SEGMENT, job->first, &oldest.previous);
        }
        head->loose_bytes -= record.value.size;
        TRY(record_delete(transaction));
    }
    put_bytes(&transaction->frame, job->end.link.bytes, DIGEST_SIZE);
    put_bytes(&transaction->frame, job->compressed.data, job->compressed.size);
    frame_end(&transaction->frame);
    head->packed_through = job->end.position;
    return record_put(transaction, RECORD_COMMITS, job->end.position);
}

/* The compression is done before the write lock is taken. */
static playlog_result pack_segment(struct log *log, struct pack_job *job, playlog_error *error)
{
    TRY(log_read(log, &job->end, &job->batch, error));
    put_compressed(&job->compressed, buffer_span(&job->batch.bodies));
    if (job->compressed.failed) return fail_no_memory(error);
    return log_writing(log, swap_in_segment, job, error);
}

playlog_result log_pack(struct log *log, bool packs_all, playlog_error *error)
{
    if (log->excerpt) return PLAYLOG_OK;
    struct log_head head;
    TRY(log_read_head(log, &head, error));
    uint64_t end = head.position;
    while (head.packed_through < end && (packs_all || head.loose_bytes >= BATCH_BYTES)) {
        struct pack_job job = {.first = head.packed_through + 1,
                               .end.position = head.packed_through};
        playlog_result result = pack_segment(log, &job, error);
        batch_free(&job.batch);
        buffer_free(&job.compressed);
        TRY(result);
        TRY(log_read_head(log, &head, error));
    }
    return PLAYLOG_OK;
}
