/* One player's life with Glowfly and the real server. All but the flying is done in the Guide. */
#include "io/system.h"
#include "tests/online/journey/glowfly_player.h"
#include "tests/online/support/guided.h"
#include "tests/recovery/search.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define TITLE SOURCE_ROOT "/docs/examples/glowfly"
#define GAMERTAG "Glimmer"

static struct player desk = {.machine = "desk"};
static struct player laptop = {.machine = "laptop"};
static struct player spare = {.machine = "spare"};

static void enter(void)
{
    service_enter();
    setenv("CNA_GAMER_SERVICES_KEYRING", "0", 1);
    admin("provision", GAME, TITLE);
    admin("sign-up", GAME, "open");
    server_start(NULL);
}

SERVICE_SUITE_FROM(glowfly_journey, enter);

static void launch(struct player *player, bool is_online)
{
    playlog_options options = player_options(player);
    options.title_directory = TITLE;
    options.game_version = "1.0";
    player->game.now = clock_now() - 30 * DAY;
    if (is_online)
        options.clock = NULL;
    else
        options.configuration = NULL;
    game_open_with(&player->game, options);
    glowfly_begin(player->game.client);
}

static playlog_gamer gamer_of(const struct player *player)
{
    return playlog_player_gamer(player->game.client, 0);
}

/* Lists each award with its time. */
static const char *awards_of(struct player *player)
{
    playlog_achievements *all = NULL;
    const char *list = "";
    assert_ok(playlog_get_achievements(player->game.client, gamer_of(player), &all));
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->items[i]->earned)
            list = text("%s%s %" PRId64 ";", list, all->items[i]->key, all->items[i]->earned_ticks);
    }
    playlog_free(all);
    return list;
}

static int64_t sparks_of(struct player *player)
{
    player->game.gamer = gamer_of(player);
    return game_stat(&player->game, "sparks");
}

static void sign_in_by_code(struct player *player, const char *code)
{
    launch(player, true);
    glowfly_press_start();
    choose_way_in(player, ACTION_USE_CODE);
    enter_text(player, code);
    cr_assert_neq(gamer_of(player), 0);
    let_guide_prompt(player);
    cr_expect_not(playlog_guide_is_visible(player->game.client));
}

Test(glowfly_journey, from_offline_play_through_sign_up_and_recovery_to_deletion)
{
    /* A month ago, the game had no server. */
    launch(&desk, false);
    glowfly_press_start();
    strike(&desk.game, "e");
    type_text(&desk.game, "Wren");
    strike(&desk.game, "e");
    glowfly_fly_night();
    const char *offline_awards = awards_of(&desk);
    int64_t offline_sparks = sparks_of(&desk);
    assert_contains(offline_awards, "first-spark");
    cr_assert_gt(offline_sparks, 0);
    player_close(&desk);

    /* An update brings one, and Wren signs up under another name. */
    launch(&desk, true);
    glowfly_press_start();
    choose_way_in(&desk, ACTION_SIGN_UP);
    strike(&desk.game, "ssss");
    enter_text(&desk, GAMERTAG);
    expect_text(awards_of(&desk), "");
    let_guide_prompt(&desk);
    cr_assert_eq(screen(&desk)->system.place.page, PAGE_BRING);
    press(&desk, "^e");
    press(&desk, "e");
    cr_assert_not(playlog_guide_is_visible(desk.game.client));
    expect_text(awards_of(&desk), offline_awards);
    cr_expect_eq(sparks_of(&desk), offline_sparks);
    assert_contains(server_tool("audit", GAMERTAG), "from a local profile");

    choose_in_account(&desk, PHRASE_recovery_codes);
    choose(&desk, PHRASE_make_codes);
    const char *recovery_code = shown_code(&desk, 3);
    choose_in_account(&desk, PHRASE_add_device);
    const char *link_code = shown_code(&desk, 0);
    player_close(&desk);

    /* A second machine has it all, and adds a night of its own. */
    sign_in_by_code(&laptop, link_code);
    expect_text(awards_of(&laptop), offline_awards);
    glowfly_fly_night();
    settle(&laptop);
    const char *all_awards = awards_of(&laptop);
    int64_t all_sparks = sparks_of(&laptop);
    cr_expect_gt(all_sparks, offline_sparks);
    player_close(&laptop);

    /* Both machines are lost. A recovery code gets the account back, and shuts them out. */
    sign_in_by_code(&spare, recovery_code);
    expect_text(awards_of(&spare), all_awards);
    cr_expect_eq(sparks_of(&spare), all_sparks);
    choose_in_account(&spare, PHRASE_sign_ins);
    press(&spare, "vvve");
    choose(&spare, PHRASE_end_other_sign_ins);
    assert_call_outcome(&spare, PLAYLOG_OK);
    launch(&laptop, true);
    cr_expect_eq(gamer_of(&laptop), 0);
    glowfly_press_start();
    choose_way_in(&laptop, ACTION_PICK_KEPT);
    cr_expect_eq(gamer_of(&laptop), 0);
    choose_way_in(&laptop, ACTION_USE_CODE);
    enter_text(&laptop, recovery_code);
    assert_call_outcome(&laptop, PLAYLOG_AUTHENTICATION_FAILED);
    player_close(&laptop);

    choose_in_account(&spare, PHRASE_delete_account);
    choose(&spare, PHRASE_delete_account);
    enter_text(&spare, GAMERTAG);
    cr_expect_eq(gamer_of(&spare), 0);
    cr_expect_not(playlog_guide_is_visible(spare.game.client));
    player_options(&spare); /* Closing erases credentials in the home that the process then has. */
    assert_ok(playlog_close(spare.game.client));
    while (file_holding(DATABASE, GAMERTAG))
        usleep(50000);
    server_stop();
    cr_expect_null(file_holding(spare.machine, GAMERTAG));
    cr_expect_null(file_holding(DATABASE, GAMERTAG));
    cr_expect_null(file_holding(DATABASE, "Wren"));

    /* The profile on the first machine is as it was. */
    launch(&desk, false);
    glowfly_press_start();
    expect_text(awards_of(&desk), offline_awards);
    player_close(&desk);
}
