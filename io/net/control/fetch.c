/* Gets a file by its hash: from the cache, else by the file route, else in slices. */
#include "io/net/connection/state.h"

#include <sodium.h>
#include <stdlib.h>

struct file_fetch {
    struct connection_task task;
    struct response *response;
    char hash[PROTOCOL_HASH_DIGITS + 1];
};

static void deliver(struct connection *connection, void *context)
{
    struct file_fetch *fetch = context;
    if (!response_is_ok(fetch->response)) buffer_free(&fetch->response->bytes);
    response_post(connection, fetch->response);
    free(fetch);
}

static bool verify_and_cache(struct connection *connection, void *context)
{
    struct file_fetch *fetch = context;
    struct span bytes = buffer_span(&fetch->response->bytes);
    if (has_sha256(bytes, fetch->hash))
        picture_cache_write(&connection->cache, fetch->hash, bytes);
    else
        error_format(&fetch->response->failure, PLAYLOG_NETWORK,
                     "the file that the server sent does not have the SHA-256 %s", fetch->hash);
    return true;
}

/* Appends a result of assets.read. Returns the whole file's size, or 0 if the slice is wrong. */
static size_t append_slice(struct buffer *bytes, const struct json *slice)
{
    uint64_t size = 0;
    struct span hex = {0};
    if (!json_get_plain_uint(json_member(slice, "size"), &size) || size > PROTOCOL_FILE_SIZE_MAX ||
        size <= bytes->size || !json_get_string(json_member(slice, "hex"), &hex))
        return 0;
    size_t left = (size_t)size - bytes->size;
    size_t length = left < PROTOCOL_FILE_SLICE_SIZE_MAX ? left : PROTOCOL_FILE_SLICE_SIZE_MAX;
    if (hex.size != 2 * length || !buffer_reserve(bytes, length)) return 0;
    uint8_t *end = (uint8_t *)bytes->data + bytes->size;
    if (sodium_hex2bin(end, length, hex.data, hex.size, NULL, NULL, NULL) != 0) return 0;
    bytes->size += length;
    return (size_t)size;
}

static void request_file(struct connection *connection, struct file_fetch *fetch);

static void handle_file(struct connection *connection, struct pending_request *request)
{
    struct file_fetch *fetch = request->context;
    struct response *response = fetch->response;
    response_copy_status(response, request->response);
    if (request->is_download) {
        buffer_free(&response->bytes);
        response->bytes = request->response->bytes;
        request->response->bytes = (struct buffer){0};
    } else if (response_is_ok(response)) {
        size_t size = append_slice(&response->bytes, request->response->result);
        if (size > response->bytes.size) {
            request_file(connection, fetch);
            return;
        }
        if (size == 0)
            error_format(&response->failure, PLAYLOG_NETWORK,
                         "the server's answer to assets.read is malformed");
    }

    fetch->task = (struct connection_task){verify_and_cache, deliver, .context = fetch};
    if (response_is_ok(response))
        worker_submit(&connection->cache_worker, &fetch->task);
    else
        deliver(connection, fetch);
}

/* Asks for the next slice. If the server offers the file route, the attempt uses that instead. */
static void request_file(struct connection *connection, struct file_fetch *fetch)
{
    struct pending_request *request =
        request_new(ROLE_FILE, OP_assets_read, fetch->response->account, handle_file);
    if (!request) {
        (void)fail_no_memory(&fetch->response->failure);
        deliver(connection, fetch);
        return;
    }
    request->context = fetch;
    request->file_hash = fetch->hash;
    struct json_writer json = json_writer_of(&request->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "hash"), fetch->hash);
    json_put_uint(json_key(&json, "offset"), fetch->response->bytes.size);
    json_put_uint(json_key(&json, "length"), PROTOCOL_FILE_SLICE_SIZE_MAX);
    json_end_object(&json);
    request_start(connection, request);
}

static bool read_cache(struct connection *connection, void *context)
{
    struct file_fetch *fetch = context;
    if (connection->stage == CONNECTION_OPEN)
        picture_cache_read(&connection->cache, fetch->hash, &fetch->response->bytes);
    return true;
}

static void deliver_or_request(struct connection *connection, void *context)
{
    struct file_fetch *fetch = context;
    if (fetch->response->bytes.size > 0)
        deliver(connection, fetch);
    else
        request_file(connection, fetch);
}

bool connection_fetch(struct connection *connection, uint64_t tag, account_handle account,
                      struct span hash)
{
    struct file_fetch *fetch = calloc(1, sizeof *fetch);
    struct response *response = response_new(RESPONSE_REPLY, tag, account);
    if (!fetch || !response || !response_reserve(connection)) {
        response_free(response);
        free(fetch);
        return false;
    }
    fetch->response = response;
    /* The hash becomes part of a path and of a URL. */
    if (hash.size == PROTOCOL_HASH_DIGITS && is_lower_hex(hash)) {
        memcpy(fetch->hash, hash.data, hash.size);
        fetch->task = (struct connection_task){read_cache, deliver_or_request, .context = fetch};
        worker_submit(&connection->cache_worker, &fetch->task);
    } else {
        response->code = CODE_INVALID_ARGUMENT;
        deliver(connection, fetch);
    }
    return true;
}
