#include "io/simulation/link.h"

#include "io/system/handle.h"

enum {
    READ_SIZE = 1 << 16,
    DATA_SIZE_MAX = 1 << 26,
};

/* A game may be built for 32 bits and the tool for 64, so this has no padding in either. */
struct link_header {
    uint32_t kind;
    uint32_t size;
    int64_t numbers[3];
};

void link_put(struct world_link *link, const struct link_message *message)
{
    struct link_header header = {.kind = message->kind, .size = (uint32_t)message->data.size};
    memcpy(header.numbers, message->numbers, sizeof header.numbers);
    put_bytes(&link->output, &header, sizeof header);
    put_bytes(&link->output, message->data.data, message->data.size);
}

int link_flush(struct world_link *link)
{
    int failure = link->output.failed ? ENOMEM : pipe_write(link->pipe, buffer_span(&link->output));
    buffer_rewind(&link->output, 0);
    return failure;
}

/* Reads until this many bytes are there that have not been taken. */
static int fill(struct world_link *link, size_t size, int timeout_ms)
{
    struct buffer *input = &link->input;
    while (input->size - link->taken < size) {
        input->size -= link->taken;
        if (link->taken > 0) memmove(input->data, input->data + link->taken, input->size);
        link->taken = 0;
        if (!buffer_reserve(input, READ_SIZE)) return ENOMEM;
        size_t got = 0;
        int failure = pipe_read(link->pipe, timeout_ms, input->data + input->size, READ_SIZE, &got);
        if (failure) return failure;
        input->size += got;
    }
    return 0;
}

int link_take(struct world_link *link, int timeout_ms, struct link_message *message)
{
    struct link_header header;
    int failure = fill(link, sizeof header, timeout_ms);
    if (failure) return failure;
    memcpy(&header, link->input.data + link->taken, sizeof header);
    if (header.kind > NET_OUTCOME || header.size > DATA_SIZE_MAX) return EPROTO;
    failure = fill(link, sizeof header + header.size, timeout_ms);
    if (failure) return failure;

    message->kind = (enum link_kind)header.kind;
    memcpy(message->numbers, header.numbers, sizeof header.numbers);
    message->data = (struct span){link->input.data + link->taken + sizeof header, header.size};
    link->taken += sizeof header + header.size;
    return 0;
}

void link_close(struct world_link *link)
{
    handle_close(link->pipe);
    buffer_free(&link->output);
    buffer_free(&link->input);
}
