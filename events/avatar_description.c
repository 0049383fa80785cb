#include "events/avatar_description.h"

#include "events/protocol.h"

enum {
    MAGIC_OFFSET = 1,
    CHECKSUM_OFFSET = DESCRIPTION_SIZE - 4,
    ID_SIZE = 2,
    HEIGHT_MIN = 1450,
    HEIGHT_MAX = 2050,
    SIDE_MAX = 2,
    PROPORTION_OFFSET = 100,
};

#define MAGIC "CNA"

const struct vocabulary item_slot_words = VOCABULARY(
    "hair", "top", "bottom", "shoes", "glasses", "hat", "facialHair", "eyebrows", "ears",
    "earrings", "wristwear", "gloves", "rings", "eyeShadow", "eyeliner", "blush", "lips");

static const uint8_t slot_offsets[SLOT_COUNT] = {31, 33, 35, 37, 39, 41, 43, 61, 63,
                                                 65, 68, 71, 74, 77, 79, 81, 83};

/* The fields of each format end here. */
static const uint8_t format_ends[DESCRIPTION_FORMAT_MAX + 1] = {0, 43, 61, DESCRIPTION_FIELDS_SIZE};

/* In these slots, a byte for the left or right side follows the id. */
static bool has_side(enum item_slot slot)
{
    return slot >= SLOT_EARRINGS && slot <= SLOT_RINGS;
}

static uint8_t neutral_at(size_t offset)
{
    bool is_face = offset >= DESCRIPTION_HEAD_WIDTH && offset < format_ends[2];
    return is_face || offset >= PROPORTION_OFFSET ? DESCRIPTION_NEUTRAL : 0;
}

/* This is the CRC-32 of zlib, which a pure file may not link. */
static uint32_t checksum_of(const uint8_t bytes[DESCRIPTION_SIZE])
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < CHECKSUM_OFFSET; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xedb88320) : 0);
    }
    return ~crc;
}

uint32_t description_item(const struct description *description, enum item_slot slot)
{
    return (uint32_t)load_fixed(description->fields + slot_offsets[slot], ID_SIZE);
}

void description_set_item(struct description *description, enum item_slot slot, uint32_t id)
{
    store_fixed(description->fields + slot_offsets[slot], id, ID_SIZE);
    if (id == 0 && has_side(slot)) description->fields[slot_offsets[slot] + ID_SIZE] = 0;
}

void description_limit(struct description *description, uint32_t format)
{
    for (size_t offset = format_ends[format]; offset < DESCRIPTION_FIELDS_SIZE; offset++)
        description->fields[offset] = neutral_at(offset);
}

uint32_t description_needed_format(const struct description *description)
{
    uint32_t format = 1;
    for (size_t offset = format_ends[1]; offset < DESCRIPTION_FIELDS_SIZE; offset++) {
        if (description->fields[offset] != neutral_at(offset))
            format = offset < format_ends[2] ? 2 : 3;
    }
    return format;
}

struct description description_new(void)
{
    struct description description = {{[DESCRIPTION_FORMAT] = 1}};
    memcpy(description.fields + MAGIC_OFFSET, MAGIC, sizeof MAGIC - 1);
    description_limit(&description, 1);
    return description;
}

static bool is_slot_valid(const struct description *description, enum item_slot slot)
{
    uint32_t id = description_item(description, slot);
    if (!has_side(slot)) return id != 0 || slot >= SLOT_GLASSES;
    uint8_t side = description->fields[slot_offsets[slot] + ID_SIZE];
    return side <= (id == 0 || slot == SLOT_GLOVES ? 0 : SIDE_MAX);
}

static bool are_fields_valid(const struct description *description)
{
    const uint8_t *fields = description->fields;
    uint64_t height = load_fixed(fields + DESCRIPTION_HEIGHT, 2);
    for (enum item_slot slot = 0; slot < SLOT_COUNT; slot++) {
        if (!is_slot_valid(description, slot)) return false;
    }
    return memcmp(fields + MAGIC_OFFSET, MAGIC, sizeof MAGIC - 1) == 0 &&
           fields[DESCRIPTION_IS_MALE] <= 1 && height >= HEIGHT_MIN && height <= HEIGHT_MAX &&
           description_catalog(description) >= PROTOCOL_CATALOG_MIN;
}

void description_encode(const struct description *description, uint8_t bytes[DESCRIPTION_SIZE])
{
    memset(bytes, 0, DESCRIPTION_SIZE);
    if (description_format(description) == 0) return;
    memcpy(bytes, description->fields, format_ends[description_format(description)]);
    store_fixed(bytes + CHECKSUM_OFFSET, checksum_of(bytes), DESCRIPTION_SIZE - CHECKSUM_OFFSET);
}

bool description_decode(struct span bytes, struct description *description)
{
    if (bytes.size != DESCRIPTION_SIZE) return false;
    struct description read = description_of((struct span){bytes.data, DESCRIPTION_FIELDS_SIZE});
    description_limit(&read, description_format(&read));
    /* Writing it again checks the zeros and the checksum. */
    uint8_t written[DESCRIPTION_SIZE];
    description_encode(&read, written);
    if (!are_fields_valid(&read) || memcmp(written, bytes.data, sizeof written) != 0) return false;
    *description = read;
    return true;
}

bool description_parse(struct span digits, struct description *description)
{
    char bytes[DESCRIPTION_SIZE];
    return bytes_of_hex(digits, bytes, sizeof bytes) &&
           description_decode((struct span){bytes, sizeof bytes}, description);
}

struct span description_span(const struct description *description)
{
    return (struct span){(const char *)description->fields,
                         description_format(description) ? DESCRIPTION_FIELDS_SIZE : 0};
}

struct description description_of(struct span field)
{
    struct description description = {{0}};
    if (field.size == DESCRIPTION_FIELDS_SIZE) memcpy(&description, field.data, field.size);
    uint32_t format = description_format(&description);
    return format >= 1 && format <= DESCRIPTION_FORMAT_MAX ? description
                                                           : (struct description){{0}};
}
