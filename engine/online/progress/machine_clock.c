/* Records which clock a session reads, so that its facts keep their times when that is set. */
#include "engine/online/state.h"
#include "io/system.h"

/* The title is hashed in, so that no two games' logs can be traced to one machine. */
static uint64_t hash_id(const struct configuration *configuration, struct buffer *id)
{
    put_span(id, span_of(configuration->endpoint));
    put_span(id, span_of(configuration->game_id));
    struct digest digest = digest_of(buffer_span(id));
    struct reader in = reader_of((struct span){(const char *)digest.bytes, sizeof digest.bytes});
    return get_fixed(&in, sizeof(uint64_t));
}

static playlog_ticks read_system_uptime(void *user)
{
    (void)user;
    return clock_uptime();
}

void machine_clock_open(struct online *online, const struct configuration *configuration)
{
    struct buffer machine = {0};
    struct buffer boot = {0};
    if (machine_identify(&machine, &boot))
        online->clock = (struct machine_clock){
            {hash_id(configuration, &machine), hash_id(configuration, &boot), 0},
            .read_uptime = read_system_uptime};
    buffer_free(&machine);
    buffer_free(&boot);
}

playlog_ticks online_keep_time(struct online *online, playlog_ticks now)
{
    struct machine_clock *clock = &online->clock;
    if (!clock->read_uptime) return now;
    playlog_ticks uptime = clock->read_uptime(clock->user);
    clock->start = now - uptime;
    if (clock->recorded == 0 || times_agree(clock->start, clock->source.start)) return now;
    return clock->source.start + uptime;
}

/* A sync under way and a held rating have times by the recorded source. */
static bool is_source_in_use(const struct online *online)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (online->accounts[player].sender.is_sending) return true;
    }
    struct decoder all = held_all(&online->session->stored.held);
    for (struct event held; decoder_next(&all, &held);) {
        if (span_equal(held.held_rating.holder, session_id_span(&online->session->id))) return true;
    }
    return false;
}

void machine_clock_record(struct online *online)
{
    struct machine_clock *clock = &online->clock;
    if (!clock->read_uptime) return;
    if (clock->recorded == 0)
        online->setup.read_clock(online->setup.context);
    else if (times_agree(clock->start, clock->source.start) || is_source_in_use(online))
        return;
    struct clock_source_event source = {clock->source.machine, clock->source.boot, clock->start};
    if (online_submit(online, (struct event){.type = EVENT_clock_source, .clock_source = source}) !=
        PLAYLOG_OK)
        return;
    for (uint32_t player = 0; clock->recorded != 0 && player < PLAYLOG_PLAYERS_MAX; player++) {
        struct sync_sender *sync = &online->accounts[player].sender.sync;
        sync->clock.offset += clock->source.start - source.start;
    }
    clock->source.start = source.start;
    clock->recorded = online->session->sequence;
    online->setup.read_clock(online->setup.context);
}
