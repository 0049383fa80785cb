#include "io/system.h"
#include "io/system/windows/win32.h"

playlog_ticks clock_now(void)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return ticks_of_file_time(now);
}

int64_t clock_steady_ns(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    /* In two parts, as the product would overflow a quarter of an hour after booting. */
    int64_t seconds = count.QuadPart / rate.QuadPart;
    int64_t rest = count.QuadPart % rate.QuadPart;
    return seconds * 1000000000 + rest * 1000000000 / rate.QuadPart;
}
