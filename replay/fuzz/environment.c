/* The environment in which the game runs. */
#include "io/system.h"
#include "replay/fuzz/fuzzer.h"

/* Puts a value after those that a variable has, so that it prevails. */
static bool append_to(const char *name, const char *value)
{
    struct buffer text = {0};
    const char *earlier = environment_get(name);
    if (earlier) put_text(&text, earlier);
    if (earlier) put_byte(&text, ':');
    put_bytes(&text, value, strlen(value) + 1);
    bool is_set = !text.failed && environment_set(name, text.data);
    buffer_free(&text);
    return is_set;
}

/* Without these, a report would end the game like any error of its own, or not at all. */
static bool make_reports_fatal(void)
{
    return append_to("ASAN_OPTIONS", "abort_on_error=1:log_path=stderr:verify_asan_link_order=0") &&
           append_to("UBSAN_OPTIONS", "abort_on_error=1:log_path=stderr:halt_on_error=1") &&
           append_to("TSAN_OPTIONS", "abort_on_error=1:log_path=stderr:halt_on_error=1");
}

static playlog_result skip_sleeps(const struct fuzzer *fuzzer)
{
#ifndef __linux__
    (void)fuzzer;
    return PLAYLOG_OK;
#else
    extern const unsigned char no_sleep_library[];
    extern const size_t no_sleep_library_size;
    struct span library = {(const char *)no_sleep_library, no_sleep_library_size};
    struct path path;
    TRY(path_format(&path, fuzzer->error, "%s/no_sleep.so", fuzzer->scratch.text));
    TRY(file_replace(path.text, library, UNSYNCED, fuzzer->error));
    return append_to("LD_PRELOAD", path.text) ? PLAYLOG_OK : fail_no_memory(fuzzer->error);
#endif
}

/*
 * A library that takes part needs none of this. It is for the game's own saves, for the tool's own
 * clients, and for the one run of a game that turns out not to take part.
 */
static playlog_result hide_real_files(const struct fuzzer *fuzzer)
{
    struct path store;
    TRY(path_format(&store, fuzzer->error, "%s/store", fuzzer->folder.text));
    const char *const variables[][2] = {
        {"XDG_DATA_HOME", fuzzer->folder.text},
        {"PLAYLOG_STORE", store.text},
        {"CNA_GAMER_SERVICES_PROFILES_DIR", NULL},
        {"CNA_GAMER_SERVICES_CREDENTIALS_DIR", "0"},
        {"CNA_GAMER_SERVICES_KEYRING", "0"},
        {"CNA_GAMER_SERVICES_ENDPOINT", NULL},
        {"PLAYLOG_BREAK_AT", NULL},
        {"PLAYLOG_CLOCK_OFFSET_FILE", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        if (!environment_set(variables[i][0], variables[i][1]))
            return fail_no_memory(fuzzer->error);
    }
    return PLAYLOG_OK;
}

playlog_result environment_prepare(const struct fuzzer *fuzzer)
{
    if (!make_reports_fatal()) return fail_no_memory(fuzzer->error);
    TRY(skip_sleeps(fuzzer));
    return hide_real_files(fuzzer);
}
