/* A redactor knows which text in a commit belongs to erased gamers, and takes it out. */
#ifndef IO_LOG_ERASURE_REDACTOR_H
#define IO_LOG_ERASURE_REDACTOR_H

#include "events/codec.h"
#include "events/commit.h"
#include "events/util/names.h"

/* A zeroed redactor knows of nobody. Adding and learning fail only for lack of memory. */
struct redactor {
    struct names gamers;        /* as raw ids */
    struct names gamertags;     /* of those whose names are still known */
    struct names sessions;      /* in which one of them took part, as raw ids */
    struct names with_keyboard; /* sessions that opened the Guide's keyboard */
    struct names with_sign_in;  /* those in which anyone signed in */
    struct buffer typed;        /* This was typed since the Guide's last other action. */
    struct names account_ids;
    ARRAY(gamer_id) accounts; /* These own the ids, in the same order. */
    struct encoder events;
};

void redactor_free(struct redactor *redactor);

/* Adds an erased gamer. The name may be empty. */
bool redactor_add(struct redactor *redactor, gamer_id gamer, struct span name);
bool redactor_has(const struct redactor *redactor, gamer_id gamer);

/* Returns whether the event shows who takes part in a session, or has an account's id. */
static inline bool is_appearance(const struct event *event)
{
    return event->type == EVENT_sign_in || event->type == EVENT_member_row ||
           event->type == EVENT_account;
}

/* Returns whether a redaction might change the event, whose commit then needs a salt. */
bool may_have_text(const struct event *event);

/* Returns whether the event has text that names no gamer, and serves only its session's replay. */
bool is_session_text(const struct event *event);

/* Empties the event's texts that belong to its gamer, but for those in columns. */
void drop_personal_text(struct event *event);

/* Learns from an event whether its session is an erased gamer's, and what their account id is. */
bool redactor_learn(struct redactor *redactor, const struct commit *commit,
                    const struct event *event);

/* Returns whether an erased gamer appears in the event, or it has text of theirs. */
bool redactor_finds(const struct redactor *redactor, const struct event *event);

/*
 * Redacts a commit's events. If that changes them, `is_changed` is set, and the commit points at
 * new ones, which last until the next call. Errors: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result redactor_apply(struct redactor *redactor, struct commit *commit, bool *is_changed);

#endif
