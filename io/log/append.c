#include "io/log/append.h"

#include "io/log/gamers.h"
#include "io/log/read.h"
#include "io/system.h"

#include <stdlib.h>

bool draft_add(struct draft *draft, uint64_t sequence, const struct event *event,
               const struct span *gamertag)
{
    if (draft->events.count == 0) draft->sequence = sequence;
    if (!gamertag) return encoder_put(&draft->events, event);

    uint32_t number = names_intern(&draft->newcomers, *gamertag);
    struct event numbered = *event;
    event_set_gamer(&numbered, GAMER_PROVISIONAL + number);
    return number != 0 && encoder_put(&draft->events, &numbered);
}

void draft_clear(struct draft *draft)
{
    encoder_reset(&draft->events);
    names_free(&draft->newcomers);
}

void draft_free(struct draft *draft)
{
    buffer_free(&draft->events.bytes);
    names_free(&draft->newcomers);
}

void appender_free(struct appender *appender)
{
    names_free(&appender->later_gamers);
    buffer_free(&appender->frame);
}

struct appending {
    struct appender *appender;
    const struct draft *draft;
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
    const struct names *newcomers = &appending->draft->newcomers;
    TRY(read_gamers(transaction, appender->known_gamers, &appender->later_gamers));

    gamer_id first = transaction->head.gamers + 1;
    struct reader salts = reader_of(buffer_span(&appending->salts));
    frame_begin(&appender->frame, FRAME_NAMES, first, NULL);
    buffer_rewind(&appending->name_hashes, 0);
    for (uint32_t number = 1; number <= names_count(newcomers); number++) {
        struct name_entry entry = {get_bytes(&salts, NAME_SALT_SIZE), names_get(newcomers, number)};
        uint32_t later = names_find(&appender->later_gamers, entry.name);
        appending->real_ids[number] =
            later ? appender->known_gamers + later : ++transaction->head.gamers;
        if (later) continue;

        uint8_t hash[NAME_HASH_SIZE];
        name_hash(entry, hash);
        put_bytes(&appending->name_hashes, hash, sizeof hash);
        name_entry_put(&appender->frame, entry);
    }
    if (appending->name_hashes.failed) return fail_no_memory(transaction->error);
    if (appending->name_hashes.size == 0) return PLAYLOG_OK;
    frame_end(&appender->frame);
    return record_put(transaction, RECORD_NAMES, first, &appender->frame);
}

static bool renumber(struct appending *appending)
{
    encoder_reset(&appending->renumbered);
    struct decoder decoder = decoder_of(buffer_span(&appending->draft->events.bytes));
    for (struct event event; decoder_next(&decoder, &event);) {
        gamer_id gamer = event_gamer(&event);
        if (gamer & GAMER_PROVISIONAL)
            event_set_gamer(&event, appending->real_ids[gamer - GAMER_PROVISIONAL]);
        if (!encoder_put(&appending->renumbered, &event)) return false;
    }
    return true;
}

static playlog_result append_commit(struct transaction *transaction, void *context)
{
    struct appending *appending = context;
    struct appender *appender = appending->appender;
    const struct draft *draft = appending->draft;
    struct log_head *head = &transaction->head;
    struct commit commit = {
        .position = head->position + 1,
        .count = draft->events.count,
        .session = appender->session,
        .sequence = draft->sequence,
        .stamp = draft->events.time > head->stamp ? draft->events.time : head->stamp + 1,
        .events = buffer_span(&draft->events.bytes),
    };
    if (names_count(&draft->newcomers) > 0) {
        TRY(name_newcomers(transaction, appending));
        if (!renumber(appending)) return fail_no_memory(transaction->error);
        commit.events = buffer_span(&appending->renumbered.bytes);
        commit.name_hashes = buffer_span(&appending->name_hashes);
        if (commit.name_hashes.size > 0)
            commit.first_gamer = head->gamers - commit_new_gamers(&commit) + 1;
    }

    frame_begin(&appender->frame, FRAME_COMMIT, commit.position, &head->hash);
    commit_put_body(&appender->frame, &commit);
    head->hash = frame_end(&appender->frame);
    if (appender->frame.size > COMMIT_BYTES_MAX)
        return fail(transaction->error, PLAYLOG_LIMIT_EXCEEDED, "a commit is larger than 16 MiB");
    TRY(record_put(transaction, RECORD_COMMITS, commit_last_position(&commit), &appender->frame));
    head->position = commit_last_position(&commit);
    head->stamp = commit.stamp;
    head->loose_bytes += appender->frame.size;
    return PLAYLOG_OK;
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

playlog_result log_append(struct appender *appender, const struct draft *draft,
                          playlog_error *error)
{
    struct appending appending = {.appender = appender, .draft = draft};
    playlog_result result = prepare_for_newcomers(&appending, names_count(&draft->newcomers))
                                ? log_writing(appender->log, append_commit, &appending, error)
                                : fail_no_memory(error);
    free(appending.real_ids);
    buffer_free(&appending.salts);
    buffer_free(&appending.name_hashes);
    buffer_free(&appending.renumbered.bytes);
    return result;
}
