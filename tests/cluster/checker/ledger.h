/*
 * What the totals on a board of sums may be. Each rating adds 1 to its account's total, so a total
 * is at least what was acknowledged or read before, and at most what has been sent.
 */
#ifndef TESTS_CLUSTER_CHECKER_LEDGER_H
#define TESTS_CLUSTER_CHECKER_LEDGER_H

#include "tests/cluster/checker/network.h"
#include "tests/cluster/checker/run.h"

enum account {
    /* There is one of each of these three for each node. */
    ACCOUNT_SCORER = 0,
    ACCOUNT_READER = ACCOUNT_SCORER + NODE_COUNT,
    ACCOUNT_REFRESHER = ACCOUNT_READER + NODE_COUNT,
    ACCOUNT_THIEF = ACCOUNT_REFRESHER + NODE_COUNT,
    ACCOUNT_PROBE,
    /* These are of games. */
    ACCOUNT_HOST,
    ACCOUNT_GUEST,
    ACCOUNT_RESTARTER,
    ACCOUNT_COUNT,
};

struct totals {
    int64_t of[ACCOUNT_COUNT];
};

/* Returns the account's username, which is its gamertag too. */
const char *account_name(int account);

/* Notes that a rating is about to be sent, and returns the total that it makes. */
int64_t ledger_send(int account);

/* Notes that the total has been acknowledged. */
void ledger_acknowledge(int account, int64_t total);

/* Returns the least that a read may show if it begins now. */
struct totals ledger_floor(void);

/* Checks what a read has shown, which then is the floor of later ones. */
void ledger_check(const struct totals *floor, const struct totals *shown, const char *source);

/* Raises the floor to all that was sent, once nobody has anything left to send. */
void ledger_settle(void);

/* Prints how many ratings and reads there were. */
void ledger_summarize(void);

#endif
