#include "io/system/program/local_time.h"

#include "io/system/windows/win32.h"

#include <stdlib.h>

const char example_zone_name[] = "\"Central Europe Standard Time\"";

static DYNAMIC_TIME_ZONE_INFORMATION zone;

/* Finds a zone by one of the names that `tzutil /l` lists. */
static bool find_zone(const wchar_t *name)
{
    /* MinGW-w64's import library for 32 bits lacks this function. */
    typedef DWORD WINAPI enumerator(DWORD, DYNAMIC_TIME_ZONE_INFORMATION *);
    HMODULE library = LoadLibraryExW(L"advapi32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    enumerator *enumerate =
        (enumerator *)(void (*)(void))GetProcAddress(library, "EnumDynamicTimeZoneInformation");
    for (DWORD i = 0; enumerate && enumerate(i, &zone) == ERROR_SUCCESS; i++) {
        if (_wcsicmp(zone.TimeZoneKeyName, name) == 0) return true;
    }
    return false;
}

bool local_time_enter_zone(const char *name)
{
    if (!name) {
        GetDynamicTimeZoneInformation(&zone);
        return true;
    }
    wchar_t *wide = utf16_of(span_of(name));
    bool is_known = wide && find_zone(wide);
    free(wide);
    return is_known;
}

playlog_ticks local_time_offset(playlog_ticks utc)
{
    /* Only whole seconds survive the conversions, which fail for a time before 1601. */
    utc -= utc % PLAYLOG_TICKS_PER_SECOND;
    uint64_t since_1601 = (uint64_t)(utc - TICKS_AT_1601);
    FILETIME time = {(DWORD)since_1601, (DWORD)(since_1601 >> 32)};
    SYSTEMTIME universal;
    SYSTEMTIME local;
    TIME_ZONE_INFORMATION rules;
    bool is_known = FileTimeToSystemTime(&time, &universal) &&
                    GetTimeZoneInformationForYear(universal.wYear, &zone, &rules) &&
                    SystemTimeToTzSpecificLocalTime(&rules, &universal, &local) &&
                    SystemTimeToFileTime(&local, &time);
    return is_known ? ticks_of_file_time(time) - utc : -zone.Bias * 60 * PLAYLOG_TICKS_PER_SECOND;
}
