#include "io/net/accounts/forget_credentials.h"

#include "io/net/accounts/credential_store.h"
#include "io/system.h"
#include "io/thread.h"

enum {
    PAUSE_NS = 10 * 1000 * 1000
};

static playlog_result remove_from(struct credential_store *store, struct span gamertag,
                                  playlog_error *error)
{
    struct credentials stored;
    credential_store_read(store, &stored);
    uint32_t count = stored.count;
    for (uint32_t i = count; i-- > 0;) {
        if (span_equal_ignoring_case(span_of(stored.items[i].gamertag), gamertag))
            credentials_remove(&stored, i);
    }
    playlog_result result = PLAYLOG_OK;
    if (stored.count < count || !store->has_keyring)
        result = credential_store_end(store, gamertag, error);
    if (stored.count < count && result == PLAYLOG_OK)
        result = credential_store_write(store, &stored, error);
    memory_wipe(&stored, sizeof stored);
    return result;
}

static playlog_result forget_under_key(const struct connection_options *options,
                                       const struct digest *key, struct span gamertag,
                                       playlog_error *error)
{
    struct credential_store store = {.folder = options->credentials.text,
                                     .game_id = "a game",
                                     .key = digest_hex(key),
                                     .uses_keyring = options->uses_keyring};
    while (!credential_store_lock(&store, true))
        thread_pause(PAUSE_NS);
    playlog_result result = remove_from(&store, gamertag, error);
    credential_store_unlock(&store);
    if (store.shared) segment_detach(&store.segment);
    return result;
}

playlog_result forget_credentials(struct span gamertag, playlog_error *error)
{
    struct connection_options options;
    struct listing files;
    connection_options_read(&options);
    if (file_status(options.credentials.text).kind != FILE_DIRECTORY) return PLAYLOG_OK;
    playlog_result result = directory_list(options.credentials.text, &files, error);
    /* Each key has a lock file, and may have others. They are listed together. */
    struct digest done = {0};
    for (uint32_t i = 0; result == PLAYLOG_OK && i < files.names.count; i++) {
        const char *name = files.names.items[i];
        struct digest key;
        if (!digest_parse((struct span){name, strcspn(name, ".")}, &key)) continue;
        if (!digest_equal(&key, &done)) result = forget_under_key(&options, &key, gamertag, error);
        done = key;
    }
    listing_free(&files);
    return result;
}
