/* Records the player's actions, and carries out the reactions to them. */
#include "engine/client/drivers/playback.h"
#include "engine/session/naming.h"
#include "engine/session/overlay.h"
#include "guide/answers.h"
#include "guide/host/host.h"
#include "io/system.h"

struct editor *host_private_field(playlog_client *client)
{
    struct guide_host *host = client->host;
    const struct screen *screen = host_screen(client);
    bool is_hidden = screen_hides_typing(screen);
    uint32_t layout_id = is_hidden ? guide_layout_id(client->session.guide) : 0;
    uint32_t opening = screen->kind ? client->session.guide->openings : 0;
    if (opening != host->saved_opening) {
        memory_wipe(&host->saved_text, sizeof host->saved_text);
        memory_wipe(&host->account, sizeof host->account);
        host->saved_opening = opening;
    }
    host_drop_account_texts(client);
    if (layout_id != host->private_layout_id) {
        memory_wipe(&host->private_field, sizeof host->private_field);
        host->private_field.key = KEY_COLUMNS;
        host->private_field.is_for_name = asks_for_name(screen->question);
        host->private_field.is_shifted = screen->question == QUESTION_PROFILE_NAME;
        /* Between two private questions, the session has not heard which device is in use. */
        if (host->private_layout_id == 0) host->private_uses_pad = client->session.guide->uses_pad;
        bool resumes =
            screen->question == QUESTION_USERNAME || screen->question == QUESTION_MESSAGE;
        if (is_hidden && resumes) editor_fill(&host->private_field, text_span(&host->saved_text));
        if (is_hidden && screen->form.id != FORM_NONE)
            editor_fill(&host->private_field, host_form_text(client));
        if (is_hidden && screen->question == QUESTION_NEW_NAME)
            editor_fill(
                &host->private_field,
                seat_shown_name(&client->session, player_seat(&client->session, screen->player)));
    }
    host->private_layout_id = layout_id;
    return is_hidden ? &host->private_field : NULL;
}

const struct composition *host_composition(playlog_client *client)
{
    struct guide_host *host = client->host;
    if (host->composition.text.size == 0) return NULL;
    if (screen_has_field(host_screen(client)) &&
        host->composition_layout_id == guide_layout_id(client->session.guide))
        return &host->composition;
    memory_wipe(&host->composition, sizeof host->composition);
    return NULL;
}

void host_submit_action(playlog_client *client, struct guide_action_event action)
{
    struct input input = {.event = {.type = EVENT_guide_action, .guide_action = action}};
    if (client_submit(client, &input).result == PLAYLOG_OK) host_react(client);
}

static struct span keyboard_answer(const playlog_client *client)
{
    const struct keyboard *keyboard = &host_screen(client)->keyboard;
    if (!keyboard->is_password) return text_span(&keyboard->editor.text);
    return client->playback ? span_of(PLAYLOG_PASSWORD_PLACEHOLDER)
                            : text_span(&client->host->private_field.text);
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
    client->driver->deliver(client);
}

void host_react(playlog_client *client)
{
    struct reaction reaction = client->session.guide->reaction;
    if (reaction.closes && client->host->dialog_kind != SCREEN_NONE)
        answer_dialog(client, reaction.cancels);
    /* Stats are written so that a screenshot from the log shows the progress that the player saw.
     */
    if (reaction.sound == SOUND_OPEN && host_screen(client)->kind == SCREEN_SYSTEM)
        client_write_stats(client);
    host_run_effect(client, reaction.player, &reaction.effect);
    host_play(client, reaction.sound);
    host_private_field(client);
    host_composition(client);
}

/* Only the end of a private edit is recorded, and not which device ended it. */
static void act_in_private(playlog_client *client, struct editor *field,
                           const struct guide_action_event *action)
{
    client->host->private_uses_pad = action->pad >= 0;
    enum edit_outcome outcome = editor_act(field, action);
    enum question_id question = host_screen(client)->question;
    if (outcome == EDIT_CONFIRMED &&
        !fits_question(&client->session, question, field, &client->host->account.answers))
        outcome = EDIT_REFUSED;
    enum guide_action ending = outcome == EDIT_CONFIRMED ? ACTION_CONFIRM : ACTION_BACK;
    if (outcome == EDIT_CONFIRMED || outcome == EDIT_CANCELLED)
        host_submit_action(client, (struct guide_action_event){.pad = -1, .action = ending});
    else
        host_play(client, sound_of_edit(outcome));
}

void host_act(playlog_client *client, struct guide_action_event action)
{
    const struct guide *guide = client->session.guide;
    if (action.action == ACTION_NONE) return;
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
    /* At worst, a difference in padding causes an idle action to be recorded. */
    bool is_idle = !reaction.effect.kind && !reaction.closes &&
                   guide->uses_pad == (action.pad >= 0) &&
                   span_equal((struct span){(const char *)&trial, sizeof trial},
                              (struct span){(const char *)&guide->screen, sizeof trial});
    if (!is_idle)
        host_submit_action(client, action);
    else if (reaction.sound == SOUND_REFUSE)
        host_play(client, reaction.sound);
}

void overlay_replay(playlog_client *client)
{
    for (const struct input *recorded; (recorded = playback_expects(client, EVENT_guide_action));) {
        uint64_t sequence = client->session.sequence;
        /* The callback of the bundle's operation submits this one. */
        if (recorded->event.guide_action.action == ACTION_REPORTED &&
            session_is_since(&client->session, "0.2.0"))
            return;
        if (recorded->event.guide_action.turn != client->session.turn || !host_of(client)) return;
        host_submit_action(client, recorded->event.guide_action);
        if (client->session.sequence == sequence) return;
    }
}
