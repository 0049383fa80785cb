/* The results that are made of a server's rows, and of the outbox. */
#include "engine/session/match/match.h"
#include "engine/session/naming.h"
#include "engine/session/remote.h"
#include "engine/views/block.h"
#include "engine/views/views.h"

struct listed {
    const struct session *session;
    uint32_t seat;
    enum service_call request;
    enum event_type type;
    const void *(*put_item)(struct block *block, const struct listed *listed,
                            const struct event *row);
    const struct message_texts *texts;
};

/* Every public list has this shape. */
struct list_head {
    uint32_t count;
    const void *const *items;
};

_Static_assert(sizeof(struct list_head) == sizeof(playlog_friends),
               "a list is a count and its items");

static void build_list(struct block *block, const void *context)
{
    const struct listed *listed = context;
    struct decoder rows = remote_rows(listed->session, listed->seat, listed->request);
    struct list_head *head = block_take(block, 1, sizeof *head);
    uint32_t room = remote_latest(listed->session, listed->seat, listed->request)->rows.count;
    const void **items = block_take(block, room, sizeof(void *));
    uint32_t count = 0;
    for (struct event row; decoder_next(&rows, &row);) {
        if (row.type != listed->type) continue;
        const void *item = listed->put_item(block, listed, &row);
        if (items) items[count++] = item;
    }
    if (head) *head = (struct list_head){count, items};
}

static const void *put_friend(struct block *block, const struct listed *listed,
                              const struct event *row)
{
    playlog_friend it = {.flags = row->friend_row.flags,
                         .presence_mode = (playlog_presence_mode)row->friend_row.presence_mode};
    it.gamertag = block_text(block, row_gamertag(listed->session, row));
    it.presence_text = block_text(block, row->friend_row.presence);
    return block_copy(block, &it, sizeof it);
}

playlog_friends *view_people(const struct session *session, uint32_t seat,
                             enum service_call request)
{
    return block_build(
        build_list, &(struct listed){session, seat, request, EVENT_friend_row, put_friend, NULL});
}

static const void *put_inviter(struct block *block, const struct listed *listed,
                               const struct event *row)
{
    playlog_friend it = {.flags = PLAYLOG_FRIEND_INVITE_RECEIVED, .presence_text = ""};
    it.gamertag = block_text(block, row_gamertag(listed->session, row));
    return block_copy(block, &it, sizeof it);
}

playlog_friends *view_party_inviters(const struct session *session, uint32_t seat)
{
    return block_build(build_list, &(struct listed){session, seat, CALL_GET_PARTY,
                                                    EVENT_invitation_row, put_inviter, NULL});
}

static const void *put_message(struct block *block, const struct listed *listed,
                               const struct event *row)
{
    const struct message_texts *texts = listed->texts;
    playlog_message it = {.sent_ticks = row->message_row.sent, .is_read = row->message_row.is_read};
    it.id = block_text(block, row->message_row.id);
    it.sender = block_text(block, row_gamertag(listed->session, row));
    it.text = block_text(block, message_text(texts, row->message_row.id));
    return block_copy(block, &it, sizeof it);
}

struct span message_text(const struct message_texts *texts, struct span id)
{
    for (struct reader pairs = reader_of(texts ? buffer_span(&texts->pairs) : (struct span){0});
         pairs.left > 0;) {
        bool is_it = span_equal(get_span(&pairs), id);
        struct span text = get_span(&pairs);
        if (is_it) return text;
    }
    return span_of(PLAYLOG_MESSAGE_PLACEHOLDER);
}

playlog_messages *view_messages(const struct session *session, uint32_t seat,
                                const struct message_texts *texts)
{
    return block_build(build_list, &(struct listed){session, seat, CALL_GET_MESSAGES,
                                                    EVENT_message_row, put_message, texts});
}

static const void *put_invitation(struct block *block, const struct listed *listed,
                                  const struct event *row)
{
    playlog_match_kind kind =
        row->invitation_row.is_ranked ? PLAYLOG_MATCH_RANKED : PLAYLOG_MATCH_PLAYER;
    playlog_invitation it = {.kind = kind, .sent = row->invitation_row.sent};
    it.id = block_text(block, row->invitation_row.id);
    it.sender = block_text(block, row_gamertag(listed->session, row));
    return block_copy(block, &it, sizeof it);
}

playlog_invitations *view_invitations(const struct session *session, uint32_t seat)
{
    return block_build(build_list, &(struct listed){session, seat, CALL_GET_INVITATIONS,
                                                    EVENT_invitation_row, put_invitation, NULL});
}

void presence_format(const struct seat *seat, char text[PLAYLOG_PRESENCE_SIZE])
{
    text[0] = '\0';
    if (seat->presence_mode < 0 || seat->presence_mode >= PLAYLOG_PRESENCE_MODE_COUNT) return;
    const struct presence_wording *wording = &presence_wordings[seat->presence_mode];
    size_t size = strlen(wording->text);
    memcpy(text, wording->text, size + 1);
    if (!wording->ends_in_value) return;
    char value[RATING_TEXT_SIZE];
    rating_format(&(struct board_definition_event){.format = FORMAT_NUMBER}, seat->presence_value,
                  value);
    assert(size + strlen(value) < PLAYLOG_PRESENCE_SIZE);
    memcpy(text + size, value, strlen(value) + 1);
}

static void build_profile(struct block *block, const void *context)
{
    const struct listed *listed = context;
    struct event row = {.type = EVENT_profile_row};
    struct decoder rows = remote_rows(listed->session, listed->seat, listed->request);
    if (!decoder_next(&rows, &row) || row.type != EVENT_profile_row)
        row = (struct event){.type = EVENT_profile_row};
    const struct profile_row_event *it = &row.profile_row;

    playlog_profile *result = block_take(block, 1, sizeof *result);
    playlog_profile profile = {
        .gamer_score = it->score,
        .total_achievements = it->achievements,
        .titles_played = it->titles,
        .zone = it->zone <= PLAYLOG_ZONE_UNDERGROUND ? (playlog_gamer_zone)it->zone
                                                     : PLAYLOG_ZONE_UNKNOWN,
        .reputation = (float)it->quarter_stars / 4,
    };
    profile.motto = block_text(block, it->motto);
    profile.region = block_text(block, it->region);
    profile.gamertag = block_text(block, row_gamertag(listed->session, &row));
    profile.picture = block_text(block, it->picture);
    profile.display_name =
        block_text(block, answered_name(rows, row_gamertag(listed->session, &row)));
    if (result) *result = profile;
}

playlog_profile *view_remote_profile(const struct session *session, uint32_t seat,
                                     enum service_call request)
{
    return block_build(build_profile,
                       &(struct listed){.session = session, .seat = seat, .request = request});
}

struct gamer_outbox {
    const struct outbox *outbox;
    gamer_id gamer;
};

static void build_outbox(struct block *block, const void *context)
{
    const struct gamer_outbox *of = context;
    uint32_t count = 0;
    uint32_t stat_reports = 0;
    for (const struct outbox_entry *entry = NULL;
         (entry = outbox_next(of->outbox, of->gamer, entry));)
        *(entry->kind == OUTBOX_STAT ? &stat_reports : &count) += entry->key.size > 0;
    playlog_outbox *head = block_take(block, 1, sizeof *head);
    const playlog_queued **items = block_take(block, count, sizeof(void *));
    if (head) *head = (playlog_outbox){count, items, stat_reports};
    for (const struct outbox_entry *entry = NULL;
         (entry = outbox_next(of->outbox, of->gamer, entry));) {
        if (entry->kind == OUTBOX_STAT) continue;
        playlog_queued it = {.is_award = entry->kind == OUTBOX_AWARD,
                             .is_report = entry->kind == OUTBOX_REPORT,
                             .mode = outbox_entry_mode(entry),
                             .rating = outbox_entry_number(entry),
                             .ticks = entry->time};
        it.key = block_text(block, entry->key);
        const playlog_queued *item = block_copy(block, &it, sizeof it);
        if (items) *items++ = item;
    }
}

playlog_outbox *view_outbox(const struct state *stored, gamer_id gamer)
{
    return block_build(build_outbox, &(struct gamer_outbox){&stored->outbox, gamer});
}

static void build_picture(struct block *block, const void *context)
{
    const struct span *png = context;
    playlog_picture *picture = block_take(block, 1, sizeof *picture);
    const void *bytes = block_text(block, *png);
    if (picture) *picture = (playlog_picture){png->size, bytes};
}

playlog_picture *view_picture(struct span png)
{
    return block_build(build_picture, &png);
}
