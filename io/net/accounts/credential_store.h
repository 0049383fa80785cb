/*
 * The credentials for one endpoint and title. They are stored in the keyring or a private file,
 * and running games share their access tokens in memory. Every function may block.
 */
#ifndef IO_NET_ACCOUNTS_CREDENTIAL_STORE_H
#define IO_NET_ACCOUNTS_CREDENTIAL_STORE_H

#include "io/digest.h"
#include "io/net/accounts/credential.h"
#include "io/net/connection/options.h"
#include "io/net/system/shared_memory.h"

struct credential_store {
    const char *folder;                        /* This is empty if nothing can be stored. */
    const struct configuration *configuration; /* It is NULL for a tool that has only the key. */
    struct hex key;
    bool uses_keyring;
    bool has_keyring;       /* The keyring answered the last read. */
    bool is_keyring_behind; /* At that read, sign-ins had ended that it may still have. */

    bool is_locked;
    bool is_contended; /* Another game held the lock at the last try. */
    int64_t lock_deadline_ns;
    struct file_lock lock;
    playlog_error lock_failure; /* says why the store is not locked */

    struct segment segment;      /* The owner detaches this at the end. */
    struct access_grant *shared; /* lies in that segment */
};

/* Sets up a store without touching the disk. The arguments must outlive it. */
void credential_store_init(struct credential_store *store,
                           const struct configuration *configuration,
                           const struct connection_options *options);

/*
 * Tries once to take the lock. If `may_wait`, it returns false for up to ten seconds while another
 * game holds that. Otherwise it returns true, with the lock or without.
 */
bool credential_store_lock(struct credential_store *store, bool may_wait);
void credential_store_unlock(struct credential_store *store);

/* Reads the credentials. This needs the lock only if they are to be written back. */
void credential_store_read(struct credential_store *store, struct credentials *credentials);

/* Replaces the credentials. This fails without the lock. */
playlog_result credential_store_write(struct credential_store *store,
                                      const struct credentials *credentials, playlog_error *error);

/*
 * Voids what the keyring now has for a family, a user id, an account key or a machine key, even if
 * it is locked. A user id leaves the machine key. This fails without the lock.
 */
playlog_result credential_store_end(struct credential_store *store, struct span name,
                                    playlog_error *error);

/* After a read, takes the voided credentials out of the keyring, if that can be done at once. */
void credential_store_tidy(struct credential_store *store);

/* These read and write the latest grant that any running game has in a family, under the lock. */
struct access_grant *credential_store_find_grant(const struct credential_store *store,
                                                 const char *family);
void credential_store_share_grant(struct credential_store *store, const struct access_grant *grant);

#endif
