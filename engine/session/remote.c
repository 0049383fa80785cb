#include "engine/session/remote.h"

#include "engine/session/pending.h"
#include "events/remote_names.h"

#include <stdlib.h>

enum {
    REMOTE_CALLS_MAX = 256
};

static void forget_answers(struct remote *remote, uint32_t player)
{
    for (enum service_call request = 0; request < CALL_COUNT; request++) {
        buffer_free(&remote->latest[player][request].rows.bytes);
        remote->latest[player][request] = (struct latest_answer){0};
    }
}

void remote_free(struct remote *remote)
{
    if (!remote) return;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        forget_answers(remote, player);
    buffer_free(&remote->replaced.bytes);
    free(remote->unanswered.items);
    free(remote);
}

static struct latest_answer *latest_of(const struct session *session, uint32_t number,
                                       uint32_t request)
{
    const struct seat *seat = session_seat(session, number);
    if (!seat_is_account(seat) || !seat->is_signed_in || request >= CALL_COUNT) return NULL;
    return &session->remote->latest[seat->player][request];
}

const struct latest_answer *remote_latest(const struct session *session, uint32_t seat,
                                          enum service_call request)
{
    static const struct latest_answer none;
    const struct latest_answer *latest = latest_of(session, seat, request);
    return latest ? latest : &none;
}

struct span row_gamertag(const struct session *session, const struct event *row)
{
    return shown_gamertag(names_get(&session->gamertags, event_gamer(row)));
}

uint32_t remote_first_account(const struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (seat_is_account(session_seat(session, session->players[player])))
            return session->players[player];
    }
    return 0;
}

bool seat_reads_server(const struct session *session, uint32_t seat)
{
    if (!session->remote || !session->remote->allows_profiles) return session->remote != NULL;
    const struct seat *taken = session_seat(session, seat ? seat : remote_first_account(session));
    return taken && taken->kind != SEAT_PROFILE;
}

uint32_t remote_find_account(const struct session *session, struct span gamertag)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat_is_account(seat) && span_equal_ignoring_case(span_of(seat->gamertag), gamertag))
            return session->players[player];
    }
    return 0;
}

/* A guest's name is its sponsor's gamertag, which has no space, then a space and a number. */
uint32_t remote_sponsor(const struct session *session, struct span name)
{
    size_t space = span_find(name, span_of(" "));
    if (!is_stranger_name(name) || space == SIZE_MAX) return 0;
    /* The account may have been renamed since its guest signed in. */
    const struct seat *guest = session_seat(session, session_find_seat(session, name));
    return guest ? guest->sponsor : remote_find_account(session, (struct span){name.data, space});
}

uint32_t next_to_sign_out(const struct session *session, uint32_t seat)
{
    if (!session_seat(session, seat)->is_signed_in) return 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *other = session_seat(session, session->players[player]);
        if (other && remote_sponsor(session, seat_name(session, other)) == seat)
            return session->players[player];
    }
    return seat;
}

uint32_t remote_find_unanswered(const struct remote *remote, uint64_t sequence)
{
    uint32_t low = remote->unanswered_first;
    for (uint32_t high = remote->unanswered.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (remote->unanswered.items[middle].sequence == sequence) return middle;
        if (remote->unanswered.items[middle].sequence < sequence)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_ITEM;
}

bool remote_is_full(const struct session *session)
{
    uint32_t waiting = session->remote->signing_in;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        for (enum service_call request = 0; request < CALL_COUNT; request++)
            waiting += session->remote->latest[player][request].waiting;
    }
    return waiting >= REMOTE_CALLS_MAX;
}

static playlog_privilege_setting setting_of(uint32_t recorded)
{
    return recorded <= PLAYLOG_EVERYONE ? (playlog_privilege_setting)recorded : PLAYLOG_BLOCKED;
}

/* An account may do nothing until its privileges have come, as it may be a child's. */
static playlog_privileges account_privileges(const struct session *session, uint32_t seat)
{
    struct event row;
    struct decoder rows = remote_rows(session, seat, CALL_GET_PRIVILEGES);
    if (!decoder_next(&rows, &row) || row.type != EVENT_privileges_row)
        return (playlog_privileges){0};
    const struct privileges_row_event *it = &row.privileges_row;
    return (playlog_privileges){
        .communication = setting_of(it->communication),
        .profile_viewing = setting_of(it->profile_viewing),
        .user_created_content = setting_of(it->user_content),
        .online_sessions = it->online_sessions && !session_is_trial(session),
        .purchase_content = it->purchase,
        .trade_content = it->trade,
        .premium_content = it->premium,
    };
}

playlog_privileges seat_privileges(const struct session *session, uint32_t seat)
{
    static const playlog_privileges local = {
        .communication = PLAYLOG_EVERYONE,
        .profile_viewing = PLAYLOG_EVERYONE,
        .user_created_content = PLAYLOG_EVERYONE,
        .trade_content = true,
        .premium_content = true,
    };
    const struct seat *taken = session_seat(session, seat);
    if (taken->kind == SEAT_PROFILE) return local;
    if (taken->kind == SEAT_ACCOUNT) return account_privileges(session, seat);
    playlog_privileges borrowed =
        account_privileges(session, remote_sponsor(session, seat_name(session, taken)));
    borrowed.online_sessions = false;
    borrowed.purchase_content = false;
    return borrowed;
}

struct event seat_preferences(const struct session *session, uint32_t seat)
{
    const struct seat *taken = session_seat(session, seat);
    return (struct event){.type = EVENT_account_preferences,
                          .account_preferences = {seat, 0, taken->profile.is_silent,
                                                  taken->profile.reduces_motion, taken->status}};
}

static playlog_result decide_sign_in(const struct session *session, int32_t wanted)
{
    if (wanted < -1 || wanted >= PLAYLOG_PLAYERS_MAX) return PLAYLOG_OUT_OF_RANGE;
    if (!session->remote) return PLAYLOG_NOT_AVAILABLE;
    if (remote_is_full(session)) return PLAYLOG_QUEUE_FULL;
    /* This is checked before the server is asked, as the new credential would replace the player's.
     */
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (!session->players[player] && (wanted == -1 || wanted == player)) return PLAYLOG_OK;
    }
    return PLAYLOG_PLAYER_TAKEN;
}

playlog_result arrival_submit(struct session *session, struct input *input)
{
    playlog_result result = PLAYLOG_OK;
    if (!session->is_arriving)
        result = session_submit(session, &(struct input){.event.type = EVENT_arrival}).result;
    if (result != PLAYLOG_OK) return result;
    if (input->gamertag.size > 0)
        event_set_gamer(&input->event, session_gamer(session, input->gamertag));
    return session_submit(session, input).result;
}

/* These come from a LAN too, and so need no service. */
static bool may_come_from_lan(const struct event *event)
{
    return event->type == EVENT_arrival || event->type == EVENT_match_row ||
           event->type == EVENT_member_row || event->type == EVENT_round_trip_row;
}

playlog_result remote_decide(const struct session *session, struct event *event)
{
    if (event->type == EVENT_gamertag_change &&
        !latest_of(session, event->gamertag_change.seat, CALL_SET_GAMERTAG))
        return PLAYLOG_INVALID_OPERATION;
    if (event->type == EVENT_account_sign_in)
        return decide_sign_in(session, event->account_sign_in.wanted_player);
    if (!may_come_from_lan(event) &&
        (event->type == EVENT_going_online) == (session->remote != NULL))
        return PLAYLOG_INVALID_OPERATION;
    if (event->type == EVENT_arrival) event->arrival.turn = session->turn;
    if (event->type == EVENT_postponement)
        event->postponement.calls =
            session->remote->unanswered.count - session->remote->unanswered_first;
    return PLAYLOG_OK;
}

/* Adds a row to the next answer. If it then fails to be recorded, the delivery drops all rows. */
static bool take_row(struct session *session, const struct input *made)
{
    struct event row = made->event;
    uint32_t name_id = event_gamer(&row) ? names_intern(&session->gamertags, made->gamertag) : 0;
    if (row.type == EVENT_kept_rows) session->remote->has_kept_rows = true;
    row.time = 0;
    row.update = 0;
    event_set_gamer(&row, name_id);
    return (name_id != 0 || event_gamer(&made->event) == 0) &&
           encoder_put(&session->incoming, &row);
}

/* Puts the rows that were kept in place of the events that stand for them. */
static bool restore_kept_rows(struct session *session, const struct answer_event *answer)
{
    struct decoder earlier = remote_rows(session, answer->seat, (enum service_call)answer->request);
    struct encoder whole = {0};
    bool had_memory = true;
    struct event row;
    for (struct decoder rows = decoder_of(buffer_span(&session->incoming.bytes));
         had_memory && decoder_next(&rows, &row);) {
        if (row.type != EVENT_kept_rows) {
            had_memory = encoder_put(&whole, &row);
            continue;
        }
        struct kept_rows_event run = row.kept_rows;
        for (uint64_t i = 0; i < (uint64_t)run.dropped + run.count && decoder_next(&earlier, &row);
             i++)
            had_memory = had_memory && (i < run.dropped || encoder_put(&whole, &row));
    }
    buffer_free(had_memory ? &session->incoming.bytes : &whole.bytes);
    if (had_memory) session->incoming = whole;
    return had_memory;
}

bool remote_prepare(struct session *session, const struct input *made)
{
    if (made->event.type == EVENT_going_online) {
        session->remote = calloc(1, sizeof *session->remote);
        if (session->remote) session->remote->is_reachable = true;
        return session->remote != NULL;
    }
    if (event_family(&made->event) == FAMILY_ROW) return take_row(session, made);
    if (made->event.type == EVENT_sign_in_refusal &&
        !names_intern(&session->gamertags, made->gamertag))
        return false;
    if (made->event.type == EVENT_answer && session->remote->has_kept_rows &&
        !restore_kept_rows(session, &made->event.answer))
        return false;
    return !session->remote ||
           array_reserve(&session->notices, session->remote->unanswered.count + 2);
}

static void keep_rows(struct session *session, struct latest_answer *latest)
{
    struct remote *remote = session->remote;
    struct encoder spare = remote->replaced;
    remote->replaced = latest->rows;
    latest->rows = session->incoming;
    session->incoming = spare;
}

static void fold_answer(struct session *session, const struct answer_event *it)
{
    struct remote *remote = session->remote;
    struct latest_answer *latest = latest_of(session, it->seat, it->request);
    encoder_reset(&remote->replaced);
    if (it->call != 0 && is_sign_in_call((enum service_call)it->request) && remote->signing_in > 0)
        remote->signing_in--;
    if (latest) {
        if (it->call != 0 && latest->waiting > 0) latest->waiting--;
        latest->outcome = it->outcome;
        latest->code = (enum wire_code)it->code;
        latest->has_succeeded |= it->outcome == PLAYLOG_OK;
        if (it->has_rows) keep_rows(session, latest);
    }
    encoder_reset(&session->incoming);
    remote->has_kept_rows = false;

    if (latest && it->has_rows && service_calls[it->request].notice_key)
        session_notify(session, (struct notice){NOTICE_SOCIAL, .social = {it->seat, it->request}});
    struct completion_notice completion = {it->call, .result = it->outcome};
    if (it->outcome == PLAYLOG_OK)
        completion.seat = it->seat;
    else
        completion.code = (enum wire_code)it->code;
    if (it->call != 0)
        session_notify(session, (struct notice){NOTICE_COMPLETION, .completion = completion});
}

static void note_call(struct session *session, const struct service_call_event *it)
{
    struct latest_answer *latest = latest_of(session, it->seat, it->request);
    if (latest) latest->waiting++;
}

static void fold_refusal(struct session *session, const struct input *made)
{
    const struct sign_in_refusal_event *it = &made->event.sign_in_refusal;
    playlog_sign_out_reason reason = (playlog_sign_out_reason)it->reason;
    session->remote->sign_out_reason = reason;
    if (!it->was_restoring) return;
    struct notice notice = {NOTICE_SIGN_IN_REFUSED,
                            .refused = {names_find(&session->gamertags, made->gamertag),
                                        it->player % PLAYLOG_PLAYERS_MAX, reason}};
    session_notify(session, notice);
}

static void fold_gamertag_change(struct session *session, const struct input *made)
{
    uint32_t number = made->event.gamertag_change.seat;
    struct seat *seat = &session->seats.items[number - 1];
    struct span gamertag = shown_gamertag(made->gamertag);
    if (gamertag.size > PROTOCOL_GAMERTAG_SIZE_MAX) return;
    memset(seat->gamertag, 0, sizeof seat->gamertag);
    if (gamertag.size > 0) memcpy(seat->gamertag, gamertag.data, gamertag.size);
    if (made->event.gamertag_change.is_new)
        session_notify(session,
                       (struct notice){NOTICE_SOCIAL, .social = {number, CALL_SET_GAMERTAG}});
}

void remote_fold(struct session *session, const struct input *made)
{
    const struct event *event = &made->event;
    struct remote *remote = session->remote;
    switch (event->type) {
    case EVENT_sign_out:
        forget_answers(remote, session_seat(session, event->sign_out.seat)->player);
        break;
    case EVENT_service_call:
        note_call(session, &event->service_call);
        break;
    case EVENT_local_profiles:
        remote->allows_profiles = event->local_profiles.are_allowed;
        break;
    case EVENT_account_sign_in:
        remote->signing_in++;
        break;
    case EVENT_arrival:
        remote->sign_out_reason = PLAYLOG_REASON_UNKNOWN;
        break;
    case EVENT_delivery:
        remote->has_kept_rows = false;
        break;
    case EVENT_answer:
        fold_answer(session, &event->answer);
        break;
    case EVENT_sign_in_refusal:
        fold_refusal(session, made);
        break;
    case EVENT_gamertag_change:
        fold_gamertag_change(session, made);
        break;
    case EVENT_reach:
        remote->is_reachable = event->reach.is_reachable;
        session_notify(session,
                       (struct notice){NOTICE_CONNECTION, .is_connected = remote->is_reachable});
        break;
    case EVENT_clock_error:
        remote->clock_error = event->clock_error.offset % PLAYLOG_TICKS_MAX;
        break;
    case EVENT_postponement:
        pending_postpone(session);
        break;
    default:
        break;
    }
}
