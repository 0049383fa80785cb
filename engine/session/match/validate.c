/* Which calls a match allows, and why not the others. */
#include "engine/session/match/match.h"
#include "engine/session/remote.h"

static const struct validation allowed = {PLAYLOG_OK, "the call could not be recorded"};

#define REQUIRE(condition, result, reason)                                \
    do {                                                                  \
        if (!(condition)) return (struct validation){(result), (reason)}; \
    } while (0)

#define VALIDATE(check)                                   \
    do {                                                  \
        struct validation checked = (check);              \
        if (checked.result != PLAYLOG_OK) return checked; \
    } while (0)

static struct validation validate_gamer(const struct session *session, uint32_t number,
                                        bool is_online)
{
    const struct seat *seat = session_seat(session, number);
    REQUIRE(seat, PLAYLOG_INVALID_ARGUMENT,
            "that is no gamer of this client; sign someone in first");
    REQUIRE(seat->is_signed_in, PLAYLOG_SIGNED_OUT, "the gamer has signed out");
    REQUIRE(!is_online || seat_privileges(session, number).online_sessions, PLAYLOG_NOT_AVAILABLE,
            "an online match needs accounts that may play online, and a game that is no trial, as "
            "every game is until its first playlog_update");
    return allowed;
}

static struct validation validate_settings(struct match_settings settings, uint32_t kind)
{
    REQUIRE(settings.max_gamers >= 2 && settings.max_gamers <= PLAYLOG_MEMBERS_MAX,
            PLAYLOG_OUT_OF_RANGE, "max_gamers must be 2 to 31");
    REQUIRE(settings.private_slots < settings.max_gamers, PLAYLOG_OUT_OF_RANGE,
            "private_slots must be less than max_gamers");
    REQUIRE(kind != PLAYLOG_MATCH_RANKED || !settings.joins_in_progress, PLAYLOG_NOT_SUPPORTED,
            "a Ranked game cannot be joined in progress");
    return allowed;
}

static struct validation validate_party(const struct session *session,
                                        const struct match_request_event *it, bool is_online)
{
    REQUIRE(it->max_local_gamers >= 1 && it->max_local_gamers <= PLAYLOG_PLAYERS_MAX,
            PLAYLOG_OUT_OF_RANGE, "max_local_gamers must be 1 to 4");
    REQUIRE(count_bits(it->players) <= it->max_local_gamers, PLAYLOG_OUT_OF_RANGE,
            "more gamers are listed than max_local_gamers allows");
    VALIDATE(validate_gamer(session, it->seat, is_online));
    REQUIRE(it->players & bit_of(session_seat(session, it->seat)->player),
            PLAYLOG_INVALID_OPERATION, "the gamer who was invited must come along");
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (it->players & bit_of(player))
            VALIDATE(validate_gamer(session, session->players[player], is_online));
    }
    return allowed;
}

static struct validation validate_request(const struct session *session,
                                          const struct match_request_event *it)
{
    const struct matches *matches = session->matches;
    REQUIRE(!session_match(session), PLAYLOG_INVALID_OPERATION,
            "a match is open; call playlog_leave_match first");
    REQUIRE(!matches || matches->request == 0, PLAYLOG_INVALID_OPERATION,
            "a match is being created, found or joined; wait for that to complete");
    REQUIRE(it->kind <= PLAYLOG_MATCH_RANKED ||
                (it->kind == PLAYLOG_MATCH_SYSTEM_LINK && session_is_since(session, "0.2.0")),
            PLAYLOG_OUT_OF_RANGE, "the kind is not a playlog_match_kind");
    REQUIRE(it->request != CALL_FIND_MATCHES || is_networked_kind(it->kind),
            PLAYLOG_INVALID_ARGUMENT, "only SystemLink, Player and Ranked matches can be found");
    REQUIRE(it->max_listings <= PLAYLOG_LISTINGS_MAX, PLAYLOG_OUT_OF_RANGE,
            "max_listings must be 1 to 1024");
    bool is_online = is_online_request(it);
    REQUIRE(
        !is_online || session->remote, PLAYLOG_NOT_AVAILABLE,
        "no endpoint is configured, so matches are local or SystemLink; see docs/configuration.md");
    if (it->request == CALL_JOIN_INVITED)
        REQUIRE(matches && it->seat != 0 && it->seat == matches->invitation.seat,
                PLAYLOG_INVALID_OPERATION, "no gamer who is signed in has accepted an invitation");
    VALIDATE(validate_party(session, it, is_online));
    if (it->request != CALL_CREATE_MATCH) return allowed;
    VALIDATE(validate_settings(SETTINGS_OF(it), it->kind));
    REQUIRE(count_bits(it->players) <= it->max_gamers, PLAYLOG_OUT_OF_RANGE,
            "more gamers come along than max_gamers allows");
    return allowed;
}

struct validation match_validate_open(const struct session *session)
{
    const struct match *match = session_match(session);
    REQUIRE(match, PLAYLOG_INVALID_OPERATION, "no match is open; create or join one");
    REQUIRE(match->loss == PLAYLOG_OK, PLAYLOG_INVALID_OPERATION,
            "the match has ended; call playlog_leave_match");
    return allowed;
}

static struct validation validate_host(const struct session *session)
{
    VALIDATE(match_validate_open(session));
    REQUIRE(match_is_hosted_here(session), PLAYLOG_INVALID_OPERATION, "only the host may do that");
    return allowed;
}

static struct validation validate_addition(const struct session *session, uint32_t seat)
{
    VALIDATE(match_validate_open(session));
    const struct match *match = session_match(session);
    VALIDATE(validate_gamer(session, seat, is_online_kind(match->kind)));
    uint32_t awaited = match->requested.added_players;
    REQUIRE(!match_member_of(session, seat) &&
                !(awaited & bit_of(session_seat(session, seat)->player)),
            PLAYLOG_INVALID_ARGUMENT, "the gamer is in the match already");
    REQUIRE(admits_joiners(match->is_playing, match->settings.joins_in_progress),
            PLAYLOG_INVALID_OPERATION, "a game is on, and allow_join_in_progress is off");
    struct member_sets sets = match_member_sets(session);
    REQUIRE(count_bits(sets.local) + count_bits(awaited) < match->max_local_gamers,
            PLAYLOG_INVALID_OPERATION, "this machine has max_local_gamers in the match");
    REQUIRE(slots_have_room(match_slots_with(session, &match->settings), count_bits(awaited) + 1,
                            false),
            PLAYLOG_INVALID_OPERATION, "the match has no open public slot");
    return allowed;
}

static struct validation validate_lobby(const struct match *match)
{
    REQUIRE(!match->is_playing, PLAYLOG_INVALID_OPERATION, "a game is on; that is for the lobby");
    return allowed;
}

static struct validation validate_call(const struct session *session,
                                       const struct match_call_event *it)
{
    const struct match *match = session_match(session);
    if (!match) return match_validate_open(session);
    switch (it->step) {
    case MATCH_ADD:
        return validate_addition(session, it->seat);
    case MATCH_READY:
        VALIDATE(match_validate_open(session));
        REQUIRE(match_member_of(session, it->seat), PLAYLOG_INVALID_OPERATION,
                "the gamer is not in the match");
        return validate_lobby(match);
    case MATCH_RESET_READY:
    case MATCH_START:
        VALIDATE(validate_host(session));
        return validate_lobby(match);
    case MATCH_END:
        VALIDATE(validate_host(session));
        REQUIRE(match->is_playing, PLAYLOG_INVALID_OPERATION, "no game is on");
        return allowed;
    case MATCH_EJECT:
        VALIDATE(validate_host(session));
        REQUIRE(match_has(session, it->value) && session_member(session, it->value)->seat == 0,
                PLAYLOG_INVALID_ARGUMENT, "that is no member on another machine");
        return allowed;
    case MATCH_COMMIT:
        REQUIRE(match->awaits_writes, PLAYLOG_INVALID_OPERATION, "no game has ended");
        return allowed;
    default:
        return allowed;
    }
}

static struct validation validate_change(const struct session *session,
                                         const struct match_change_event *it)
{
    VALIDATE(validate_host(session));
    struct match_settings settings = SETTINGS_OF(it);
    VALIDATE(validate_settings(settings, session_match(session)->kind));
    REQUIRE(slots_hold_members(match_slots_with(session, &settings)), PLAYLOG_OUT_OF_RANGE,
            "that leaves fewer public or private slots than are taken");
    return allowed;
}

static struct validation validate_rating(const struct session *session,
                                         const struct match_rating_event *it)
{
    const struct match *match = session_match(session);
    REQUIRE(match && match->is_playing && kind_has_ratings(match->kind), PLAYLOG_INVALID_OPERATION,
            "ratings are held only during a game, in a match with leaderboards");
    REQUIRE(!it->is_arbitrated || match->kind == PLAYLOG_MATCH_RANKED, PLAYLOG_INVALID_OPERATION,
            "only a Ranked match has arbitrated boards");
    const struct matches *matches = session->matches;
    const struct member *member = session_member(session, it->member);
    REQUIRE(member && member->game == matches->games, PLAYLOG_INVALID_ARGUMENT,
            "that member has not played in this game");
    if (!it->is_arbitrated) {
        REQUIRE(member->seat != 0, PLAYLOG_INVALID_ARGUMENT,
                "a member on another machine can only be reported, in a Ranked match");
        REQUIRE(session_seat(session, member->seat)->kind != SEAT_GUEST, PLAYLOG_NO_PRIVILEGE,
                "a guest has no ratings");
    }
    REQUIRE(session->remote ? session_allows_key(session, it->board) : it->board.size > 0,
            PLAYLOG_INVALID_ARGUMENT, "the board's key is empty");
    struct board_rule rule = rules_rule(&session->rules, it->board);
    REQUIRE(board_rule_allows(&rule, it->rating), PLAYLOG_OUT_OF_RANGE,
            "the rating is outside the bounds that GamerServices/Leaderboards.json sets");
    REQUIRE(matches->held.count < PLAYLOG_MATCH_RATINGS_MAX ||
                match_find_held(matches, it) != NO_ITEM,
            PLAYLOG_LIMIT_EXCEEDED, "a game holds at most 128 ratings");
    return allowed;
}

static struct validation validate_simulation(const struct session *session,
                                             const struct match_simulation_event *it)
{
    VALIDATE(match_validate_open(session));
    REQUIRE(it->latency_ms <= PLAYLOG_SIMULATED_LATENCY_MAX, PLAYLOG_OUT_OF_RANGE,
            "the simulated latency must be 0 to 5000 milliseconds");
    REQUIRE(it->loss_per_million <= SIMULATED_LOSS_MAX, PLAYLOG_OUT_OF_RANGE,
            "the simulated loss must be 0 to 1");
    return allowed;
}

struct validation match_validate(const struct session *session, const struct event *event)
{
    switch (event->type) {
    case EVENT_match_request:
        return validate_request(session, &event->match_request);
    case EVENT_match_call:
        return validate_call(session, &event->match_call);
    case EVENT_match_change:
        return validate_change(session, &event->match_change);
    case EVENT_match_rating:
        return validate_rating(session, &event->match_rating);
    case EVENT_match_simulation:
        return validate_simulation(session, &event->match_simulation);
    case EVENT_lan_answer:
        REQUIRE(session->is_arriving, PLAYLOG_INVALID_OPERATION, "nothing is arriving");
        return allowed;
    default:
        REQUIRE(session->remote || session_networked_match(session).size > 0,
                PLAYLOG_INVALID_OPERATION, "there is no other machine");
        return event->match_signal.step == MATCH_REPORTED ? allowed : match_validate_open(session);
    }
}

playlog_result match_decide(const struct session *session, struct input *call)
{
    if (call->event.type == EVENT_match_request) {
        const struct seat *seat = session_seat(session, call->event.match_request.seat);
        call->event.match_request.gamer = seat ? seat->gamer : 0;
        call->gamertag = seat_name(session, seat);
    }
    return match_validate(session, &call->event).result;
}

static bool repeats_call(const struct session *session, const struct match_call_event *it)
{
    const struct match *match = session_match(session);
    if (it->step == MATCH_READY)
        return session_member(session, match_member_of(session, it->seat))->is_ready ==
               (it->value != 0);
    if (it->step == MATCH_RESET_READY) return match_member_sets(session).ready == 0;
    if (it->step == MATCH_START || it->step == MATCH_END)
        return match->requested.toggles_play || match->awaits_writes;
    return false;
}

static bool repeats_change(const struct match *match, const struct match_change_event *it)
{
    struct match_settings settings = SETTINGS_OF(it);
    return match_settings_equal(&settings, match->requested.changes_settings
                                               ? &match->requested.settings
                                               : &match->settings);
}

static bool repeats_rating(const struct matches *matches, const struct match_rating_event *it)
{
    uint32_t place = match_find_held(matches, it);
    if (place == NO_ITEM) return false;
    const struct match_rating_event *held = &matches->held.items[place].it;
    return held->rating == it->rating && held->is_arbitrated == it->is_arbitrated &&
           span_equal(held->columns, it->columns);
}

bool match_is_repeat(const struct session *session, const struct event *event)
{
    switch (event->type) {
    case EVENT_match_call:
        return repeats_call(session, &event->match_call);
    case EVENT_match_change:
        return repeats_change(session_match(session), &event->match_change);
    case EVENT_match_rating:
        return repeats_rating(session->matches, &event->match_rating);
    case EVENT_match_simulation:
        return memcmp(&event->match_simulation, &session_match(session)->simulated,
                      sizeof event->match_simulation) == 0;
    default:
        return false;
    }
}
