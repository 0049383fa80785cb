/*
 * What the joint simulator's scenarios share: a real server in a box, real games on a simulated
 * network, a record of all that the games have earned, and the checks that end a run.
 */
#ifndef FUZZ_ONLINE_WORLD_H
#define FUZZ_ONLINE_WORLD_H

#include "events/util/dice.h"
#include "fuzz/online/network.h"
#include "fuzz/server/box_audit.h"
#include "fuzz/simulator/must.h"
#include "io/system.h"

#include <playlog/playlog.h>

#define SIMULATED_TITLE "regatta"

enum {
    PEOPLE = 4,
    MACHINES_MAX = PEOPLE,
    AWARDS = 6,
};

/* A run must bring each of these about. The first line has the faults. */
/* clang-format off */
#define COUNTS(COUNT)                                                                              \
    COUNT(lost_requests) COUNT(lost_replies) COUNT(doubled) COUNT(delayed) COUNT(garbled)          \
    COUNT(corrupted) COUNT(server_crashes) COUNT(outages) COUNT(cut_streams) COUNT(blocked_writes) \
    COUNT(requests) COUNT(resends) COUNT(expired_tokens) COUNT(renewals) COUNT(restored_sign_ins)  \
    COUNT(queued_calls) COUNT(hints) COUNT(relay_frames) COUNT(relay_reconnections)                \
    COUNT(joins) COUNT(packets) COUNT(player_games) COUNT(ranked_games) COUNT(host_changes)        \
    COUNT(ended_matches) COUNT(cna_commits) COUNT(changed_game_files) COUNT(changed_server_files)                                                      \
    COUNT(facts) COUNT(repeated_awards) COUNT(store_copies) COUNT(copies_with_backlog)             \
    COUNT(store_restores) COUNT(store_merges) COUNT(server_restores) COUNT(rewinds)                \
    COUNT(excused_ratings) COUNT(reboots) COUNT(times_across_sets) COUNT(times_across_machines)    \
    COUNT(late_provisions) COUNT(rule_changes) COUNT(award_revocations) COUNT(rating_revocations)  \
    COUNT(machine_clock_sets) COUNT(server_clock_sets) COUNT(exact_times)                          \
    COUNT(corrected_times) COUNT(doubtful_times) COUNT(lost_facts) COUNT(outlived_stores)          \
    COUNT(overtaken_facts) COUNT(late_ratings) COUNT(checked_awards) COUNT(checked_rule_awards)    \
    COUNT(checked_stats) COUNT(checked_rows) COUNT(bringings) COUNT(brought_facts)
/* clang-format on */

#define DECLARE_COUNT(name) uint64_t name;
extern struct counts {
    COUNTS(DECLARE_COUNT)
} counts;

struct game {
    playlog_client *client;
    struct network_interface interface;
    bool has_asked_to_sign_in;
    bool has_profiles; /* It lets local profiles sign in too. */
};

/* Each scenario starts with a new world. */
extern struct world {
    uint64_t seed;
    struct dice dice;
    struct server_box box;
    struct path directory;
    bool is_faulty;
    bool withholds_sync; /* Games must then send their outboxes by CNA's operations. */

    /* These clocks are ahead of the true time by so much. */
    playlog_ticks server_clock_error;
    playlog_ticks clock_errors[MACHINES_MAX];
    playlog_ticks booted[MACHINES_MAX]; /* Each machine last booted at this true time. */
    playlog_ticks longest_sync; /* No sync took longer to reach the server, or to be answered. */

    int64_t points[PEOPLE];
    bool has_earned[PEOPLE][AWARDS];
    uint64_t calls_begun;
    uint64_t calls_completed;
} world;

extern const char *const gamertags[PEOPLE];
extern const char *const award_keys[AWARDS];

/* Ends the program with the seed and the condition, unless that holds. */
#define expect(condition) expect_that((condition), #condition)
void expect_that(bool holds, const char *condition);

/* Returns a random number below `count`. */
uint32_t pick(uint32_t count);

/* Decides whether a fault with these odds happens now, and counts it. */
bool fault_happens(uint64_t *count, uint32_t odds);

playlog_ticks true_time(void);

/* Returns the ids that a machine and its present boot give to games. */
struct clock_source source_of_machine(uint32_t machine);

/* Returns the path of one of a machine's folders. */
struct path folder_of(uint32_t machine, const char *name);

/* Writes a file into the title folder of a machine. */
void write_title_file(uint32_t machine, const char *name, struct span content);

/* Makes a new world, with the faults on. */
void world_begin(uint64_t seed);

/* Starts a server on an empty log, which it takes, and gives it a title and accounts. */
void world_start_server(struct log *log);

/* Starts a server with the awards and the boards "points" and "duel". Half have a store on disk. */
void world_start_plain_server(void);

/* Has the operator provision the title with these parts, and frees them. */
void world_provision(struct encoder *parts);

/* These return the title's state on the server, and a person's id there. */
struct state *server_title(void);
gamer_id server_gamer(uint32_t person);

/* Lets time pass for the network and the games' threads. It updates no game. */
void world_pass_time(int64_t ns);

/* Copies, swaps, overwrites or deletes the files of a running game's store, or the server's. */
void world_change_files(const struct game *game);

/* Has the server's operator expire a person's access tokens. */
void world_expire_tokens(uint32_t person);

/* Once every game is closed, this empties the machines' outboxes and checks logs and server. */
void world_check(uint32_t machines);

/* Checks that every session in a machine's store replays. Its games must be closed. */
void check_replays(uint32_t machine);

/* Returns a person's rating on one of the server's boards, or 0. */
int64_t world_rating(const char *board, uint32_t person);
void world_end(void);

void game_open(struct game *game);
void game_close(struct game *game);
void game_begin_sign_in(struct game *game, uint32_t person, int32_t player);

/* Every call that has begun must complete once. A `must_succeed` that is not NULL demands success.
 */
bool call_has_begun(playlog_result result);
void call_completed(playlog_client *client, const playlog_completion *completion,
                    void *must_succeed);

/* Begins to send a message whose text no other has. */
void send_message(playlog_client *client, playlog_gamer from, uint32_t to);

/* The scenarios, in progress.c, matches.c and sync/steps.c. */
void simulate_progress(uint64_t seed, uint64_t steps);
void simulate_matches(uint64_t seed, uint64_t steps);
void simulate_sync(uint64_t seed, uint64_t steps);

#endif
