#include "engine/session/erasure.h"

void session_note_erasure(struct session *session, gamer_id gamer)
{
    struct span name = names_get(&session->stored.gamers, gamer);
    if (name.size > 0) roster_drop(&session->roster, name);
    for (uint32_t i = 0; i < session->seats.count; i++) {
        struct seat *seat = &session->seats.items[i];
        if (seat->is_erased || !span_equal(seat_name(session, seat), name)) continue;
        seat->gamer = gamer;
        seat->is_erased = true;
        session->has_erased_seat = true;
    }
}

gamer_id session_erased_gamer(const struct session *session, struct span gamertag)
{
    for (uint32_t i = session->seats.count; i-- > 0;) {
        const struct seat *seat = &session->seats.items[i];
        if (span_equal(seat_name(session, seat), gamertag))
            return seat->is_erased ? seat->gamer : 0;
    }
    return 0;
}
