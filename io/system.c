#include "io/system.h"

#include "io/system/entry.h"
#include "io/system/handle.h"

#include <sodium.h>
#include <stdlib.h>

playlog_result system_start(playlog_error *error)
{
    standard_handles_reserve();
    if (sodium_init() >= 0) return PLAYLOG_OK;
    return fail(error, PLAYLOG_NOT_AVAILABLE, "libsodium cannot start: no source of randomness");
}

playlog_ticks ticks_of_unix_time(int64_t seconds)
{
    const int64_t first = -PLAYLOG_TICKS_UNIX_EPOCH / PLAYLOG_TICKS_PER_SECOND;
    const int64_t last = (PLAYLOG_TICKS_MAX - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
    if (seconds < first) seconds = first;
    if (seconds > last) seconds = last;
    return PLAYLOG_TICKS_UNIX_EPOCH + seconds * PLAYLOG_TICKS_PER_SECOND;
}

struct clock_reading clock_read_shifted(void)
{
    const char *path = environment_get("PLAYLOG_CLOCK_OFFSET_FILE");
    struct clock_reading now = {clock_now(),
                                clock_steady_ns() / (SECOND_NS / PLAYLOG_TICKS_PER_SECOND)};
    if (!path) return now;
    struct buffer text = {0};
    playlog_error absent;
    file_read(path, 32, &text, &absent);
    put_byte(&text, 0);
    if (!text.failed) {
        char *rest = NULL;
        playlog_ticks passed = (int32_t)strtol(text.data, &rest, 10) * PLAYLOG_TICKS_PER_SECOND;
        now.steady += passed;
        now.wall += passed + (int32_t)strtol(rest, NULL, 10) * PLAYLOG_TICKS_PER_SECOND;
    }
    buffer_free(&text);
    return now;
}

void memory_wipe(void *secret, size_t size)
{
    if (secret) sodium_memzero(secret, size);
}

void secret_buffer_free(struct buffer *buffer)
{
    memory_wipe(buffer->data, buffer->size);
    buffer_free(buffer);
}

playlog_result executable_directory(struct path *directory, playlog_error *error)
{
    int failure = entry_of_executable(directory);
    if (failure) return fail_system(error, failure, "find", "the program's own file");
    path_go_up(directory);
    return PLAYLOG_OK;
}
