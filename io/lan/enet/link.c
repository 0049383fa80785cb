/* The calls of a link over ENet, and its thread. */
#include "io/lan/enet/state.h"

#include <stdlib.h>

enum {
    TICK_MS = 5
};

#define TICK_NS (TICK_MS * MILLISECOND_NS)

bool event_list_put(struct buffer *list, const struct lan_event *event)
{
    buffer_rewind(list, list->size);
    if (!buffer_reserve(list, sizeof *event + event->bytes.size)) return false;
    put_bytes(list, event, sizeof *event);
    put_bytes(list, event->bytes.data, event->bytes.size);
    return true;
}

static bool event_list_next(struct reader *list, struct lan_event *event)
{
    if (list->left == 0) return false;
    get_copy(list, event, sizeof *event);
    event->bytes = get_bytes(list, event->bytes.size);
    return true;
}

static struct enet_link *lock(void *calls)
{
    struct enet_link *link = calls;
    mutex_lock(&link->mutex);
    link->now_ns = clock_steady_ns();
    return link;
}

/* Voice takes locks of its own, and sends with them held, so this is done without the mutex. */
static void deliver_voice(const struct enet_link *link, struct buffer *frames)
{
    struct lan_event frame;
    for (struct reader list = reader_of(buffer_span(frames)); event_list_next(&list, &frame);)
        voice_link_deliver(link->voice, frame.machine.bytes, frame.bytes);
    frames->size = 0;
}

static void send_voice(void *calls, const struct machine_list *to, struct span frame)
{
    struct enet_link *link = lock(calls);
    for (uint32_t i = 0; link->mesh.enet && i < to->count; i++) {
        struct machine_id machine;
        memcpy(machine.bytes, to->ids[i], sizeof machine.bytes);
        routes_send(&link->mesh, &machine, (struct envelope){ENVELOPE_VOICE, .body = frame},
                    ENET_PACKET_FLAG_UNSEQUENCED);
    }
    if (link->mesh.enet) enet_host_flush(link->mesh.enet);
    mutex_unlock(&link->mutex);
}

/* Lets go of the mutex for a tick at most, and then handles one datagram of discovery, if any. */
static void await_discovery(struct enet_link *link, bool may_sleep, struct buffer *frames)
{
    char bytes[QUERY_SIZE + 1];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    ENetAddress sender = {0};
    ENetSocket socket = link->watched = link->discovery;
    int size = 0;
    mutex_unlock(&link->mutex);
    deliver_voice(link, frames);
    if (socket == ENET_SOCKET_NULL) {
        thread_pause(TICK_NS);
    } else {
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
        enet_socket_wait(socket, &condition, may_sleep ? TICK_MS : 0);
        size = enet_socket_receive(socket, &sender, &buffer, 1);
    }
    lock(link);
    link->watched = ENET_SOCKET_NULL;
    if (socket == ENET_SOCKET_NULL) return;
    if (socket != link->discovery)
        enet_socket_destroy(socket);
    else if (size > 0)
        discovery_handle(link, (struct span){bytes, (size_t)size}, sender);
}

static void *run(void *calls)
{
    struct buffer frames = {0};
    int64_t ticks_ns = 0;
    struct enet_link *link = lock(calls);
    while (!link->is_ending || link->leaving) {
        if (!link->mesh.enet && !link->leaving && link->discovery == ENET_SOCKET_NULL) {
            condition_wait(&link->has_work, &link->mutex, 3600 * SECOND_NS);
            link->now_ns = clock_steady_ns();
            continue;
        }
        bool is_busy = search_service(link);
        if (link->now_ns >= ticks_ns) {
            ticks_ns = link->now_ns + TICK_NS / 2;
            mesh_service(link, &frames);
            mesh_service_leaving(link);
        }
        if (link->inbox.size > 0) condition_signal(&link->has_events);
        await_discovery(link, !is_busy, &frames);
    }
    mutex_unlock(&link->mutex);
    buffer_free(&frames);
    return NULL;
}

static playlog_result search(struct lan_link *calls, const struct ip_list *addresses,
                             int64_t duration_ns, playlog_error *error)
{
    struct enet_link *link = lock(calls);
    playlog_result result = search_start(link, addresses, duration_ns, error);
    mutex_unlock(&link->mutex);
    return result;
}

static playlog_result enter(struct lan_link *calls, const struct machine_id *own,
                            playlog_error *error)
{
    struct enet_link *link = lock(calls);
    discovery_close(link);
    playlog_result result = mesh_open(link, own, error);
    mutex_unlock(&link->mutex);
    return result;
}

static struct route *take_for_host(struct enet_link *link, const struct machine_id *host)
{
    struct route *route = route_to(&link->mesh, host);
    if (!route) route = route_add(link, host);
    if (route) route->is_member = true;
    link->mesh.host = *host;
    return route;
}

static void connect_to(struct lan_link *calls, const struct lan_event *found, struct span message)
{
    struct enet_link *link = lock(calls);
    struct route *route = take_for_host(link, &found->machine);
    buffer_rewind(&link->hello, 0);
    put_bytes(&link->hello, message.data, message.size);
    route->address = found->host.address;
    if (!link->hello.failed) route_connect(link, route, found->host.cookie);
    mutex_unlock(&link->mutex);
}

static playlog_result host(struct lan_link *calls, const struct machine_id *machines,
                           uint32_t count, struct span listing, playlog_error *error)
{
    struct enet_link *link = lock(calls);
    routes_host(link, machines, count);
    link->responder.listing_size = listing.size <= LISTING_SIZE_MAX ? listing.size : 0;
    memcpy(link->responder.listing, listing.data, link->responder.listing_size);
    playlog_result result = discovery_listen(link, error);
    mutex_unlock(&link->mutex);
    return result;
}

static void follow(struct lan_link *calls, const struct machine_id *machine)
{
    struct enet_link *link = lock(calls);
    take_for_host(link, machine);
    mutex_unlock(&link->mutex);
}

static void send_to(struct lan_link *calls, const struct machine_id *to, enum lan_sending sending,
                    struct span bytes)
{
    struct enet_link *link = (struct enet_link *)calls;
    struct mesh *mesh = &link->mesh;
    uint32_t flags = sending == SEND_DATAGRAM ? 0 : ENET_PACKET_FLAG_RELIABLE;
    mutex_lock(&link->mutex);
    if (sending == SEND_MESSAGE)
        route_send(route_to(mesh, to), &(struct envelope){ENVELOPE_MESSAGE, .body = bytes}, flags);
    else
        routes_send(
            mesh, to,
            (struct envelope){ENVELOPE_DATAGRAM, .sequence = ++mesh->sequence, .body = bytes},
            flags);
    mutex_unlock(&link->mutex);
}

static void flush(struct lan_link *calls)
{
    struct enet_link *link = (struct enet_link *)calls;
    mutex_lock(&link->mutex);
    if (link->mesh.enet) enet_host_flush(link->mesh.enet);
    mutex_unlock(&link->mutex);
}

static void poll_events(struct lan_link *calls, lan_handler *handle, void *context)
{
    struct enet_link *link = lock(calls);
    mesh_service(link, &link->frames);
    struct buffer spare = link->taken;
    link->taken = link->inbox;
    link->inbox = spare;
    link->inbox.size = 0;
    for (uint32_t i = 0; i < link->mesh.route_count; i++)
        link->mesh.routes[i].waiting = 0;
    mutex_unlock(&link->mutex);

    deliver_voice(link, &link->frames);
    uint64_t serial = link->serial;
    struct lan_event event;
    for (struct reader list = reader_of(buffer_span(&link->taken));
         link->serial == serial && event_list_next(&list, &event);)
        handle(context, &event);
}

static void wait_for_events(struct lan_link *calls)
{
    struct enet_link *link = lock(calls);
    if (link->inbox.size == 0) condition_wait(&link->has_events, &link->mutex, 4 * TICK_NS);
    mutex_unlock(&link->mutex);
}

static void leave(struct lan_link *calls)
{
    struct enet_link *link = lock(calls);
    discovery_close(link);
    mesh_leave(link);
    link->hello.size = 0;
    link->inbox.size = 0;
    link->serial++;
    mutex_unlock(&link->mutex);
}

static void destroy(struct enet_link *link)
{
    buffer_free(&link->hello);
    buffer_free(&link->inbox);
    buffer_free(&link->taken);
    buffer_free(&link->frames);
    condition_destroy(&link->has_events);
    condition_destroy(&link->has_work);
    mutex_destroy(&link->mutex);
    free(link);
    enet_deinitialize();
}

static void free_link(struct lan_link *calls)
{
    leave(calls);
    struct enet_link *link = lock(calls);
    link->is_ending = true;
    condition_signal(&link->has_work);
    mutex_unlock(&link->mutex);
    thread_join(&link->thread);
    destroy(link);
}

playlog_result lan_link_open(lan_title title, struct voice_link *voice, struct lan_link **opened,
                             playlog_error *error)
{
    *opened = NULL;
    if (enet_initialize() != 0) return fail(error, PLAYLOG_NETWORK, "ENet cannot be started");
    struct enet_link *link = calloc(1, sizeof *link);
    if (!link) {
        enet_deinitialize();
        return fail_no_memory(error);
    }
    link->calls =
        (struct lan_link){search, enter,       connect_to,      host,  follow,    send_to,
                          flush,  poll_events, wait_for_events, leave, free_link, send_voice};
    link->voice = voice;
    link->discovery = ENET_SOCKET_NULL;
    link->watched = ENET_SOCKET_NULL;
    link->responder.title = title;
    mutex_init(&link->mutex);
    condition_init(&link->has_work);
    condition_init(&link->has_events);
    playlog_result result = thread_start(&link->thread, run, link, error);
    if (result == PLAYLOG_OK)
        *opened = &link->calls;
    else
        destroy(link);
    return result;
}
