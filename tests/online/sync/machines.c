#include "tests/online/sync/machines.h"

#include "engine/client/client.h"
#include "engine/online/state.h"
#include "io/system.h"
#include "tests/online/support/probe.h"

struct player home = {.machine = "home"};
struct player away = {.machine = "away"};

static playlog_ticks passed;
static struct machine {
    playlog_ticks clock_error;
    playlog_ticks booted;
} machines[2];

playlog_ticks true_time(void)
{
    return clock_now() + passed;
}

void pass_time(playlog_ticks ticks)
{
    int64_t seconds = ticks / PLAYLOG_TICKS_PER_SECOND;
    pass_seconds(seconds);
    passed += seconds * PLAYLOG_TICKS_PER_SECOND;
}

void sync_enter(void)
{
    online_enter();
    game_write(
        GAME_CATALOG,
        "[{'key':'first','name':'First','score':5},{'key':'second','name':'Second','score':10},"
        "{'key':'laps','name':'Laps','score':20,'stat':'laps','threshold':10}]");
    game_write(GAME_BOARDS, "[{'key':'best','keep':'best'}," SYNC_BOARDS "]");
    admin("provision", GAME, "title");
    playlog_ticks week = 7 * DAY;
    pass_time(week + (2 * DAY + 12 * HOUR) - clock_now() % week);
}

void set_clock_error(const struct player *player, playlog_ticks error)
{
    machines[player == &away].clock_error = error;
}

void reboot(const struct player *player)
{
    machines[player == &away].booted = true_time();
}

static playlog_ticks read_clock(void *machine)
{
    return true_time() + ((const struct machine *)machine)->clock_error;
}

static playlog_ticks read_uptime(void *machine)
{
    return true_time() - ((const struct machine *)machine)->booted;
}

void open_game(struct player *player, bool has_endpoint, uint32_t flags)
{
    struct machine *machine = &machines[player == &away];
    playlog_options options = player_options(player);
    options.clock = read_clock;
    options.clock_user = machine;
    options.flags |= flags;
    if (!has_endpoint) options.configuration = NULL;
    game_open_with(&player->game, options);
    if (!has_endpoint) return;
    struct clock_source source = {.machine = 1 + (player == &away),
                                  .boot = (uint64_t)machine->booted};
    player->game.client->online->clock =
        (struct machine_clock){source, .read_uptime = read_uptime, .user = machine};
}

void start(struct player *player)
{
    struct game *game = &player->game;
    open_game(player, true, PLAYLOG_NO_AUTO_SIGN_IN);
    assert_ok(playlog_sign_in_account(game->client, 0, "Pell", PLAYER_PASSWORD, &game->gamer));
    player_settle(player);
}

void start_remembered(struct player *player)
{
    game_heard(&player->game);
    open_game(player, true, 0);
    game_await(&player->game, "in Pell;");
    player->game.gamer = playlog_player_gamer(player->game.client, 0);
}

void sync_now(struct player *player)
{
    assert_ok(playlog_flush(player->game.client));
    poll_now(player->game.client, player->game.gamer);
    player_empty_outbox(player);
}

static playlog_completion completion_of(struct player *player, playlog_operation operation)
{
    playlog_completion completion;
    assert_ok(playlog_wait(player->game.client, operation, &completion));
    return completion;
}

playlog_completion award(struct player *player, const char *key)
{
    playlog_operation operation = 0;
    assert_ok(
        playlog_begin_award(player->game.client, player->game.gamer, key, NULL, NULL, &operation));
    return completion_of(player, operation);
}

playlog_completion rate(struct player *player, const char *board, int64_t rating)
{
    playlog_operation operation = 0;
    assert_ok(playlog_begin_rate(player->game.client, player->game.gamer,
                                 &(playlog_rating){board, .rating = rating}, NULL, NULL,
                                 &operation));
    return completion_of(player, operation);
}

void drive(struct player *player, int laps)
{
    for (int i = 0; i < laps; i++)
        assert_ok(playlog_report_stat(player->game.client, player->game.gamer, "laps",
                                      PLAYLOG_STAT_SUM, 1));
    assert_ok(playlog_flush(player->game.client));
}

playlog_ticks earned_at(struct player *player, const char *key)
{
    playlog_achievements *achievements = NULL;
    assert_ok(playlog_get_achievements(player->game.client, player->game.gamer, &achievements));
    playlog_ticks earned = playlog_find_achievement(achievements, key)->earned_ticks;
    playlog_free(achievements);
    return earned;
}

const char *served_ratings(const char *board, const char *seasons_ago)
{
    const char *page = server_tool("board", board, "--seasons-ago", seasons_ago, "--json");
    return each_at(json_of(span_of(page)), "entries", "rating");
}

void copy_save(const struct player *from, const struct player *to)
{
    playlog_error error;
    directory_remove_tree(player_store(to));
    assert_ok(directory_create(to->machine, &error));
    tool_output("backup", "-o", player_store(to), "--store", player_store(from));
}

void back_up_server(const char *name)
{
    server_tool("backup", "-o", name);
}

void restore_server(const char *name)
{
    server_stop();
    directory_remove_tree(DATABASE);
    tool_output("backup", "-o", DATABASE, "--store", name);
    server_come_back();
}
