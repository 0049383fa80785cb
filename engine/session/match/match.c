#include "engine/session/match/match.h"

#include "events/remote_names.h"

#include <stdlib.h>

#define ALL_PROPERTIES ((1U << PLAYLOG_MATCH_PROPERTIES) - 1)

void matches_free(struct matches *matches)
{
    if (!matches) return;
    for (uint32_t i = 0; i < matches->held.count; i++)
        buffer_free(&matches->held.items[i].bytes);
    free(matches->held.items);
    buffer_free(&matches->next_held);
    buffer_free(&matches->lan_listings.bytes);
    free(matches->members.items);
    free(matches);
}

struct encoded_properties properties_encode(uint32_t set, const int32_t *values)
{
    struct encoded_properties encoded = {{0}, 0};
    struct buffer out = buffer_over(encoded.bytes, sizeof encoded.bytes);
    if (set & ALL_PROPERTIES) put_varint(&out, set & ALL_PROPERTIES);
    for (uint32_t i = 0; i < PLAYLOG_MATCH_PROPERTIES; i++) {
        if (set & bit_of(i)) put_signed(&out, values[i]);
    }
    encoded.size = out.size;
    return encoded;
}

struct match_settings match_settings_of(uint32_t max_gamers, uint32_t private_slots,
                                        bool joins_in_progress, bool migrates,
                                        struct span properties)
{
    struct match_settings settings = {max_gamers, private_slots, joins_in_progress,
                                      .migrates = migrates};
    struct reader reader = reader_of(properties);
    settings.properties_set = (uint32_t)get_bounded(&reader, ALL_PROPERTIES);
    for (uint32_t i = 0; i < PLAYLOG_MATCH_PROPERTIES; i++) {
        if (settings.properties_set & bit_of(i))
            settings.properties[i] = (int32_t)get_signed(&reader);
    }
    return settings;
}

bool match_settings_equal(const struct match_settings *a, const struct match_settings *b)
{
    return a->max_gamers == b->max_gamers && a->private_slots == b->private_slots &&
           a->joins_in_progress == b->joins_in_progress && a->migrates == b->migrates &&
           a->properties_set == b->properties_set &&
           memcmp(a->properties, b->properties, sizeof a->properties) == 0;
}

struct span session_networked_match(const struct session *session)
{
    const struct match *match = session_match(session);
    return span_of(match && match->loss == PLAYLOG_OK ? match->id : "");
}

struct span session_online_match(const struct session *session)
{
    const struct match *match = session_match(session);
    return match && is_online_kind(match->kind) ? session_networked_match(session) : span_of("");
}

uint32_t recent_player_count(const struct session *session)
{
    return session->matches ? session->matches->recent_count : 0;
}

const struct member *session_member(const struct session *session, playlog_member member)
{
    const struct matches *matches = session->matches;
    if (!matches || member == 0 || member > matches->members.count) return NULL;
    return &matches->members.items[member - 1];
}

struct span member_gamertag(const struct session *session, const struct member *member)
{
    /* The store keeps to an account's first gamertag. */
    const struct seat *seat = session_seat(session, member->seat);
    if (seat && seat->kind == SEAT_ACCOUNT) return span_of(seat->gamertag);
    return shown_gamertag(names_get(&session->gamertags, member->name_id));
}

bool match_has(const struct session *session, playlog_member member)
{
    const struct member *it = session_member(session, member);
    return it && session->matches->match.ordinals[it->ordinal] == member;
}

playlog_member match_member_of(const struct session *session, uint32_t seat)
{
    const struct match *match = &session->matches->match;
    for (uint32_t ordinal = 0; seat != 0 && ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct member *member = session_member(session, match->ordinals[ordinal]);
        if (member && member->seat == seat) return match->ordinals[ordinal];
    }
    return 0;
}

bool match_owes_writes(const struct session *session, uint32_t seat)
{
    const struct match *match = session_match(session);
    return match && match->awaits_writes && match_member_of(session, seat);
}

bool match_is_hosted_here(const struct session *session)
{
    const struct member *host = session_member(session, session->matches->match.host);
    return host && host->seat != 0;
}

struct member_sets match_member_sets(const struct session *session)
{
    struct member_sets sets = {0};
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct member *member =
            session_member(session, session->matches->match.ordinals[ordinal]);
        if (!member) continue;
        sets.all |= bit_of(ordinal);
        if (member->seat != 0) sets.local |= bit_of(ordinal);
        if (member->is_ready) sets.ready |= bit_of(ordinal);
        if (member->has_private_slot) sets.in_private_slots |= bit_of(ordinal);
    }
    return sets;
}

struct match_slots match_slots_with(const struct session *session,
                                    const struct match_settings *settings)
{
    struct member_sets sets = match_member_sets(session);
    return (struct match_slots){settings->max_gamers, settings->private_slots, sets.all,
                                sets.in_private_slots};
}

uint32_t match_find_held(const struct matches *matches, const struct match_rating_event *rating)
{
    for (uint32_t i = 0; i < matches->held.count; i++) {
        const struct match_rating_event *held = &matches->held.items[i].it;
        if (held->member == rating->member && held->mode == rating->mode &&
            span_equal(held->board, rating->board))
            return i;
    }
    return NO_ITEM;
}
