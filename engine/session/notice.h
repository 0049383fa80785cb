/* What a session has to tell the game. Notices collect until the next delivery. */
#ifndef ENGINE_SESSION_NOTICE_H
#define ENGINE_SESSION_NOTICE_H

#include "events/commit.h"
#include "events/event.h"

#include <playlog/client.h>

/* A delivery's checksum covers these numbers, so a new kind goes at the end. */
enum notice_kind {
    NOTICE_SIGNED_IN,
    NOTICE_SIGNED_OUT,
    NOTICE_AWARDED,
    NOTICE_PROBLEM,
    NOTICE_COMPLETION,
    NOTICE_DIALOG_CLOSED,
    NOTICE_SOCIAL,
    NOTICE_CONNECTION,
    NOTICE_MATCH,
    NOTICE_INVITATION_ACCEPTED,
    NOTICE_RATINGS_DUE, /* The client is to ask the game for its ratings, and then end the game. */
    NOTICE_SIGN_IN_REFUSED,
    NOTICE_CRASHED,
    NOTICE_BUG_REPORT,
};

struct completion_notice {
    uint64_t sequence; /* The calls that wait for this event are complete. */
    playlog_result result;
    bool changed;
    bool is_queued;
    int64_t rating;      /* The gamer has this rating after a rating call. */
    uint32_t seat;       /* This account has had a successful answer from its server. */
    enum wire_code code; /* The server has refused the call with this code. */
};

struct notice {
    enum notice_kind kind;
    union {
        uint32_t seat; /* for a sign-in, a sign-out and an accepted invitation */
        struct {
            gamer_id gamer;
            uint32_t key; /* its number in session.awarded_keys */
            playlog_award_source source;
        } awarded;
        struct {
            playlog_result result;
            enum event_type cause;
        } problem;
        struct completion_notice completion;
        int64_t dialog_checksum; /* It sums up the answer, and is -1 for a cancelled dialog. */
        struct {
            uint32_t seat;
            enum service_call list;
        } social;
        struct {
            uint32_t name_id; /* in session.gamertags */
            uint32_t player;
            playlog_sign_out_reason reason;
        } refused;
        struct session_id crashed;
        struct {
            uint32_t name; /* its number in session.report_names */
            playlog_report_state state;
            playlog_result cause;
        } report;
        bool is_connected;
        struct {
            playlog_notice_kind kind;
            uint32_t member;
            playlog_result result;
            bool is_leaving;
        } match;
    };
};

/* Adds a notice to the checksum by which replay tells that a delivery had the same callbacks. */
uint32_t notice_checksum(uint32_t checksum, const struct notice *notice);

#endif
