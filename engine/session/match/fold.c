/* How calls, the directory's answers and other machines' signals change a match. */
#include "engine/session/match/lifecycle.h"
#include "engine/session/remote.h"

#include <stdlib.h>

enum {
    /* Each member may leave with two writes, and another take its place. */
    NOTICES_MAX = 4 * PLAYLOG_MEMBERS_MAX + 8
};

static bool concerns_matches(const struct session *session, const struct event *event)
{
    if (event->type == EVENT_answer) return service_calls[event->answer.request].is_for_match;
    return event_family(event) == FAMILY_MATCH ||
           (event->type == EVENT_sign_out && session->matches);
}

bool match_prepare(struct session *session, const struct event *event)
{
    if (!concerns_matches(session, event)) return true;
    if (!session->matches) session->matches = calloc(1, sizeof *session->matches);
    struct matches *matches = session->matches;
    if (!matches) return false;
    if (event->type == EVENT_match_rating) {
        const struct match_rating_event *it = &event->match_rating;
        buffer_rewind(&matches->next_held, 0);
        put_bytes(&matches->next_held, it->board.data, it->board.size);
        put_bytes(&matches->next_held, it->columns.data, it->columns.size);
        return !matches->next_held.failed && array_reserve(&matches->held, 1);
    }
    uint32_t unanswered = session->remote ? session->remote->unanswered.count : 0;
    return array_reserve(&matches->members, PLAYLOG_MEMBERS_MAX) &&
           array_reserve(&session->notices, NOTICES_MAX + unanswered);
}

static void open_local(struct session *session, const struct match_request_event *it)
{
    struct matches *matches = session->matches;
    matches->is_open = true;
    matches->match =
        (struct match){(playlog_match_kind)it->kind, .owner = it->seat,
                       .max_local_gamers = it->max_local_gamers, .settings = SETTINGS_OF(it)};
    match_add_seat(session, it->seat);
    matches->match.host = matches->members.count;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if ((it->players & bit_of(player)) && session->players[player] != it->seat)
            match_add_seat(session, session->players[player]);
    }
}

static void fold_request(struct session *session, const struct match_request_event *it)
{
    if (it->request == CALL_CREATE_MATCH && !is_networked_kind(it->kind)) {
        open_local(session, it);
        return;
    }
    session->matches->request = session->sequence;
    session->matches->requested_local_gamers = it->max_local_gamers;
}

static void copy_id(char to[PROTOCOL_ID_DIGITS + 1], struct span id)
{
    memset(to, 0, PROTOCOL_ID_DIGITS + 1);
    if (id.size == PROTOCOL_ID_DIGITS) memcpy(to, id.data, id.size);
}

/* A server lists an account as others see it. On a LAN the row has the seat's own name. */
static uint32_t seat_of_row(const struct session *session, const struct event *row)
{
    if (session_match(session)->kind == PLAYLOG_MATCH_SYSTEM_LINK)
        return session_find_seat(session, names_get(&session->gamertags, row->member_row.gamer));
    return remote_find_account(session, row_gamertag(session, row));
}

/* Makes the members those of the roster. Returns false if one on this machine has signed out. */
static bool take_members(struct session *session, struct decoder rows)
{
    struct matches *matches = session->matches;
    struct match *match = &matches->match;
    struct member listed[PLAYLOG_MEMBERS_MAX] = {{0}};
    uint32_t host = 0;
    for (struct event row; decoder_next(&rows, &row);) {
        const struct member_row_event *it = &row.member_row;
        if (row.type != EVENT_member_row || it->ordinal >= PLAYLOG_MEMBERS_MAX) continue;
        uint32_t seat = it->is_local ? seat_of_row(session, &row) : 0;
        if (it->is_local && seat == 0) return false;
        listed[it->ordinal] =
            (struct member){it->gamer, seat, it->ordinal, .has_private_slot = it->has_private_slot,
                            .machine = it->machine};
        copy_id(listed[it->ordinal].user, it->user);
        if (it->is_host) host = it->ordinal;
    }
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct member *member = match_member_at(matches, ordinal);
        if (member && (member->name_id != listed[ordinal].name_id ||
                       member->machine != listed[ordinal].machine))
            match_remove_member(session, ordinal);
    }
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (listed[ordinal].name_id && !match->ordinals[ordinal])
            match_add_member(session, listed[ordinal]);
    }
    if (match->host != 0 && match->host != match->ordinals[host]) {
        match_notify(session, PLAYLOG_NOTICE_HOST_CHANGED, match->ordinals[host]);
        match->revision = 0; /* The last host's revision no longer counts. */
    }
    match->host = match->ordinals[host];
    return true;
}

static void take_roster(struct session *session, uint32_t seat, struct decoder rows, bool is_lan)
{
    struct matches *matches = session->matches;
    struct match *match = &matches->match;
    struct event head;
    if (!decoder_next(&rows, &head) || head.type != EVENT_match_row) return;
    const struct match_row_event *it = &head.match_row;
    if (!matches->is_open) {
        matches->is_open = true;
        playlog_match_kind online_kind =
            it->is_ranked ? PLAYLOG_MATCH_RANKED : PLAYLOG_MATCH_PLAYER;
        *match = (struct match){is_lan ? PLAYLOG_MATCH_SYSTEM_LINK : online_kind, .owner = seat,
                                .max_local_gamers = matches->requested_local_gamers};
        copy_id(match->id, it->id);
    }
    if (!span_equal(it->id, session_networked_match(session))) return;
    match->settings = SETTINGS_OF(it);
    if (match_settings_equal(&match->settings, &match->requested.settings))
        match->requested.changes_settings = false;
    if (take_members(session, rows))
        match_follow_revision(session, it->revision, it->is_playing);
    else
        match_lose(session, PLAYLOG_SIGNED_OUT);
}

static void take_invitation(struct session *session, uint32_t seat, enum service_call request)
{
    struct accepted_invitation *invitation = &session->matches->invitation;
    struct decoder rows = remote_rows(session, seat, request);
    struct event row;
    if (!decoder_next(&rows, &row) || row.type != EVENT_invitation_row) return;
    *invitation = (struct accepted_invitation){seat, .sender = row.invitation_row.gamer};
    copy_id(invitation->id, row.invitation_row.id);
    copy_id(invitation->match, row.invitation_row.match);
    session_notify(session, (struct notice){NOTICE_INVITATION_ACCEPTED, .seat = seat});
}

static void fold_answer(struct session *session, const struct answer_event *it)
{
    struct matches *matches = session->matches;
    bool ends_request = it->call != 0 && it->call == matches->request;
    if (ends_request) matches->request = 0;
    if (it->request == CALL_FIND_MATCHES) matches->has_lan_listings = false;
    if (it->outcome != PLAYLOG_OK || it->request == CALL_FIND_MATCHES) return;
    if (it->request == CALL_JOIN_INVITED) matches->invitation.seat = 0;
    if (it->request == CALL_ACCEPT_INVITATION || it->request == CALL_JOIN_FRIEND)
        take_invitation(session, it->seat, (enum service_call)it->request);
    else if (ends_request || (it->has_rows && matches->is_open))
        take_roster(session, it->seat,
                    remote_rows(session, it->seat, (enum service_call)it->request), false);
}

static void fold_lan_answer(struct session *session, const struct lan_answer_event *it)
{
    struct matches *matches = session->matches;
    bool ends_request = it->call != 0 && it->call == matches->request;
    if (ends_request) {
        struct completion_notice completion = {it->call, .result = it->outcome};
        if (it->outcome == PLAYLOG_OK) completion.seat = it->seat;
        session_notify(session, (struct notice){NOTICE_COMPLETION, .completion = completion});
        matches->request = 0;
    }
    if (it->request == CALL_FIND_MATCHES) {
        struct encoder spare = matches->lan_listings;
        matches->lan_listings = session->incoming;
        matches->has_lan_listings = true;
        session->incoming = spare;
    } else if (it->outcome == PLAYLOG_OK && (ends_request || matches->is_open)) {
        take_roster(session, it->seat, decoder_of(buffer_span(&session->incoming.bytes)), true);
    }
    encoder_reset(&session->incoming);
}

static void fold_call(struct session *session, const struct match_call_event *it)
{
    struct matches *matches = session->matches;
    struct match *match = &matches->match;
    bool is_networked = is_networked_kind(match->kind);
    switch (it->step) {
    case MATCH_ADD:
        if (is_networked)
            match->requested.added_players |= bit_of(session_seat(session, it->seat)->player);
        else
            match_add_seat(session, it->seat);
        break;
    case MATCH_READY:
        matches->members.items[match_member_of(session, it->seat) - 1].is_ready = it->value != 0;
        break;
    case MATCH_RESET_READY:
        match_reset_ready(matches);
        break;
    case MATCH_START:
    case MATCH_END:
        if (is_networked)
            match->requested.toggles_play = true;
        else
            match_follow_host(session, it->step == MATCH_START);
        break;
    case MATCH_EJECT:
        match->requested.ejected_ordinals |= bit_of(session_member(session, it->value)->ordinal);
        break;
    case MATCH_COMMIT:
        match_finish_game(session);
        break;
    case MATCH_LEAVE:
        match_drop_held(matches);
        matches->is_open = false;
        break;
    default:
        break;
    }
}

static void fold_change(struct match *match, const struct match_change_event *it)
{
    match->requested.settings = SETTINGS_OF(it);
    match->requested.changes_settings = is_networked_kind(match->kind);
    if (!match->requested.changes_settings) match->settings = match->requested.settings;
}

static void fold_rating(struct matches *matches, const struct match_rating_event *it,
                        playlog_ticks now)
{
    uint32_t place = match_find_held(matches, it);
    if (place == NO_ITEM) {
        place = matches->held.count;
        array_push(&matches->held, (struct held_rating){.it.member = 0});
    }
    struct held_rating *held = &matches->held.items[place];
    struct buffer spare = held->bytes;
    *held = (struct held_rating){*it, matches->next_held, now, .first_saved = held->first_saved};
    held->it.board.data = held->bytes.data;
    held->it.columns.data = held->bytes.data + it->board.size;
    matches->next_held = spare;
}

/* `step` is that of the call which asked for the change. */
static void drop_refused_change(struct session *session, uint32_t step, playlog_result cause)
{
    struct requested_changes *requested = &session->matches->match.requested;
    if (step == MATCH_ADD) {
        requested->added_players = 0;
    } else if (step == MATCH_EJECT) {
        requested->ejected_ordinals = 0;
    } else {
        requested->toggles_play = false;
        requested->changes_settings = false;
    }
    match_notify_result(session, PLAYLOG_NOTICE_PROBLEM, cause);
}

static void fold_signal(struct session *session, const struct match_signal_event *it)
{
    if (it->step == MATCH_READY)
        match_set_ready(session->matches, ~match_member_sets(session).local, it->value);
    if (it->step == MATCH_RESET_READY) match_reset_ready(session->matches);
    if (it->step == MATCH_START || it->step == MATCH_END)
        match_follow_revision(session, it->value, it->step == MATCH_START);
    if (it->step == MATCH_LEAVE) match_lose(session, it->outcome);
    if (it->step == MATCH_REFUSED) drop_refused_change(session, it->value, it->outcome);
    if (it->step == MATCH_REPORTED)
        match_notify_result(session, PLAYLOG_NOTICE_REPORTED, it->outcome);
}

static void fold_sign_out(struct session *session, uint32_t seat)
{
    struct matches *matches = session->matches;
    if (matches->invitation.seat == seat) matches->invitation.seat = 0;
    if (match_validate_open(session).result != PLAYLOG_OK) return;
    matches->match.requested.added_players &= ~bit_of(session_seat(session, seat)->player);
    if (match_member_of(session, seat)) match_lose(session, PLAYLOG_SIGNED_OUT);
}

void match_fold(struct session *session, const struct event *event)
{
    if (event->type == EVENT_commit_failure)
        match_note_failure(session->matches, &event->commit_failure);
    if (!concerns_matches(session, event)) return;
    if (event->type == EVENT_match_request) fold_request(session, &event->match_request);
    if (event->type == EVENT_match_call) fold_call(session, &event->match_call);
    if (event->type == EVENT_match_change)
        fold_change(&session->matches->match, &event->match_change);
    if (event->type == EVENT_match_rating)
        fold_rating(session->matches, &event->match_rating, event->time);
    if (event->type == EVENT_match_signal) fold_signal(session, &event->match_signal);
    if (event->type == EVENT_match_simulation)
        session->matches->match.simulated = event->match_simulation;
    if (event->type == EVENT_answer) fold_answer(session, &event->answer);
    if (event->type == EVENT_lan_answer) fold_lan_answer(session, &event->lan_answer);
    if (event->type == EVENT_sign_out) fold_sign_out(session, event->sign_out.seat);
}
