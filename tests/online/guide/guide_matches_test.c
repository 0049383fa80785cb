/* Into a match through the Guide, against the real server, with pictures for the gallery. */
#include "guide/screens/pages/lists.h"
#include "io/system.h"
#include "tests/guide/camera.h"
#include "tests/online/support/guided.h"

#include <unistd.h>

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static void enter(void)
{
    camera_load();
    online_enter();
}

SERVICE_SUITE_FROM(match_gallery, enter);

static playlog_result finish_call(struct player *player)
{
    const struct pending_call *pending_call = &screen_of(&player->game)->pending_call;
    while (pending_call->state == PENDING_CALL_WAITING && usleep(1000) == 0)
        playlog_update(player->game.client);
    cr_assert_eq(pending_call->state, PENDING_CALL_DONE);
    return pending_call->outcome;
}

static bool is_visible_after_a_frame(playlog_client *client)
{
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_draw(client, 640, 480, &frame));
    playlog_update(client);
    return playlog_guide_is_visible(client);
}

static void await_prompt(struct player *player)
{
    while (!is_visible_after_a_frame(player->game.client))
        usleep(1000);
    cr_assert_eq(screen_of(&player->game)->system.place.page, PAGE_INVITATION);
}

static void start_as_friends(void)
{
    player_start(&ivo, "Ivo");
    player_start(&pell, "Pell");
    make_friends(&ivo, &pell);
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
    cr_expect_eq(finish_call(&pell), PLAYLOG_NOT_FOUND, "a later success hides no failure");
    strike(&pell.game, "ve");
    assert_ok(finish_call(&pell));
    camera_aim(&pell.game, "match");
    pass_over_toasts();
    shoot("invite");

    await_prompt(&ivo);
    ivo.game.client->host->prompt_arms_ns = 0;
    strike(&ivo.game, "DA");
    assert_ok(finish_call(&ivo));
    assert_ok(playlog_join_match(ivo.game.client, NULL, NULL));
    assert_ok(playlog_show_page(ivo.game.client, 0, PLAYLOG_PAGE_RECENT_PLAYERS));
    player_settle(&ivo);
    struct viewer viewer = guide_viewer(&ivo.game.client->session);
    cr_expect_eq(lists_count_new(owner_of_screen(screen_of(&ivo.game), &viewer), PAGE_MESSAGES), 0);
    camera_aim(&ivo.game, "match");
    pass_over_toasts();
    shoot("recent-players");
    strike(&ivo.game, "AA");
    assert_text(screen_of(&ivo.game)->system.selection.gamertag, "Pell");
    player_close(&ivo);
    player_close(&pell);
    assert_keeps_no(player_store(&pell), "Nobody");
}

Test(match_gallery, a_friends_match_is_joined_from_their_card)
{
    start_as_friends();
    host_a_match();
    catch_up(&ivo);
    assert_ok(playlog_show_gamer_card(ivo.game.client, 0, "Pell"));
    strike(&ivo.game, "ve");
    assert_ok(finish_call(&ivo));
    cr_expect_not(playlog_guide_is_visible(ivo.game.client));
    assert_ok(playlog_join_match(ivo.game.client, NULL, NULL));
    player_close(&ivo);
    player_close(&pell);
}

static void invite_ivo(void)
{
    start_as_friends();
    host_a_match();
    assert_ok(playlog_invite(pell.game.client, pell.game.gamer, "Ivo"));
    catch_up(&ivo);
}

Test(match_gallery, a_player_who_mashes_buttons_is_not_pulled_out_of_the_game)
{
    invite_ivo();
    int64_t before_ns = clock_steady_ns();
    strike(&ivo.game, "A");
    await_prompt(&ivo);
    cr_expect(ivo.game.client->session.guide->uses_pad, "the hints are for what the player holds");
    struct guide_host *host = ivo.game.client->host;
    for (const char *key = "DADAeve]"; *key; key++) {
        cr_assert_gt(host->prompt_arms_ns, before_ns + 500000000,
                     "each press starts the pause anew");
        cr_assert_lt(host->prompt_arms_ns, INT64_MAX);
        host->prompt_arms_ns = INT64_MAX; /* however slow this machine is */
        host->prompted_ns = INT64_MAX;
        before_ns = clock_steady_ns();
        strike(&ivo.game, text("%c", *key));
        cr_assert(screen_is_prompt(screen(&ivo)) && screen(&ivo)->system.place.list.focus == 0);
    }
    host->prompted_ns = clock_steady_ns() - 3 * INT64_C(1000000000);
    host->prompt_arms_ns = INT64_MAX;
    strike(&ivo.game, "A");
    cr_expect_eq(host->prompt_arms_ns, INT64_MAX, "nobody can prolong it for ever");
    host->prompt_arms_ns = 0;
    press(&ivo, "A");
    cr_expect_not(is_visible_after_a_frame(ivo.game.client));
    show(&ivo, PLAYLOG_PAGE_MESSAGES);
    cr_expect_eq(lists_count_new(owner(&ivo), PAGE_MESSAGES), 1, "it waits to be answered");
    player_close(&ivo);
    player_close(&pell);
}

Test(match_gallery, no_prompt_follows_an_invitation_that_was_accepted_in_messages)
{
    invite_ivo();
    show(&ivo, PLAYLOG_PAGE_MESSAGES);
    strike(&ivo.game, "DAA");
    assert_ok(finish_call(&ivo));
    cr_expect_not(is_visible_after_a_frame(ivo.game.client));
    player_close(&ivo);
    player_close(&pell);
}
