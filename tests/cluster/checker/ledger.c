#include "tests/cluster/checker/ledger.h"

#include <inttypes.h>
#include <stdio.h>

static struct mutex mutex = MUTEX_INITIALIZER;
static struct totals sent;
static struct totals known;
static int64_t reads;

const char *account_name(int account)
{
    static const char *const names[ACCOUNT_COUNT] = {
        "Scorer0",    "Scorer1",    "Scorer2", "Reader0", "Reader1", "Reader2", "Refresher0",
        "Refresher1", "Refresher2", "Thief",   "Probe",   "Host",    "Guest",   "Restarter"};
    return names[account];
}

int64_t ledger_send(int account)
{
    mutex_lock(&mutex);
    int64_t total = ++sent.of[account];
    mutex_unlock(&mutex);
    return total;
}

void ledger_acknowledge(int account, int64_t total)
{
    mutex_lock(&mutex);
    if (total > known.of[account]) known.of[account] = total;
    mutex_unlock(&mutex);
}

struct totals ledger_floor(void)
{
    mutex_lock(&mutex);
    struct totals floor = known;
    mutex_unlock(&mutex);
    return floor;
}

void ledger_check(const struct totals *floor, const struct totals *shown, const char *source)
{
    mutex_lock(&mutex);
    struct totals ceiling = sent;
    reads++;
    mutex_unlock(&mutex);
    for (int account = 0; account < ACCOUNT_COUNT; account++) {
        int64_t total = shown->of[account];
        if (total < floor->of[account])
            violation("a write is lost or a read goes back: %s gives %s %" PRId64
                      " points, after %" PRId64 " were acknowledged or read",
                      source, account_name(account), total, floor->of[account]);
        if (total > ceiling.of[account])
            violation("a write is doubled: %s gives %s %" PRId64 " points, of %" PRId64 " sent",
                      source, account_name(account), total, ceiling.of[account]);
        ledger_acknowledge(account, total);
    }
}

void ledger_settle(void)
{
    mutex_lock(&mutex);
    known = sent;
    mutex_unlock(&mutex);
}

void ledger_summarize(void)
{
    int64_t ratings = 0;
    for (int account = 0; account < ACCOUNT_COUNT; account++)
        ratings += known.of[account];
    printf("%" PRId64 " ratings, each counted once; %" PRId64 " reads\n", ratings, reads);
}
