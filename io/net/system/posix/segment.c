/* This is System V shared memory, as no other kind has a name and is freed after a crash. */
#include "io/net/system/shared_memory.h"

#include <sys/shm.h>
#include <unistd.h>

enum {
    PRIVATE_MODE = 0600
};

static bool attach(int id, struct segment *segment)
{
    void *memory = shmat(id, NULL, 0);
    if ((intptr_t)memory == -1) return false;
    *segment = (struct segment){.memory = memory, .id = id};
    return true;
}

bool segment_create(size_t size, struct segment *segment)
{
    int id = shmget(IPC_PRIVATE, size, IPC_CREAT | PRIVATE_MODE);
    if (id < 0) return false;
    bool is_attached = attach(id, segment);
    /* Linux lets others attach until the last has left. On macOS each game gets its own. */
    shmctl(id, IPC_RMID, NULL);
    return is_attached;
}

static bool is_private(int id, size_t size)
{
    struct shmid_ds status;
    if (shmctl(id, IPC_STAT, &status) != 0) return false;
    return status.shm_perm.cuid == geteuid() && status.shm_perm.uid == geteuid() &&
           (status.shm_perm.mode & 0777) == PRIVATE_MODE && status.shm_segsz == size;
}

bool segment_attach(int64_t id, size_t size, struct segment *segment)
{
    return is_private((int)id, size) && attach((int)id, segment);
}

void segment_detach(struct segment *segment)
{
    if (segment->memory) shmdt(segment->memory);
    *segment = (struct segment){0};
}
