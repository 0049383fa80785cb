#include "tests/cluster/checker/games.h"

#include "tests/cluster/checker/ledger.h"
#include "tests/cluster/checker/machines.h"

#include <inttypes.h>
#include <playlog/playlog.h>
#include <stdio.h>

enum {
    FRAME_MS = 40,
    FRAMES_A_PACKET = 3,
    FRAMES_A_RATING = 15,
    FRAMES_A_RUN = 75,
};

struct numbered_packet {
    int64_t number;
    int64_t sent_ns;
};

struct played_game {
    int account;
    struct short_text endpoint;
    playlog_client *client;
    playlog_gamer gamer;
    int64_t rated;
    int64_t completed; /* Ratings complete in the order in which they were made. */

    bool has_match;
    playlog_member opponent;
    int64_t sent;
    int64_t received;
    _Atomic int64_t heard_ns; /* The last packet that it has received was sent then. */
};

static struct played_game games[] = {
    {.account = ACCOUNT_HOST}, {.account = ACCOUNT_GUEST}, {.account = ACCOUNT_RESTARTER}};
static atomic_bool must_stop;
static atomic_uint running;
static atomic_uint packets;
static atomic_uint lost_matches;
static atomic_uint restarts;

static void must(const struct played_game *game, playlog_result result, const char *action)
{
    if (result != PLAYLOG_OK)
        violation("%s cannot %s: %s", account_name(game->account), action,
                  playlog_last_error(game->client)->message);
}

static void take_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    const struct played_game *game = user;
    if (notice->kind == PLAYLOG_NOTICE_SIGNED_OUT || notice->kind == PLAYLOG_NOTICE_SIGN_IN_REFUSED)
        violation("%s is signed out: %s", account_name(game->account), notice->message);
}

static void open_game(struct played_game *game)
{
    playlog_configuration configuration = {sizeof configuration, game->endpoint.text, TITLE,
                                           .ca_bundle = CERTIFICATE};
    playlog_options options = PLAYLOG_OPTIONS(TITLE);
    options.store_directory = account_name(game->account);
    options.title_directory = ".";
    options.configuration = &configuration;
    playlog_error error;
    if (playlog_open(&options, &game->client, &error) != PLAYLOG_OK) violation("%s", error.message);
    must(game, playlog_subscribe(game->client, take_notice, game), "subscribe");
    playlog_update(game->client);
}

static bool signs_in(struct played_game *game)
{
    const char *name = account_name(game->account);
    return playlog_sign_in_account(game->client, 0, name, PASSWORD, &game->gamer) == PLAYLOG_OK;
}

static bool is_restored(struct played_game *game)
{
    playlog_update(game->client);
    game->gamer = playlog_player_gamer(game->client, 0);
    return game->gamer != 0;
}

static void restart(struct played_game *game)
{
    must(game, playlog_flush(game->client), "save");
    if (playlog_close(game->client) != PLAYLOG_OK) violation("a game cannot close");
    game->completed = game->rated;
    open_game(game);
    AWAIT(is_restored(game), "%s is not signed in again", account_name(game->account));
    restarts++;
}

static void take_rating(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    struct played_game *game = user;
    must(game, completion->result, "rate");
    game->completed++;
    if (!completion->queued) ledger_acknowledge(game->account, game->completed);
}

static void rate(struct played_game *game)
{
    playlog_rating point = {.board = BOARD, .rating = 1};
    game->rated = ledger_send(game->account);
    must(game, playlog_begin_rate(game->client, game->gamer, &point, take_rating, game, NULL),
         "rate");
}

static void enter_match(struct played_game *game)
{
    playlog_match_options options = {
        .size = sizeof options, .kind = PLAYLOG_MATCH_PLAYER, .max_gamers = 2};
    playlog_listings *found = NULL;
    if (game->account == ACCOUNT_HOST)
        game->has_match = playlog_create_match(game->client, &options) == PLAYLOG_OK;
    else if (playlog_find_matches(game->client, &options, &found) == PLAYLOG_OK && found->count > 0)
        game->has_match =
            playlog_join_match(game->client, found->items[0]->id, &options) == PLAYLOG_OK;
    playlog_free(found);
    game->opponent = 0;
    game->sent = game->received = 0;
}

/* Notes the opponent when one joins. Returns false once the match has ended, or they have left. */
static bool match_goes_on(struct played_game *game)
{
    playlog_match *match = NULL;
    must(game, playlog_get_match(game->client, &match), "read its match");
    playlog_member other = 0;
    for (uint32_t i = 0; i < match->count; i++) {
        if (!match->members[i]->gamer) other = match->members[i]->member;
    }
    if (!game->opponent) game->opponent = other;
    bool goes_on = match->state != PLAYLOG_MATCH_ENDED && other == game->opponent;
    playlog_free(match);
    return goes_on;
}

static void receive_packets(struct played_game *game)
{
    for (;;) {
        playlog_packet packet;
        must(game, playlog_receive(game->client, game->gamer, &packet), "receive");
        if (!packet.sender) return;
        struct numbered_packet content = {0};
        if (packet.size == sizeof content) memcpy(&content, packet.data, sizeof content);
        if (content.number != ++game->received)
            violation("%s gets packet %" PRId64 " in place of %" PRId64,
                      account_name(game->account), content.number, game->received);
        game->heard_ns = content.sent_ns;
        packets++;
    }
}

static void play_match(struct played_game *game, uint32_t frame)
{
    if (!game->has_match) {
        if (frame % FRAMES_A_RATING == 0) enter_match(game);
    } else if (!match_goes_on(game)) {
        trace("%s has lost its match", account_name(game->account));
        lost_matches++;
        must(game, playlog_leave_match(game->client), "leave its match");
        game->has_match = false;
    } else if (game->opponent && frame % FRAMES_A_PACKET == 0) {
        struct numbered_packet packet = {++game->sent, clock_steady_ns()};
        must(game,
             playlog_send(game->client, game->gamer, game->opponent, PLAYLOG_RELIABLE, &packet,
                          sizeof packet),
             "send");
        receive_packets(game);
    }
}

static bool has_sent_all(const struct played_game *game)
{
    playlog_update(game->client);
    playlog_outbox *outbox = NULL;
    must(game, playlog_get_outbox(game->client, game->gamer, &outbox), "read its outbox");
    bool is_empty = outbox->count == 0;
    playlog_free(outbox);
    return is_empty && game->completed == game->rated;
}

static void *run_game(void *argument)
{
    struct played_game *game = argument;
    const char *name = account_name(game->account);
    for (uint32_t frame = 0; !must_stop; frame++) {
        playlog_update(game->client);
        if (game->account != ACCOUNT_RESTARTER)
            play_match(game, frame);
        else if (frame % FRAMES_A_RUN == FRAMES_A_RUN - 1)
            restart(game);
        if (frame % FRAMES_A_RATING == 0) rate(game);
        pause_ms(FRAME_MS);
    }
    while (!has_sent_all(game))
        pause_ms(FRAME_MS);
    if (playlog_close(game->client) != PLAYLOG_OK) violation("the game of %s cannot close", name);
    running--;
    return NULL;
}

/* Sign-ins are stored by endpoint, so each game has a port of its own on the balancer. */
void games_start(void)
{
    for (struct played_game *game = games; game < games + COUNT_OF(games); game++) {
        game->endpoint = text_of("https://127.0.0.1:%u/cna/v1", machines_add_balancer());
        open_game(game);
        AWAIT(signs_in(game), "%s cannot sign in: %s", account_name(game->account),
              playlog_last_error(game->client)->message);
        running++;
        start_thread(run_game, game);
    }
}

void games_stop(void)
{
    must_stop = true;
    AWAIT(running == 0, "a game does not empty its outbox");
}

bool games_have_played_since(int64_t time_ns)
{
    return games[0].heard_ns > time_ns && games[1].heard_ns > time_ns;
}

uint32_t games_lost_matches(void)
{
    return lost_matches;
}

void games_summarize(void)
{
    printf("%u restarts of a game, which stayed signed in; %u packets, each once and in order\n",
           restarts, packets);
}
