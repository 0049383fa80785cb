/* The clocks, chance and disk that the server gets in place of the real ones. */
#include "fuzz/server/world.h"
#include "fuzz/simulator/world/wrap.h"
#include "io/system.h"

#include <sodium.h>
#include <unistd.h>

WRAP(clock_read_shifted);
WRAP(clock_steady_ns);
WRAP(random_bytes);
WRAP(log_transact);

struct clock_reading simulated_clock_read_shifted(void)
{
    playlog_ticks now = PLAYLOG_TICKS_UNIX_EPOCH + world.now * PLAYLOG_TICKS_PER_SECOND;
    return (struct clock_reading){now + world.clock_error * PLAYLOG_TICKS_PER_SECOND, now};
}

int64_t simulated_clock_steady_ns(void)
{
    return world.steady_ns;
}

void simulated_random_bytes(void *out, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)out)[i] = (uint8_t)roll(&world.entropy);
}

static const char *entropy_name(void)
{
    return "seeded";
}

static uint32_t draw_number(void)
{
    return (uint32_t)roll(&world.entropy);
}

void seed_the_salts(void)
{
    static randombytes_implementation seeded = {entropy_name, draw_number,
                                                .buf = simulated_random_bytes};
    randombytes_set_implementation(&seeded);
}

/* These two replace the C library's, for LMDB as well. Nothing here has to outlast a power cut. */
int fdatasync(int fildes)
{
    (void)fildes;
    return 0;
}

int fsync(int fd)
{
    return fdatasync(fd);
}

struct watched_transaction {
    transaction_work *take;
    void *context;
    const struct write_batch *write_batch;
};

static bool strikes(enum fault fault, const struct write_batch *write_batch)
{
    if (world.fault != fault || write_batch->events.count == 0) return false;
    world.fault = FAULT_NONE;
    world.is_troubled = true;
    coverage.lost_commits += fault == FAULT_LOST;
    coverage.unsure_commits += fault == FAULT_UNSURE;
    return true;
}

static playlog_result take_and_lose(struct transaction *transaction, void *context)
{
    const struct watched_transaction *it = context;
    TRY(it->take(transaction, it->context));
    return strikes(FAULT_LOST, it->write_batch) ? PLAYLOG_STORAGE : PLAYLOG_OK;
}

playlog_result simulated_log_transact(struct appender *appender,
                                      const struct write_batch *write_batch, transaction_work *take,
                                      void *context, playlog_error *error)
{
    struct watched_transaction watched = {take, context, write_batch};
    TRY(real_log_transact(appender, write_batch, take_and_lose, &watched, error));
    return strikes(FAULT_UNSURE, write_batch) ? fail(error, PLAYLOG_STORAGE, "no flush")
                                              : PLAYLOG_OK;
}
