/* The clock runs fast only while the server owes nothing, so a slow server causes no timeout. */
#include "tests/io/net/fast_clock.h"

#include "io/system.h"

#include <stdlib.h>

enum {
    TRANSFERS_MAX = 64
};

struct fast_clock {
    void *inner;
    int64_t factor;
    int64_t skipped_ns;
    struct watched_transfer {
        struct transfer *transfer; /* NULL if this slot is free */
        bool awaits_bytes;         /* The stream was written to, and nothing has come back since. */
    } transfers[TRANSFERS_MAX];
};

/* Each connection has a thread of its own, and a stream's functions are given no state. */
static _Thread_local struct fast_clock *clock_of_thread;

static struct watched_transfer *find(struct fast_clock *clock, const struct transfer *transfer)
{
    for (size_t i = 0; i < TRANSFERS_MAX; i++) {
        if (clock->transfers[i].transfer == transfer) return &clock->transfers[i];
    }
    abort();
}

static playlog_result open_fast(const struct transport *transport,
                                const struct configuration *configuration, void **state,
                                playlog_error *error)
{
    (void)transport;
    struct fast_clock *clock = *state = calloc(1, sizeof *clock);
    if (!clock) return fail_no_memory(error);
    clock->factor = strtol(environment_get(SPEEDUP_VARIABLE), NULL, 10);
    playlog_result result =
        default_transport.open(&default_transport, configuration, &clock->inner, error);
    if (result != PLAYLOG_OK) free(clock);
    return result;
}

static void close_fast(void *state)
{
    default_transport.close(((struct fast_clock *)state)->inner);
    free(state);
}

static bool start_transfer(void *state, struct transfer *transfer,
                           const struct transfer_options *options)
{
    struct fast_clock *clock = clock_of_thread = state;
    if (!default_transport.start(clock->inner, transfer, options)) return false;
    find(clock, NULL)->transfer = transfer;
    return true;
}

static void end_transfer(void *state, struct transfer *transfer)
{
    struct fast_clock *clock = state;
    *find(clock, transfer) = (struct watched_transfer){0};
    default_transport.end(clock->inner, transfer);
}

static ptrdiff_t read_stream(struct transfer *stream, void *bytes, size_t size)
{
    ptrdiff_t count = default_transport.read(stream, bytes, size);
    if (count != 0) find(clock_of_thread, stream)->awaits_bytes = false;
    return count;
}

static ptrdiff_t write_stream(struct transfer *stream, const void *bytes, size_t size)
{
    find(clock_of_thread, stream)->awaits_bytes = true;
    return default_transport.write(stream, bytes, size);
}

static bool is_idle(const struct fast_clock *clock)
{
    for (size_t i = 0; i < TRANSFERS_MAX; i++) {
        const struct watched_transfer *it = &clock->transfers[i];
        if (it->transfer && (it->transfer->state == TRANSFER_PENDING || it->awaits_bytes))
            return false;
    }
    return true;
}

static int64_t read_clock(void *state)
{
    return clock_steady_ns() + ((struct fast_clock *)state)->skipped_ns;
}

static void wait_fast(void *state, int64_t until_ns)
{
    struct fast_clock *clock = state;
    int64_t factor = is_idle(clock) ? clock->factor : 1;
    int64_t start_ns = clock_steady_ns();
    int64_t left_ns = until_ns - (start_ns + clock->skipped_ns);
    default_transport.wait(clock->inner, start_ns + left_ns / factor);
    /* The clock never skips past the deadline, however late this thread wakes. */
    int64_t skip_ns = (clock_steady_ns() - start_ns) * (factor - 1);
    left_ns = until_ns - read_clock(clock);
    if (left_ns > 0) clock->skipped_ns += skip_ns < left_ns ? skip_ns : left_ns;
}

static void wake(void *state)
{
    default_transport.wake(((struct fast_clock *)state)->inner);
}

const struct transport *fast_clock_transport(void)
{
    static struct transport transport = {
        .open = open_fast,
        .close = close_fast,
        .start = start_transfer,
        .end = end_transfer,
        .read = read_stream,
        .write = write_stream,
        .wait = wait_fast,
        .wake = wake,
        .now_ns = read_clock,
    };
    if (!transport.framing) transport.framing = default_transport.framing;
    return environment_get(SPEEDUP_VARIABLE) ? &transport : NULL;
}
