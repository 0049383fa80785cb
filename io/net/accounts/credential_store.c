#include "io/net/accounts/credential_store.h"

#include "io/net/system/secrets.h"
#include "io/system.h"

#include <stdio.h>

enum {
    SHARED_GRANTS_MAX = 32,
    LOCK_WAIT_SECONDS = 10,
    ENDED_MARK_SIZE = 4,
};

void credential_store_init(struct credential_store *store,
                           const struct configuration *configuration,
                           const struct connection_options *options)
{
    char name[ENDPOINT_MAX + GAME_ID_MAX + 2];
    (void)snprintf(name, sizeof name, "%s %s", configuration->endpoint, configuration->game_id);
    struct digest digest = digest_of(span_of(name));
    *store = (struct credential_store){
        .folder = options->credentials.text,
        .configuration = configuration,
        .key = digest_hex(&digest),
        .uses_keyring = options->uses_keyring,
    };
}

static bool locate(const struct credential_store *store, const char *extension, struct path *path)
{
    playlog_error ignored;
    return store->folder[0] && path_format(path, &ignored, "%s/%s.%s", store->folder,
                                           store->key.text, extension) == PLAYLOG_OK;
}

/* Games with different folders do not share a lock, so they must not share a credential. */
static struct hex keyring_key(const struct credential_store *store)
{
    struct path path = {{0}};
    locate(store, sealed_extension, &path);
    struct digest digest = digest_of(span_of(path.text));
    return digest_hex(&digest);
}

/* Returns false if another game holds the lock. Where there can be no lock, it returns true. */
static bool try_lock(struct credential_store *store)
{
    struct path path;
    playlog_error *error = &store->lock_failure;
    error_format(error, PLAYLOG_STORAGE, "the user has no data folder");
    if (!locate(store, "lock", &path) || directory_create(store->folder, error) != PLAYLOG_OK)
        return true;
    playlog_result result = file_try_lock(path.text, &store->lock, error);
    store->is_locked = result == PLAYLOG_OK;
    if (store->is_locked && !store->shared && locate(store, "memory2", &path))
        store->shared = shared_memory_join(path.text, SHARED_GRANTS_MAX * sizeof *store->shared,
                                           &store->segment);
    return result != PLAYLOG_INVALID_OPERATION;
}

bool credential_store_lock(struct credential_store *store, bool may_wait)
{
    int64_t now_ns = clock_steady_ns();
    if (store->lock_deadline_ns == 0)
        store->lock_deadline_ns = now_ns + LOCK_WAIT_SECONDS * SECOND_NS;
    store->is_contended = !try_lock(store);
    if (store->is_contended && may_wait && now_ns <= store->lock_deadline_ns) return false;
    store->lock_deadline_ns = 0;
    return true;
}

void credential_store_unlock(struct credential_store *store)
{
    if (store->is_locked) file_unlock(&store->lock);
    store->is_locked = false;
}

static void read_sealed(const char *path, struct buffer *text)
{
    struct buffer sealed = {0};
    playlog_error ignored;
    if (file_read(path, CREDENTIALS_TEXT_MAX + SEAL_SIZE_MAX, &sealed, &ignored) == PLAYLOG_OK)
        (void)unseal(buffer_span(&sealed), text);
    secret_buffer_free(&sealed);
}

static playlog_result write_sealed(const char *path, struct span text, playlog_error *error)
{
    struct buffer sealed = {0};
    playlog_result result = seal(text, &sealed)
                                ? file_replace(path, buffer_span(&sealed), SYNCED, error)
                                : fail(error, PLAYLOG_STORAGE, "%s cannot be sealed", path);
    secret_buffer_free(&sealed);
    return result;
}

/* A mark is a short hash, so that the file of ended sign-ins holds no name and no id. */
static struct digest ended_mark(const struct credential_store *store, struct span name)
{
    char text[sizeof store->key.text + PROTOCOL_SECRET_DIGITS] = {0};
    memcpy(text, store->key.text, sizeof store->key.text);
    for (size_t i = 0; i < name.size && i < PROTOCOL_SECRET_DIGITS; i++)
        text[sizeof store->key.text + i] = name.data[i];
    return digest_of((struct span){text, sizeof text});
}

static bool has_ended(const struct credential_store *store, struct span marks, struct span name)
{
    struct digest mark = ended_mark(store, name);
    for (size_t at = 0; at + ENDED_MARK_SIZE <= marks.size; at += ENDED_MARK_SIZE) {
        if (memcmp(marks.data + at, mark.bytes, ENDED_MARK_SIZE) == 0) return true;
    }
    return false;
}

static playlog_result read_ended(const struct credential_store *store, struct buffer *marks,
                                 playlog_error *error)
{
    struct path path;
    if (!locate(store, "ended", &path)) return PLAYLOG_OK;
    playlog_result result = file_read(path.text, INT32_MAX, marks, error);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}

playlog_result credential_store_end(struct credential_store *store, struct span name,
                                    playlog_error *error)
{
    struct path path;
    struct buffer marks = {0};
    if (!store->is_locked || !locate(store, "ended", &path))
        return fail(error, PLAYLOG_STORAGE, "%s", store->lock_failure.message);
    playlog_result result = read_ended(store, &marks, error);
    if (result == PLAYLOG_OK && !has_ended(store, buffer_span(&marks), name)) {
        put_bytes(&marks, ended_mark(store, name).bytes, ENDED_MARK_SIZE);
        result = marks.failed ? fail_no_memory(error)
                              : file_replace(path.text, buffer_span(&marks), SYNCED, error);
    }
    buffer_free(&marks);
    return result;
}

static void remove_ended(const struct credential_store *store, struct span marks,
                         struct credentials *credentials)
{
    for (uint32_t i = credentials->count; i-- > 0;) {
        const struct credential *it = &credentials->items[i];
        if (has_ended(store, marks, span_of(it->family)) ||
            has_ended(store, marks, span_of(it->user_id)) ||
            has_ended(store, marks, span_of(it->account_key)))
            credentials_remove(credentials, i);
    }
    for (uint32_t i = credentials->keys.count; i-- > 0;) {
        struct machine_key *it = &credentials->keys.items[i];
        if (has_ended(store, marks, span_of(it->secret)) ||
            has_ended(store, marks, span_of(it->account_key)))
            machine_keys_remove(&credentials->keys, it);
    }
}

/* Release one stored no account key. */
static void add_credentials(const struct credential_store *store, struct span text,
                            struct credentials *credentials)
{
    credentials_merge_text(credentials, text);
    for (uint32_t i = 0; store->configuration && i < credentials->count; i++)
        credential_set_account_key(&credentials->items[i], store->configuration);
}

void credential_store_read(struct credential_store *store, struct credentials *credentials)
{
    struct path path;
    struct buffer in_file = {0};
    struct buffer in_keyring = {0};
    *credentials = (struct credentials){0};
    if (!locate(store, sealed_extension, &path)) return;

    /* The file is read first, so a credential on its way to the keyring is not missed. */
    read_sealed(path.text, &in_file);
    struct buffer ended = {0};
    playlog_error ignored;
    store->has_keyring = store->uses_keyring && read_ended(store, &ended, &ignored) == PLAYLOG_OK &&
                         keyring_read(keyring_key(store).text, &in_keyring);
    /* The file wins, because it is only written while the keyring is unavailable. */
    add_credentials(store, buffer_span(&in_keyring), credentials);
    remove_ended(store, buffer_span(&ended), credentials);
    store->is_keyring_behind = store->has_keyring && ended.size > 0;
    buffer_free(&ended);
    add_credentials(store, buffer_span(&in_file), credentials);
    secret_buffer_free(&in_keyring);
    secret_buffer_free(&in_file);
}

static bool write_to_keyring(const struct credential_store *store, const char *text)
{
    char label[GAME_ID_MAX + 32];
    (void)snprintf(label, sizeof label, "Sign-ins for %s",
                   store->configuration ? store->configuration->game_id : "a game");
    return store->has_keyring && keyring_write(keyring_key(store).text, label, text);
}

static playlog_result remove_durably(const struct credential_store *store, const char *path,
                                     playlog_error *error)
{
    if (file_status(path).kind == FILE_MISSING) return PLAYLOG_OK;
    file_remove(path);
    if (file_status(path).kind != FILE_MISSING)
        return fail(error, PLAYLOG_STORAGE, "%s cannot be removed", path);
    return file_sync(store->folder, error);
}

/* The keyring is up to date, so neither file is needed. */
static playlog_result remove_files(const struct credential_store *store, const char *sealed,
                                   playlog_error *error)
{
    struct path ended;
    if (locate(store, "ended", &ended)) TRY(remove_durably(store, ended.text, error));
    return remove_durably(store, sealed, error);
}

playlog_result credential_store_write(struct credential_store *store,
                                      const struct credentials *credentials, playlog_error *error)
{
    struct path path;
    struct buffer text = {0};
    if (!store->is_locked || !locate(store, sealed_extension, &path))
        return fail(error, PLAYLOG_STORAGE, "%s", store->lock_failure.message);
    credentials_write(credentials, &text);
    bool is_empty = credentials->count == 0 && credentials->keys.count == 0;
    playlog_result result = PLAYLOG_OK;
    if (text.failed)
        result = fail_no_memory(error);
    else if (write_to_keyring(store, is_empty ? NULL : text.data))
        result = remove_files(store, path.text, error);
    else if (is_empty)
        result = remove_durably(store, path.text, error);
    else
        result = write_sealed(path.text, buffer_span(&text), error);
    secret_buffer_free(&text);
    return result;
}

void credential_store_tidy(struct credential_store *store)
{
    if (!store->is_keyring_behind || store->is_locked) return;
    credential_store_lock(store, false);
    struct credentials stored;
    playlog_error ignored;
    credential_store_read(store, &stored);
    (void)credential_store_write(store, &stored, &ignored);
    credential_store_unlock(store);
    memory_wipe(&stored, sizeof stored);
}

struct access_grant *credential_store_find_grant(const struct credential_store *store,
                                                 const char *family)
{
    for (size_t i = 0; store->is_locked && store->shared && i < SHARED_GRANTS_MAX; i++) {
        if (strcmp(store->shared[i].credential.family, family) == 0) return &store->shared[i];
    }
    return NULL;
}

void credential_store_share_grant(struct credential_store *store, const struct access_grant *grant)
{
    if (!store->is_locked || !store->shared) return;
    struct access_grant *place = credential_store_find_grant(store, grant->credential.family);
    if (!place) { /* The grant that is due for renewal first makes way. */
        place = &store->shared[0];
        for (size_t i = 1; i < SHARED_GRANTS_MAX; i++) {
            if (store->shared[i].renew_at_ns < place->renew_at_ns) place = &store->shared[i];
        }
    }
    *place = *grant;
}
