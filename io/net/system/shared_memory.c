#include "io/net/system/shared_memory.h"

#include "io/file.h"
#include "io/system.h"

/* The file holds this, and the memory starts with it. The nonce is needed as ids are reused. */
struct segment_label {
    int64_t id;
    uint8_t nonce[24];
};

static bool find(const char *path, size_t size, struct segment *segment)
{
    struct segment_label label = {.id = -1};
    struct buffer content = {0};
    playlog_error ignored;
    file_read(path, sizeof label, &content, &ignored);
    if (content.size == sizeof label) memcpy(&label, content.data, sizeof label);
    buffer_free(&content);

    if (label.id == -1 || !segment_attach(label.id, size, segment)) return false;
    if (memcmp(segment->memory, &label, sizeof label) == 0) return true;
    segment_detach(segment);
    return false;
}

static bool create(const char *path, size_t size, struct segment *segment)
{
    if (!segment_create(size, segment)) return false;
    struct segment_label *label = segment->memory;
    label->id = segment->id;
    random_bytes(label->nonce, sizeof label->nonce);
    playlog_error ignored;
    file_replace(path, (struct span){(const char *)label, sizeof *label}, UNSYNCED, &ignored);
    return true;
}

void *shared_memory_join(const char *path, size_t size, struct segment *segment)
{
    size += sizeof(struct segment_label);
    if (!find(path, size, segment) && !create(path, size, segment)) return NULL;
    return (struct segment_label *)segment->memory + 1;
}
