/* Finds a row of the Guide for the simulated player of `playlog fuzz`, who cannot see it. */
#include "engine/session/overlay.h"
#include "guide/host/host.h"

static struct reaction try_action(struct screen *screen, struct session *session,
                                  enum guide_action action)
{
    return screen_act(screen, session, &(struct guide_action_event){.pad = -1, .action = action});
}

static bool is_on_wanted_row(struct screen screen, struct session *session, struct span gamertag)
{
    struct effect effect = try_action(&screen, session, ACTION_ACCEPT).effect;
    if (screen.kind == SCREEN_SYSTEM) return effect.kind == EFFECT_SIGN_OUT;
    if (effect.kind != EFFECT_SIGN_IN) return screen.question != QUESTION_NONE && !screen.form.id;
    return span_equal(span_of(session->roster.profiles[effect.profile].gamertag), gamertag);
}

/* Returns how far down the wanted row is, or -1. */
static int find_row(struct screen screen, struct session *session, struct span gamertag)
{
    for (int row = 0; row <= PLAYLOG_PROFILES_MAX; row++) {
        if (is_on_wanted_row(screen, session, gamertag)) return row;
        try_action(&screen, session, ACTION_DOWN);
    }
    return -1;
}

void overlay_choose(playlog_client *client, struct span gamertag)
{
    static const playlog_key keys_to_last_page[] = {PLAYLOG_KEY_UP, PLAYLOG_KEY_ENTER};
    struct screen screen = *host_screen(client);
    bool is_system = screen.kind == SCREEN_SYSTEM;
    if (!host_of(client) || screen.question || (!is_system && screen.kind != SCREEN_SIGN_IN))
        return;
    if (is_system) {
        try_action(&screen, &client->session, ACTION_UP);
        try_action(&screen, &client->session, ACTION_ACCEPT);
    }
    int row = find_row(screen, &client->session, gamertag);
    if (row < 0) return;

    for (size_t i = 0; is_system && i < COUNT_OF(keys_to_last_page); i++)
        host_press_key(client, keys_to_last_page[i]);
    for (int i = 0; i < row; i++)
        host_press_key(client, PLAYLOG_KEY_DOWN);
    host_press_key(client, PLAYLOG_KEY_ENTER);
}
