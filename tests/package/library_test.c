/* What a game's compiler and linker see of playlog. `./dev package` tries the installed files. */
#include "tests/engine/game.h"
#include "tests/package/shell.h"

#include <playlog/client.h>

#include <stdlib.h>

#define INCLUDES "-I'" SOURCE_ROOT "/events/include' -I'" SOURCE_ROOT "/engine/include'"
#define ADAPTERS ADAPTER_FOLDER "/"
#define STRICT "-Wall -Wextra -Wconversion -Wshadow -Wundef -pedantic-errors -Werror"

#ifdef __SANITIZE_ADDRESS__
#define SANITIZER "-fsanitize=address"
#else
#define SANITIZER ""
#endif

SANDBOXED_SUITE(library);

/* Each file that a compiler is given is a translation unit of its own. */
static void expect_each_compiles(const char *headers, const char *flags)
{
    static const char *const languages[] = {"-x c -std=c11", "-x c++ -std=c++17"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        shell(C_COMPILER " -fsyntax-only " STRICT " " INCLUDES " %s %s %s", flags, languages[i],
              headers);
    }
}

static void copy_headers(void)
{
    shell("mkdir core adapter; cp '" SOURCE_ROOT "'/*/include/playlog/*.h core; "
          "mv core/{sdl2,sdl2_window,sdl3,glfw,opengl}.h adapter");
}

/* The calls that the headers that match a pattern declare, sorted, one a line. Free it. */
static char *declared_in(const char *headers)
{
    return strdup(shell("grep -hv '^#' %s | tr -d '\\n' | grep -o 'PLAYLOG_API[^(]*' | "
                        "grep -o 'playlog_[a-z0-9_]*$' | sort",
                        headers));
}

static void expect_exports(const char *library, const char *table, const char *expected)
{
    cr_expect_str_eq(
        shell("nm -j --defined-only %s '%s' | grep '^[^:]*[^:]$' | sort", table, library), expected,
        "%s exports other names than are declared", library);
}

Test(library, has_the_version_that_its_files_are_named_for)
{
    cr_expect_str_eq(playlog_version(), PROJECT_VERSION);
}

Test(library, each_header_compiles_alone_as_c11_and_cpp17)
{
    copy_headers();
    expect_each_compiles("core/*.h", "");
}

Test(library, each_header_gives_its_calls_c_linkage)
{
    copy_headers();
    cr_expect_str_eq(shell("grep -L 'extern \"C\"' $(grep -l '^PLAYLOG_API' */*.h) || true"), "");
}

Test(library, a_cpp_exception_passes_through_it_and_the_close_still_saves)
{
    shell(C_COMPILER " " SANITIZER " " INCLUDES " '" SOURCE_ROOT
                     "/tests/package/throwing_game.cpp' "
                     "'" SHARED_LIBRARY "' -lstdc++ -Wl,-rpath,\"$(dirname '" SHARED_LIBRARY "')\" "
                     "-o game && ./game");
    cr_expect_eq(game_count_events(EVENT_stat), 1);
    cr_expect_eq(game_count_events(EVENT_session_end), 1);
}

Test(library, both_libraries_export_the_declared_calls_and_nothing_else)
{
    copy_headers();
    char *declared = declared_in("core/*.h");
    assert_contains(declared, "\nplaylog_open\n");
    expect_exports(SHARED_LIBRARY, "--dynamic", declared);
    expect_exports(STATIC_LIBRARY, "--extern-only", declared);
    free(declared);
}

Test(library, the_adapters_headers_compile_alone)
{
    copy_headers();
    expect_each_compiles("adapter/opengl.h", "");
    if (file_status(ADAPTERS "libplaylog-sdl2.so").kind != FILE_MISSING)
        expect_each_compiles("adapter/sdl2*.h",
                             "$(pkg-config --cflags sdl2 | sed 's/-I/-isystem/g')");
    if (file_status(ADAPTERS "libplaylog-glfw.so").kind != FILE_MISSING)
        expect_each_compiles("adapter/glfw.h", "$(pkg-config --cflags glfw3)");
}

Test(library, each_adapter_that_is_built_exports_the_declared_calls_and_nothing_else)
{
    copy_headers();
    for (const char *const *name = WORDS("sdl2", "sdl3", "glfw", "opengl"); *name; name++) {
        playlog_error error;
        struct path headers;
        struct path shared;
        struct path archive;
        assert_ok(path_format(&headers, &error, "adapter/%s*.h", *name));
        assert_ok(path_format(&shared, &error, ADAPTERS "libplaylog-%s.so", *name));
        assert_ok(path_format(&archive, &error, ADAPTERS "libplaylog-%s.a", *name));
        char *declared = declared_in(headers.text);
        assert_contains(declared, "_open\n");
        if (file_status(shared.text).kind != FILE_MISSING) {
            expect_exports(shared.text, "--dynamic", declared);
            expect_exports(archive.text, "--extern-only", declared);
        }
        free(declared);
    }
}
