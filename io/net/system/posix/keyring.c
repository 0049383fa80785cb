/* The Secret Service, through libsecret. Its simple calls would prompt, so they are not used. */
#include "io/net/accounts/keyring.h"

#include "io/net/system/posix/library.h"
#include "io/system.h"
#include "io/thread.h"

#include <libsecret/secret.h>
#include <signal.h>

#define PATIENCE_NS INT64_C(3000000000)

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

struct visit {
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

/* D-Bus would wait 25 seconds for each call. */
static void *watch(void *argument)
{
    struct visit *visit = argument;
    int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS;
    mutex_lock(&visit->mutex);
    for (int64_t left_ns = PATIENCE_NS; !visit->has_ended && left_ns > 0;) {
        condition_wait(&visit->ended, &visit->mutex, left_ns);
        left_ns = deadline_ns - clock_steady_ns();
    }
    bool is_late = !visit->has_ended;
    mutex_unlock(&visit->mutex);
    if (is_late) libsecret.g_cancellable_cancel(visit->cancellable);
    return NULL;
}

/* GLib's first socket has the whole process ignore SIGPIPE, which is the game's to decide. */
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

/* Finds the items with that key in an unlocked default collection. End it whatever the result. */
static bool visit_begin(struct visit *visit, const char *key)
{
    *visit = (struct visit){.cancellable = libsecret.g_cancellable_new()};
    mutex_init(&visit->mutex);
    condition_init(&visit->ended);
    playlog_error ignored;
    visit->is_watched = thread_start(&visit->watchdog, watch, visit, &ignored) == PLAYLOG_OK;
    if (visit->is_watched) visit->service = open_service(visit->cancellable);
    if (!visit->service) return false;

    visit->collection = libsecret.secret_collection_for_alias_sync(
        visit->service, SECRET_COLLECTION_DEFAULT, SECRET_COLLECTION_NONE, visit->cancellable,
        NULL);
    if (!visit->collection || libsecret.secret_collection_get_locked(visit->collection))
        return false;

    GError *error = NULL;
    visit->attributes = libsecret.secret_attributes_build(&schema, "key", key, NULL);
    visit->items = libsecret.secret_collection_search_sync(
        visit->collection, &schema, visit->attributes, SECRET_SEARCH_LOAD_SECRETS,
        visit->cancellable, &error);
    if (!error) return true;
    libsecret.g_error_free(error);
    return false;
}

static void visit_end(struct visit *visit)
{
    mutex_lock(&visit->mutex);
    visit->has_ended = true;
    condition_signal(&visit->ended);
    mutex_unlock(&visit->mutex);
    if (visit->is_watched) thread_join(&visit->watchdog);
    condition_destroy(&visit->ended);
    mutex_destroy(&visit->mutex);

    libsecret.g_list_free_full(visit->items, libsecret.g_object_unref);
    if (visit->attributes) libsecret.g_hash_table_unref(visit->attributes);
    if (visit->collection) libsecret.g_object_unref(visit->collection);
    if (visit->service) libsecret.g_object_unref(visit->service);
    libsecret.g_object_unref(visit->cancellable);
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
    struct visit visit;
    bool has_answered = visit_begin(&visit, key);
    if (has_answered && visit.items) has_answered = copy_secret(visit.items->data, text);
    visit_end(&visit);
    return has_answered;
}

static bool store(const struct visit *visit, const char *label, const char *text)
{
    SecretValue *value = libsecret.secret_value_new(text, -1, "text/plain");
    SecretItem *item = libsecret.secret_item_create_sync(
        visit->collection, &schema, visit->attributes, label, value, SECRET_ITEM_CREATE_REPLACE,
        visit->cancellable, NULL);
    libsecret.secret_value_unref(value);
    if (item) libsecret.g_object_unref(item);
    return item != NULL;
}

bool keyring_write(const char *key, const char *label, const char *text)
{
    if (!load()) return false;
    struct visit visit;
    bool is_done = visit_begin(&visit, key);
    if (is_done && text)
        is_done = store(&visit, label, text);
    else if (is_done && visit.items)
        is_done = libsecret.secret_item_delete_sync(visit.items->data, visit.cancellable, NULL);
    visit_end(&visit);
    return is_done;
}
