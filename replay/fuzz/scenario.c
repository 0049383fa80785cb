#include "replay/fuzz/scenario.h"

enum {
    FRAMES_MAX = 2048,
    NEW_INCIDENTS_MAX = 16,
    AFTERMATH_STEPS = 600, /* A run goes on for this long after its last incident could begin. */
};

#define INCIDENT_INFO(id, need, name, words) {NEEDS_##need, name, words},
const struct incident_info incident_infos[INCIDENT_KINDS] = {INCIDENTS(INCIDENT_INFO)};

uint32_t roll_magnitude(struct dice *dice, uint32_t max)
{
    uint32_t bits = 0;
    while (max >> bits > 1)
        bits++;
    uint32_t limit = max >> roll_below(dice, bits + 1);
    return limit - roll_below(dice, (limit + 1) / 2);
}

void scenario_remove(struct scenario *scenario, uint32_t incident)
{
    struct incident *place = &scenario->incidents[incident];
    memmove(place, place + 1, (--scenario->count - incident) * sizeof *place);
}

static enum incident_kind roll_kind(struct dice *dice, uint32_t needs_met)
{
    for (;;) {
        enum incident_kind kind = (enum incident_kind)roll_below(dice, INCIDENT_KINDS);
        if (incident_infos[kind].need & needs_met) return kind;
    }
}

/* Most mistakes are about what happens just after a call, and each kind of call gets its share. */
static void roll_moment(struct incident *incident, struct dice *dice, uint32_t steps,
                        const struct knowledge *knowledge)
{
    if (knowledge->triggers.count > 0 && !one_in(dice, 3)) {
        struct trigger trigger =
            knowledge->triggers.items[roll_below(dice, knowledge->triggers.count)];
        incident->after = trigger.type;
        incident->count = roll_magnitude(dice, trigger.most);
    } else {
        incident->count =
            one_in(dice, 4) ? roll_magnitude(dice, steps) - 1 : roll_below(dice, steps);
    }
}

static void add_incidents(struct scenario *scenario, uint32_t count, struct scenario_maker *maker,
                          const struct knowledge *knowledge)
{
    /* Each run leaves some needs out, so that the rest are not always crowded by them. */
    struct dice *dice = &maker->dice;
    uint32_t needs_met = maker->needs_met | (knowledge->has_matches ? NEEDS_MATCH : 0);
    uint32_t chosen = needs_met & (uint32_t)roll(dice);
    for (; count > 0 && scenario->count < INCIDENTS_MAX; count--) {
        struct incident incident = {.kind = roll_kind(dice, chosen ? chosen : needs_met)};
        incident.frames = 1 + roll_magnitude(dice, FRAMES_MAX);
        incident.seed = roll(dice);
        if (incident.kind != INCIDENT_HISTORY)
            roll_moment(&incident, dice, scenario->steps - AFTERMATH_STEPS, knowledge);
        scenario->incidents[scenario->count++] = incident;
    }
}

struct scenario scenario_make(struct scenario_maker *maker, const struct knowledge *knowledge)
{
    struct dice *dice = &maker->dice;
    struct scenario scenario = {.seed = roll(dice)};
    uint32_t additions = roll_magnitude(dice, NEW_INCIDENTS_MAX);
    if (maker->corpus.count > 0 && one_in(dice, 2)) {
        scenario = maker->corpus.items[roll_below(dice, maker->corpus.count)];
        if (scenario.count > 0 && one_in(dice, 2))
            scenario_remove(&scenario, roll_below(dice, scenario.count));
        additions = 1 + additions / 4;
    }
    scenario.steps = AFTERMATH_STEPS + maker->steps + 1;
    add_incidents(&scenario, additions, maker, knowledge);
    return scenario;
}
