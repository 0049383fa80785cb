/* The calls that take one request: its arguments, and what follows from its response. */
#include "engine/online/state.h"

void handle_call(struct online *online, struct online_request *request,
                 const struct response *response)
{
    const struct service_call_info *info = &service_calls[request->kind];
    playlog_result outcome = answer_decode(online, request, response);
    if (outcome == PLAYLOG_OK && info->expedites)
        list_expedite(online, request->seat, *info->expedites);
    if (outcome == PLAYLOG_OK && request->kind == CALL_SET_STATUS)
        account_keep_status(online, request->seat, response->result);
    if (outcome == PLAYLOG_OK && info->rereads)
        list_reread(online, request, *info->rereads);
    else
        answer_request(online, request, response, outcome);
}

static void send_call(struct online *online, uint32_t seat, enum service_call kind)
{
    struct online_request request = {handle_call, seat, kind, .call = online->session->sequence};
    request_send(online, request, service_calls[kind].operation);
}

void online_call(struct online *online, uint32_t seat, enum service_call kind,
                 const char *const *pairs)
{
    if (!online) return;
    struct json_writer *json = request_arguments(online);
    for (; pairs[0]; pairs += 2)
        json_put_text(json_key(json, pairs[0]), pairs[1]);
    send_call(online, seat, kind);
}

void online_send_message(struct online *online, uint32_t seat, const char *const *gamertags,
                         uint32_t count, const char *text)
{
    if (!online) return;
    struct json_writer *json = request_arguments(online);
    json_begin_array(json_key(json, "gamertags"));
    for (uint32_t i = 0; i < count; i++)
        json_put_text(json, gamertags[i]);
    json_end_array(json);
    json_put_text(json_key(json, "text"), text);
    send_call(online, seat, CALL_SEND_MESSAGE);
}

/* The ghost goes to the session's tape, where an erasure of its owner must be able to find it. */
static playlog_result name_ghosts_owner(struct online *online, const struct json *result)
{
    struct span gamertag;
    if (!decode_gamertag(result, "gamertag", &gamertag))
        return fail(&online->requests.last_failure, PLAYLOG_NETWORK,
                    "the server does not say whose ghost it is");
    struct remote_name name = remote_name_of(gamertag, (struct span){0});
    struct input note = {{.type = EVENT_named_gamer}, span_of(name.text)};
    return online_submit_input(online, &note);
}

static void handle_file(struct online *online, struct online_request *request,
                        const struct response *response)
{
    struct answer_event answer = {request->seat, request->kind, request->call, outcome_of(response),
                                  .code = response->code};
    if (answer.outcome == PLAYLOG_OK && request->kind == CALL_GET_GHOST)
        answer.outcome = name_ghosts_owner(online, response->result);
    online->file = buffer_span(&response->bytes);
    answer_submit(online, answer, NULL);
    online->file = (struct span){0};
}

void online_fetch_picture(struct online *online, uint32_t seat, struct span hash)
{
    if (!online) return;
    struct online_request request = {handle_file, seat, CALL_GET_PICTURE,
                                     .call = online->session->sequence};
    request_fetch(online, request, hash);
}

void online_fetch_ghost(struct online *online, uint32_t seat, struct span id)
{
    if (!online) return;
    struct online_request request = {handle_file, seat, CALL_GET_GHOST,
                                     .call = online->session->sequence};
    request_download(online, request, id);
}

struct span online_file(const struct online *online)
{
    return online ? online->file : (struct span){0};
}

struct span online_picture(const struct online *online)
{
    /* A replay has no server, and gets a grey pixel. */
    static const char grey_pixel[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b\x55"
        "\0\0\0\nIDAT\x78\x9c\x63\x68\0\0\0\x82\0\x81\x77\xcd\x72\xb6"
        "\0\0\0\0IEND\xae\x42\x60\x82";
    return online ? online->file : (struct span){grey_pixel, sizeof grey_pixel - 1};
}
