/* The calls of playlog/replay.h. */
#include "engine/client/client.h"
#include "engine/client/drivers/fuzzed.h"
#include "engine/client/proofs/proving.h"
#include "events/remote_names.h"

static playlog_result set_up_bundler(playlog_client *client, const char *path,
                                     playlog_gamer history_of, struct bundler *bundler)
{
    if (!path) return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the bundle's path is NULL");
    if (history_of) TRY(client_find_gamer(client, history_of, &(struct span){0}));
    *bundler = (struct bundler){client->reader.log, client->session.id, client->live.base,
                                .data_tape = &client->live.data_tape};
    gamer_id gamer = history_of ? session_seat(&client->session, history_of)->gamer : 0;
    /* A gamer who has no id yet has no history either. */
    bundler->request.history_of = gamer == GAMER_PROVISIONAL ? 0 : gamer;
    return path_format(&bundler->path, &client->error, "%s", path);
}

playlog_result playlog_save_bundle(playlog_client *client, const char *path,
                                   playlog_gamer history_of)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct bundler bundler;
    TRY(set_up_bundler(client, path, history_of, &bundler));

    /* A failed write must not prevent a bug report. The tape has what the log lacks. */
    client_settle(client);
    if (client->playback || bundler_run(&bundler) == PLAYLOG_OK) return PLAYLOG_OK;
    client->error = bundler.outcome;
    return client->error.result;
}

playlog_result playlog_begin_save_bundle(playlog_client *client, const char *path,
                                         playlog_gamer history_of, playlog_bundle_start start,
                                         playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if ((uint32_t)start > PLAYLOG_FROM_CHECKPOINT)
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_bundle_start",
                      (int)start);
    struct bundler bundler;
    TRY(set_up_bundler(client, path, history_of, &bundler));
    bundler.request.from_checkpoint = start == PLAYLOG_FROM_CHECKPOINT;

    struct input call = {
        .event = {.type = EVENT_bundle_call, .bundle_call = {bundler.request.from_checkpoint}}};
    TRY(client_write_stats(client));
    TRY(client_begin(client, &call, (struct continuation){done, user, operation}));
    bundler.request.through = client->session.bundle_call;
    if (!client->playback) client->live.bundler = bundler;
    /* The live driver starts the thread after this flush, since the tape lacks very large events.
     */
    client_submit_event(client, (struct event){.type = EVENT_flush});
    return PLAYLOG_OK;
}

void client_note_gamer(playlog_client *client, struct span name)
{
    struct session *session = &client->session;
    struct names *noted = &client->live.noted_gamers;
    if (client->playback || names_find(noted, name) || session_find_seat(session, name)) return;
    gamer_id gamer = session_gamer(session, name);
    bool is_known = gamer != GAMER_PROVISIONAL || session_find_name(session, name) ||
                    roster_find(&session->roster, name) ||
                    (session->remote && is_stranger_name(name));
    if (!is_known) return;
    struct input note = {{.type = EVENT_named_gamer, .named_gamer = {gamer}}, name};
    if (session_submit(session, &note).result == PLAYLOG_OK) names_add(noted, name);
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
    TRY(client->driver->exchange_data(client, &event, data));
    proving_note_data(client, &event.game_data);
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
    return client && (client->playback || fuzzed_supplies_data(client));
}
