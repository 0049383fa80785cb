/*
 * Checkpoints. One is no event, so a game may take one whenever it likes. A replay reaches it by
 * running the script alone, and the checkpoint has the little that this leaves out.
 */
#include "engine/client/client.h"
#include "engine/client/drivers/playback.h"
#include "engine/client/proofs/proving.h"
#include "engine/session/stats.h"

#include <inttypes.h>
#include <playlog/replay.h>
#include <stdlib.h>

/* A replay that starts here would not have the game's callbacks, nor its ids. */
static bool has_open_operation(const playlog_client *client)
{
    const struct operations *operations = &client->operations;
    for (uint32_t i = 0; operations->in_use > 0 && i < operations->slots.count; i++) {
        const struct operation *it = &operations->slots.items[i];
        if (it->is_kept || (it->done && !it->is_complete)) return true;
    }
    return client->dialog != 0;
}

static playlog_result check_idle(playlog_client *client, const char *function)
{
    if (client_nesting(client)->depth > 0)
        return fail(&client->error, PLAYLOG_NOT_AVAILABLE,
                    "a replay cannot start inside a callback; call %s from the game's own loop",
                    function);
    if (has_open_operation(client))
        return fail(&client->error, PLAYLOG_NOT_AVAILABLE,
                    "a replay cannot start while a dialog, or an operation with a callback or an "
                    "id, is open; call %s once that has ended",
                    function);
    return PLAYLOG_OK;
}

static uint32_t count_due_notices(const playlog_client *client)
{
    uint32_t count = 0;
    for (uint32_t i = client->first_due; i < client->due.count; i++)
        count += client->due.items[i].operation == 0 && !client->due.items[i].is_unrecorded;
    return count;
}

static void put_spellings(struct buffer *out, const struct session *session)
{
    struct buffer all = {0};
    for (uint32_t i = 0; i < session->seats.count; i++)
        put_span(&all, span_of(session->seats.items[i].gamertag));
    put_span(out, buffer_span(&all));
    out->failed |= all.failed;
    buffer_free(&all);
}

static void put_client(struct buffer *out, const playlog_client *client)
{
    put_varint(out, count_due_notices(client));
    put_spellings(out, &client->session);
    put_varint(out, client->session.turn);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        put_varint(out, client->announced[player]);
    put_varint(out, client->members_announced);
    put_varint(out, client->games_announced);
    put_varint(out, client->unannounced_invitee);
    put_varint(out, client->packets.update == client->session.update ? client->packets.calls : 0);
    put_stat_buffers(out, &client->session);
}

static bool get_client(struct reader *in, playlog_client *client)
{
    struct session *session = &client->session;
    session->turn = get_varint(in);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        client->announced[player] = (playlog_gamer)get_bounded(in, session->seats.count);
    client->members_announced = (playlog_member)get_bounded(in, UINT32_MAX);
    client->games_announced = (uint32_t)get_bounded(in, UINT32_MAX);
    client->unannounced_invitee =
        (playlog_gamer)get_bounded(in, session->matches ? session->seats.count : 0);
    client->packets.update = session->update;
    client->packets.calls = get_varint(in);
    return get_stat_buffers(in, session);
}

static struct session_place place_of(const playlog_client *client)
{
    return (struct session_place){true, client->session.update, client->session.sequence,
                                  client->live.data_tape.records};
}

static bool follows_restore(const playlog_client *client)
{
    struct session_place then = client->restored_at;
    struct session_place now = place_of(client);
    return then.is_set && then.update == now.update && then.sequence == now.sequence &&
           then.records == now.records;
}

static playlog_result record_checkpoint(playlog_client *client, struct span state, bool is_loaded,
                                        bool can_start)
{
    struct buffer image = {0};
    put_client(&image, client);
    struct event event = {.type = EVENT_checkpoint, .update = client->session.update};
    event.checkpoint =
        (struct checkpoint_event){client->session.sequence, is_loaded, buffer_span(&image), state};
    playlog_result result = image.failed ? fail_no_memory(&client->error) : PLAYLOG_OK;
    if (result == PLAYLOG_OK) live_record_checkpoint(client, &event, can_start);
    buffer_free(&image);
    return result;
}

playlog_result playlog_checkpoint(playlog_client *client, const void *state, size_t size)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!state && size > 0)
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the checkpoint's state is NULL");
    if (size > PLAYLOG_CHECKPOINT_MAX)
        return fail(&client->error, PLAYLOG_LIMIT_EXCEEDED,
                    "the state has %zu bytes; the limit for a checkpoint is %d", size,
                    PLAYLOG_CHECKPOINT_MAX);
    bool is_loaded = follows_restore(client);
    client->restored_at.is_set = false;
    if (!is_loaded) TRY(check_idle(client, __func__));
    if (client->playback) return PLAYLOG_OK;
    bool can_start = client_nesting(client)->depth == 0 && !has_open_operation(client);
    return record_checkpoint(client, (struct span){state, size}, is_loaded, can_start);
}

/* Keeps the notices that the recorded game had yet to hear. */
static void drop_heard_notices(playlog_client *client, uint64_t unheard)
{
    for (; client->due.count - client->first_due > unheard; client->due_taken++)
        free(client->due.items[client->first_due++].explanation);
}

static playlog_result skip_to(playlog_client *client, const struct event *start)
{
    TRY(check_idle(client, "playlog_restore"));
    struct reader image = reader_of(start->checkpoint.client);
    uint64_t unheard = get_varint(&image);
    struct reader spellings = reader_of(get_span(&image));
    while (client->session.sequence < start->checkpoint.after) {
        TRY(playback_skip_event(client, &spellings));
        drop_heard_notices(client, unheard);
    }
    drop_heard_notices(client, unheard);
    client->session.update = start->update;
    if (!get_client(&image, client)) return fail_no_memory(&client->error);
    if (!image.failed) return PLAYLOG_OK;
    return fail(&client->error, PLAYLOG_DAMAGED,
                "the bundle's checkpoint of update %" PRIu64 " is damaged", start->update);
}

playlog_result playlog_restore(playlog_client *client, const void **state, size_t *size)
{
    if (size) *size = 0;
    TRY(client_clear_place(client, state));
    TRY(client_check_place(client, size));
    client->restored_at = place_of(client);
    if (!client->playback) return PLAYLOG_OK;

    struct event checkpoint;
    if (!playback_next_checkpoint(client, &checkpoint)) return PLAYLOG_OK;
    if (!checkpoint.checkpoint.is_loaded) TRY(skip_to(client, &checkpoint));
    playback_take_checkpoint(client);

    /* The copy is aligned for any type, and is not NULL even if it is empty. */
    struct buffer *copy = &client->restored;
    buffer_rewind(copy, 0);
    if (!buffer_reserve(copy, checkpoint.checkpoint.state.size + 1))
        return fail_no_memory(&client->error);
    put_bytes(copy, checkpoint.checkpoint.state.data, checkpoint.checkpoint.state.size);
    *state = copy->data;
    *size = copy->size;
    proving_note_state(client, buffer_span(copy));
    return PLAYLOG_OK;
}
