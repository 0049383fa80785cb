/* The screens that need a service, empty and full, and invitations, which need a match. */
#include "tests/engine/match.h"
#include "tests/guide/camera.h"
#include "tests/guide/fake_service.h"

#include <stdio.h>
#include <stdlib.h>

#define WIDEST "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
#define OWN "MWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
#define MINUTE (60 * PLAYLOG_TICKS_PER_SECOND)

static struct game game;

TestSuite(online_gallery, .init = camera_enter, .fini = sandbox_leave, .timeout = TIMEOUT_SECONDS);

static void open_online(const char *series)
{
    game_write("title/readme.txt", "");
    camera_open(&game, series, "en");
    fake_service(&game);
}

static void show(playlog_guide_page page, const char *keys)
{
    assert_ok(playlog_guide_close(game.client));
    pass_over_toasts();
    assert_ok(playlog_show_page(game.client, 0, page));
    strike(&game, keys);
}

static void fake_friend(const char *gamertag, uint32_t flags, playlog_presence_mode mode,
                        const char *presence)
{
    struct event row = {.type = EVENT_friend_row};
    row.friend_row = (struct friend_row_event){
        .flags = flags, .presence_mode = mode, .presence = span_of(presence)};
    fake_row(&game, gamertag, row);
}

static void fake_invitation(const char *gamertag, const char *id, const char *match)
{
    struct event row = {.type = EVENT_invitation_row};
    row.invitation_row = (struct invitation_row_event){
        .id = span_of(id), .match = span_of(match), .sent = game.now - 5 * MINUTE};
    fake_row(&game, gamertag, row);
}

static void fake_profile(const char *gamertag)
{
    struct event row = {.type = EVENT_profile_row};
    row.profile_row = (struct profile_row_event){
        .score = 1234567,
        .achievements = 4321,
        .zone = PLAYLOG_ZONE_UNDERGROUND,
        .quarter_stars = 17,
        .motto = span_of("A smooth sea never made a skilled sailor, and a long motto never fit")};
    fake_row(&game, gamertag, row);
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
    fake_answer(&game, CALL_SIGN_IN, PLAYLOG_UPDATE_REQUIRED);
    shoot("too-old");
    fake_account(&game, WIDEST);
    cr_expect_eq(game.client->session.guide->screen.pending_call.state, PENDING_CALL_NONE);
    shoot("guest");
    game_close(&game);
}

Test(online_gallery, being_signed_out)
{
    open_online("signed-out");
    for (uint32_t reason = PLAYLOG_REASON_BANNED; reason < sign_out_reason_words.count; reason++) {
        pass_over_toasts();
        struct event refusal = {.type = EVENT_sign_in_refusal,
                                .sign_in_refusal = {.was_restoring = true, .reason = reason}};
        fake_row(&game, "Pell", refusal);
        session_deliver(&game.client->session);
        shoot(sign_out_reason_words.words[reason]);
    }
    game_close(&game);
}

Test(online_gallery, with_nothing_to_list)
{
    open_online("alone");
    fake_account(&game, "Pell");
    show(PLAYLOG_PAGE_FRIENDS, "");
    shoot("unanswered");
    fake_list(&game, CALL_GET_FRIENDS);
    fake_list(&game, CALL_GET_PARTY);
    fake_list(&game, CALL_GET_MESSAGES);
    shoot("friends");
    show(PLAYLOG_PAGE_FRIENDS, "ee");
    shoot("add-friend");
    show(PLAYLOG_PAGE_MESSAGES, "ee");
    shoot("recipient");
    show(PLAYLOG_PAGE_PARTY, "");
    shoot("party");
    strike(&game, "t");
    shoot("messages");
    show(PLAYLOG_PAGE_PARTY_MATCHES, "");
    shoot("party-matches");
    show(PLAYLOG_PAGE_RECENT_PLAYERS, "");
    shoot("recent-players");
    show(PLAYLOG_PAGE_ACHIEVEMENTS, "");
    shoot("achievements-unanswered");
    fake_list(&game, CALL_GET_ACHIEVEMENTS);
    shoot("achievements");
    show(PLAYLOG_PAGE_HOME, "");
    fake_answer(&game, CALL_LIST_BOARDS, PLAYLOG_OK);
    shoot("home");
    show(PLAYLOG_PAGE_LEADERBOARDS, "e");
    fake_input(&game, (struct event){.type = EVENT_reach});
    fake_answer(&game, CALL_LIST_BOARDS, PLAYLOG_NETWORK);
    shoot("server-away");
    assert_ok(playlog_guide_close(game.client));
    assert_ok(playlog_show_friend_request(game.client, 0, "Nobody"));
    fake_answer(&game, CALL_READ_CARD, PLAYLOG_NOT_FOUND);
    shoot("friend-request");
    game_close(&game);
}

static void fake_people(void)
{
    const uint32_t online = PLAYLOG_FRIEND_ACCEPTED | PLAYLOG_FRIEND_ONLINE;
    fake_friend(WIDEST, online | PLAYLOG_FRIEND_JOINABLE, PLAYLOG_PRESENCE_NONE, WIDEST " " WIDEST);
    fake_friend("Ada", PLAYLOG_FRIEND_ACCEPTED, PLAYLOG_PRESENCE_NONE, "");
    fake_friend("Bo", online | PLAYLOG_FRIEND_BUSY, PLAYLOG_PRESENCE_LEVEL, "Level 7");
    fake_friend("Ivo", PLAYLOG_FRIEND_REQUEST_RECEIVED, PLAYLOG_PRESENCE_NONE, "");
    fake_friend("Mira", PLAYLOG_FRIEND_REQUEST_SENT, PLAYLOG_PRESENCE_NONE, "");
    fake_friend("Noor", online | PLAYLOG_FRIEND_AWAY, PLAYLOG_PRESENCE_NONE, "");
    fake_list(&game, CALL_GET_FRIENDS);
    fake_friend("Bo", online | PLAYLOG_FRIEND_LEADS_PARTY, PLAYLOG_PRESENCE_NONE, "");
    fake_friend("Noor", online | PLAYLOG_FRIEND_JOINABLE, PLAYLOG_PRESENCE_WAITING_IN_LOBBY,
                "Waiting In Lobby");
    fake_invitation("Ada", "p1", "");
    fake_list(&game, CALL_GET_PARTY);
}

static void fake_inbox(void)
{
    for (int i = 0; i < 12; i++) {
        char id[16];
        (void)snprintf(id, sizeof id, "m%d", i);
        struct event row = {.type = EVENT_message_row};
        row.message_row = (struct message_row_event){0, span_of(id), game.now - i * HOUR, i > 1};
        fake_row(&game, i % 2 ? "Ada" : WIDEST, row);
    }
    fake_list(&game, CALL_GET_MESSAGES);
}

static void fake_board(void)
{
    fake_input(&game,
               (struct event){.type = EVENT_board_row, .board_row = {.board = span_of("laps")}});
    fake_answer(&game, CALL_LIST_BOARDS, PLAYLOG_OK);
    fake_input(&game,
               (struct event){.type = EVENT_board_row, .board_row = {.total = 90, .start = 40}});
    for (uint32_t rank = 41; rank < 50; rank++) {
        struct event row = {.type = EVENT_rank_row, .rank_row = {0, rank, .rating = 900 - rank}};
        fake_row(&game, rank == 45 ? OWN : WIDEST, row);
    }
    fake_answer(&game, CALL_BROWSE_BOARD, PLAYLOG_OK);
}

Test(online_gallery, with_the_longest_names_and_lists)
{
    open_online("crowded");
    fake_account(&game, OWN);
    fake_profile(OWN);
    fake_list(&game, CALL_GET_PROFILE);
    fake_people();
    pass_over_toasts();
    fake_inbox();
    shoot("toast");
    for (int i = 0; i < 2; i++) {
        struct event row = {.type = EVENT_achievement_row};
        row.achievement_row = (struct achievement_row_event){
            span_of(i ? "far" : "first"), 10, .name = span_of(i ? "Far out" : "First light")};
        fake_input(&game, row);
    }
    fake_list(&game, CALL_GET_ACHIEVEMENTS);
    show(PLAYLOG_PAGE_HOME, "");
    fake_board();
    shoot("home");
    strike(&game, "te");
    shoot("friends");
    strike(&game, "vve");
    fake_profile(WIDEST);
    fake_answer(&game, CALL_READ_CARD, PLAYLOG_OK);
    shoot("card");
    strike(&game, "e");
    type_text(&game, "Again tonight?");
    shoot("compose");
    strike(&game, "e");
    fake_answer(&game, CALL_SEND_MESSAGE, PLAYLOG_NO_PRIVILEGE);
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
    fake_board();
    shoot("leaderboards");
    show(PLAYLOG_PAGE_SETTINGS, "");
    shoot("settings");
    show(PLAYLOG_PAGE_PARTY_MATCHES, "");
    shoot("party-matches");
    game_close(&game);
}

Test(online_gallery, toasts_of_requests_and_invitations)
{
    open_online("toast");
    fake_account(&game, "Pell");
    fake_list(&game, CALL_GET_FRIENDS);
    fake_list(&game, CALL_GET_PARTY);
    pass_over_toasts();
    fake_friend("Ivo", PLAYLOG_FRIEND_REQUEST_RECEIVED, PLAYLOG_PRESENCE_NONE, "");
    fake_list(&game, CALL_GET_FRIENDS);
    shoot("friend-request");
    pass_over_toasts();
    fake_invitation("Ada", "p1", "");
    fake_list(&game, CALL_GET_PARTY);
    shoot("party-invitation");
    pass_over_toasts();
    fake_invitation("Noor", "i1", "m1");
    fake_list(&game, CALL_GET_INVITATIONS);
    shoot("match-invitation");
    game_close(&game);
}

/* The first is of this machine. An empty name leaves its ordinal free. */
static void fake_members(const char *const *gamertags, uint32_t count)
{
    struct event head = {.type = EVENT_match_row};
    head.match_row = (struct match_row_event){.id = span_of("00112233445566778899aabbccddeeff"),
                                              .max_gamers = 31};
    fake_row(&game, gamertags[0], head);
    for (uint32_t i = 0; i < count; i++) {
        struct event row = {.type = EVENT_member_row,
                            .member_row = {0, i, i == 0, i == 0, .machine = i}};
        if (gamertags[i][0]) fake_row(&game, gamertags[i], row);
    }
}

static void fake_activity(uint32_t present, uint32_t talking)
{
    fake_input(&game, (struct event){.type = EVENT_voice_activity,
                                     .voice_activity = {0, present, talking}});
}

Test(online_gallery, voice)
{
    const char *members[] = {"Pell", "Ivo", "Wren", "Noor", "Ada", WIDEST, "Tam"};
    setenv("CNA_VOICE", "0", 1); /* Then nothing corrects who is said to be talking. */
    open_online("voice");
    fake_account(&game, "Pell");
    assert_ok(playlog_enable_voice(game.client, true));
    show(PLAYLOG_PAGE_VOICE, "e");
    shoot("alone");

    assert_ok(playlog_begin_create_match(game.client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER),
                                         NULL, NULL, NULL));
    fake_members(members, COUNT_OF(members));
    fake_answer(&game, CALL_CREATE_MATCH, PLAYLOG_OK);
    playlog_member ivo = match_member(&game, "Ivo");
    cr_expect_eq(playlog_get_voice(game.client, 0, ivo), PLAYLOG_VOICE_BLOCKED, "no list has come");
    fake_friend("Ada", 0, PLAYLOG_PRESENCE_NONE, "");
    fake_list(&game, CALL_GET_BLOCKED);
    cr_expect_eq(playlog_get_voice(game.client, 0, ivo), 0);
    assert_ok(playlog_guide_close(game.client));
    fake_activity(0x3f, 0x02);
    shoot("toast");
    show(PLAYLOG_PAGE_VOICE, "evvvve");
    shoot("match");
    cr_expect(playlog_get_voice(game.client, 0, match_member(&game, "Noor")) & PLAYLOG_VOICE_MUTED);

    /* The focus stays on its member while another leaves. */
    members[1] = "";
    fake_members(members, COUNT_OF(members));
    fake_list(&game, CALL_GET_MATCH);
    strike(&game, "evvv");
    cr_expect_eq(playlog_get_voice(game.client, 0, match_member(&game, "Noor")),
                 PLAYLOG_VOICE_PRESENT);
    shoot("scrolled");
    show(PLAYLOG_PAGE_VOICE, "AR");
    shoot("push-to-talk");
    strike(&game, "R");
    shoot("off");
    game_close(&game);
}

Test(online_gallery, voice_that_waits_for_the_server_does_not_look_like_a_block)
{
    const char *members[] = {"Pell", "Ada"};
    setenv("CNA_VOICE", "0", 1);
    open_online("voice-outage");
    fake_account(&game, "Pell");
    assert_ok(playlog_enable_voice(game.client, true));
    assert_ok(playlog_begin_create_match(game.client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER),
                                         NULL, NULL, NULL));
    fake_members(members, COUNT_OF(members));
    fake_answer(&game, CALL_CREATE_MATCH, PLAYLOG_OK);
    fake_input(&game, (struct event){.type = EVENT_reach});
    pass_over_toasts();
    show(PLAYLOG_PAGE_VOICE, "e");
    shoot("waiting");
    fake_friend("Ada", 0, PLAYLOG_PRESENCE_NONE, "");
    fake_list(&game, CALL_GET_BLOCKED);
    shoot("blocked");
    game_close(&game);
}

static void shoot_outcome(playlog_report_state state, playlog_result cause)
{
    struct event outcome = {.type = EVENT_report_outcome};
    outcome.report_outcome =
        (struct report_outcome_event){1, span_of("20270210-120000-5f0c"), state, cause};
    fake_input(&game, outcome);
    shoot(report_state_words.words[state]);
}

Test(online_gallery, a_report_on_its_way)
{
    open_online("report");
    fake_account(&game, "Pell");
    pass_over_toasts();
    assert_ok(playlog_show_report(game.client, 0, NULL));
    shoot("offer");
    strike(&game, "UA");
    shoot("description");
    /* An update would take the real outcome, and the test supplies its own. */
    host_act(game.client, (struct guide_action_event){.action = ACTION_CONFIRM});
    shoot("preparing");
    shoot_outcome(PLAYLOG_REPORT_QUEUED, PLAYLOG_OK);
    shoot_outcome(PLAYLOG_REPORT_SENT, PLAYLOG_OK);
    shoot_outcome(PLAYLOG_REPORT_SAVED, PLAYLOG_NOT_AVAILABLE);
    shoot_outcome(PLAYLOG_REPORT_FAILED, PLAYLOG_STORAGE);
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
    fake_account(&game, "Pell");
    fake_invitation("Ivo", "i1", "m1");
    fake_list(&game, CALL_GET_INVITATIONS);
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
    fake_answer(&game, CALL_ACCEPT_INVITATION, PLAYLOG_OK);
    cr_expect_not(is_visible_after_a_frame());
    game_close(&game);
}

Test(online_gallery, a_click_on_a_joinable_match_closes_the_guide_unless_it_is_refused)
{
    open_online("joining");
    fake_account(&game, "Pell");
    fake_people();
    show(PLAYLOG_PAGE_PARTY_MATCHES, "");
    click_at(&game, 700, 220);
    fake_answer(&game, CALL_JOIN_FRIEND, PLAYLOG_INVALID_OPERATION);
    shoot("refused");
    click_at(&game, 700, 220);
    fake_invitation("Noor", "i2", "m2");
    fake_answer(&game, CALL_JOIN_FRIEND, PLAYLOG_OK);
    cr_expect_not(playlog_guide_is_visible(game.client));
    game_close(&game);
}
