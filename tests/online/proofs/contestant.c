#include "tests/online/proofs/contestant.h"

#include <inttypes.h>
#include <unistd.h>

void provision_tally(const char *members)
{
    game_write(GAME_BOARDS, text("[{'key':'" TALLY_BOARD "',%s}]", members));
    admin("provision", GAME, "title");
}

void contest_enter(void)
{
    online_enter();
    provision_tally("'keep':'best','proof':{'top':2}");
}

void contestant_start(struct player *player)
{
    struct game *game = &player->game;
    playlog_options options = player_options(player);
    options.game_version = "1";
    options.flags |= PLAYLOG_NO_AUTO_SIGN_IN;
    game_open_with(game, options);
    assert_ok(
        playlog_sign_in_account(game->client, 0, player->machine, PLAYER_PASSWORD, &game->gamer));
    player_settle(player);
}

void play_run(struct tally_game game, int32_t total)
{
    assert_ok(playlog_checkpoint(game.client, "start", 5));
    cr_assert(tally_frame(&game, total - 1) && tally_frame(&game, 1) && tally_frame(&game, 0));
}

void await_recordings(playlog_client *client, uint32_t count)
{
    do {
        for (int i = 0; i < 40; i++) {
            playlog_update(client);
            usleep(1000);
        }
    } while (count_recordings() < count);
}

void send_run_of(struct tally_game game, int32_t total)
{
    uint32_t before = count_recordings();
    play_run(game, total);
    await_recordings(game.client, before + 1);
}

void send_run(struct player *player, int32_t total)
{
    send_run_of((struct tally_game){.client = player->game.client}, total);
}

const char *standings_for(struct player *player, playlog_query query)
{
    static const char *const marks[] = {"", " pending", " proven"};
    playlog_page *page = NULL;
    query.size = sizeof query;
    assert_ok(playlog_read_board(player->game.client, &query, &page));
    const char *all = "";
    for (uint32_t i = 0; i < page->count; i++) {
        const playlog_entry *it = page->entries[i];
        all = text("%s%s %" PRId64 "%s;", all, it->gamertag, it->rating, marks[it->proof]);
    }
    if (page->has_withheld_rating) all = text("%swithheld %s;", all, page->withheld_rating_text);
    playlog_free(page);
    return all;
}
