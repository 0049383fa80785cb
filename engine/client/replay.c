/* The calls of playlog/replay.h. */
#include "engine/client/client.h"
#include "engine/client/playback.h"
#include "engine/replay/excerpt.h"

playlog_result playlog_save_bundle(playlog_client *client, const char *path,
                                   playlog_gamer history_of)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!path) return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the bundle's path is NULL");
    struct span gamertag = {0};
    if (history_of) TRY(client_find_gamer(client, history_of, &gamertag));

    /* A store that cannot be written is worth a report most of all; the tape then has the rest. */
    client_settle(client);
    if (client->playback) return PLAYLOG_OK;

    struct history history = {.log = client->reader.log, .uses_snapshots = true};
    struct session_summary session;
    TRY(sessions_find_after(history.log, client->base, client->session_text.text, &session,
                            &client->error));
    gamer_id gamer = history_of ? session_seat(&client->session, history_of)->gamer : 0;
    return bundle_session(&history, &session, gamer == GAMER_PROVISIONAL ? 0 : gamer, path,
                          &client->error);
}

void client_record_data(playlog_client *client, const struct event *event)
{
    struct tape *tape = &client->data_tape;
    if (client->data_count == UINT64_MAX || !client->info.is_saving) return;
    playlog_error error = {0};
    if (client->data_count == 0)
        tape_create(tape, TAPE_DATA, client->locations.store.text, &client->session.id,
                    client->tape.budget, &error);
    if (tape_record(tape, ++client->data_count, event, NULL)) return;

    client->data_count = UINT64_MAX;
    if (error.result == PLAYLOG_OK)
        error_format(&error, PLAYLOG_LIMIT_EXCEEDED,
                     "the game's own data has filled the tape budget or the disk, and a replay of "
                     "this session will end here");
    client_announce_problem(client, &error);
}

playlog_result playlog_replayable(playlog_client *client, const char *name, void *data, size_t size)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct event event = {.type = EVENT_game_data, .update = client->session.update};
    event.game_data =
        (struct game_data_event){.after = client->session.sequence, .data = {data, size}};
    TRY(client_take_key(client, __func__, "data's name", name, &event.game_data.name));
    if (!data && size > 0)
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT, "the data is NULL");
    if (size > PLAYLOG_REPLAYABLE_MAX)
        return refuse(client, __func__, PLAYLOG_LIMIT_EXCEEDED,
                      "\"%s\" has %zu bytes; the limit for one call is %d", name, size,
                      PLAYLOG_REPLAYABLE_MAX);
    if (client->playback) return playback_data(client, &event, data);
    client_record_data(client, &event);
    return PLAYLOG_OK;
}

playlog_result playlog_mark(playlog_client *client, const char *name)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct input call = {.event.type = EVENT_mark};
    TRY(client_take_key(client, __func__, "mark's name", name, &call.event.mark.name));
    return client_submit(client, &call).result;
}

bool playlog_is_replaying(const playlog_client *client)
{
    return client && client->playback;
}
