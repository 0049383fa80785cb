#include "engine/session/naming.h"

#include "engine/session/remote.h"

const struct display_name *session_profile_name(const struct session *session, struct span gamertag)
{
    const struct profile *listed = roster_find(&session->roster, gamertag);
    const struct display_name *stored =
        display_names_find(&session->stored.display_names, session_gamer(session, gamertag));
    return listed && listed->name.renamed >= stored->renamed ? &listed->name : stored;
}

struct span profile_shown_name(const struct session *session, struct span gamertag)
{
    const char *text = session_profile_name(session, gamertag)->text;
    return text[0] ? span_of(text) : gamertag;
}

struct span answered_name(struct decoder rows, struct span gamertag)
{
    for (struct event row; decoder_next(&rows, &row);) {
        if (row.type == EVENT_display_name_row && is_display_name(row.display_name_row.text))
            return row.display_name_row.text;
    }
    return gamertag;
}

struct span seat_shown_name(const struct session *session, const struct seat *seat)
{
    struct span gamertag = span_of(seat->gamertag);
    if (seat->kind == SEAT_PROFILE)
        return seat->is_erased ? gamertag : profile_shown_name(session, gamertag);
    uint32_t number = seat->is_signed_in ? session->players[seat->player] : 0;
    return answered_name(remote_rows(session, number, CALL_GET_PROFILE), gamertag);
}
