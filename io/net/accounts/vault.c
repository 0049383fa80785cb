#include "io/net/accounts/vault.h"

#include "io/net/accounts/keyring.h"
#include "io/net/system/seal.h"
#include "io/net/system/shared_memory.h"
#include "io/system.h"

#include <stdio.h>

enum {
    SHARED_GRANTS_MAX = 32
};

void vault_init(struct vault *vault, const struct configuration *configuration,
                const struct connection_options *options)
{
    char name[ENDPOINT_MAX + GAME_ID_MAX + 2];
    (void)snprintf(name, sizeof name, "%s %s", configuration->endpoint, configuration->game_id);
    struct digest digest = digest_of(span_of(name));
    *vault = (struct vault){
        .folder = options->credentials.text,
        .game_id = configuration->game_id,
        .key = digest_hex(&digest),
        .uses_keyring = options->uses_keyring,
    };
}

void vault_close(struct vault *vault)
{
    segment_detach(&vault->segment);
    vault->shared = NULL;
}

static bool locate(const struct vault *vault, const char *extension, struct path *path)
{
    playlog_error ignored;
    return vault->folder[0] && path_format(path, &ignored, "%s/%s.%s", vault->folder,
                                           vault->key.text, extension) == PLAYLOG_OK;
}

/* Games with different folders do not share a lock, so they must not share a credential. */
static struct hex keyring_key(const struct vault *vault)
{
    struct path path = {{0}};
    locate(vault, sealed_extension, &path);
    struct digest digest = digest_of(span_of(path.text));
    return digest_hex(&digest);
}

bool vault_try_lock(struct vault *vault)
{
    struct path path;
    playlog_error *error = &vault->lock_failure;
    error_format(error, PLAYLOG_STORAGE, "the user has no data folder");
    if (!locate(vault, "lock", &path) || directory_create(vault->folder, error) != PLAYLOG_OK)
        return true;
    playlog_result result = file_try_lock(path.text, &vault->lock, error);
    vault->is_locked = result == PLAYLOG_OK;
    if (vault->is_locked && !vault->shared && locate(vault, "memory1", &path))
        vault->shared = shared_memory_join(path.text, SHARED_GRANTS_MAX * sizeof *vault->shared,
                                           &vault->segment);
    return result != PLAYLOG_INVALID_OPERATION;
}

void vault_unlock(struct vault *vault)
{
    if (vault->is_locked) file_unlock(&vault->lock);
    vault->is_locked = false;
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

void vault_read(struct vault *vault, struct credentials *credentials)
{
    struct path path;
    struct buffer in_file = {0};
    struct buffer in_keyring = {0};
    *credentials = (struct credentials){0};
    if (!locate(vault, sealed_extension, &path)) return;

    /* In this order, what another game is moving to the keyring is seen in one place or both. */
    read_sealed(path.text, &in_file);
    vault->has_keyring = vault->uses_keyring && keyring_read(keyring_key(vault).text, &in_keyring);
    /* A file was written while the keyring was away, so it has the last word. */
    credentials_merge_text(credentials, buffer_span(&in_keyring));
    credentials_merge_text(credentials, buffer_span(&in_file));
    secret_buffer_free(&in_keyring);
    secret_buffer_free(&in_file);
}

static bool write_to_keyring(const struct vault *vault, const char *text)
{
    char label[GAME_ID_MAX + 32];
    (void)snprintf(label, sizeof label, "Sign-ins for %s", vault->game_id);
    return vault->has_keyring && keyring_write(keyring_key(vault).text, label, text);
}

static playlog_result remove_durably(const struct vault *vault, const char *path,
                                     playlog_error *error)
{
    if (file_status(path).kind == FILE_MISSING) return PLAYLOG_OK;
    file_remove(path);
    if (file_status(path).kind != FILE_MISSING)
        return fail(error, PLAYLOG_STORAGE, "%s cannot be removed", path);
    return file_sync(vault->folder, error);
}

playlog_result vault_write(struct vault *vault, const struct credentials *credentials,
                           playlog_error *error)
{
    struct path path;
    struct buffer text = {0};
    if (!vault->is_locked || !locate(vault, sealed_extension, &path))
        return fail(error, PLAYLOG_STORAGE, "%s", vault->lock_failure.message);
    credentials_write(credentials, &text);
    bool is_empty = credentials->count == 0;
    playlog_result result = PLAYLOG_OK;
    if (text.failed)
        result = fail_no_memory(error);
    else if (write_to_keyring(vault, is_empty ? NULL : text.data) || is_empty)
        result = remove_durably(vault, path.text, error);
    else
        result = write_sealed(path.text, buffer_span(&text), error);
    secret_buffer_free(&text);
    return result;
}

static struct grant *find_shared(const struct vault *vault, const char *family)
{
    for (size_t i = 0; i < SHARED_GRANTS_MAX; i++) {
        if (strcmp(vault->shared[i].credential.family, family) == 0) return &vault->shared[i];
    }
    return NULL;
}

const struct grant *vault_shared_grant(const struct vault *vault, const char *family)
{
    return vault->is_locked && vault->shared ? find_shared(vault, family) : NULL;
}

void vault_share_grant(struct vault *vault, const struct grant *grant)
{
    if (!vault->is_locked || !vault->shared) return;
    struct grant *place = find_shared(vault, grant->credential.family);
    if (!place) {
        place = &vault->shared[0];
        for (size_t i = 1; i < SHARED_GRANTS_MAX; i++) {
            if (vault->shared[i].renew_at_ns < place->renew_at_ns) place = &vault->shared[i];
        }
    }
    *place = *grant;
}
