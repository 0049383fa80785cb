/* An avatar is a few shapes and colours. guide/paint/avatar/ draws it. */
#ifndef EVENTS_AVATAR_H
#define EVENTS_AVATAR_H

#include "events/avatar_description.h"
#include "events/event.h"
#include "events/util/dice.h"

/* Files hold traits by their places, so a new one goes after the last shape or the last colour. */
enum avatar_trait {
    TRAIT_FACE,
    TRAIT_NOSE,
    TRAIT_EYES,
    TRAIT_EYEBROWS,
    TRAIT_MOUTH,
    TRAIT_HAIR,
    TRAIT_FACIAL_HAIR,
    TRAIT_GLASSES,
    TRAIT_HEADWEAR,
    TRAIT_CLOTHES,
    TRAIT_EXTRA,
    TRAIT_BACKDROP,
    TRAIT_SKIN_COLOR,
    TRAIT_EYE_COLOR,
    TRAIT_HAIR_COLOR,
    TRAIT_GLASSES_COLOR,
    TRAIT_HEADWEAR_COLOR,
    TRAIT_CLOTHES_COLOR,
    TRAIT_BACKDROP_COLOR,
    TRAIT_COUNT,
};

static inline bool trait_is_color(enum avatar_trait trait)
{
    return trait >= TRAIT_SKIN_COLOR;
}

enum avatar_origin {
    AVATAR_NONE,
    AVATAR_GIVEN,    /* It is random, or was derived. */
    AVATAR_CHOSEN,   /* The player has made it. */
    AVATAR_PORTRAIT, /* It is a portrait of release one, whose number is in the first shapes. */
};

/* Files and the wire hold these very bytes. There is room for traits that are yet to come. */
struct avatar {
    uint8_t origin;
    uint8_t shapes[17];
    uint8_t colors[10][3];
};

enum {
    AVATAR_DIGITS = 2 * sizeof(struct avatar),
    TRAIT_CHOICES_MAX = 20,
    BROUGHT_AVATAR_STAMP = 1, /* One that came from a local profile gives way to any other. */
};

/* These count the choices that the editor offers for a trait, and return the value of one. */
uint32_t trait_choice_count(enum avatar_trait trait);
uint32_t trait_choice(enum avatar_trait trait, uint32_t number);

/* A value is a shape's number, or a colour as 0xRRGGBB. A shape that is not known reads as 0. */
uint32_t avatar_get(const struct avatar *avatar, enum avatar_trait trait);
void avatar_set(struct avatar *avatar, enum avatar_trait trait, uint32_t value);

static inline bool avatar_equal(const struct avatar *a, const struct avatar *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* These convert to and from a field of an event, which is empty for no avatar. */
struct span avatar_span(const struct avatar *avatar);
struct avatar avatar_of(struct span field);

/* Reads an avatar's hex digits, and returns false if they are none. */
bool avatar_parse(struct span digits, struct avatar *avatar);

/* Each of these always gives the same avatar for the same argument. */
struct avatar avatar_random(uint64_t seed);
struct avatar avatar_of_name(struct span name); /* It is a gamertag, or an account's id. */
struct avatar avatar_of_description(const struct description *description);

/* Returns a description with a height, a build and colours, but no items or catalog yet. */
struct description description_random_body(bool is_male, struct dice *dice);

/* These wrap the number of a portrait, and unwrap it. */
struct avatar avatar_of_portrait(uint32_t portrait);
uint32_t avatar_portrait(const struct avatar *avatar);

/* This is all that is kept of a gamer's looks. A zeroed struct holds nothing. */
struct kept_avatar {
    struct avatar own;
    struct description description;
    int64_t stamp; /* Only an account has one. See events/schema/avatars.h. */
};

bool kept_avatar_equal(const struct kept_avatar *a, const struct kept_avatar *b);

/* Applies a `roster_avatar`, an `avatar_change`, an `account_avatar` or an `avatar_row`. */
void kept_avatar_fold(struct kept_avatar *kept, const struct event *event);

/* Returns the `account_avatar` that holds all of it. */
struct event kept_avatar_event(const struct kept_avatar *kept, gamer_id gamer);

/*
 * Returns the avatar to show: the one that the player chose, or else their portrait unless that is
 * 0, the one of their description, the one that they were given, or the one of their gamertag.
 */
struct avatar avatar_shown(const struct kept_avatar *kept, uint32_t portrait, struct span gamertag);

#endif
