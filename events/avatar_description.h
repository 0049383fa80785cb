/* CNA's avatar description: 1,021 bytes that name the items of a catalog. See docs/avatars.md. */
#ifndef EVENTS_AVATAR_DESCRIPTION_H
#define EVENTS_AVATAR_DESCRIPTION_H

#include "events/vocabulary.h"

enum {
    DESCRIPTION_SIZE = 1021,
    DESCRIPTION_DIGITS = 2 * DESCRIPTION_SIZE,
    DESCRIPTION_FIELDS_SIZE = 117, /* Only zeros and a checksum follow these. */
    DESCRIPTION_FORMAT_MAX = 3,
    DESCRIPTION_NEUTRAL = 128, /* A build or a face parameter that is as modelled has this. */
};

/* These are the offsets of fields. A height and a catalog take two bytes, and a colour three. */
enum description_field {
    DESCRIPTION_FORMAT = 0,
    DESCRIPTION_IS_MALE = 4,
    DESCRIPTION_HEIGHT = 5,
    DESCRIPTION_BUILD = 7,
    DESCRIPTION_CATALOG = 8,
    DESCRIPTION_SKIN_COLOR = 10,
    DESCRIPTION_HAIR_COLOR = 13,
    DESCRIPTION_EYE_COLOR = 16,
    DESCRIPTION_TOP_COLOR = 19,
    DESCRIPTION_BOTTOM_COLOR = 22,
    DESCRIPTION_SHOE_COLOR = 25,
    DESCRIPTION_ACCESSORY_COLOR = 28,
    DESCRIPTION_HEAD_WIDTH = 45,
    DESCRIPTION_HEAD_HEIGHT = 46,
    DESCRIPTION_JAW_WIDTH = 47,
    DESCRIPTION_CHEEK_FULLNESS = 49,
    DESCRIPTION_EYE_SIZE = 50,
    DESCRIPTION_EYE_TILT = 53,
    DESCRIPTION_BROW_HEIGHT = 54,
    DESCRIPTION_NOSE_SIZE = 55,
    DESCRIPTION_NOSE_WIDTH = 56,
    DESCRIPTION_MOUTH_WIDTH = 58,
    DESCRIPTION_BROW_THICKNESS = 108,
};

/* A slot holds the id of an item, or 0. */
enum item_slot {
    SLOT_HAIR,
    SLOT_TOP,
    SLOT_BOTTOM,
    SLOT_SHOES,
    SLOT_GLASSES, /* The slots before this one are never empty. */
    SLOT_HAT,
    SLOT_FACIAL_HAIR,
    SLOT_EYEBROWS, /* From this one on, they need format 3. */
    SLOT_EARS,
    SLOT_EARRINGS,
    SLOT_WRISTWEAR,
    SLOT_GLOVES,
    SLOT_RINGS,
    SLOT_EYE_SHADOW,
    SLOT_EYELINER,
    SLOT_BLUSH,
    SLOT_LIPS,
    SLOT_COUNT,
};

extern const struct vocabulary item_slot_words;

/* The fields that its format lacks are neutral. A zeroed struct stands for no description. */
struct description {
    uint8_t fields[DESCRIPTION_FIELDS_SIZE];
};

static inline uint32_t description_format(const struct description *description)
{
    return description->fields[DESCRIPTION_FORMAT];
}

static inline uint32_t description_catalog(const struct description *description)
{
    return (uint32_t)load_fixed(description->fields + DESCRIPTION_CATALOG, 2);
}

/* Returns a description of format 1, with neutral fields and no items yet. */
struct description description_new(void);

/* These read the bytes, or their hex digits, and return false unless the layout and CRC hold. */
bool description_decode(struct span bytes, struct description *description);
bool description_parse(struct span digits, struct description *description);

/* Writes the bytes. For no description they are all zero. */
void description_encode(const struct description *description, uint8_t bytes[DESCRIPTION_SIZE]);

/* These convert to and from a field of an event, which is empty for no description. */
struct span description_span(const struct description *description);
struct description description_of(struct span field);

/* These read and change a slot. Emptying one also resets the side on which its item was worn. */
uint32_t description_item(const struct description *description, enum item_slot slot);
void description_set_item(struct description *description, enum item_slot slot, uint32_t id);

/* Returns the lowest format that has each field that is not neutral. */
uint32_t description_needed_format(const struct description *description);

/* Makes the fields that a format lacks neutral. */
void description_limit(struct description *description, uint32_t format);

#endif
