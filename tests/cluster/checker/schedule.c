#include "tests/cluster/checker/schedule.h"

#include "tests/cluster/checker/clients.h"
#include "tests/cluster/checker/games.h"
#include "tests/cluster/checker/machines.h"
#include "tests/cluster/checker/monitor.h"

#include <stdio.h>

#define TAKEOVER_NS (10 * SECOND_NS)
/* A lease has at least four seconds left, so this shows that nobody has waited for its end. */
#define HANDOVER_NS (3 * SECOND_NS)
/* A match outlasts 15 seconds without the relay, of which a game may spend two between tries. */
#define MATCH_OUTAGE_NS (12 * SECOND_NS)

enum {
    /* A lease lasts five seconds, so faults end on either side of that. */
    HOLD_MS_MAX = 6500,
    SHORT_HOLD_MS = 1000,
    LINK_HOLD_MS = 4000, /* A node gives a link up after three seconds of silence. */
    CALM_MS = 500,
};

/* One fault, or two that overlap. */
struct round {
    const struct fault *first;
    int node;
    const struct fault *second; /* It may be NULL. */
    int second_node;
    bool awaits_takeover;
    uint32_t hold_ms;
    bool delivers_held;
};

struct stopwatch {
    int64_t started_ns;
    int64_t stalled_ns;
    int64_t starved_ns[NODE_COUNT];
};

struct takeovers {
    uint32_t count;
    int64_t longest_ns;
};

static uint32_t counts[FAULT_COUNT];
static uint32_t total;
static struct takeovers takeovers;
static struct takeovers handovers;

static struct stopwatch stopwatch_start(void)
{
    struct stopwatch stopwatch = {.started_ns = clock_steady_ns(), .stalled_ns = stalled_ns()};
    for (int node = 0; node < NODE_COUNT; node++)
        stopwatch.starved_ns[node] = node_starved_ns(node);
    return stopwatch;
}

/* Returns how much of the time since then a busy machine has taken from the cluster. */
static int64_t lost_ns(const struct stopwatch *since)
{
    int64_t most_ns = stalled_ns() - since->stalled_ns;
    for (int node = 0; node < NODE_COUNT; node++) {
        int64_t starved_ns = node_starved_ns(node) - since->starved_ns[node];
        if (starved_ns > most_ns) most_ns = starved_ns;
    }
    return most_ns;
}

static bool serves_writes(int node)
{
    nodes_supervise();
    return machines[node].is_ready && probe_write(node);
}

void await_service(void)
{
    for (int node = 0; node < NODE_COUNT; node++)
        AWAIT(serves_writes(node), "node %d does not serve writes again", node);
}

/*
 * Times the pause until both other nodes have had a write served. Returns whether the writer had
 * changed before that, since one that is stopping serves for as long as it has connections.
 */
static bool time_pause(const struct fault *fault, int old, struct stopwatch *since)
{
    nodes_supervise();
    bool has_changed = monitor_writer().node != old;
    for (int i = 1; i < NODE_COUNT; i++)
        AWAIT(probe_write((old + i) % NODE_COUNT), "no node takes over from node %d", old);

    bool is_handover = fault->effect == FAULT_HANDS_OVER;
    struct takeovers *kind = is_handover ? &handovers : &takeovers;
    int64_t pause_ns = clock_steady_ns() - since->started_ns;
    if (pause_ns > kind->longest_ns) kind->longest_ns = pause_ns;
    int64_t excused_ns = lost_ns(since);
    if (pause_ns > SECOND_NS)
        trace("writes go on after %.2f s, of which the machine took %.2f", seconds_of(pause_ns),
              seconds_of(excused_ns));
    if (pause_ns - excused_ns > (is_handover ? HANDOVER_NS : TAKEOVER_NS))
        violation("writes pause for %.2f s after \"%s\"", seconds_of(pause_ns), fault->name);
    kind->count += has_changed;
    *since = stopwatch_start();
    return has_changed;
}

static void time_takeover(const struct fault *fault, int old, struct stopwatch since)
{
    AWAIT(time_pause(fault, old, &since), "node %d stays the writer", old);
}

static void begin_fault(const struct fault *fault, int node)
{
    counts[fault - faults]++;
    if (fault->effect == FAULT_OF_DATABASE)
        trace("fault %u: %s", ++total, fault->name);
    else
        trace("fault %u: %s, on node %d%s", ++total, fault->name, node,
              node == monitor_writer().node ? ", the writer" : "");
    fault->begin(node);
}

static void end_fault(const struct fault *fault, int node)
{
    if (fault && fault->end) fault->end(node);
}

static void await_recovery(int64_t began_ns, uint32_t lost_matches)
{
    await_service();
    int64_t now_ns = clock_steady_ns();
    int64_t outage_ns = now_ns - began_ns;
    trace("all nodes serve");
    AWAIT(games_have_played_since(now_ns), "the match does not go on");
    if (games_lost_matches() != lost_matches && outage_ns < MATCH_OUTAGE_NS)
        violation("a match is lost in an outage of %.2f s", seconds_of(outage_ns));
}

static void run_round(const struct round *round)
{
    pause_ms(CALM_MS);
    uint32_t lost_matches = games_lost_matches();
    struct stopwatch since = stopwatch_start();
    begin_fault(round->first, round->node);
    if (round->awaits_takeover) time_takeover(round->first, round->node, since);
    if (round->second) {
        pause_ms(round->hold_ms / 2);
        begin_fault(round->second, round->second_node);
    }
    pause_ms(round->hold_ms);

    trace("healing, and %s what was held back", round->delivers_held ? "delivering" : "dropping");
    network_heal(round->delivers_held);
    end_fault(round->second, round->second_node);
    end_fault(round->first, round->node);
    await_recovery(since.started_ns, lost_matches);
}

static bool ends_lease(const struct fault *fault)
{
    return fault->effect == FAULT_OF_LEASE || fault->effect == FAULT_HANDS_OVER;
}

void schedule_run_on_writer(const struct fault *fault)
{
    run_round(
        &(struct round){.first = fault,
                        .node = monitor_writer().node,
                        .awaits_takeover = ends_lease(fault),
                        .hold_ms = fault->effect == FAULT_OF_LINKS ? LINK_HOLD_MS : SHORT_HOLD_MS,
                        .delivers_held = true});
}

/* A seed always gives the same faults and roles. Which node has a role is up to the cluster. */
static struct round draw_round(struct dice *dice, bool may_overlap)
{
    struct round round = {.first = &faults[roll_below(dice, FAULT_COUNT)]};
    bool is_on_writer = !one_in(dice, 4);
    int offset = is_on_writer ? 0 : roll_between(dice, 1, NODE_COUNT - 1);
    round.node = (monitor_writer().node + offset) % NODE_COUNT;
    round.awaits_takeover = is_on_writer && ends_lease(round.first) && !one_in(dice, 3);
    round.hold_ms = roll_below(dice, round.awaits_takeover ? 2 * SHORT_HOLD_MS : HOLD_MS_MAX);
    round.delivers_held = !one_in(dice, 3);
    if (!may_overlap || !one_in(dice, 3)) return round;

    /* Two faults of the database at once could destroy both of its servers. */
    bool is_of_database = round.first->effect == FAULT_OF_DATABASE;
    do
        round.second = &faults[roll_below(dice, FAULT_COUNT)];
    while (is_of_database && round.second->effect == FAULT_OF_DATABASE);
    offset = is_of_database ? 0 : roll_between(dice, 1, NODE_COUNT - 1);
    round.second_node = (round.node + offset) % NODE_COUNT;
    return round;
}

void schedule_run_random(uint32_t count, struct dice *dice)
{
    while (total < count) {
        struct round round = draw_round(dice, count - total > 1);
        run_round(&round);
    }
}

void schedule_summarize(void)
{
    printf("%u faults:", total);
    const char *separator = " ";
    for (size_t i = 0; i < FAULT_COUNT; i++) {
        if (counts[i] == 0) continue;
        printf("%s%u %s", separator, counts[i], faults[i].name);
        separator = ", ";
    }
    printf("\n%u takeovers timed, the longest %.2f s; %u after a clean stop, the longest %.2f s\n",
           takeovers.count, seconds_of(takeovers.longest_ns), handovers.count,
           seconds_of(handovers.longest_ns));
}
