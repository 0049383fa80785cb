#include "engine/history/verify.h"

#include "engine/history/history.h"
#include "io/log/erasure/redact_log.h"
#include "io/log/files/snapshot.h"
#include "io/log/frame.h"
#include "io/log/memory.h"
#include "io/log/notes.h"
#include "io/log/read.h"
#include "projections/service/service.h"

#include <inttypes.h>

struct verify_job {
    struct log *log;
    const struct digest *wanted;
    struct verification *report;
    playlog_error *error;
    struct scan scan;
    struct state state;
    struct buffer frame;
    playlog_ticks stamp;
    uint32_t blank_names;
    struct buffer redacted; /* Each redacted commit has its hash here, and then its position. */
    struct names vouched;   /* `redaction` events have these hashes. */
    uint64_t snapshot_position;
    struct digest snapshot_hash;
};

static playlog_result fail_commit(const struct verify_job *job, const struct commit *commit,
                                  const char *fault)
{
    return fail_damaged(job->log, job->error,
                        "the commit at positions %" PRIu64 " to %" PRIu64 " %s", commit->position,
                        commit_last_position(commit), fault);
}

static bool names_match(struct verify_job *job, const struct commit *commit)
{
    struct reader row = reader_of(commit->names);
    for (uint32_t i = 0; i < commit_new_gamers(commit); i++) {
        struct name_entry entry;
        uint8_t hash[NAME_HASH_SIZE];
        if (!name_entry_next(&row, &entry)) return false;
        if (entry.salt.size == 0 && entry.name.size == 0) {
            job->blank_names++;
            continue;
        }
        if (entry.salt.size != NAME_SALT_SIZE) return false;
        name_hash(entry, hash);
        if (memcmp(hash, commit->name_hashes.data + (size_t)i * sizeof hash, sizeof hash) != 0)
            return false;
    }
    return row.left == 0;
}

static playlog_result fold_through(struct verify_job *job, const struct commit *commit,
                                   uint64_t through)
{
    playlog_result result = state_fold_commit(&job->state, commit, through);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    return fail_at_event(job->log, result, job->state.position + 1, job->error);
}

static playlog_result check_snapshot(struct verify_job *job, const struct commit *commit)
{
    uint64_t position = job->snapshot_position;
    if (position < commit->position || position > commit_last_position(commit)) return PLAYLOG_OK;
    struct digest hash;
    TRY(fold_through(job, commit, position));
    TRY(history_settle(job->log, &job->state, job->error));
    TRY(state_hash(&job->state, &hash, job->error));
    job->report->has_bad_snapshot = !digest_equal(&hash, &job->snapshot_hash);
    return PLAYLOG_OK;
}

static void match_wanted_head(struct verify_job *job)
{
    struct verification *report = job->report;
    if (!job->wanted || !digest_equal(job->wanted, &report->head)) return;
    report->found_wanted = true;
    report->wanted_position = report->events;
}

static void report_redacted(struct verification *report, const struct commit *commit)
{
    uint32_t runs = report->redacted_runs;
    bool continues = runs > 0 && report->redacted[runs - 1].last + 1 == commit->position;
    if (!continues && runs < REDACTED_RUNS_MAX)
        report->redacted[report->redacted_runs++].first = commit->position;
    report->redacted[report->redacted_runs - 1].last = commit_last_position(commit);
    report->redacted_commits++;
}

static bool note_redactions(struct verify_job *job, const struct commit *commit)
{
    if (commit->is_redacted) {
        put_redacted_hash(&job->redacted, commit);
        put_varint(&job->redacted, commit->position);
        report_redacted(job->report, commit);
        return !job->redacted.failed;
    }
    if (!commit_is_filler(commit)) return true;
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        if (event.type != EVENT_redaction) continue;
        for (struct reader all = reader_of(event.redaction.hashes); all.left >= DIGEST_SIZE;) {
            if (!names_intern(&job->vouched, get_bytes(&all, DIGEST_SIZE))) return false;
        }
    }
    return true;
}

/* A redacted commit's own hash proves nothing, so a `redaction` event must vouch for it. */
static playlog_result check_redactions(struct verify_job *job)
{
    for (struct reader all = reader_of(buffer_span(&job->redacted)); all.left > 0;) {
        struct span hash = get_bytes(&all, DIGEST_SIZE);
        uint64_t position = get_varint(&all);
        if (!names_find(&job->vouched, hash))
            return fail_damaged(job->log, job->error,
                                "the commit at position %" PRIu64
                                " has been altered, and no redaction accounts for that",
                                position);
    }
    return PLAYLOG_OK;
}

static playlog_result check_commit(struct verify_job *job, const struct commit *commit)
{
    /* A segment stores only its last hash, so the chain is computed afresh from the content. */
    struct verification *report = job->report;
    struct digest hash = frame_of_commit(&job->frame, commit, &report->head);
    if (job->frame.failed) return fail_no_memory(job->error);

    const struct log_cursor *cursor = &job->scan.cursor;
    if (commit_last_position(commit) == cursor->position && !digest_equal(&hash, &cursor->link))
        return fail_commit(job, commit, "or one shortly before it has been altered");
    bool was_stamped_here = !commit->is_merged && !commit_is_filler(commit);
    if (was_stamped_here && commit->stamp <= job->stamp)
        return fail_commit(job, commit, "is out of order");
    if (!names_match(job, commit)) return fail_commit(job, commit, "has a name that was altered");
    if (!note_redactions(job, commit)) return fail_no_memory(job->error);
    TRY(check_snapshot(job, commit));
    TRY(fold_through(job, commit, LOG_END));

    if (commit->stamp > job->stamp) job->stamp = commit->stamp;
    report->head = hash;
    report->events = commit_last_position(commit);
    report->commits++;
    match_wanted_head(job);
    return PLAYLOG_OK;
}

/* A name may be blank only with a tombstone to account for it. */
static playlog_result check_erasures(struct verify_job *job)
{
    if (job->blank_names == 0) return PLAYLOG_OK;
    TRY(history_settle(job->log, &job->state, job->error));
    if (job->blank_names <= job->state.erased.count) return PLAYLOG_OK;
    return fail_damaged(job->log, job->error, "%s", "a name was removed with no erasure");
}

static playlog_result check_commits(struct verify_job *job)
{
    for (;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&job->scan, &commit, job->error));
        if (!commit) return PLAYLOG_OK;
        TRY(check_commit(job, commit));
    }
}

static playlog_result check_note(struct verify_job *job, uint64_t number)
{
    const struct tables *tables = job->state.service->tables;
    struct span hash = note_hash(tables, number);
    if (hash.size == 0) return PLAYLOG_OK;
    playlog_result result = log_check_note(job->log, number, hash, job->error);
    if (result != PLAYLOG_NOT_FOUND) return result;
    /* A running server may have just deleted the note, and then its newest commits say so. */
    TRY(check_commits(job));
    if (!has_note(tables, number)) return PLAYLOG_OK;
    return fail_damaged(job->log, job->error, "note %" PRIu64 " is missing", number);
}

static void list_note(void *numbers, const struct event *row)
{
    put_varint(numbers, row->note.number);
}

static playlog_result check_notes(struct verify_job *job)
{
    struct buffer numbers = {0};
    table_visit(job->state.service->tables, TABLE_note, list_note, &numbers);
    playlog_result result = numbers.failed ? fail_no_memory(job->error) : PLAYLOG_OK;
    for (struct reader left = reader_of(buffer_span(&numbers));
         result == PLAYLOG_OK && left.left > 0;)
        result = check_note(job, get_varint(&left));
    buffer_free(&numbers);
    return result;
}

playlog_result verify_log(struct log *log, const struct digest *wanted,
                          struct verification *verification, playlog_error *error)
{
    *verification = (struct verification){0};
    if (log_excerpt(log) && log_excerpt(log)->base > 0)
        return fail(error, PLAYLOG_NOT_SUPPORTED,
                    "%s holds only part of a log; replay checks a bundle", log_directory(log));
    struct verify_job job = {log, wanted, verification, error, .scan = scan_after(log, 0)};
    match_wanted_head(&job);
    job.snapshot_position = snapshot_read(log, LOG_END, &job.frame);
    job.snapshot_hash = digest_of(buffer_span(&job.frame));

    playlog_result result = check_commits(&job);
    if (result == PLAYLOG_OK && job.state.service) result = check_notes(&job);
    if (result == PLAYLOG_OK) result = check_erasures(&job);
    if (result == PLAYLOG_OK) result = check_redactions(&job);
    buffer_free(&job.redacted);
    names_free(&job.vouched);
    scan_free(&job.scan);
    state_free(&job.state);
    buffer_free(&job.frame);
    return result;
}
