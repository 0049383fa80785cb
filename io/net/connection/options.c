#include "io/net/connection/options.h"

#include "io/files/variables.h"
#include "io/simulation/simulation.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    REQUEST_TIMEOUT_MS = 10000,
    REQUEST_TIMEOUT_MS_MAX = 60000,
};

static int64_t read_timeout_ms(void)
{
    const char *text = environment_get("PLAYLOG_REQUEST_TIMEOUT_MS");
    if (!text) return REQUEST_TIMEOUT_MS;
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    return *end || number < 1 || number > REQUEST_TIMEOUT_MS_MAX ? REQUEST_TIMEOUT_MS : number;
}

/* Finds playlog's folder under the one that a variable names. Returns false if that is unset. */
static bool find_below(const char *variable, const char *middle, const char *name,
                       struct path *folder)
{
    const char *root = directory_variable_get(variable);
    if (!root) return false;
    /* The path is made absolute, so that a later chdir does not move it. */
    playlog_error ignored;
    struct path resolved;
    if (path_resolve(root, &resolved, &ignored) == PLAYLOG_OK) root = resolved.text;
    return path_format(folder, &ignored, "%s%s/playlog/%s", root, middle, name) == PLAYLOG_OK;
}

/* playlog deletes files here, so it uses a subfolder even of a folder that the user has named. */
static void find_folder(const char *variable, const char *xdg_variable, const char *below_home,
                        const char *name, struct path *folder)
{
    if (find_below(variable, "", name, folder)) return;
    if (find_below(xdg_variable, "", name, folder)) return;
    if (find_below("LOCALAPPDATA", "", name, folder)) return;
    if (!find_below("HOME", below_home, name, folder)) folder->text[0] = '\0';
}

/* Without a session bus, GLib would try to start one. */
static bool has_session_bus(void)
{
    if (environment_get("DBUS_SESSION_BUS_ADDRESS")) return true;
    const char *runtime = directory_variable_get("XDG_RUNTIME_DIR");
    struct path bus;
    playlog_error ignored;
    if (!runtime || path_format(&bus, &ignored, "%s/bus", runtime) != PLAYLOG_OK) return false;
    return file_status(bus.text).kind == FILE_OTHER;
}

static bool is_off(const char *variable)
{
    return span_equal(span_of(environment_get(variable)), span_of("0"));
}

void connection_options_read(struct connection_options *options)
{
    static const char credentials[] = "CNA_GAMER_SERVICES_CREDENTIALS_DIR";
    options->keeps_credentials = !is_off(credentials);
    options->credentials.text[0] = '\0';
    if (options->keeps_credentials)
        find_folder(credentials, "XDG_DATA_HOME", "/.local/share", "credentials",
                    &options->credentials);
    find_folder("CNA_GAMER_SERVICES_CACHE_DIR", "XDG_CACHE_HOME", "/.cache", "pictures",
                &options->pictures);
    options->uses_keyring = !is_off("CNA_GAMER_SERVICES_KEYRING") && has_session_bus();
    options->uses_event_channel = !is_off("CNA_GAMER_SERVICES_EVENTS");
    options->request_timeout_ms = read_timeout_ms();
    if (!simulation_is_on()) return;
    options->keeps_credentials = false;
    options->uses_keyring = false;
    options->credentials.text[0] = '\0';
    options->pictures.text[0] = '\0';
}
