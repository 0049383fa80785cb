#include "tests/online/support/player.h"

#include "engine/client/client.h"
#include "engine/history/walk.h"
#include "io/compress.h"
#include "io/log/files/bundle.h"
#include "tests/history/store.h"
#include "tests/online/support/probe.h"

#include <stdlib.h>
#include <unistd.h>

static playlog_error error;

void add_account(const char *gamertag)
{
    admin_fed(PLAYER_PASSWORD "\n", "user", gamertag, gamertag);
}

void online_enter(void)
{
    service_enter();
    setenv("CNA_GAMER_SERVICES_KEYRING", "0", 1);
    game_write(GAME_CATALOG,
               "[{'key':'first','name':'First','description':'d','howToEarn':'h','score':5},"
               "{'key':'second','name':'Second','description':'d','howToEarn':'h','score':10},"
               "{'key':'miles','name':'Miles','description':'d','howToEarn':'h','score':20,'stat':'"
               "miles','threshold':100}]");
    game_write(
        GAME_BOARDS,
        "[{'key':'lap','keep':'best','direction':'ascending'},{'key':'points','keep':'sum'}]");
    admin("provision", GAME, "title");
    add_account("Pell");
    add_account("Ivo");
    server_start(NULL);
}

void server_come_back(void)
{
    server_start_with("--port", text("%u", server.port));
}

const char *player_store(const struct player *player)
{
    return text("%s/store", player->machine);
}

playlog_options player_options(struct player *player)
{
    static playlog_configuration configuration;
    configuration = (playlog_configuration){
        .size = sizeof configuration,
        .endpoint = text("https://localhost:%u/cna/v1", server.port),
        .game_id = GAME,
        .ca_bundle = text("%s/" CERTIFICATE, sandbox_path()),
    };
    setenv("HOME", text("%s/%s", sandbox_path(), player->machine), 1);
    setenv("XDG_DATA_HOME", text("%s/%s/data", sandbox_path(), player->machine), 1);
    playlog_options options = game_options(&player->game);
    options.store_directory = player_store(player);
    options.configuration = &configuration;
    return options;
}

void player_open(struct player *player)
{
    game_open_with(&player->game, player_options(player));
}

void player_settle(struct player *player)
{
    enum {
        TRIES_MAX = 60000
    };
    playlog_client *client = player->game.client;
    int tries = 0;
    do {
        playlog_update(client);
        cr_assert_lt(++tries, TRIES_MAX);
    } while (!is_settled(client) && usleep(1000) == 0);
    assert_ok(playlog_flush(client));
}

uint32_t game_queued(const struct game *game, playlog_gamer gamer)
{
    playlog_outbox *outbox = NULL;
    assert_ok(playlog_get_outbox(game->client, gamer, &outbox));
    uint32_t count = outbox->count;
    playlog_free(outbox);
    return count;
}

void player_empty_outbox(struct player *player)
{
    for (int tries = 0; game_queued(&player->game, player->game.gamer) > 0; tries++) {
        cr_assert_lt(tries, 120000);
        playlog_update(player->game.client);
        usleep(1000);
    }
    player_settle(player);
}

void player_start(struct player *player, const char *gamertag)
{
    struct game *game = &player->game;
    player_open(player);
    playlog_result result = playlog_sign_in_account(game->client, PLAYLOG_ANY_PLAYER, gamertag,
                                                    PLAYER_PASSWORD, &game->gamer);
    cr_assert_eq(result, PLAYLOG_OK, "%s", playlog_last_error(game->client)->message);
    player_settle(player);
    game_heard(game);
}

void player_close(struct player *player)
{
    struct hex session = player->game.client->session_text;
    assert_ok(playlog_close(player->game.client));
    player->game.client = NULL;
    struct log *log = NULL;
    assert_ok(log_open(player_store(player), LOG_EXISTING, &log, &error));
    assert_replays(log, session.text);
    log_close(log);
}

static bool holds(struct span bytes, const char *secret)
{
    if (strcmp(secret, ANY_TOKEN) != 0) return span_find(bytes, span_of(secret)) != SIZE_MAX;
    size_t digits = 0;
    for (size_t i = 0; i < bytes.size && digits < 64; i++)
        digits = is_lower_hex((struct span){bytes.data + i, 1}) ? digits + 1 : 0;
    return digits == 64;
}

/* zstd would hide a secret, and may also set two ids side by side so that they look like one. */
static bool file_holds(struct span content, const char *secret)
{
    struct buffer unpacked = {0};
    bool is_packed = put_decompressed(&unpacked, content, INT32_MAX) == PLAYLOG_OK;
    bool is_held = holds(is_packed ? buffer_span(&unpacked) : content, secret);
    buffer_free(&unpacked);
    return is_held;
}

static void assert_no_file_has(const char *path, const char *secret)
{
    struct listing listing;
    struct buffer content = {0};
    /* Closing any descriptor of LMDB's lock file would break this process's locks. */
    if (!strstr(path, "lock.mdb") && file_read(path, SIZE_MAX, &content, &error) == PLAYLOG_OK)
        cr_assert_not(file_holds(buffer_span(&content), secret), "%s has %s", path, secret);
    buffer_free(&content);
    if (directory_list(path, &listing, &error) != PLAYLOG_OK) return;
    for (uint32_t i = 0; i < listing.names.count; i++)
        assert_no_file_has(text("%s/%s", path, listing.names.items[i]), secret);
    listing_free(&listing);
}

void assert_keeps_no(const char *store, const char *secret)
{
    assert_no_file_has(store, secret);
    struct log *log = NULL;
    assert_ok(file_status(store).kind == FILE_REGULAR
                  ? bundle_open(store, &log, &error)
                  : log_open(store, LOG_EXISTING, &log, &error));
    struct scan scan = scan_after(log, 0);
    uint32_t commits = 0;
    for (const struct commit *commit; scan_next(&scan, &commit, &error) == PLAYLOG_OK && commit;
         commits++) {
        cr_assert_not(holds(commit->events, secret), "an event of %s has %s", store, secret);
        cr_assert_not(holds(commit->names, secret), "a name of %s has %s", store, secret);
    }
    cr_assert_gt(commits, 0);
    scan_free(&scan);
    log_close(log);
}
