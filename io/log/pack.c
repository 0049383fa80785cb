/* Packing older commits into zstd segments, which changes no position and no hash. */
#include "io/compress.h"
#include "io/log/read.h"
#include "io/log/transaction.h"

struct packing {
    uint64_t first;
    struct log_cursor end;
    struct batch batch;
    struct buffer compressed;
    struct buffer frame;
};

static playlog_result swap_in_segment(struct transaction *transaction, void *context)
{
    struct packing *packing = context;
    struct log_head *head = &transaction->head;
    transaction->is_needless = head->packed_through + 1 != packing->first; /* Another was faster. */
    if (transaction->is_needless) return PLAYLOG_OK;

    for (uint32_t i = 0; i < packing->batch.commits.count; i++) {
        struct record record;
        TRY(record_seek(transaction, RECORD_COMMITS, packing->first, &record));
        if (i == 0) {
            struct frame oldest;
            TRY(record_open(transaction, &record, &oldest));
            frame_begin(&packing->frame, FRAME_SEGMENT, packing->first, &oldest.previous);
        }
        head->loose_bytes -= record.value.size;
        TRY(record_delete(transaction));
    }
    put_bytes(&packing->frame, packing->end.link.bytes, DIGEST_SIZE);
    put_bytes(&packing->frame, packing->compressed.data, packing->compressed.size);
    frame_end(&packing->frame);
    head->packed_through = packing->end.position;
    return record_put(transaction, RECORD_COMMITS, packing->end.position, &packing->frame);
}

/* The compression is done before the write lock is taken. */
static playlog_result pack(struct log *log, struct packing *packing, playlog_error *error)
{
    TRY(log_read(log, &packing->end, &packing->batch, error));
    put_compressed(&packing->compressed, buffer_span(&packing->batch.bodies));
    if (packing->compressed.failed) return fail_no_memory(error);
    return log_writing(log, swap_in_segment, packing, error);
}

static playlog_result pack_if_loose(struct log *log, uint64_t bytes_min, bool *packed,
                                    playlog_error *error)
{
    *packed = false;
    if (log->excerpt) return PLAYLOG_OK;
    struct log_head head;
    TRY(log_read_head(log, &head, error));
    if (head.loose_bytes < bytes_min || head.packed_through == head.position) return PLAYLOG_OK;

    struct packing packing = {.first = head.packed_through + 1,
                              .end.position = head.packed_through};
    playlog_result result = pack(log, &packing, error);
    batch_free(&packing.batch);
    buffer_free(&packing.compressed);
    buffer_free(&packing.frame);
    *packed = result == PLAYLOG_OK;
    return result;
}

playlog_result log_pack(struct log *log, bool *packed, playlog_error *error)
{
    return pack_if_loose(log, BATCH_BYTES, packed, error);
}

playlog_result log_pack_any(struct log *log, playlog_error *error)
{
    bool packed = false;
    return pack_if_loose(log, 0, &packed, error);
}
