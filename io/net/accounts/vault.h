/*
 * Where the credentials for one endpoint and title are: durably in the keyring or a private file,
 * and with their access tokens in memory that running games share. Every call may block.
 */
#ifndef IO_NET_ACCOUNTS_VAULT_H
#define IO_NET_ACCOUNTS_VAULT_H

#include "io/digest.h"
#include "io/net/accounts/credential.h"
#include "io/net/connection/options.h"
#include "io/net/system/segment.h"

struct vault {
    const char *folder; /* Empty if nothing can be kept. */
    const char *game_id;
    struct hex key;
    bool uses_keyring;
    bool has_keyring; /* It answered the last read. */
    bool is_locked;
    struct file_lock lock;
    playlog_error lock_failure; /* why it is not locked */
    struct segment segment;
    struct grant *shared; /* in that segment */
};

/* Touches nothing yet. The arguments must outlive it. */
void vault_init(struct vault *vault, const struct configuration *configuration,
                const struct connection_options *options);
void vault_close(struct vault *vault);

/* False while another has it. Where there can be no lock it is true, and nothing is written. */
bool vault_try_lock(struct vault *vault);
void vault_unlock(struct vault *vault);

/* Needs no lock, unless what it gives is to be written back. */
void vault_read(struct vault *vault, struct credentials *credentials);

/* The rest do nothing without the lock. */

playlog_result vault_write(struct vault *vault, const struct credentials *credentials,
                           playlog_error *error);

/* The latest that any running game has had in the family, or NULL. */
const struct grant *vault_shared_grant(const struct vault *vault, const char *family);
void vault_share_grant(struct vault *vault, const struct grant *grant);

#endif
