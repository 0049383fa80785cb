/* This has byte strings, growing buffers and arrays, and the encodings of docs/format.md. */
#ifndef EVENTS_UTIL_BYTES_H
#define EVENTS_UTIL_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    VARINT_SIZE_MAX = 10
};

/* A span borrows bytes or text, with no terminator. `data` may be NULL when `size` is 0. */
struct span {
    const char *data;
    size_t size;
};

/* This expands to the two arguments of a "%.*s". */
#define SPAN_PRINT(span) (int)(span).size, (span).size ? (span).data : ""

static inline struct span span_of(const char *text)
{
    return (struct span){text, text ? strlen(text) : 0};
}

static inline bool span_equal(struct span a, struct span b)
{
    if (a.size != b.size) return false;
    return a.data == b.data || a.size == 0 || memcmp(a.data, b.data, a.size) == 0;
}

/* Compares in byte order, as strcmp does. A prefix comes first. */
int span_compare(struct span a, struct span b);

/* Compares without regard to the case of ASCII letters, whatever the locale. */
bool span_equal_ignoring_case(struct span a, struct span b);

/* Returns the offset of the first match, or SIZE_MAX. `wanted` must not be empty. */
size_t span_find(struct span bytes, struct span wanted);

/* Returns the text without the spaces and tabs at its ends. */
struct span span_trim(struct span text);

/* Returns as many whole characters from the start of a UTF-8 text as fit in `size_max` bytes. */
struct span span_truncate(struct span text, size_t size_max);

bool span_is_utf8(struct span text);
bool is_lower_hex(struct span text);

/* Reads the code point of valid UTF-8 at `*at`, which is before the end, and moves past it. */
uint32_t code_point_next(struct span text, size_t *at);

/* Returns the value of up to 16 lower-case hex digits. */
uint64_t number_of_hex(struct span digits);

/* Reads `size` bytes, and returns false unless the text is just their lower-case hex digits. */
bool bytes_of_hex(struct span digits, void *bytes, size_t size);

static inline char ascii_lower(char c)
{
    if (c >= 'A' && c <= 'Z') return (char)(c - 'A' + 'a');
    return c;
}

/*
 * A buffer owns its bytes, and a zeroed one is empty. The put_ functions append to it. A failed
 * allocation sets `failed`, which stays set, so a writer need only check once, at its end.
 */
struct buffer {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
    bool is_fixed;
};

/* Returns a buffer that writes into the caller's bytes, and fails past their end. Do not free it.
 */
static inline struct buffer buffer_over(char *room, size_t size)
{
    return (struct buffer){.data = room, .capacity = size, .is_fixed = true};
}

bool buffer_grow(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);

/* Makes room for `extra` more bytes. Returns false if memory ran out. */
static inline bool buffer_reserve(struct buffer *buffer, size_t extra)
{
    return buffer->capacity - buffer->size >= extra || buffer_grow(buffer, extra);
}

static inline struct span buffer_span(const struct buffer *buffer)
{
    return (struct span){buffer->data, buffer->size};
}

/* Cuts the buffer back to `size`, and forgets a failure. */
static inline void buffer_rewind(struct buffer *buffer, size_t size)
{
    buffer->size = size;
    buffer->failed = false;
}

static inline void put_bytes(struct buffer *buffer, const void *data, size_t size)
{
    if (size == 0 || !buffer_reserve(buffer, size)) return;
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

/* Appends the text without its NUL. */
static inline void put_text(struct buffer *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

static inline void put_byte(struct buffer *buffer, uint8_t byte)
{
    put_bytes(buffer, &byte, 1);
}

static inline void put_varint(struct buffer *buffer, uint64_t value)
{
    if (!buffer_reserve(buffer, VARINT_SIZE_MAX)) return;
    uint8_t *start = (uint8_t *)buffer->data;
    uint8_t *at = start + buffer->size;
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    buffer->size = (size_t)(at - start);
}

/* Appends a zigzag varint, in which small magnitudes of either sign are short. */
static inline void put_signed(struct buffer *buffer, int64_t value)
{
    uint64_t doubled = (uint64_t)value << 1;
    put_varint(buffer, value < 0 ? ~doubled : doubled);
}

/* Appends the size as a varint, then the bytes. */
static inline void put_span(struct buffer *buffer, struct span span)
{
    put_varint(buffer, span.size);
    put_bytes(buffer, span.data, span.size);
}

/* These append, store and load a little-endian number of `width` bytes. */
void put_fixed(struct buffer *buffer, uint64_t value, size_t width);
void store_fixed(void *to, uint64_t value, size_t width);
uint64_t load_fixed(const void *from, size_t width);

/* Each get_ function reads what its put_ twin wrote. Running out sets `failed`, and gives zeros. */
struct reader {
    const uint8_t *at;
    size_t left;
    bool failed;
};

static inline struct reader reader_of(struct span bytes)
{
    return (struct reader){.at = (const uint8_t *)bytes.data, .left = bytes.size};
}

static inline struct span reader_rest(const struct reader *reader)
{
    return (struct span){(const char *)reader->at, reader->left};
}

static inline void reader_fail(struct reader *reader)
{
    reader->failed = true;
    reader->left = 0;
}

/* Takes the next `size` bytes, without copying them. */
static inline struct span get_bytes(struct reader *reader, uint64_t size)
{
    if (size > reader->left) reader_fail(reader);
    if (size == 0 || reader->failed) return (struct span){0};
    struct span bytes = {(const char *)reader->at, (size_t)size};
    reader->at += size;
    reader->left -= (size_t)size;
    return bytes;
}

/* Loads a little-endian word. Compilers turn this into one instruction. */
static inline uint64_t load_eight(const uint8_t *at)
{
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

struct varint {
    uint64_t value;
    size_t size; /* It is 0 if the varint is cut short or too long. */
};

struct varint scan_varint(const uint8_t *at, size_t left);

/* Joins the low seven bits of each byte. */
static inline uint64_t join_septets(uint64_t word)
{
    word = (word & UINT64_C(0x007f007f007f007f)) | (word & UINT64_C(0x7f007f007f007f00)) >> 1;
    word = (word & UINT64_C(0x00003fff00003fff)) | (word & UINT64_C(0x3fff00003fff0000)) >> 2;
    return (word & UINT64_C(0x000000000fffffff)) | (word & UINT64_C(0x0fffffff00000000)) >> 4;
}

/* Reads a varint without scan_varint's loop, which would mispredict on the varying sizes. */
static inline struct varint peek_varint(const uint8_t *at, size_t left)
{
    if (left > 0 && at[0] < 0x80) return (struct varint){at[0], 1};
    if (left < sizeof(uint64_t)) return scan_varint(at, left);
    uint64_t word = load_eight(at);
    uint64_t ends = ~word & UINT64_C(0x8080808080808080);
    if (ends != 0)
        return (struct varint){join_septets(word & (ends ^ (ends - 1))),
                               (size_t)__builtin_ctzll(ends) / 8 + 1};

    /* A date in ticks takes nine bytes. */
    if (left == sizeof word || at[8] >= 0x80) return scan_varint(at, left);
    return (struct varint){join_septets(word) | (uint64_t)at[8] << 56, 9};
}

static inline uint64_t get_varint(struct reader *reader)
{
    struct varint varint = peek_varint(reader->at, reader->left);
    if (varint.size == 0) {
        reader_fail(reader);
        return 0;
    }
    reader->at += varint.size;
    reader->left -= varint.size;
    return varint.value;
}

/* Reads a varint, and fails the reader if it exceeds `max`. */
static inline uint64_t get_bounded(struct reader *reader, uint64_t max)
{
    uint64_t value = get_varint(reader);
    if (value <= max) return value;
    reader_fail(reader);
    return 0;
}

static inline int64_t get_signed(struct reader *reader)
{
    uint64_t zigzag = get_varint(reader);
    return (int64_t)((zigzag >> 1) ^ (0 - (zigzag & 1)));
}

static inline struct span get_span(struct reader *reader)
{
    return get_bytes(reader, get_varint(reader));
}

uint64_t get_fixed(struct reader *reader, size_t width);

/* Copies the next `size` bytes to `to`, which stays as it is if they are not there. */
void get_copy(struct reader *reader, void *to, size_t size);

/*
 * This declares a growing array: `ARRAY(struct seat) seats = {0};`. Release it with
 * free(seats.items). array_reserve returns false, and changes nothing, if memory ran out.
 */
#define ARRAY(type)        \
    struct {               \
        type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

#define array_reserve(array, extra)                                                      \
    ((array)->capacity - (array)->count >= (extra) ||                                    \
     array_grow(&(array)->items, &(array)->capacity, (uint64_t)(array)->count + (extra), \
                sizeof *(array)->items))

/* Gives back the spare room of an array that is not empty. */
#define array_trim(array) \
    (void)array_resize(&(array)->items, &(array)->capacity, (array)->count, sizeof *(array)->items)

/* Adds to an array in which room has been reserved. */
#define array_push(array, ...) ((array)->items[(array)->count++] = (__VA_ARGS__))

/*
 * Moves a queue's waiting items, those from `*first` on, to the front once that is cheap. The array
 * thus never outgrows twice what waits in it.
 */
#define queue_compact(array, first) \
    queue_shift((array)->items, &(array)->count, (first), sizeof *(array)->items)

static inline void queue_shift(void *items, uint32_t *count, uint32_t *first, size_t item_size)
{
    uint32_t waiting = *count - *first;
    if (*first == 0 || *first < waiting) return;
    memcpy(items, (char *)items + *first * item_size, waiting * item_size);
    *count = waiting;
    *first = 0;
}

/* The macros above call these. Use those instead. */
bool array_grow(void *items_pointer, uint32_t *capacity, uint64_t needed, size_t item_size);
bool array_resize(void *items_pointer, uint32_t *capacity, uint32_t wanted, size_t item_size);

#endif
