#include "engine/replay/ghost.h"

#include "engine/views/block.h"
#include "io/compress.h"

enum {
    CONTENT_SIZE_MAX = 128 << 20
};

void ghost_writer_free(struct ghost_writer *writer)
{
    buffer_free(&writer->checkpoint);
    buffer_free(&writer->inputs);
}

void ghost_start(struct ghost_writer *writer, uint64_t update, struct span checkpoint)
{
    ghost_writer_free(writer);
    *writer = (struct ghost_writer){.update = update};
    put_bytes(&writer->checkpoint, checkpoint.data, checkpoint.size);
}

void ghost_add(struct ghost_writer *writer, uint64_t update, struct span name, struct span data)
{
    if (writer->inputs.size > CONTENT_SIZE_MAX) return;
    put_varint(&writer->inputs, update - writer->update);
    put_span(&writer->inputs, name);
    put_span(&writer->inputs, data);
    writer->update = update;
}

void ghost_put_file(const struct ghost_writer *writer, struct span game_version, struct buffer *out)
{
    struct buffer content = {0};
    size_t start = out->size;
    put_span(&content, game_version);
    put_span(&content, buffer_span(&writer->checkpoint));
    put_bytes(&content, writer->inputs.data, writer->inputs.size);
    out->failed |= content.failed || writer->checkpoint.failed || writer->inputs.failed;
    if (content.size <= CONTENT_SIZE_MAX) put_compressed(out, buffer_span(&content));
    if (out->size - start > GHOST_FILE_SIZE_MAX) out->size = start;
    buffer_free(&content);
}

struct ghost_content {
    struct span game_version;
    struct span checkpoint;
    struct span inputs;
    uint32_t input_count;
};

static bool parse_content(struct span bytes, struct ghost_content *content)
{
    struct reader in = reader_of(bytes);
    content->game_version = get_span(&in);
    content->checkpoint = get_span(&in);
    content->inputs = reader_rest(&in);
    for (in.failed |= !is_storable_key(content->game_version); in.left > 0 && !in.failed;) {
        get_varint(&in);
        if (!is_storable_key(get_span(&in))) return false;
        get_span(&in);
        content->input_count++;
    }
    return !in.failed;
}

static void build_ghost(struct block *block, const void *context)
{
    const struct ghost_content *content = context;
    playlog_ghost *result = block_take(block, 1, sizeof *result);
    playlog_ghost_input *inputs = block_take(block, content->input_count, sizeof *inputs);
    playlog_ghost ghost = {.checkpoint_size = content->checkpoint.size,
                           .inputs = inputs,
                           .input_count = content->input_count};
    ghost.game_version = block_text(block, content->game_version);
    ghost.checkpoint = block_copy(block, content->checkpoint.data, content->checkpoint.size);

    struct reader in = reader_of(content->inputs);
    playlog_ghost_input input = {0};
    for (uint32_t i = 0; i < content->input_count; i++) {
        input.update += get_varint(&in);
        input.name = block_text(block, get_span(&in));
        struct span data = get_span(&in);
        input.data = block_copy(block, data.data, data.size);
        input.size = data.size;
        if (inputs) inputs[i] = input;
    }
    if (result) *result = ghost;
}

playlog_result ghost_read(struct span file, playlog_ghost **ghost)
{
    struct buffer bytes = {0};
    struct ghost_content content = {0};
    playlog_result result = put_decompressed(&bytes, file, CONTENT_SIZE_MAX);
    if (result == PLAYLOG_OK && !parse_content(buffer_span(&bytes), &content))
        result = PLAYLOG_DAMAGED;
    *ghost = result == PLAYLOG_OK ? block_build(build_ghost, &content) : NULL;
    buffer_free(&bytes);
    return result == PLAYLOG_OK && !*ghost ? PLAYLOG_NO_MEMORY : result;
}
