/* The Secret Service, through libsecret. Its simple calls would prompt, so they are not used. */
#include "io/net/system/secrets.h"

#include "io/system.h"
#include "io/system/posix/library.h"
#include "io/thread.h"

#include <libsecret/secret.h>
#include <signal.h>

#define TIMEOUT_NS (3 * SECOND_NS)

#define FUNCTIONS(X)                    \
    X(g_cancellable_new)                \
    X(g_cancellable_cancel)             \
    X(g_error_free)                     \
    X(g_hash_table_unref)               \
    X(g_list_free_full)                 \
    X(g_object_unref)                   \
    X(secret_attributes_build)          \
    X(secret_service_open_sync)         \
    X(secret_service_get_type)          \
    X(secret_collection_for_alias_sync) \
    X(secret_collection_get_locked)     \
    X(secret_collection_search_sync)    \
    X(secret_item_create_sync)          \
    X(secret_item_delete_sync)          \
    X(secret_item_get_secret)           \
    X(secret_value_new)                 \
    X(secret_value_get)                 \
    X(secret_value_unref)

#define MEMBER(name) __typeof__(name) *name;
#define IMPORT(name) {#name, &libsecret.name},

static struct {
    FUNCTIONS(MEMBER)
} libsecret;

static const SecretSchema schema = {
    .name = "playlog.Credentials",
    .attributes = {{"key", SECRET_SCHEMA_ATTRIBUTE_STRING}},
};

struct keyring_session {
    GCancellable *cancellable;
    SecretService *service;
    SecretCollection *collection;
    GHashTable *attributes;
    GList *items;

    struct thread watchdog;
    bool is_watched;
    struct mutex mutex;
    struct condition ended;
    bool has_ended;
};

static bool load(void)
{
    static const struct import imports[] = {FUNCTIONS(IMPORT)};
    static struct mutex mutex = MUTEX_INITIALIZER;
    static bool is_loaded;
    mutex_lock(&mutex);
    if (!is_loaded) is_loaded = library_import("libsecret-1.so.0", imports, COUNT_OF(imports));
    bool is_usable = is_loaded;
    mutex_unlock(&mutex);
    return is_usable;
}

/* Cancels a session that takes too long, as D-Bus would wait 25 seconds for each call. */
static void *watch(void *argument)
{
    struct keyring_session *session = argument;
    int64_t deadline_ns = clock_steady_ns() + TIMEOUT_NS;
    mutex_lock(&session->mutex);
    for (int64_t left_ns = TIMEOUT_NS; !session->has_ended && left_ns > 0;) {
        condition_wait(&session->ended, &session->mutex, left_ns);
        left_ns = deadline_ns - clock_steady_ns();
    }
    bool is_late = !session->has_ended;
    mutex_unlock(&session->mutex);
    if (is_late) libsecret.g_cancellable_cancel(session->cancellable);
    return NULL;
}

/* GLib's first socket makes the whole process ignore SIGPIPE, so the game's choice is restored. */
static SecretService *open_service(GCancellable *cancellable)
{
    static struct mutex mutex = MUTEX_INITIALIZER;
    struct sigaction before;
    struct sigaction after;
    mutex_lock(&mutex);
    sigaction(SIGPIPE, NULL, &before);
    SecretService *service = libsecret.secret_service_open_sync(
        libsecret.secret_service_get_type(), NULL, SECRET_SERVICE_OPEN_SESSION, cancellable, NULL);
    sigaction(SIGPIPE, NULL, &after);
    if (after.sa_handler == SIG_IGN && before.sa_handler != SIG_IGN)
        sigaction(SIGPIPE, &before, NULL);
    mutex_unlock(&mutex);
    return service;
}

/* Finds the key's items in the default collection, if unlocked. Close the session in any case. */
static bool open_session(struct keyring_session *session, const char *key)
{
    *session = (struct keyring_session){.cancellable = libsecret.g_cancellable_new()};
    mutex_init(&session->mutex);
    condition_init(&session->ended);
    playlog_error ignored;
    session->is_watched = thread_start(&session->watchdog, watch, session, &ignored) == PLAYLOG_OK;
    if (session->is_watched) session->service = open_service(session->cancellable);
    if (!session->service) return false;

    session->collection = libsecret.secret_collection_for_alias_sync(
        session->service, SECRET_COLLECTION_DEFAULT, SECRET_COLLECTION_NONE, session->cancellable,
        NULL);
    if (!session->collection || libsecret.secret_collection_get_locked(session->collection))
        return false;

    GError *error = NULL;
    session->attributes = libsecret.secret_attributes_build(&schema, "key", key, NULL);
    session->items = libsecret.secret_collection_search_sync(
        session->collection, &schema, session->attributes, SECRET_SEARCH_LOAD_SECRETS,
        session->cancellable, &error);
    if (!error) return true;
    libsecret.g_error_free(error);
    return false;
}

static void close_session(struct keyring_session *session)
{
    mutex_lock(&session->mutex);
    session->has_ended = true;
    condition_signal(&session->ended);
    mutex_unlock(&session->mutex);
    if (session->is_watched) thread_join(&session->watchdog);
    condition_destroy(&session->ended);
    mutex_destroy(&session->mutex);

    libsecret.g_list_free_full(session->items, libsecret.g_object_unref);
    if (session->attributes) libsecret.g_hash_table_unref(session->attributes);
    if (session->collection) libsecret.g_object_unref(session->collection);
    if (session->service) libsecret.g_object_unref(session->service);
    libsecret.g_object_unref(session->cancellable);
}

static bool copy_secret(SecretItem *item, struct buffer *text)
{
    SecretValue *value = libsecret.secret_item_get_secret(item);
    if (!value) return false;
    gsize size = 0;
    const char *bytes = libsecret.secret_value_get(value, &size);
    put_bytes(text, bytes, size);
    libsecret.secret_value_unref(value);
    return !text->failed;
}

bool keyring_read(const char *key, struct buffer *text)
{
    if (!load()) return false;
    struct keyring_session session;
    bool has_answered = open_session(&session, key);
    if (has_answered && session.items) has_answered = copy_secret(session.items->data, text);
    close_session(&session);
    return has_answered;
}

static bool store(const struct keyring_session *session, const char *label, const char *text)
{
    SecretValue *value = libsecret.secret_value_new(text, -1, "text/plain");
    SecretItem *item = libsecret.secret_item_create_sync(
        session->collection, &schema, session->attributes, label, value, SECRET_ITEM_CREATE_REPLACE,
        session->cancellable, NULL);
    libsecret.secret_value_unref(value);
    if (item) libsecret.g_object_unref(item);
    return item != NULL;
}

bool keyring_write(const char *key, const char *label, const char *text)
{
    if (!load()) return false;
    struct keyring_session session;
    bool is_done = open_session(&session, key);
    if (is_done && text)
        is_done = store(&session, label, text);
    else if (is_done && session.items)
        is_done = libsecret.secret_item_delete_sync(session.items->data, session.cancellable, NULL);
    close_session(&session);
    return is_done;
}
