/* Opening a match's client, and keeping it in step with the directory. */
#include "engine/matches/match_client.h"

#include "engine/session/remote.h"
#include "events/util/rate.h"
#include "io/system.h"

#include <stdlib.h>

/* This covers a reconnection, and is well within the minute that a Ranked report has. */
#define HOST_TIMEOUT_NS (15 * SECOND_NS)
#define SIGNAL_NS (SECOND_NS / 10)
#define SIGNAL_BURST 32

void match_client_free(struct match_client *client)
{
    free(client->peers.items);
    buffer_free(&client->delayed.bytes);
}

bool match_client_open(struct match_client *client, const struct match_network *network,
                       void *context, const struct match_snapshot *snapshot)
{
    *client = (struct match_client){
        .setup = client->setup,
        .now_ns = client->now_ns,
        .network = network,
        .context = context,
        .snapshot = *snapshot,
        .peers = client->peers,
        .sent.since_ns = client->now_ns,
        .received.since_ns = client->now_ns,
        .delayed = client->delayed,
    };
    return peers_follow(client);
}

void match_client_close(struct match_client *client)
{
    if (!client->network) return;
    peers_tell_leaving(client);
    peers_clear(client);
    client->network = NULL;
}

bool match_client_awaits_host(struct match_client *client, const struct match_snapshot *snapshot)
{
    const struct match *match = session_match(client->setup.session);
    bool is_untold = match && snapshot->is_playing != match->host_plays &&
                     snapshot->revision > match->revision && !client->is_start_held;
    bool has_same_host = wire_id_equal(&snapshot->host_machine, &client->snapshot.host_machine);
    if (!is_untold || !has_same_host ||
        wire_id_equal(&snapshot->host_machine, &snapshot->own_machine))
        return false;
    if (client->trusts_directory_ns == 0)
        client->trusts_directory_ns = client->now_ns + HOST_TIMEOUT_NS;
    return client->now_ns < client->trusts_directory_ns;
}

bool match_client_adopt(struct match_client *client, const struct match_snapshot *snapshot,
                        bool is_own_change)
{
    bool toggles_play = snapshot->is_playing != client->snapshot.is_playing &&
                        wire_id_equal(&client->snapshot.host_machine, &snapshot->own_machine);
    client->snapshot = *snapshot;
    client->trusts_directory_ns = 0;
    client->is_start_held = false;
    client->polls_ns = 0;
    bool has_peers = peers_follow(client);
    if (is_own_change || toggles_play) peers_tell_change(client, toggles_play);
    return has_peers;
}

void match_client_poll(struct match_client *client)
{
    client->polls_ns = INT64_MAX;
    peers_poll(client);
    peers_flush(client);
}

playlog_result match_client_submit(struct match_client *client, struct input *input)
{
    if (!client->setup.session->is_arriving) client->setup.read_clock(client->setup.context);
    return arrival_submit(client->setup.session, input);
}

playlog_result match_client_signal(struct match_client *client, enum match_step step,
                                   uint32_t value, playlog_result outcome)
{
    struct input signal = {
        .event = {.type = EVENT_match_signal, .match_signal = {step, value, outcome}}};
    return match_client_submit(client, &signal);
}

bool match_client_may_record(struct match_client *client)
{
    return rate_allows(&client->signals_paid_ns, client->now_ns, SIGNAL_NS, SIGNAL_BURST);
}
