/*
 * Derives avatars from a seed, a name or a description. Most gamers have no other, so a change here
 * changes how they look.
 */
#include "events/avatar.h"
#include "events/avatar_shapes.h"

enum {
    MARKED = 32, /* A face parameter shows if it is this far from neutral. */
};

/* These are the odds of each choice. */
static const uint8_t weights[TRAIT_COUNT][TRAIT_CHOICES_MAX] = {
    [TRAIT_FACE] = {3, 3, 2, 2, 2},
    [TRAIT_NOSE] = {3, 3, 2, 2, 2},
    [TRAIT_EYES] = {6, 5, 4, 3, 4, 3, 2, 2, 2, 1},
    [TRAIT_EYEBROWS] = {6, 4, 4, 1, 1},
    [TRAIT_MOUTH] = {6, 6, 5, 3, 3, 3, 4, 1, 0, 0},
    [TRAIT_HAIR] = {1, 2, 4, 4, 3, 4, 1, 3, 3, 3, 4, 4, 4, 3, 2},
    [TRAIT_FACIAL_HAIR] = {22, 3, 4, 3, 2, 2, 1, 1, 1, 1},
    [TRAIT_GLASSES] = {80, 8, 7, 3, 4, 3, 2, 1, 1, 1},
    [TRAIT_HEADWEAR] = {64, 5, 5, 3, 4, 0, 0, 3, 2, 1}, /* Religious dress is left to choose. */
    [TRAIT_CLOTHES] = {3, 3, 4, 3, 3, 3, 2, 3, 2, 2},
    [TRAIT_EXTRA] = {14, 7, 5, 3, 3, 1, 0, 1, 1, 1},
    [TRAIT_BACKDROP] = {4, 2, 2, 2, 0},
    [TRAIT_SKIN_COLOR] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    [TRAIT_EYE_COLOR] = {4, 5, 3, 1, 2, 1, 3, 1, 0, 0},
    [TRAIT_HAIR_COLOR] = {14, 10, 7, 4, 4, 4, 3, 4, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0},
    [TRAIT_GLASSES_COLOR] = {2, 0, 1, 0, 0, 1, 1, 1, 0, 0, 9, 3, 1, 2, 0, 0, 0, 0, 0, 0},
    [TRAIT_HEADWEAR_COLOR] = {3, 2, 3, 1, 2, 2, 3, 2, 1, 2, 1, 2, 1, 1, 0, 0, 0, 0, 0, 1},
    [TRAIT_CLOTHES_COLOR] = {3, 2, 3, 1, 3, 2, 3, 3, 1, 2, 2, 3, 2, 2, 0, 1, 0, 0, 0, 2},
    [TRAIT_BACKDROP_COLOR] = {4, 4, 4, 2, 3, 3, 3, 3, 2, 0},
};

static uint32_t roll_choice(struct dice *dice, enum avatar_trait trait)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < TRAIT_CHOICES_MAX; i++)
        total += weights[trait][i];
    uint32_t choice = 0;
    for (uint32_t left = roll_below(dice, total); left >= weights[trait][choice]; choice++)
        left -= weights[trait][choice];
    return choice;
}

/* Returns how far apart two of the chosen colours are, as the sum over their channels. */
static uint32_t distance(const uint32_t chosen[TRAIT_COUNT], enum avatar_trait one,
                         enum avatar_trait other)
{
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        uint32_t a = trait_choice(one, chosen[one]) >> shift & 0xff;
        uint32_t b = trait_choice(other, chosen[other]) >> shift & 0xff;
        sum += a > b ? a - b : b - a;
    }
    return sum;
}

/* Rolls the hair's colour and the backdrop's until the parts stay apart in a small picture. */
static void add_contrast(uint32_t chosen[TRAIT_COUNT], struct dice *dice)
{
    const enum avatar_trait backdrop = TRAIT_BACKDROP_COLOR;
    while (distance(chosen, TRAIT_HAIR_COLOR, TRAIT_SKIN_COLOR) < 62)
        chosen[TRAIT_HAIR_COLOR] = roll_choice(dice, TRAIT_HAIR_COLOR);
    for (int tries = 0; tries < 16; tries++) {
        if (distance(chosen, backdrop, TRAIT_SKIN_COLOR) >= 80 &&
            distance(chosen, backdrop, TRAIT_HAIR_COLOR) >= 150 &&
            distance(chosen, backdrop, TRAIT_CLOTHES_COLOR) >= 140)
            return;
        chosen[backdrop] = roll_choice(dice, backdrop);
    }
}

/* Takes away what would crowd the face, or does not go with the rest. */
static void simplify(uint32_t chosen[TRAIT_COUNT])
{
    bool has_lashes = chosen[TRAIT_EYES] == EYES_LASHES || chosen[TRAIT_EYES] == EYES_LINED;
    if (has_lashes || chosen[TRAIT_HAIR] >= HAIR_BUN || chosen[TRAIT_MOUTH] == MOUTH_LIPS)
        chosen[TRAIT_FACIAL_HAIR] = FACIAL_HAIR_NONE;
    if (chosen[TRAIT_EYES] >= EYES_HAPPY) chosen[TRAIT_EYEBROWS] = EYEBROWS_SOFT;
    if (chosen[TRAIT_FACIAL_HAIR] != FACIAL_HAIR_NONE || chosen[TRAIT_GLASSES] > GLASSES_BROWLINE)
        chosen[TRAIT_EXTRA] = EXTRA_NONE;
    if (chosen[TRAIT_HAIR] == HAIR_CREST || chosen[TRAIT_HAIR] == HAIR_PUFFS ||
        chosen[TRAIT_HAIR] == HAIR_BUN || chosen[TRAIT_HAIR] == HAIR_AFRO)
        chosen[TRAIT_HEADWEAR] = HEADWEAR_NONE;
}

struct avatar avatar_random(uint64_t seed)
{
    struct dice dice = {seed};
    dice.state = roll(&dice);
    uint32_t chosen[TRAIT_COUNT];
    for (enum avatar_trait trait = 0; trait < TRAIT_COUNT; trait++)
        chosen[trait] = roll_choice(&dice, trait);
    add_contrast(chosen, &dice);
    simplify(chosen);

    struct avatar avatar = {.origin = AVATAR_GIVEN};
    for (enum avatar_trait trait = 0; trait < TRAIT_COUNT; trait++)
        avatar_set(&avatar, trait, trait_choice(trait, chosen[trait]));
    return avatar;
}

struct avatar avatar_of_name(struct span name)
{
    uint64_t seed = 0;
    for (size_t i = 0; i < name.size; i++)
        seed = roll(&(struct dice){seed + (uint8_t)ascii_lower(name.data[i])});
    return avatar_random(seed);
}

static bool is_high(const struct description *it, enum description_field field)
{
    return it->fields[field] >= DESCRIPTION_NEUTRAL + MARKED;
}

static bool is_low(const struct description *it, enum description_field field)
{
    return it->fields[field] <= DESCRIPTION_NEUTRAL - MARKED;
}

static uint8_t face_of(const struct description *it)
{
    if (is_high(it, DESCRIPTION_JAW_WIDTH)) return FACE_SQUARE;
    if (is_high(it, DESCRIPTION_BUILD) || is_high(it, DESCRIPTION_CHEEK_FULLNESS) ||
        is_high(it, DESCRIPTION_HEAD_WIDTH))
        return FACE_ROUND;
    if (is_low(it, DESCRIPTION_JAW_WIDTH)) return FACE_HEART;
    return is_high(it, DESCRIPTION_HEAD_HEIGHT) ? FACE_LONG : FACE_OVAL;
}

static uint8_t nose_of(const struct description *it)
{
    if (is_high(it, DESCRIPTION_NOSE_WIDTH)) return NOSE_WIDE;
    if (is_high(it, DESCRIPTION_NOSE_SIZE)) return NOSE_STRAIGHT;
    return is_low(it, DESCRIPTION_NOSE_SIZE) ? NOSE_BUTTON : NOSE_CURVE;
}

static uint8_t eyes_of(const struct description *it)
{
    if (description_item(it, SLOT_EYELINER) || description_item(it, SLOT_EYE_SHADOW))
        return EYES_LINED;
    if (is_high(it, DESCRIPTION_EYE_SIZE)) return EYES_WIDE;
    if (is_low(it, DESCRIPTION_EYE_SIZE) || is_high(it, DESCRIPTION_EYE_TILT)) return EYES_ALMOND;
    return it->fields[DESCRIPTION_IS_MALE] ? EYES_ROUND : EYES_LASHES;
}

static uint8_t eyebrows_of(const struct description *it)
{
    if (is_high(it, DESCRIPTION_BROW_THICKNESS)) return EYEBROWS_THICK;
    return is_high(it, DESCRIPTION_BROW_HEIGHT) ? EYEBROWS_ARCHED : EYEBROWS_SOFT;
}

static uint8_t mouth_of(const struct description *it)
{
    if (description_item(it, SLOT_LIPS)) return MOUTH_LIPS;
    if (is_high(it, DESCRIPTION_MOUTH_WIDTH)) return MOUTH_GRIN;
    return is_low(it, DESCRIPTION_MOUTH_WIDTH) ? MOUTH_SMALL : MOUTH_SMILE;
}

static uint8_t extra_of(const struct description *it)
{
    if (description_item(it, SLOT_EARRINGS)) return EXTRA_STUDS;
    return description_item(it, SLOT_BLUSH) ? EXTRA_BLUSH : EXTRA_NONE;
}

/* Only a catalog knows what an item looks like. So its id picks one of a range of our shapes. */
static uint8_t shape_of(const struct description *it, enum item_slot slot, uint8_t first,
                        uint8_t last)
{
    uint32_t id = description_item(it, slot);
    return (uint8_t)(id == 0 ? 0 : first + id % (last - first + 1U));
}

static void take_color(struct avatar *avatar, enum avatar_trait trait, const struct description *it,
                       enum description_field field)
{
    memcpy(avatar->colors[trait - TRAIT_SKIN_COLOR], it->fields + field, sizeof avatar->colors[0]);
}

struct avatar avatar_of_description(const struct description *description)
{
    const struct description *it = description;
    struct avatar avatar = {.origin = AVATAR_GIVEN};
    uint8_t *shapes = avatar.shapes;
    shapes[TRAIT_FACE] = face_of(it);
    shapes[TRAIT_NOSE] = nose_of(it);
    shapes[TRAIT_EYES] = eyes_of(it);
    shapes[TRAIT_EYEBROWS] = eyebrows_of(it);
    shapes[TRAIT_MOUTH] = mouth_of(it);
    shapes[TRAIT_EXTRA] = extra_of(it);
    shapes[TRAIT_HAIR] = it->fields[DESCRIPTION_IS_MALE]
                             ? shape_of(it, SLOT_HAIR, HAIR_CROPPED, HAIR_CURLY)
                             : shape_of(it, SLOT_HAIR, HAIR_BUN, HAIR_PONYTAIL);
    shapes[TRAIT_FACIAL_HAIR] =
        shape_of(it, SLOT_FACIAL_HAIR, FACIAL_HAIR_STUBBLE, FACIAL_HAIR_MOUSTACHE);
    shapes[TRAIT_GLASSES] = shape_of(it, SLOT_GLASSES, GLASSES_ROUND, GLASSES_BROWLINE);
    shapes[TRAIT_HEADWEAR] = shape_of(it, SLOT_HAT, HEADWEAR_BEANIE, HEADWEAR_HAT);
    shapes[TRAIT_CLOTHES] = shape_of(it, SLOT_TOP, CLOTHES_TEE, CLOTHES_JACKET);

    take_color(&avatar, TRAIT_SKIN_COLOR, it, DESCRIPTION_SKIN_COLOR);
    take_color(&avatar, TRAIT_EYE_COLOR, it, DESCRIPTION_EYE_COLOR);
    take_color(&avatar, TRAIT_HAIR_COLOR, it, DESCRIPTION_HAIR_COLOR);
    take_color(&avatar, TRAIT_GLASSES_COLOR, it, DESCRIPTION_ACCESSORY_COLOR);
    take_color(&avatar, TRAIT_HEADWEAR_COLOR, it, DESCRIPTION_ACCESSORY_COLOR);
    take_color(&avatar, TRAIT_CLOTHES_COLOR, it, DESCRIPTION_TOP_COLOR);
    /* The cool backdrops, from the fourth on, stand out against any skin. */
    uint32_t backdrop = 3 + avatar_get(&avatar, TRAIT_CLOTHES_COLOR) % 5;
    avatar_set(&avatar, TRAIT_BACKDROP_COLOR, trait_choice(TRAIT_BACKDROP_COLOR, backdrop));
    return avatar;
}
