/* A file by its hash: from the cache, else by the file route, else in pieces by assets.read. */
#include "io/json/writer.h"
#include "io/net/connection/state.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    PIECE_SIZE = 12288
};

struct fetch {
    struct task task;
    struct response *answer;
    char hash[SECRET_DIGITS + 1];
};

static void deliver(struct connection *connection, struct task *task)
{
    struct fetch *fetch = (struct fetch *)task;
    if (!response_is_ok(fetch->answer)) buffer_free(&fetch->answer->bytes);
    response_post(connection, fetch->answer);
    free(fetch);
}

static void deliver_no_memory(struct connection *connection, struct fetch *fetch)
{
    (void)fail_no_memory(&fetch->answer->failure);
    deliver(connection, &fetch->task);
}

static void check_and_keep(struct connection *connection, struct task *task)
{
    struct fetch *fetch = (struct fetch *)task;
    struct span bytes = buffer_span(&fetch->answer->bytes);
    if (has_sha256(bytes, fetch->hash))
        picture_cache_write(&connection->cache, fetch->hash, bytes);
    else
        error_format(&fetch->answer->failure, PLAYLOG_NETWORK,
                     "the file that the server sent does not have the SHA-256 %s", fetch->hash);
}

/* Gives the size of the whole file, or 0 if the piece is not the next of it. */
static size_t append_piece(struct buffer *bytes, const struct json *piece)
{
    uint64_t size = 0;
    struct span hex = {0};
    if (!json_get_plain_uint(json_member(piece, "size"), &size) || size > WIRE_FILE_MAX ||
        size <= bytes->size || !json_get_string(json_member(piece, "hex"), &hex))
        return 0;
    size_t left = (size_t)size - bytes->size;
    size_t length = left < PIECE_SIZE ? left : PIECE_SIZE;
    if (hex.size != 2 * length || !buffer_reserve(bytes, length)) return 0;
    uint8_t *end = (uint8_t *)bytes->data + bytes->size;
    if (sodium_hex2bin(end, length, hex.data, hex.size, NULL, NULL, NULL) != 0) return 0;
    bytes->size += length;
    return (size_t)size;
}

static void ask_server(struct connection *connection, struct fetch *fetch);

static void take_answer(struct connection *connection, struct call *call)
{
    struct fetch *fetch = call->context;
    struct response *answer = fetch->answer;
    response_copy_verdict(answer, call->answer);
    if (response_is_ok(answer) && call->answer->result) {
        size_t size = append_piece(&answer->bytes, call->answer->result);
        if (size > answer->bytes.size) {
            ask_server(connection, fetch);
            return;
        }
        if (size == 0)
            error_format(&answer->failure, PLAYLOG_NETWORK,
                         "the server's answer to assets.read is malformed");
    } else {
        buffer_free(&answer->bytes);
        answer->bytes = call->answer->bytes;
        call->answer->bytes = (struct buffer){0};
    }

    fetch->task = (struct task){.work = check_and_keep, .finish = deliver};
    if (!response_is_ok(answer))
        deliver(connection, &fetch->task);
    else if (!worker_give(&connection->cache_worker, &fetch->task))
        deliver_no_memory(connection, fetch);
}

/* Which way it goes is settled when it is sent, once the capabilities are known. */
static void ask_server(struct connection *connection, struct fetch *fetch)
{
    struct call *call = call_new(OP_assets_read, fetch->answer->account, take_answer);
    if (!call) {
        deliver_no_memory(connection, fetch);
        return;
    }
    call->role = CALL_FILE;
    call->context = fetch;
    memcpy(call->hash, fetch->hash, sizeof call->hash);
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "hash"), fetch->hash);
    json_put_uint(json_key(&json, "offset"), fetch->answer->bytes.size);
    json_put_uint(json_key(&json, "length"), PIECE_SIZE);
    json_end_object(&json);
    call_start(connection, call);
}

static void read_cache(struct connection *connection, struct task *task)
{
    struct fetch *fetch = (struct fetch *)task;
    if (connection->stage == CONNECTION_OPEN)
        picture_cache_read(&connection->cache, fetch->hash, &fetch->answer->bytes);
}

static void after_cache(struct connection *connection, struct task *task)
{
    struct fetch *fetch = (struct fetch *)task;
    if (fetch->answer->bytes.size > 0)
        deliver(connection, task);
    else
        ask_server(connection, fetch);
}

static void begin(struct connection *connection, struct task *task)
{
    task->work = read_cache;
    task->finish = after_cache;
    if (!worker_give(&connection->cache_worker, task))
        deliver_no_memory(connection, (struct fetch *)task);
}

bool connection_fetch(struct connection *connection, uint64_t tag, account_handle account,
                      struct span hash)
{
    struct fetch *fetch = calloc(1, sizeof *fetch);
    struct response *answer = response_new(RESPONSE_REPLY, tag, account);
    if (!fetch || !answer || !response_reserve(connection)) {
        response_free(answer);
        free(fetch);
        return false;
    }
    fetch->answer = answer;
    /* It becomes part of a path and of a URL. */
    if (hash.size == SECRET_DIGITS && is_lower_hex(hash)) {
        memcpy(fetch->hash, hash.data, hash.size);
        fetch->task.finish = begin;
    } else {
        answer->code = CODE_INVALID_ARGUMENT;
        fetch->task.finish = deliver;
    }
    task_post(connection, &fetch->task);
    return true;
}
