#include "projections/service/progress.h"

#include "events/util/calendar.h"
#include "projections/service/claims.h"

static const struct outcome no_memory = {.result = PLAYLOG_NO_MEMORY};

uint64_t place_among_ties(const struct account_event *account)
{
    if (!account) return 0;
    size_t digits = 2 * sizeof(uint64_t);
    return number_of_hex(
        (struct span){account->id.data, account->id.size < digits ? account->id.size : digits});
}

static bool take_off(struct board *board, gamer_id gamer)
{
    return !board || board_remove(board, gamer);
}

bool progress_end_week(struct state *title, const struct recent_rating_event *it)
{
    return take_off(boards_find(&title->boards, it->board, it->mode, 0), it->gamer);
}

bool progress_place(const struct service *service, struct state *title,
                    const struct placing_event *it)
{
    if (!take_off(boards_find(&title->boards, it->board, it->mode, it->season), it->gamer))
        return false;
    if (it->gone) return true;
    struct board *board = boards_open(&title->boards, it->board, it->mode, it->season);
    if (!board) return false;

    /* On a summing board the bounds limit each rating, so the total may lie outside them. */
    struct board_rule rule = board->rule;
    if (rule.keep == KEEP_SUM) {
        board->rule.minimum = INT64_MIN;
        board->rule.maximum = INT64_MAX;
    }
    const struct account_event *account = FIND_ROW(service->tables, account, .gamer = it->gamer);
    struct submission submission = {it->gamer, false, it->rating, it->columns,
                                    .position = place_among_ties(account)};
    bool had_memory = board_submit(board, &submission).result != PLAYLOG_NO_MEMORY;
    board->rule = rule;
    return had_memory;
}

enum sync_status admission_of(const struct boards *boards, const struct synced_rating_event *it,
                              playlog_ticks now)
{
    const struct mode_rule *mode = boards_mode_rule(boards, it->board, it->mode);
    if (!mode) return SYNC_WAITING;
    if (mode->is_arbitrated) return SYNC_FORBIDDEN;
    int64_t age = (now - it->earned) / PLAYLOG_TICKS_PER_SECOND;
    if (is_recent_board(boards_key(boards, it->board))) return age < A_WEEK ? SYNC_OK : SYNC_LATE;
    enum board_season length = mode->rule.season;
    if (length == SEASON_NONE) return SYNC_OK;
    uint32_t next = season_first_day(length, season_of_day(length, day_of(it->earned)) + 1);
    int64_t overdue = now / PLAYLOG_TICKS_PER_SECOND - (int64_t)next * A_DAY;
    return overdue < (int64_t)it->late_hours * AN_HOUR ? SYNC_OK : SYNC_LATE;
}

/* A time later than now is from a clock that has been set back since, and must not bar the rest. */
static bool is_superseded(const struct earned_times *times, playlog_ticks earned, playlog_ticks now)
{
    return earned < times->replaced && times->replaced <= now;
}

/* A rating that was earned before the one on the board does not replace it, though it came later.
 */
static struct outcome submit_if_latest(struct state *title, const struct rated *rated,
                                       enum board_season length, playlog_ticks now)
{
    char bytes[1 + 4 + 4 + PLAYLOG_KEY_MAX];
    struct buffer subject = buffer_over(bytes, sizeof bytes);
    put_byte(&subject, 0); /* No stat's name begins so. */
    put_fixed(&subject, (uint32_t)rated->mode, 4);
    put_fixed(&subject, season_of_day(length, day_of(rated->time)), 4);
    put_bytes(&subject, rated->board.data, rated->board.size);
    struct earned_times *times =
        synced_open_times(&title->synced, rated->submission.gamer, buffer_span(&subject));
    if (!times) return no_memory;
    if (is_superseded(times, rated->time, now)) return (struct outcome){0};
    struct outcome outcome =
        boards_submit(&title->boards, rated->board, rated->mode, rated->time, &rated->submission);
    if (outcome.changed) times->replaced = rated->time;
    return outcome;
}

/* A row on a Recent board lasts a week from when its rating was last earned or equalled. */
static struct outcome submit_recent(const struct service *service, struct state *title,
                                    const struct rated *rated)
{
    struct event week = {.type = EVENT_recent_rating, .time = rated->time};
    week.recent_rating = (struct recent_rating_event){service->title, rated->board, rated->mode,
                                                      rated->submission.gamer};
    const void *running = table_find(service->tables, TABLE_recent_rating, &week.recent_rating);
    struct outcome outcome =
        boards_consider(&title->boards, rated->board, rated->mode, rated->time, &rated->submission);
    bool is_equalled = outcome.result == PLAYLOG_OK && !outcome.changed &&
                       outcome.rating == rated->submission.rating &&
                       !(running && row_written(running) > rated->time);
    if (is_equalled && !progress_end_week(title, &week.recent_rating)) return no_memory;
    struct outcome submitted =
        boards_submit(&title->boards, rated->board, rated->mode, rated->time, &rated->submission);
    if (submitted.result == PLAYLOG_NO_MEMORY ||
        (submitted.changed && !tables_put_by_time(service->tables, &week)))
        return no_memory;
    return outcome;
}

struct event shift_fact(struct event event, struct clock_jump jump)
{
    playlog_ticks *earned = NULL;
    if (event.type == EVENT_synced_award) earned = &event.synced_award.earned;
    if (event.type == EVENT_synced_stat) earned = &event.synced_stat.earned;
    if (event.type == EVENT_synced_rating) earned = &event.synced_rating.earned;
    if (event.type == EVENT_ranked_rating) earned = &event.ranked_rating.played;
    if (event.type == EVENT_imported_rating) earned = &event.imported_rating.written_ticks;
    event.time += jump.shift;
    if (earned) *earned = shift_earned(*earned, jump, event.time);
    return event;
}

/* Only a refold knows that a later reset takes the rating at a position. */
static bool is_reset_later(const struct service *service, gamer_id gamer, uint64_t position)
{
    if (!service->hindsight) return false;
    const struct player_reset_event *reset =
        FIND_ROW(service->hindsight->tables, player_reset, .title = service->title, .gamer = gamer);
    return reset && position < reset->reset_position;
}

static struct outcome fold_rating(struct service *service, struct state *title,
                                  const struct event *recorded, struct origin origin)
{
    struct event corrected = shift_fact(*recorded, jump_in_hindsight(service, origin.position));
    const struct event *event = &corrected;
    struct boards *boards = &title->boards;
    struct rated rated = rated_on_server(boards, event, origin);
    gamer_id gamer = rated.submission.gamer;
    const struct account_event *account = FIND_ROW(service->tables, account, .gamer = gamer);
    rated.submission.position = place_among_ties(account);
    if (folds_as_release_one(service, origin))
        return boards_submit(boards, rated.board, rated.mode, rated.time, &rated.submission);
    bool is_banned =
        account && account->is_off_boards && service_ban_holds(service, gamer, origin.position);
    if (is_banned || is_rating_revoked(boards, &rated) ||
        is_reset_later(service, gamer, origin.position))
        return (struct outcome){0};
    struct span rated_as = rated.board;
    rated.board = boards_key(boards, rated.board);
    if (event->type == EVENT_synced_rating
            ? admission_of(boards, &event->synced_rating, event->time) != SYNC_OK
            : !boards_mode_rule(boards, rated.board, rated.mode)) {
        boards->has_unranked = true;
        return (struct outcome){0};
    }

    /* An operator's seed replaces whatever was there. */
    if (rated.submission.imported &&
        !take_off(boards_find_at(boards, rated.board, rated.mode, rated.time), gamer))
        return no_memory;
    if (is_recent_board(rated.board)) return submit_recent(service, title, &rated);
    struct board_rule rule = boards_rule(boards, rated.board, rated.mode);
    if (rule.keep == KEEP_LATEST) return submit_if_latest(title, &rated, rule.season, event->time);
    if (rule.keep == KEEP_BEST && claims_rule(service, service->title, rated.board))
        return claims_submit(service, &rated, rated_as, event, origin.position);
    return boards_submit(boards, rated.board, rated.mode, rated.time, &rated.submission);
}

static struct outcome revise(struct state *title, const struct event *event, struct origin origin)
{
    if (!is_of_release_one(origin) &&
        !synced_revise(&title->synced, event_gamer(event), event->time))
        return no_memory;
    return (struct outcome){.changed = true};
}

/* Of the machines that have earned an award, the one that did so first gives it its time. */
static struct outcome fold_award(struct state *title, const struct event *event,
                                 struct origin origin)
{
    struct awarded it = awarded_in(event, origin);
    const struct award *held = awards_find(&title->awards, it.gamer, it.key);
    bool is_new = !held;
    if (held && held->earned <= it.award.earned) return (struct outcome){0};
    it.award.is_revoked = held && held->is_revoked;
    if (!awards_put(&title->awards, it.gamer, it.key, it.award)) return no_memory;
    struct outcome outcome = revise(title, event, origin);
    outcome.changed = is_new;
    return outcome;
}

/* Were it applied, a late report from before an update would undo the change of kind. */
static bool is_of_former_kind(struct tally held, struct tally report, playlog_ticks earned,
                              playlog_ticks latest, playlog_ticks now)
{
    return held.is_set && held.kind != report.kind && earned < latest && latest <= now;
}

/* A report that sets the stat supersedes all that was earned before it, whenever that comes. */
static struct outcome fold_stat(struct state *title, const struct event *event,
                                struct origin origin)
{
    const struct synced_stat_event *it = &event->synced_stat;
    struct earned_times *times = synced_open_times(&title->synced, it->gamer, it->name);
    if (!times) return no_memory;
    if (is_superseded(times, it->earned, event->time)) return (struct outcome){0};
    struct tally report = tally_make(it->kind, it->value);
    struct tally held = stats_get(&title->stats, it->gamer, it->name);
    if (is_of_former_kind(held, report, it->earned, times->latest, event->time))
        return (struct outcome){0};
    playlog_result result = stats_apply(&title->stats, it->gamer, it->name, report);
    if (result != PLAYLOG_OK) return (struct outcome){.result = result};
    if (report.kind == PLAYLOG_STAT_LATEST) times->replaced = it->earned;
    if (it->earned > times->latest || times->latest > event->time) times->latest = it->earned;
    return revise(title, event, origin);
}

static struct outcome fold_revocation(const struct service *service, struct state *title,
                                      const struct event *event, struct origin origin)
{
    if (event->type == EVENT_award_revocation) {
        const struct award_revocation_event *it = &event->award_revocation;
        awards_set_revoked(&title->awards, it->gamer, it->key, !it->undoes);
        return revise(title, event, origin);
    }
    if (!boards_revoke(&title->boards, &event->rating_revocation)) return no_memory;
    /* Release one placed the corrected row itself. */
    if (folds_as_release_one(service, origin)) title->boards.needs_history = false;
    return (struct outcome){0};
}

/* After a rename, each game must read its account's awards again. */
static struct outcome fold_catalog(struct state *title, const struct event *event)
{
    struct outcome outcome = state_fold_catalog(title, &event->catalog);
    for (gamer_id gamer = 1; outcome.changed && gamer < title->awards.latest.count; gamer++) {
        if (awards_latest(&title->awards, gamer) != NO_ITEM &&
            !synced_revise(&title->synced, gamer, event->time))
            return no_memory;
    }
    return outcome;
}

/* Moves a session's cursor past a fact that had this outcome. `earned` may be 0. */
static struct outcome take(struct state *title, struct sync_cursor_event fact, playlog_ticks earned,
                           struct outcome outcome)
{
    if (outcome.result == PLAYLOG_NO_MEMORY || fact.sequence == 0) return outcome;
    struct session_cursor *cursor = synced_open_cursor(&title->synced, fact.gamer, fact.session);
    if (!cursor) return no_memory;
    cursor->taken = fact.sequence;
    if (earned != 0) cursor->earned = earned;
    if (outcome.changed) cursor->changed = fact.sequence;
    return outcome;
}

struct outcome progress_fold(struct service *service, const struct event *event,
                             struct origin origin)
{
    static const struct outcome damaged = {.result = PLAYLOG_DAMAGED};
    struct state *title = service_title(service, service->title);
    bool is_file = event->type == EVENT_catalog || event->type == EVENT_board_rules;
    if (!title || (!is_file && event_gamer(event) == 0)) return damaged;
    switch (event->type) {
    case EVENT_catalog:
        return fold_catalog(title, event);
    case EVENT_board_rules:
        return (struct outcome){
            .result = boards_set_renames(&title->boards, event->board_rules.definitions)};
    case EVENT_award_revocation:
    case EVENT_rating_revocation:
        return fold_revocation(service, title, event, origin);
    case EVENT_sync_cursor:
        return take(title, event->sync_cursor, 0, (struct outcome){0});
    case EVENT_synced_stat:
        return take(title, IDENTITY_OF(event->synced_stat), event->synced_stat.earned,
                    fold_stat(title, event, origin));
    case EVENT_synced_award:
        return take(title, IDENTITY_OF(event->synced_award), 0, fold_award(title, event, origin));
    case EVENT_synced_rating:
        return take(title, IDENTITY_OF(event->synced_rating), event->synced_rating.earned,
                    fold_rating(service, title, event, origin));
    default:
        if (is_award(event)) return fold_award(title, event, origin);
        return is_rating(event) ? fold_rating(service, title, event, origin) : damaged;
    }
}

static bool is_counted_by_rule(const void *catalog, gamer_id gamer, struct span name)
{
    (void)gamer;
    return catalog_counts_stat(catalog, name);
}

/* The stats that rules count go too, or those rules would give their awards back at once. */
bool progress_reset(struct state *title, const struct event *event, struct origin origin)
{
    if (!stats_remove_if(&title->stats, is_counted_by_rule, &title->catalog)) return false;
    awards_clear(&title->awards);
    playlog_ticks *reset = &title->synced.reset;
    if (is_of_release_one(origin)) return true;
    *reset = event->time > *reset ? event->time : *reset + 1;
    title->synced.reset_position = origin.position;
    return true;
}

bool progress_note_reply(struct state *title, const struct reply_event *reply)
{
    struct session_id session;
    uint64_t sequence = 0;
    if (reply->code != CODE_OK || !identity_of_commit_id(reply->id, &session, &sequence) ||
        !span_equal(reply->operation,
                    span_of(protocol_operations[OP_leaderboards_game_commit].name)))
        return true;
    struct session_cursor *cursor =
        synced_open_cursor(&title->synced, reply->gamer, session_id_span(&session));
    if (cursor && sequence > cursor->committed) cursor->committed = sequence;
    return cursor != NULL;
}
