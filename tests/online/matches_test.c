#include "engine/client/client.h"
#include "engine/session/match/match.h"
#include "tests/engine/match.h"
#include "tests/online/player.h"
#include "tests/online/probe.h"

#include <unistd.h>

ONLINE_SUITE(online_matches);

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};
static struct game *const host = &pell.game;
static struct game *const guest = &ivo.game;

static void update_both(int tries, const char *awaited)
{
    if (tries == 20000)
        cr_assert_fail("never %s; heard \"%s\" and \"%s\"", awaited, host->heard, guest->heard);
    if (host->client) playlog_update(host->client);
    if (guest->client) playlog_update(guest->client);
    usleep(1000);
}

#define await_that(condition)                  \
    for (int tries = 0; !(condition); tries++) \
    update_both(tries, #condition)

static void await_heard(struct game *game, const char *part)
{
    await_that(strstr(game->heard, part));
}

static void await_roster(struct game *game, const char *roster)
{
    await_that(strcmp(match_roster(game), roster) == 0);
}

static void forget_heard(void)
{
    game_heard(host);
    game_heard(guest);
}

static void given_a_host(const playlog_match_options *options)
{
    player_start(&pell, "Pell");
    player_start(&ivo, "Ivo");
    assert_ok(playlog_create_match(host->client, options));
}

static playlog_result join_first_found(const playlog_match_options *options)
{
    playlog_listings *found = NULL;
    assert_ok(playlog_find_matches(guest->client, options, &found));
    playlog_result result = PLAYLOG_NOT_FOUND;
    if (found->count > 0) {
        assert_text(found->items[0]->host_gamertag, "Pell");
        result = playlog_join_match(guest->client, found->items[0]->id, options);
    }
    playlog_free(found);
    return result;
}

static void given_a_match(const playlog_match_options *options)
{
    given_a_host(options);
    assert_ok(join_first_found(options));
    await_heard(host, "joined Ivo;");
    forget_heard();
}

static void start_game(void)
{
    assert_ok(playlog_start_game(host->client));
    await_heard(host, "started;");
    await_heard(guest, "started;");
    forget_heard();
}

static void close_both(void)
{
    player_close(&pell);
    player_close(&ivo);
}

static void accept_invitation(void)
{
    assert_ok(playlog_invite(host->client, host->gamer, "Ivo"));
    await_heard(guest, "invitations of Ivo;");
    playlog_invitations *invitations = NULL;
    assert_ok(playlog_get_invitations(guest->client, guest->gamer, &invitations));
    cr_assert_eq(invitations->count, 1);
    assert_text(invitations->items[0]->sender, "Pell");
    playlog_unsubscribe(guest->client, game_listen, guest);
    assert_ok(
        playlog_answer_invitation(guest->client, guest->gamer, invitations->items[0]->id, true));
    playlog_free(invitations);
    game_heard(guest);
    assert_ok(playlog_subscribe(guest->client, game_listen, guest));
    assert_text(game_heard(guest), "in Ivo;invited Ivo by Pell;");
}

static void write_results(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)user;
    bool is_pell = strcmp(notice->gamertag, "Pell") == 0;
    playlog_rating lap = {.board = "lap", .rating = is_pell ? 61 : 64};
    playlog_rating duel = {.board = "duel", .rating = is_pell ? 3 : 1};
    if (notice->kind == PLAYLOG_NOTICE_WRITE_UNARBITRATED)
        assert_ok(playlog_match_rate(client, notice->member, &lap));
    if (notice->kind == PLAYLOG_NOTICE_WRITE_ARBITRATED)
        assert_ok(playlog_match_report(client, notice->member, &duel));
}

static void given_writers(void)
{
    admin_fed("{'key':'duel','mode':0,'ascending':false,'aggregation':'latest','arbitrated':true,"
              "'columns':{}}",
              "leaderboard", GAME);
    assert_ok(playlog_subscribe(host->client, write_results, NULL));
    assert_ok(playlog_subscribe(guest->client, write_results, NULL));
}

Test(online_matches, an_invited_gamer_plays_a_ranked_game_and_both_reach_the_boards)
{
    given_a_host(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED, .max_gamers = 2, .private_slots = 1));
    cr_assert_eq(join_first_found(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED)), PLAYLOG_NOT_FOUND);
    cr_assert_eq(playlog_join_match(guest->client, NULL, NULL), PLAYLOG_INVALID_OPERATION);
    accept_invitation();
    assert_ok(playlog_join_match(guest->client, NULL, NULL));
    given_writers();
    assert_ok(playlog_set_ready(guest->client, guest->gamer, true));
    await_roster(host, "lobby;Pell host;Ivo ready private;");
    cr_assert_eq(playlog_start_game(guest->client), PLAYLOG_INVALID_OPERATION);
    start_game();

    assert_ok(match_say(host, host->gamer, PLAYLOG_ALL_MEMBERS, "3-1"));
    assert_ok(playlog_end_game(host->client));
    await_heard(guest, "write Ivo;report Pell;report Ivo;skill Pell;skill Ivo;");
    assert_text(match_mail(guest, guest->gamer), "1 3-1;");
    await_heard(host, "reported;");
    await_heard(guest, "reported;");
    await_roster(host, "lobby;Pell host;Ivo private;");
    player_settle(&pell);
    player_settle(&ivo);
    assert_text(game_board(guest, "duel"), "1 Pell 3;2 Ivo 1;");
    assert_text(game_board(host, "lap"), "1 Pell 61;2 Ivo 64;");
    cr_assert_eq(recent_player_count(&host->client->session), 1);
    cr_assert(span_equal(recent_player(&host->client->session, 0), span_of("Ivo")));
    close_both();
}

Test(online_matches, one_who_leaves_a_ranked_game_is_still_reported)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_RANKED));
    given_writers();
    start_game();
    assert_ok(playlog_leave_match(guest->client));
    assert_text(game_heard(guest), "write Ivo leaving;report Ivo leaving;skill Ivo leaving;");
    await_heard(host, "report Ivo leaving;skill Ivo leaving;left Ivo;");
    await_heard(guest, "reported;");

    /* The report is made while the server is away, and filed when it is back. */
    server_stop();
    assert_ok(playlog_leave_match(host->client));
    await_heard(host, "connection NETWORK;");
    server_come_back();
    await_heard(host, "reported;");
    assert_text(game_board(host, "duel"), "1 Pell 3;2 Ivo 1;");
    close_both();
}

Test(online_matches, settings_and_ready_flags_reach_the_other_machine)
{
    given_a_host(
        MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .properties_set = 2, .properties = {0, -7}));
    assert_ok(playlog_set_ready(host->client, host->gamer, true));
    cr_assert_eq(join_first_found(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .properties_set = 2)),
                 PLAYLOG_NOT_FOUND);
    assert_ok(join_first_found(
        MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .properties_set = 2, .properties = {5, -7})));
    assert_ok(playlog_set_ready(guest->client, guest->gamer, true));
    await_roster(guest, "lobby;Pell host ready;Ivo ready;");
    await_roster(host, "lobby;Pell host ready;Ivo ready;");
    assert_ok(playlog_reset_ready(host->client));
    await_roster(guest, "lobby;Pell host;Ivo;");

    assert_ok(playlog_change_match(host->client, MATCH_OPTIONS(.max_gamers = 5)));
    await_that(session_match(&guest->client->session)->settings.max_gamers == 5);
    assert_text(match_roster(host), "lobby;Pell host;Ivo;");

    add_account("Wren");
    playlog_gamer wren = 0;
    assert_ok(
        playlog_sign_in_account(guest->client, PLAYLOG_ANY_PLAYER, "Wren", PLAYER_PASSWORD, &wren));
    assert_ok(playlog_add_to_match(guest->client, wren));
    await_heard(guest, "joined Wren;");
    assert_ok(match_say(guest, wren, match_member(guest, "Pell"), "hello"));
    await_that(match_mail(host, host->gamer)[0]);
    assert_text(host->text, "3 hello;");
    close_both();
}

Test(online_matches, an_ejected_gamer_is_told_and_may_join_again_until_the_host_leaves)
{
    playlog_match_options *options = MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER);
    given_a_match(options);
    assert_ok(playlog_eject(host->client, match_member(host, "Ivo")));
    await_heard(host, "left Ivo;");
    await_heard(guest, "closed REMOVED_BY_HOST;");
    assert_ok(playlog_leave_match(guest->client));
    assert_ok(join_first_found(options));
    await_heard(host, "joined Ivo;");

    player_close(&pell);
    await_heard(guest, "closed NOT_FOUND;");
    assert_text(match_roster(guest), "ended;Pell host;Ivo;");
    player_close(&ivo);
}

Test(online_matches, with_migration_the_match_outlives_its_host)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER, .allow_host_migration = true));
    start_game();
    assert_ok(playlog_sign_out(host->client, host->gamer));
    await_heard(host, "closed SIGNED_OUT;");
    await_heard(guest, "left Pell;host Ivo;");
    assert_ok(playlog_end_game(guest->client));
    await_heard(guest, "write Ivo;skill Ivo;ended;");
    close_both();
}

Test(online_matches, reliable_packets_cross_a_restart_of_the_server_once_and_in_order)
{
    enum {
        PACKETS = 40
    };
    static unsigned char data[PLAYLOG_PACKET_MAX];
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER));
    playlog_member to = match_member(host, "Ivo");
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (unsigned char)(i % 251);
    for (int i = 0; i < PACKETS; i++)
        assert_ok(playlog_send(host->client, host->gamer, to, PLAYLOG_RELIABLE, data + i % 20,
                               i == 20 ? sizeof data : 9000));
    for (int i = 0; i < PACKETS; i++) {
        playlog_packet packet;
        await_that(playlog_receive(guest->client, guest->gamer, &packet) == PLAYLOG_OK &&
                   packet.sender);
        cr_assert_eq(packet.size, i == 20 ? sizeof data : 9000);
        cr_assert_eq(memcmp(packet.data, data + i % 20, packet.size), 0, "packet %d", i);
        if (i != 10) continue;
        server_kill();
        server_come_back();
    }
    assert_ok(playlog_send(host->client, host->gamer, to, PLAYLOG_UNRELIABLE, "last", 4));
    await_that(match_mail(guest, guest->gamer)[0]);
    assert_text(guest->text, "1 last;");
    close_both();
}

/* The same calls in play and in its replay. There is a host only in the first. */
static void play_as_guest(void)
{
    playlog_update(guest->client); /* Until then every game is a trial. */
    assert_ok(playlog_sign_in_account(guest->client, PLAYLOG_ANY_PLAYER, "Ivo", PLAYER_PASSWORD,
                                      &guest->gamer));
    assert_ok(join_first_found(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)));
    if (host->client) {
        game_await(host, "joined Ivo;");
        assert_ok(playlog_start_game(host->client));
        assert_ok(match_say(host, host->gamer, PLAYLOG_ALL_MEMBERS, "go"));
    }
    await_heard(guest, "started;");
    await_that(match_mail(guest, guest->gamer)[0]);
    assert_text(guest->text, "1 go;");
    assert_ok(playlog_save_bundle(guest->client, "bug", 0));
}

Test(online_matches, a_game_replays_its_match_with_the_server_stopped)
{
    player_start(&pell, "Pell");
    assert_ok(playlog_create_match(host->client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER)));
    player_open(&ivo);
    play_as_guest();
    close_both();
    server_stop();

    forget_heard();
    playlog_options options = game_options(guest);
    options.replay_file = "bug";
    game_open_with(guest, options);
    play_as_guest();
    assert_ok(playlog_close(guest->client));
}

Test(online_matches, polls_and_packets_add_nothing_to_the_log)
{
    given_a_match(MATCH_OPTIONS(.kind = PLAYLOG_MATCH_PLAYER));
    start_game();
    player_settle(&pell);
    uint64_t recorded = game_recorded(host);
    for (int round = 0; round < 20; round++) {
        assert_ok(match_say(guest, guest->gamer, match_member(guest, "Pell"), "tick"));
        await_that(match_mail(host, host->gamer)[0]);
        uint64_t asked = touch_match_now(host->client);
        await_that(touch_match_now(host->client) > asked);
    }
    cr_assert_eq(game_recorded(host), recorded);
    close_both();
}
