/* The messages for what the deciders and the folds refuse. */
#include "engine/client/client.h"
#include "engine/session/voice.h"
#include "events/remote_names.h"
#include "events/util/near_miss.h"

#include <inttypes.h>

const char *sign_out_message(playlog_sign_out_reason reason)
{
    static const char *const messages[] = {
        [PLAYLOG_REASON_NONE] = "",
        [PLAYLOG_REASON_PLAYER] = "the player has signed out",
        [PLAYLOG_REASON_BANNED] = "the account has been banned",
        [PLAYLOG_REASON_NEW_PASSWORD] = "the account has a new password; sign in with that",
        [PLAYLOG_REASON_OUTDATED] = "this version of the game is too old for the server; update it",
        [PLAYLOG_REASON_REVOKED] = "the server's operator has ended the sign-in; sign in again",
        [PLAYLOG_REASON_ERASED] = "the account has been erased",
        [PLAYLOG_REASON_EXPIRED] = "the sign-in has expired; sign in again",
        [PLAYLOG_REASON_UNKNOWN] = "the server no longer accepts the sign-in; sign in again",
    };
    return messages[reason];
}

void explain_seat(playlog_client *client, playlog_gamer gamer)
{
    const struct seat *seat = session_seat(&client->session, gamer);
    if (seat && seat->sign_out_reason > PLAYLOG_REASON_PLAYER)
        error_format(&client->error, PLAYLOG_SIGNED_OUT, "%s was signed out: %s", seat->gamertag,
                     sign_out_message(seat->sign_out_reason));
    else if (seat)
        error_format(&client->error, PLAYLOG_SIGNED_OUT,
                     "%s has signed out; use the gamer that the next sign-in gives",
                     seat->gamertag);
    else
        error_format(&client->error, PLAYLOG_INVALID_ARGUMENT,
                     "%" PRIu32 " is not a gamer of this client; sign someone in first", gamer);
}

static void explain_sign_in(playlog_error *error, const struct input *call, playlog_result result)
{
    const struct sign_in_event *it = &call->event.sign_in;
    if (result == PLAYLOG_INVALID_GAMERTAG)
        error_format(error, result,
                     "a gamertag must be 1 to 15 ASCII letters, digits and single inner spaces, "
                     "with a letter first");
    else if (result == PLAYLOG_NOT_SUPPORTED)
        error_format(error, result,
                     "an endpoint is configured, so only accounts sign in; use "
                     "playlog_show_sign_in or playlog_sign_in_account, or open with "
                     "PLAYLOG_LOCAL_PROFILES");
    else if (result == PLAYLOG_OUT_OF_RANGE)
        error_format(error, result, "there is no player %" PRId32 "; they are numbered 0 to 3",
                     it->wanted_player);
    else if (result == PLAYLOG_ALREADY_SIGNED_IN)
        error_format(error, result, "%.*s is signed in as player %" PRIu32 "; sign out there first",
                     SPAN_PRINT(call->gamertag), it->player);
    else if (it->wanted_player == PLAYLOG_ANY_PLAYER)
        error_format(error, result, "all four players are signed in; sign one out first");
    else
        error_format(error, result, "player %" PRId32 " is signed in; sign that gamer out first",
                     it->wanted_player);
}

static void explain_account_sign_in(playlog_error *error, const struct account_sign_in_event *it,
                                    playlog_result result)
{
    if (result == PLAYLOG_NOT_AVAILABLE)
        error_format(error, result,
                     "no endpoint is configured, so there are no online accounts; see "
                     "docs/configuration.md");
    else
        explain_sign_in(error, &(struct input){.event.sign_in.wanted_player = it->wanted_player},
                        result);
}

void explain_unknown_achievement(playlog_client *client, struct span key)
{
    const struct names *keys = &client->session.catalog.keys;
    uint32_t similar = names_find_any_case(keys, key);
    const char *remark = similar ? "keys are case-sensitive, and" : "but";
    for (uint32_t other = 1; !similar && other <= names_count(keys); other++)
        similar = is_near_miss(key, names_get(keys, other)) ? other : 0;
    if (similar)
        error_format(&client->error, PLAYLOG_UNKNOWN_ACHIEVEMENT,
                     "the catalog has no achievement \"%.*s\"; %s it has \"%s\"", SPAN_PRINT(key),
                     remark, names_get(keys, similar).data);
    else
        error_format(&client->error, PLAYLOG_UNKNOWN_ACHIEVEMENT,
                     "the catalog has no achievement \"%.*s\"; correct the key, or add it to "
                     "GamerServices/Achievements.json",
                     SPAN_PRINT(key));
}

static void explain_rating(playlog_client *client, struct span board, int64_t rating,
                           playlog_result result)
{
    struct board_rule rule = rules_rule(&client->session.rules, board);
    if (result == PLAYLOG_INVALID_ARGUMENT)
        error_format(&client->error, result, "the board's key is empty");
    else
        error_format(&client->error, result,
                     "the rating %" PRId64 " is outside the bounds of the board \"%.*s\", %" PRId64
                     " to %" PRId64 "; they are set in GamerServices/Leaderboards.json",
                     rating, SPAN_PRINT(board), rule.minimum, rule.maximum);
}

static void explain_stat(playlog_error *error, const struct stat_report_event *it,
                         playlog_result result)
{
    if (result == PLAYLOG_OVERFLOW)
        error_format(error, result, "adding %s would take the stat \"%.*s\" past 64 bits",
                     decimal_text(it->value.number).text, SPAN_PRINT(it->name));
    else
        error_format(error, result, "the stat's name is empty");
}

static void explain_service_call(playlog_error *error, const struct input *call,
                                 playlog_result result)
{
    if (result == PLAYLOG_NO_PRIVILEGE)
        error_format(error, result, "%.*s is a local profile; only an online account has friends",
                     SPAN_PRINT(call->gamertag));
    else if (result == PLAYLOG_NOT_AVAILABLE)
        error_format(error, result, "the server answers only an account; sign one in first");
    else if (call->event.service_call.request == CALL_FIND_GAMER)
        error_format(error, result, "without a service there is no directory of gamers to search");
    else
        error_format(error, result, "there are no partner tokens, with or without a service");
}

static void explain_bringing(playlog_error *error, playlog_result result)
{
    if (result == PLAYLOG_NO_PRIVILEGE)
        error_format(error, result, "only an account can bring progress");
    else if (result == PLAYLOG_NOT_FOUND)
        error_format(error, result,
                     "the store has no local profile with that gamertag; "
                     "playlog_get_local_progress lists those that have progress");
    else
        error_format(error, result, "another account has brought that profile's progress");
}

void explain_refusal(playlog_client *client, const struct input *call, playlog_result result)
{
    struct event copy = call->event;
    const struct event *event = &copy;
    playlog_error *error = &client->error;
    const uint32_t *seat = event_seat(&copy);
    bool lacks_gamer = result == PLAYLOG_SIGNED_OUT ||
                       (result == PLAYLOG_INVALID_ARGUMENT &&
                        (call->gamertag.size == 0 || event->type == EVENT_bringing_source));
    if (result == PLAYLOG_NO_MEMORY)
        error_format(error, result, "out of memory");
    else if (result == PLAYLOG_QUEUE_FULL)
        error_format(
            error, result,
            "too much is waiting to be written or answered; call playlog_update and try again");
    else if (result == PLAYLOG_REPLAY_ENDED || result == PLAYLOG_REPLAY_DIFFERS)
        return; /* The playback driver has said why. */
    else if (event_family(event) == FAMILY_MATCH)
        error_format(error, result, "%s", match_validate(&client->session, event).reason);
    else if (event_family(event) == FAMILY_VOICE)
        error_format(error, result, "%s", voice_validate(&client->session, event).reason);
    else if (lacks_gamer && seat)
        explain_seat(client, *seat);
    else if (result == PLAYLOG_NO_PRIVILEGE && is_stranger_name(call->gamertag))
        error_format(error, result, "%.*s is a guest, and has no progress or friends",
                     SPAN_PRINT(shown_gamertag(call->gamertag)));
    else if (event->type == EVENT_sign_in)
        explain_sign_in(error, call, result);
    else if (event->type == EVENT_award)
        explain_unknown_achievement(client, event->award.key);
    else if (event->type == EVENT_rating)
        explain_rating(client, event->rating.board, event->rating.rating, result);
    else if (event->type == EVENT_account_rating)
        explain_rating(client, event->account_rating.board, event->account_rating.rating, result);
    else if (event->type == EVENT_account_sign_in)
        explain_account_sign_in(error, &event->account_sign_in, result);
    else if (event->type == EVENT_progress_reset)
        error_format(error, result, "only the server's operator can reset an account");
    else if (event->type == EVENT_bringing_source || event->type == EVENT_bringing)
        explain_bringing(error, result);
    else if (event->type == EVENT_bundle_call)
        error_format(error, result, "a bundle is being saved already; wait for it to complete");
    else if (event->type == EVENT_stat_report)
        explain_stat(error, &event->stat_report, result);
    else if (event->type == EVENT_service_call)
        explain_service_call(error, call, result);
    else
        error_format(error, result, "the %s could not be recorded", event_infos[event->type].name);
}

void explain_completion(const playlog_client *client, playlog_result result, playlog_error *error)
{
    if (result == PLAYLOG_OVERFLOW)
        error_format(error, result, "the sum would not fit in 64 bits, and stays as it was");
    else if (result == PLAYLOG_OUT_OF_RANGE)
        error_format(error, result,
                     "the rating is outside the bounds that another process has set for the board");
    else if (result == PLAYLOG_NOT_FOUND)
        error_format(error, result, "the gamer has been erased from the store; sign in anew");
    else if (result == PLAYLOG_INVALID_OPERATION)
        explain_bringing(error, result);
    else
        error_format(error, result, "%s", client->write_error.message);
}

void explain_operation(playlog_client *client, const struct operation *operation)
{
    playlog_result result = operation->completion.result;
    if (operation->is_bundle)
        error_format(&client->error, result, "%s",
                     client->playback ? "the recorded session could not save its bundle"
                                      : client->live.bundle_error.message);
    else if (operation->is_on_lan)
        lan_explain(client->live.lan, result, &client->error);
    else if (operation->awaits_answer || operation->code != CODE_OK)
        online_explain(client->online, operation->awaits_answer ? operation->kind : CALL_COUNT,
                       result, operation->code, &client->error);
    else
        explain_completion(client, result, &client->error);
}
