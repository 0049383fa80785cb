/* System V's, because no other kind is both found by a name and freed after a crash. */
#include "io/net/system/shared_memory.h"

#include "io/system.h"

#include <sys/shm.h>
#include <unistd.h>

enum {
    PRIVATE_MODE = 0600
};

/* Both the file's content and the start of the memory. Ids are reused, so a nonce goes with one. */
struct label {
    int64_t id;
    uint8_t nonce[24];
};

static struct label *attach(int id)
{
    void *memory = shmat(id, NULL, 0);
    return (intptr_t)memory == -1 ? NULL : memory;
}

static bool is_private(int id, size_t size)
{
    struct shmid_ds status;
    if (shmctl(id, IPC_STAT, &status) != 0) return false;
    return status.shm_perm.cuid == geteuid() && status.shm_perm.uid == geteuid() &&
           (status.shm_perm.mode & 0777) == PRIVATE_MODE && status.shm_segsz == size;
}

static struct label *find(const char *path, size_t size)
{
    struct label label = {.id = -1};
    struct buffer content = {0};
    playlog_error ignored;
    file_read(path, sizeof label, &content, &ignored);
    if (content.size == sizeof label) memcpy(&label, content.data, sizeof label);
    buffer_free(&content);

    struct label *memory = is_private((int)label.id, size) ? attach((int)label.id) : NULL;
    if (!memory || memcmp(memory, &label, sizeof label) == 0) return memory;
    shmdt(memory);
    return NULL;
}

static struct label *create(const char *path, size_t size)
{
    int id = shmget(IPC_PRIVATE, size, IPC_CREAT | PRIVATE_MODE);
    if (id < 0) return NULL;
    struct label *memory = attach(id);
    /* Linux lets others attach until the last has left. */
    shmctl(id, IPC_RMID, NULL);
    if (!memory) return NULL;

    memory->id = id;
    random_bytes(memory->nonce, sizeof memory->nonce);
    playlog_error ignored;
    file_replace(path, (struct span){(const char *)memory, sizeof *memory}, UNSYNCED, &ignored);
    return memory;
}

void *shared_memory_join(const char *path, size_t size)
{
    struct label *memory = find(path, sizeof *memory + size);
    if (!memory) memory = create(path, sizeof *memory + size);
    return memory ? memory + 1 : NULL;
}

void shared_memory_leave(void *memory)
{
    if (memory) shmdt((struct label *)memory - 1);
}
