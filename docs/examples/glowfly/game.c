#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DUEL_BOARD_TICKS = 2 * TICKS_PER_SECOND
};

static void show(struct game *game, enum screen screen)
{
    game->screen = screen;
    game->screen_ticks = 0;
}

static void award(const struct game *game, const char *key)
{
    playlog_begin_award(game->client, game->gamer, key, NULL, NULL, NULL);
}

/* The catalog's rules turn these into achievements, and the Guide shows their progress. */
static void report(const struct game *game, const char *stat, playlog_stat_kind kind, int64_t value)
{
    playlog_report_stat(game->client, game->gamer, stat, kind, value);
}

static void take_ghost(playlog_client *client, const playlog_completion *fetched, void *user)
{
    (void)client;
    struct game *game = user;
    if (fetched->result == PLAYLOG_OK && game->screen == SCREEN_RESULTS)
        ghost_load(&game->ghost, fetched->object, game->leaders[0].score);
}

static void take_leaders(playlog_client *client, const playlog_completion *read, void *user)
{
    struct game *game = user;
    const playlog_page *page = read->object;
    if (read->result != PLAYLOG_OK) return;
    game->leader_count = page->count;
    for (uint32_t i = 0; i < page->count; i++) {
        struct leader *leader = &game->leaders[i];
        (void)snprintf(leader->gamertag, sizeof leader->gamertag, "%s", page->entries[i]->gamertag);
        leader->score = page->entries[i]->rating;
        leader->proof = page->entries[i]->proof;
    }
    game->awaits_proof = page->has_withheld_rating;
    if (page->count > 0 && page->entries[0]->ghost[0])
        playlog_begin_fetch_ghost(client, game->gamer, page->entries[0]->ghost, take_ghost, game,
                                  NULL);
}

static void read_leaders(struct game *game)
{
    const char *board = game->duel.is_ranked && game->duel.stage >= DUEL_FLYING ? "duel" : "score";
    playlog_query query = {.size = sizeof query, .board = board, .page_size = LEADERS_MAX};
    playlog_begin_read_board(game->client, &query, take_leaders, game, NULL);
}

static void take_rating(playlog_client *client, const playlog_completion *rated, void *user)
{
    (void)rated;
    /* The player may have signed out while the rating was on its way. */
    if (playlog_player_gamer(client, 0)) read_leaders(user);
}

static void rate(struct game *game, const char *board, int64_t value, playlog_callback *done)
{
    playlog_column name = {.name = "firefly", .type = PLAYLOG_COLUMN_STRING, .data = game->name};
    playlog_rating rating = {.board = board, .rating = value, .columns = &name, .column_count = 1};
    playlog_begin_rate(game->client, game->gamer, &rating, done, game, NULL);
}

static void step(struct game *game, struct controls controls)
{
    const struct firefly *firefly = &game->night.firefly;
    int32_t sparks_before = firefly->sparks;
    struct steering steering = {controls.x, controls.y, game->wants_dash};
    uint32_t happenings = night_step(&game->night, steering);
    game->wants_dash = false;
    game->trail[game->night.tick % TRAIL_LENGTH] = firefly->at;

    duel_tell(&game->duel, (struct standing){firefly->score, game->night.tick >= NIGHT_TICKS});
    if (happenings & GATHERED) {
        award(game, "first-spark");
        report(game, "sparks", PLAYLOG_STAT_SUM, firefly->sparks - sparks_before);
        report(game, "combo", PLAYLOG_STAT_MAX, firefly->combo);
    }
#ifdef PLANTED_BUG /* A test follows this crash from a player to the developer. */
    if (happenings & GATHERED) {
        (void)fprintf(stderr, "glowfly: dropped a spark at tick %d of night %u\n", game->night.tick,
                      game->seed);
        abort();
    }
#endif
    if (happenings & FILLED_LANTERN) {
        int32_t time_ms = firefly->lantern_time * 1000 / TICKS_PER_SECOND;
        report(game, "lantern-ms", PLAYLOG_STAT_MIN, time_ms);
        rate(game, "lantern", time_ms, NULL);
    }
    if (happenings & DASHED_THROUGH_BAT) award(game, "daredevil");
    if (happenings & RESTED_ON_MOON) award(game, "moonstruck");
    if (happenings & SAW_DAWN) {
        report(game, "nights", PLAYLOG_STAT_SUM, 1);
        if (firefly->bites == 0) award(game, "untouched");
        rate(game, "score", firefly->score, take_rating);
        show(game, SCREEN_RESULTS);
    }
}

static void begin_night(struct game *game)
{
    game->night = night_begin(game->seed++);
    game->leader_count = 0;
    game->awaits_proof = false;
    game->wants_dash = false;
    game->wants_checkpoint = true;
    game->ghost.is_ready = false;
    game->ghost.is_racing = false;
    for (int32_t i = 0; i < TRAIL_LENGTH; i++)
        game->trail[i] = game->night.firefly.at;
    show(game, SCREEN_NIGHT);
}

static void race_ghost(struct game *game)
{
    game->seed = game->ghost.seed;
    begin_night(game);
    game->ghost.is_racing = true;
}

/* A proof replays from here. A duel has more state, so its proof starts from an earlier night. */
static void save_start(struct game *game)
{
    struct start start = {game->seed - 1, .night = game->night};
    (void)snprintf(start.name, sizeof start.name, "%s", game->name);
    if (game->screen == SCREEN_NIGHT && game->duel.stage == DUEL_NONE)
        playlog_checkpoint(game->client, &start, sizeof start);
    game->wants_checkpoint = false;
}

/* The state comes from a player's machine, so it must be checked. The mark tells `prove` why. */
static void restore_start(struct game *game, const void *state, size_t size)
{
    struct start start;
    game->is_over = !start_read(state, size, &start);
    if (game->is_over) {
        playlog_mark(game->client, "impossible start");
        return;
    }
    game->gamer = playlog_player_gamer(game->client, 0);
    game->seed = start.seed;
    memcpy(game->name, start.name, sizeof game->name);
    begin_night(game);
    game->wants_checkpoint = false;
}

struct game game_begin(playlog_client *client, uint32_t seed)
{
    struct game game = {.client = client, .seed = seed, .name = "Glim"};
    const void *state = NULL;
    size_t size = 0;
    playlog_restore(client, &state, &size);
    if (state)
        restore_start(&game, state, size);
    else
        playlog_replayable(client, "seed", &game.seed, sizeof game.seed);
    return game;
}

/* A blocking call: the adapter runs the frames until the player answers. */
static bool confirms(const struct game *game, const char *title, const char *text)
{
    playlog_message_box box = {
        .size = sizeof box,
        .title = title,
        .text = text,
        .buttons = {"Stay", "Leave"},
        .icon = PLAYLOG_ICON_ALERT,
    };
    playlog_answer answer;
    return playlog_show_message_box(game->client, &box, &answer) == PLAYLOG_OK &&
           answer.button == 1;
}

static void take_name(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    struct game *game = user;
    const playlog_answer *answer = completion->object;
    if (completion->result != PLAYLOG_OK || answer->text[0] == '\0') return;
    size_t size = strnlen(answer->text, NAME_LETTERS_MAX);
    while ((answer->text[size] & 0xC0) == 0x80)
        size--; /* Never cut inside a UTF-8 character. */
    memcpy(game->name, answer->text, size);
    game->name[size] = '\0';
    if (game->gamer) award(game, "named"); /* They may have been signed out meanwhile. */
}

/* The other way to ask: the game's own frames go on, and a callback gets the answer. */
static void ask_for_name(struct game *game)
{
    playlog_keyboard keyboard = {
        .size = sizeof keyboard,
        .title = "Name your firefly",
        .description = "Up to 12 letters from A to Z.",
        .text = game->name,
    };
    playlog_begin_keyboard(game->client, &keyboard, take_name, game, NULL);
}

static void run_title(struct game *game, uint8_t pressed)
{
    if (pressed & BUTTON_BACK)
        game->is_over = confirms(game, "Quit Glowfly?", "The garden will be here tomorrow.");
    else if (pressed && !game->gamer)
        playlog_show_sign_in(game->client, 1, false);
    else if (pressed & BUTTON_NAME)
        ask_for_name(game);
    else if (pressed & BUTTON_DUEL)
        duel_seek(&game->duel);
    else if (pressed & BUTTON_CONFIRM)
        begin_night(game);
}

static void run_lobby(struct game *game, uint8_t pressed)
{
    bool is_asked = (pressed & BUTTON_CONFIRM) && game->duel.stage == DUEL_WAITING;
    if (is_asked && !game->duel.is_ranked) {
        duel_leave(&game->duel);
        begin_night(game);
        return;
    }
    if (is_asked) playlog_show_game_invite(game->client, 0, NULL, 0);
    if (pressed & BUTTON_BACK) duel_leave(&game->duel);
    if (game->duel.stage == DUEL_NONE) show(game, SCREEN_TITLE);
    if (game->duel.stage < DUEL_FLYING) return;
    game->seed = game->duel.seed;
    begin_night(game);
}

static void run_night(struct game *game, struct controls controls)
{
    if (controls.pressed & BUTTON_CONFIRM) game->wants_dash = true;
    for (uint8_t i = 0; i < controls.ticks; i++)
        step(game, controls);
    if ((controls.pressed & BUTTON_BACK) &&
        confirms(game, "Leave the garden?", "Tonight's score will not count.")) {
        duel_leave(&game->duel);
        show(game, SCREEN_TITLE);
    }
}

static void run_results(struct game *game, struct controls controls)
{
    /* The duel's board changes once both machines have reported, and nobody is told. */
    bool is_read_due = game->screen_ticks % DUEL_BOARD_TICKS < controls.ticks;
    if (game->duel.is_ranked && game->duel.stage == DUEL_OVER && is_read_due) read_leaders(game);

    uint8_t pressed = controls.pressed;
    if (game->screen_ticks < TICKS_PER_SECOND) return; /* A late dash must not skip them. */
    if ((pressed & BUTTON_DUEL) && game->ghost.is_ready) race_ghost(game);
    if (pressed & (BUTTON_CONFIRM | BUTTON_BACK)) duel_leave(&game->duel);
    if (pressed & BUTTON_CONFIRM) begin_night(game);
    if (pressed & BUTTON_BACK) show(game, SCREEN_TITLE);
}

/* An invitation that is accepted in the Guide leads to the lobby from any screen. */
static void follow_duel(struct game *game)
{
    struct duel *duel = &game->duel;
    duel_update(duel, game->client, game->gamer);
    bool is_in_lobby = duel->stage == DUEL_OPENING || duel->stage == DUEL_WAITING;
    if (is_in_lobby && game->screen != SCREEN_LOBBY) show(game, SCREEN_LOBBY);
}

static void tell_presence(const struct game *game)
{
    playlog_presence_mode mode = PLAYLOG_PRESENCE_AT_MENU;
    if (game->screen == SCREEN_NIGHT) mode = PLAYLOG_PRESENCE_TIME_ATTACK;
    if (game->screen == SCREEN_RESULTS) mode = PLAYLOG_PRESENCE_SCORE;
    int32_t value = mode == PLAYLOG_PRESENCE_SCORE ? game->night.firefly.score : 0;
    if (game->gamer) playlog_set_presence(game->client, game->gamer, mode, value);
}

void game_frame(struct game *game, struct controls controls)
{
    /* A ghost has only the controls, so they must show that the game stood still. */
    if (playlog_guide_is_visible(game->client))
        controls = (struct controls){.pressed = controls.pressed & BUTTON_CLOSE_WINDOW};

    /* Each frame's controls are recorded in play, and put back in a replay. */
    bool has_controls =
        playlog_replayable(game->client, "controls", &controls, sizeof controls) == PLAYLOG_OK;
    game->is_over = !has_controls || (controls.pressed & BUTTON_CLOSE_WINDOW);
    if (game->is_over) return;

    /* The player can sign out in the Guide at any time. */
    playlog_gamer gamer = playlog_player_gamer(game->client, 0);
    if (gamer != game->gamer) show(game, SCREEN_TITLE);
    game->gamer = gamer;
    follow_duel(game);

    game->is_paused = playlog_guide_is_visible(game->client);
    if (game->is_paused) return;

    game->screen_ticks += controls.ticks;
    if (game->screen == SCREEN_TITLE)
        run_title(game, controls.pressed);
    else if (game->screen == SCREEN_LOBBY)
        run_lobby(game, controls.pressed);
    else if (game->screen == SCREEN_NIGHT)
        run_night(game, controls);
    else
        run_results(game, controls);
    tell_presence(game);
    if (game->wants_checkpoint) save_start(game);
}
