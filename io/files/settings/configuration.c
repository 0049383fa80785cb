/* Merges the sources of the configuration, and checks the result. */
#include "io/files/characters.h"
#include "io/files/settings.h"
#include "io/files/settings/endpoint.h"
#include "io/files/variables.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <inttypes.h>

enum {
    FILE_SIZE_MAX = 16384,
    FILE_DEPTH_MAX = 16,
    FILE_MEMBERS_MAX = 256,
    DEFAULT_AVATAR_CATALOG_BYTES = 64 << 20
};

enum configuration_key {
    KEY_ENDPOINT,
    KEY_GAME_ID,
    KEY_CA_BUNDLE,
    KEY_TITLE_VERSION,
    KEY_INSECURE_LOOPBACK,
    KEY_AVATAR_UPDATES,
    KEY_AVATAR_BYTES,
    KEY_COUNT
};

enum setting_type {
    SETTING_TEXT,
    SETTING_FLAG,
    SETTING_SIZE,
};

static const struct configuration_key_info {
    const char *name;
    const char *variable;
    enum setting_type type;
    size_t size_max;
} keys[KEY_COUNT] = {
    [KEY_ENDPOINT] = {"endpoint", "CNA_GAMER_SERVICES_ENDPOINT", SETTING_TEXT, ENDPOINT_MAX},
    [KEY_GAME_ID] = {"gameId", "CNA_GAME_ID", SETTING_TEXT, GAME_ID_MAX},
    [KEY_CA_BUNDLE] = {"caBundle", "CNA_GAMER_SERVICES_CA_BUNDLE", SETTING_TEXT, CA_BUNDLE_MAX},
    [KEY_TITLE_VERSION] = {"titleVersion", "CNA_GAME_VERSION", SETTING_TEXT, TITLE_VERSION_MAX},
    [KEY_INSECURE_LOOPBACK] = {"insecureLoopback", "CNA_GAMER_SERVICES_INSECURE_LOOPBACK",
                               SETTING_FLAG, 0},
    [KEY_AVATAR_UPDATES] = {"avatarCatalogUpdates", "CNA_AVATAR_CATALOG_UPDATES", SETTING_FLAG, 0},
    [KEY_AVATAR_BYTES] = {"maxAvatarCatalogBytes", NULL, SETTING_SIZE, 0},
};

/* This is the last value given for a key, and who gave it. Both texts are borrowed. */
struct setting {
    const char *source;
    struct span text; /* has a NUL after it, and none in it */
    bool flag;
    uint64_t size;
};

struct merged_settings {
    struct setting of[KEY_COUNT];
};

static const struct merged_settings defaults = {{
    [KEY_AVATAR_UPDATES] = {.flag = true},
    [KEY_AVATAR_BYTES] = {.size = DEFAULT_AVATAR_CATALOG_BYTES},
}};

/* A file stays loaded for as long as settings borrow from it. */
struct settings_file {
    struct path path;
    struct json_document document;
};

static playlog_result refuse_member(const char *path, const struct json *member, const char *cause,
                                    playlog_error *error)
{
    return fail(error, PLAYLOG_INVALID_CONFIGURATION, "%s, line %" PRIu32 ": %s %s", path,
                json_source_line(member), json_quote(json_name(member)).text, cause);
}

static playlog_result merge_member(const char *path, const struct json *member,
                                   struct merged_settings *settings, playlog_error *error)
{
    size_t key = 0;
    while (key < KEY_COUNT && !span_equal(json_name(member), span_of(keys[key].name)))
        key++;
    if (key == KEY_COUNT)
        return refuse_member(path, member,
                             "is not a known key; use endpoint, gameId, caBundle, titleVersion, "
                             "insecureLoopback, avatarCatalogUpdates or maxAvatarCatalogBytes",
                             error);

    struct setting *setting = &settings->of[key];
    setting->source = path;
    if (keys[key].type == SETTING_FLAG && !json_get_bool(member, &setting->flag))
        return refuse_member(path, member, "must be true or false, without quotes", error);
    if (keys[key].type == SETTING_SIZE && !json_get_plain_uint(member, &setting->size))
        return refuse_member(
            path, member, "must be a non-negative 64-bit integer in plain digits, without quotes",
            error);
    if (keys[key].type == SETTING_TEXT &&
        !json_get_text(member, keys[key].size_max, &setting->text))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "%s, line %" PRIu32 ": %s must be a string of up to %zu bytes with no NUL",
                    path, json_source_line(member), json_quote(json_name(member)).text,
                    keys[key].size_max);
    return PLAYLOG_OK;
}

/* The codes for a file that is too large or empty are CNA's, odd as they are. */
static playlog_result parse_file(struct settings_file *file, playlog_error *error)
{
    const char *path = file->path.text;
    struct buffer text = {0};
    playlog_result result = file_read(path, FILE_SIZE_MAX, &text, error);
    if (result == PLAYLOG_LIMIT_EXCEEDED) {
        result = fail(error, PLAYLOG_INVALID_CONFIGURATION, "%s", error->message);
    } else if (result == PLAYLOG_OK && text.size == 0) {
        result =
            fail(error, PLAYLOG_LIMIT_EXCEEDED, "%s is empty; write {} in it, or remove it", path);
    } else if (result == PLAYLOG_OK) {
        struct json_options limits = {.depth_max = FILE_DEPTH_MAX, .members_max = FILE_MEMBERS_MAX};
        result = json_parse(buffer_span(&text), path, limits, &file->document, error);
    }
    buffer_free(&text);
    return result;
}

static playlog_result merge_file(struct settings_file *file, struct merged_settings *settings,
                                 playlog_error *error)
{
    TRY(parse_file(file, error));
    const struct json *root = file->document.root;
    if (json_kind(root) != JSON_OBJECT)
        return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                    "%s, line %" PRIu32 ": the top level must be an object, {...}", file->path.text,
                    json_source_line(root));
    for (const struct json *member = json_first(root); member; member = json_next(member))
        TRY(merge_member(file->path.text, member, settings, error));
    return PLAYLOG_OK;
}

static playlog_result merge_user_file(struct settings_file *file, struct merged_settings *settings,
                                      playlog_error *error)
{
    const char *config_home = directory_variable_get("XDG_CONFIG_HOME");
    const char *base = config_home ? config_home : environment_get("HOME");
    if (!base) return PLAYLOG_OK;
    TRY(path_format(&file->path, error, "%s%s/cna/gamer-services.json", base,
                    config_home ? "" : "/.config"));
    playlog_result result = merge_file(file, settings, error);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}

/* Finds a file in the working directory, or else in the title directory, where a game ships it. */
static playlog_result find_shipped(const char *title_directory, const char *name, struct path *path,
                                   playlog_error *error)
{
    playlog_error too_long;
    bool is_there = title_directory[0] && file_status(name).kind == FILE_MISSING &&
                    path_format(path, &too_long, "%s/%s", title_directory, name) == PLAYLOG_OK &&
                    file_status(path->text).kind == FILE_REGULAR;
    return is_there ? PLAYLOG_OK : path_format(path, error, "%s", name);
}

static playlog_result merge_manifest(const char *title_directory, struct settings_file *file,
                                     struct merged_settings *settings, playlog_error *error)
{
    const char *named = environment_get("CNA_GAMER_SERVICES_MANIFEST");
    TRY(find_shipped(named ? "" : title_directory, named ? named : "cna-title.json", &file->path,
                     error));
    playlog_result result = merge_file(file, settings, error);
    if (result != PLAYLOG_NOT_FOUND) return result;
    if (!named) return PLAYLOG_OK;
    return fail(error, PLAYLOG_CONFIGURATION_NOT_FOUND,
                "CNA_GAMER_SERVICES_MANIFEST names %s, which does not exist; correct or unset it",
                named);
}

static playlog_result merge_variables(struct merged_settings *settings, playlog_error *error)
{
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const char *variable = keys[key].variable;
        struct span value = span_of(variable ? environment_get(variable) : NULL);
        if (value.size == 0) continue;
        if (keys[key].type == SETTING_FLAG && !is_made_of(value, "01", 1, 1))
            return fail(error, PLAYLOG_INVALID_CONFIGURATION, "%s must be 0 or 1, not %s", variable,
                        json_quote(value).text);
        settings->of[key] =
            (struct setting){.source = variable, .text = value, .flag = value.data[0] == '1'};
    }
    return PLAYLOG_OK;
}

static playlog_result refuse_setting(const struct merged_settings *settings,
                                     enum configuration_key key, const char *wanted,
                                     playlog_error *error)
{
    const struct setting *setting = &settings->of[key];
    return fail(error, PLAYLOG_INVALID_CONFIGURATION, "%s: %s must be %s, not %s", setting->source,
                keys[key].name, wanted, json_quote(setting->text).text);
}

/* No message repeats the URL, which may hold a password. */
static playlog_result check_endpoint(const struct merged_settings *settings, playlog_error *error)
{
    const struct setting *url = &settings->of[KEY_ENDPOINT];
    struct endpoint endpoint;
    const char *fault = endpoint_parse(url->text.data, &endpoint);
    if (fault)
        return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                    "%s: the endpoint %s; write it as https://host:port/cna/v1", url->source,
                    fault);
    if (endpoint_is_secure(&endpoint, settings->of[KEY_INSECURE_LOOPBACK].flag)) return PLAYLOG_OK;
    return fail(error, PLAYLOG_SECURE_TRANSPORT_REQUIRED,
                "%s: the endpoint must use https. For development, http is allowed to 127.0.0.1 or "
                "[::1] with insecureLoopback on (CNA_GAMER_SERVICES_INSECURE_LOOPBACK=1)",
                url->source);
}

static playlog_result validate(const struct merged_settings *settings, playlog_error *error)
{
    const struct setting *of = settings->of;
    struct title_version version;
    if (of[KEY_TITLE_VERSION].text.size > 0 &&
        !title_version_parse(of[KEY_TITLE_VERSION].text, &version))
        return refuse_setting(settings, KEY_TITLE_VERSION,
                              "like 1.2.0: 1 to 4 groups of 1 to 9 digits, in up to 32 bytes",
                              error);
    if (of[KEY_ENDPOINT].text.size == 0) return PLAYLOG_OK;

    if (of[KEY_GAME_ID].text.size == 0)
        return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                    "%s: an endpoint needs a game id too; set gameId, or CNA_GAME_ID",
                    of[KEY_ENDPOINT].source);
    if (!is_identifier(of[KEY_GAME_ID].text))
        return refuse_setting(settings, KEY_GAME_ID, IDENTIFIER_RULE, error);
    if (of[KEY_CA_BUNDLE].text.size > CA_BUNDLE_MAX)
        return refuse_setting(settings, KEY_CA_BUNDLE, "a path of up to 4096 bytes", error);
    return check_endpoint(settings, error);
}

/* Offline, a text that only a service needs is not checked. If it is too long, it stays empty. */
static void copy_text(const struct merged_settings *settings, enum configuration_key key,
                      char *zeroed)
{
    struct span text = settings->of[key].text;
    if (text.size > 0 && text.size <= keys[key].size_max) memcpy(zeroed, text.data, text.size);
}

static playlog_result build_configuration(const struct merged_settings *settings,
                                          struct configuration *configuration, playlog_error *error)
{
    TRY(validate(settings, error));
    *configuration = (struct configuration){
        .insecure_loopback = settings->of[KEY_INSECURE_LOOPBACK].flag,
        .avatar_catalog_updates = settings->of[KEY_AVATAR_UPDATES].flag,
        .avatar_catalog_bytes_max = settings->of[KEY_AVATAR_BYTES].size,
    };
    copy_text(settings, KEY_ENDPOINT, configuration->endpoint);
    copy_text(settings, KEY_GAME_ID, configuration->game_id);
    copy_text(settings, KEY_CA_BUNDLE, configuration->ca_bundle);
    copy_text(settings, KEY_TITLE_VERSION, configuration->title_version);
    return PLAYLOG_OK;
}

playlog_result configuration_read(const char *title_directory, struct configuration *configuration,
                                  playlog_error *error)
{
    struct merged_settings settings = defaults;
    struct settings_file user_file = {0};
    struct settings_file manifest = {0};
    playlog_result result = merge_user_file(&user_file, &settings, error);
    if (result == PLAYLOG_OK) result = merge_manifest(title_directory, &manifest, &settings, error);
    if (result == PLAYLOG_OK) result = merge_variables(&settings, error);
    struct path bundle;
    struct span *named = &settings.of[KEY_CA_BUNDLE].text;
    if (named->size > 0 &&
        find_shipped(title_directory, named->data, &bundle, &(playlog_error){0}) == PLAYLOG_OK)
        *named = span_of(bundle.text);
    if (result == PLAYLOG_OK) result = build_configuration(&settings, configuration, error);
    json_document_free(&user_file.document);
    json_document_free(&manifest.document);
    return result;
}

playlog_result configuration_override(const char *endpoint, const char *game_id,
                                      const char *ca_bundle, const char *title_version,
                                      bool insecure_loopback, struct configuration *configuration,
                                      playlog_error *error)
{
    struct merged_settings settings = defaults;
    for (size_t key = 0; key < KEY_COUNT; key++)
        settings.of[key].source = "the game's configuration override";
    settings.of[KEY_ENDPOINT].text = span_of(endpoint);
    settings.of[KEY_GAME_ID].text = span_of(game_id);
    settings.of[KEY_CA_BUNDLE].text = span_of(ca_bundle);
    settings.of[KEY_TITLE_VERSION].text = span_of(title_version);
    settings.of[KEY_INSECURE_LOOPBACK].flag = insecure_loopback;
    return build_configuration(&settings, configuration, error);
}
