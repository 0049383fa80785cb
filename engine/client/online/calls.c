/* What every call to a server does: it is recorded, sent, and given a result from its answer. */
#include "engine/client/client.h"
#include "engine/client/proofs/ghosts.h"

playlog_result client_begin_service(playlog_client *client, playlog_gamer gamer,
                                    enum service_call kind, void *object, struct continuation then)
{
    struct input call = {.event = {.type = EVENT_service_call, .service_call = {gamer, 0, kind}}};
    return client_begin_remote(client, &call, kind, object, then);
}

playlog_result client_begin_list(playlog_client *client, playlog_gamer gamer,
                                 enum service_call list, struct continuation then)
{
    TRY(client_begin_service(client, gamer, list, NULL, then));
    online_read_list(client->online, gamer, list);
    return PLAYLOG_OK;
}

playlog_result client_begin_about(playlog_client *client, playlog_gamer gamer,
                                  enum service_call kind, const char *const *pairs,
                                  struct continuation then)
{
    TRY(client_begin_service(client, gamer, kind, NULL, then));
    online_call(client->online, gamer, kind, pairs);
    return PLAYLOG_OK;
}

playlog_result client_wait_for_object(playlog_client *client, playlog_operation operation,
                                      void *place)
{
    playlog_completion completion;
    playlog_result result = playlog_wait(client, operation, &completion);
    memcpy(place, &completion.object, sizeof completion.object);
    return result;
}

playlog_result client_read_list(playlog_client *client, playlog_gamer gamer, enum service_call list,
                                void *place)
{
    playlog_operation operation = 0;
    TRY(client_begin_list(client, gamer, list, (struct continuation){.id = &operation}));
    return client_wait_for_object(client, operation, place);
}

playlog_result client_make_result(playlog_client *client, playlog_gamer gamer,
                                  enum service_call kind, const playlog_query *query, void **result)
{
#define CALL_RESULT(name, word, decoder, result, ...) RESULT_##result,
    static const enum call_result {
        RESULT_none,
        RESULT_profile,
        RESULT_picture,
        RESULT_avatar,
        RESULT_ghost,
        RESULT_achievements,
        RESULT_page,
        RESULT_listings,
        RESULT_messages,
        RESULT_people,
        RESULT_account,
        RESULT_codes,
        RESULT_export,
    } results[CALL_COUNT] = {SERVICE_CALLS(CALL_RESULT)};

    const struct session *session = &client->session;
    struct viewer viewer = client_viewer(client);
    switch (results[kind]) {
    case RESULT_none:
        return PLAYLOG_OK;
    case RESULT_ghost:
        return client_make_ghost(client, result);
    case RESULT_profile:
        *result = view_remote_profile(session, gamer, kind);
        break;
    case RESULT_avatar:
        *result = view_remote_avatar(session, gamer);
        break;
    case RESULT_picture:
        *result = view_picture(online_picture(client->online));
        break;
    case RESULT_achievements:
        *result = view_achievements(&viewer, seat_name(session, session_seat(session, gamer)));
        break;
    case RESULT_page:
        *result = view_remote_page(&viewer, gamer, kind, query);
        break;
    case RESULT_listings:
        *result = view_listings(session, gamer);
        break;
    case RESULT_messages:
        *result = view_messages(session, gamer, online_message_texts(client->online, gamer));
        break;
    case RESULT_account:
        *result = view_own_account(session, gamer, online_username(client->online, gamer));
        break;
    case RESULT_codes:
        *result = view_codes(kind, online_file(client->online));
        break;
    case RESULT_export:
        *result = view_export(online_file(client->online));
        break;
    case RESULT_people:
        *result = view_people(session, gamer, kind);
        break;
    }
    return *result ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}
