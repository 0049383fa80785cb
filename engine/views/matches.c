/* The open match, and those that a search has found, as a game reads them. */
#include "engine/session/match/match.h"
#include "engine/session/remote.h"
#include "engine/views/views.h"

#include "engine/views/block.h"
#include "events/remote_names.h"

static const playlog_match_options *put_options(struct block *block, const struct session *session)
{
    const struct match *match = session_match(session);
    const struct match_settings *settings = &match->settings;
    playlog_match_options it = {
        .size = sizeof it,
        .kind = match->kind,
        .gamers = {match->owner},
        .max_local_gamers = match->max_local_gamers,
        .max_gamers = settings->max_gamers,
        .private_slots = settings->private_slots,
        .allow_join_in_progress = settings->joins_in_progress,
        .allow_host_migration = settings->migrates,
        .properties_set = settings->properties_set,
    };
    memcpy(it.properties, settings->properties, sizeof it.properties);
    uint32_t count = 1;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX && count < PLAYLOG_PLAYERS_MAX;
         player++) {
        uint32_t seat = session->players[player];
        if (seat != match->owner && match_member_of(session, seat)) it.gamers[count++] = seat;
    }
    return block_copy(block, &it, sizeof it);
}

static playlog_match_state state_of(const struct match *match)
{
    if (match->is_playing) return PLAYLOG_MATCH_PLAYING;
    return match->loss == PLAYLOG_OK ? PLAYLOG_MATCH_LOBBY : PLAYLOG_MATCH_ENDED;
}

static const playlog_member_info *put_member(struct block *block, const struct session *session,
                                             playlog_member number)
{
    const struct member *member = session_member(session, number);
    struct span name = names_get(&session->gamertags, member->name_id);
    playlog_member_info *head = block_take(block, 1, sizeof *head);
    playlog_member_info it = {
        .member = number,
        .ordinal = member->ordinal,
        .gamertag = block_text(block, member_gamertag(session, member)),
        .gamer = member->seat,
        .is_host = number == session->matches->match.host,
        .is_ready = member->is_ready,
        .has_private_slot = member->has_private_slot,
        .is_guest = !span_equal(owners_gamertag(name), shown_gamertag(name)),
        .machine = member->machine,
    };
    if (head) *head = it;
    return head;
}

struct one_member {
    const struct session *session;
    playlog_member number;
};

static void build_member(struct block *block, const void *context)
{
    const struct one_member *it = context;
    put_member(block, it->session, it->number);
}

playlog_member_info *view_member(const struct session *session, playlog_member member)
{
    return block_build(build_member, &(struct one_member){session, member});
}

static void build_match(struct block *block, const void *context)
{
    const struct session *session = context;
    const struct match *match = session_match(session);
    struct member_sets sets = match_member_sets(session);
    playlog_match *head = block_take(block, 1, sizeof *head);
    const playlog_member_info **members = block_take(block, count_bits(sets.all), sizeof(void *));
    playlog_match it = {
        .state = state_of(match),
        .is_host = match_is_hosted_here(session),
        .is_everyone_ready = sets.all != 0 && sets.ready == sets.all,
        .members = members,
        .simulated_latency_ms = match->simulated.latency_ms,
        .simulated_loss = (float)match->simulated.loss_per_million / SIMULATED_LOSS_MAX,
    };
    it.id = block_text(block, span_of(match->id));
    it.options = put_options(block, session);
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (match->ordinals[ordinal] == 0) continue;
        const playlog_member_info *copy = put_member(block, session, match->ordinals[ordinal]);
        if (members) members[it.count++] = copy;
    }
    if (head) *head = it;
}

playlog_match *view_match(const struct session *session)
{
    return block_build(build_match, session);
}

struct search_rows {
    const struct session *session;
    const struct encoder *rows;
};

static const playlog_listing *put_listing(struct block *block, const struct session *session,
                                          const struct event *row, uint32_t round_trip_us)
{
    const struct match_row_event *found = &row->match_row;
    struct match_settings settings = SETTINGS_OF(found);
    playlog_listing it = {.gamers = found->gamers,
                          .open_public_slots = found->open_public_slots,
                          .open_private_slots = found->open_private_slots,
                          .properties_set = settings.properties_set,
                          .round_trip_us = round_trip_us};
    memcpy(it.properties, settings.properties, sizeof it.properties);
    it.id = block_text(block, found->id);
    it.host_gamertag = block_text(block, row_gamertag(session, row));
    return block_copy(block, &it, sizeof it);
}

static void build_listings(struct block *block, const void *context)
{
    const struct search_rows *search = context;
    playlog_listings *head = block_take(block, 1, sizeof *head);
    const playlog_listing **items = block_take(block, search->rows->count, sizeof(void *));
    uint32_t count = 0;
    uint32_t round_trip_us = 0;
    struct event row;
    for (struct decoder rows = decoder_of(buffer_span(&search->rows->bytes));
         decoder_next(&rows, &row);) {
        if (row.type == EVENT_round_trip_row) round_trip_us = row.round_trip_row.microseconds;
        if (row.type != EVENT_match_row) continue;
        const playlog_listing *item = put_listing(block, search->session, &row, round_trip_us);
        if (items) items[count++] = item;
    }
    if (head) *head = (playlog_listings){count, items};
}

playlog_listings *view_listings(const struct session *session, uint32_t seat)
{
    struct search_rows search = {session, &remote_latest(session, seat, CALL_FIND_MATCHES)->rows};
    if (session->matches && session->matches->has_lan_listings)
        search.rows = &session->matches->lan_listings;
    return block_build(build_listings, &search);
}
