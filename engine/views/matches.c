#include "engine/views/matches.h"

#include "engine/session/remote.h"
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
    struct census census = match_count_members(session);
    playlog_match *head = block_take(block, 1, sizeof *head);
    const playlog_member_info **members = block_take(block, count_bits(census.all), sizeof(void *));
    playlog_match it = {
        .state = state_of(match),
        .is_host = match_is_hosted_here(session),
        .is_everyone_ready = census.all != 0 && census.ready == census.all,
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

struct asker {
    const struct session *session;
    uint32_t seat;
};

static void build_listings(struct block *block, const void *context)
{
    const struct asker *asker = context;
    uint32_t room = remote_latest(asker->session, asker->seat, CALL_FIND_MATCHES)->rows.count;
    struct decoder rows = remote_rows(asker->session, asker->seat, CALL_FIND_MATCHES);
    playlog_listings *head = block_take(block, 1, sizeof *head);
    const playlog_listing **items = block_take(block, room, sizeof(void *));
    uint32_t count = 0;
    for (struct event row; decoder_next(&rows, &row);) {
        if (row.type != EVENT_match_row) continue;
        const struct match_row_event *found = &row.match_row;
        struct match_settings settings = SETTINGS_OF(found);
        playlog_listing it = {.gamers = found->gamers,
                              .open_public_slots = found->open_public_slots,
                              .open_private_slots = found->open_private_slots,
                              .properties_set = settings.properties_set};
        memcpy(it.properties, settings.properties, sizeof it.properties);
        it.id = block_text(block, found->id);
        it.host_gamertag = block_text(block, row_gamertag(asker->session, &row));
        const playlog_listing *copy = block_copy(block, &it, sizeof it);
        if (items) items[count++] = copy;
    }
    if (head) *head = (playlog_listings){count, items};
}

playlog_listings *view_listings(const struct session *session, uint32_t seat)
{
    return block_build(build_listings, &(struct asker){session, seat});
}

static void build_invitations(struct block *block, const void *context)
{
    const struct asker *asker = context;
    uint32_t room = remote_latest(asker->session, asker->seat, CALL_GET_INVITATIONS)->rows.count;
    struct decoder rows = remote_rows(asker->session, asker->seat, CALL_GET_INVITATIONS);
    playlog_invitations *head = block_take(block, 1, sizeof *head);
    const playlog_invitation **items = block_take(block, room, sizeof(void *));
    uint32_t count = 0;
    for (struct event row; decoder_next(&rows, &row);) {
        if (row.type != EVENT_invitation_row) continue;
        playlog_invitation it = {.kind = row.invitation_row.is_ranked ? PLAYLOG_MATCH_RANKED
                                                                      : PLAYLOG_MATCH_PLAYER,
                                 .sent = row.invitation_row.sent};
        it.id = block_text(block, row.invitation_row.id);
        it.sender = block_text(block, row_gamertag(asker->session, &row));
        const playlog_invitation *copy = block_copy(block, &it, sizeof it);
        if (items) items[count++] = copy;
    }
    if (head) *head = (playlog_invitations){count, items};
}

playlog_invitations *view_invitations(const struct session *session, uint32_t seat)
{
    return block_build(build_invitations, &(struct asker){session, seat});
}
