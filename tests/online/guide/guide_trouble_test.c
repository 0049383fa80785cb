/* The Guide's online screens when a player, the server or the network says no. */
#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/pages/lists.h"
#include "tests/online/support/guided.h"
#include "tests/online/support/proxied.h"

#include <stdlib.h>

ONLINE_SUITE(guide_trouble);

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static bool is_offered(struct player *player, enum phrase label)
{
    struct menu menu = menu_of(owner(player), screen(player)->system.place.page);
    bool is_there = false;
    for (uint32_t i = 0; i < menu.count; i++)
        is_there |= menu.actions[i].label == label;
    return is_there;
}

static void ivo_acts(playlog_social_action action)
{
    assert_ok(playlog_act(ivo.game.client, ivo.game.gamer, action, "Pell"));
}

static void ivo_writes(void)
{
    static const char *const to[] = {"Pell"};
    assert_ok(playlog_send_message(ivo.game.client, ivo.game.gamer, to, 1, SECRET));
}

Test(guide_trouble, an_account_is_not_offered_what_its_privileges_forbid)
{
    player_start(&ivo, "Ivo");
    ivo_writes();
    admin("privilege", "Pell", "communication", "blocked");
    admin("privilege", "Pell", "profileViewing", "blocked");
    admin("privilege", "Pell", "purchase", "blocked");
    player_start(&pell, "Pell");
    playlog_client *client = pell.game.client;
    cr_expect_eq(playlog_show_compose(client, 0, NULL, NULL, 0), PLAYLOG_NO_PRIVILEGE);
    assert_message(&pell.game, "may not write");
    cr_expect_eq(playlog_show_game_invite(client, 0, NULL, 0), PLAYLOG_NO_PRIVILEGE);
    cr_expect_eq(playlog_show_gamer_card(client, 0, "Ivo"), PLAYLOG_NO_PRIVILEGE);
    assert_message(&pell.game, "may not view profiles");
    cr_expect_eq(playlog_show_page(client, 0, PLAYLOG_PAGE_MARKETPLACE), PLAYLOG_NO_PRIVILEGE);
    assert_ok(playlog_show_gamer_card(client, 0, "pell"));
    cr_expect_eq(playlog_show_compose(client, 0, NULL, NULL, 0), PLAYLOG_GUIDE_VISIBLE);
    cr_expect_eq(playlog_show_page(client, 0, PLAYLOG_PAGE_MARKETPLACE), PLAYLOG_NO_PRIVILEGE);

    show(&pell, PLAYLOG_PAGE_MESSAGES);
    cr_assert_eq(lists_entry(owner(&pell), PAGE_MESSAGES, 0).kind, ENTRY_MESSAGE);
    press(&pell, "e");
    cr_expect_not(is_offered(&pell, PHRASE_reply));
    choose(&pell, PHRASE_gamer_card);
    cr_expect_not(is_offered(&pell, PHRASE_send_message));
    cr_expect_not(menus_may_view_profile(owner(&pell)));
    choose(&pell, PHRASE_send_request);
    assert_call_outcome(&pell, PLAYLOG_NO_PRIVILEGE);

    assert_ok(playlog_show_compose(ivo.game.client, 0, SECRET, (const char *[]){"Pell"}, 1));
    press(&ivo, "e");
    assert_call_outcome(&ivo, PLAYLOG_NO_PRIVILEGE);
    player_close(&ivo);
    player_close(&pell);
}

static void ivo_invites_to_all(void)
{
    playlog_match_options options = {sizeof options, .kind = PLAYLOG_MATCH_PLAYER};
    ivo_acts(PLAYLOG_INVITE_TO_PARTY);
    assert_ok(playlog_create_match(ivo.game.client, &options));
    assert_ok(playlog_invite(ivo.game.client, ivo.game.gamer, "Pell"));
}

Test(guide_trouble, a_request_and_both_kinds_of_invitation_are_declined)
{
    player_start(&ivo, "Ivo");
    ivo_acts(PLAYLOG_ADD_FRIEND);
    player_start(&pell, "Pell");
    show(&pell, PLAYLOG_PAGE_FRIENDS);
    press(&pell, "ve");
    choose(&pell, PHRASE_decline_request);
    cr_expect_eq(system_extent(owner(&pell), PAGE_FRIENDS).rows, 1);

    make_friends(&ivo, &pell);
    ivo_invites_to_all();
    catch_up(&pell);
    show(&pell, PLAYLOG_PAGE_PARTY);
    press(&pell, "e");
    choose(&pell, PHRASE_decline);
    cr_expect_eq(screen(&pell)->system.place.page, PAGE_PARTY);
    cr_expect_eq(lists_count_new(owner(&pell), PAGE_PARTY), 0);

    press(&pell, "tveq");
    cr_expect_eq(pell.game.client->session.guide->prompt.seat, 0, "it has been seen");
    press(&pell, "e");
    choose(&pell, PHRASE_decline);
    cr_expect_eq(screen(&pell)->system.place.page, PAGE_MESSAGES);
    cr_expect_eq(lists_count_new(owner(&pell), PAGE_MESSAGES), 0);
    catch_up(&ivo);
    assert_ok(playlog_show_gamer_card(ivo.game.client, 0, "Pell"));
    cr_expect(menus_relation(owner(&ivo)).friend_flags & PLAYLOG_FRIEND_INVITE_REJECTED);
    player_close(&ivo);
    player_close(&pell);
}

Test(guide_trouble, the_server_dies_while_a_message_is_sent_and_the_text_is_kept)
{
    struct proxy *proxy = open_behind_proxy(&pell, "20");
    settle(&pell);
    assert_ok(playlog_show_gamer_card(pell.game.client, 0, "Ivo"));
    choose(&pell, PHRASE_send_message);
    type_text(&pell.game, SECRET);
    proxy_inject(proxy, (struct proxy_fault){PROXY_DROP_REQUEST, "messages.send", .times = 1000});
    strike_at_once(&pell.game, "ee");
    cr_expect_eq(screen(&pell)->question, QUESTION_NONE, "one call at a time");
    server_kill();
    settle(&pell);
    assert_call_outcome(&pell, PLAYLOG_NETWORK);
    press(&pell, "ttt");
    cr_assert_eq(screen(&pell)->system.place.page, PAGE_LEADERBOARDS);
    cr_expect_null(leaderboards_read(owner(&pell)));

    proxy_heal(proxy);
    server_come_back();
    press(&pell, "e");
    playlog_page *page = leaderboards_read(owner(&pell));
    cr_expect(page, "Enter tries again");
    free(page);
    press(&pell, "[[e");
    enter_text(&pell, "Ivo");
    assert_text(pell.game.client->host->private_field.text.data, SECRET);
    press(&pell, "e");
    assert_call_outcome(&pell, PLAYLOG_OK);
    player_close(&pell);
    proxy_stop(proxy);
    assert_keeps_no(player_store(&pell), SECRET);
}

Test(guide_trouble, a_late_answer_about_one_message_does_not_close_the_next)
{
    player_start(&ivo, "Ivo");
    ivo_writes();
    ivo_writes();
    player_start(&pell, "Pell");
    show(&pell, PLAYLOG_PAGE_MESSAGES);
    press(&pell, "ve");
    strike_at_once(&pell.game, "veqve");
    settle(&pell);
    assert_call_outcome(&pell, PLAYLOG_OK);
    cr_expect_eq(screen(&pell)->system.place.page, PAGE_MESSAGE);
    press(&pell, "q");
    cr_expect_eq(screen(&pell)->system.place.list.focus, 1, "its row has moved up");
    player_close(&ivo);
    player_close(&pell);
}

static void play_at_random(uint64_t *seed)
{
    static const char keys[] = "eeeeeAAvvvvDD^^<>qBt[ph";
    playlog_client *client = pell.game.client;
    const playlog_frame *frame = NULL;
    if (!playlog_player_gamer(client, 0)) {
        settle(&pell);
        press(&pell, "h");
        type_sign_in(&pell, "Pell", PLAYER_PASSWORD);
    } else if (screen(&pell)->question && random_below(seed, 2)) {
        bool is_public = screen(&pell)->question == QUESTION_NEW_NAME;
        type_text(&pell.game, random_below(seed, 3) || is_public ? "Ivo" : SECRET);
        strike(&pell.game, "e");
    } else if (!playlog_guide_is_visible(client)) {
        strike(&pell.game, text("h%.*se", (int)random_below(seed, 5), "tttt"));
    } else {
        strike(&pell.game, text("%c", keys[random_below(seed, sizeof keys - 1)]));
    }
    if (random_below(seed, 4) == 0) playlog_guide_draw(client, 320, 240, &frame);
    client->host->prompt_arms_ns = 0;
    if (random_below(seed, 2)) settle(&pell);
}

struct sight {
    uint64_t update;
    uint64_t sequence;
    uint32_t layout_id;
    uint32_t focus;
};

static struct sight sight_of(const struct player *player)
{
    const struct session *session = &player->game.client->session;
    const struct screen *up = screen(player);
    return (struct sight){session->update, session->sequence, guide_layout_id(session->guide),
                          up->kind == SCREEN_SYSTEM ? up->system.place.list.focus : 0};
}

Test(guide_trouble, random_input_replays_to_the_same_screens_and_leaves_no_secret)
{
    enum {
        STEPS = 800
    };
    static struct sight seen[STEPS];
    player_start(&ivo, "Ivo");
    player_start(&pell, "Pell");
    make_friends(&ivo, &pell);
    assert_ok(playlog_sign_out(pell.game.client, pell.game.gamer));
    player_close(&pell);
    ivo_writes();
    ivo_writes();
    ivo_invites_to_all();

    uint64_t seed = 1;
    uint64_t pages = 0;
    player_open(&pell);
    for (size_t step = 0; step < STEPS; step++) {
        play_at_random(&seed);
        game_heard(&pell.game);
        seen[step] = sight_of(&pell);
        if (screen(&pell)->kind == SCREEN_SYSTEM)
            pages |= UINT64_C(1) << screen(&pell)->system.place.page;
    }
    cr_expect_geq(__builtin_popcountll(pages), 9, "it has been round the Guide");
    settle(&pell);
    player_close(&ivo);
    close_and_begin_replay(&pell);
    for (size_t step = 0; step < STEPS; step++) {
        while (pell.game.client->session.update < seen[step].update)
            playlog_update(pell.game.client);
        game_heard(&pell.game);
        struct sight again = sight_of(&pell);
        cr_assert_arr_eq(&again, &seen[step], sizeof again, "step %zu: %s", step,
                         pell.game.problem.message);
    }
    playlog_close(pell.game.client);
}
