#include "engine/client/proofs/ghosts.h"

#include "engine/replay/ghost.h"

playlog_result playlog_begin_fetch_ghost(playlog_client *client, playlog_gamer gamer,
                                         const char *id, playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (span_of(id).size != PROTOCOL_ID_DIGITS || !is_lower_hex(span_of(id)))
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "a ghost's id has 32 hex digits; an empty one means that there is none");
    TRY(client_begin_service(client, gamer, CALL_GET_GHOST, NULL,
                             (struct continuation){done, user, operation}));
    online_fetch_ghost(client->online, gamer, span_of(id));
    return PLAYLOG_OK;
}

playlog_result playlog_fetch_ghost(playlog_client *client, playlog_gamer gamer, const char *id,
                                   playlog_ghost **ghost)
{
    TRY(client_clear_place(client, ghost));
    playlog_operation operation = 0;
    TRY(playlog_begin_fetch_ghost(client, gamer, id, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, ghost);
}

static playlog_result exchange(playlog_client *client, char *data, size_t size)
{
    struct event event = {.type = EVENT_game_data, .update = client->session.update};
    event.game_data =
        (struct game_data_event){client->session.sequence, span_of("playlog.ghost"), {data, size}};
    return client->driver->exchange_data(client, &event, data);
}

/* The file's size comes first, so that a replay knows what pieces to ask for. */
static playlog_result exchange_file(playlog_client *client, struct buffer *file)
{
    char head[sizeof(uint32_t)];
    store_fixed(head, file->size, sizeof head);
    TRY(exchange(client, head, sizeof head));
    struct reader recorded = reader_of((struct span){head, sizeof head});
    size_t size = (size_t)get_fixed(&recorded, sizeof head);
    if (size > GHOST_FILE_SIZE_MAX) return PLAYLOG_DAMAGED;
    if (file->failed || !buffer_reserve(file, size - file->size)) return PLAYLOG_NO_MEMORY;
    file->size = size;
    for (size_t at = 0; at < size; at += PLAYLOG_REPLAYABLE_MAX)
        TRY(exchange(client, file->data + at,
                     size - at < PLAYLOG_REPLAYABLE_MAX ? size - at : PLAYLOG_REPLAYABLE_MAX));
    return PLAYLOG_OK;
}

playlog_result client_make_ghost(playlog_client *client, void **object)
{
    struct buffer file = {0};
    struct span fetched = online_file(client->online);
    put_bytes(&file, fetched.data, fetched.size);
    playlog_result result = exchange_file(client, &file);
    playlog_ghost *ghost = NULL;
    if (result == PLAYLOG_OK) result = ghost_read(buffer_span(&file), &ghost);
    *object = ghost;
    buffer_free(&file);
    return result;
}
