/* The screens that need a service, empty and full, and invitations, which need a match. */
#include "tests/guide/camera.h"
#include "tests/guide/staged.h"

#include <stdio.h>

#define WIDEST "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
#define OWN "MWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
#define MINUTE (60 * PLAYLOG_TICKS_PER_SECOND)

static struct game game;

TestSuite(online_gallery, .init = camera_enter, .fini = sandbox_leave, .timeout = TIMEOUT_SECONDS);

static void open_online(const char *series)
{
    game_write("title/readme.txt", "");
    camera_open(&game, series, "en");
    stage_service(&game);
}

static void show(playlog_guide_page page, const char *keys)
{
    assert_ok(playlog_guide_close(game.client));
    pass_over_toasts();
    assert_ok(playlog_show_page(game.client, 0, page));
    strike(&game, keys);
}

static void stage_friend(const char *gamertag, uint32_t flags, const char *presence)
{
    struct event row = {.type = EVENT_friend_row};
    row.friend_row = (struct friend_row_event){.flags = flags, .presence = span_of(presence)};
    stage_row(&game, gamertag, row);
}

static void stage_invitation(const char *gamertag, const char *id, const char *match)
{
    struct event row = {.type = EVENT_invitation_row};
    row.invitation_row = (struct invitation_row_event){
        .id = span_of(id), .match = span_of(match), .sent = game.now - 5 * MINUTE};
    stage_row(&game, gamertag, row);
}

static void stage_profile(const char *gamertag)
{
    struct event row = {.type = EVENT_profile_row};
    row.profile_row = (struct profile_row_event){
        .score = 1234567,
        .achievements = 4321,
        .zone = PLAYLOG_ZONE_UNDERGROUND,
        .quarter_stars = 17,
        .motto = span_of("A smooth sea never made a skilled sailor, and a long motto never fit")};
    stage_row(&game, gamertag, row);
}

Test(online_gallery, signing_in)
{
    open_online("account");
    assert_ok(playlog_show_sign_in(game.client, 2, true));
    shoot("sign-in");
    strike(&game, "e");
    type_text(&game, "pell");
    shoot("username");
    strike(&game, "e");
    type_text(&game, "tide");
    shoot("password");
    strike(&game, "e");
    shoot("waiting");
    stage_answer(&game, CALL_SIGN_IN, PLAYLOG_UPDATE_REQUIRED);
    shoot("too-old");
    stage_account(&game, WIDEST);
    cr_expect_eq(game.client->session.guide->screen.errand.state, ERRAND_NONE);
    shoot("guest");
    game_close(&game);
}

Test(online_gallery, with_nothing_to_list)
{
    open_online("alone");
    stage_account(&game, "Pell");
    show(PLAYLOG_PAGE_FRIENDS, "");
    shoot("unanswered");
    stage_list(&game, CALL_GET_FRIENDS);
    stage_list(&game, CALL_GET_PARTY);
    stage_list(&game, CALL_GET_MESSAGES);
    shoot("friends");
    strike(&game, "t");
    shoot("party");
    strike(&game, "t");
    shoot("messages");
    show(PLAYLOG_PAGE_PARTY_MATCHES, "");
    shoot("party-matches");
    show(PLAYLOG_PAGE_RECENT_PLAYERS, "");
    shoot("recent-players");
    show(PLAYLOG_PAGE_ACHIEVEMENTS, "");
    shoot("achievements-unanswered");
    stage_list(&game, CALL_GET_ACHIEVEMENTS);
    shoot("achievements");
    show(PLAYLOG_PAGE_HOME, "");
    stage_answer(&game, CALL_LIST_BOARDS, PLAYLOG_OK);
    shoot("home");
    show(PLAYLOG_PAGE_LEADERBOARDS, "e");
    stage_input(&game, (struct event){.type = EVENT_reach});
    stage_answer(&game, CALL_LIST_BOARDS, PLAYLOG_NETWORK);
    shoot("server-away");
    assert_ok(playlog_guide_close(game.client));
    assert_ok(playlog_show_friend_request(game.client, 0, "Nobody"));
    stage_answer(&game, CALL_READ_CARD, PLAYLOG_NOT_FOUND);
    shoot("friend-request");
    game_close(&game);
}

static void stage_people(void)
{
    const uint32_t online = PLAYLOG_FRIEND_ACCEPTED | PLAYLOG_FRIEND_ONLINE;
    stage_friend(WIDEST, online | PLAYLOG_FRIEND_JOINABLE, WIDEST " " WIDEST);
    stage_friend("Ada", PLAYLOG_FRIEND_ACCEPTED, "");
    stage_friend("Bo", online | PLAYLOG_FRIEND_BUSY, "Level 7");
    stage_friend("Ivo", PLAYLOG_FRIEND_REQUEST_RECEIVED, "");
    stage_friend("Mira", PLAYLOG_FRIEND_REQUEST_SENT, "");
    stage_friend("Noor", online | PLAYLOG_FRIEND_AWAY, "");
    stage_list(&game, CALL_GET_FRIENDS);
    stage_friend("Bo", online | PLAYLOG_FRIEND_LEADS_PARTY, "");
    stage_friend("Noor", online | PLAYLOG_FRIEND_JOINABLE, "In a lobby");
    stage_invitation("Ada", "p1", "");
    stage_list(&game, CALL_GET_PARTY);
}

static void stage_inbox(void)
{
    for (int i = 0; i < 12; i++) {
        char id[16];
        (void)snprintf(id, sizeof id, "m%d", i);
        struct event row = {.type = EVENT_message_row};
        row.message_row = (struct message_row_event){0, span_of(id), game.now - i * HOUR, i > 1};
        stage_row(&game, i % 2 ? "Ada" : WIDEST, row);
    }
    stage_list(&game, CALL_GET_MESSAGES);
}

static void stage_board(void)
{
    stage_input(&game,
                (struct event){.type = EVENT_board_row, .board_row = {.board = span_of("laps")}});
    stage_answer(&game, CALL_LIST_BOARDS, PLAYLOG_OK);
    stage_input(&game,
                (struct event){.type = EVENT_board_row, .board_row = {.total = 90, .start = 40}});
    for (uint32_t rank = 41; rank < 50; rank++) {
        struct event row = {.type = EVENT_rank_row, .rank_row = {0, rank, .rating = 900 - rank}};
        stage_row(&game, rank == 45 ? OWN : WIDEST, row);
    }
    stage_answer(&game, CALL_BROWSE_BOARD, PLAYLOG_OK);
}

Test(online_gallery, with_the_longest_names_and_lists)
{
    open_online("crowded");
    stage_account(&game, OWN);
    stage_profile(OWN);
    stage_list(&game, CALL_GET_PROFILE);
    stage_people();
    pass_over_toasts();
    stage_inbox();
    shoot("toast");
    for (int i = 0; i < 2; i++) {
        struct event row = {.type = EVENT_achievement_row};
        row.achievement_row = (struct achievement_row_event){
            span_of(i ? "far" : "first"), 10, .name = span_of(i ? "Far out" : "First light")};
        stage_input(&game, row);
    }
    stage_list(&game, CALL_GET_ACHIEVEMENTS);
    show(PLAYLOG_PAGE_HOME, "");
    stage_board();
    shoot("home");
    strike(&game, "te");
    shoot("friends");
    strike(&game, "vve");
    stage_profile(WIDEST);
    stage_answer(&game, CALL_READ_CARD, PLAYLOG_OK);
    shoot("card");
    strike(&game, "e");
    type_text(&game, "Again tonight?");
    shoot("compose");
    strike(&game, "e");
    stage_answer(&game, CALL_SEND_MESSAGE, PLAYLOG_NO_PRIVILEGE);
    strike(&game, "vvv");
    shoot("card-refused");
    strike(&game, "e");
    shoot("review");
    strike(&game, "qve");
    shoot("remove-friend");
    strike(&game, "t");
    shoot("party");
    strike(&game, "e");
    shoot("party-invitation");
    strike(&game, "t");
    shoot("messages");
    strike(&game, "ve");
    shoot("message");
    strike(&game, "tt");
    stage_board();
    shoot("leaderboards");
    strike(&game, "ttt");
    shoot("settings");
    show(PLAYLOG_PAGE_PARTY_MATCHES, "");
    shoot("party-matches");
    game_close(&game);
}

static bool is_visible_after_a_frame(void)
{
    const playlog_frame *frame = NULL;
    assert_ok(playlog_guide_draw(game.client, 640, 480, &frame));
    playlog_update(game.client);
    return playlog_guide_is_visible(game.client);
}

Test(online_gallery, an_invitation_waits_for_a_drawn_frame_and_the_end_of_a_delay)
{
    open_online("invited");
    stage_account(&game, "Pell");
    stage_invitation("Ivo", "i1", "m1");
    stage_list(&game, CALL_GET_INVITATIONS);
    cr_expect_not(playlog_guide_is_visible(game.client));

    assert_ok(playlog_delay_notifications(game.client, UINT32_MAX));
    assert_ok(playlog_delay_notifications(game.client, 0));
    cr_expect_not(is_visible_after_a_frame());
    game.client->host->prompts_resume_ns -= INT64_C(120) * 1000 * 1000 * 1000;
    cr_assert(is_visible_after_a_frame());
    pass_over_toasts();
    shoot("prompt");
    game.client->host->prompt_arms_ns = 0;
    strike(&game, "DA");
    stage_answer(&game, CALL_ACCEPT_INVITATION, PLAYLOG_OK);
    cr_expect_not(is_visible_after_a_frame());
    game_close(&game);
}

Test(online_gallery, a_click_on_a_joinable_match_closes_the_guide_unless_it_is_refused)
{
    open_online("joining");
    stage_account(&game, "Pell");
    stage_people();
    show(PLAYLOG_PAGE_PARTY_MATCHES, "");
    click_at(&game, 700, 220);
    stage_answer(&game, CALL_JOIN_FRIEND, PLAYLOG_INVALID_OPERATION);
    shoot("refused");
    click_at(&game, 700, 220);
    stage_invitation("Noor", "i2", "m2");
    stage_answer(&game, CALL_JOIN_FRIEND, PLAYLOG_OK);
    cr_expect_not(playlog_guide_is_visible(game.client));
    game_close(&game);
}
