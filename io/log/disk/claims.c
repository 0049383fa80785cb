#include "io/log/disk/claims.h"

#include "io/log/disk/environment.h"

enum {
    PAUSE_NS = 5 * 1000 * 1000,
    PAUSES_MAX = 1000,
};

void claim_transactions(struct environment *environment, uint64_t first)
{
    uint64_t count = first < CLAIM_END ? CLAIM_END - first : 0;
    if (count == environment->claims.transactions) return;
    environment->claims.transactions = count;
    handle_claim(environment->write_lock.handle, first, CLAIM_END);
}

void await_spares(struct environment *environment)
{
    uint64_t commit = atomic_load(&environment->claims.last_commit);
    if (commit == 0 || !environment->write_lock.is_open) return;
    file_handle file = environment->write_lock.handle;
    for (int pauses = 0; pauses < PAUSES_MAX && handle_finds_claim(file, commit); pauses++)
        thread_pause(PAUSE_NS);
}

/* That directory outlasts the store's own. */
static bool open_parent(const struct environment *environment, file_handle *parent)
{
    struct path path;
    playlog_error ignored;
    return path_format(&path, &ignored, "%s/..", log_directory(&environment->log)) == PLAYLOG_OK &&
           handle_open(path.text, OPEN_TO_READ, parent) == 0;
}

static uint64_t number_of_name(const struct environment *environment)
{
    struct digest digest = digest_of(span_of(log_directory(&environment->log)));
    uint64_t number = 0;
    memcpy(&number, digest.bytes, sizeof number);
    return number % CLAIM_END;
}

void claim_name(struct environment *environment)
{
    struct store_claims *claims = &environment->claims;
    if (!claims->has_parent) claims->has_parent = open_parent(environment, &claims->parent);
    uint64_t name = number_of_name(environment);
    if (claims->has_parent) handle_claim(claims->parent, name, name + 1);
}

void claims_close(struct store_claims *claims)
{
    if (claims->has_parent) handle_close(claims->parent);
    claims->has_parent = false;
}

bool await_data_file(const struct environment *environment)
{
    file_handle parent;
    if (!open_parent(environment, &parent)) return true;
    uint64_t name = number_of_name(environment);
    int pauses = 0;
    while (pauses < PAUSES_MAX && file_status(environment->data_path.text).kind == FILE_MISSING &&
           handle_finds_claim(parent, name)) {
        thread_pause(PAUSE_NS);
        pauses++;
    }
    handle_close(parent);
    return pauses < PAUSES_MAX;
}
