/* The display names of accounts, with the real server. */
#include "tests/online/support/guided.h"
#include "tests/replay/tool.h"

ONLINE_SUITE(account_names);

#define NAME "Ἰβώ 山田"

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static void expect_own_name(struct player *player, const char *name)
{
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_get_gamer(player->game.client, player->game.gamer, &info));
    cr_expect_str_eq(info.display_name, name);
}

static playlog_result set_name(struct player *player, const char *name)
{
    return playlog_act(player->game.client, player->game.gamer, PLAYLOG_SET_DISPLAY_NAME, name);
}

Test(account_names, others_see_the_name_and_forget_erases_it_from_each_store)
{
    player_start(&ivo, "Ivo");
    assert_ok(set_name(&ivo, "An earlier name"));
    assert_ok(set_name(&ivo, NAME));
    expect_own_name(&ivo, NAME);
    player_close(&ivo);

    player_start(&pell, "Pell");
    playlog_profile *profile = NULL;
    assert_ok(playlog_find_gamer(pell.game.client, "Ivo", &profile));
    cr_expect_str_eq(profile->display_name, NAME);
    playlog_free(profile);
    player_close(&pell);

    server_tool("replay");
    server_tool("forget", "Ivo", "--yes");
    assert_keeps_no(DATABASE, NAME);
    assert_keeps_no(DATABASE, "An earlier name");
    const struct player *const players[] = {&ivo, &pell};
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        assert_contains(tool_output("log", "--json", "--store", player_store(players[i])), NAME);
        tool_output("forget", "Ivo", "--yes", "--store", player_store(players[i]));
        assert_keeps_no(player_store(players[i]), NAME);
    }
}

Test(account_names, the_operator_sets_and_bars_names_and_a_bad_one_is_refused)
{
    admin("display-name", "Pell", NAME);
    assert_contains(run_admin("", WORDS("display-name", "Pell", "a\tb"))->err, "INVALID_ARGUMENT");
    player_start(&pell, "Pell");
    expect_own_name(&pell, NAME);
    assert_result(set_name(&pell, " Pell"), PLAYLOG_INVALID_ARGUMENT);
    assert_ok(set_name(&pell, ""));
    expect_own_name(&pell, "Pell");
    admin("privilege", "Pell", "userContent", "blocked");
    assert_result(set_name(&pell, NAME), PLAYLOG_NO_PRIVILEGE);
    player_close(&pell);
}

Test(account_names, the_guide_changes_the_name)
{
    player_start(&pell, "Pell");
    show(&pell, PLAYLOG_PAGE_SETTINGS);
    press(&pell, "vvvvvve");
    enter_text(&pell, "é");
    assert_call_outcome(&pell, PLAYLOG_OK);
    expect_own_name(&pell, "Pellé");
    player_close(&pell);
}
