/* Into a match through the Guide, against the real server, with pictures for the gallery. */
#include "guide/screens/pages/lists.h"
#include "tests/guide/camera.h"
#include "tests/online/player.h"
#include "tests/online/probe.h"

#include <unistd.h>

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static void enter(void)
{
    camera_load();
    online_enter();
}

SERVICE_SUITE_FROM(match_gallery, enter);

static playlog_result finish_errand(struct player *player)
{
    const struct errand *errand = &screen_of(&player->game)->errand;
    while (errand->state == ERRAND_WAITING && usleep(1000) == 0)
        playlog_update(player->game.client);
    cr_assert_eq(errand->state, ERRAND_DONE);
    return errand->outcome;
}

static void await_prompt(struct player *player)
{
    playlog_client *client = player->game.client;
    while (!playlog_guide_is_visible(client) && usleep(1000) == 0) {
        const playlog_frame *frame = NULL;
        assert_ok(playlog_guide_draw(client, 640, 480, &frame));
        playlog_update(client);
    }
    cr_assert_eq(screen_of(&player->game)->system.place.page, PAGE_INVITATION);
}

static void start_as_friends(void)
{
    player_start(&ivo, "Ivo");
    player_start(&pell, "Pell");
    assert_ok(playlog_act(ivo.game.client, ivo.game.gamer, PLAYLOG_ADD_FRIEND, "Pell"));
    assert_ok(playlog_act(pell.game.client, pell.game.gamer, PLAYLOG_ADD_FRIEND, "Ivo"));
}

static void host_a_match(void)
{
    playlog_match_options options = {sizeof options, .kind = PLAYLOG_MATCH_PLAYER};
    assert_ok(playlog_create_match(pell.game.client, &options));
}

Test(match_gallery, one_who_is_invited_joins_and_has_then_met_the_host)
{
    static const char *const chosen[] = {"Nobody", "Ivo"};
    start_as_friends();
    playlog_client *client = pell.game.client;
    cr_expect_eq(playlog_show_game_invite(client, 0, NULL, 0), PLAYLOG_INVALID_OPERATION);
    host_a_match();
    assert_ok(playlog_show_game_invite(client, 0, chosen, 2));
    strike(&pell.game, "e");
    cr_expect_eq(finish_errand(&pell), PLAYLOG_NOT_FOUND, "a later success hides no failure");
    strike(&pell.game, "ve");
    assert_ok(finish_errand(&pell));
    camera_aim(&pell.game, "match");
    pass_over_toasts();
    shoot("invite");

    await_prompt(&ivo);
    strike(&ivo.game, "A");
    assert_ok(finish_errand(&ivo));
    assert_ok(playlog_join_match(ivo.game.client, NULL, NULL));
    assert_ok(playlog_show_page(ivo.game.client, 0, PLAYLOG_PAGE_RECENT_PLAYERS));
    player_settle(&ivo);
    struct viewer viewer = guide_viewer(&ivo.game.client->session);
    cr_expect_eq(lists_count_news(owner_of_screen(screen_of(&ivo.game), &viewer), PAGE_MESSAGES),
                 0);
    camera_aim(&ivo.game, "match");
    pass_over_toasts();
    shoot("recent-players");
    strike(&ivo.game, "AA");
    assert_text(screen_of(&ivo.game)->system.subject.gamertag, "Pell");
    player_close(&ivo);
    player_close(&pell);
    assert_keeps_no(player_store(&pell), "Nobody");
}

Test(match_gallery, a_friends_match_is_joined_from_their_card)
{
    start_as_friends();
    host_a_match();
    poll_now(ivo.game.client, ivo.game.gamer);
    player_settle(&ivo);
    assert_ok(playlog_show_gamer_card(ivo.game.client, 0, "Pell"));
    strike(&ivo.game, "ve");
    assert_ok(finish_errand(&ivo));
    cr_expect_not(playlog_guide_is_visible(ivo.game.client));
    assert_ok(playlog_join_match(ivo.game.client, NULL, NULL));
    player_close(&ivo);
    player_close(&pell);
}
