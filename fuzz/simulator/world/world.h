/* One run: a store, the games on it, and the model's view of each. A process holds one world. */
#ifndef FUZZ_SIMULATOR_WORLD_WORLD_H
#define FUZZ_SIMULATOR_WORLD_WORLD_H

#include "engine/session/session.h"
#include "fuzz/simulator/model/model.h"
#include "fuzz/simulator/report.h"
#include "fuzz/simulator/run.h"

#include <inttypes.h>
#include <playlog/playlog.h>

enum {
    GAMES_MAX = 3
};

enum fate {
    FATE_WAITING,
    FATE_DURABLE,
    FATE_LOST,
};

/* A fact that a game has sent towards the log. */
struct parcel {
    struct fact fact;
    enum fate fate;
    uint32_t number;        /* among the model's facts, once it is durable */
    struct verdict verdict; /* once the game has folded it */
    bool is_settled;        /* The game has folded it, or has heard that it is lost. */
    bool follows_loss;      /* for a flush: it has a failed write to report */
};

struct sitting {
    uint32_t person;
    int32_t player;
    bool is_signed_in;
    int32_t presence_mode;
    int32_t presence_value;
};

struct expected_notice {
    playlog_notice_kind kind;
    playlog_gamer gamer; /* of a sign-in or sign-out */
    uint32_t fact;       /* of an award */
};

struct unlock {
    uint32_t person;
    uint32_t key;
};

struct call;

/* A stat's reports that wait to be written, oldest first. */
struct reports {
    uint32_t count;
    struct amount items[STAT_REPORTS_MAX];
};

/* One handle on the store. All of it starts from zero with each session. */
struct game {
    playlog_client *client;
    const struct title *title;
    uint32_t session;
    bool has_started;
    bool is_committing;
    bool is_closing;
    bool close_has_met_loss; /* other than one that a callback's flush has reported */
    bool has_ended;          /* Its client is gone. */
    bool has_crashed;
    uint32_t depth; /* of callbacks */

    struct progress view;           /* as far as it has folded the log */
    uint32_t settled_facts;         /* These came before the first that its state is outdated by. */
    ARRAY(struct sitting) sittings; /* by playlog_gamer, less one */
    ARRAY(struct parcel) parcels;   /* in order of sequence numbers */
    uint32_t first_unsettled;
    struct call *intent; /* the call whose event comes next */
    ARRAY(struct call *) calls;
    ARRAY(struct expected_notice) notices;
    uint32_t notices_heard;
    ARRAY(struct unlock) unlocks_due;

    struct reports *unwritten[PEOPLE]; /* by stat */
    struct reports spilled;            /* unwritten, but unable to take in the latest report */

    uint64_t recorded_through; /* These three are sequence numbers. */
    uint64_t written_through;
    uint64_t lost_through;
    uint32_t failed_commits;
    uint32_t losses_heard;
    bool has_unflushed_call;
    bool has_unreported_loss; /* until a flush that came after it has completed */
    bool is_failing;          /* No write has been seen to work since it heard of a loss. */
    bool has_lost_unlock;
    bool may_hear_problem;
    bool must_hear_problem;
    bool may_hear_of_files;

    bool is_guide_acting;  /* The last event was a player's action. */
    uint32_t open_dialogs; /* whose callback has not run */
};

struct session_note {
    struct session_id id;
    uint64_t events;
    bool has_untaped_event; /* It was too large for the tape. */
    bool has_unwritten_events;
};

struct world {
    const struct setup *setup;
    struct report *report;
    struct model model;
    struct dice dice;              /* Each step has its own seed, so that others can be left out. */
    struct dice entropy;           /* for the library */
    playlog_stat_kind *stat_kinds; /* by stat: how the game usually reports it */
    bool is_extreme;               /* Values go to the limits. */
    playlog_ticks now;

    uint32_t commits_to_fail;
    uint32_t reads_in_step;
    bool
        has_unnoticed_change; /* The data file has been swapped or deleted since the last commit. */
    uint32_t nested_steps_left;

    const struct title *title; /* what the files now say */
    ARRAY(struct title *) invented_titles;
    ARRAY(struct session_note) sessions;
    struct game games[GAMES_MAX];
    uint32_t game_count;
    struct game *game; /* the one that takes the step */
};

extern struct world world;

static inline void count(enum count what)
{
    world.report->counts[what]++;
}

static inline struct horizon horizon_of(const struct game *game)
{
    return (struct horizon){game->view.facts, game->settled_facts};
}

static inline const char *key_name(uint32_t key)
{
    return world.model.cast->keys.all.items[key];
}

static inline const char *stat_name(uint32_t stat)
{
    return world.model.cast->stats.all.items[stat];
}

static inline const char *board_name(uint32_t board)
{
    return world.model.cast->boards.all.items[board];
}

/* world.c */

/* Ends the run unless the condition holds. The message states what went wrong. */
#define require(condition, ...) ((condition) ? (void)0 : violation(__FILE__, __LINE__, __VA_ARGS__))

__attribute__((format(printf, 3, 4))) _Noreturn void violation(const char *file, int line,
                                                               const char *format, ...);

#define require_result(what, actual, expected)                            \
    do {                                                                  \
        playlog_result given = (actual);                                  \
        playlog_result wanted = (expected);                               \
        require(given == wanted, "%s gave %s, and the model %s", (what),  \
                playlog_result_name(given), playlog_result_name(wanted)); \
    } while (0)

/* One line of the trace, if one is kept. */
__attribute__((format(printf, 1, 2))) void trace(const char *format, ...);

/* Names the session that a failure from now on is laid to. */
void blame_session(uint32_t session);

/* Turns to one of the games. */
struct game *play(uint32_t game);

void change_title(void);

/* games.c */

void game_open(struct game *game, uint64_t flags);
void game_close(struct game *game);
void game_crash(struct game *game);

/* Checks what must hold between steps, and clears a game whose client is gone. */
void game_check(struct game *game);

/* 0 unless the person is signed in. */
playlog_gamer game_find_gamer(const struct game *game, uint32_t person);

playlog_gamer game_sign_in(struct game *game, uint32_t person, int32_t player);
void game_sign_out(struct game *game, playlog_gamer gamer);

/* The model's side of those, which the Guide can bring about too. */
playlog_gamer game_note_sign_in(struct game *game, uint32_t person, int32_t player);
void game_note_sign_out(struct game *game, playlog_gamer gamer);

/* What any call with this gamer must be refused with; else PLAYLOG_OK. */
playlog_result gamer_refusal(const struct game *game, playlog_gamer gamer);

/* NULL for a gamer that was never given out. */
struct sitting *game_sitting(const struct game *game, playlog_gamer gamer);

/* observer.c */

/* The newest of the game's unsettled parcels of this kind, person and subject, or NONE. */
uint32_t parcel_in_flight(const struct game *game, enum fact_kind kind, uint32_t person,
                          uint32_t subject);

/* stats.c */

/* With all of the game's own reports. */
struct amount expected_stat(const struct game *game, uint32_t person, uint32_t stat);

/* Takes note of a report that is about to be made, and returns what it must give. */
playlog_result expect_report(struct game *game, uint32_t person, uint32_t stat,
                             struct amount report);

void observe_stat(struct game *game, const struct fact *written);

/* Before the lost parcels are settled. */
void take_back_stats(struct game *game, uint64_t first_lost, uint64_t last_lost);

/* The person's rules on one stat, or on all for NONE, are due to be checked. */
void expect_unlocks(struct game *game, uint32_t person, uint32_t stat);
void expect_all_unlocks(struct game *game);
void observe_unlock(struct game *game, uint32_t person, uint32_t key);
void require_unlocks_made(struct game *game);

void require_stats_written(const struct game *game, const char *when);

/* disk.c */

#define STORE_DATA_FILE STORE_DIRECTORY "/data.mdb"

/* The data file has been swapped or deleted, or is about to be. */
void note_changed_file(void);

/* Has the log notice changed files now, as its last user may be about to go without a commit. */
void settle_files(struct game *game);

/* audit.c */

/* Once every game has ended: the checks of the store as a whole. */
void audit_store(void);

#endif
