#include "tests/online/matches/company.h"

#include "tests/online/matches/meddling.h"
#include "tests/online/support/probe.h"

#include <unistd.h>

enum {
    TRIES_MAX = 60000
};

struct company company = {{.machine = "pell"}, {.machine = "ivo"}, {.machine = "wren"}};

static struct player *const players[] = {&company.pell, &company.ivo, &company.wren};

void update_company(int tries, const char *awaited)
{
    if (tries == TRIES_MAX)
        cr_assert_fail("never %s; heard \"%s\", \"%s\" and \"%s\"", awaited, host->heard,
                       guest->heard, third->heard);
    for (size_t i = 0; i < COUNT_OF(players); i++)
        playlog_update(players[i]->game.client);
    usleep(1000);
}

void await_heard(struct game *game, const char *part)
{
    for (int tries = 0; !strstr(game->heard, part); tries++)
        update_company(tries, part);
}

void await_roster(struct game *game, const char *roster)
{
    for (int tries = 0; strcmp(match_roster(game), roster) != 0; tries++)
        update_company(tries, roster);
}

void forget_heard(void)
{
    for (size_t i = 0; i < COUNT_OF(players); i++)
        game_heard(&players[i]->game);
}

void given_a_host(const playlog_match_options *options)
{
    player_start(&company.pell, "Pell");
    player_start(&company.ivo, "Ivo");
    assert_ok(playlog_create_match(host->client, options));
}

playlog_result join_first_found(struct game *game, const playlog_match_options *options)
{
    playlog_listings *found = NULL;
    assert_ok(playlog_find_matches(game->client, options, &found));
    playlog_result result = PLAYLOG_NOT_FOUND;
    if (found->count > 0) {
        assert_text(found->items[0]->host_gamertag, "Pell");
        result = playlog_join_match(game->client, found->items[0]->id, options);
    }
    playlog_free(found);
    return result;
}

void given_a_match(const playlog_match_options *options)
{
    given_a_host(options);
    assert_ok(join_first_found(guest, options));
    await_heard(host, "joined Ivo;");
    forget_heard();
}

void given_three_machines(const playlog_match_options *options)
{
    given_a_match(options);
    add_account("Wren");
    player_start(&company.wren, "Wren");
    assert_ok(join_first_found(third, options));
    await_heard(host, "joined Wren;");
    await_heard(guest, "joined Wren;");
    forget_heard();
}

void start_game(void)
{
    assert_ok(playlog_start_game(host->client));
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        if (players[i]->game.client) await_heard(&players[i]->game, "started;");
    }
    forget_heard();
}

void read_directory(struct game *game)
{
    touch_match_now(game->client);
    await_that(has_touched_match(game));
}

void close_company(void)
{
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        if (players[i]->game.client) player_close(players[i]);
    }
}
