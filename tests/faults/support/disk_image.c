#include "tests/faults/support/disk_image.h"

#include "tests/faults/support/program.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SECTOR_SIZE = 512
};

struct entry {
    uint32_t directory;
    const char *name; /* It is NULL once the entry is removed. */
    uint32_t node;
};

struct content {
    struct buffer written;
    uint64_t size; /* Zeros follow what was written. */
};

struct image {
    const struct trace *trace;
    struct content *contents; /* It is indexed by node. */
    ARRAY(struct entry) entries;
    unsigned short chance[3];
};

static bool toss(struct image *image)
{
    return jrand48(image->chance) < 0;
}

static void remove_name(struct image *image, uint32_t directory, const char *name)
{
    for (uint32_t i = 0; i < image->entries.count; i++) {
        struct entry *entry = &image->entries.items[i];
        if (entry->name && entry->directory == directory && strcmp(entry->name, name) == 0)
            entry->name = NULL;
    }
}

static void apply_names(struct image *image, const struct change *change)
{
    if (change->old_name) remove_name(image, change->node, change->old_name);
    if (!change->new_name) return;
    remove_name(image, change->node, change->new_name);
    require(array_reserve(&image->entries, 1), "out of memory");
    array_push(&image->entries, (struct entry){change->node, change->new_name, change->named_node});
}

static void put_at(struct content *content, size_t offset, struct span bytes)
{
    struct buffer *written = &content->written;
    size_t end = offset + bytes.size;
    require(buffer_reserve(written, end > written->size ? end - written->size : 0) && written->data,
            "out of memory");
    if (end > written->size) {
        memset(written->data + written->size, 0, end - written->size);
        written->size = end;
    }
    if (end > content->size) content->size = end;
    memcpy(written->data + offset, bytes.data, bytes.size);
}

static void apply_write(struct image *image, const struct change *change, bool is_torn)
{
    for (size_t done = 0; done < change->bytes.size;) {
        size_t offset = (size_t)change->offset + done;
        size_t size = change->bytes.size - done;
        size_t left_in_sector = SECTOR_SIZE - offset % SECTOR_SIZE;
        if (is_torn && size > left_in_sector) size = left_in_sector;
        struct span sector = {change->bytes.data + done, size};
        if (!is_torn || toss(image)) put_at(&image->contents[change->node], offset, sector);
        done += size;
    }
}

static void apply(struct image *image, const struct change *change)
{
    struct content *content = &image->contents[change->node];
    switch (change->kind) {
    case CHANGE_WRITE:
        apply_write(image, change, false);
        break;
    case CHANGE_SIZE:
        content->size = change->offset;
        if (content->written.size > content->size) content->written.size = (size_t)content->size;
        break;
    case CHANGE_NAMES:
        apply_names(image, change);
        break;
    case CHANGE_FLUSH:
        break;
    }
}

static void apply_unflushed(struct image *image, const struct change *change, enum fate fate,
                            bool is_last)
{
    bool is_left_to_chance = fate == FATE_TORN || fate == FATE_SOME_KEPT;
    if (fate == FATE_TORN && change->kind == CHANGE_WRITE)
        apply_write(image, change, true);
    else if (fate == FATE_ALL_KEPT || (fate == FATE_LAST_KEPT && is_last) ||
             (is_left_to_chance && toss(image)))
        apply(image, change);
}

static void write_content(const struct content *content, const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    const struct buffer *written = &content->written;
    require(descriptor >= 0 && ftruncate(descriptor, (off_t)content->size) == 0 &&
                write(descriptor, written->data, written->size) == (ssize_t)written->size,
            "cannot write %s", path);
    close(descriptor);
}

static void write_directory(const struct image *image, uint32_t directory, const char *path)
{
    playlog_error error;
    require_ok(directory_create(path, &error));
    for (uint32_t i = 0; i < image->entries.count; i++) {
        const struct entry *entry = &image->entries.items[i];
        if (!entry->name || entry->directory != directory) continue;
        struct path inner;
        require_ok(path_format(&inner, &error, "%s/%s", path, entry->name));
        if (image->trace->nodes.items[entry->node].is_directory)
            write_directory(image, entry->node, inner.text);
        else
            write_content(&image->contents[entry->node], inner.text);
    }
}

void disk_image_write(const struct trace *trace, uint32_t point, enum fate fate, uint32_t seed,
                      const char *directory)
{
    struct image image = {
        .trace = trace,
        .contents = calloc(trace->nodes.count, sizeof(struct content)),
        .chance = {(unsigned short)seed, (unsigned short)point, (unsigned short)(seed >> 16)},
    };
    require(image.contents, "out of memory");
    for (uint32_t i = 0; i < point; i++) {
        const struct change *change = &trace->changes.items[i];
        if (change->flushed_at <= point)
            apply(&image, change);
        else
            apply_unflushed(&image, change, fate, i + 1 == point);
    }
    write_directory(&image, 0, directory);

    for (uint32_t node = 0; node < trace->nodes.count; node++)
        buffer_free(&image.contents[node].written);
    free(image.contents);
    free(image.entries.items);
}
