#include "events/avatar.h"

#include "events/avatar_shapes.h"

/* clang-format off */
static const uint32_t skins[] = {
    0xffe3d0, 0xfcd2b3, 0xf5c49c, 0xeab184, 0xdc9c6c, 0xc98858, 0xb3734a, 0x9a5f3e, 0x7f4c33, 0x653d2c};
static const uint32_t irises[] = {
    0x3a2620, 0x6b3f24, 0x9a6328, 0x7d7a32, 0x3f8a55, 0x2f8f96, 0x3d7fd0, 0x6f8296, 0x8458c9, 0xc8434f};
static const uint32_t hair_colors[] = {
    0x2a2433, 0x3d2a28, 0x573425, 0x7a4829, 0x9c4326, 0xd2652c, 0xd79f4e, 0xf3d17f, 0x9a9aa8, 0xecebf0,
    0xd93a4a, 0xf58ab4, 0xb83b8f, 0x7a4fd0, 0xb9a2f2, 0x2f4bb0, 0x4fa8ee, 0x1fa59a, 0x6fcf6a, 0xff9a3d};
static const uint32_t fabrics[] = {
    0xe5484d, 0xf2762e, 0xf7b731, 0x7fb841, 0x1f9d74, 0x1c9fb5, 0x2f74dc, 0x6a52d6, 0xb04bc4, 0xee6a9e,
    0x2d2b3a, 0x27386b, 0x1f5a52, 0x86304a, 0x8a5a3a, 0x66728c, 0xd9b98a, 0xa9d4f5, 0xf8bfcb, 0xf6f3ee};
static const uint32_t backdrops[] = {
    0xff9d8a, 0xffb867, 0xffd966, 0xb5dd72, 0x74d9b0, 0x6fd2e3, 0x7fb6fa, 0xae9df8, 0xf8a0cf, 0xa9b7d0};
/* clang-format on */

#define PALETTE(colors)          \
    {                            \
        COUNT_OF(colors), colors \
    }

static const struct {
    uint32_t count;
    const uint32_t *colors;
} choices[TRAIT_COUNT] = {
    [TRAIT_FACE] = {.count = FACE_COUNT},
    [TRAIT_NOSE] = {.count = NOSE_COUNT},
    [TRAIT_EYES] = {.count = EYES_COUNT},
    [TRAIT_EYEBROWS] = {.count = EYEBROWS_COUNT},
    [TRAIT_MOUTH] = {.count = MOUTH_COUNT},
    [TRAIT_HAIR] = {.count = HAIR_COUNT},
    [TRAIT_FACIAL_HAIR] = {.count = FACIAL_HAIR_COUNT},
    [TRAIT_GLASSES] = {.count = GLASSES_COUNT},
    [TRAIT_HEADWEAR] = {.count = HEADWEAR_COUNT},
    [TRAIT_CLOTHES] = {.count = CLOTHES_COUNT},
    [TRAIT_EXTRA] = {.count = EXTRA_COUNT},
    [TRAIT_BACKDROP] = {.count = BACKDROP_COUNT},
    [TRAIT_SKIN_COLOR] = PALETTE(skins),
    [TRAIT_EYE_COLOR] = PALETTE(irises),
    [TRAIT_HAIR_COLOR] = PALETTE(hair_colors),
    [TRAIT_GLASSES_COLOR] = PALETTE(fabrics),
    [TRAIT_HEADWEAR_COLOR] = PALETTE(fabrics),
    [TRAIT_CLOTHES_COLOR] = PALETTE(fabrics),
    [TRAIT_BACKDROP_COLOR] = PALETTE(backdrops),
};

uint32_t trait_choice_count(enum avatar_trait trait)
{
    return choices[trait].count;
}

uint32_t trait_choice(enum avatar_trait trait, uint32_t number)
{
    return trait_is_color(trait) ? choices[trait].colors[number] : number;
}

uint32_t avatar_get(const struct avatar *avatar, enum avatar_trait trait)
{
    if (!trait_is_color(trait))
        return avatar->shapes[trait] < choices[trait].count ? avatar->shapes[trait] : 0;
    const uint8_t *rgb = avatar->colors[trait - TRAIT_SKIN_COLOR];
    return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
}

void avatar_set(struct avatar *avatar, enum avatar_trait trait, uint32_t value)
{
    if (!trait_is_color(trait)) {
        avatar->shapes[trait] = (uint8_t)value;
        return;
    }
    uint8_t *rgb = avatar->colors[trait - TRAIT_SKIN_COLOR];
    rgb[0] = (uint8_t)(value >> 16);
    rgb[1] = (uint8_t)(value >> 8);
    rgb[2] = (uint8_t)value;
}

struct span avatar_span(const struct avatar *avatar)
{
    return (struct span){(const char *)avatar, avatar->origin == AVATAR_NONE ? 0 : sizeof *avatar};
}

struct avatar avatar_of(struct span field)
{
    struct avatar avatar = {0};
    if (field.size == sizeof avatar && field.data[0] != AVATAR_NONE)
        memcpy(&avatar, field.data, field.size);
    return avatar;
}

bool avatar_parse(struct span digits, struct avatar *avatar)
{
    struct avatar read;
    if (!bytes_of_hex(digits, &read, sizeof read) || read.origin == AVATAR_NONE) return false;
    *avatar = read;
    return true;
}

struct avatar avatar_of_portrait(uint32_t portrait)
{
    struct avatar avatar = {.origin = AVATAR_PORTRAIT};
    store_fixed(avatar.shapes, portrait, sizeof portrait);
    return avatar;
}

uint32_t avatar_portrait(const struct avatar *avatar)
{
    return (uint32_t)load_fixed(avatar->shapes, sizeof(uint32_t));
}

bool kept_avatar_equal(const struct kept_avatar *a, const struct kept_avatar *b)
{
    return avatar_equal(&a->own, &b->own) && a->stamp == b->stamp &&
           span_equal(description_span(&a->description), description_span(&b->description));
}

static void take_if_newer(struct kept_avatar *kept, struct span avatar, int64_t stamp)
{
    if (stamp < kept->stamp) return;
    kept->own = avatar_of(avatar);
    kept->stamp = stamp;
}

void kept_avatar_fold(struct kept_avatar *kept, const struct event *event)
{
    switch (event->type) {
    case EVENT_roster_avatar:
        kept->own = avatar_of(event->roster_avatar.avatar);
        kept->description = description_of(event->roster_avatar.description);
        break;
    case EVENT_avatar_row:
        kept->own = avatar_of(event->avatar_row.avatar);
        kept->description = description_of(event->avatar_row.description);
        break;
    case EVENT_avatar_change:
        take_if_newer(kept, event->avatar_change.avatar, event->avatar_change.stamp);
        break;
    case EVENT_account_avatar:
        take_if_newer(kept, event->account_avatar.avatar, event->account_avatar.stamp);
        kept->description = description_of(event->account_avatar.description);
        break;
    default:
        break;
    }
}

struct event kept_avatar_event(const struct kept_avatar *kept, gamer_id gamer)
{
    struct event event = {.type = EVENT_account_avatar};
    event.account_avatar = (struct account_avatar_event){
        gamer, avatar_span(&kept->own), description_span(&kept->description), kept->stamp};
    return event;
}

struct avatar avatar_shown(const struct kept_avatar *kept, uint32_t portrait, struct span gamertag)
{
    if (kept->own.origin >= AVATAR_CHOSEN) return kept->own;
    if (portrait != 0) return avatar_of_portrait(portrait);
    if (description_format(&kept->description) != 0)
        return avatar_of_description(&kept->description);
    return kept->own.origin == AVATAR_GIVEN ? kept->own : avatar_of_name(gamertag);
}

static void roll_colors(struct description *description, struct dice *dice)
{
    static const enum avatar_trait traits[] = {
        TRAIT_SKIN_COLOR,    TRAIT_HAIR_COLOR,    TRAIT_EYE_COLOR,      TRAIT_CLOTHES_COLOR,
        TRAIT_GLASSES_COLOR, TRAIT_GLASSES_COLOR, TRAIT_HEADWEAR_COLOR,
    };
    struct avatar model = avatar_random(roll(dice));
    const size_t size = sizeof model.colors[0];
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        memcpy(description->fields + DESCRIPTION_SKIN_COLOR + i * size,
               model.colors[traits[i] - TRAIT_SKIN_COLOR], size);
}

struct description description_random_body(bool is_male, struct dice *dice)
{
    struct description description = description_new();
    int32_t height = (is_male ? 1800 : 1680) + roll_between(dice, -110, 110);
    description.fields[DESCRIPTION_IS_MALE] = is_male;
    store_fixed(description.fields + DESCRIPTION_HEIGHT, (uint64_t)height, 2);
    description.fields[DESCRIPTION_BUILD] = (uint8_t)roll_between(dice, 72, 184);
    roll_colors(&description, dice);
    return description;
}
