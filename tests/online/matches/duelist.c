#include "tests/online/matches/duelist.h"

#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/pages/lists.h"
#include "guide/screens/pages/menus.h"
#include "io/log/files/bundle.h"
#include "tests/guide/player.h"
#include "tests/history/store.h"
#include "tests/online/support/player.h"
#include "tests/online/support/probe.h"

#include <inttypes.h>
#include <stdlib.h>

#define TITLE SOURCE_ROOT "/docs/examples/glowfly"

static struct player duelists[] = {{.machine = "Pell"}, {.machine = "Ivo"}};

void duel_enter(void)
{
    service_enter();
    setenv("CNA_GAMER_SERVICES_KEYRING", "0", 1);
    admin("provision", GAME, TITLE);
    add_account("Pell");
    add_account("Ivo");
    server_start(NULL);
}

playlog_client *duelist_open_replay(int number, const char *bundle)
{
    struct player *player = &duelists[number];
    playlog_options options = player_options(player);
    options.title_directory = TITLE;
    options.game_version = "1.0";
    options.replay_file = bundle;
    assert_ok(playlog_open(&options, &player->game.client, NULL));
    return player->game.client;
}

playlog_client *duelist_open(int number)
{
    return duelist_open_replay(number, NULL);
}

static struct owner owner_of(const struct game *game)
{
    static struct viewer viewer;
    viewer = guide_viewer(&game->client->session);
    return owner_of_screen(screen_of(game), &viewer);
}

/* An answer may lead to another call. */
static void settle(const struct game *game)
{
    for (int calm = 0; calm < 2; calm = is_settled(game->client) ? calm + 1 : 0)
        duel_run_frames();
}

static void press(struct game *game, playlog_key key)
{
    offer_key(game, PLAYLOG_INPUT_PRESS, key);
    offer_key(game, PLAYLOG_INPUT_RELEASE, key);
    settle(game);
}

static void enter_text(struct game *game, const char *typed)
{
    playlog_guide_input(game->client, &(playlog_input){.kind = PLAYLOG_INPUT_TEXT, .text = typed});
    press(game, PLAYLOG_KEY_ENTER);
}

static void open_page(struct game *game, enum page_id page)
{
    press(game, PLAYLOG_KEY_HOME);
    while (screen_of(game)->system.place.page != page)
        press(game, PLAYLOG_KEY_DOWN);
    press(game, PLAYLOG_KEY_ENTER);
}

static void close_guide(struct game *game)
{
    while (playlog_guide_is_visible(game->client))
        press(game, PLAYLOG_KEY_ESCAPE);
}

static void choose_row(struct game *game, uint32_t row)
{
    const struct list_position *list = &screen_of(game)->system.place.list;
    while (list->focus != row)
        press(game, list->focus < row ? PLAYLOG_KEY_DOWN : PLAYLOG_KEY_UP);
    press(game, PLAYLOG_KEY_ENTER);
}

/* It waits for there to be one. */
static void choose_entry(struct game *game, enum entry_kind kind)
{
    for (enum page_id page = screen_of(game)->system.place.page;; duel_run_frames()) {
        for (uint32_t row = 0; row < system_extent(owner_of(game), page).rows; row++) {
            if (lists_entry(owner_of(game), page, row).kind != kind) continue;
            choose_row(game, row);
            return;
        }
    }
}

static void choose_action(struct game *game, enum phrase label)
{
    struct menu menu = menu_of(owner_of(game), screen_of(game)->system.place.page);
    uint32_t row = 0;
    while (menu.actions[row].label != label)
        cr_assert_lt(++row, menu.count, "that is not offered");
    choose_row(game, row);
}

static void finish_call(struct game *game)
{
    cr_assert_eq(screen_of(game)->pending_call.state, PENDING_CALL_DONE);
    assert_ok(screen_of(game)->pending_call.outcome);
    close_guide(game);
}

void duelist_sign_in(int number)
{
    struct game *game = &duelists[number].game;
    press(game, PLAYLOG_KEY_ENTER);
    enter_text(game, duelists[number].machine);
    enter_text(game, PLAYER_PASSWORD);
    cr_assert_neq(playlog_player_gamer(game->client, 0), 0);
    close_guide(game);
}

void duelist_ask_for_friendship(int number, const char *gamertag)
{
    struct game *game = &duelists[number].game;
    open_page(game, PAGE_FRIENDS);
    choose_entry(game, ENTRY_ADD_FRIEND);
    enter_text(game, gamertag);
    finish_call(game);
}

void duelist_accept_friendship(int number)
{
    struct game *game = &duelists[number].game;
    open_page(game, PAGE_FRIENDS);
    choose_entry(game, ENTRY_REQUEST);
    choose_action(game, PHRASE_accept_request);
    finish_call(game);
}

void duelist_invite_friend(int number)
{
    struct game *game = &duelists[number].game;
    cr_assert_eq(screen_of(game)->system.place.page, PAGE_GAME_INVITE);
    choose_entry(game, ENTRY_FRIEND);
    finish_call(game);
}

void duelist_accept_invitation(int number)
{
    struct game *game = &duelists[number].game;
    open_page(game, PAGE_MESSAGES);
    choose_entry(game, ENTRY_INVITATION);
    choose_action(game, PHRASE_join_match);
    cr_assert_not(playlog_guide_is_visible(game->client));
}

const char *duelist_view_board(int number, const char *key)
{
    struct game *game = &duelists[number].game;
    open_page(game, PAGE_LEADERBOARDS);
    while (strcmp(leaderboards_current(owner_of(game)).key, key) != 0)
        press(game, PLAYLOG_KEY_RIGHT);
    playlog_page *page = leaderboards_read(owner_of(game));
    cr_assert_not_null(page);
    for (uint32_t i = 0; i < page->count; i++) {
        const playlog_entry *it = page->entries[i];
        game_note(game, "%u %s %" PRId64 ";", it->rank, it->gamertag, it->rating);
    }
    free(page);
    close_guide(game);
    return game_heard(game);
}

void duelist_close(int number, const char *bundle)
{
    struct player *player = &duelists[number];
    struct hex session = player->game.client->session_text;
    player_close(player);
    assert_keeps_no(player_store(player), PLAYER_PASSWORD);
    assert_keeps_no(bundle, PLAYER_PASSWORD);
    assert_keeps_no(player_store(player), ANY_TOKEN);
    assert_keeps_no(bundle, ANY_TOKEN);

    struct log *log = NULL;
    playlog_error error;
    assert_ok(bundle_open(bundle, &log, &error));
    assert_replays(log, session.text);
    log_close(log);
}
