#include "tests/cluster/checker/monitor.h"

#include "tests/cluster/checker/machines.h"
#include "tests/service/support/raw_connection.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    PERIOD_MS = 200,
    HEALTH_PATIENCE_MS = 2000,
    HTTP_OK = 200,
};

static struct mutex mutex = MUTEX_INITIALIZER;
static struct writer newest;

struct writer monitor_writer(void)
{
    mutex_lock(&mutex);
    struct writer writer = newest;
    mutex_unlock(&mutex);
    return writer;
}

/* Returns whether the page came with the status 200. The text gets a terminator. */
static bool get_page(int node, const char *page, struct buffer *text)
{
    struct raw_connection connection;
    struct raw_response response = {0};
    struct raw_options options = {.port = machines[node].diagnostics_port,
                                  .patience_ms = HEALTH_PATIENCE_MS};
    bool is_ok = raw_open(&connection, options) && raw_get(&connection, page, "", &response) &&
                 response.status == HTTP_OK;
    buffer_rewind(text, 0);
    if (is_ok) put_bytes(text, response.body.data, response.body.size);
    put_byte(text, 0);
    raw_close(&connection);
    return is_ok && !text->failed;
}

static int64_t metric(const char *metrics, const char *name)
{
    struct short_text start = text_of("\n%s ", name);
    const char *line = strstr(metrics, start.text);
    if (!line) violation("there is no metric %s", name);
    return strtoll(line + strlen(start.text), NULL, 10);
}

/* `known` is from before the node was asked, so a slow answer cannot pass for a second writer. */
static void take_claim(struct writer claim, struct writer known)
{
    mutex_lock(&mutex);
    bool is_new = claim.epoch > newest.epoch;
    if (is_new) newest = claim;
    if (claim.epoch == newest.epoch) known = newest;
    mutex_unlock(&mutex);
    if (is_new) trace("node %d writes in epoch %" PRId64, claim.node, claim.epoch);
    if (claim.epoch < known.epoch || (claim.epoch == known.epoch && claim.node != known.node))
        violation("there are two writers: node %d in epoch %" PRId64
                  ", and node %d in epoch %" PRId64,
                  claim.node, claim.epoch, known.node, known.epoch);
}

static void *watch(void *argument)
{
    struct machine *machine = argument;
    int node = (int)(machine - machines);
    struct buffer page = {0};
    for (;; pause_ms(PERIOD_MS)) {
        struct writer known = monitor_writer();
        bool has_answered = get_page(node, "/metrics", &page);
        if (has_answered && metric(page.data, "cna_cluster_role{role=\"writer\"}"))
            take_claim((struct writer){node, metric(page.data, "cna_cluster_epoch")}, known);
        machine->is_ready = has_answered && get_page(node, "/readyz", &page);
        if (machine->is_ready) machine->has_served = true;
    }
    return NULL;
}

void monitor_start(void)
{
    for (int node = 0; node < NODE_COUNT; node++)
        start_thread(watch, &machines[node]);
}
