/* Someone at the controls of a game in the sandbox. Each function ends with an update. */
#ifndef TESTS_GUIDE_PLAYER_H
#define TESTS_GUIDE_PLAYER_H

#include "guide/host/host.h"
#include "tests/engine/game.h"

/* These use the device that has such a key; a pad is the first player's. Neither updates. */
playlog_input key_input(playlog_input_kind kind, playlog_key key);
bool offer_key(struct game *game, playlog_input_kind kind, playlog_key key);

/*
 * Strikes keys, named by a letter each.
 * The keyboard: ^ v < > are the arrows, e Enter, q Escape, t Tab, h Home, n End, s Backspace,
 *   d Delete, p Page Down. The pad: U D L R, A B X Y, [ ] the shoulders, S Start, G Guide, T Shift.
 */
void strike(struct game *game, const char *keys);
void strike_as(struct game *game, int32_t player, const char *keys);

/* The keys are pressed in one update, so that no answer of a server comes between them. */
void strike_at_once(struct game *game, const char *keys);

void type_text(struct game *game, const char *text);

/* Clicks at a point in layout units, on a screen of just the layout's size. */
void click_at(struct game *game, float x, float y);

static inline const struct screen *screen_of(const struct game *game)
{
    return host_screen(game->client);
}

/* A callback that logs "answer BUTTON 'TEXT';" or "cancelled;" to the game. */
playlog_callback note_answer;

void begin_box(struct game *game, const char *first, const char *second, const char *third);
void begin_field(struct game *game, const char *text, bool is_password);

/* Updates until the bug report that the player has asked for is saved, or has failed. */
void await_report(struct game *game);

#endif
