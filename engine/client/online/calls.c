/* What every call to a server does: it is recorded, sent, and given a result from its answer. */
#include "engine/online/online.h"
#include "engine/views/matches.h"

playlog_result client_begin_service(playlog_client *client, playlog_gamer gamer,
                                    enum service_call request, void *object,
                                    struct continuation then)
{
    struct input call = {
        .event = {.type = EVENT_service_call, .service_call = {gamer, 0, request}}};
    return client_begin_remote(client, &call, object, then);
}

playlog_result client_begin_list(playlog_client *client, playlog_gamer gamer,
                                 enum service_call list, struct continuation then)
{
    TRY(client_begin_service(client, gamer, list, NULL, then));
    if (client->online) online_read_list(client, gamer, list, client->session.sequence);
    return PLAYLOG_OK;
}

playlog_result client_begin_about(playlog_client *client, playlog_gamer gamer,
                                  enum service_call request, const char *const *pairs,
                                  struct continuation then)
{
    TRY(client_begin_service(client, gamer, request, NULL, then));
    if (!client->online) return PLAYLOG_OK;
    struct json_writer *json = online_arguments(client);
    for (; pairs[0]; pairs += 2)
        json_put_text(json_key(json, pairs[0]), pairs[1]);
    online_ask(client, gamer, request, client->session.sequence);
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

const struct message_texts *client_message_texts(const playlog_client *client, playlog_gamer gamer)
{
    const struct link *link = link_of(client, gamer);
    return link ? &link->texts : NULL;
}

bool client_make_result(playlog_client *client, playlog_gamer gamer, enum service_call request,
                        const playlog_query *query, void **result)
{
    static const char grey_pixel[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b\x55"
        "\0\0\0\nIDAT\x78\x9c\x63\x68\0\0\0\x82\0\x81\x77\xcd\x72\xb6"
        "\0\0\0\0IEND\xae\x42\x60\x82";
    const struct session *session = &client->session;
    struct viewer viewer = client_viewer(client);
    struct span png = {grey_pixel, sizeof grey_pixel - 1};
    switch (request) {
    case CALL_FIND_GAMER:
    case CALL_GET_PROFILE:
        *result = view_remote_profile(session, gamer, request);
        break;
    case CALL_GET_PICTURE:
        *result = view_picture(client->online ? client->online->picture : png);
        break;
    case CALL_GET_ACHIEVEMENTS:
        *result = view_achievements(
            &viewer, names_get(&session->gamertags, session_seat(session, gamer)->name_id));
        break;
    case CALL_READ_BOARD:
        *result = view_remote_page(&viewer, gamer, request, query);
        break;
    case CALL_FIND_MATCHES:
        *result = view_listings(session, gamer);
        break;
    case CALL_GET_MESSAGES:
        *result = view_messages(session, gamer, client_message_texts(client, gamer));
        break;
    case CALL_GET_FRIENDS:
    case CALL_GET_BLOCKED:
    case CALL_GET_PARTY:
        *result = view_people(session, gamer, request);
        break;
    default:
        return true;
    }
    return *result != NULL;
}
