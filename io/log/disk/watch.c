/* These checks surround every transaction. A read costs one system call. */
#include "io/log/changes.h"
#include "io/log/disk/environment.h"
#include "io/simulation/simulation.h"
#include "io/system.h"

/* A game that only reads waits this long, so that a program that is moving files can finish. */
#define PATIENCE_NS (500 * MILLISECOND_NS)

static atomic_uint mapping_faults;

void log_note_mapping_fault(void)
{
    atomic_fetch_add(&mapping_faults, 1);
}

static void examine_map(struct watch *watch)
{
    if (atomic_load(&mapping_faults) != watch->mapping_faults)
        atomic_store(&watch->is_suspect, true);
}

/* Returns whether the file can change while it is open, which on Windows it cannot. */
static bool can_change(const struct watch *watch)
{
    return watch->data.number != 0;
}

/* Others leave a file with this lock its name. Returns false if a server cannot have it alone. */
static bool mark_in_use(struct environment *environment)
{
    const struct watch *watch = &environment->watch;
    if (watch->keeper == KEEPER_NONE || !environment->write_lock.is_open || !can_change(watch))
        return true;
    enum lock_mode mode = watch->keeper == KEEPER_SERVER ? LOCK_OR_FAIL : LOCK_PROBE;
    return handle_lock(environment->write_lock.handle, mode) != EAGAIN;
}

void watch_data_file(struct environment *environment)
{
    struct watch *watch = &environment->watch;
    const struct byte_lock *held = &environment->write_lock;
    const char *path = environment->data_path.text;
    watch->is_on = true;
    watch->mapping_faults = atomic_load(&mapping_faults);
    watch->data = held->is_open ? handle_identify(held->handle) : file_identify(path);
    watch->set_aside.text[0] = '\0';
    watch->still = (struct file_identity){0};
    mark_in_use(environment);
    atomic_store(&watch->size, watch->data.size);
    atomic_store(&watch->is_suspect, false);
    atomic_store(&watch->moved_since_ns, 0);
}

static bool keep(struct log *log, enum keeper keeper)
{
    if (log_excerpt(log)) return true;
    struct environment *environment = environment_of(log);
    shared_lock_own(&environment->map);
    environment->watch.keeper = keeper;
    bool is_marked = mark_in_use(environment);
    if (is_marked && keeper == KEEPER_SERVER) claim_name(environment);
    atomic_store(&environment->spare.is_wanted, can_change(&environment->watch) &&
                                                    environment->write_lock.is_open &&
                                                    !simulation_is_on());
    shared_lock_release(&environment->map);
    if (is_marked) log_fill_spare(log);
    return is_marked;
}

void log_keep_for_game(struct log *log)
{
    keep(log, KEEPER_GAME);
}

playlog_result log_keep_for_server(struct log *log, playlog_error *error)
{
    if (keep(log, KEEPER_SERVER)) return PLAYLOG_OK;
    return fail(error, PLAYLOG_NOT_AVAILABLE, "another server or a game has the store %s open",
                log_directory(log));
}

static playlog_result recover_and_begin_spare(struct log *log, playlog_error *error)
{
    TRY(watch_recover(environment_of(log), true, error));
    log_fill_spare(log);
    return PLAYLOG_OK;
}

playlog_result log_update_spare(struct log *log, playlog_error *error)
{
    struct log_head head; /* Reading it is enough. */
    return log_read_head(log, &head, error);
}

playlog_result log_check_files(struct log *log, playlog_error *error)
{
    if (log_excerpt(log)) return PLAYLOG_OK;
    if (watch_has_changed(log)) return recover_and_begin_spare(log, error);
    return log_update_spare(log, error);
}

bool log_take_change(struct log *log, uint32_t *seen, playlog_error *change)
{
    if (log_excerpt(log)) return false;
    struct watch *watch = &environment_of(log)->watch;
    if (atomic_load(&watch->changes) == *seen) return false;
    mutex_lock(&watch->mutex);
    *seen = atomic_load(&watch->changes);
    *change = watch->change;
    mutex_unlock(&watch->mutex);
    return true;
}

bool watch_finds_moved(const struct environment *environment)
{
    const struct watch *watch = &environment->watch;
    return watch->is_on && !is_same_file(file_identify(environment->data_path.text), watch->data);
}

/* Returns whether the data file has its name. If it has been cut short, it becomes suspect. */
static bool examine_data_file(struct environment *environment)
{
    struct watch *watch = &environment->watch;
    examine_map(watch);
    uint64_t size = atomic_load(&watch->size);
    struct file_identity found = file_identify(environment->data_path.text);
    bool is_in_place = is_same_file(found, watch->data);
    if (!is_in_place && !environment->write_lock.is_open) return false;
    if (!is_in_place) found = handle_identify(environment->write_lock.handle);
    if (found.size < size) atomic_store(&watch->is_suspect, true);
    if (found.size > size) atomic_store(&watch->size, found.size);
    return is_in_place;
}

static void examine_lock_file(struct environment *environment)
{
    struct watch *watch = &environment->watch;
    if (environment->flags & MDB_NOLOCK) return;
    if (!is_same_file(file_identify(watch->lock_path.text), watch->lock))
        atomic_store(&watch->is_suspect, true);
}

struct transaction_bounds watch_bounds(struct environment *environment)
{
    struct watch *watch = &environment->watch;
    mutex_lock(&watch->mutex);
    uint64_t known = watch->head.transaction;
    mutex_unlock(&watch->mutex);
    return (struct transaction_bounds){known, environment_newest_transaction(environment)};
}

/* An older copy may be as long as the file that it overwrote, and bring a lock file that fits it.
 */
static void examine_newest_transaction(struct environment *environment)
{
    struct watch *watch = &environment->watch;
    if (!environment->handle || atomic_load(&watch->is_suspect)) return;
    struct transaction_bounds bounds = watch_bounds(environment);
    if (bounds.newest < bounds.known) atomic_store(&watch->is_suspect, true);
}

/* A file that has lost its name can still be read. A keeper recovers anyway, in case it crashes. */
static bool may_read_moved(struct environment *environment)
{
    struct watch *watch = &environment->watch;
    if (!environment->handle) return false;
    if (watch->keeper == KEEPER_NONE) return true;
    int64_t now_ns = clock_steady_ns();
    int64_t since_ns = atomic_load(&watch->moved_since_ns);
    bool is_due = since_ns != 0 && now_ns - since_ns >= PATIENCE_NS;
    if (since_ns == 0 || is_due) atomic_store(&watch->moved_since_ns, now_ns);
    return !is_due;
}

bool watch_allows(struct environment *environment, bool writes)
{
    struct watch *watch = &environment->watch;
    if (!watch->is_on) return true;
    bool is_in_place = examine_data_file(environment);
    if (writes && is_in_place) examine_lock_file(environment);
    examine_newest_transaction(environment);
    if (atomic_load(&watch->is_suspect)) return false;
    return is_in_place || (!writes && may_read_moved(environment));
}

/*
 * LMDB takes a transaction's number from the lock file, and picks a meta page by it. A commit that
 * is under way has its meta page a moment before the lock file has its number.
 */
bool watch_allows_transaction(const struct transaction *transaction,
                              struct transaction_bounds before)
{
    struct environment *environment = environment_of(transaction->log);
    struct watch *watch = &environment->watch;
    uint64_t newest = environment_newest_transaction(environment);
    uint64_t seen = transaction->id - transaction->writes;
    if (!watch->is_on) return true;
    examine_map(watch);
    if (seen == newest) return !atomic_load(&watch->is_suspect);
    if (transaction->writes || seen > newest || seen + 1 < before.newest || seen < before.known)
        atomic_store(&watch->is_suspect, true);
    else
        examine_lock_file(environment);
    return !atomic_load(&watch->is_suspect);
}

/* A commit would spoil a file that was overwritten since the transaction began. */
bool watch_allows_commit(struct environment *environment)
{
    if (environment->watch.is_on) examine_data_file(environment);
    return !atomic_load(&environment->watch.is_suspect);
}

/* Returns whether the commits after a known head belong to another history. Damage says nothing. */
static bool has_diverged(struct transaction *transaction, const struct log_head *known)
{
    struct record record;
    struct frame frame;
    if (record_seek(transaction, RECORD_COMMITS, known->position + 1, &record) != PLAYLOG_OK ||
        frame_open(record.value, &frame) != PLAYLOG_OK)
        return false;
    if (frame.first == known->position + 1) return !digest_equal(&frame.previous, &known->hash);
    if (frame.kind == FRAME_HEAD || frame.first > known->position) return false;
    struct digest hash;
    playlog_result result = find_commit_hash(&frame, known->position, &hash);
    return result == PLAYLOG_OK ? !digest_equal(&hash, &known->hash) : result == PLAYLOG_NOT_FOUND;
}

playlog_result watch_accept_head(struct transaction *transaction)
{
    struct watch *watch = &environment_of(transaction->log)->watch;
    const struct log_head *head = &transaction->head;
    mutex_lock(&watch->mutex);
    struct log_head known = watch->head;
    mutex_unlock(&watch->mutex);

    bool is_newer = head->transaction > known.transaction;
    bool is_foreign = head->transaction == known.transaction
                          ? !digest_equal(&head->hash, &known.hash)
                          : is_newer && head->position < known.position;
    /* A transaction that has no cursor any more has written this head itself. */
    if (is_newer && !is_foreign && known.position > 0 && transaction->cursor) {
        struct record record;
        is_foreign = has_diverged(transaction, &known);
        TRY(record_seek(transaction, RECORD_HEAD, 0, &record)); /* A writer deletes it next. */
    }

    mutex_lock(&watch->mutex);
    if (!is_foreign && head->transaction > watch->head.transaction) watch->head = *head;
    mutex_unlock(&watch->mutex);
    if (!is_foreign && transaction->cursor) spare_follow(transaction);
    if (!is_foreign || !watch->is_on) return PLAYLOG_OK;
    atomic_store(&watch->is_suspect, true);
    transaction->must_recover = transaction->cursor != NULL;
    return fail_lmdb(transaction->log, FILES_CHANGED, "use", transaction->error);
}

void watch_read_back(struct environment *environment, struct data_file *file, uint64_t transaction)
{
    if (can_change(&environment->watch) && file_lacks_commit(file, transaction))
        atomic_store(&environment->watch.is_suspect, true);
}

playlog_result watch_confirm(struct log *log, playlog_error *error)
{
    struct environment *environment = environment_of(log);
    struct watch *watch = &environment->watch;
    shared_lock_share(&environment->map);
    bool is_kept =
        !watch->is_on || (examine_data_file(environment) && !atomic_load(&watch->is_suspect));
    shared_lock_release(&environment->map);
    return is_kept ? PLAYLOG_OK : recover_and_begin_spare(log, error);
}

bool watch_has_changed(struct log *log)
{
    struct environment *environment = environment_of(log);
    shared_lock_share(&environment->map);
    bool has_changed = !watch_allows(environment, true);
    shared_lock_release(&environment->map);
    return has_changed;
}
