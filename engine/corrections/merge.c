#include "engine/corrections/merge.h"

#include "engine/client/client.h"
#include "engine/history/walk.h"

#include <stdlib.h>

struct merging {
    playlog_client *client;
    struct log *ours;
    struct log *theirs;
    struct state their_state;
    gamer_id *our_ids;        /* by theirs; 0 for one whom they have erased and we never knew */
    struct names our_commits; /* by identity */
    bool has_uncounted;       /* Merged commits wait for a `merge`. */
    struct merge_counts *counts;

    struct scan scan;
    struct encoder events;
    struct buffer renumbered;
    ARRAY(struct commit) lacking;
};

struct identity {
    char bytes[SESSION_ID_SIZE + sizeof(uint64_t)];
};

static struct span identity_of(struct origin origin, struct identity *identity)
{
    memcpy(identity->bytes, &origin.commit->session, SESSION_ID_SIZE);
    store_fixed(identity->bytes + SESSION_ID_SIZE, origin_sequence(origin), sizeof(uint64_t));
    return (struct span){identity->bytes, sizeof identity->bytes};
}

/* An erased gamer has no name, and is known again by the events that both logs have. */
struct traces {
    struct names identities;
    ARRAY(gamer_id) gamers;
    struct walk walk;
};

static playlog_result gather_traces(struct log *log, const struct state *state,
                                    struct traces *traces, playlog_error *error)
{
    TRY(walk_start(&traces->walk, log, 0, error));
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&traces->walk, &logged, error));
        if (!logged) return PLAYLOG_OK;
        gamer_id gamer = event_gamer(&logged->event);
        if (!state_is_erased(state, gamer)) continue;
        struct identity identity;
        if (!array_reserve(&traces->gamers, 1) ||
            !names_add(&traces->identities, identity_of(origin_of(logged), &identity)))
            return fail_no_memory(error);
        array_push(&traces->gamers, gamer);
    }
}

static playlog_result follow_traces(struct merging *merging, struct log *log, struct traces *traces)
{
    playlog_error *error = &merging->client->error;
    walk_free(&traces->walk);
    TRY(walk_start(&traces->walk, log, 0, error));
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(&traces->walk, &logged, error));
        if (!logged) return PLAYLOG_OK;
        struct identity identity;
        uint32_t trace = names_find(&traces->identities, identity_of(origin_of(logged), &identity));
        gamer_id found = trace ? event_gamer(&logged->event) : 0;
        if (!found) continue;
        gamer_id erased = traces->gamers.items[trace - 1];
        gamer_id theirs = log == merging->theirs ? found : erased;
        if (theirs <= names_count(&merging->their_state.gamers))
            merging->our_ids[theirs] = log == merging->theirs ? erased : found;
    }
}

static playlog_result match_erased(struct merging *merging, struct log *log,
                                   const struct state *state, struct log *other)
{
    if (state->erased.count == 0) return PLAYLOG_OK;
    struct traces traces = {0};
    playlog_result result = gather_traces(log, state, &traces, &merging->client->error);
    if (result == PLAYLOG_OK) result = follow_traces(merging, other, &traces);
    names_free(&traces.identities);
    free(traces.gamers.items);
    walk_free(&traces.walk);
    return result;
}

static bool goes_by_name(const struct merging *merging, gamer_id theirs)
{
    return merging->our_ids[theirs] == 0 && !state_is_erased(&merging->their_state, theirs);
}

/* A newcomer there may bear the name of someone erased there, who must first give it up here. */
static playlog_result free_retaken_names(struct merging *merging)
{
    playlog_client *client = merging->client;
    const struct state *theirs = &merging->their_state;
    for (uint32_t i = 0; i < theirs->erased.count; i++) {
        gamer_id ours = merging->our_ids[theirs->erased.items[i]];
        struct span name = names_get(&client->session.stored.gamers, ours);
        if (name.size == 0 || !names_find(&theirs->gamers, name)) continue;
        struct input input = {{.type = EVENT_erasure, .erasure = {ours}}, name};
        TRY(client_submit(client, &input).result);
        TRY(client_settle(client));
    }
    return PLAYLOG_OK;
}

static playlog_result match_names(struct merging *merging)
{
    enum {
        NAMES_PER_COMMIT = 2048
    };
    playlog_client *client = merging->client;
    const struct names *names = &merging->their_state.gamers;
    uint32_t introduced = 0;
    for (gamer_id theirs = 1; theirs <= names_count(names); theirs++) {
        struct input input = {.event.type = EVENT_merged_gamer,
                              .gamertag = names_get(names, theirs)};
        input.event.merged_gamer.gamer = session_gamer(&client->session, input.gamertag);
        if (!goes_by_name(merging, theirs) || input.event.merged_gamer.gamer != GAMER_PROVISIONAL)
            continue;
        TRY(client_submit(client, &input).result);
        if (++introduced % NAMES_PER_COMMIT == 0) TRY(client_settle(client));
    }
    TRY(client_settle(client));
    for (gamer_id theirs = 1; theirs <= names_count(names); theirs++) {
        if (goes_by_name(merging, theirs))
            merging->our_ids[theirs] =
                names_find(&client->session.stored.gamers, names_get(names, theirs));
    }
    return PLAYLOG_OK;
}

static playlog_result list_our_commits(struct merging *merging)
{
    playlog_error *error = &merging->client->error;
    for (merging->scan = scan_after(merging->ours, 0);;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&merging->scan, &commit, error));
        if (!commit) return PLAYLOG_OK;
        struct identity identity;
        if (!names_add(&merging->our_commits,
                       identity_of((struct origin){commit, commit->position}, &identity)))
            return fail_no_memory(error);
        if (commit->is_merged && commit->position > merging->client->session.stored.merged_through)
            merging->has_uncounted = true;
    }
}

/* Of someone whom either side has erased, only the tombstone comes over. */
static struct event as_ours(const struct merging *merging, struct event event)
{
    gamer_id theirs = event_gamer(&event);
    if (theirs == 0) return event;
    gamer_id ours =
        theirs <= names_count(&merging->their_state.gamers) ? merging->our_ids[theirs] : 0;
    bool is_erased = state_is_erased(&merging->their_state, theirs) ||
                     state_is_erased(&merging->client->session.stored, ours);
    if (ours == 0 || (is_erased && event.type != EVENT_erasure))
        return (struct event){.type = EVENT_omitted, .time = event.time, .update = event.update};
    event_set_gamer(&event, ours);
    return event;
}

static playlog_result renumber(struct merging *merging, const struct commit *commit)
{
    playlog_error *error = &merging->client->error;
    encoder_reset(&merging->events);
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        event = as_ours(merging, event);
        if (!encoder_put(&merging->events, &event)) return fail_no_memory(error);
    }
    if (merging->events.count != commit->count)
        return fail_at_event(merging->theirs, PLAYLOG_DAMAGED, commit->position, error);

    put_span(&merging->renumbered, buffer_span(&merging->events.bytes));
    if (merging->renumbered.failed || !array_reserve(&merging->lacking, 1))
        return fail_no_memory(error);
    array_push(&merging->lacking, (struct commit){.count = commit->count,
                                                  .session = commit->session,
                                                  .sequence = commit->sequence,
                                                  .stamp = commit->stamp,
                                                  .is_merged = true,
                                                  .is_last = commit->is_last});
    merging->counts->commits++;
    merging->counts->events += commit->count;
    return PLAYLOG_OK;
}

static playlog_result write_lacking(struct merging *merging)
{
    if (merging->lacking.count == 0) return PLAYLOG_OK;
    struct reader events = reader_of(buffer_span(&merging->renumbered));
    for (uint32_t i = 0; i < merging->lacking.count; i++)
        merging->lacking.items[i].events = get_span(&events);
    TRY(log_copy(merging->ours, merging->lacking.items, merging->lacking.count,
                 &merging->client->error));
    merging->lacking.count = 0;
    merging->has_uncounted = true;
    buffer_rewind(&merging->renumbered, 0);
    return PLAYLOG_OK;
}

static playlog_result copy_their_commits(struct merging *merging)
{
    scan_free(&merging->scan);
    for (merging->scan = scan_after(merging->theirs, 0);;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&merging->scan, &commit, &merging->client->error));
        /* What a game adds there meanwhile may name gamers that were not matched. */
        if (!commit || commit->position > merging->their_state.position)
            return write_lacking(merging);
        struct identity identity;
        struct span key = identity_of((struct origin){commit, commit->position}, &identity);
        if (commit_is_filler(commit) || names_find(&merging->our_commits, key)) continue;
        TRY(renumber(merging, commit));
        if (merging->renumbered.size >= BATCH_BYTES) TRY(write_lacking(merging));
    }
}

static playlog_result merge(struct merging *merging)
{
    playlog_client *client = merging->client;
    struct history their_history = {.log = merging->theirs, .uses_snapshots = true};
    TRY(history_load(&their_history, LOG_END, &merging->their_state, &client->error));
    if (merging->their_state.service)
        return fail_served(merging->theirs, &client->error, "it cannot be merged");
    merging->counts->has_erasures = merging->their_state.erased.count > 0;
    merging->our_ids =
        calloc((size_t)names_count(&merging->their_state.gamers) + 1, sizeof(gamer_id));
    if (!merging->our_ids) return fail_no_memory(&client->error);

    TRY(match_erased(merging, merging->theirs, &merging->their_state, merging->ours));
    TRY(match_erased(merging, merging->ours, &client->session.stored, merging->theirs));
    TRY(free_retaken_names(merging));
    TRY(match_names(merging));
    TRY(list_our_commits(merging));
    TRY(copy_their_commits(merging));
    if (!merging->has_uncounted) return PLAYLOG_OK;

    struct input input = {.event = {.type = EVENT_merge, .merge = {merging->counts->commits}}};
    TRY(client_submit(client, &input).result);
    return client_settle(client);
}

playlog_result merge_log(playlog_client *client, struct log *other, struct merge_counts *counts)
{
    *counts = (struct merge_counts){0};
    struct merging merging = {client, client->reader.log, other, .counts = counts};
    if (other == merging.ours || log_excerpt(other))
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "%s is not another copy of the store",
                    log_directory(other));

    /* Two merges at once would both find a commit lacking, and its stats would count twice. */
    struct path path;
    struct file_lock lock;
    TRY(path_format(&path, &client->error, "%s/merge.lock", log_directory(merging.ours)));
    TRY(file_lock(path.text, &lock, &client->error));
    playlog_result result = merge(&merging);
    file_unlock(&lock);

    state_free(&merging.their_state);
    free(merging.our_ids);
    names_free(&merging.our_commits);
    scan_free(&merging.scan);
    buffer_free(&merging.events.bytes);
    buffer_free(&merging.renumbered);
    free(merging.lacking.items);
    return result;
}
