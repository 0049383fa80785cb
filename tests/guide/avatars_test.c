/* Avatars as a game gets and draws them. */
#include "events/avatar.h"
#include "events/util/names.h"
#include "guide/paint/avatar/avatar.h"
#include "io/digest.h"
#include "tests/engine/game.h"
#include "tests/recovery/search.h"
#include "tests/support/avatar_catalog.h"
#include "tests/support/values.h"

#include <stdlib.h>

VALUES_SUITE(avatars);

static struct game game;

static playlog_avatar avatar_of_gamer(playlog_gamer gamer)
{
    playlog_avatar avatar;
    assert_ok(playlog_get_avatar(game.client, gamer, &avatar, NULL));
    return avatar;
}

static struct span bytes_of(const playlog_avatar *avatar)
{
    return (struct span){(const char *)avatar, sizeof *avatar};
}

/* Free it. */
static struct pixel *drawn(const void *avatar, playlog_avatar_frame frame, uint32_t side)
{
    struct pixel *pixels = malloc((size_t)side * side * sizeof *pixels);
    assert_ok(playlog_draw_avatar(avatar, frame, side, (uint8_t *)pixels));
    return pixels;
}

static const char *hash_of_picture(const void *avatar, uint32_t side)
{
    struct pixel *pixels = drawn(avatar, PLAYLOG_AVATAR_ROUNDED, side);
    struct digest digest =
        digest_of((struct span){(const char *)pixels, (size_t)side * side * sizeof *pixels});
    free(pixels);
    return text("%.16s", digest_hex(&digest).text);
}

static bool picture_has(const playlog_avatar *avatar, color tint)
{
    const uint32_t side = 96;
    struct pixel *pixels = drawn(avatar, PLAYLOG_AVATAR_SQUARE, side);
    struct pixel wanted = pixel_of(tint);
    bool is_found = false;
    for (uint32_t i = 0; i < side * side; i++)
        is_found |= memcmp(&pixels[i], &wanted, sizeof wanted) == 0;
    free(pixels);
    return is_found;
}

Test(avatars, each_new_profile_gets_its_own_and_keeps_it)
{
    game_start(&game);
    playlog_avatar pells = avatar_of_gamer(game.gamer);
    playlog_avatar ivos = avatar_of_gamer(game_sign_in(&game, "Ivo"));
    cr_expect(!span_equal(bytes_of(&pells), bytes_of(&ivos)));
    game_close(&game);

    game_start(&game);
    playlog_avatar again = avatar_of_gamer(game.gamer);
    cr_expect(span_equal(bytes_of(&again), bytes_of(&pells)));
    playlog_found_avatar *found = NULL;
    assert_ok(playlog_find_avatar(game.client, "ivo", &found));
    cr_expect(span_equal(bytes_of(&found->avatar), bytes_of(&ivos)));
    cr_expect_eq(found->description.bytes[0], 0);
    playlog_free(found);
    assert_result(playlog_find_avatar(game.client, "Nobody", &found), PLAYLOG_NOT_FOUND);
    assert_result(playlog_get_avatar(game.client, 9, &again, NULL), PLAYLOG_INVALID_ARGUMENT);

    assert_ok(playlog_delete_profile(game.client, "Pell"));
    assert_ok(playlog_close(game.client));
    game_start(&game);
    again = avatar_of_gamer(game.gamer);
    cr_expect(!span_equal(bytes_of(&again), bytes_of(&pells)));
    assert_ok(playlog_close(game.client));
}

Test(avatars, a_description_is_kept_given_and_drawn_until_its_gamer_is_forgotten)
{
    struct description description = plain_description();
    description_set_item(&description, SLOT_GLASSES, GLASSES_ID);
    const char *digits = description_digits(description);
    game_write(GAME_ROSTER, text("{'version': 1, 'profiles': [{'gamertag': 'Pell', 'avatar': '%s'},"
                                 " {'gamertag': 'Ivo', 'flatAvatar': 7}]}",
                                 digits));
    game_open(&game);
    playlog_update(game.client);
    assert_contains(game.problem.message, "\"flatAvatar\" is not read");
    playlog_avatar avatar;
    playlog_avatar_description given;
    playlog_avatar_description expected;
    assert_ok(playlog_get_avatar(game.client, game_sign_in(&game, "Pell"), &avatar, &given));
    cr_assert(bytes_of_hex(span_of(digits), &expected, sizeof expected));
    cr_expect_arr_eq(&given, &expected, sizeof given);
    cr_expect(picture_has(&avatar, 0xdeaa84ff) && picture_has(&avatar, 0x463022ff) &&
              picture_has(&avatar, 0x3296c8ff));
    struct avatar traits = avatar_of(bytes_of(&avatar));
    cr_expect(avatar_get(&traits, TRAIT_GLASSES) && !avatar_get(&traits, TRAIT_HEADWEAR));
    game_close(&game);
    char *file = read_text(GAME_ROSTER);
    assert_contains(file, digits);
    free(file);

    cr_assert(file_holding(GAME_STORE, "\xde\xaa\x84\x46\x30\x22"));
    tool_output("forget", "Pell", "--yes", "--store", GAME_STORE);
    cr_expect_null(file_holding(GAME_STORE, "\xde\xaa\x84\x46\x30\x22"));
    cr_expect_null(file_holding(GAME_STORE, "deaa84463022"));
}

Test(avatars, a_description_with_any_fault_is_refused)
{
    static const uint8_t faults[][2] = {
        {DESCRIPTION_FORMAT, 0},
        {1, 'c'},
        {DESCRIPTION_IS_MALE, 2},
        {DESCRIPTION_HEIGHT + 1, 9},
        {DESCRIPTION_CATALOG, 2},
        {31, 0},
        {67, 1},
    };
    playlog_avatar avatar;
    playlog_avatar_description bytes;
    struct description sound = plain_description();
    sound.fields[DESCRIPTION_FORMAT] = DESCRIPTION_FORMAT_MAX;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct description faulty = sound;
        faulty.fields[faults[i][0]] = faults[i][1];
        description_encode(&faulty, bytes.bytes);
        assert_result(playlog_avatar_from_description(&bytes, &avatar), PLAYLOG_INVALID_ARGUMENT);
    }
    description_encode(&sound, bytes.bytes);
    assert_ok(playlog_avatar_from_description(&bytes, &avatar));
    for (size_t i = 0; i < sizeof bytes; i += 17) {
        bytes.bytes[i] ^= 4;
        assert_result(playlog_avatar_from_description(&bytes, &avatar), PLAYLOG_INVALID_ARGUMENT);
        bytes.bytes[i] ^= 4;
    }
}

/* The hash is that of the picture that release one's own code draws. */
Test(avatars, a_portrait_of_release_one_stays_as_it_looks_also_beside_a_description)
{
    game_write(GAME_ROSTER, text("{'version': 1, 'profiles': [{'gamertag': 'Pell', 'avatar': '%s',"
                                 " 'guide': {'portrait': '1234abcd'}}]}",
                                 description_digits(plain_description())));
    game_start(&game);
    playlog_avatar avatar = avatar_of_gamer(game.gamer);
    expect_text(hash_of_picture(&avatar, 64), "368c4afd3d180cf5");
    game_close(&game);
}

Test(avatars, every_choice_of_every_trait_looks_different)
{
    struct names seen = {0};
    for (enum avatar_trait trait = 0; trait < TRAIT_COUNT; trait++) {
        struct avatar avatar = avatar_random(1);
        memset(avatar.shapes, 0, sizeof avatar.shapes);
        avatar.shapes[TRAIT_GLASSES] = trait == TRAIT_GLASSES_COLOR;
        avatar.shapes[TRAIT_HEADWEAR] = trait == TRAIT_HEADWEAR_COLOR;
        for (uint32_t choice = 0; choice < trait_choice_count(trait); choice++) {
            avatar_set(&avatar, trait, trait_choice(trait, choice));
            cr_assert(names_intern(&seen, span_of(hash_of_picture(&avatar, 32))));
        }
        cr_expect_eq(names_count(&seen), trait_choice_count(trait), "trait %d", trait);
        names_free(&seen);
    }
}

Test(avatars, random_ones_differ_and_a_seed_keeps_its_avatar)
{
    struct names seen = {0};
    playlog_avatar avatar;
    for (uint64_t seed = 0; seed < 10000; seed++) {
        assert_ok(playlog_random_avatar(seed, &avatar));
        cr_assert(names_intern(&seen, bytes_of(&avatar)));
    }
    cr_expect_eq(names_count(&seen), 10000);
    names_free(&seen);
    /* Accounts that never chose one would all look different after a change to this. */
    struct avatar named = avatar_of_name(span_of("0123456789abcdef0123456789abcdef"));
    expect_text(text("%.16s", sha256_of(avatar_span(&named))), "01c8b5bfb5b4e8b4");
}

static int difference(const struct pixel *large, uint32_t factor, struct pixel little,
                      uint32_t side)
{
    int green = 0;
    for (uint32_t i = 0; i < factor * factor; i++)
        green += large[i / factor * side * factor + i % factor].g;
    return abs(green / (int)(factor * factor) - little.g);
}

Test(avatars, a_picture_is_the_same_at_any_size_and_in_any_frame)
{
    const uint32_t side = 111;
    const uint32_t factor = 3;
    struct avatar avatar = avatar_random(4);
    struct pixel *little = drawn(&avatar, PLAYLOG_AVATAR_SQUARE, side);
    struct pixel *large = drawn(&avatar, PLAYLOG_AVATAR_SQUARE, side * factor);
    for (size_t y = 0; y < side; y++) {
        int sum = 0;
        for (size_t x = 0; x < side; x++)
            sum += difference(&large[(y * side * factor + x) * factor], factor,
                              little[y * side + x], side);
        cr_expect_lt(sum / (int)side, 6, "row %zu differs", y);
    }
    free(little);
    free(large);

    /* These are the corner, a point inside it, and the middle of the left side. */
    const char *const solid[] = {"011", "111", "001", "000"};
    for (playlog_avatar_frame frame = 0; frame <= PLAYLOG_AVATAR_CUT_OUT; frame++) {
        struct pixel *it = drawn(&avatar, frame, 100);
        expect_text(text("%d%d%d", it[0].a > 0, it[1111].a > 0, it[5003].a > 0), solid[frame]);
        cr_expect_eq(it[5050].a, 255);
        free(it);
        free(drawn(&avatar, frame, 1));
    }
    playlog_avatar any = {{0}};
    uint8_t pixel[4];
    assert_result(playlog_draw_avatar(&any, 0, 0, pixel), PLAYLOG_OUT_OF_RANGE);
    assert_result(playlog_draw_avatar(&any, 0, PLAYLOG_AVATAR_SIDE_MAX + 1, pixel),
                  PLAYLOG_OUT_OF_RANGE);
    assert_result(playlog_draw_avatar(&any, (playlog_avatar_frame)4, 1, pixel),
                  PLAYLOG_OUT_OF_RANGE);
}
