/* A segment is a named section of the logon session, which by default no other user may open. */
#include "io/net/system/shared_memory.h"

#include "io/system.h"
#include "io/system/windows/win32.h"

#include <inttypes.h>
#include <stdio.h>

struct section_name {
    char text[sizeof "Local\\playlog-" + 16];
};

static struct section_name name_of(int64_t id)
{
    struct section_name name;
    (void)snprintf(name.text, sizeof name.text, "Local\\playlog-%016" PRIx64, (uint64_t)id);
    return name;
}

/* Maps `section`, and closes it if that fails. */
static bool map(HANDLE section, int64_t id, size_t size, struct segment *segment)
{
    if (!section) return false;
    void *memory = MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, size);
    if (memory)
        *segment = (struct segment){memory, id, section};
    else
        CloseHandle(section);
    return memory != NULL;
}

bool segment_create(size_t size, struct segment *segment)
{
    /* The id is random, so that nobody can take the name beforehand. */
    int64_t id = 0;
    random_bytes(&id, sizeof id);
    HANDLE section = CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, (DWORD)size,
                                        name_of(id).text);
    return map(section, id, size, segment);
}

bool segment_attach(int64_t id, size_t size, struct segment *segment)
{
    return map(OpenFileMappingA(FILE_MAP_WRITE, FALSE, name_of(id).text), id, size, segment);
}

void segment_detach(struct segment *segment)
{
    if (!segment->memory) return;
    UnmapViewOfFile(segment->memory);
    CloseHandle(segment->handle);
    *segment = (struct segment){0};
}
