/* The calls that bring a local profile's progress to an account. */
#include "engine/client/client.h"
#include "engine/views/local_progress.h"

playlog_result playlog_get_local_progress(playlog_client *client, playlog_gamer gamer,
                                          playlog_local_progress **progress)
{
    TRY(client_clear_place(client, progress));
    struct span name;
    TRY(client_find_gamer(client, gamer, &name));
    const struct session *session = &client->session;
    if (!seat_is_account(session_seat(session, gamer)))
        return fail(&client->error, PLAYLOG_NO_PRIVILEGE, "only an account can bring progress");
    *progress = view_local_progress(session, session_gamer(session, name));
    return *progress ? PLAYLOG_OK : fail_no_memory(&client->error);
}

/* Records which profile is meant, and makes the call that brings it. */
static playlog_result name_source(playlog_client *client, playlog_gamer gamer, const char *gamertag,
                                  struct input *call)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!gamertag)
        return refuse(client, "playlog_bring_progress", PLAYLOG_INVALID_ARGUMENT,
                      "the gamertag is NULL");
    /* The profile may be signed in, with reports that should come along. */
    TRY(client_write_stats(client));
    const struct session *session = &client->session;
    struct input source = {.event = {.type = EVENT_bringing_source, .bringing_source.seat = gamer}};
    struct profile copy; /* The text may be the session's own. */
    if (is_profile_name(span_of(gamertag))) {
        copy = profile_named(span_of(gamertag));
        struct span name = span_of(copy.gamertag);
        gamer_id profile = session_gamer(session, name);
        /* A name that the store lacks is not recorded, or it would become a gamer. */
        if (profile != GAMER_PROVISIONAL || session_find_name(session, name)) {
            client_note_gamer(client, name);
            source.gamertag = name;
            source.event.bringing_source.gamer = profile;
        }
    }
    TRY(client_submit(client, &source).result);
    TRY(client_bring_avatar(client, gamer, source.gamertag));
    *call = (struct input){.event.type = EVENT_bringing};
    call->event.bringing =
        (struct bringing_event){gamer, .mark = source.event.bringing_source.mark};
    return PLAYLOG_OK;
}

playlog_result playlog_bring_progress(playlog_client *client, playlog_gamer gamer,
                                      const char *gamertag)
{
    struct input call;
    TRY(name_source(client, gamer, gamertag, &call));
    return client_call_and_wait(client, &call);
}

playlog_result playlog_begin_bring_progress(playlog_client *client, playlog_gamer gamer,
                                            const char *gamertag, playlog_callback *done,
                                            void *user, playlog_operation *operation)
{
    if (operation) *operation = 0;
    struct input call;
    TRY(name_source(client, gamer, gamertag, &call));
    return client_begin(client, &call, (struct continuation){done, user, operation});
}

playlog_result playlog_decline_progress(playlog_client *client, playlog_gamer gamer)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    return client_submit_event(client,
                               (struct event){.type = EVENT_bringing, .bringing.seat = gamer});
}
