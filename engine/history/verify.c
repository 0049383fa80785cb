#include "engine/history/verify.h"

#include "engine/history/history.h"
#include "io/log/files/snapshot.h"
#include "io/log/frame.h"
#include "io/log/memory.h"
#include "io/log/notes.h"
#include "io/log/read.h"
#include "projections/service/service.h"

#include <inttypes.h>

struct verifier {
    struct log *log;
    const struct digest *wanted;
    struct verification *report;
    playlog_error *error;
    struct scan scan;
    struct state state;
    struct buffer frame;
    playlog_ticks stamp;
    uint32_t blank_names;
    uint64_t snapshot_position;
    struct digest snapshot_hash;
};

static playlog_result fail_commit(const struct verifier *verifier, const struct commit *commit,
                                  const char *fault)
{
    return fail_damaged(verifier->log, verifier->error,
                        "the commit at positions %" PRIu64 " to %" PRIu64 " %s", commit->position,
                        commit_last_position(commit), fault);
}

static bool names_match(struct verifier *verifier, const struct commit *commit)
{
    struct reader row = reader_of(commit->names);
    for (uint32_t i = 0; i < commit_new_gamers(commit); i++) {
        struct name_entry entry;
        uint8_t hash[NAME_HASH_SIZE];
        if (!name_entry_next(&row, &entry)) return false;
        if (entry.salt.size == 0 && entry.name.size == 0) {
            verifier->blank_names++;
            continue;
        }
        if (entry.salt.size != NAME_SALT_SIZE) return false;
        name_hash(entry, hash);
        if (memcmp(hash, commit->name_hashes.data + (size_t)i * sizeof hash, sizeof hash) != 0)
            return false;
    }
    return row.left == 0;
}

static playlog_result fold_through(struct verifier *verifier, const struct commit *commit,
                                   uint64_t through)
{
    playlog_result result = state_fold_commit(&verifier->state, commit, through);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    return fail_at_event(verifier->log, result, verifier->state.position + 1, verifier->error);
}

static playlog_result check_snapshot(struct verifier *verifier, const struct commit *commit)
{
    uint64_t position = verifier->snapshot_position;
    if (position < commit->position || position > commit_last_position(commit)) return PLAYLOG_OK;
    struct digest hash;
    TRY(fold_through(verifier, commit, position));
    TRY(history_settle_boards(verifier->log, &verifier->state, verifier->error));
    TRY(state_hash(&verifier->state, &hash, verifier->error));
    verifier->report->has_bad_snapshot = !digest_equal(&hash, &verifier->snapshot_hash);
    return PLAYLOG_OK;
}

static void note_head(struct verifier *verifier)
{
    struct verification *report = verifier->report;
    if (!verifier->wanted || !digest_equal(verifier->wanted, &report->head)) return;
    report->found_wanted = true;
    report->wanted_position = report->events;
}

static playlog_result check_commit(struct verifier *verifier, const struct commit *commit)
{
    /* A segment stores only its last hash, so the chain is computed afresh from the content. */
    struct verification *report = verifier->report;
    struct digest hash = frame_of_commit(&verifier->frame, commit, &report->head);
    if (verifier->frame.failed) return fail_no_memory(verifier->error);

    const struct log_cursor *cursor = &verifier->scan.cursor;
    if (commit_last_position(commit) == cursor->position && !digest_equal(&hash, &cursor->link))
        return fail_commit(verifier, commit, "or one shortly before it has been altered");
    bool was_stamped_here = !commit->is_merged && !commit_is_filler(commit);
    if (was_stamped_here && commit->stamp <= verifier->stamp)
        return fail_commit(verifier, commit, "is out of order");
    if (!names_match(verifier, commit))
        return fail_commit(verifier, commit, "has a name that was altered");
    TRY(check_snapshot(verifier, commit));
    TRY(fold_through(verifier, commit, LOG_END));

    if (commit->stamp > verifier->stamp) verifier->stamp = commit->stamp;
    report->head = hash;
    report->events = commit_last_position(commit);
    report->commits++;
    note_head(verifier);
    return PLAYLOG_OK;
}

/* A name may be blank only with a tombstone to account for it. */
static playlog_result check_erasures(struct verifier *verifier)
{
    if (verifier->blank_names == 0) return PLAYLOG_OK;
    TRY(history_settle_boards(verifier->log, &verifier->state, verifier->error));
    if (verifier->blank_names <= verifier->state.erased.count) return PLAYLOG_OK;
    return fail_damaged(verifier->log, verifier->error, "%s", "a name was removed with no erasure");
}

static playlog_result check_commits(struct verifier *verifier)
{
    for (;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&verifier->scan, &commit, verifier->error));
        if (!commit) return PLAYLOG_OK;
        TRY(check_commit(verifier, commit));
    }
}

static playlog_result check_note(struct verifier *verifier, uint64_t number)
{
    const struct tables *tables = verifier->state.service->tables;
    const struct note_event *note = FIND_ROW(tables, note, .number = number);
    playlog_result result =
        note ? log_check_note(verifier->log, number, note->hash, verifier->error) : PLAYLOG_OK;
    if (result != PLAYLOG_NOT_FOUND) return result;
    /* A running server may have deleted it just now, and will then have said so. */
    TRY(check_commits(verifier));
    if (!FIND_ROW(tables, note, .number = number)) return PLAYLOG_OK;
    return fail_damaged(verifier->log, verifier->error, "note %" PRIu64 " is missing", number);
}

static playlog_result check_notes(struct verifier *verifier)
{
    struct buffer numbers = {0};
    const struct note_event *note = NULL;
    FOR_EACH_ROW (note, ALL_ROWS(verifier->state.service->tables, note))
        put_varint(&numbers, note->number);
    playlog_result result = numbers.failed ? fail_no_memory(verifier->error) : PLAYLOG_OK;
    for (struct reader left = reader_of(buffer_span(&numbers));
         result == PLAYLOG_OK && left.left > 0;)
        result = check_note(verifier, get_varint(&left));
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
    struct verifier verifier = {log, wanted, verification, error, .scan = scan_after(log, 0)};
    note_head(&verifier);
    verifier.snapshot_position = snapshot_read(log, LOG_END, &verifier.frame);
    verifier.snapshot_hash = digest_of(buffer_span(&verifier.frame));

    playlog_result result = check_commits(&verifier);
    if (result == PLAYLOG_OK && verifier.state.service) result = check_notes(&verifier);
    if (result == PLAYLOG_OK) result = check_erasures(&verifier);
    scan_free(&verifier.scan);
    state_free(&verifier.state);
    buffer_free(&verifier.frame);
    return result;
}
