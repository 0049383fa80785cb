#include "service/links/message.h"

#include "service/rules/progress/progress.h"

void message_begin(struct buffer *out, enum message_type type)
{
    buffer_rewind(out, 0);
    put_fixed(out, 0, MESSAGE_SIZE_BYTES);
    put_byte(out, (uint8_t)type);
}

void message_end(struct buffer *out)
{
    out->failed |= out->size > LINK_MESSAGE_MAX;
    if (!out->failed) store_fixed(out->data, out->size - MESSAGE_SIZE_BYTES, MESSAGE_SIZE_BYTES);
}

static void get_identifier(struct reader *in, char to[PROTOCOL_IDENTIFIER_SIZE_MAX + 1])
{
    get_copy(in, to, (size_t)get_bounded(in, PROTOCOL_IDENTIFIER_SIZE_MAX));
}

static void get_buffer(struct reader *in, struct buffer *to)
{
    struct span bytes = get_span(in);
    buffer_rewind(to, 0);
    put_bytes(to, bytes.data, bytes.size);
    if (to->failed) reader_fail(in);
}

void put_server_request(struct buffer *out, const struct server_request *request)
{
    put_varint(out, request->kind);
    put_span(out, buffer_span(&request->body));
    put_bytes(out, request->address, ADDRESS_SIZE);
    put_span(out, span_of(request->game));
    put_span(out, span_of(request->secret));
    put_span(out, span_of(request->hash));
    put_varint(out, request->grant);
    put_varint(out, request->has_result_key);
    if (request->has_result_key) put_bytes(out, &request->result_key, sizeof request->result_key);
}

bool get_server_request(struct reader *in, struct server_request *request)
{
    request->kind = (enum server_request_kind)get_bounded(in, REQUEST_KIND_LAST);
    get_buffer(in, &request->body);
    get_copy(in, request->address, ADDRESS_SIZE);
    get_identifier(in, request->game);
    get_identifier(in, request->secret);
    get_identifier(in, request->hash);
    request->grant = get_varint(in);
    request->has_result_key = get_bounded(in, 1);
    if (request->has_result_key) get_copy(in, &request->result_key, sizeof request->result_key);
    return !in->failed;
}

void put_server_response(struct buffer *out, const struct server_request *request)
{
    put_varint(out, request->code);
    put_span(out, buffer_span(&request->response));
    put_span(out, span_of(request->mime));
    put_varint(out, request->account);
    put_varint(out, request->grant);
    put_bytes(out, request->match, PROTOCOL_ID_SIZE);
    put_bytes(out, request->machine, PROTOCOL_ID_SIZE);
}

static const char *static_mime(struct span mime)
{
    for (size_t i = 0; i < mime_words.count; i++) {
        if (span_equal(mime, span_of(mime_words.words[i]))) return mime_words.words[i];
    }
    return MANIFEST_MIME;
}

bool get_server_response(struct reader *in, struct server_request *request)
{
    request->code = (enum wire_code)get_bounded(in, CODE_COUNT - 1);
    get_buffer(in, &request->response);
    request->mime = static_mime(get_span(in));
    request->account = (uint32_t)get_bounded(in, UINT32_MAX);
    request->grant = get_varint(in);
    get_copy(in, request->match, PROTOCOL_ID_SIZE);
    get_copy(in, request->machine, PROTOCOL_ID_SIZE);
    return !in->failed;
}
