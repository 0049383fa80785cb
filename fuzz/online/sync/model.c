#include "fuzz/online/sync/model.h"

#include <stdlib.h>

#define LATE_PERIOD (48 * TICKS_PER_HOUR)

struct model model;
const char *const rule_keys[RULES] = {"near", "far", "farthest"};
const int64_t rule_thresholds[RULES] = {1500 * VALUE_UNIT, 4000 * VALUE_UNIT, 8000 * VALUE_UNIT};
const char *const board_keys[BOARDS] = {"best", "latest", "sum", "daily"};
const char *const stat_names[STATS] = {"laps", "height", "level"};
const playlog_stat_kind stat_kinds[STATS] = {PLAYLOG_STAT_SUM, PLAYLOG_STAT_MAX,
                                             PLAYLOG_STAT_LATEST};

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static bool includes(uint32_t stores, uint32_t store)
{
    return stores >> store & 1;
}

void model_begin(void)
{
    model =
        (struct model){.server_clock_errors = {world.server_clock_error, world.server_clock_error}};
}

void model_end(void)
{
    free(model.facts.items);
    free(model.arrivals.items);
}

void model_earn(uint32_t machine, struct model_fact fact)
{
    const struct model_store *store = &model.stores[machine][fact.person];
    fact.time = true_time();
    fact.clock_error = world.clock_errors[machine];
    fact.server_clock_error = world.server_clock_error;
    fact.machine = machine;
    fact.booted = world.booted[machine];
    fact.held_by = 1U << machine;
    fact.waits_in = fact.held_by;
    fact.is_in_doubt = store->has_doubt;
    fact.between = (struct period){store->synced, fact.time};
    must_append(&model.facts, fact);
}

void model_bring(uint32_t store, uint32_t person)
{
    model.last_bringing[person] = true_time();
    FOR_EACH_FACT (fact)
        fact->is_brought |=
            fact->is_local && fact->person == person && includes(fact->held_by, store);
}

static void stop_waiting(struct model_fact *fact, uint32_t store)
{
    fact->waits_in &= ~(1U << store);
    fact->between.last = true_time();
}

void model_note_sync(uint32_t store, uint32_t person)
{
    FOR_EACH_FACT (fact) {
        if (fact->person != person || !includes(fact->waits_in, store)) continue;
        stop_waiting(fact, store);
        struct model_store *known = &model.stores[store][person];
        *known = (struct model_store){.synced = greatest(known->synced, fact->time)};
    }
}

static void doubt_store(uint32_t store, uint32_t person)
{
    model.stores[store][person].has_doubt = true;
    FOR_EACH_FACT (fact)
        fact->is_in_doubt |= fact->person == person && includes(fact->waits_in, store);
}

static bool has_set_server(void)
{
    return model.server_clock_errors.first != model.server_clock_errors.last;
}

/* Returns whether the clocks are compared in the fact's own boot, before it or after. */
static bool is_certain(const struct model_fact *fact, uint32_t machine)
{
    bool is_in_its_boot = fact->machine == machine && fact->booted == world.booted[machine];
    if (has_set_server()) return is_in_its_boot && fact->clock_error == world.clock_errors[machine];
    return is_in_its_boot || fact->has_boot_check;
}

/* Returns whether the machine's clock has always had one error, which the store can learn. */
static bool is_inferable(const struct model_fact *fact, uint32_t machine)
{
    return !has_set_server() && !model.has_set_machine[fact->machine] &&
           (fact->machine == machine || fact->has_machine_check ||
            fact->clock_error == fact->server_clock_error);
}

/* An uncertain fact is dated no later than the next, so one doubt spreads to all that are so. */
static void review_waiting_facts(uint32_t machine)
{
    bool has_doubt[PLAYERS] = {false};
    FOR_EACH_FACT (fact) {
        if (!includes(fact->waits_in, machine)) continue;
        fact->has_waited_elsewhere |= fact->machine != machine;
        has_doubt[fact->person] |= !is_certain(fact, machine) && !is_inferable(fact, machine);
    }
    FOR_EACH_FACT (fact) {
        if (includes(fact->waits_in, machine) && has_doubt[fact->person] &&
            !is_certain(fact, machine))
            fact->is_in_doubt = true;
        model.has_changed_clocks |= fact->is_in_doubt;
    }
}

void model_note_machine_clock(uint32_t machine)
{
    model.has_set_machine[machine] = true;
    FOR_EACH_FACT (fact)
        fact->has_waited_through_set |=
            fact->machine == machine && includes(fact->waits_in, machine);
    for (uint32_t it = 0; it < MACHINES; it++)
        review_waiting_facts(it);
}

void model_note_reboot(uint32_t machine)
{
    review_waiting_facts(machine);
}

void model_note_server_clock(playlog_ticks earlier_error)
{
    struct period *errors = &model.server_clock_errors;
    errors->first = least(errors->first, world.server_clock_error);
    errors->last = greatest(errors->last, world.server_clock_error);
    model.has_changed_clocks = true;
    model.has_set_server_back |= world.server_clock_error < earlier_error;
    for (uint32_t i = 0; i < STORES * PLAYERS; i++)
        doubt_store(i / PLAYERS, i % PLAYERS);
}

static void add_facts(uint32_t from, uint32_t to)
{
    FOR_EACH_FACT (fact) {
        if (includes(fact->waits_in, from)) fact->waits_in |= 1U << to;
        if (includes(fact->held_by, from)) fact->held_by |= 1U << to;
    }
    if (to < MACHINES) review_waiting_facts(to);
}

void model_copy_store(uint32_t from, uint32_t to)
{
    FOR_EACH_FACT (fact) {
        if (includes(fact->waits_in, to)) stop_waiting(fact, to);
        fact->held_by &= ~(1U << to);
    }
    memcpy(model.stores[to], model.stores[from], sizeof model.stores[to]);
    add_facts(from, to);
}

/* A merge dates all facts again, and its log does not say which syncs came before which. */
void model_merge_store(uint32_t from, uint32_t to)
{
    FOR_EACH_FACT (fact) {
        if (!includes(fact->held_by, from) && !includes(fact->held_by, to)) continue;
        fact->was_merged = true;
        fact->between.first = 0;
        fact->waits_in |= 1U << to;
    }
    add_facts(from, to);
    if (has_set_server()) {
        for (uint32_t person = 0; person < PLAYERS; person++)
            doubt_store(to, person);
    }
    for (uint32_t person = 0; person < PLAYERS; person++) {
        const struct model_store *theirs = &model.stores[from][person];
        struct model_store *ours = &model.stores[to][person];
        ours->synced = least(ours->synced, theirs->synced);
        if (ours->has_doubt || theirs->has_doubt) doubt_store(to, person);
    }
}

bool is_kept(const struct model_fact *fact)
{
    return fact->held_by % (1U << MACHINES) != 0;
}

/* A merge may put a fact of the profile before a bringing that another copy has made. */
bool may_be_sent(const struct model_fact *fact)
{
    return !fact->is_local || fact->is_brought ||
           (fact->was_merged && fact->time <= model.last_bringing[fact->person]);
}

struct period allowed_times(const struct model_fact *fact)
{
    playlog_ticks exact = fact->time + fact->server_clock_error;
    struct period allowed = {exact, exact};
    if (fact->is_in_doubt)
        allowed = (struct period){fact->between.first + model.server_clock_errors.first,
                                  fact->between.last + model.server_clock_errors.last};
    /* The earlier of the two syncs is no bound if the server's clock may have gone back since. */
    if (fact->is_in_doubt && model.has_set_server_back) allowed.first = 0;
    /* Nothing is earned in the future, even if it comes to a server whose clock has gone back. */
    allowed.first = least(allowed.first, fact->time + model.server_clock_errors.first);
    return (struct period){allowed.first - world.longest_sync + model.corrections.first,
                           allowed.last + world.longest_sync + model.corrections.last};
}

static bool is_about(const struct model_fact *fact, uint32_t kind, uint32_t person,
                     uint32_t subject)
{
    return fact->kind == kind && fact->person == person && fact->subject == subject;
}

int64_t sum_of_all_reports(uint32_t person)
{
    int64_t sum = 0;
    FOR_EACH_FACT (fact)
        sum += is_about(fact, A_STAT, person, 0) ? fact->value : 0;
    return sum;
}

static const struct model_fact *arrival(uint32_t place)
{
    return &model.facts.items[model.arrivals.items[place]];
}

/* A time in the future is from a clock that has since been set back, and bars nothing. */
static bool replaces(const struct model_fact *fact, const struct model_fact *latest)
{
    return !latest || fact->earned >= latest->earned || latest->earned > fact->received;
}

struct expected_value expected_stat(uint32_t person, uint32_t stat)
{
    int64_t sum = 0;
    int64_t maximum = 0;
    const struct model_fact *latest = NULL;
    for (uint32_t i = 0; i < model.arrivals.count; i++) {
        const struct model_fact *fact = arrival(i);
        if (!is_about(fact, A_STAT, person, stat)) continue;
        sum += fact->value;
        maximum = greatest(maximum, fact->value);
        if (replaces(fact, latest)) latest = fact;
    }
    if (!latest) return (struct expected_value){0};
    if (stat_kinds[stat] == PLAYLOG_STAT_LATEST)
        return (struct expected_value){true, latest->value};
    return (struct expected_value){true, stat_kinds[stat] == PLAYLOG_STAT_SUM ? sum : maximum};
}

/* Ticks count from a Monday's midnight. */
static int64_t season_of(uint32_t board, playlog_ticks time)
{
    int64_t days = model.settings.boards[board].season_days;
    return days == 0 ? 0 : time / (days * TICKS_PER_DAY);
}

bool is_late(const struct model_fact *rating)
{
    return !rating->is_excused && season_of(rating->subject, rating->received - LATE_PERIOD) >
                                      season_of(rating->subject, rating->earned);
}

static bool ranks(const struct model_fact *rating)
{
    for (uint32_t i = 0; i < REVOCATIONS_MAX; i++) {
        if (model.settings.revoked_ratings[i] == rating->value) return false;
    }
    return rating->value <= model.settings.boards[rating->subject].maximum && !is_late(rating);
}

struct expected_value expected_row(uint32_t person, uint32_t board, playlog_ticks time)
{
    const struct board_setting *setting = &model.settings.boards[board];
    int64_t sum = 0;
    const struct model_fact *best = NULL;
    const struct model_fact *latest = NULL;
    for (uint32_t i = 0; i < model.arrivals.count; i++) {
        const struct model_fact *fact = arrival(i);
        if (!is_about(fact, A_RATING, person, board) || !ranks(fact) ||
            season_of(board, fact->earned) != season_of(board, time))
            continue;
        sum += fact->value;
        if (!best || (fact->value < best->value) == setting->is_ascending) best = fact;
        if (replaces(fact, latest)) latest = fact;
    }
    if (!best || !latest) return (struct expected_value){0};
    if (setting->keep == KEEP_SUM) return (struct expected_value){true, sum};
    return (struct expected_value){true, setting->keep == KEEP_BEST ? best->value : latest->value};
}

/* An award has the time of one of its facts, and none that is kept was earned before that. */
static bool allows_plain_award(uint32_t person, uint32_t award, playlog_ticks earned)
{
    bool is_explained = earned == 0;
    FOR_EACH_FACT (fact) {
        /* A store that had only a revoked copy does not bring it back to a restored server. */
        if (is_about(fact, A_REPEATED_AWARD, person, award) && is_kept(fact) && earned == 0 &&
            !model.was_ever_revoked[person][award])
            return false;
        /* A merge may put a revocation after the server's copy alone, or before a repeat. */
        bool is_unsettled = fact->was_merged && model.was_ever_revoked[person][award];
        if (!is_about(fact, AN_AWARD, person, award) &&
            !(is_unsettled && is_about(fact, A_REPEATED_AWARD, person, award)))
            continue;
        struct period allowed = allowed_times(fact);
        if (is_kept(fact) && !is_unsettled && (earned == 0 || earned > allowed.last)) return false;
        is_explained |= earned >= allowed.first && earned <= allowed.last;
    }
    return is_explained;
}

/* Returns the report with which all that were ever made reached the threshold, or NULL. */
static const struct model_fact *truly_reaching(uint32_t person, int64_t threshold)
{
    int64_t sum = 0;
    FOR_EACH_FACT (fact) {
        if (is_about(fact, A_STAT, person, 0) && (sum += fact->value) >= threshold) return fact;
    }
    return NULL;
}

/* Returns the time of the newest report that the server had on reaching the threshold, or 0. */
static playlog_ticks time_known_to_reach(uint32_t person, int64_t threshold)
{
    int64_t sum = 0;
    playlog_ticks newest = 0;
    for (uint32_t i = 0; i < model.arrivals.count && sum < threshold; i++) {
        if (!is_about(arrival(i), A_STAT, person, 0)) continue;
        sum += arrival(i)->value;
        newest = greatest(newest, arrival(i)->earned);
    }
    return sum >= threshold ? newest : 0;
}

/* A rule's award is dated between when the total was reached and when that could be known. */
static bool allows_rule_award(uint32_t person, int64_t threshold, playlog_ticks earned)
{
    const struct model_fact *reaching = truly_reaching(person, threshold);
    playlog_ticks known = time_known_to_reach(person, threshold);
    if (earned == 0) return known == 0;
    if (!reaching) return false;
    if (!model.has_changed_clocks && earned < allowed_times(reaching).first) return false;
    return known == 0 || !model.settings.has_had_awards_from_start ||
           earned <= known + model.corrections.last;
}

bool allows_award(uint32_t person, uint32_t award, playlog_ticks earned)
{
    return award < AWARDS ? allows_plain_award(person, award, earned)
                          : allows_rule_award(person, rule_thresholds[award - AWARDS], earned);
}
