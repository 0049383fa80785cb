/* Keeps a store where the system makes that hard: without rights, on a poor file system, and so on.
 */
#include "engine/recovery/compact.h"
#include "io/log/changes.h"
#include "io/system/program/memory.h"
#include "tests/faults/support/game.h"
#include "tests/faults/support/system_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <lmdb.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define USAGE "hardship read-only|file-systems|no-room|other-lmdb|untimely-changes"

static playlog_error error;

static void play_award(const char *store, const char *gamertag, const char *key)
{
    playlog_client *client = game_open(store);
    require_call(client, playlog_award(client, game_sign_in(client, gamertag), key));
    game_close(client);
}

static void require_stored(const char *store, const char *key)
{
    struct inspection inspection;
    inspection_start(&inspection, store, NULL);
    require_award(&inspection, "Ada", key);
    inspection_end(&inspection);
}

static playlog_result compact(const char *store)
{
    struct log *log = NULL;
    struct compaction done;
    TRY(log_open(store, LOG_EXISTING, &log, &error));
    playlog_result result = compact_store(log, (struct erasures){0}, &done, &error);
    log_close(log);
    return result;
}

static playlog_result open_game(const char *store)
{
    playlog_options options = game_options(store);
    playlog_client *client = NULL;
    TRY(playlog_open(&options, &client, &error));
    return playlog_close(client);
}

static void require_refusal(playlog_result result, int cause)
{
    require(result == PLAYLOG_STORAGE && strstr(error.message, strerror(cause)), "got %s: %s",
            playlog_result_name(result), error.message);
}

static void set_modes(mode_t folder, mode_t files)
{
    (void)chmod("store/lock.mdb", files);
    require(chmod("store/data.mdb", files) == 0 && chmod("store", folder) == 0, "chmod");
}

static void read_without_rights(void)
{
    play_award("store", "Ada", "gold");
    for (int has_lock_file = 1; has_lock_file >= 0; has_lock_file--) {
        if (!has_lock_file) file_remove("store/lock.mdb");
        set_modes(0500, 0400);
        require_stored("store", "gold");
        require_refusal(open_game("store"), EACCES);
        require_refusal(compact("store"), EACCES);
        set_modes(0700, 0600);
        require_ok(open_game("store"));
    }
}

/* No mode stops root, so a child does the work as the user nobody. */
static void read_only(void)
{
    const uid_t nobody = 65534;
    bool is_root = getuid() == 0;
    require(!is_root || chown(".", nobody, nobody) == 0, "chown");
    pid_t child = fork();
    if (child == 0) {
        require(!is_root || (setgid(nobody) == 0 && setuid(nobody) == 0), "setuid");
        read_without_rights();
        _exit(0);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child && status == 0, "the child has failed");
}

static enum system_call_kind lacking;
static int lacking_cause;

static int refuse_what_is_lacking(const struct system_call *call)
{
    return call->kind == lacking ? lacking_cause : 0;
}

/* LMDB locks through this. The label keeps the headers from renaming it to fcntl64. */
int lmdb_fcntl(int descriptor, int command, ...) __asm__("fcntl");

int lmdb_fcntl(int descriptor, int command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    bool is_lock = command == F_GETLK || command == F_SETLK || command == F_SETLKW;
    if (!is_lock || lacking != SYSTEM_LOCK || lacking_cause == 0)
        return (int)syscall(SYS_fcntl, descriptor, command, argument);
    errno = lacking_cause;
    return -1;
}

static void take_away(enum system_call_kind kind, int cause)
{
    static const struct watcher watcher = {.before = refuse_what_is_lacking};
    lacking = kind;
    lacking_cause = cause;
    watch_system_calls(&watcher);
}

static void file_systems(void)
{
    trying("no hard links");
    take_away(SYSTEM_LINK, EPERM);
    play_award("store", "Ada", "gold");

    trying("no locks");
    take_away(SYSTEM_LOCK, ENOLCK);
    require_stored("store", "gold");
    require_refusal(open_game("store"), ENOLCK);
    require_refusal(open_game("first"), ENOLCK);
    require_refusal(compact("store"), ENOLCK);

    trying("no mapping");
    take_away(SYSTEM_MAP, ENODEV);
    require_refusal(open_game("store"), ENODEV);
    require_refusal(open_game("second"), ENODEV);

    trying("all restored");
    take_away(SYSTEM_LOCK, 0);
    const char *const stores[] = {"store", "first", "second"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        play_award(stores[i], "Ada", "silver");
        require_stored(stores[i], "silver");
    }
    require_stored("store", "gold");
}

/* A backup has no lock file, and one with holes would be a SIGBUS on a full disk. */
static void no_room(void)
{
    play_award("store", "Ada", "gold");
    file_remove("store/lock.mdb");
    take_away(SYSTEM_RESERVE, ENOSPC);
    require_stored("store", "gold");
    require_refusal(open_game("store"), ENOSPC);

    playlog_options options = game_options("store");
    playlog_client *client = NULL;
    options.flags |= PLAYLOG_PLAY_ON_UNSAVED;
    require_ok(playlog_open(&options, &client, &error));
    require(!playlog_get_info(client)->is_saving, "the game claims to be saving");
    require_ok(playlog_close(client));
}

static bool has_next_lmdb;

/* This replaces LMDB's own. */
char *mdb_version(int *major, int *minor, int *patch)
{
    *major = has_next_lmdb ? 1 : MDB_VERSION_MAJOR;
    *minor = has_next_lmdb ? 0 : MDB_VERSION_MINOR;
    *patch = has_next_lmdb ? 0 : MDB_VERSION_PATCH;
    return NULL;
}

static void other_lmdb(void)
{
    play_award("store", "Ada", "gold");
    has_next_lmdb = true;
    require(open_game("store") == PLAYLOG_STORAGE && strstr(error.message, "LMDB 1.0.0"), "%s",
            error.message);
    has_next_lmdb = false;
    require_stored("store", "gold");
}

static struct buffer older;
static enum system_call_kind moment;
static void (*_Atomic change)(void);

static void swap_in_older(void)
{
    playlog_error failure;
    require_ok(file_replace("store/data.mdb", buffer_span(&older), UNSYNCED, &failure));
}

static void delete_data_file(void)
{
    file_remove("store/data.mdb");
}

static void overwrite_with_older(void)
{
    int file = open("store/data.mdb", O_WRONLY);
    require(write(file, older.data, older.size) == (ssize_t)older.size && close(file) == 0,
            "write");
}

static void empty_data_file(void)
{
    require(truncate("store/data.mdb", 0) == 0, "truncate");
}

static int change_at_the_moment(const struct system_call *call)
{
    if (call->kind != moment || (moment == SYSTEM_REMOVE && !strstr(call->path, "lock.mdb")))
        return 0;
    void (*due)(void) = atomic_exchange(&change, NULL);
    if (due) due();
    return 0;
}

static void plan_change(enum system_call_kind kind, void (*planned)(void))
{
    static const struct watcher watcher = {.before = change_at_the_moment};
    moment = kind;
    atomic_store(&change, planned);
    watch_system_calls(&watcher);
}

static void keep_older(void)
{
    buffer_rewind(&older, 0);
    require_ok(file_read("store/data.mdb", SIZE_MAX, &older, &error));
}

static void earn_through_change(playlog_client *client, playlog_gamer ada, const char *key)
{
    trying("%s", key);
    require_call(client, playlog_award(client, ada, key));
    require(!atomic_load(&change), "the moment has not come");
}

/* The files change just as the library opens them again, or as it commits. */
static void untimely_changes(void)
{
    playlog_client *client = game_open("store");
    playlog_gamer ada = game_sign_in(client, "Ada");
    earn_through_change(client, ada, "first");
    keep_older();
    earn_through_change(client, ada, "second");

    plan_change(SYSTEM_REMOVE, swap_in_older);
    delete_data_file();
    earn_through_change(client, ada, "swapped");

    plan_change(SYSTEM_REMOVE, delete_data_file);
    swap_in_older();
    earn_through_change(client, ada, "deleted");
    require(file_status("store/unmerged").kind == FILE_MISSING, "a file was set aside");

    /* This copy lacks only the pages that the commit has just written. */
    keep_older();
    plan_change(SYSTEM_FLUSH, overwrite_with_older);
    earn_through_change(client, ada, "overwritten");

    /* LMDB reads its map after the flush, which only a program such as playlogd can survive. */
    memory_survive_truncation(log_note_mapping_fault);
    plan_change(SYSTEM_FLUSH, empty_data_file);
    require_call(client, playlog_begin_award(client, ada, "emptied", NULL, NULL, NULL));
    while (atomic_load(&change)) /* This leaves the commit to the library's thread. */
        playlog_update(client);
    require_call(client, playlog_flush(client));
    game_close(client);

    const char *const keys[] = {"first", "second", "swapped", "deleted", "overwritten", "emptied"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        require_stored("store", keys[i]);
    buffer_free(&older);
}

int main(int count, char **arguments)
{
    static const char *const names[] = {"read-only",  "file-systems",     "no-room",
                                        "other-lmdb", "untimely-changes", NULL};
    static void (*const runs[])(void) = {read_only, file_systems, no_room, other_lmdb,
                                         untimely_changes};
    if (count != 2) program_usage(USAGE);
    uint32_t run = word_argument(arguments[1], names, USAGE);
    program_start();
    runs[run]();
    return program_finish();
}
