/*
 * The model of accounts' progress: a list of facts, each with the true time at which it was earned
 * and the stores that hold it. It shares no logic with the library or the server.
 */
#ifndef FUZZ_ONLINE_SYNC_MODEL_H
#define FUZZ_ONLINE_SYNC_MODEL_H

#include "events/util/calendar.h"
#include "fuzz/online/world.h"

/* A value is a multiple of this plus its fact's number, so that no two facts have the same. */
#define VALUE_UNIT (INT64_C(1) << 20)

enum {
    PLAYERS = 2,
    MACHINES = 3,
    STORES = MACHINES + 2, /* Each machine has one. The rest are copies that are kept aside. */
    RULES = 3, /* They are awards that follow the plain ones, and count the first stat. */
    BOARDS = 4,
    STATS = 3,
    REVOCATIONS_MAX = 8,
};

extern const char *const rule_keys[RULES];
extern const int64_t rule_thresholds[RULES];
extern const char *const board_keys[BOARDS];
extern const char *const stat_names[STATS];
extern const playlog_stat_kind stat_kinds[STATS];

/* It includes both of its ends. */
struct period {
    playlog_ticks first;
    playlog_ticks last;
};

struct model_fact {
    enum {
        AN_AWARD,
        A_REPEATED_AWARD, /* Its store had the award, so it says nothing of the time. */
        A_RATING,
        A_STAT,
    } kind;
    uint32_t person;
    uint32_t subject; /* It is the number of the award, the board or the stat. */
    int64_t value;
    uint32_t session; /* The sessions of all games are numbered together. */
    bool is_local;    /* The person's local profile has earned it. */
    bool is_brought;  /* They have agreed to send it. */

    playlog_ticks time;
    playlog_ticks clock_error; /* These are the errors of the two clocks at that time. */
    playlog_ticks server_clock_error;

    uint32_t machine;
    playlog_ticks booted;
    /* Its store had compared the server's clock with its machine's, and done so in that boot. */
    bool has_machine_check;
    bool has_boot_check;
    bool has_waited_through_set; /* Its machine's clock was set while it waited there. */
    bool has_waited_elsewhere;
    bool was_merged;

    uint32_t held_by;  /* This has a bit for each store. */
    uint32_t waits_in; /* These stores have not heard from the server since. */
    /*
     * Nothing shows how its machine's clock differed from the server's. A program can then know
     * only that it was earned between two syncs, which are within this period of true time.
     */
    bool is_in_doubt;
    struct period between;

    /* The final check copies these from the server's log. `received` is 0 if that lacks it. */
    playlog_ticks earned;
    playlog_ticks received;
    uint64_t position;
    bool is_excused; /* Its game proved that a restore had lost what it sent. */
};

/* What a store knows of one person. */
struct model_store {
    playlog_ticks synced; /* It has synced since this true time. */
    bool has_doubt;       /* The server's clock has changed since. */
};

/* What the operator has set. A backup has its own. */
struct settings {
    bool has_awards;
    bool has_had_awards_from_start;
    struct board_setting {
        bool is_provisioned;
        enum board_keep keep;
        bool is_ascending;
        int64_t season_days; /* It is 0, 1 or 7. */
        int64_t maximum;
    } boards[BOARDS];
    bool is_award_revoked[PLAYERS][AWARDS + RULES];
    int64_t revoked_ratings[REVOCATIONS_MAX]; /* These are their values, or 0. */
};

extern struct model {
    ARRAY(struct model_fact) facts;
    ARRAY(uint32_t) arrivals; /* These number the ratings and stats in the server's order. */
    struct model_store stores[STORES][PLAYERS];
    struct settings settings;
    struct period server_clock_errors; /* The error has always been within this. */
    bool has_changed_clocks;           /* One was set, or a store has moved to another. */
    bool has_set_server_back;
    bool has_set_machine[MACHINES];
    struct period corrections; /* The server has made up for its clock's errors by this much. */
    playlog_ticks restored;    /* The server was last restored at this true time, or it is 0. */
    bool was_ever_revoked[PLAYERS][AWARDS + RULES];
    playlog_ticks last_bringing[PLAYERS];
} model;

#define FOR_EACH_FACT(fact)                                         \
    for (struct model_fact *fact = model.facts.items, *end_ = fact; \
         end_ && (fact) < end_ + model.facts.count; (fact)++)

static inline const char *key_of_award(uint32_t award)
{
    return award < AWARDS ? award_keys[award] : rule_keys[award - AWARDS];
}

/* These tell the model what has happened. A machine's store has the machine's number. */

void model_begin(void);
void model_end(void);
void model_earn(uint32_t machine, struct model_fact fact);

/* The server has answered for all of the person's facts in this store. */
void model_note_sync(uint32_t store, uint32_t person);

/* The person brings their profile's progress in this store to their account. */
void model_bring(uint32_t store, uint32_t person);

/* The first replaces the store `to`, and the second adds to it. */
void model_copy_store(uint32_t from, uint32_t to);
void model_merge_store(uint32_t from, uint32_t to);

/* Call these once the error of the clock has changed. */
void model_note_machine_clock(uint32_t machine);
void model_note_server_clock(playlog_ticks earlier_error);
void model_note_reboot(uint32_t machine);

/* These say what must follow. */

/* Returns whether a machine's store holds the fact, so that the server must come to have it. */
bool is_kept(const struct model_fact *fact);

/* Returns whether the server may have the fact, which of a profile's takes the person's word. */
bool may_be_sent(const struct model_fact *fact);

/* Returns the times, by the server's clock, that the fact may be given. */
struct period allowed_times(const struct model_fact *fact);

/* Returns the sum of all that a person has ever reported for the first stat, lost or not. */
int64_t sum_of_all_reports(uint32_t person);

/* The rest need the arrivals. */

struct expected_value {
    bool exists;
    int64_t value;
};

bool is_late(const struct model_fact *rating);
struct expected_value expected_stat(uint32_t person, uint32_t stat);

/* Returns the person's row in the season that includes this time. */
struct expected_value expected_row(uint32_t person, uint32_t board, playlog_ticks time);

/* Returns whether the server may have an award with this time. A time of 0 stands for no award. */
bool allows_award(uint32_t person, uint32_t award, playlog_ticks earned);

#endif
