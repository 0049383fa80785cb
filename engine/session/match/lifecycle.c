#include "engine/session/match/lifecycle.h"

void match_notify(struct session *session, playlog_notice_kind kind, playlog_member member)
{
    session_notify(session, (struct notice){NOTICE_MATCH, .match = {kind, .member = member}});
}

void match_notify_result(struct session *session, playlog_notice_kind kind, playlog_result result)
{
    session_notify(session, (struct notice){NOTICE_MATCH, .match = {kind, .result = result}});
}

struct member *match_member_at(struct matches *matches, uint32_t ordinal)
{
    playlog_member member = matches->match.ordinals[ordinal];
    return member ? &matches->members.items[member - 1] : NULL;
}

static void remember_player(struct matches *matches, uint32_t name_id)
{
    uint32_t place = 0;
    while (place < matches->recent_count && matches->recent[place] != name_id)
        place++;
    if (place == RECENT_PLAYERS_MAX) place--;
    if (place == matches->recent_count) matches->recent_count++;
    memmove(&matches->recent[1], matches->recent, place * sizeof *matches->recent);
    matches->recent[0] = name_id;
}

void match_add_member(struct session *session, struct member member)
{
    struct matches *matches = session->matches;
    struct match *match = &matches->match;
    /* A newcomer has not played in a Ranked game, and the server refuses a report that names one.
     */
    if (match->is_playing && !match->awaits_writes && match->kind != PLAYLOG_MATCH_RANKED)
        member.game = matches->games;
    array_push(&matches->members, member);
    match->ordinals[member.ordinal] = matches->members.count;
    if (member.seat != 0)
        match->requested.added_players &= ~bit_of(session_seat(session, member.seat)->player);
    else if (is_online_kind(match->kind)) /* A name on a LAN may be another person's online. */
        remember_player(matches, member.name_id);
    match_notify(session, PLAYLOG_NOTICE_MEMBER_JOINED, matches->members.count);
}

void match_add_seat(struct session *session, uint32_t seat)
{
    struct match_slots slots = match_slots_with(session, &session->matches->match.settings);
    uint32_t ordinal = slots_take(&slots, false);
    match_add_member(session,
                     (struct member){session_seat(session, seat)->name_id, seat, ordinal,
                                     .has_private_slot = slots.in_private_slots & bit_of(ordinal)});
}

void match_remove_member(struct session *session, uint32_t ordinal)
{
    struct matches *matches = session->matches;
    struct match *match = &matches->match;
    playlog_member member = match->ordinals[ordinal];
    struct member *leaver = match_member_at(matches, ordinal);
    bool is_reported =
        match->kind == PLAYLOG_MATCH_RANKED && match->is_playing && leaver->game == matches->games;
    /* Once the game is over a notice would come after the report, so the client asks instead. */
    leaver->has_left_unasked = is_reported && match->awaits_writes;
    if (is_reported && !match->awaits_writes) {
        struct notice write = {
            NOTICE_MATCH, .match = {PLAYLOG_NOTICE_WRITE_ARBITRATED, member, .is_leaving = true}};
        session_notify(session, write);
        write.match.kind = PLAYLOG_NOTICE_WRITE_TRUE_SKILL;
        session_notify(session, write);
    }
    match->ordinals[ordinal] = 0;
    match->requested.ejected_ordinals &= ~bit_of(ordinal);
    match_notify(session, PLAYLOG_NOTICE_MEMBER_LEFT, member);
}

void match_set_ready(struct matches *matches, uint32_t which, uint32_t ready)
{
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        struct member *member = match_member_at(matches, ordinal);
        if (member && (which & bit_of(ordinal))) member->is_ready = ready & bit_of(ordinal);
    }
}

void match_reset_ready(struct matches *matches)
{
    match_set_ready(matches, UINT32_MAX, 0);
    matches->match.resets++;
}

void match_drop_held(struct matches *matches)
{
    for (uint32_t i = 0; i < matches->held.count; i++)
        buffer_free(&matches->held.items[i].bytes);
    matches->held.count = 0;
}

static void start_game(struct session *session)
{
    struct matches *matches = session->matches;
    matches->match.is_playing = true;
    matches->match.game_revision = matches->match.revision;
    matches->games++;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        struct member *member = match_member_at(matches, ordinal);
        if (member) member->game = matches->games;
    }
    match_notify(session, PLAYLOG_NOTICE_GAME_STARTED, 0);
}

void match_finish_game(struct session *session)
{
    struct matches *matches = session->matches;
    struct match *match = &matches->match;
    match->is_playing = false;
    match->awaits_writes = false;
    match_drop_held(matches);
    match_set_ready(matches, UINT32_MAX, 0);
    if (!match->is_cut_short) match_notify(session, PLAYLOG_NOTICE_GAME_ENDED, 0);
    if (match->loss != PLAYLOG_OK)
        match_notify_result(session, PLAYLOG_NOTICE_MATCH_ENDED, match->loss);
    else if (match->host_plays)
        start_game(session);
}

static void stop_game(struct session *session)
{
    struct match *match = &session->matches->match;
    if (match->awaits_writes) return;
    match->is_cut_short = match->loss != PLAYLOG_OK;
    if (!match->is_playing || !kind_has_ratings(match->kind)) {
        match_finish_game(session);
        return;
    }
    match->awaits_writes = true;
    session_notify(session, (struct notice){.kind = NOTICE_RATINGS_DUE});
}

void match_follow_host(struct session *session, bool plays)
{
    struct match *match = &session->matches->match;
    if (plays == match->host_plays) return;
    match->host_plays = plays;
    match->requested.toggles_play = false;
    if (!plays)
        stop_game(session);
    else if (!match->is_playing)
        start_game(session);
}

void match_follow_revision(struct session *session, uint32_t revision, bool plays)
{
    struct match *match = &session->matches->match;
    if (revision <= match->revision || plays == match->host_plays) return;
    match->revision = revision;
    match_follow_host(session, plays);
}

void match_lose(struct session *session, playlog_result cause)
{
    session->matches->match.loss = cause == PLAYLOG_OK ? PLAYLOG_NETWORK : cause;
    stop_game(session);
}
