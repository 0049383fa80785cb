/* The calls that open screens about other gamers, and the delay of prompts. */
#include "guide/host/host.h"
#include "guide/screens/characters.h"
#include "guide/screens/pages/bring.h"
#include "guide/screens/report.h"
#include "io/system.h"

#define DELAY_MS_MAX 120000

enum {
    UNDRAWN_UPDATES_MAX = 30
};

enum guide_action host_due_prompt(const playlog_client *client)
{
    const struct guide *guide = client->session.guide;
    bool has_report = report_is_due(&client->session) && client->host->takes_input &&
                      !host_has_switch(client, PLAYLOG_NO_REPORT_PROMPT);
    bool has_offer =
        client->host->takes_input && bring_due_player(&client->session) < PLAYLOG_PLAYERS_MAX;
    if ((guide->prompt.seat == 0 && !has_report && !has_offer) ||
        guide->screen.kind != SCREEN_NONE || client->playback ||
        clock_steady_ns() < client->host->prompts_resume_ns)
        return ACTION_NONE;
    if (guide->prompt.seat != 0) return ACTION_PROMPT;
    return has_report ? ACTION_PROMPT_REPORT : ACTION_PROMPT_BRING;
}

static bool shows_offer(const struct screen *screen)
{
    return screen_is_prompt(screen) &&
           (screen->kind == SCREEN_REPORT || screen->system.place.page == PAGE_BRING);
}

/* A game may draw the Guide only in its menus, and an unseen prompt would take all its input. */
bool host_watch_offer(playlog_client *client)
{
    if (!shows_offer(host_screen(client))) return false;
    if (++client->host->undrawn_updates <= UNDRAWN_UPDATES_MAX) return true;
    host_submit_action(client, (struct guide_action_event){.pad = -1, .action = ACTION_WITHDRAW});
    return shows_offer(host_screen(client));
}

playlog_result playlog_delay_notifications(playlog_client *client, uint32_t milliseconds)
{
    TRY(host_require(client));
    int64_t now_ns = clock_steady_ns();
    int64_t delay_ms = milliseconds < DELAY_MS_MAX ? milliseconds : DELAY_MS_MAX;
    if (now_ns >= client->host->prompts_resume_ns)
        client->host->prompts_resume_ns = now_ns + delay_ms * MILLISECOND_NS;
    return PLAYLOG_OK;
}

static playlog_result check_gamertag(playlog_client *client, const char *function,
                                     const char *gamertag)
{
    struct span text = span_of(gamertag);
    if (fits_gamertag(text)) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                  "an account's gamertag is UTF-8 of 1 to %d bytes, with no @", GAMERTAG_BYTES_MAX);
}

static playlog_result show_gamer(playlog_client *client, const char *function, int32_t player,
                                 const char *gamertag, enum gamer_purpose purpose)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(check_gamertag(client, function, gamertag));
    struct remote_name name = remote_name_of(span_of(gamertag), (struct span){0});
    struct input call = {.event.type = EVENT_guide_gamer, .gamertag = span_of(name.text)};
    call.event.guide_gamer =
        (struct guide_gamer_event){player, session_gamer(&client->session, call.gamertag), purpose};
    return host_submit(client, &call);
}

playlog_result playlog_show_gamer_card(playlog_client *client, int32_t player, const char *gamertag)
{
    return show_gamer(client, __func__, player, gamertag, PURPOSE_CARD);
}

playlog_result playlog_show_friend_request(playlog_client *client, int32_t player,
                                           const char *gamertag)
{
    return show_gamer(client, __func__, player, gamertag, PURPOSE_FRIEND_REQUEST);
}

playlog_result playlog_show_player_review(playlog_client *client, int32_t player,
                                          const char *gamertag)
{
    return show_gamer(client, __func__, player, gamertag, PURPOSE_REVIEW);
}

static playlog_result show_with_recipients(playlog_client *client, const char *function,
                                           struct input *call, const char *const *gamertags,
                                           uint32_t count)
{
    if (count > PLAYLOG_RECIPIENTS_MAX || (count > 0 && !gamertags))
        return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                      "the recipients are a list of at most %d gamertags", PLAYLOG_RECIPIENTS_MAX);
    for (uint32_t i = 0; i < count; i++)
        TRY(check_gamertag(client, function, gamertags[i]));
    TRY(host_submit(client, call));
    client->host->recipient_count = count;
    for (uint32_t i = 0; i < count; i++)
        client->host->recipients[i] = selection_of(span_of(gamertags[i]));
    return PLAYLOG_OK;
}

playlog_result playlog_show_compose(playlog_client *client, int32_t player, const char *text,
                                    const char *const *gamertags, uint32_t count)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!is_dialog_text(span_of(text)))
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "the text must be UTF-8 of at most %d UTF-16 code units",
                      PLAYLOG_DIALOG_TEXT_MAX);
    struct input call = {.event = {.type = EVENT_guide_compose, .guide_compose = {player, count}}};
    TRY(show_with_recipients(client, __func__, &call, gamertags, count));
    struct guide_host *host = client->host;
    host->saved_text = dialog_text_of(span_of(text));
    if (count > 0) editor_fill(&host->private_field, text_span(&host->saved_text));
    return PLAYLOG_OK;
}

playlog_result playlog_show_game_invite(playlog_client *client, int32_t player,
                                        const char *const *gamertags, uint32_t count)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct input call = {.event = {.type = EVENT_guide_invite, .guide_invite = {player, count}}};
    return show_with_recipients(client, __func__, &call, gamertags, count);
}
