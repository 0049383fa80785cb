#include "io/log/append.h"

#include "io/log/gamers.h"
#include "io/log/head_transaction.h"
#include "io/log/read.h"
#include "io/system.h"

#include <stdlib.h>

bool write_batch_add(struct write_batch *write_batch, uint64_t sequence, const struct event *event,
                     const struct span *gamertag)
{
    if (write_batch->events.count == 0) write_batch->sequence = sequence;
    write_batch->has_end = event->type == EVENT_session_end;
    if (!gamertag) return encoder_put(&write_batch->events, event);

    uint32_t number = names_intern(&write_batch->newcomers, *gamertag);
    struct event numbered = *event;
    event_set_gamer(&numbered, GAMER_PROVISIONAL + number);
    return number != 0 && encoder_put(&write_batch->events, &numbered);
}

void write_batch_clear(struct write_batch *write_batch)
{
    encoder_reset(&write_batch->events);
    buffer_rewind(&write_batch->notes.list, 0);
    names_free(&write_batch->newcomers);
}

void write_batch_free(struct write_batch *write_batch)
{
    buffer_free(&write_batch->events.bytes);
    buffer_free(&write_batch->notes.list);
    names_free(&write_batch->newcomers);
}

void appender_free(struct appender *appender)
{
    names_free(&appender->later_gamers);
    buffer_free(&appender->frame);
}

struct appending {
    struct appender *appender;
    const struct write_batch *write_batch;
    /* Used only if the draft has newcomers: */
    struct buffer salts;
    gamer_id *real_ids;
    struct buffer name_hashes;
    struct encoder renumbered;
};

/* Finds each newcomer's id, giving out new ones, whose names go into the side table. */
static playlog_result name_newcomers(struct transaction *transaction, struct appending *appending)
{
    struct appender *appender = appending->appender;
    const struct names *newcomers = &appending->write_batch->newcomers;
    TRY(read_gamers(transaction, appender->known_gamers, &appender->later_gamers));

    gamer_id last = transaction->head.gamers;
    struct reader salts = reader_of(buffer_span(&appending->salts));
    struct buffer *row = &appender->frame;
    buffer_rewind(row, 0);
    buffer_rewind(&appending->name_hashes, 0);
    for (uint32_t number = 1; number <= names_count(newcomers); number++) {
        struct name_entry entry = {get_bytes(&salts, NAME_SALT_SIZE), names_get(newcomers, number)};
        uint32_t later = names_find(&appender->later_gamers, entry.name);
        appending->real_ids[number] = later ? appender->known_gamers + later : ++last;
        if (later) continue;

        uint8_t hash[NAME_HASH_SIZE];
        name_hash(entry, hash);
        put_bytes(&appending->name_hashes, hash, sizeof hash);
        name_entry_put(row, entry);
    }
    if (appending->name_hashes.failed || row->failed) return fail_no_memory(transaction->error);
    return row->size > 0 ? add_names_row(transaction, buffer_span(row)) : PLAYLOG_OK;
}

static bool renumber(struct appending *appending)
{
    encoder_reset(&appending->renumbered);
    struct decoder decoder = decoder_of(buffer_span(&appending->write_batch->events.bytes));
    for (struct event event; decoder_next(&decoder, &event);) {
        gamer_id gamer = event_gamer(&event);
        if (gamer & GAMER_PROVISIONAL)
            event_set_gamer(&event, appending->real_ids[gamer - GAMER_PROVISIONAL]);
        if (!encoder_put(&appending->renumbered, &event)) return false;
    }
    return true;
}

/* After the last; its own position does not matter. */
static playlog_result put_commit(struct transaction *transaction, struct commit commit,
                                 struct buffer *frame)
{
    struct log_head *head = &transaction->head;
    commit.position = head->position + 1;
    head->hash = frame_of_commit(frame, &commit, &head->hash);
    if (frame->size > COMMIT_BYTES_MAX)
        return fail(transaction->error, PLAYLOG_LIMIT_EXCEEDED, "a commit is larger than 16 MiB");
    TRY(record_put(transaction, RECORD_COMMITS, commit_last_position(&commit), frame));
    head->position = commit_last_position(&commit);
    if (commit.stamp > head->stamp) head->stamp = commit.stamp;
    head->loose_bytes += frame->size;
    return PLAYLOG_OK;
}

static playlog_result append_commit(struct transaction *transaction, void *context)
{
    struct appending *appending = context;
    struct appender *appender = appending->appender;
    const struct write_batch *write_batch = appending->write_batch;
    struct log_head *head = &transaction->head;
    struct commit commit = {
        .count = write_batch->events.count,
        .session = appender->session,
        .sequence = write_batch->sequence,
        .is_last = write_batch->has_end,
        .stamp =
            write_batch->events.time > head->stamp ? write_batch->events.time : head->stamp + 1,
        .events = buffer_span(&write_batch->events.bytes),
    };
    if (names_count(&write_batch->newcomers) > 0) {
        TRY(name_newcomers(transaction, appending));
        if (!renumber(appending)) return fail_no_memory(transaction->error);
        commit.events = buffer_span(&appending->renumbered.bytes);
        commit.name_hashes = buffer_span(&appending->name_hashes);
        if (commit.name_hashes.size > 0)
            commit.first_gamer = head->gamers - commit_new_gamers(&commit) + 1;
    }

    TRY(put_commit(transaction, commit, &appender->frame));
    return notes_write(transaction, &write_batch->notes);
}

static bool prepare_for_newcomers(struct appending *appending, size_t count)
{
    if (count == 0) return true;
    appending->real_ids = calloc(count + 1, sizeof(gamer_id));
    if (!appending->real_ids || !buffer_reserve(&appending->salts, count * NAME_SALT_SIZE))
        return false;
    appending->salts.size = count * NAME_SALT_SIZE;
    random_bytes(appending->salts.data, appending->salts.size);
    return true;
}

static void appending_free(struct appending *appending)
{
    free(appending->real_ids);
    buffer_free(&appending->salts);
    buffer_free(&appending->name_hashes);
    buffer_free(&appending->renumbered.bytes);
}

playlog_result log_append(struct appender *appender, const struct write_batch *write_batch,
                          playlog_error *error)
{
    struct appending appending = {.appender = appender, .write_batch = write_batch};
    playlog_result result = prepare_for_newcomers(&appending, names_count(&write_batch->newcomers))
                                ? log_writing(appender->log, append_commit, &appending, error)
                                : fail_no_memory(error);
    appending_free(&appending);
    return result;
}

struct taking {
    struct appending appending; /* first, as append_commit takes the whole for it */
    head_work *take;
    void *context;
    bool is_taken;
    uint64_t position; /* that the draft follows */
};

static playlog_result take_turn(struct transaction *transaction, void *context)
{
    struct taking *taking = context;
    struct appender *appender = taking->appending.appender;
    const struct write_batch *write_batch = taking->appending.write_batch;
    if (taking->is_taken && taking->position == transaction->head.position) return PLAYLOG_OK;
    if (taking->is_taken)
        return fail(transaction->error, PLAYLOG_QUEUE_FULL, "another writer came first");
    taking->is_taken = true;
    taking->position = transaction->head.position;
    TRY(taking->take(transaction, taking->context));

    /* Whoever decides at the head knows every name, and gives out the next ids itself. */
    appender->known_gamers = transaction->head.gamers;
    transaction->is_needless = write_batch->events.count == 0;
    bool is_ready = prepare_for_newcomers(&taking->appending, names_count(&write_batch->newcomers));
    return is_ready ? PLAYLOG_OK : fail_no_memory(transaction->error);
}

playlog_result log_transact(struct appender *appender, const struct write_batch *write_batch,
                            head_work *take, void *context, playlog_error *error)
{
    struct taking taking = {
        {.appender = appender, .write_batch = write_batch}, take, context, false, 0};
    playlog_result result =
        log_looking_and_writing(appender->log, take_turn, append_commit, &taking, error);
    appending_free(&taking.appending);
    return result;
}

playlog_result log_inspect(struct log *log, head_work *look, void *context, playlog_error *error)
{
    return log_reading(log, look, context, error);
}

struct copying {
    const struct commit *commits;
    uint32_t count;
    struct buffer frame;
};

static playlog_result copy_commits(struct transaction *transaction, void *context)
{
    struct copying *copying = context;
    for (uint32_t i = 0; i < copying->count; i++) {
        const struct commit *commit = &copying->commits[i];
        if (commit_new_gamers(commit) > 0) TRY(add_names_row(transaction, commit->names));
        TRY(put_commit(transaction, *commit, &copying->frame));
    }
    return PLAYLOG_OK;
}

playlog_result log_copy(struct log *log, const struct commit *commits, uint32_t count,
                        playlog_error *error)
{
    struct copying copying = {commits, count, {0}};
    playlog_result result = log_writing(log, copy_commits, &copying, error);
    buffer_free(&copying.frame);
    return result;
}
