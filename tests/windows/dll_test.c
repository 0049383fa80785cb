#include "io/system/windows/win32.h"
#include "tests/support/values.h"

#include <ctype.h>
#include <stdlib.h>

SANDBOXED_SUITE(windows_dll);

static HMODULE dll;

static void load(void)
{
    wchar_t *path = utf16_of(span_of(DLL_PATH));
    dll = LoadLibraryW(path);
    cr_assert(dll, "error %lu", GetLastError());
    free(path);
}

static const void *at(DWORD offset)
{
    return (const char *)dll + offset;
}

static const void *table(size_t kind)
{
    const IMAGE_DOS_HEADER *start = at(0);
    const IMAGE_NT_HEADERS *headers = at((DWORD)start->e_lfanew);
    return at(headers->OptionalHeader.DataDirectory[kind].VirtualAddress);
}

/* Gives how many the header declares. */
static uint32_t expect_exported(const char *path)
{
    uint32_t count = 0;
    char *header = read_text(path);
    for (const char *next = header; (next = strstr(next, "\nPLAYLOG_API ")); next++, count++) {
        const char *end = strchr(next, '(');
        const char *name = end;
        while (isalnum((unsigned char)name[-1]) || name[-1] == '_')
            name--;
        name = text("%.*s", (int)(end - name), name);
        cr_expect(GetProcAddress(dll, name), "%s is not exported", name);
    }
    free(header);
    return count;
}

Test(windows_dll, it_exports_the_public_functions_and_nothing_else)
{
    load();
    uint32_t declared = 0;
    for (const char *const *part = WORDS("events", "engine"); *part; part++) {
        const char *folder = text(SOURCE_ROOT "/%s/include/playlog", *part);
        struct listing headers;
        playlog_error error;
        assert_ok(directory_list(folder, &headers, &error));
        for (uint32_t i = 0; i < headers.names.count; i++) {
            const char *name = headers.names.items[i];
            /* Each adapter is a library of its own. */
            if (!strstr("sdl2.h sdl2_window.h sdl3.h glfw.h opengl.h", name))
                declared += expect_exported(text("%s/%s", folder, name));
        }
        listing_free(&headers);
    }

    const IMAGE_EXPORT_DIRECTORY *exports = table(IMAGE_DIRECTORY_ENTRY_EXPORT);
    const DWORD *names = at(exports->AddressOfNames);
    for (DWORD i = 0; i < exports->NumberOfNames; i++) {
        const char *name = at(names[i]);
        cr_expect(strstr(name, "playlog_") == name, "it exports %s", name);
    }
    cr_expect_eq(exports->NumberOfFunctions, declared);
}

Test(windows_dll, it_needs_only_the_systems_libraries)
{
    load();
    const char *const *allowed = WORDS("advapi32.dll", "bcrypt.dll", "crypt32.dll", "kernel32.dll",
                                       "msvcrt.dll", "secur32.dll", "winmm.dll", "ws2_32.dll");
    const IMAGE_IMPORT_DESCRIPTOR *import = table(IMAGE_DIRECTORY_ENTRY_IMPORT);
    cr_assert_neq(import->Name, 0);
    for (; import->Name; import++) {
        const char *name = at(import->Name);
        const char *const *match = allowed;
        while (*match && !span_equal_ignoring_case(span_of(*match), span_of(name)))
            match++;
        cr_expect(*match, "it needs %s", name);
    }
}
