#include "events/util/bytes.h"

#include <stdlib.h>

int span_compare(struct span a, struct span b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    if (order != 0) return order;
    return (a.size > b.size) - (a.size < b.size);
}

size_t span_find(struct span bytes, struct span wanted)
{
    for (size_t at = 0; at + wanted.size <= bytes.size; at++) {
        const char *start =
            memchr(bytes.data + at, wanted.data[0], bytes.size - at - wanted.size + 1);
        if (!start) break;
        at = (size_t)(start - bytes.data);
        if (memcmp(start, wanted.data, wanted.size) == 0) return at;
    }
    return SIZE_MAX;
}

bool span_equal_ignoring_case(struct span a, struct span b)
{
    if (a.size != b.size) return false;
    for (size_t i = 0; i < a.size; i++) {
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i])) return false;
    }
    return true;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

struct span span_truncate(struct span text, size_t size_max)
{
    if (text.size <= size_max) return text;
    text.size = size_max;
    while (text.size > 0 && ((uint8_t)text.data[text.size] & 0xc0) == 0x80)
        text.size--;
    return text;
}

struct span span_trim(struct span text)
{
    while (text.size > 0 && is_blank(text.data[0]))
        text = (struct span){text.data + 1, text.size - 1};
    while (text.size > 0 && is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* Returns the size of the multi-byte character at `at`, or 0 if it is malformed. */
static size_t utf8_sequence_size(const uint8_t *at, size_t left)
{
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (at[0] < 0xc0 || at[0] >= 0xf8) return 0;
    size_t size = 2 + (size_t)(at[0] >= 0xe0) + (size_t)(at[0] >= 0xf0);
    if (size > left) return 0;

    uint32_t point = at[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        point = point << 6 | (at[i] & 0x3fU);
    }
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point < smallest[size] || point > 0x10ffff || surrogate ? 0 : size;
}

bool is_lower_hex(struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        char digit = text.data[i];
        if ((digit < '0' || digit > '9') && (digit < 'a' || digit > 'f')) return false;
    }
    return true;
}

static bool is_ascii(const uint8_t *bytes, size_t size)
{
    uint64_t bits = 0;
    for (; size >= sizeof bits; size -= sizeof bits)
        bits |= load_eight(bytes + size - sizeof bits);
    while (size > 0)
        bits |= bytes[--size];
    return !(bits & UINT64_C(0x8080808080808080));
}

bool span_is_utf8(struct span text)
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    if (is_ascii(bytes, text.size)) return true;
    for (size_t at = 0; at < text.size;) {
        size_t size = bytes[at] < 0x80 ? 1 : utf8_sequence_size(bytes + at, text.size - at);
        if (size == 0) return false;
        at += size;
    }
    return true;
}

/* A large block grows by remapping its pages, which is cheap, so it can leave less to spare. */
static uint64_t next_capacity(uint64_t capacity, size_t item_size)
{
    enum {
        LARGE_BYTES = 1 << 20,
        FIRST_BYTES = 64
    };
    if (capacity * item_size >= LARGE_BYTES) return capacity + capacity / 16;
    return capacity > 0 ? 2 * capacity : FIRST_BYTES / item_size;
}

bool buffer_grow(struct buffer *buffer, size_t extra)
{
    char *data = NULL;
    size_t capacity = (size_t)next_capacity(buffer->capacity, 1);
    if (!buffer->is_fixed && extra <= SIZE_MAX / 4 && buffer->size <= SIZE_MAX / 4) {
        if (capacity < buffer->size + extra) capacity = buffer->size + extra;
        data = realloc(buffer->data, capacity);
    }
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

void store_fixed(void *to, uint64_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        ((uint8_t *)to)[i] = (uint8_t)(value >> (8 * i));
}

uint64_t load_fixed(const void *from, size_t width)
{
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++)
        value |= (uint64_t)((const uint8_t *)from)[i] << (8 * i);
    return value;
}

void put_fixed(struct buffer *buffer, uint64_t value, size_t width)
{
    uint8_t bytes[sizeof value];
    store_fixed(bytes, value, sizeof bytes);
    put_bytes(buffer, bytes, width);
}

struct varint scan_varint(const uint8_t *at, size_t left)
{
    uint64_t value = 0;
    for (size_t size = 0; size < left && size < VARINT_SIZE_MAX; size++) {
        value |= (uint64_t)(at[size] & 0x7f) << (7 * size);
        if (at[size] < 0x80) return (struct varint){value, size + 1};
    }
    return (struct varint){0};
}

uint64_t get_fixed(struct reader *reader, size_t width)
{
    struct span bytes = get_bytes(reader, width);
    return load_fixed(bytes.data, bytes.size);
}

void get_copy(struct reader *reader, void *to, size_t size)
{
    struct span bytes = get_bytes(reader, size);
    if (bytes.size > 0) memcpy(to, bytes.data, bytes.size);
}

bool array_resize(void *items_pointer, uint32_t *capacity, uint32_t wanted, size_t item_size)
{
    /* The pointer is copied as bytes because its real type is the caller's. */
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    void *grown = realloc(items, (size_t)wanted * item_size);
    if (!grown) return false;
    memcpy(items_pointer, &grown, sizeof grown);
    *capacity = wanted;
    /* cppcheck-suppress memleak ; the memcpy has handed it to the caller */
    return true;
}

bool array_grow(void *items_pointer, uint32_t *capacity, uint64_t needed, size_t item_size)
{
    uint64_t wanted = next_capacity(*capacity, item_size);
    if (wanted < needed) wanted = needed;
    if (wanted > UINT32_MAX || wanted > SIZE_MAX / item_size) return false;
    return array_resize(items_pointer, capacity, (uint32_t)wanted, item_size);
}

bool bytes_of_hex(struct span digits, void *bytes, size_t size)
{
    if (digits.size != 2 * size || !is_lower_hex(digits)) return false;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)number_of_hex((struct span){digits.data + 2 * i, 2});
    return true;
}

uint64_t number_of_hex(struct span digits)
{
    uint64_t number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        char digit = digits.data[i];
        number = number << 4 | (uint8_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return number;
}

uint32_t code_point_next(struct span text, size_t *at)
{
    uint32_t point = (uint8_t)text.data[(*at)++];
    if (point < 0x80) return point;
    uint32_t more = point >= 0xf0 ? 3 : 1 + (point >= 0xe0);
    point &= 0x3fU >> more;
    for (; more > 0 && *at < text.size; more--)
        point = point << 6 | ((uint8_t)text.data[(*at)++] & 0x3f);
    return point;
}
