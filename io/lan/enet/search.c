/* The discovery socket, on which a search asks and a host answers. */
#include "io/lan/enet/state.h"
#include "io/system/network.h"

/* Queries and answers may be lost, so a search asks again and again. */
#define ROUND_NS (150 * MILLISECOND_NS)

enum {
    NETWORKS_MAX = 24,
    ANSWERS_MAX = 8192,
    RECEIVE_BUFFER_SIZE = 1 << 18,
};

void discovery_close(struct enet_link *link)
{
    if (link->discovery != ENET_SOCKET_NULL && link->discovery != link->watched)
        enet_socket_destroy(link->discovery);
    link->discovery = ENET_SOCKET_NULL;
    link->search.is_on = false;
}

/* A port of 0 is any that is free. */
static bool open_socket(struct enet_link *link, uint16_t port)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) return false;
    socket_keep_from_children((uintptr_t)socket);
    if (enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0 ||
        enet_socket_bind(socket, &(ENetAddress){ENET_HOST_ANY, port}) != 0) {
        enet_socket_destroy(socket);
        return false;
    }
    link->discovery = socket;
    condition_signal(&link->has_work);
    return true;
}

playlog_result discovery_listen(struct enet_link *link, playlog_error *error)
{
    for (int i = 0; link->discovery == ENET_SOCKET_NULL; i++) {
        if (i == DISCOVERY_PORTS)
            return fail(
                error, PLAYLOG_NETWORK,
                "none of the UDP ports %d to %d is free; a computer hosts at most %d matches",
                DISCOVERY_PORT_FIRST, DISCOVERY_PORT_FIRST + i - 1, DISCOVERY_PORTS);
        open_socket(link, (uint16_t)(DISCOVERY_PORT_FIRST + i));
    }
    return PLAYLOG_OK;
}

playlog_result search_start(struct enet_link *link, const struct ip_list *addresses,
                            int64_t duration_ns, playlog_error *error)
{
    discovery_close(link);
    if (!open_socket(link, 0)) return fail(error, PLAYLOG_NETWORK, "no UDP socket can be opened");
    enet_socket_set_option(link->discovery, ENET_SOCKOPT_BROADCAST, 1);
    enet_socket_set_option(link->discovery, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER_SIZE);

    struct lan_search *search = &link->search;
    *search = (struct lan_search){.is_on = true,
                                  .started_ns = link->now_ns,
                                  .asks_ns = link->now_ns,
                                  .rounds_left = duration_ns / ROUND_NS};
    random_bytes(&search->first_echo, sizeof search->first_echo);
    ip_list_add(&search->targets, LOOPBACK_IP);
    uint32_t networks[NETWORKS_MAX];
    uint32_t count = broadcast_addresses(networks, NETWORKS_MAX);
    for (uint32_t i = 0; i < count; i++)
        ip_list_add(&search->targets, networks[i]);
    for (uint32_t i = 0; i < addresses->count; i++)
        ip_list_add(&search->targets, addresses->items[i]);
    return PLAYLOG_OK;
}

static void send_packet(struct enet_link *link, ENetAddress to, struct discovery_packet *packet)
{
    ENetBuffer buffer = {.data = packet->bytes, .dataLength = packet->size};
    enet_socket_send(link->discovery, &to, &buffer, 1);
}

/* It asks one target at a time, so that the answers do not wait, and their round trips are true. */
bool search_service(struct enet_link *link)
{
    struct lan_search *search = &link->search;
    if (!search->is_on || link->now_ns < search->asks_ns) return false;
    if (search->rounds_left == 0) {
        if (event_list_put(&link->inbox, &(struct lan_event){.kind = LAN_SEARCH_ENDED}))
            discovery_close(link);
        return false;
    }

    uint64_t echo = search->first_echo + (uint64_t)(link->now_ns - search->started_ns);
    struct discovery_packet query = query_encode(link->responder.title, echo);
    uint32_t ip = search->targets.items[search->next_target++];
    for (int i = 0; i < DISCOVERY_PORTS; i++) {
        struct lan_address to = {ip, (uint16_t)(DISCOVERY_PORT_FIRST + i)};
        send_packet(link, enet_address_of(to), &query);
    }
    if (search->next_target < search->targets.count) return true;
    search->next_target = 0;
    search->rounds_left--;
    search->asks_ns = link->now_ns + ROUND_NS;
    return false;
}

static void take_answer(struct enet_link *link, struct span datagram, uint32_t ip)
{
    struct lan_search *search = &link->search;
    struct host_answer answer;
    if (search->answers == ANSWERS_MAX || !answer_read(datagram, &answer)) return;
    uint64_t elapsed_ns = (uint64_t)(link->now_ns - search->started_ns);
    uint64_t asked_ns = answer.echo - search->first_echo;
    if (asked_ns > elapsed_ns) return; /* Its sender has seen no query of this search. */
    search->answers++;
    struct lan_host host = {
        {ip, answer.port}, answer.cookie, (uint32_t)((elapsed_ns - asked_ns) / 1000 + 1)};
    event_list_put(&link->inbox,
                   &(struct lan_event){LAN_FOUND, answer.machine, host, answer.listing});
}

void discovery_handle(struct enet_link *link, struct span datagram, ENetAddress sender)
{
    uint32_t ip = lan_address_of(sender).ip;
    if (link->search.is_on) {
        take_answer(link, datagram, ip);
        return;
    }
    struct discovery_packet answer = responder_answer(&link->responder, datagram, ip, link->now_ns);
    if (answer.size > 0) send_packet(link, sender, &answer);
}
