/* Where each award, or each rating, came from, and what about them deserves a look. */
#ifndef ENGINE_AUDIT_AUDIT_H
#define ENGINE_AUDIT_AUDIT_H

#include "engine/history/walk.h"
#include "projections/service/clock.h"

#include <stdatomic.h>

/* A member that is marked "a text" holds a number in audit.texts; 0 is the empty text. */

/* Who earned an award or a rating, when, and in which session. */
struct provenance {
    gamer_id gamer;
    uint32_t key;      /* a text: the achievement or the board */
    uint32_t session;  /* in audit.sessions; for a synced fact it is the game's */
    uint64_t sequence; /* in that session */
    uint64_t position;
    playlog_ticks time;
    playlog_ticks received; /* It is 0 unless the store is a server's. */
    playlog_award_source source;
    bool local_time;
    bool is_brought;  /* An account has it from a local profile. */
    gamer_id profile; /* It is that profile, if this is the store that has it. */
    bool is_revoked;
    uint32_t reason; /* a text, if it is revoked */
};

/* Returns the word for where a fact came from. */
static inline const char *provenance_source(const struct provenance *from)
{
    return from->is_brought ? "brought" : award_source_words.words[from->source];
}

struct audited_session {
    struct session_id id;
    uint32_t game_version; /* a text */
    uint32_t catalog;      /* a text: the start of its catalog's hash */
    bool has_stats;        /* It has reported a stat so far. */
    playlog_ticks latest;  /* the time of its last event so far */
};

struct audited_award {
    struct provenance from;
    uint32_t stat; /* a text: the rule's, if the catalog had one for this key then */
    struct decimal threshold;
    struct decimal value;  /* the stat's value when the rule awarded it */
    uint32_t granted_by;   /* a text: the operator, if one granted it */
    uint32_t grant_reason; /* a text */
    bool is_known;         /* False in a bundle, for an award from before the events that it has. */
    bool is_by_new_rule;   /* No report of its session led to it. */
    bool has_other_stats;  /* Its rule saw reports that this log may lack. */
};

/* What became of a rating that was for a server. */
enum delivery {
    DELIVERY_NONE, /* It was for this store's own board. */
    DELIVERY_QUEUED,
    DELIVERY_ACCEPTED,
    DELIVERY_REFUSED,
    DELIVERY_UNKNOWN, /* It is not in the outbox, and this log has no receipt for it. */
};

extern const struct vocabulary delivery_words;

struct audited_rating {
    struct provenance from;
    int32_t mode;
    int64_t rating;
    enum delivery delivery;
    uint32_t refusal;        /* a text: the server's code */
    enum sync_status status; /* In a server's store, any but SYNC_OK says why it does not rank. */
    bool is_banned; /* Its account is banned from the boards, so it does not rank either. */
    bool is_reset;  /* Nor does it if an operator has reset the account since. */
    bool needs_proof;
    const struct proof_event *proof; /* It is NULL until the server has the rating's recording. */
};

/* Findings at one position are listed in this order. */
enum finding_kind {
    FINDING_CLOCK_WENT_BACK,
    FINDING_AWARD_BURST,
    FINDING_UNSUPPORTED_AWARD,
    FINDING_MISSING_KEY,
    FINDING_OUTLIER,
    FINDING_SUDDEN_JUMP,
    FINDING_SUBMISSION_RATE,
    FINDING_REFUTED_RATING,
};

extern const struct vocabulary finding_words;

struct finding {
    enum finding_kind kind;
    struct provenance about; /* For a finding about the machine, only position and time are set. */
    uint32_t evidence;       /* a text: one sentence */
};

/* The lowest and the highest that a stat has been. */
struct stat_range {
    struct tally now;
    struct tally lowest;
    struct tally highest;
};

/* What an audit needs from a server's store besides one title's state. It is zero for a game's. */
struct server_context {
    struct server_clock clock;
    ARRAY(bool) is_off_boards; /* by gamer */
    struct tables *proofs;     /* It has only the claims, proofs and uploads. */
};

/* Does as service_choose_title, and fills an empty context. Returns false if memory ran out. */
bool choose_title_to_audit(struct state *state, uint32_t title, struct server_context *server);
void server_context_free(struct server_context *server);

/* Set the first five members, and perhaps the next two. Leave the rest zero. */
struct audit {
    struct log *log;
    struct state *state; /* Events past its position are left out. */
    gamer_id gamer;      /* 0 for everyone */
    struct span board;   /* If its data is not NULL, only that board's ratings are audited. */
    const struct server_context *server;
    /* If set, these events are read in place of the log's, and all their ratings are listed. */
    const struct event_list *events;
    const atomic_bool *is_cancelled; /* If there is one, setting it makes the audit fail soon. */

    struct names texts;
    ARRAY(struct audited_session) sessions;
    ARRAY(struct audited_award) awards;   /* in the order in which they count */
    ARRAY(struct audited_rating) ratings; /* in log order; only of one board, or of `events` */
    ARRAY(struct finding) findings;       /* by position */
    uint32_t ratings_checked;
    struct keyed_index stat_names;
    ARRAY(struct stat_range) stats;
    bool failed; /* Memory ran out. */
};

/* Reads the log and fills in the audit. Call audit_free even if this fails. */
playlog_result audit_run(struct audit *audit, playlog_error *error);
void audit_free(struct audit *audit);

static inline struct span audit_text(const struct audit *audit, uint32_t text)
{
    return names_get(&audit->texts, text);
}

#endif
