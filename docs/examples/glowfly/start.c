#include "start.h"

#include <string.h>

bool start_read(const void *bytes, size_t size, struct start *start)
{
    if (size != sizeof *start) return false;
    memcpy(start, bytes, size);
    struct night fresh = night_begin(start->seed);
    return memcmp(&start->night, &fresh, sizeof fresh) == 0 &&
           start->name[NAME_LETTERS_MAX] == '\0';
}
