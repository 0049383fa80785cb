/* The open match, as a game reads it. */
#include "engine/session/match/match.h"
#include "engine/views/views.h"

#include "engine/views/block.h"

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
    };
    it.id = block_text(block, span_of(match->id));
    it.options = put_options(block, session);
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct member *member = session_member(session, match->ordinals[ordinal]);
        if (!member) continue;
        playlog_member_info info = {
            .member = match->ordinals[ordinal],
            .ordinal = ordinal,
            .gamertag = block_text(block, member_gamertag(session, member)),
            .gamer = member->seat,
            .is_host = match->ordinals[ordinal] == match->host,
            .is_ready = member->is_ready,
            .has_private_slot = member->has_private_slot,
        };
        const playlog_member_info *copy = block_copy(block, &info, sizeof info);
        if (members) members[it.count++] = copy;
    }
    if (head) *head = it;
}

playlog_match *view_match(const struct session *session)
{
    return block_build(build_match, session);
}
