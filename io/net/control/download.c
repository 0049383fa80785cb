/* Gets an upload from the server, piece by piece. It holds a person's play, so it is not cached. */
#include "io/net/connection/state.h"

#include <stdlib.h>

struct download {
    struct connection_task task;
    struct response *response;
    char id[PROTOCOL_ID_DIGITS + 1];
    uint32_t size; /* It is known once the first piece has come. */
};

static void deliver(struct connection *connection, struct download *download)
{
    if (!response_is_ok(download->response)) buffer_free(&download->response->bytes);
    response_post(connection, download->response);
    free(download);
}

static uint32_t next_piece(const struct download *download)
{
    return (uint32_t)(download->response->bytes.size / PROTOCOL_PIECE_SIZE);
}

static playlog_result append_piece(struct download *download, const struct json *result,
                                   playlog_error *error)
{
    struct buffer *bytes = &download->response->bytes;
    int64_t size = 0;
    if (json_get_int_within(json_member(result, "size"), 1, PROTOCOL_UPLOAD_SIZE_MAX, &size) &&
        (bytes->size == 0 || size == download->size)) {
        download->size = (uint32_t)size;
        size_t wanted = upload_piece_size(download->size, next_piece(download));
        size_t end = bytes->size + wanted;
        if (json_get_base64(json_member(result, "data"), wanted, bytes) && bytes->size == end)
            return PLAYLOG_OK;
    }
    if (bytes->failed) return fail_no_memory(error);
    return fail(error, PLAYLOG_NETWORK, "the server's answer to playlog.download is malformed");
}

static void request_piece(struct connection *connection, void *context);

static void handle_piece(struct connection *connection, struct pending_request *request)
{
    struct download *download = request->context;
    struct response *response = download->response;
    response_copy_status(response, request->response);
    if (response_is_ok(response) &&
        append_piece(download, request->response->result, &response->failure) == PLAYLOG_OK &&
        response->bytes.size < download->size) {
        request_piece(connection, download);
        return;
    }
    response_move_result(response, request->response); /* It says whose the upload is. */
    deliver(connection, download);
}

static void request_piece(struct connection *connection, void *context)
{
    struct download *download = context;
    struct pending_request *request =
        request_new(ROLE_FILE, OP_playlog_download, download->response->account, handle_piece);
    if (!request) {
        (void)fail_no_memory(&download->response->failure);
        deliver(connection, download);
        return;
    }
    request->context = download;
    struct json_writer json = json_writer_of(&request->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "upload"), download->id);
    json_put_uint(json_key(&json, "piece"), next_piece(download));
    json_end_object(&json);
    request_start(connection, request);
}

bool connection_download(struct connection *connection, uint64_t tag, account_handle account,
                         struct span id)
{
    struct download *download = calloc(1, sizeof *download);
    struct response *response = response_new(RESPONSE_REPLY, tag, account);
    if (!download || !response || !response_reserve(connection)) {
        response_free(response);
        free(download);
        return false;
    }
    /* Any other id stays empty, and the server refuses that. */
    if (id.size == PROTOCOL_ID_DIGITS && is_lower_hex(id)) memcpy(download->id, id.data, id.size);
    download->response = response;
    download->task = (struct connection_task){.finish = request_piece, .context = download};
    task_post(connection, &download->task);
    return true;
}
