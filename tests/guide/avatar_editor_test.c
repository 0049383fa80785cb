/* The avatar editor, for a local profile. */
#include "events/avatar_shapes.h"
#include "guide/screens/pages/avatar.h"
#include "tests/guide/player.h"

SANDBOXED_SUITE(avatar_editor);

static struct game game;

static struct avatar worn(void)
{
    return seat_avatar(player_seat(&game.client->session, 0));
}

static struct avatar previewed(void)
{
    struct viewer viewer = guide_viewer(&game.client->session);
    return avatar_preview(owner_of_screen(screen_of(&game), &viewer));
}

static uint32_t trait_of(struct avatar avatar, enum avatar_trait trait)
{
    return avatar_get(&avatar, trait);
}

static bool looks_like(struct avatar expected)
{
    struct avatar avatar = worn();
    return avatar_equal(&avatar, &expected);
}

/* Pell has the first shape of each trait. */
static void start_plain(void)
{
    game_write(GAME_ROSTER, "{'version': 1, 'profiles': [{'gamertag': 'Pell', 'flatAvatar': '01"
                            "0000000000000000000000000000000000101010101010101010101010101010"
                            "101010101010000000000000000000'}]}");
    game_start(&game);
}

Test(avatar_editor, home_leads_to_it_and_the_focus_is_previewed_until_it_is_chosen)
{
    game_write(GAME_CATALOG, "[{'key': 'first', 'score': 5}]");
    start_plain();
    strike(&game, "he^e");
    cr_assert_eq(screen_of(&game)->system.place.page, PAGE_AVATAR);
    strike(&game, "vvv>v>");
    cr_expect_eq(trait_of(previewed(), TRAIT_HAIR), HAIR_CREST);
    cr_expect_eq(trait_of(worn(), TRAIT_HAIR), HAIR_NONE);
    strike(&game, "vevv");
    cr_expect_eq(trait_of(worn(), TRAIT_HAIR), HAIR_LONG);
    cr_expect_eq(trait_of(previewed(), TRAIT_HAIR_COLOR), trait_choice(TRAIT_HAIR_COLOR, 12));
    strike(&game, "q");
    cr_expect(looks_like(previewed()));
    strike(&game, "q");
    cr_expect_eq(screen_of(&game)->system.place.page, PAGE_HOME);
    struct avatar chosen = worn();
    game_close(&game);

    game_start(&game);
    cr_expect(looks_like(chosen));
    game_close(&game);
}

Test(avatar_editor, a_pad_reaches_every_trait)
{
    start_plain();
    struct avatar before = worn();
    strike(&game, "GAAA");
    for (int section = 0; section < 10; section++)
        strike(&game, "RADADADADA]");
    for (enum avatar_trait trait = 0; trait < TRAIT_COUNT; trait++)
        cr_expect_neq(trait_of(worn(), trait), trait_of(before, trait), "trait %d", trait);
    strike(&game, "S");
    cr_expect_eq(screen_of(&game)->system.place.page, PAGE_HOME);
    game_close(&game);
}

Test(avatar_editor, undo_goes_back_step_by_step_and_always_to_the_start)
{
    game_write(GAME_ROSTER, "{'version': 1, 'profiles': [{'gamertag': 'Pell',"
                            " 'guide': {'portrait': '1234abcd'}}]}");
    game_start(&game);
    strike(&game, "hee<e");
    struct avatar first = worn();
    cr_expect_eq(first.origin, AVATAR_CHOSEN);
    strike(&game, "Y");
    cr_expect(!looks_like(first));
    strike(&game, "ve");
    cr_expect(looks_like(first));
    for (int i = 0; i < 2 * AVATAR_UNDO_MAX; i++)
        strike(&game, "Y");
    for (int i = 0; i <= AVATAR_UNDO_MAX; i++)
        strike(&game, i % 2 ? "X" : "s");
    cr_expect(looks_like(avatar_of_portrait(0x1234abcd)));
    game_close(&game);

    game_start(&game);
    cr_expect(looks_like(avatar_of_portrait(0x1234abcd)));
    game_close(&game);
}

Test(avatar_editor, the_game_replays_it_and_writes_nothing)
{
    game_start(&game);
    strike(&game, "heeYYYX>>ve");
    struct avatar chosen = worn();
    uint64_t updates = game.client->session.update;
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
    strike(&game, "Y");
    struct avatar later = worn();
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "bug";
    game_open_with(&game, options);
    game_sign_in(&game, "Pell");
    assert_ok(playlog_flush(game.client));
    for (uint64_t i = 0; i < updates && game.client->session.update < updates; i++)
        playlog_update(game.client);
    cr_expect(looks_like(chosen));
    playlog_close(game.client);

    game_start(&game);
    cr_expect(looks_like(later));
    game_close(&game);
}

Test(avatar_editor, a_title_can_hide_it)
{
    game_write("title/GamerServices/Guide.json", "{'hide': ['avatar']}");
    game_start(&game);
    strike(&game, "hee");
    cr_expect_eq(screen_of(&game)->system.place.page, PAGE_GAME_DEFAULTS);
    game_close(&game);
}
