/* Carries out the effects that the screens ask for. */
#include "engine/client/drivers/playback.h"
#include "engine/replay/report.h"
#include "guide/host/host.h"
#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/sign_in.h"
#include "io/log/files/reports.h"
#include "io/system.h"

#include <playlog/voice.h>
#include <stdio.h>
#include <stdlib.h>

/* A replay passes this in place of private text, which no event records. */
#define UNRECORDED "-"

/* Does what the recording has next, as a replay lacks what was typed. */
static void rename_as_recorded(playlog_client *client)
{
    const struct input *recorded = playback_expects(client, EVENT_display_name);
    if (!recorded || !is_profile_name(recorded->gamertag)) return;
    client_rename(client, profile_named(recorded->gamertag), recorded->event.display_name.text);
}

static void sign_in_as_recorded(playlog_client *client, int32_t player)
{
    const struct input *recorded = playback_expects(client, EVENT_sign_in);
    if (!recorded || !is_profile_name(recorded->gamertag)) return;
    struct profile copy = profile_named(recorded->gamertag);
    client_sign_in(client, player, copy.gamertag, false, NULL);
    rename_as_recorded(client);
}

static void sign_in_as_chosen(playlog_client *client, int32_t player, const struct effect *effect)
{
    if (client->playback) {
        sign_in_as_recorded(client, player);
    } else if (effect->kind == EFFECT_NEW_PROFILE) {
        struct display_name name = display_name_of(trimmed_name(&client->host->private_field), 0);
        playlog_sign_in_by_name(client, player, name.text, NULL);
    } else {
        struct profile copy = client->session.roster.profiles[effect->profile];
        client_sign_in(client, player, copy.gamertag, false, NULL);
    }
}

static void rename_as_typed(playlog_client *client, playlog_gamer gamer)
{
    const struct seat *seat = session_seat(&client->session, gamer);
    struct span typed = trimmed_name(&client->host->private_field);
    if (seat->kind == SEAT_ACCOUNT) {
        struct display_name name = display_name_of(typed, 0);
        playlog_begin_act(client, gamer, PLAYLOG_SET_DISPLAY_NAME, name.text, NULL, NULL, NULL);
    } else if (client->playback) {
        rename_as_recorded(client);
    } else {
        client_rename(client, seat->profile, typed);
    }
}

static void delete_profile(playlog_client *client, playlog_gamer gamer)
{
    if (playlog_delete_profile(client, session_seat(&client->session, gamer)->gamertag) !=
        PLAYLOG_OK)
        client_announce_problem(client, &client->error);
}

static void tell_of_report(playlog_client *client, playlog_result result)
{
    if (result != PLAYLOG_OK && !client->playback) client_announce_problem(client, &client->error);
    const struct screen *screen = host_screen(client);
    bool has_player_left = screen->kind != SCREEN_SYSTEM || screen_has_field(screen);
    if (has_player_left) return;
    struct span name = span_of(result == PLAYLOG_OK ? client->host->report_file : "");
    host_submit_action(
        client, (struct guide_action_event){.pad = -1, .action = ACTION_REPORTED, .text = name});
}

static void on_report_saved(playlog_client *client, const playlog_completion *completion,
                            void *user)
{
    (void)user;
    if (completion->result == PLAYLOG_OK && !client->playback)
        report_hand_over(client->locations.store.text, span_of(client->host->report_file), "");
    tell_of_report(client, completion->result);
}

static void save_report(playlog_client *client)
{
    struct guide_host *host = client->host;
    /* Release one waited for the bundle, and its recordings have the outcome as an input. */
    if (!session_is_since(&client->session, "0.2.0")) {
        playlog_save_bundle(client, "", 0);
        return;
    }
    char name[sizeof host->report_file];
    (void)snprintf(name, sizeof name, "%s" REPORT_BUNDLE,
                   report_name_of(client->session.now, &client->session.id).text);

    /* The bundle is asked for whatever becomes of its folder, as a replay will ask for it too. */
    struct path folder;
    struct path file = {{0}};
    playlog_error ignored;
    if (!client->playback && path_format(&folder, &ignored, "%s/" REPORTS_FOLDER,
                                         client->locations.store.text) == PLAYLOG_OK) {
        directory_create(folder.text, &ignored);
        path_format(&file, &ignored, "%s/%s", folder.text, name);
    }
    playlog_result result = playlog_begin_save_bundle(client, file.text, 0, PLAYLOG_FROM_START,
                                                      on_report_saved, NULL, NULL);
    if (result == PLAYLOG_OK)
        memcpy(host->report_file, name, sizeof name);
    else if (!client->session.bundle_call)
        tell_of_report(client, result);
}

struct typed_text {
    char text[PLAYLOG_ANSWER_SIZE];
};

static struct typed_text typed_of(const playlog_client *client, struct span text)
{
    struct typed_text typed = {{0}};
    if (client->playback) text = span_of(UNRECORDED);
    if (text.size > 0) memcpy(typed.text, text.data, text.size);
    return typed;
}

/* Wipes the saved text on success. After a failure, the player need not type it again. */
static void wipe_saved_text(playlog_client *client, const playlog_completion *completion,
                            void *user)
{
    (void)user;
    if (completion->result == PLAYLOG_OK)
        memory_wipe(&client->host->saved_text, sizeof client->host->saved_text);
}

static void sign_in_as_typed(playlog_client *client, uint32_t player)
{
    struct guide_host *host = client->host;
    struct typed_text username = typed_of(client, span_trim(text_span(&host->saved_text)));
    struct typed_text password = typed_of(client, text_span(&host->private_field.text));
    playlog_begin_sign_in_account(client, (int32_t)player, username.text, password.text,
                                  wipe_saved_text, NULL, NULL);
    memory_wipe(&password, sizeof password);
}

static void send_message(playlog_client *client, playlog_gamer gamer)
{
    struct guide_host *host = client->host;
    const char *gamertags[PLAYLOG_RECIPIENTS_MAX] = {UNRECORDED};
    uint32_t count = client->playback ? 1 : host->recipient_count;
    for (uint32_t i = 0; !client->playback && i < count; i++)
        gamertags[i] = host->recipients[i].gamertag;
    host->saved_text = host->private_field.text;
    struct typed_text message = typed_of(client, text_span(&host->saved_text));
    playlog_begin_send_message(client, gamer, gamertags, count, message.text, wipe_saved_text, NULL,
                               NULL);
}

static void report_player(playlog_client *client, playlog_gamer gamer, const char *gamertag)
{
    playlog_conduct conduct = (playlog_conduct)host_screen(client)->system.place.list.focus;
    struct typed_text text = typed_of(client, text_span(&client->host->private_field.text));
    playlog_begin_report_player(client, gamer, gamertag, conduct, text.text, NULL, NULL, NULL);
}

static void invite_recipients(playlog_client *client, playlog_gamer gamer)
{
    for (uint32_t i = 0; i < host_screen(client)->system.recipients; i++) {
        const char *gamertag = client->playback ? UNRECORDED : client->host->recipients[i].gamertag;
        playlog_begin_invite(client, gamer, gamertag, NULL, NULL, NULL);
    }
}

static void run_social_action(playlog_client *client, playlog_gamer gamer,
                              const struct effect *effect, const char *gamertag)
{
    playlog_social_action action = effect->social.action;
    const char *text = gamertag;
    if (action == PLAYLOG_DELETE_MESSAGE || action == PLAYLOG_MARK_READ)
        text = host_screen(client)->system.selection.id;
    if (action == PLAYLOG_SET_STATUS) text = status_words.words[effect->social.choice];
    if (action == PLAYLOG_SET_ZONE) text = zone_words.words[effect->social.choice];
    playlog_begin_act(client, gamer, action, text, NULL, NULL, NULL);
}

static void ask_about(playlog_client *client, playlog_gamer gamer, enum service_call request,
                      const char *name, const char *value)
{
    const char *const pairs[] = {name, value, NULL};
    client_begin_about(client, gamer, request, pairs, (struct continuation){0});
}

static playlog_callback fill_last_page;

/* Reads the board from `start`, or with NULL the page that the screen wants. */
static void read_board(playlog_client *client, const uint32_t *start)
{
    const struct screen *screen = host_screen(client);
    if (screen->kind != SCREEN_SYSTEM) return;
    struct viewer viewer = guide_viewer(&client->session);
    struct owner owner = owner_of_screen(screen, &viewer);
    struct board_choice board = leaderboards_current(owner);
    playlog_query query = leaderboards_query(owner, &board);
    if (start) {
        query.start = *start;
        query.around = NULL;
    }
    uint32_t seat = owner_account(owner);
    struct continuation then = {.done = start ? NULL : fill_last_page};
    if (board.is_set &&
        client_begin_service(client, seat, CALL_BROWSE_BOARD, NULL, then) == PLAYLOG_OK)
        online_read_board(client->online, seat, CALL_BROWSE_BOARD, &query);
}

/* Reads the last full page, as around a player near the end a server gives only part of one. */
static void fill_last_page(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)user;
    const struct screen *screen = host_screen(client);
    if (completion->result != PLAYLOG_OK || screen->kind != SCREEN_SYSTEM) return;
    struct viewer viewer = guide_viewer(&client->session);
    playlog_page *page = leaderboards_read(owner_of_screen(screen, &viewer));
    if (page && leaderboards_last_start(page) < page->start) {
        uint32_t start = leaderboards_last_start(page);
        read_board(client, &start);
    }
    free(page);
}

static void read_listed_board(playlog_client *client, const playlog_completion *completion,
                              void *user)
{
    (void)user;
    if (completion->result == PLAYLOG_OK) read_board(client, NULL);
}

static void list_boards(playlog_client *client)
{
    struct viewer viewer = guide_viewer(&client->session);
    client_begin_list(client, owner_account(owner_of_screen(host_screen(client), &viewer)),
                      CALL_LIST_BOARDS, (struct continuation){.done = read_listed_board});
}

void host_run_effect(playlog_client *client, uint32_t player, const struct effect *effect)
{
    struct guide_host *host = client->host;
    playlog_gamer gamer = client->session.players[player];
    const struct selection *selection = &host_screen(client)->system.selection;
    struct typed_text typed;
    if (effect->is_typed) typed = typed_of(client, trimmed_name(&host->private_field));
    const char *gamertag = effect->is_typed ? typed.text : selection->gamertag;
    switch (effect->kind) {
    case EFFECT_NONE:
        break;
    case EFFECT_SIGN_IN:
    case EFFECT_NEW_PROFILE:
        sign_in_as_chosen(client, (int32_t)player, effect);
        break;
    case EFFECT_RENAME:
        rename_as_typed(client, gamer);
        break;
    case EFFECT_DELETE_PROFILE:
        delete_profile(client, gamer);
        break;
    case EFFECT_SIGN_OUT:
        playlog_sign_out(client, gamer);
        break;
    case EFFECT_SETTING:
        client_change_profile(client, gamer, effect->setting.id, effect->setting.value);
        break;
    case EFFECT_VOICE_MODE:
        playlog_set_voice_mode(client, gamer, (playlog_voice_mode)effect->voice_mode);
        break;
    case EFFECT_TOGGLE_MUTE:
        playlog_mute(client, gamer, effect->member,
                     !(playlog_get_voice(client, gamer, effect->member) & PLAYLOG_VOICE_MUTED));
        break;
    case EFFECT_AVATAR:
        client_change_avatar(client, gamer, &effect->avatar);
        break;
    case EFFECT_PURCHASE:
        playlog_simulate_trial_mode(client, false);
        break;
    case EFFECT_REPORT:
        save_report(client);
        break;
    case EFFECT_SEND_REPORT:
        host_send_report(client);
        break;
    case EFFECT_KEEP_USERNAME:
        host->saved_text = host->private_field.text;
        break;
    case EFFECT_SIGN_IN_ACCOUNT:
        sign_in_as_typed(client, player);
        break;
    case EFFECT_SIGN_IN_GUEST:
        playlog_sign_in_guest(client, (int32_t)player, NULL);
        break;
    case EFFECT_LIST_WAYS_IN:
    case EFFECT_SIGN_IN_KEPT:
    case EFFECT_ANSWER:
    case EFFECT_READ_ACCOUNT:
    case EFFECT_MAKE_LINK_CODE:
    case EFFECT_SAVE_CODES:
    case EFFECT_END_SIGN_IN:
    case EFFECT_EXPORT:
    case EFFECT_BRING:
    case EFFECT_DECLINE_BRINGING:
        host_run_account_effect(client, player, effect);
        break;
    case EFFECT_SOCIAL:
        run_social_action(client, gamer, effect, gamertag);
        break;
    case EFFECT_SET_RECIPIENT:
        host->recipients[0] = selection_of(span_of(gamertag));
        host->recipient_count = 1;
        break;
    case EFFECT_SEND_MESSAGE:
        send_message(client, gamer);
        break;
    case EFFECT_REPORT_PLAYER:
        report_player(client, gamer, gamertag);
        break;
    case EFFECT_READ_CARD:
        ask_about(client, gamer, CALL_READ_CARD, "gamertag", gamertag);
        break;
    case EFFECT_INVITE:
        playlog_begin_invite(client, gamer, gamertag, NULL, NULL, NULL);
        break;
    case EFFECT_INVITE_RECIPIENTS:
        invite_recipients(client, gamer);
        break;
    case EFFECT_JOIN_MATCH:
        playlog_begin_ask_to_join(client, gamer, gamertag, NULL, NULL, NULL);
        break;
    case EFFECT_ACCEPT_INVITATION:
        ask_about(client, gamer, CALL_ACCEPT_INVITATION, "invite", selection->id);
        break;
    case EFFECT_DISMISS_INVITATION:
        ask_about(client, gamer, CALL_DISMISS_INVITATION, "invite", selection->id);
        break;
    case EFFECT_LIST_BOARDS:
        list_boards(client);
        break;
    case EFFECT_READ_BOARD:
        read_board(client, NULL);
        break;
    case EFFECT_READ_ACHIEVEMENTS:
        client_begin_list(client, gamer, CALL_GET_ACHIEVEMENTS, (struct continuation){0});
        break;
    }
}
