#include "io/log/append.h"

#include "events/roster.h"
#include "io/log/transaction.h"
#include "io/system.h"

#include <stdlib.h>

bool write_batch_add(struct write_batch *batch, uint64_t sequence, const struct event *event,
                     const struct span *gamertag)
{
    if (batch->events.count == 0) batch->sequence = sequence + batch->earlier_events;
    batch->has_end = event->type == EVENT_session_end;
    batch->has_appearance |= is_appearance(event);
    batch->has_text |= may_have_text(event);
    batch->has_keyboard |= event->type == EVENT_guide_keyboard;
    if (!gamertag) return encoder_put(&batch->events, event);

    uint32_t number = names_intern(&batch->new_gamertags, *gamertag);
    struct event numbered = *event;
    event_set_gamer(&numbered, GAMER_PROVISIONAL + number);
    return number != 0 && encoder_put(&batch->events, &numbered);
}

bool write_batch_cut_if_large(struct write_batch *batch)
{
    if (batch->events.bytes.size < BATCH_BYTES / 4) return true;
    if (!array_reserve(&batch->earlier, 1)) return false;
    struct write_batch cut = *batch;
    *batch = (struct write_batch){.earlier_events = write_batch_count(&cut)};
    batch->earlier = cut.earlier;
    memset(&cut.earlier, 0, sizeof cut.earlier);
    array_push(&batch->earlier, cut);
    return true;
}

static void free_earlier(struct write_batch *batch)
{
    for (uint32_t i = 0; i < batch->earlier.count; i++)
        write_batch_free(&batch->earlier.items[i]);
    free(batch->earlier.items);
    memset(&batch->earlier, 0, sizeof batch->earlier);
    batch->earlier_events = 0;
}

void write_batch_clear(struct write_batch *batch)
{
    if (batch->earlier.items) free_earlier(batch);
    encoder_reset(&batch->events);
    batch->has_appearance = false;
    batch->has_text = false;
    batch->has_keyboard = false;
    buffer_rewind(&batch->notes.list, 0);
    names_free(&batch->new_gamertags);
}

void write_batch_free(struct write_batch *batch)
{
    free_earlier(batch);
    buffer_free(&batch->events.bytes);
    buffer_free(&batch->notes.list);
    names_free(&batch->new_gamertags);
}

void appender_free(struct appender *appender)
{
    names_free(&appender->later_gamers);
    late_text_filter_free(&appender->late_text);
}

struct append_job {
    struct appender *appender;
    const struct write_batch *batch;

    /* Only log_transact uses this group. */
    transaction_work *decide;
    void *context;
    bool has_decided;
    uint64_t decided_at; /* The batch is valid only while the log ends at this position. */

    /* Only a batch with provisional gamers uses this group. */
    struct buffer salts;
    ARRAY(gamer_id) real_ids;
    struct buffer names_row;
    struct buffer name_hashes;
    struct encoder renumbered;
};

/* Finds each provisional gamer's id. New ones get the next ids, and a row in the side table. */
static playlog_result assign_ids(struct transaction *transaction, struct append_job *job)
{
    struct appender *appender = job->appender;
    const struct names *gamertags = &job->batch->new_gamertags;
    uint32_t count = names_count(gamertags);
    size_t salts_size = (size_t)count * NAME_SALT_SIZE;
    if (!array_reserve(&job->real_ids, count + 1) || !buffer_reserve(&job->salts, salts_size))
        return fail_no_memory(transaction->error);
    random_bytes(job->salts.data, salts_size);
    TRY(read_gamers(transaction, appender->known_gamers, &appender->later_gamers));

    gamer_id last = transaction->head.gamers;
    struct reader salts = reader_of((struct span){job->salts.data, salts_size});
    struct buffer *row = &job->names_row;
    buffer_rewind(row, 0);
    buffer_rewind(&job->name_hashes, 0);
    for (uint32_t number = 1; number <= count; number++) {
        struct name_entry entry = {get_bytes(&salts, NAME_SALT_SIZE), names_get(gamertags, number)};
        uint32_t later = gamers_find(&appender->later_gamers, entry.name);
        job->real_ids.items[number] = later ? appender->known_gamers + later : ++last;
        if (later) continue;

        uint8_t hash[NAME_HASH_SIZE];
        name_hash(entry, hash);
        put_bytes(&job->name_hashes, hash, sizeof hash);
        name_entry_put(row, entry);
    }
    if (job->name_hashes.failed || row->failed) return fail_no_memory(transaction->error);
    return row->size > 0 ? names_row_add(transaction, buffer_span(row)) : PLAYLOG_OK;
}

static bool renumber(struct append_job *job)
{
    encoder_reset(&job->renumbered);
    struct decoder decoder = decoder_of(buffer_span(&job->batch->events.bytes));
    for (struct event event; decoder_next(&decoder, &event);) {
        gamer_id gamer = event_gamer(&event);
        if (gamer & GAMER_PROVISIONAL)
            event_set_gamer(&event, job->real_ids.items[gamer - GAMER_PROVISIONAL]);
        if (!encoder_put(&job->renumbered, &event)) return false;
    }
    return true;
}

void commit_add_salt(struct commit *commit)
{
    commit->is_salted = true;
    random_bytes(commit->salt, sizeof commit->salt);
}

playlog_result put_commit(struct transaction *transaction, struct commit commit)
{
    struct log_head *head = &transaction->head;
    commit.position = head->position + 1;
    head->hash = frame_of_commit(&transaction->frame, &commit, &head->hash);
    if (transaction->frame.size > COMMIT_BYTES_MAX)
        return fail(transaction->error, PLAYLOG_LIMIT_EXCEEDED, "a commit is larger than 16 MiB");
    TRY(record_put(transaction, RECORD_COMMITS, commit_last_position(&commit)));
    head->position = commit_last_position(&commit);
    if (commit.stamp > head->stamp) head->stamp = commit.stamp;
    head->loose_bytes += transaction->frame.size;
    return PLAYLOG_OK;
}

/* Whoever signs in under an erased gamer's name is someone new. Other events keep the old id. */
static void free_erased_names(struct appender *appender, const struct write_batch *batch)
{
    struct decoder decoder = decoder_of(buffer_span(&batch->events.bytes));
    for (struct event event; decoder_next(&decoder, &event);) {
        if (event.type != EVENT_sign_in || !(event.sign_in.gamer & GAMER_PROVISIONAL)) continue;
        struct span name =
            names_get(&batch->new_gamertags, event.sign_in.gamer - GAMER_PROVISIONAL);
        uint32_t later = names_find(&appender->later_gamers, name);
        if (later && late_text_is_erased(&appender->late_text, appender->known_gamers + later))
            names_blank(&appender->later_gamers, later);
    }
}

static playlog_result append_commit(struct transaction *transaction, struct append_job *job)
{
    const struct write_batch *batch = job->batch;
    struct log_head *head = &transaction->head;
    struct commit commit = {
        .count = batch->events.count,
        .session = job->appender->session,
        .sequence = batch->sequence,
        .is_last = batch->has_end,
        .stamp = batch->events.time > head->stamp ? batch->events.time : head->stamp + 1,
        .events = buffer_span(&batch->events.bytes),
    };
    /* A later delivery has a checksum of what was typed. */
    job->appender->late_text.has_keyboard |= batch->has_keyboard;
    if (batch->has_text || job->appender->late_text.has_keyboard) commit_add_salt(&commit);

    /* Whoever decides at the head has seen every erasure. */
    struct late_text_filter *filter = job->decide ? NULL : &job->appender->late_text;
    if (filter) TRY(late_text_notice(filter, transaction));
    if (filter && filter->is_needed) free_erased_names(job->appender, batch);
    /* They also know every name, and give out the next ids themselves. */
    if (job->decide) job->appender->known_gamers = head->gamers;
    if (names_count(&batch->new_gamertags) > 0) {
        TRY(assign_ids(transaction, job));
        if (!renumber(job)) return fail_no_memory(transaction->error);
        commit.events = buffer_span(&job->renumbered.bytes);
        commit.name_hashes = buffer_span(&job->name_hashes);
        if (commit.name_hashes.size > 0)
            commit.first_gamer = head->gamers - commit_new_gamers(&commit) + 1;
    }

    if (filter) TRY(late_text_remove(filter, &commit, batch->has_appearance, transaction->error));
    TRY(put_commit(transaction, commit));
    return notes_write(transaction, &batch->notes);
}

static playlog_result append_commits(struct transaction *transaction, void *context)
{
    struct append_job *job = context;
    const struct write_batch *whole = job->batch;
    playlog_result result = PLAYLOG_OK;
    for (uint32_t i = 0; result == PLAYLOG_OK && i < whole->earlier.count; i++) {
        job->batch = &whole->earlier.items[i];
        result = append_commit(transaction, job);
    }
    job->batch = whole;
    TRY(result);
    return whole->events.count > 0 || whole->earlier.count == 0 ? append_commit(transaction, job)
                                                                : PLAYLOG_OK;
}

/* Lets the caller fill the batch, but only once: the transaction starts over if the map grows. */
static playlog_result decide_once(struct transaction *transaction, void *context)
{
    struct append_job *job = context;
    if (job->has_decided && job->decided_at == transaction->head.position) return PLAYLOG_OK;
    if (job->has_decided)
        return fail(transaction->error, PLAYLOG_QUEUE_FULL, "another writer came first");
    job->has_decided = true;
    job->decided_at = transaction->head.position;
    TRY(job->decide(transaction, job->context));
    transaction->is_needless = write_batch_count(job->batch) == 0;
    return PLAYLOG_OK;
}

static playlog_result run_append(struct append_job *job, playlog_error *error)
{
    transaction_work *prepare = job->decide ? decide_once : NULL;
    playlog_result result =
        log_preparing_and_writing(job->appender->log, prepare, append_commits, job, error);
    buffer_free(&job->salts);
    free(job->real_ids.items);
    buffer_free(&job->names_row);
    buffer_free(&job->name_hashes);
    buffer_free(&job->renumbered.bytes);
    return result;
}

/* If a new name were erased before it is read, the session's next event would bring it back. */
void appender_read_new_gamers(struct appender *appender, const struct write_batch *batch)
{
    playlog_error ignored;
    if (batch->has_appearance && names_count(&batch->new_gamertags) > 0)
        log_read_gamers(appender->log, appender->known_gamers, &appender->later_gamers, &ignored);
}

playlog_result log_append(struct appender *appender, const struct write_batch *batch,
                          playlog_error *error)
{
    TRY(run_append(&(struct append_job){.appender = appender, .batch = batch}, error));
    appender_read_new_gamers(appender, batch);
    return PLAYLOG_OK;
}

playlog_result log_transact(struct appender *appender, const struct write_batch *batch,
                            transaction_work *decide, void *context, playlog_error *error)
{
    struct append_job job = {appender, batch, .decide = decide, .context = context};
    return run_append(&job, error);
}

struct commit_list {
    const struct commit *commits;
    uint32_t count;
};

static playlog_result copy_commits(struct transaction *transaction, void *context)
{
    const struct commit_list *list = context;
    for (uint32_t i = 0; i < list->count; i++) {
        const struct commit *commit = &list->commits[i];
        if (commit_new_gamers(commit) > 0) TRY(names_row_add(transaction, commit->names));
        TRY(put_commit(transaction, *commit));
    }
    return PLAYLOG_OK;
}

playlog_result log_copy(struct log *log, const struct commit *commits, uint32_t count,
                        playlog_error *error)
{
    return log_writing(log, copy_commits, &(struct commit_list){commits, count}, error);
}
