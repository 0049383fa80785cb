/* Recording the player's actions, and doing what they ask for. */
#include "engine/client/playback.h"
#include "events/util/calendar.h"
#include "guide/host/host.h"
#include "guide/screens/sign_in.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>

struct editor *host_private_field(playlog_client *client)
{
    struct guide_host *host = client->host;
    const struct screen *screen = host_screen(client);
    bool is_hidden = screen_hides_typing(screen);
    uint32_t layout_id = is_hidden ? guide_layout_id(client->session.guide) : 0;
    uint32_t opening = screen->kind ? client->session.guide->openings : 0;
    if (opening != host->kept_opening) {
        memory_wipe(&host->kept, sizeof host->kept);
        host->kept_opening = opening;
    }
    if (layout_id != host->private_layout_id) {
        memory_wipe(&host->private_field, sizeof host->private_field);
        host->private_field.key = KEY_COLUMNS;
        host->private_field.is_for_name = screen->kind == SCREEN_SIGN_IN && !screen->question;
        host->private_field.is_shifted = host->private_field.is_for_name;
        /* From one question to the next, the session has not heard what the player holds. */
        if (host->private_layout_id == 0) host->private_uses_pad = client->session.guide->uses_pad;
        bool resumes =
            screen->question == QUESTION_USERNAME || screen->question == QUESTION_MESSAGE;
        if (is_hidden && resumes) editor_fill(&host->private_field, line_span(&host->kept));
    }
    host->private_layout_id = layout_id;
    return is_hidden ? &host->private_field : NULL;
}

static void submit_action(playlog_client *client, struct guide_action_event action)
{
    struct input input = {.event = {.type = EVENT_guide_action, .guide_action = action}};
    if (client_submit(client, &input).result == PLAYLOG_OK) host_react(client);
}

static struct span keyboard_answer(const playlog_client *client)
{
    const struct keyboard *keyboard = &host_screen(client)->keyboard;
    if (!keyboard->is_password) return line_span(&keyboard->editor.text);
    return client->playback ? span_of(PLAYLOG_PASSWORD_PLACEHOLDER)
                            : line_span(&client->host->private_field.text);
}

static void answer_dialog(playlog_client *client, bool is_cancelled)
{
    playlog_answer *answer = operation_find(&client->operations, client->dialog)->completion.object;
    *answer = (playlog_answer){.cancelled = is_cancelled, .button = -1};
    if (!is_cancelled && client->host->dialog_kind == SCREEN_MESSAGE_BOX) {
        answer->button = (int32_t)host_screen(client)->box.focus;
    } else if (!is_cancelled) {
        struct span text = keyboard_answer(client);
        memcpy(answer->text, text.data, text.size);
    }
    client->host->dialog_kind = SCREEN_NONE;
    if (client->playback)
        playback_deliver(client);
    else
        client_deliver(client);
}

/* A replay takes the name from the sign-in that follows. */
static struct span chosen_name(playlog_client *client, const struct reaction *reaction)
{
    if (client->playback) {
        const struct input *recorded = playback_expects(client, EVENT_sign_in);
        return recorded ? recorded->gamertag : (struct span){0};
    }
    if (reaction->wish == WISH_NEW_PROFILE) return trimmed_name(&client->host->private_field);
    return span_of(client->session.roster.profiles[reaction->value].gamertag);
}

static void sign_in_as_chosen(playlog_client *client, const struct reaction *reaction)
{
    struct span name = chosen_name(client, reaction);
    if (!is_profile_name(name)) return;
    struct profile copy = profile_named(name);
    client_sign_in(client, (int32_t)reaction->player, copy.gamertag, false, NULL);
}

static void save_report(playlog_client *client)
{
    playlog_ticks now = client->session.now;
    struct date date = date_of_day(day_of(now));
    int64_t seconds = now % TICKS_PER_DAY / PLAYLOG_TICKS_PER_SECOND;
    char name[80];
    (void)snprintf(name, sizeof name,
                   "%04" PRId32 "%02" PRId32 "%02" PRId32 "-%02d%02d%02d-%.4s.playlog", date.year,
                   date.month, date.day, (int)(seconds / 3600), (int)(seconds / 60 % 60),
                   (int)(seconds % 60), client->session_text.text);

    /* The bundle is asked for whatever becomes of its folder, as a replay will ask for it too. */
    struct path folder;
    struct path file = {{0}};
    playlog_error ignored;
    if (!client->playback && path_format(&folder, &ignored, "%s/" REPORTS_FOLDER,
                                         client->locations.store.text) == PLAYLOG_OK) {
        directory_create(folder.text, &ignored);
        path_format(&file, &ignored, "%s/%s", folder.text, name);
    }
    bool is_saved = playlog_save_bundle(client, file.text, 0) == PLAYLOG_OK;
    if (client->playback) return;
    if (!is_saved) client_announce_problem(client, &client->error);
    struct span text = span_of(is_saved ? name : "");
    submit_action(client,
                  (struct guide_action_event){.pad = -1, .action = ACTION_REPORTED, .text = text});
}

static void grant_wish(playlog_client *client, const struct reaction *reaction)
{
    playlog_gamer gamer = client->session.players[reaction->player];
    switch (reaction->wish) {
    case WISH_NONE:
        break;
    case WISH_SIGN_IN:
    case WISH_NEW_PROFILE:
        sign_in_as_chosen(client, reaction);
        break;
    case WISH_SIGN_OUT:
        playlog_sign_out(client, gamer);
        break;
    case WISH_SETTING:
        client_change_profile(client, gamer, reaction->setting, reaction->value);
        break;
    case WISH_PURCHASE:
        playlog_simulate_trial_mode(client, false);
        break;
    case WISH_REPORT:
        save_report(client);
        break;
    default:
        host_grant_online(client, reaction);
    }
}

void host_react(playlog_client *client)
{
    struct reaction reaction = client->session.guide->reaction;
    if (reaction.closes && client->host->dialog_kind != SCREEN_NONE)
        answer_dialog(client, reaction.cancels);
    /* So that a screenshot from the log shows the progress that the player saw. */
    if (reaction.cue == CUE_OPEN && host_screen(client)->kind == SCREEN_SYSTEM)
        client_write_stats(client);
    grant_wish(client, &reaction);
    host_play(client, reaction.cue);
    host_private_field(client);
}

/* Of all that happens in such a field, only its end is recorded, and not by what means. */
static void act_in_private(playlog_client *client, struct editor *field,
                           const struct guide_action_event *action)
{
    client->host->private_uses_pad = action->pad >= 0;
    enum edit_outcome outcome = editor_act(field, action);
    if (outcome == EDIT_CONFIRMED && field->is_for_name) {
        struct span name = trimmed_name(field);
        if (!is_profile_name(name) || is_name_signed_in(&client->session, name))
            outcome = EDIT_REFUSED;
    }
    if (outcome == EDIT_CONFIRMED && !fits_question(host_screen(client)->question, field))
        outcome = EDIT_REFUSED;
    if (outcome == EDIT_CONFIRMED || outcome == EDIT_CANCELLED)
        submit_action(client, (struct guide_action_event){.pad = -1,
                                                          .action = outcome == EDIT_CONFIRMED
                                                                        ? ACTION_CONFIRM
                                                                        : ACTION_BACK});
    else
        host_play(client, cue_of_edit(outcome));
}

void host_act(playlog_client *client, struct guide_action_event action)
{
    const struct guide *guide = client->session.guide;
    if (action.action == ACTION_NONE) return;
    if (action.action == ACTION_PROMPT) {
        submit_action(client, action);
        return;
    }
    if (guide->screen.kind == SCREEN_NONE && action.action != ACTION_GUIDE) return;
    struct editor *field = host_private_field(client);
    if (field) {
        act_in_private(client, field, &action);
        return;
    }

    struct screen trial;
    memcpy(&trial, &guide->screen, sizeof trial);
    struct reaction reaction = screen_act(&trial, &client->session, &action);
    if (reaction.meaning != ACTION_NONE) action.action = reaction.meaning;
    /* At worst a difference in padding has an idle action recorded. */
    bool is_idle = !reaction.wish && !reaction.closes && guide->uses_pad == (action.pad >= 0) &&
                   span_equal((struct span){(const char *)&trial, sizeof trial},
                              (struct span){(const char *)&guide->screen, sizeof trial});
    if (!is_idle)
        submit_action(client, action);
    else if (reaction.cue == CUE_REFUSE)
        host_play(client, reaction.cue);
}

void host_replay_actions(playlog_client *client)
{
    for (const struct input *recorded; (recorded = playback_expects(client, EVENT_guide_action));) {
        uint64_t sequence = client->session.sequence;
        if (recorded->event.guide_action.turn != client->session.turn || !host_of(client)) return;
        submit_action(client, recorded->event.guide_action);
        if (client->session.sequence == sequence) return;
    }
}
