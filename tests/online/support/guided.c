#include "tests/online/support/guided.h"

#include "guide/screens/pages/account.h"
#include "io/compress.h"
#include "tests/online/support/probe.h"

#include <unistd.h>

/* An answer may lead to another call. */
void settle(struct player *player)
{
    for (int calm = 0; calm < 2; usleep(500)) {
        playlog_update(player->game.client);
        calm = is_settled(player->game.client) ? calm + 1 : 0;
    }
}

void press(struct player *player, const char *keys)
{
    strike(&player->game, keys);
    settle(player);
}

void enter_text(struct player *player, const char *typed)
{
    type_text(&player->game, typed);
    press(player, "e");
}

const struct screen *screen(const struct player *player)
{
    return screen_of(&player->game);
}

struct owner owner(struct player *player)
{
    static struct viewer viewer;
    viewer = guide_viewer(&player->game.client->session);
    return owner_of_screen(screen(player), &viewer);
}

void assert_call_outcome(const struct player *player, playlog_result outcome)
{
    cr_assert_eq(screen(player)->pending_call.state, PENDING_CALL_DONE);
    cr_assert_eq(screen(player)->pending_call.outcome, outcome, "%d",
                 screen(player)->pending_call.outcome);
}

void choose(struct player *player, enum phrase label)
{
    const struct page_place *place = &screen(player)->system.place;
    struct menu menu = menu_of(owner(player), place->page);
    uint32_t row = 0;
    while (menu.actions[row].label != label)
        cr_assert_lt(++row, menu.count, "that is not offered");
    while (place->list.focus != row)
        strike(&player->game, place->list.focus < row ? "v" : "^");
    press(player, "e");
}

void await_toast(struct player *player, enum toast_kind kind)
{
    const struct toasts *toasts = &player->game.client->session.guide->toasts;
    while (toast_numbered(toasts, toasts->count - 1)->kind != kind) {
        usleep(1000);
        playlog_update(player->game.client);
    }
    settle(player);
}

void show(struct player *player, playlog_guide_page page)
{
    assert_ok(playlog_guide_close(player->game.client));
    assert_ok(playlog_show_page(player->game.client, 0, page));
    press(player, "e");
}

void type_sign_in(struct player *player, const char *username, const char *password)
{
    press(player, "e");
    strike(&player->game, "ssss");
    enter_text(player, username);
    enter_text(player, password);
}

uint32_t way_in_row(const struct player *player, enum guide_action meaning)
{
    cr_assert_eq(screen(player)->kind, SCREEN_SIGN_IN);
    struct sign_in_rows rows =
        sign_in_rows(&screen(player)->sign_in, &player->game.client->session);
    for (uint32_t row = 0; row < rows.extent.rows; row++) {
        if (rows.choices[row].meaning == meaning) return row;
    }
    return NO_ITEM;
}

void choose_way_in(struct player *player, enum guide_action meaning)
{
    settle(player);
    uint32_t row = way_in_row(player, meaning);
    cr_assert_neq(row, NO_ITEM, "%s is not offered", action_words.words[meaning]);
    const struct list_position *list =
        &screen(player)->sign_in.lists[screen(player)->sign_in.active];
    while (list->focus != row)
        strike(&player->game, list->focus < row ? "v" : "^");
    press(player, "e");
}

void let_guide_prompt(struct player *player)
{
    playlog_client *client = player->game.client;
    const playlog_frame *frame = NULL;
    settle(player);
    while (playlog_guide_next_release(client, &(playlog_input){0}))
        continue;
    assert_ok(playlog_guide_draw(client, 640, 480, &frame));
    playlog_update(client);
    client->host->prompt_arms_ns = 0;
}

void choose_in_account(struct player *player, enum phrase label)
{
    assert_ok(playlog_guide_close(player->game.client));
    assert_ok(playlog_show_page(player->game.client, 0, PLAYLOG_PAGE_ACCOUNT));
    settle(player);
    press(player, "e");
    choose(player, label);
}

const char *shown_code(const struct player *player, uint32_t number)
{
    const char *code = player->game.client->host->account.codes[number];
    cr_assert(account_shows_codes(screen(player)) && code[0]);
    return text("%s", code);
}

void make_friends(struct player *one, struct player *other)
{
    struct game *games[] = {&one->game, &other->game};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const struct seat *seat = player_seat(&games[1 - i]->client->session, 0);
        assert_ok(
            playlog_act(games[i]->client, games[i]->gamer, PLAYLOG_ADD_FRIEND, seat->gamertag));
    }
    catch_up(one);
}

void catch_up(struct player *player)
{
    poll_now(player->game.client, playlog_player_gamer(player->game.client, 0));
    settle(player);
}

/* The title's id shows that the bytes are decoded ones. */
static void assert_has_no_secret(struct span bytes)
{
    cr_assert_neq(span_find(bytes, span_of(GAME)), SIZE_MAX);
    cr_assert_eq(span_find(bytes, span_of(PLAYER_PASSWORD)), SIZE_MAX);
    cr_assert_eq(span_find(bytes, span_of(SECRET)), SIZE_MAX);
}

void close_and_begin_replay(struct player *player)
{
    playlog_client *client = player->game.client;
    const char *bundle = text("%s/session.playlog", sandbox_path());
    const char *tape = text("%s/tapes/%s.tape", player_store(player), client->session_text.text);
    struct buffer taped = {0};
    struct buffer packed = {0};
    struct buffer unpacked = {0};
    playlog_error error;
    assert_ok(playlog_save_bundle(client, bundle, 0));
    assert_ok(file_read(tape, SIZE_MAX, &taped, &error));
    assert_ok(file_read(bundle, SIZE_MAX, &packed, &error));
    assert_ok(put_decompressed(&unpacked, buffer_span(&packed), UINT32_MAX));
    assert_has_no_secret(buffer_span(&taped));
    assert_has_no_secret(buffer_span(&unpacked));
    buffer_free(&taped);
    buffer_free(&packed);
    buffer_free(&unpacked);
    player_close(player);
    const char *const places[] = {bundle, player_store(player)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_keeps_no(places[i], PLAYER_PASSWORD);
        assert_keeps_no(places[i], SECRET);
    }

    playlog_options options = player_options(player);
    options.replay_file = bundle;
    game_open_with(&player->game, options);
}

void close_and_replay_in_game(struct player *player)
{
    uint64_t updates = player->game.client->session.update;
    uint64_t events = player->game.client->session.sequence;
    close_and_begin_replay(player);
    playlog_client *client = player->game.client;
    while (updates-- > 0)
        playlog_update(client);
    cr_expect_geq(client->session.sequence, events, "%s", player->game.problem.message);
    playlog_close(client);
}
