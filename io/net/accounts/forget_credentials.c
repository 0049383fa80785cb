#include "io/net/accounts/forget_credentials.h"

#include "io/net/accounts/credential_store.h"
#include "io/system.h"
#include "io/thread.h"

enum {
    PAUSE_NS = 10 * 1000 * 1000
};

struct credential_search {
    struct connection_options options;
    struct span gamertag;
    struct span account_key;
    char user_id[PROTOCOL_ID_DIGITS +
                 1]; /* It is empty until a credential with that key shows it. */
    playlog_error *error;
};

static bool has_their_ids(struct credential_search *job, const char *account_key,
                          const char user_id[PROTOCOL_ID_DIGITS + 1])
{
    if (span_equal(span_of(account_key), job->account_key))
        memcpy(job->user_id, user_id, sizeof job->user_id);
    return user_id[0] && strcmp(user_id, job->user_id) == 0;
}

static bool is_theirs(struct credential_search *job, const struct credential *credential)
{
    if (has_their_ids(job, credential->account_key, credential->user_id)) return true;
    /* Of one that only release one has written, nothing but the gamertag can be compared. */
    return !credential->account_key[0] &&
           span_equal_ignoring_case(span_of(credential->gamertag), job->gamertag);
}

static playlog_result remove_from(struct credential_search *job, struct credential_store *store)
{
    struct credentials stored;
    credential_store_read(store, &stored);
    uint32_t count = stored.count;
    for (uint32_t i = count; i-- > 0;) {
        if (is_theirs(job, &stored.items[i])) credentials_remove(&stored, i);
    }
    bool has_changed = stored.count < count;
    for (uint32_t i = stored.keys.count; i-- > 0;) {
        struct machine_key *key = &stored.keys.items[i];
        bool is_pending_for_them =
            !key->user_id[0] && span_equal_ignoring_case(span_of(key->gamertag), job->gamertag);
        if (!is_pending_for_them && !has_their_ids(job, key->account_key, key->user_id)) continue;
        machine_keys_remove(&stored.keys, key);
        has_changed = true;
    }
    playlog_result result = PLAYLOG_OK;
    struct span ended = job->user_id[0] ? span_of(job->user_id) : job->account_key;
    if (has_changed || !store->has_keyring) result = credential_store_end(store, ended, job->error);
    if (job->user_id[0] && !store->has_keyring && result == PLAYLOG_OK)
        result = credential_store_end(store, job->account_key, job->error);
    if (has_changed && result == PLAYLOG_OK)
        result = credential_store_write(store, &stored, job->error);
    memory_wipe(&stored, sizeof stored);
    return result;
}

static playlog_result forget_under_key(struct credential_search *job, const struct digest *key)
{
    struct credential_store store = {.folder = job->options.credentials.text,
                                     .key = digest_hex(key),
                                     .uses_keyring = job->options.uses_keyring};
    while (!credential_store_lock(&store, true))
        thread_pause(PAUSE_NS);
    playlog_result result = remove_from(job, &store);
    credential_store_unlock(&store);
    if (store.shared) segment_detach(&store.segment);
    return result;
}

static playlog_result forget_in_files(struct credential_search *job, const struct listing *files)
{
    /* Each key has a lock file, and may have others. They are listed together. */
    struct digest done = {0};
    for (uint32_t i = 0; i < files->names.count; i++) {
        const char *name = files->names.items[i];
        struct digest key;
        if (!digest_parse((struct span){name, strcspn(name, ".")}, &key)) continue;
        if (!digest_equal(&key, &done)) TRY(forget_under_key(job, &key));
        done = key;
    }
    return PLAYLOG_OK;
}

playlog_result forget_credentials(struct span account_name, playlog_error *error)
{
    const char *key = account_name.data + account_name.size - ACCOUNT_KEY_DIGITS;
    struct credential_search job = {.gamertag = shown_gamertag(account_name),
                                    .account_key = {key, ACCOUNT_KEY_DIGITS},
                                    .error = error};
    connection_options_read(&job.options);
    if (file_status(job.options.credentials.text).kind != FILE_DIRECTORY) return PLAYLOG_OK;
    struct listing files;
    TRY(directory_list(job.options.credentials.text, &files, error));
    playlog_result result = forget_in_files(&job, &files);
    /* Other titles know the account only by its user id, which may have been learnt after them. */
    if (result == PLAYLOG_OK && job.user_id[0]) result = forget_in_files(&job, &files);
    listing_free(&files);
    return result;
}
