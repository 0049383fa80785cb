/* A scenario is all that makes one run differ from another: a seed, and a list of incidents. */
#ifndef REPLAY_FUZZ_SCENARIO_H
#define REPLAY_FUZZ_SCENARIO_H

#include "events/util/dice.h"
#include "replay/fuzz/knowledge.h"

/* An incident can happen only in a world that has what it needs. */
enum incident_need {
    NEEDS_NOTHING = 1 << 0,
    NEEDS_SERVER = 1 << 1,
    NEEDS_MATCH = 1 << 2,
    NEEDS_INPUT = 1 << 3,
    NEEDS_NEW_VALUES = 1 << 4,
};

/* The columns are the id, the need, the name in JSON, and the words of the report. */
/* clang-format off */
#define INCIDENTS(INCIDENT)                                                                        \
    INCIDENT(HISTORY, NOTHING, "history", "the game has been played before, by many")              \
    INCIDENT(SLOW_DISK, NOTHING, "slowDisk", "writes complete late")                               \
    INCIDENT(FAILING_DISK, NOTHING, "failingDisk", "writes fail")                                  \
    INCIDENT(OTHER_PROCESS, NOTHING, "otherProcess", "another process writes to the store")        \
    INCIDENT(CLOCK_JUMP, NOTHING, "clockJump", "the clock jumps")                                  \
    INCIDENT(SUSPENSION, NOTHING, "suspension", "the game stands still for a while")               \
    INCIDENT(SIGN_OUT, NOTHING, "signOut", "a player signs out, while calls are under way")        \
    INCIDENT(SIGN_IN, NOTHING, "signIn", "another player signs in")                                \
    INCIDENT(GUIDE, NOTHING, "guide", "a player opens the Guide")                                  \
    INCIDENT(CANCEL, NOTHING, "cancel", "the player backs out of the game's next screen")          \
    INCIDENT(LAG, SERVER, "lag", "the server lags")                                                \
    INCIDENT(REFUSALS, SERVER, "refusals", "the server refuses requests")                          \
    INCIDENT(LOSSES, SERVER, "losses", "the server's responses are lost")                          \
    INCIDENT(OUTAGE, SERVER, "outage", "the server is out of reach")                               \
    INCIDENT(RESTART, SERVER, "restart", "the server crashes, and starts again")                   \
    INCIDENT(REVOCATION, SERVER, "revocation", "the server signs the player out")                  \
    INCIDENT(APPROACH, SERVER, "approach", "someone befriends, writes to or invites the player")   \
    INCIDENT(MEMBER_LEAVES, MATCH, "memberLeaves", "a member leaves the match")                    \
    INCIDENT(MEMBER_VANISHES, MATCH, "memberVanishes", "a member loses their connection")          \
    INCIDENT(EJECTION, MATCH, "ejection", "the host ejects the player")                            \
    INCIDENT(HOLD, INPUT, "hold", "an input is held")                                              \
    INCIDENT(JUMP, INPUT, "jump", "the input goes on from another place in the recording")         \
    INCIDENT(SHUFFLE, INPUT, "shuffle", "recorded values come in a random order")                  \
    INCIDENT(NEW_VALUES, NEW_VALUES, "newValues", "the input has values that were not recorded")
/* clang-format on */

#define INCIDENT_ID(id, ...) INCIDENT_##id,
enum incident_kind {
    INCIDENTS(INCIDENT_ID) INCIDENT_KINDS
};

extern const struct incident_info {
    enum incident_need need;
    const char *name;
    const char *words;
} incident_infos[INCIDENT_KINDS];

enum {
    INCIDENTS_MAX = 32
};

/* A step is an update, a wait or a call of playlog_replayable. */
struct incident {
    enum incident_kind kind;
    enum event_type after; /* It comes after `count` events of this type, or with 0, steps. */
    uint32_t count;
    uint32_t frames; /* It lasts this long, if it lasts. */
    uint64_t seed;   /* Each has its own, so that it stays the same when another is left out. */

    /* A run sets these. */
    bool has_happened;
    uint64_t update;
};

struct scenario {
    uint64_t seed;
    uint32_t steps; /* Then the incidents are over, and the run is brought to an end. */
    uint32_t count;
    struct incident incidents[INCIDENTS_MAX];
};

struct scenario_maker {
    struct dice dice;
    uint32_t needs_met;
    uint32_t steps;                /* The game has this many in a calm run. */
    ARRAY(struct scenario) corpus; /* Each of these has made the game do something new. */
};

/* Makes a new scenario, or varies one of the corpus. */
struct scenario scenario_make(struct scenario_maker *maker, const struct knowledge *knowledge);

void scenario_remove(struct scenario *scenario, uint32_t incident);

/* Rolls a number from 1 to `max`, of which each order of magnitude is as likely as any other. */
uint32_t roll_magnitude(struct dice *dice, uint32_t max);

#endif
