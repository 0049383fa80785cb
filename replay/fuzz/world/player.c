#include "replay/fuzz/world/player.h"

#include "events/vocabulary.h"
#include "io/system.h"

#include <stdio.h>

enum {
    FIRST_SIGN_IN_UPDATE = 300, /* A game that signs players in itself has done so by then. */
    THINKING_MAX = 64,
    MODAL_THINKING_MAX = 2,
    SERVER_PATIENCE = 240,
    PROMPT_PATIENCE = 60, /* An invitation takes no input at first. */
    RETRY_SECONDS = 2,
    MOVES_MAX = 4,
};

const char *gamertag_numbered(uint32_t number)
{
    static const char *const gamertags[] = {
        "Pell", "Ivo",    "Wren",  "Odile", "Maximiliana1234",
        "X",    "Tamsin", "Bram",  "Cleo",  "Dov",
        "Edda", "Finn",   "Greer", "Hale",  "Isaura",
        "Joss", "Kesia",  "Lorne", "Mabel", "Nils",
        "Orla", "Piet",   "Quill", "Rhea",
    };
    return gamertags[number % COUNT_OF(gamertags)];
}

static void name_place(struct player_place *place, struct span gamertag)
{
    (void)snprintf(place->gamertag, sizeof place->gamertag, "%.*s", SPAN_PRINT(gamertag));
}

void player_init(struct player *player, const struct recorded_input *input, uint64_t seed)
{
    *player = (struct player){.dice = {seed}};
    player->first_sign_in_update =
        input->has_sign_in ? input->sign_in_update + 2 : FIRST_SIGN_IN_UPDATE;
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++)
        name_place(&player->places[i], span_of(gamertag_numbered(i)));
}

static bool is_taken(const struct player *player, uint32_t place)
{
    return player->present >> place & 1;
}

/* Returns the first place from `from` on that is taken or free, and else the one before it. */
static uint32_t find_place(const struct player *player, uint32_t from, bool taken)
{
    uint32_t place = from;
    for (uint32_t i = 1; i < PLAYLOG_PLAYERS_MAX && is_taken(player, place) != taken; i++)
        place = (from + i) % PLAYLOG_PLAYERS_MAX;
    return place;
}

void player_sign_out(struct player *player, int64_t returns_ns, struct dice *dice)
{
    uint32_t number = find_place(player, roll_below(dice, PLAYLOG_PLAYERS_MAX), true);
    struct player_place *place = &player->places[number];
    if (!is_taken(player, number)) return;
    player->leaving |= 1U << number;
    place->is_wanted = true;
    place->wanted_from_ns = returns_ns;
    if (one_in(dice, 4))
        name_place(place, span_of(gamertag_numbered(PLAYLOG_PLAYERS_MAX + number)));
}

void player_expect_sign_out(struct player *player, int64_t returns_ns)
{
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        player->places[i].is_wanted |= is_taken(player, i);
        player->places[i].wanted_from_ns = returns_ns;
    }
}

void player_add(struct player *player)
{
    uint32_t number = find_place(player, 0, false);
    if (!is_taken(player, number)) player->places[number].is_wanted = true;
}

void player_calm_down(struct player *player)
{
    player->leaving = 0;
    player->browses_for = 0;
    player->cancels = false;
    player->pause = 0;
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++)
        player->places[i].wanted_from_ns = 0;
}

static void forget_gestures(struct player *player, uint32_t pad, uint32_t pause)
{
    player->gesture_count = 0;
    player->gestures_done = 0;
    player->pad = pad;
    player->pause = pause;
}

static void plan(struct player *player, struct gesture gesture)
{
    player->gestures[player->gesture_count++] = gesture;
}

static void plan_press(struct player *player, playlog_key key, uint32_t pause)
{
    plan(player, (struct gesture){WORLD_PRESS, key, .pause = pause});
}

static void plan_entry(struct player *player, const char *text, uint32_t pause)
{
    plan(player, (struct gesture){WORLD_TYPE, .text = text, .needs_field = true});
    plan(player, (struct gesture){WORLD_PRESS, PLAYLOG_KEY_ENTER, NULL, true, pause});
}

static void plan_sign_in(struct player *player, const char *gamertag)
{
    plan(player, (struct gesture){WORLD_CHOOSE, .text = gamertag});
    plan_entry(player, gamertag, 0);
    plan_entry(player, SIMULATED_PASSWORD, SERVER_PATIENCE);
}

static void plan_typing(struct player *player)
{
#define TEN_TIMES(text) text text text text text text text text text text
    static const char *const texts[] = {
        "",
        "Glim",
        "7",
        " ",
        "%s%n%s%s",
        "\"a\\b/../c\"",
        "Zoë 蛍 🐝",
        TEN_TIMES(TEN_TIMES("ab ")),
        TEN_TIMES(TEN_TIMES("蛍é")),
    };
    struct dice *dice = &player->dice;
    for (uint32_t erasures = one_in(dice, 2) ? GESTURES_MAX - 2 : 0; erasures > 0; erasures--)
        plan_press(player, PLAYLOG_KEY_BACKSPACE, 0);
    plan_entry(player, texts[roll_below(dice, COUNT_OF(texts))], 0);
}

/* What is left of a screen after the gestures is backed out of. */
static void plan_answer(struct player *player, const struct event *event)
{
    struct dice *dice = &player->dice;
    forget_gestures(player, 0, roll_magnitude(dice, THINKING_MAX));
    if (player->cancels) {
        player->cancels = false;
    } else if (event->type == EVENT_guide_sign_in) {
        plan_sign_in(player, player->places[find_place(player, 0, false)].gamertag);
    } else if (event->type == EVENT_guide_keyboard) {
        plan_typing(player);
    } else if (event->type == EVENT_guide_message_box) {
        for (uint32_t moves = roll_below(dice, MOVES_MAX); moves > 0; moves--)
            plan_press(player, PLAYLOG_KEY_DOWN, 0);
        plan_press(player, PLAYLOG_KEY_ENTER, 0);
    }
}

void player_observe(struct player *player, const struct input *made)
{
    const struct event *event = &made->event;
    if (shows_screen(event)) {
        plan_answer(player, event);
    } else if (event->type == EVENT_guide_action && event->guide_action.action == ACTION_PROMPT) {
        forget_gestures(player, 0, PROMPT_PATIENCE);
        plan_press(player, PLAYLOG_KEY_ENTER, SERVER_PATIENCE);
    } else if (event->type == EVENT_sign_in && !player->is_online) {
        name_place(&player->places[event->sign_in.player % PLAYLOG_PLAYERS_MAX], made->gamertag);
    }
}

static void open_guide(struct player *player, uint32_t pad)
{
    forget_gestures(player, pad, 0);
    plan_press(player, PLAYLOG_PAD_GUIDE, 0);
}

/* Nothing is accepted on the way, as a row might delete a profile. */
static void plan_browsing(struct player *player)
{
    open_guide(player, find_place(player, 0, true));
    for (uint32_t moves = roll_below(&player->dice, MOVES_MAX); moves > 0; moves--)
        plan_press(player, PLAYLOG_PAD_RIGHT_SHOULDER, 0);
    player->gestures[player->gesture_count - 1].pause = player->browses_for;
    player->browses_for = 0;
}

/* Decides whether there is a reason to open the Guide. */
static void plan_visit(struct player *player)
{
    forget_gestures(player, 0, 0);
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        struct player_place *place = &player->places[i];
        bool leaves = player->leaving >> i & 1;
        player->leaving &= ~(1U << i);
        if (leaves && is_taken(player, i)) {
            open_guide(player, i);
            plan(player, (struct gesture){WORLD_CHOOSE, .text = ""});
            return;
        }
        if (place->is_wanted && !is_taken(player, i) &&
            clock_steady_ns() >= place->wanted_from_ns) {
            place->wanted_from_ns = clock_steady_ns() + RETRY_SECONDS * SECOND_NS;
            open_guide(player, i);
            plan_sign_in(player, place->gamertag);
            return;
        }
    }
    if (player->browses_for > 0 && player->present) plan_browsing(player);
}

static void note_presence(struct player *player, uint32_t present)
{
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        if (!is_taken(player, i) && present >> i & 1) player->places[i].is_wanted = false;
    }
    player->present = present;
    if (present) player->first_sign_in_update = 0;
    if (player->first_sign_in_update != 0 && player->update == player->first_sign_in_update)
        player->places[0].is_wanted = true;
}

static struct gesture next_gesture(struct player *player, bool wants_text)
{
    while (player->gestures_done < player->gesture_count) {
        struct gesture gesture = player->gestures[player->gestures_done++];
        if (wants_text || !gesture.needs_field) return gesture;
    }
    return (struct gesture){WORLD_PRESS, .key = PLAYLOG_KEY_ESCAPE};
}

bool player_act(struct player *player, const struct link_message *update,
                struct link_message *order)
{
    /* A dialog that blocks runs frames within one update. Those only draw, which is slow. */
    bool is_modal = player->update == (uint64_t)update->numbers[0];
    if (is_modal && player->pause > MODAL_THINKING_MAX) player->pause = MODAL_THINKING_MAX;
    player->update = (uint64_t)update->numbers[0];
    note_presence(player, (uint32_t)update->numbers[2]);
    if (!(update->numbers[1] & GUIDE_IS_VISIBLE)) {
        plan_visit(player);
        if (player->gesture_count == 0) return false;
    }
    if (player->pause > 0) {
        player->pause--;
        return false;
    }
    struct gesture gesture = next_gesture(player, update->numbers[1] & GUIDE_WANTS_TEXT);
    player->pause = gesture.pause;
    *order = (struct link_message){gesture.kind, {gesture.key, player->pad}, span_of(gesture.text)};
    if (gesture.kind == WORLD_TYPE) order->data.size++;
    return true;
}
