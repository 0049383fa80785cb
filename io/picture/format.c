/* Tells what a file is from its header, which needs no library. */
#include "events/protocol.h"
#include "io/picture/picture.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

static bool starts_with(struct span file, const char *bytes, size_t size)
{
    return file.size >= size && memcmp(file.data, bytes, size) == 0;
}

bool is_png(struct span file)
{
    return starts_with(file, PNG_SIGNATURE, strlen(PNG_SIGNATURE));
}

bool is_jpeg(struct span file)
{
    return starts_with(file, "\xff\xd8\xff", 3);
}

static bool has_servable_side(struct reader *header)
{
    uint32_t side = __builtin_bswap32((uint32_t)get_fixed(header, sizeof side));
    return side >= 1 && side <= PROTOCOL_PNG_SIDE_MAX;
}

bool is_servable_png(struct span file)
{
    static const char start[] = PNG_SIGNATURE "\0\0\0\rIHDR";
    if (file.size > PROTOCOL_PNG_SIZE_MAX || !starts_with(file, start, sizeof start - 1))
        return false;
    struct reader header = reader_of(file);
    get_bytes(&header, sizeof start - 1);
    bool has_width = has_servable_side(&header);
    return has_width && has_servable_side(&header);
}
