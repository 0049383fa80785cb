/* The calls of playlog/replay.h. */
#include "engine/client/client.h"
#include "engine/client/drivers/fuzzed.h"
#include "engine/replay/excerpt.h"

playlog_result playlog_save_bundle(playlog_client *client, const char *path,
                                   playlog_gamer history_of)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!path) return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the bundle's path is NULL");
    struct span gamertag = {0};
    if (history_of) TRY(client_find_gamer(client, history_of, &gamertag));

    /* A failed write must not prevent a bug report. The tape has what the log lacks. */
    client_settle(client);
    if (client->playback) return PLAYLOG_OK;

    struct history history = {.log = client->reader.log, .uses_snapshots = true};
    struct session_summary session;
    TRY(sessions_find_after(history.log, client->live.base, client->session_text.text, &session,
                            &client->error));
    gamer_id gamer = history_of ? session_seat(&client->session, history_of)->gamer : 0;
    return bundle_session(&history, &session, gamer == GAMER_PROVISIONAL ? 0 : gamer, path,
                          &client->error);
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
    return client->driver->exchange_data(client, &event, data);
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
    return client && (client->playback || fuzzed_supplies_data(client));
}
