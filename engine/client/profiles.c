/* Naming, renaming and deleting local profiles. */
#include "engine/client/client.h"
#include "engine/corrections/forget.h"
#include "engine/names/search.h"
#include "engine/session/naming.h"

#include <stdio.h>

void client_save_profile(playlog_client *client, struct profile profile, uint32_t changed)
{
    if (!client->live.writer || !profile.gamertag[0]) return; /* An account's has no name. */
    profile.name = *session_profile_name(&client->session, span_of(profile.gamertag));
    log_writer_save_profile(client->live.writer, &profile, changed);
}

static playlog_result record_name(playlog_client *client, const struct profile *profile,
                                  struct display_name name, bool is_from_roster)
{
    struct input input = {.event.type = EVENT_display_name, .gamertag = span_of(profile->gamertag)};
    input.event.display_name =
        (struct display_name_event){session_gamer(&client->session, input.gamertag),
                                    span_of(name.text), name.renamed, is_from_roster};
    return client_submit(client, &input).result;
}

/*
 * A merge may have brought a later name, or the file may be an older one. A name without a time was
 * written by hand, and counts. So does the lack of one, unless the store has been merged.
 */
static bool is_outdated(const struct session *session, const struct display_name *in_file,
                        const struct display_name *known)
{
    if (in_file->renamed >= known->renamed) return false;
    return in_file->renamed > 0 || (!in_file->text[0] && session->stored.merged_through > 0);
}

playlog_result client_record_name(playlog_client *client, const struct profile *in_file)
{
    const struct session *session = &client->session;
    const struct display_name *known = session_profile_name(session, span_of(in_file->gamertag));
    struct display_name name = in_file->name;
    if (is_outdated(session, &name, known)) {
        client_save_profile(client, *in_file, DISPLAY_NAME_BIT);
        return PLAYLOG_OK;
    }
    if (name.renamed <= known->renamed && strcmp(name.text, known->text) == 0) return PLAYLOG_OK;
    if (name.renamed == 0) name.renamed = known->renamed > 0 ? known->renamed : 1;
    return record_name(client, in_file, name, true);
}

playlog_result client_rename(playlog_client *client, struct profile profile, struct span text)
{
    struct span gamertag = span_of(profile.gamertag);
    client->driver->read_clock(client);
    playlog_ticks earlier = session_profile_name(&client->session, gamertag)->renamed;
    playlog_ticks now = client->session.now;
    if (now <= earlier) now = earlier < PLAYLOG_TICKS_MAX ? earlier + 1 : earlier;
    if (span_equal(text, gamertag)) text.size = 0;
    TRY(record_name(client, &profile, display_name_of(text, now), false));
    client_save_profile(client, profile, DISPLAY_NAME_BIT);
    return PLAYLOG_OK;
}

playlog_result client_check_display_name(playlog_client *client, const char *function,
                                         struct span name)
{
    if (is_display_name(name)) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT, "%s is not " DISPLAY_NAME_RULE,
                  json_quote(name).text);
}

static playlog_result find_profile(playlog_client *client, const char *function,
                                   const char *gamertag, struct profile *profile)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!session_has_profiles(&client->session))
        return refuse(client, function, PLAYLOG_NOT_SUPPORTED,
                      "an endpoint is configured, so local profiles are not in use");
    const struct profile *found = roster_find(&client->session.roster, span_of(gamertag));
    if (!found)
        return refuse(client, function, PLAYLOG_NOT_FOUND, "no local profile has the gamertag %s",
                      json_quote(span_of(gamertag)).text);
    *profile = *found;
    client_note_gamer(client, span_of(profile->gamertag));
    return PLAYLOG_OK;
}

playlog_result playlog_sign_in_by_name(playlog_client *client, int32_t player, const char *name,
                                       playlog_gamer *gamer)
{
    if (gamer) *gamer = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(client_check_display_name(client, __func__, span_of(name)));
    struct display_name copy = display_name_of(span_of(name), 0); /* It may be the session's own. */
    struct span text = span_of(copy.text);
    const struct session *session = &client->session;
    struct named_profiles known = profiles_named(&session->stored, &session->roster, text);
    struct derived_gamertag gamertag = {{0}};
    if (known.count > 0)
        memcpy(gamertag.text, known.gamertags[0].data, known.gamertags[0].size);
    else
        gamertag = gamertag_for_name(&session->stored, &session->roster, text);
    playlog_gamer seat = 0;
    TRY(client_sign_in(client, player, gamertag.text, false, &seat));
    if (gamer) *gamer = seat;
    const struct seat *taken = session_seat(session, seat);
    if (known.count > 0 || span_equal_ignoring_case(seat_shown_name(session, taken), text))
        return PLAYLOG_OK;
    return client_rename(client, taken->profile, text);
}

playlog_result playlog_rename_profile(playlog_client *client, const char *gamertag,
                                      const char *name)
{
    struct profile profile = {0};
    TRY(find_profile(client, __func__, gamertag, &profile));
    struct span text = span_of(name && name[0] ? name : profile.gamertag);
    TRY(client_check_display_name(client, __func__, text));
    const struct roster *roster = &client->session.roster;
    struct named_profiles known = profiles_named(&client->session.stored, roster, text);
    const struct profile *namesake =
        known.count > 0 ? roster_find(roster, known.gamertags[0]) : NULL;
    if (namesake) client_note_gamer(client, span_of(namesake->gamertag));
    if (namesake && strcmp(namesake->gamertag, profile.gamertag) != 0)
        return refuse(client, __func__, PLAYLOG_INVALID_OPERATION,
                      "%s is the name of another profile, whose gamertag is %s",
                      json_quote(text).text, namesake->gamertag);
    return client_rename(client, profile, text);
}

const char *playlog_profile_display_name(const playlog_client *client, uint32_t index)
{
    const char *gamertag = playlog_profile_name(client, index);
    return gamertag ? profile_shown_name(&client->session, span_of(gamertag)).data : NULL;
}

playlog_result playlog_delete_profile(playlog_client *client, const char *gamertag)
{
    struct profile profile = {0};
    TRY(find_profile(client, __func__, gamertag, &profile));
    if (!client->playback && !client->info.is_saving)
        return refuse(client, __func__, PLAYLOG_STORAGE,
                      "the store could not be opened, so nobody can be erased from it");
    playlog_gamer seat = session_find_seat(&client->session, span_of(profile.gamertag));
    if (seat) TRY(playlog_sign_out(client, seat));
    TRY(client_settle(client));
    if (client->playback) return PLAYLOG_OK;

    char full_name[sizeof profile.gamertag + sizeof "@local"];
    (void)snprintf(full_name, sizeof full_name, "%s@local", profile.gamertag);
    TRY(forget_gamer(&client->locations, full_name, &(struct forgotten){0}, &client->error));
    /* The new roster follows the erasure in the log, so waiting for it has the session fold both.
     */
    TRY(client_record_roster(client));
    return client_settle(client);
}
