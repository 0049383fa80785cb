/*
 * Makes every name that a WebAssembly object defines local, but for the public ones, as objcopy
 * does for other systems. The format is in Linking.md of WebAssembly's tool conventions.
 * usage: seal INPUT OUTPUT
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OBJECT_SIZE_MAX = 64 << 20,
    HEADER_SIZE = 8,
    CUSTOM_SECTION = 0,
    SYMBOL_TABLE = 8,
    KIND_DATA = 1,
    KIND_SECTION = 3,
    IS_WEAK = 0x01,
    IS_LOCAL = 0x02,
    IS_HIDDEN = 0x04,
    IS_UNDEFINED = 0x10,
    HAS_OWN_NAME = 0x40,
};

struct bytes {
    uint8_t *at;
    uint8_t *end;
};

static void fail(const char *reason)
{
    (void)fprintf(stderr, "seal: %s\n", reason);
    exit(EXIT_FAILURE);
}

static size_t take_number(struct bytes *from)
{
    size_t number = 0;
    for (unsigned shift = 0; from->at < from->end && shift < 32; shift += 7) {
        number |= (size_t)(*from->at & 0x7f) << shift;
        if (*from->at++ < 0x80) return number;
    }
    fail("a number is malformed");
    return 0;
}

/* Takes a size, and so many bytes. */
static struct bytes take_part(struct bytes *from)
{
    size_t size = take_number(from);
    if (size > (size_t)(from->end - from->at)) fail("the object is cut short");
    from->at += size;
    return (struct bytes){from->at - size, from->at};
}

static bool starts_with(struct bytes name, const char *start)
{
    size_t size = strlen(start);
    return (size_t)(name.end - name.at) >= size && memcmp(name.at, start, size) == 0;
}

static void seal_symbol(struct bytes *table)
{
    size_t kind = take_number(table);
    uint8_t *low_flags = table->at;
    size_t flags = take_number(table);
    bool is_defined = !(flags & IS_UNDEFINED);
    if (kind != KIND_DATA) take_number(table);
    if (kind == KIND_SECTION || (kind != KIND_DATA && !is_defined && !(flags & HAS_OWN_NAME)))
        return;
    struct bytes name = take_part(table);
    for (int i = 0; kind == KIND_DATA && is_defined && i < 3; i++)
        take_number(table); /* its segment, offset and size */
    if (is_defined && !starts_with(name, "playlog_"))
        *low_flags = (uint8_t)((*low_flags & ~(IS_WEAK | IS_HIDDEN)) | IS_LOCAL);
}

/* Returns the content of the first part that has this type, and a name that starts so. */
static struct bytes find_part(struct bytes parts, size_t type, const char *name)
{
    for (;;) {
        bool has_type = take_number(&parts) == type;
        struct bytes part = take_part(&parts);
        if (has_type && (!name || starts_with(take_part(&part), name))) return part;
    }
}

int main(int count, char **arguments)
{
    static uint8_t object[OBJECT_SIZE_MAX];
    FILE *input = count == 3 ? fopen(arguments[1], "rb") : NULL;
    size_t size = input ? fread(object, 1, sizeof object, input) : 0;
    if (size < HEADER_SIZE || !feof(input) || fclose(input) != 0) fail("cannot read the input");

    struct bytes sections = {object + HEADER_SIZE, object + size};
    struct bytes linking = find_part(sections, CUSTOM_SECTION, "linking");
    take_number(&linking); /* its version */
    struct bytes table = find_part(linking, SYMBOL_TABLE, NULL);
    for (size_t left = take_number(&table); left > 0; left--)
        seal_symbol(&table);

    FILE *output = fopen(arguments[2], "wb");
    if (!output || fwrite(object, 1, size, output) != size || fclose(output) != 0)
        fail("cannot write the output");
    return EXIT_SUCCESS;
}
