#include "tests/lan/party.h"

#include "tests/history/store.h"

#include <fcntl.h>
#include <linux/sched.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    TRIES_MAX = 40000
};

static struct lan_game {
    struct game game;
    const char *store;
    int computer; /* its namespace */
} games[PLAYLOG_MEMBERS_MAX + 1];
static int game_count;

static int this_computer(void)
{
    return open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
}

struct game *lan_open_as(const char *store, const char *app_name, const char *gamertag)
{
    cr_assert_lt(game_count, (int)COUNT_OF(games));
    struct lan_game *it = &games[game_count++];
    *it = (struct lan_game){.store = store, .computer = this_computer()};
    playlog_options options = game_options(&it->game);
    options.store_directory = store;
    options.app_name = app_name;
    game_open_with(&it->game, options);
    it->game.gamer = game_sign_in(&it->game, gamertag);
    playlog_update(it->game.client);
    game_heard(&it->game);
    return &it->game;
}

struct game *lan_open(const char *gamertag)
{
    return lan_open_as(gamertag, "Tanks", gamertag);
}

struct game *lan_host(const char *gamertag, const playlog_match_options *options)
{
    struct game *game = lan_open(gamertag);
    assert_ok(playlog_create_match(game->client, options));
    return game;
}

struct game *lan_joiner(const char *gamertag)
{
    struct game *game = lan_open(gamertag);
    assert_ok(lan_join(game, lan_find(game, ANY_LAN_MATCH), NULL));
    return game;
}

void lan_update_all(int tries, const char *awaited)
{
    cr_assert_lt(tries, TRIES_MAX, "never: %s", awaited);
    int here = this_computer();
    for (int i = 0; i < game_count; i++) {
        cr_assert_eq(syscall(SYS_setns, games[i].computer, CLONE_NEWNET), 0);
        playlog_update(games[i].game.client);
    }
    cr_assert_eq(syscall(SYS_setns, here, CLONE_NEWNET), 0);
    close(here);
    usleep(2000);
}

playlog_listings *lan_search(struct game *game, const playlog_match_options *options)
{
    playlog_listings *found = NULL;
    assert_ok(playlog_find_matches(game->client, options, &found));
    return found;
}

const char *lan_find(struct game *game, const playlog_match_options *options)
{
    static char id[40];
    id[0] = '\0';
    for (int tries = 0; !id[0]; tries++) {
        cr_assert_lt(tries, 40, "no match was found");
        playlog_listings *found = lan_search(game, options);
        if (found->count > 0) (void)snprintf(id, sizeof id, "%s", found->items[0]->id);
        playlog_free(found);
    }
    return id;
}

playlog_result lan_join(struct game *game, const char *id, const playlog_match_options *options)
{
    playlog_operation joining = 0;
    assert_ok(playlog_begin_join_match(game->client, id, options, NULL, NULL, &joining));
    await_on_lan(playlog_is_complete(game->client, joining));
    return playlog_wait(game->client, joining, NULL);
}

void await_mail(struct game *game, const char *mail)
{
    char all[GAME_TEXT_SIZE] = "";
    for (int tries = 0; strlen(all) < strlen(mail); tries++) {
        lan_update_all(tries, mail);
        size_t used = strlen(all);
        (void)snprintf(all + used, sizeof all - used, "%s", match_mail(game, game->gamer));
    }
    assert_text(all, mail);
}

void lan_close(struct game *game)
{
    struct hex session = game->client->session_text;
    assert_ok(playlog_close(game->client));
    game->client = NULL;
    struct log *log = NULL;
    playlog_error error;
    assert_ok(log_open(((struct lan_game *)game)->store, LOG_EXISTING, &log, &error));
    assert_replays(log, session.text);
    log_close(log);
}

void lan_close_all(void)
{
    for (int i = game_count; i-- > 0;) {
        if (games[i].game.client) lan_close(&games[i].game);
    }
}
