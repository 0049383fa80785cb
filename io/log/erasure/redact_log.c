#include "io/log/erasure/redact_log.h"

#include "io/compress.h"
#include "io/log/append.h"
#include "io/log/transaction.h"
#include "io/system.h"

struct segment_job {
    struct log *log;
    struct redactor *redactor;
    uint64_t last; /* The segment ends at this position. */

    /* This is the segment as it was read. */
    struct frame segment; /* Its body is not kept. */
    struct digest last_hash;
    struct buffer bodies;

    struct buffer frame;
    struct buffer new_bodies;
    struct buffer compressed;
    struct buffer hashes;
    struct redaction_event redaction;
    bool is_outdated; /* Another process has replaced the segment since it was read. */
};

void put_redacted_hash(struct buffer *out, const struct commit *commit)
{
    struct buffer body = {0};
    commit_put_body(&body, commit);
    struct digest hash = digest_of(buffer_span(&body));
    put_bytes(out, hash.bytes, sizeof hash.bytes);
    out->failed |= body.failed;
    buffer_free(&body);
}

static playlog_result learn_all(struct scan *scan, struct redactor *redactor, playlog_error *error)
{
    for (;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, error));
        if (!commit) return PLAYLOG_OK;
        struct decoder decoder = decoder_of(commit->events);
        for (struct event event; decoder_next(&decoder, &event);) {
            if (!redactor_learn(redactor, commit, &event)) return fail_no_memory(error);
        }
    }
}

static playlog_result find_segment(struct transaction *transaction, uint64_t last,
                                   struct frame *segment)
{
    struct record record;
    TRY(record_seek(transaction, RECORD_COMMITS, last, &record));
    TRY(record_open(transaction, &record, segment));
    if (segment->kind == FRAME_SEGMENT && record.number == last && segment->first > 0 &&
        segment->first <= last)
        return PLAYLOG_OK;
    return fail_at_event(transaction->log, PLAYLOG_DAMAGED, last, transaction->error);
}

static playlog_result read_segment(struct transaction *transaction, void *context)
{
    struct segment_job *job = context;
    TRY(find_segment(transaction, job->last, &job->segment));
    playlog_result result = put_commit_bodies(&job->bodies, &job->segment, &job->last_hash);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    return fail_at_event(job->log, result, job->segment.first, transaction->error);
}

/* Adds the commit to the new bodies, and moves `link` on to its hash. */
static playlog_result redact_commit(struct segment_job *job, struct commit *commit,
                                    struct digest *link)
{
    struct digest previous = *link;
    *link = frame_of_commit(&job->frame, commit, &previous);
    if (job->frame.failed) return PLAYLOG_NO_MEMORY;
    bool is_changed = false;
    TRY(redactor_apply(job->redactor, commit, &is_changed));
    if (is_changed) {
        commit->is_redacted = true;
        commit_add_salt(commit); /* It may have someone else's text, for a later redaction. */
        memcpy(commit->original.previous, previous.bytes, DIGEST_SIZE);
        memcpy(commit->original.hash, link->bytes, DIGEST_SIZE);
        put_redacted_hash(&job->hashes, commit);
        if (job->redaction.first == 0) job->redaction.first = commit->position;
        job->redaction.last = commit_last_position(commit);
    }
    buffer_rewind(&job->frame, 0);
    commit_put_body(&job->frame, commit);
    put_span(&job->new_bodies, buffer_span(&job->frame));
    bool has_failed = job->frame.failed || job->new_bodies.failed || job->hashes.failed;
    return has_failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}

static playlog_result redact_bodies(struct segment_job *job)
{
    struct digest link = job->segment.previous;
    uint64_t position = job->segment.first;
    for (struct reader bodies = reader_of(buffer_span(&job->bodies)); bodies.left > 0;) {
        struct commit commit = {.position = position};
        if (!commit_get_body(get_span(&bodies), &commit)) return PLAYLOG_DAMAGED;
        TRY(redact_commit(job, &commit, &link));
        position += commit.count;
    }
    /* A redaction must not vouch for a commit that had been altered. */
    return digest_equal(&link, &job->last_hash) ? PLAYLOG_OK : PLAYLOG_DAMAGED;
}

static playlog_result append_redaction(struct transaction *transaction, struct segment_job *job)
{
    struct encoder events = {0};
    struct event event = {.type = EVENT_redaction, .time = clock_now()};
    event.redaction = job->redaction;
    event.redaction.hashes = buffer_span(&job->hashes);
    if (!encoder_put(&events, &event)) return fail_no_memory(transaction->error);
    struct commit filler = {
        .count = 1, .stamp = transaction->head.stamp, .events = buffer_span(&events.bytes)};
    playlog_result result = put_commit(transaction, filler);
    buffer_free(&events.bytes);
    return result;
}

static playlog_result replace_segment(struct transaction *transaction, void *context)
{
    struct segment_job *job = context;
    struct frame present;
    TRY(find_segment(transaction, job->last, &present));
    job->is_outdated = !digest_equal(&present.digest, &job->segment.digest);
    transaction->is_needless = job->is_outdated;
    if (job->is_outdated) return PLAYLOG_OK;

    TRY(record_delete(transaction));
    transaction->head.scrubs++;
    frame_begin(&transaction->frame, FRAME_SEGMENT, job->segment.first, &job->segment.previous);
    put_bytes(&transaction->frame, job->last_hash.bytes, DIGEST_SIZE);
    put_bytes(&transaction->frame, job->compressed.data, job->compressed.size);
    frame_end(&transaction->frame);
    TRY(record_put(transaction, RECORD_COMMITS, job->last));
    return append_redaction(transaction, job);
}

/* All the work is done before the write lock is taken. */
static playlog_result redact_segment(struct segment_job *job, playlog_error *error)
{
    TRY(log_inspect(job->log, read_segment, job, error));
    playlog_result result = redact_bodies(job);
    if (result != PLAYLOG_OK) return fail_at_event(job->log, result, job->segment.first, error);
    if (job->hashes.size == 0) return PLAYLOG_OK;
    put_compressed(&job->compressed, buffer_span(&job->new_bodies));
    if (job->compressed.failed) return fail_no_memory(error);
    return log_writing(job->log, replace_segment, job, error);
}

playlog_result log_redact(struct log *log, struct redactor *redactor, bool *has_changed,
                          playlog_error *error)
{
    struct log_head head;
    TRY(log_pack(log, true, error));
    TRY(log_read_head(log, &head, error));
    struct scan scan = scan_after(log, 0);
    playlog_result result = learn_all(&scan, redactor, error);
    scan_free(&scan);

    /* The newest go first, so that after a run is cut off, the next can still learn the ids. */
    for (uint64_t last = head.packed_through; result == PLAYLOG_OK && last > 0;) {
        struct segment_job job = {log, redactor, .last = last};
        result = redact_segment(&job, error);
        *has_changed |= job.hashes.size > 0;
        if (!job.is_outdated) last = job.segment.first - 1;
        buffer_free(&job.bodies);
        buffer_free(&job.frame);
        buffer_free(&job.new_bodies);
        buffer_free(&job.compressed);
        buffer_free(&job.hashes);
    }
    return result;
}
