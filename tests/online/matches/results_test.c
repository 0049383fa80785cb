/* From the end of a game to the boards. */
#include "engine/client/client.h"
#include "engine/session/match/match.h"
#include "tests/online/matches/company.h"
#include "tests/online/matches/meddling.h"
#include "tests/online/support/probe.h"

static void enter(void)
{
    online_enter();
    game_write(GAME_BOARDS, "[{'key':'duel','arbitrated':true}]");
    admin("provision", GAME, "title");
}

SERVICE_SUITE_FROM(match_results, enter);

#define RANKED MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED)

static const char *plain_board = "lap";
static const char *arbitrated_board = "duel";

static void write_results(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)user;
    int64_t letter = notice->gamertag[0] - 'A';
    playlog_rating lap = {.board = plain_board, .rating = 100 - letter};
    playlog_rating duel = {.board = arbitrated_board, .rating = letter};
    if (notice->kind == PLAYLOG_NOTICE_WRITE_UNARBITRATED)
        assert_ok(playlog_match_rate(client, notice->member, &lap));
    if (notice->kind == PLAYLOG_NOTICE_WRITE_ARBITRATED)
        assert_ok(playlog_match_report(client, notice->member, &duel));
}

static void start_with_writers(void)
{
    struct game *const games[] = {host, guest, third};
    for (size_t i = 0; i < COUNT_OF(games) && games[i]->client; i++)
        assert_ok(playlog_subscribe(games[i]->client, write_results, NULL));
    start_game();
}

static void given_a_ranked_game(void)
{
    given_a_match(RANKED);
    start_with_writers();
}

static void await_board(struct game *reader, const char *board, const char *rows)
{
    for (int tries = 0; strcmp(game_board(reader, board), rows) != 0; tries++)
        update_company(tries, rows);
}

/* It takes over a second to get through the relay. */
static void send_a_large_packet(void)
{
    static const char large[PLAYLOG_PACKET_MAX];
    assert_ok(playlog_send(host->client, host->gamer, match_member(host, "Ivo"), PLAYLOG_RELIABLE,
                           large, sizeof large));
}

Test(match_results, a_ranked_game_reaches_both_kinds_of_board)
{
    given_a_ranked_game();
    cr_assert_eq(playlog_rate(host->client, host->gamer, &(playlog_rating){.board = "duel"}),
                 PLAYLOG_NO_PRIVILEGE);
    assert_ok(playlog_end_game(host->client));
    await_heard(guest, "write Ivo;report Pell;report Ivo;skill Pell;skill Ivo;");
    await_heard(host, "reported;");
    await_heard(guest, "reported;");
    await_roster(host, "lobby;Pell host;Ivo;");
    assert_text(game_board(guest, "duel"), "1 Pell 15;2 Ivo 8;");
    await_board(host, "lap", "1 Pell 85;2 Ivo 92;");
    close_company();
}

Test(match_results, the_keys_of_its_boards_need_not_be_identifiers)
{
    plain_board = "Best Lap";
    arbitrated_board = "Duel, ranked";
    game_write(
        GAME_BOARDS,
        "[{'key':'Best Lap','direction':'ascending'},{'key':'Duel, ranked','arbitrated':true}]");
    admin("provision", GAME, "title");
    given_a_ranked_game();
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "reported;");
    await_heard(guest, "reported;");
    assert_text(game_board(guest, arbitrated_board), "1 Pell 15;2 Ivo 8;");
    await_board(host, plain_board, "1 Pell 85;2 Ivo 92;");
    close_company();
}

Test(match_results, two_machines_outvote_a_third)
{
    given_three_machines(RANKED);
    assert_ok(playlog_subscribe(host->client, write_results, NULL));
    assert_ok(playlog_subscribe(guest->client, write_results, NULL));
    start_game();
    playlog_rating boast = {.board = "duel", .rating = 999};
    assert_ok(playlog_match_report(third->client, match_member(third, "Wren"), &boast));
    assert_ok(playlog_end_game(host->client));
    await_board(host, "duel", "1 Wren 22;2 Pell 15;3 Ivo 8;");
    close_company();
}

Test(match_results, a_report_outlasts_an_outage_and_the_close_of_its_game)
{
    given_a_ranked_game();
    assert_ok(playlog_leave_match(guest->client));
    assert_text(game_heard(guest), "write Ivo leaving;report Ivo leaving;skill Ivo leaving;");
    await_heard(host, "report Ivo leaving;skill Ivo leaving;left Ivo;");
    await_heard(guest, "reported;");

    server_stop();
    assert_ok(playlog_leave_match(host->client));
    assert_ok(playlog_flush(host->client));
    playlog_outbox *outbox = NULL;
    assert_ok(playlog_get_outbox(host->client, host->gamer, &outbox));
    cr_assert(outbox->count == 2 && outbox->items[0]->is_report && !outbox->items[1]->is_report);
    playlog_free(outbox);
    player_close(&company.pell);

    server_come_back();
    pass_seconds(600);
    player_open(&company.pell);
    await_heard(host, "reported;");
    assert_text(game_board(host, "duel"), "1 Pell 15;2 Ivo 8;");
    close_company();
}

Test(match_results, one_who_signs_out_during_a_game_has_its_results_sent_at_the_next_sign_in)
{
    given_a_ranked_game();
    playlog_rating points = {.board = "points", .rating = 7};
    assert_ok(playlog_match_rate(guest->client, match_member(guest, "Ivo"), &points));
    assert_ok(playlog_sign_out(guest->client, guest->gamer));
    await_heard(guest, "write Ivo leaving;report Ivo leaving;skill Ivo leaving;");
    await_heard(guest, "closed SIGNED_OUT;");
    cr_assert_null(strstr(guest->heard, "problem"), "%s", guest->problem.message);
    cr_assert_eq(playlog_rate(guest->client, guest->gamer, &points), PLAYLOG_SIGNED_OUT);
    await_heard(host, "left Ivo;");
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "reported;");
    player_close(&company.ivo);

    player_start(&company.ivo, "Ivo");
    await_board(host, "points", "1 Ivo 7;");
    await_board(host, "lap", "1 Pell 85;2 Ivo 92;");
    assert_text(game_board(host, "duel"), "1 Pell 15;2 Ivo 8;");
    close_company();
}

Test(match_results, a_refused_report_is_told_and_holds_up_nothing)
{
    given_a_ranked_game();
    playlog_rating stray = {.board = "points"};
    assert_ok(playlog_match_report(host->client, match_member(host, "Ivo"), &stray));
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "reported NO_PRIVILEGE;");
    await_board(host, "lap", "1 Pell 85;2 Ivo 92;");
    close_company();
}

Test(match_results, a_report_takes_no_row_that_its_request_could_not_carry)
{
    given_a_match(RANKED);
    start_game();
    static char story[257];
    memset(story, 'x', sizeof story - 1);
    playlog_column columns[] = {{.name = "a", .type = PLAYLOG_COLUMN_STRING, .data = story},
                                {.name = "b", .type = PLAYLOG_COLUMN_STRING, .data = story}};
    playlog_rating rating = {"duel", .columns = columns, .column_count = COUNT_OF(columns)};
    playlog_member pell = match_member(host, "Pell");
    while (playlog_match_report(host->client, pell, &rating) == PLAYLOG_OK)
        rating.mode++;
    assert_message(host, "60,000 bytes");
    rating.mode = 0;
    assert_ok(playlog_match_report(host->client, pell, &rating));
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "reported;");
    close_company();
}

static void take_last_packet(playlog_client *client, const playlog_notice *notice, void *size)
{
    playlog_packet packet;
    if (notice->kind != PLAYLOG_NOTICE_WRITE_UNARBITRATED) return;
    assert_ok(playlog_receive(client, notice->gamer, &packet));
    *(size_t *)size = packet.size;
}

Test(match_results, the_hosts_last_packet_comes_before_the_writes_though_the_directory_is_quicker)
{
    static size_t last_size;
    given_a_ranked_game();
    assert_ok(playlog_subscribe(guest->client, take_last_packet, &last_size));
    send_a_large_packet();
    assert_ok(playlog_end_game(host->client));
    await_heard(host, "ended;");
    read_directory(guest);
    await_heard(guest, "ended;");
    cr_assert_eq(last_size, PLAYLOG_PACKET_MAX);
    close_company();
}

Test(match_results, an_end_and_a_start_between_two_reads_of_the_directory_are_both_told)
{
    given_a_ranked_game();
    send_a_large_packet();
    assert_ok(playlog_end_game(host->client));
    game_await(host, "ended;");
    assert_ok(playlog_start_game(host->client));
    game_await(host, "started;");
    read_directory(guest);
    await_heard(guest, "started;");
    await_board(guest, "duel", "1 Pell 15;2 Ivo 8;");
    close_company();
}

Test(match_results, one_who_left_the_lobby_just_before_the_start_is_in_no_report)
{
    given_three_machines(RANKED);
    crash(third);
    assert_ok(playlog_subscribe(guest->client, write_results, NULL));
    assert_ok(playlog_eject(host->client, match_member(host, "Wren")));
    assert_ok(playlog_start_game(host->client));
    game_await(host, "started;");
    await_heard(guest, "left Wren;started;");
    assert_ok(playlog_end_game(host->client));
    await_heard(guest, "reported;");
    close_company();
}

Test(match_results, one_who_joins_before_this_machine_has_heard_of_the_end_is_in_no_report)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED, .allow_host_migration = true));
    start_with_writers();
    send_a_large_packet();
    assert_ok(playlog_end_game(host->client));
    game_await(host, "ended;");
    add_account("Wren");
    player_start(&company.wren, "Wren");
    assert_ok(join_first_found(third, RANKED));
    player_close(&company.pell);
    await_heard(guest, "joined Wren;");
    await_heard(guest, "reported;");
    cr_assert_null(strstr(guest->heard, "report Wren"));
    close_company();
}

static void take_in_the_end(void)
{
    assert_ok(playlog_end_game(host->client));
    while (!session_match(&guest->client->session)->awaits_writes) {
        playlog_update(host->client);
        take_in_silently(guest);
    }
}

Test(match_results, a_host_who_ends_the_game_and_goes_at_once_is_still_reported)
{
    given_a_ranked_game();
    take_in_the_end();
    player_close(&company.pell);
    while (session_online_match(&guest->client->session).size > 0)
        take_in_silently(guest);
    await_heard(guest, "write Ivo;report Pell;report Ivo;skill Pell;skill Ivo;");
    await_heard(guest, "ended;closed NOT_FOUND;");
    close_company();
}

Test(match_results, one_who_leaves_just_after_the_end_is_still_reported)
{
    given_three_machines(RANKED);
    start_with_writers();
    take_in_the_end();
    player_close(&company.wren);
    while (count_bits(match_member_sets(&guest->client->session).all) == 3)
        take_in_silently(guest);
    await_heard(guest, "report Wren leaving;skill Wren leaving;write Ivo;");
    await_heard(guest, "reported;");
    close_company();
}
