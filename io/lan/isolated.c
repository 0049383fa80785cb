/* A link on which a game can host, and finds nobody. Fuzzed games and tests have it. */
#include "io/lan/link.h"

#include <stdlib.h>

struct isolated_link {
    struct lan_link calls;
    bool is_searching;
};

static playlog_result search(struct lan_link *link, const struct ip_list *addresses,
                             int64_t duration_ns, playlog_error *error)
{
    (void)addresses, (void)duration_ns, (void)error;
    ((struct isolated_link *)link)->is_searching = true;
    return PLAYLOG_OK;
}

static void stop_searching(struct lan_link *link)
{
    ((struct isolated_link *)link)->is_searching = false;
}

static playlog_result enter(struct lan_link *link, const struct machine_id *own,
                            playlog_error *error)
{
    (void)own, (void)error;
    stop_searching(link);
    return PLAYLOG_OK;
}

static void connect_to(struct lan_link *link, const struct lan_event *found, struct span message)
{
    (void)link, (void)found, (void)message;
}

static playlog_result host(struct lan_link *link, const struct machine_id *machines, uint32_t count,
                           struct span listing, playlog_error *error)
{
    (void)link, (void)machines, (void)count, (void)listing, (void)error;
    return PLAYLOG_OK;
}

static void follow(struct lan_link *link, const struct machine_id *machine)
{
    (void)link, (void)machine;
}

static void send_to(struct lan_link *link, const struct machine_id *to, enum lan_sending sending,
                    struct span bytes)
{
    (void)link, (void)to, (void)sending, (void)bytes;
}

static void do_nothing(struct lan_link *link)
{
    (void)link;
}

static void poll_events(struct lan_link *link, lan_handler *handle, void *context)
{
    if (!((struct isolated_link *)link)->is_searching) return;
    stop_searching(link);
    handle(context, &(struct lan_event){.kind = LAN_SEARCH_ENDED});
}

static void free_link(struct lan_link *link)
{
    free(link);
}

playlog_result lan_link_open_isolated(struct lan_link **link, playlog_error *error)
{
    struct isolated_link *isolated = calloc(1, sizeof *isolated);
    *link = (struct lan_link *)isolated;
    if (!isolated) return fail_no_memory(error);
    isolated->calls =
        (struct lan_link){search,     enter,       connect_to, host,           follow,    send_to,
                          do_nothing, poll_events, do_nothing, stop_searching, free_link, NULL};
    return PLAYLOG_OK;
}
