#include "io/system/handle.h"

#include "io/system/windows/win32.h"

enum {
    PART_SIZE_MAX = 1 << 30
};

/* A lock on Windows also bars reading, so these are on bytes past all content. */
#define LOCKED_BYTE ((uint64_t)INT64_MAX - 1024)
#define FIRST_NUMBERED_BYTE (LOCKED_BYTE + 1)

/* Files are opened as handles here, and those never take the number of a standard stream. */
void standard_handles_reserve(void)
{
}

int handle_open(const char *path, enum open_mode mode, file_handle *handle)
{
    bool writes = mode == OPEN_TO_WRITE || mode == OPEN_NEW;
    DWORD access = GENERIC_READ | (writes ? GENERIC_WRITE : 0);
    if (mode == OPEN_NEW) return path_open(path, access, CREATE_NEW, 0, handle);
    /* With this flag a directory opens too, so that the caller can say what is wrong. */
    return path_open(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, handle);
}

int handle_close(file_handle handle)
{
    return CloseHandle(handle) ? 0 : last_failure();
}

int handle_status(file_handle handle, struct file_status *status)
{
    *status = (struct file_status){.kind = FILE_OTHER};
    if (GetFileType(handle) != FILE_TYPE_DISK) return 0;
    BY_HANDLE_FILE_INFORMATION native;
    if (!GetFileInformationByHandle(handle, &native)) return last_failure();
    *status = (struct file_status){
        .kind = native.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_DIRECTORY : FILE_REGULAR,
        .size = (uint64_t)native.nFileSizeHigh << 32 | native.nFileSizeLow,
        .modified = ticks_of_file_time(native.ftLastWriteTime),
        .modified_exactly = ticks_of_file_time(native.ftLastWriteTime),
    };
    return 0;
}

static OVERLAPPED place_of(uint64_t offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD part_of(size_t size)
{
    return size < PART_SIZE_MAX ? (DWORD)size : PART_SIZE_MAX;
}

int handle_read_at(file_handle handle, uint64_t offset, void *to, size_t size, size_t *got)
{
    for (*got = 0; *got < size;) {
        OVERLAPPED place = place_of(offset + *got);
        DWORD part = 0;
        if (!ReadFile(handle, (char *)to + *got, part_of(size - *got), &part, &place) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return last_failure();
        if (part == 0) break;
        *got += part;
    }
    return 0;
}

/* With no offset, it writes where the last write ended. */
static int write_all(file_handle handle, const uint64_t *offset, struct span bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        OVERLAPPED place = place_of(offset ? *offset + done : 0);
        DWORD part = 0;
        if (!WriteFile(handle, bytes.data + done, part_of(bytes.size - done), &part,
                       offset ? &place : NULL))
            return last_failure();
        done += part;
    }
    return 0;
}

int handle_write_at(file_handle handle, uint64_t offset, struct span bytes)
{
    return write_all(handle, &offset, bytes);
}

int handle_write(file_handle handle, struct span bytes)
{
    return write_all(handle, NULL, bytes);
}

int handle_flush(file_handle handle)
{
    return FlushFileBuffers(handle) ? 0 : last_failure();
}

int handle_lock(file_handle handle, enum lock_mode mode)
{
    DWORD flags = mode == LOCK_PROBE ? 0 : LOCKFILE_EXCLUSIVE_LOCK;
    if (mode == LOCK_OR_FAIL || mode == LOCK_PROBE) flags |= LOCKFILE_FAIL_IMMEDIATELY;
    /* These lock all of the file, so as to meet whichever part of it another program locks. */
    bool is_whole = mode == LOCK_OR_WAIT || mode == LOCK_OR_FAIL;
    OVERLAPPED place = place_of(is_whole ? 0 : LOCKED_BYTE);
    uint64_t size = is_whole ? LOCKED_BYTE + 1 : 1;
    bool is_locked = LockFileEx(handle, flags, 0, (DWORD)size, (DWORD)(size >> 32), &place);
    return is_locked ? 0 : last_failure();
}

void handle_lock_byte(file_handle handle, uint8_t number, bool is_locked)
{
    OVERLAPPED place = place_of(FIRST_NUMBERED_BYTE + number);
    if (is_locked)
        LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
    else
        UnlockFileEx(handle, 0, 1, 0, &place);
}

static int map_view(file_handle handle, bool is_writable, size_t size, char **data)
{
    uint64_t end = size;
    HANDLE section = CreateFileMappingW(handle, NULL, is_writable ? PAGE_READWRITE : PAGE_READONLY,
                                        (DWORD)(end >> 32), (DWORD)end, NULL);
    if (!section) return last_failure();
    void *view = MapViewOfFile(section, is_writable ? FILE_MAP_WRITE : FILE_MAP_READ, 0, 0, size);
    int failure = view ? 0 : last_failure();
    CloseHandle(section);
    if (view) *data = view;
    return failure;
}

int handle_map(file_handle handle, size_t size, char **data)
{
    /* This lengthens the file, and fails if the disk has no room for it. */
    return map_view(handle, true, size, data);
}

int handle_map_to_read(file_handle handle, size_t size, char **data)
{
    return map_view(handle, false, size, data);
}

void handle_unmap(char *data, size_t size)
{
    (void)size;
    UnmapViewOfFile(data);
}

size_t memory_page_size(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

void memory_let_go(const char *pages, size_t size)
{
    /* For pages that are not locked, this takes them out of the working set. */
    VirtualUnlock((void *)pages, size);
}
