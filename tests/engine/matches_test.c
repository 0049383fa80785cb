#include "tests/engine/match.h"

SANDBOXED_SUITE(local_matches);

static struct game game;
static playlog_gamer ivo;

static const char *heard_after_updates(void)
{
    playlog_update(game.client);
    playlog_update(game.client);
    return game_heard(&game);
}

static void given_a_match(playlog_match_kind kind)
{
    game_start(&game);
    ivo = game_sign_in(&game, "Ivo");
    assert_ok(playlog_create_match(game.client, MATCH_OPTIONS(.kind = kind, .max_gamers = 3)));
    assert_text(heard_after_updates(), "in Ivo;joined Pell;joined Ivo;");
}

static void given_a_game(playlog_match_kind kind)
{
    given_a_match(kind);
    assert_ok(playlog_start_game(game.client));
    assert_text(heard_after_updates(), "started;");
}

static void write_points(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)user;
    if (notice->kind != PLAYLOG_NOTICE_WRITE_UNARBITRATED) return;
    playlog_rating rating = {.board = "points", .rating = 100 * (int64_t)notice->member};
    assert_ok(playlog_match_rate(client, notice->member, &rating));
    cr_assert_eq(playlog_leave_match(client), PLAYLOG_INVALID_OPERATION);
    cr_assert_eq(match_say(&game, game.gamer, 0, "late"), PLAYLOG_INVALID_OPERATION);
}

Test(local_matches, a_game_goes_from_the_lobby_and_back_and_clears_the_ready_flags)
{
    given_a_match(PLAYLOG_MATCH_LOCAL);
    assert_ok(playlog_set_ready(game.client, ivo, true));
    assert_text(match_roster(&game), "lobby;Pell host;Ivo ready;");
    assert_ok(playlog_reset_ready(game.client));
    uint64_t recorded = game_recorded(&game);
    assert_ok(playlog_reset_ready(game.client));
    cr_assert_eq(game_recorded(&game), recorded);
    assert_ok(playlog_set_ready(game.client, game.gamer, true));
    cr_assert_eq(playlog_end_game(game.client), PLAYLOG_INVALID_OPERATION);

    assert_ok(playlog_start_game(game.client));
    assert_text(match_roster(&game), "playing;Pell host ready;Ivo;");
    cr_assert_eq(playlog_start_game(game.client), PLAYLOG_INVALID_OPERATION);
    cr_assert_eq(playlog_set_ready(game.client, ivo, true), PLAYLOG_INVALID_OPERATION);
    assert_message(&game, "lobby");
    cr_assert_eq(playlog_match_rate(game.client, 1, &(playlog_rating){.board = "points"}),
                 PLAYLOG_INVALID_OPERATION);

    assert_ok(playlog_end_game(game.client));
    assert_text(heard_after_updates(), "started;ended;");
    assert_text(match_roster(&game), "lobby;Pell host;Ivo;");
    game_close(&game);
}

Test(local_matches, opening_checks_its_options_and_allows_one_match_at_a_time)
{
    game_start(&game);
    const struct {
        playlog_match_options *options;
        playlog_result result;
    } cases[] = {
        {NULL, PLAYLOG_INVALID_ARGUMENT},
        {MATCH_OPTIONS(.max_gamers = 1), PLAYLOG_OUT_OF_RANGE},
        {MATCH_OPTIONS(.max_gamers = 32), PLAYLOG_OUT_OF_RANGE},
        {MATCH_OPTIONS(.max_local_gamers = 5), PLAYLOG_OUT_OF_RANGE},
        {MATCH_OPTIONS(.max_gamers = 4, .private_slots = 4), PLAYLOG_OUT_OF_RANGE},
        {MATCH_OPTIONS(.gamers = {9}), PLAYLOG_INVALID_ARGUMENT},
        {MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED), PLAYLOG_NOT_AVAILABLE},
        {MATCH_OPTIONS(.max_gamers = 2), PLAYLOG_OK},
        {MATCH_OPTIONS(.max_gamers = 2), PLAYLOG_INVALID_OPERATION},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert_eq(playlog_create_match(game.client, cases[i].options), cases[i].result,
                     "case %zu", i);
    assert_message(&game, "playlog_leave_match");

    assert_ok(playlog_leave_match(game.client));
    cr_assert_eq(playlog_leave_match(game.client), PLAYLOG_INVALID_OPERATION);
    playlog_listings *listings = NULL;
    cr_assert_eq(
        playlog_find_matches(game.client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_LOCAL), &listings),
        PLAYLOG_INVALID_ARGUMENT);
    cr_assert_eq(playlog_join_match(game.client, NULL, NULL), PLAYLOG_NOT_AVAILABLE);
    game_close(&game);
}

Test(local_matches, a_gamer_is_added_while_there_is_a_slot_and_the_game_allows_it)
{
    given_a_game(PLAYLOG_MATCH_LOCAL);
    playlog_gamer wren = game_sign_in(&game, "Wren");
    cr_assert_eq(playlog_add_to_match(game.client, ivo), PLAYLOG_INVALID_ARGUMENT);
    cr_assert_eq(playlog_add_to_match(game.client, wren), PLAYLOG_INVALID_OPERATION);
    assert_message(&game, "allow_join_in_progress");

    assert_ok(playlog_change_match(game.client,
                                   MATCH_OPTIONS(.max_gamers = 3, .allow_join_in_progress = true)));
    assert_ok(playlog_add_to_match(game.client, wren));
    assert_text(heard_after_updates(), "in Wren;joined Wren;");
    cr_assert_eq(playlog_add_to_match(game.client, game_sign_in(&game, "Odo")),
                 PLAYLOG_INVALID_OPERATION);
    assert_message(&game, "public slot");
    cr_assert_eq(playlog_change_match(game.client, MATCH_OPTIONS(.max_gamers = 2)),
                 PLAYLOG_OUT_OF_RANGE);
    game_close(&game);
}

Test(local_matches, ratings_reach_the_board_at_the_end_and_the_last_held_wins)
{
    given_a_game(PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS);
    assert_ok(playlog_subscribe(game.client, write_points, NULL));
    playlog_column car = {.name = "Car", .type = PLAYLOG_COLUMN_STRING, .data = "red"};
    assert_ok(playlog_match_rate(game.client, 1, &(playlog_rating){"points", 0, 7, &car, 1}));
    assert_ok(playlog_match_rate(game.client, 2, &(playlog_rating){"laps", 0, 3, &car, 1}));
    cr_assert_eq(playlog_match_report(game.client, 1, &(playlog_rating){.board = "duel"}),
                 PLAYLOG_INVALID_OPERATION);
    assert_ok(playlog_flush(game.client));
    assert_text(game_board(&game, "laps"), "");

    assert_ok(playlog_end_game(game.client));
    assert_text(heard_after_updates(), "write Pell;write Ivo;skill Pell;skill Ivo;ended;");
    assert_ok(playlog_flush(game.client));
    assert_text(game_board(&game, "points"), "1 Ivo 200;2 Pell 100;");
    assert_text(game_board(&game, "laps"), "1 Ivo 3;");
    cr_assert_eq(game_count_events(EVENT_released_rating), 3);
    cr_assert_eq(playlog_match_rate(game.client, 1, &(playlog_rating){.board = "points"}),
                 PLAYLOG_INVALID_OPERATION);
    game_close(&game);
}

Test(local_matches, closing_during_a_game_asks_for_the_ratings_and_keeps_them)
{
    given_a_game(PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS);
    assert_ok(playlog_subscribe(game.client, write_points, NULL));
    game_close(&game);
    assert_text(game_heard(&game),
                "write Pell leaving;write Ivo leaving;skill Pell leaving;skill Ivo leaving;");
    game_open(&game);
    assert_text(game_board(&game, "points"), "1 Ivo 200;2 Pell 100;");
    game_close(&game);
}

Test(local_matches, a_member_who_signs_out_ends_the_match)
{
    given_a_game(PLAYLOG_MATCH_LOCAL);
    assert_ok(playlog_sign_out(game.client, ivo));
    assert_text(heard_after_updates(), "out Ivo;closed SIGNED_OUT;");
    assert_text(match_roster(&game), "ended;Pell host;Ivo;");
    cr_assert_eq(playlog_start_game(game.client), PLAYLOG_INVALID_OPERATION);
    assert_ok(playlog_leave_match(game.client));
    assert_ok(playlog_create_match(game.client, MATCH_OPTIONS(.max_gamers = 2)));
    cr_assert_eq(match_member(&game, "Pell"), 3);
    game_close(&game);
}

Test(local_matches, one_who_signs_out_during_a_game_keeps_its_ratings)
{
    given_a_game(PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS);
    assert_ok(playlog_subscribe(game.client, write_points, NULL));
    assert_ok(playlog_match_rate(game.client, 2, &(playlog_rating){.board = "laps", .rating = 3}));
    assert_ok(playlog_sign_out(game.client, ivo));
    game_await(&game, "closed SIGNED_OUT;");
    assert_ok(playlog_flush(game.client));
    assert_text(game_board(&game, "laps"), "1 Ivo 3;");
    assert_text(game_board(&game, "points"), "1 Ivo 200;2 Pell 100;");
    game_close(&game);
}

Test(local_matches, a_late_listener_hears_of_each_member_and_the_game_once)
{
    static struct game late;
    given_a_match(PLAYLOG_MATCH_LOCAL);
    assert_ok(playlog_add_to_match(game.client, game_sign_in(&game, "Wren")));
    assert_ok(playlog_start_game(game.client));
    assert_ok(playlog_subscribe(game.client, game_listen, &late));
    assert_text(game_heard(&late), "in Pell;in Ivo;joined Pell;joined Ivo;");
    assert_text(heard_after_updates(), "in Wren;joined Wren;started;");
    assert_text(game_heard(&late), "in Wren;joined Wren;started;");

    playlog_unsubscribe(game.client, game_listen, &late);
    assert_ok(playlog_subscribe(game.client, game_listen, &late));
    assert_text(game_heard(&late),
                "in Pell;in Ivo;in Wren;joined Pell;joined Ivo;joined Wren;started;");
    game_close(&game);
}

Test(local_matches, packets_arrive_at_the_next_update_and_cost_the_log_nothing)
{
    given_a_game(PLAYLOG_MATCH_LOCAL);
    uint64_t recorded = game_recorded(&game);
    assert_ok(match_say(&game, game.gamer, PLAYLOG_ALL_MEMBERS, "hello"));
    assert_ok(match_say(&game, ivo, 1, ""));
    assert_text(match_mail(&game, ivo), "");
    playlog_update(game.client);
    assert_text(match_mail(&game, game.gamer), "1 hello;2 ;");
    assert_text(match_mail(&game, ivo), "1 hello;");
    cr_assert_eq(game_recorded(&game), recorded + 1, "one event notes that there is a data tape");

    cr_assert_eq(match_say(&game, ivo, 3, "who"), PLAYLOG_NOT_FOUND);
    cr_assert_eq(playlog_send(game.client, ivo, 1, PLAYLOG_RELIABLE, "", PLAYLOG_PACKET_MAX + 1),
                 PLAYLOG_LIMIT_EXCEEDED);
    game_close(&game);
}

/* A replay queues nothing, so what it receives can only have come from the tape. */
static void flood(playlog_options options, char filling)
{
    static char large[PLAYLOG_PACKET_MAX];
    memset(large, filling, sizeof large);
    game_open_with(&game, options);
    game.gamer = game_sign_in(&game, "Pell");
    ivo = game_sign_in(&game, "Ivo");
    assert_ok(playlog_create_match(game.client, MATCH_OPTIONS(.max_gamers = 2)));
    for (int i = 0; i < 8; i++)
        assert_ok(playlog_send(game.client, ivo, 1, PLAYLOG_RELIABLE, large, sizeof large));
    cr_assert_eq(match_say(&game, ivo, PLAYLOG_ALL_MEMBERS, "more"), PLAYLOG_QUEUE_FULL);
    playlog_update(game.client);
    assert_text(match_mail(&game, ivo), "");
    playlog_packet packet;
    assert_ok(playlog_receive(game.client, game.gamer, &packet));
    cr_assert_eq(packet.size, sizeof large);
    cr_assert_eq(((const char *)packet.data)[packet.size - 1], 'a');
    assert_ok(match_say(&game, ivo, 1, "more"));
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
}

Test(local_matches, a_replay_gets_the_same_packets_and_the_same_full_queue)
{
    flood(game_options(&game), 'a');
    game_close(&game);
    game_heard(&game);
    playlog_options options = game_options(&game);
    options.replay_file = "bug";
    flood(options, 'b');
    cr_assert(playlog_is_replaying(game.client));
    assert_ok(playlog_close(game.client));
}

/* The checkpoint is between two packet calls of one update, with a notice still unheard. */
static void play_on_from_checkpoint(void)
{
    assert_text(match_mail(&game, ivo), "1 before;");
    assert_ok(match_say(&game, ivo, PLAYLOG_ALL_MEMBERS, "after"));
    assert_text(heard_after_updates(), "in Wren;");
    assert_text(match_mail(&game, game.gamer), "1 before;2 after;");
    assert_ok(playlog_begin_save_bundle(game.client, "bug", 0, PLAYLOG_FROM_CHECKPOINT, NULL, NULL,
                                        NULL));
}

Test(local_matches, a_replay_starts_at_a_checkpoint_in_the_middle_of_a_game)
{
    given_a_game(PLAYLOG_MATCH_LOCAL);
    assert_ok(match_say(&game, game.gamer, PLAYLOG_ALL_MEMBERS, "before"));
    playlog_update(game.client);
    assert_ok(match_say(&game, ivo, 2, ""));
    game_sign_in(&game, "Wren");
    assert_ok(playlog_checkpoint(game.client, NULL, 0));
    play_on_from_checkpoint();
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "bug";
    game_open_with(&game, options);
    const void *state = NULL;
    size_t size = 0;
    assert_ok(playlog_restore(game.client, &state, &size));
    cr_assert(state && size == 0);
    play_on_from_checkpoint();
    assert_ok(playlog_close(game.client));
}

static void defer(playlog_client *client, const playlog_notice *notice, void *deferrals)
{
    if (notice->kind == PLAYLOG_NOTICE_WRITE_UNARBITRATED)
        *(int *)deferrals += playlog_defer_writes(client);
}

static void given_a_game_whose_writes_are_deferred(int *deferrals)
{
    given_a_game(PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS);
    assert_ok(playlog_subscribe(game.client, defer, deferrals));
    cr_expect(!playlog_defer_writes(game.client), "nobody is being asked");
    assert_ok(playlog_finish_writes(game.client));
}

static void rate_ivo(int64_t points)
{
    playlog_rating rating = {.board = "points", .rating = points};
    assert_ok(playlog_match_rate(game.client, match_member(&game, "Ivo"), &rating));
}

Test(local_matches, a_game_stays_on_until_its_deferred_writes_are_finished)
{
    int deferrals = 0;
    given_a_game_whose_writes_are_deferred(&deferrals);
    assert_ok(playlog_end_game(game.client));
    heard_after_updates();
    assert_text(match_roster(&game), "playing;Pell host;Ivo;");
    rate_ivo(40);
    assert_ok(playlog_finish_writes(game.client));
    assert_text(heard_after_updates(), "ended;");
    cr_expect_eq(deferrals, 2);
    assert_ok(playlog_flush(game.client));
    assert_text(game_board(&game, "points"), "1 Ivo 40;");
    game_close(&game);
}

Test(local_matches, a_leave_whose_writes_are_deferred_is_made_again)
{
    int deferrals = 0;
    given_a_game_whose_writes_are_deferred(&deferrals);
    assert_ok(playlog_leave_match(game.client));
    rate_ivo(50);
    assert_ok(playlog_leave_match(game.client));
    cr_expect_eq(deferrals, 2);
    assert_result(playlog_leave_match(game.client), PLAYLOG_INVALID_OPERATION);
    assert_ok(playlog_flush(game.client));
    assert_text(game_board(&game, "points"), "1 Ivo 50;");
    game_close(&game);
}

Test(local_matches, a_close_waits_for_no_deferred_write)
{
    int deferrals = 0;
    given_a_game_whose_writes_are_deferred(&deferrals);
    rate_ivo(60);
    game_close(&game);
    cr_expect_eq(deferrals, 0);
    cr_expect_eq(game_count_events(EVENT_released_rating), 1);
}

Test(local_matches, a_member_can_be_read_after_its_match)
{
    given_a_match(PLAYLOG_MATCH_LOCAL);
    playlog_member member = match_member(&game, "Ivo");
    assert_ok(playlog_leave_match(game.client));
    playlog_member_info *info = NULL;
    assert_result(playlog_get_member(game.client, member + 1, &info), PLAYLOG_INVALID_ARGUMENT);
    assert_ok(playlog_get_member(game.client, member, &info));
    assert_text(info->gamertag, "Ivo");
    cr_expect(info->ordinal == 1 && info->gamer == ivo && !info->is_guest);
    playlog_free(info);
    game_close(&game);
}
