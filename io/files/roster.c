#include "io/files/roster.h"

#include "io/files/characters.h"
#include "io/files/profile.h"
#include "io/json/writer.h"

#include <stdlib.h>

enum {
    ROSTER_SIZE_MAX = 262144,
    ROSTER_VERSION = 1,
    ROSTER_INDENT = 1
};

#define REPAIR_ADVICE ". The file is left as it is; repair it, or move it away"

/* The profiles that count, each with the object that it came from. */
struct roster_file {
    struct json_document document;
    struct roster roster;
    const struct json *objects[PLAYLOG_PROFILES_MAX];
    struct span removed;        /* a name to leave out when it is saved */
    const struct json *patched; /* an object to save with `patch` applied */
    const struct json *patch;
};

/* False if the roster is full. A name that it has already is passed over. */
static bool admit(struct roster_file *file, const struct profile *profile,
                  const struct json *object)
{
    struct roster *roster = &file->roster;
    if (roster_find(roster, span_of(profile->gamertag))) return true;
    if (roster->count == PLAYLOG_PROFILES_MAX) return false;
    file->objects[roster->count] = object;
    roster->profiles[roster->count++] = *profile;
    return true;
}

static playlog_result read_profiles(const char *path, struct roster_file *file,
                                    playlog_error *error)
{
    int64_t version = 0;
    const struct json *stated = json_member(file->document.root, "version");
    if (json_is(stated, JSON_STRING))
        return fail(error, PLAYLOG_DAMAGED, "%s has its \"version\" in quotes" REPAIR_ADVICE, path);
    json_get_int(stated, &version);
    if (version != ROSTER_VERSION)
        return fail(error, PLAYLOG_DAMAGED, "%s is not an object with \"version\": 1" REPAIR_ADVICE,
                    path);
    const struct json *profiles = json_member(file->document.root, "profiles");
    if (!json_is(profiles, JSON_ARRAY))
        return fail(error, PLAYLOG_DAMAGED, "%s has no \"profiles\" array" REPAIR_ADVICE, path);

    for (const struct json *object = json_first(profiles); object; object = json_next(object)) {
        struct profile profile;
        if (profile_from_json(object, &profile)) admit(file, &profile, object);
    }
    return PLAYLOG_OK;
}

/* Free `file->document` even after a failure. */
static playlog_result load(const char *path, struct roster_file *file, playlog_error *error)
{
    *file = (struct roster_file){0};
    struct json_options options = {.size_max = ROSTER_SIZE_MAX};
    playlog_result result = json_read_file(path, options, &file->document, error);
    if (result == PLAYLOG_NOT_FOUND) {
        struct span empty = span_of("{\"profiles\": [], \"version\": 1}");
        result = json_parse(empty, path, options, &file->document, error);
    }
    if (result == PLAYLOG_MALFORMED_MESSAGE || result == PLAYLOG_LIMIT_EXCEEDED)
        return fail(error, PLAYLOG_DAMAGED, "%s" REPAIR_ADVICE, error->message);
    return result == PLAYLOG_OK ? read_profiles(path, file, error) : result;
}

playlog_result roster_read(const char *path, struct roster *roster, playlog_error *error)
{
    struct roster_file file;
    playlog_result result = load(path, &file, error);
    *roster = file.roster;
    json_document_free(&file.document);
    return result;
}

/* Whether it counts as a profile or not. */
static bool is_removed(const struct roster_file *file, const struct json *object)
{
    struct span gamertag;
    return file->removed.size > 0 && json_get_string(json_member(object, "gamertag"), &gamertag) &&
           span_equal_ignoring_case(gamertag, file->removed);
}

/* All that the file had, valid or not, then the profiles from `first_new` on. */
static void put_profiles(struct json_writer *json, const struct json *old_profiles,
                         const struct roster_file *file, uint32_t first_new)
{
    json_begin_array(json);
    for (const struct json *object = json_first(old_profiles); object; object = json_next(object)) {
        if (object == file->patched)
            json_put_patched(json, object, file->patch);
        else if (!is_removed(file, object))
            json_put_sorted(json, object);
    }
    for (uint32_t i = first_new; i < file->roster.count; i++)
        json_put_sorted(json, file->objects[i]);
    json_end_array(json);
}

static void render(const struct roster_file *file, uint32_t first_new, struct buffer *text)
{
    json_members members = {0};
    if (!json_sort_members(file->document.root, &members)) text->failed = true;

    struct json_writer json = json_writer_of(text, ROSTER_INDENT);
    json_begin_object(&json);
    for (uint32_t i = 0; i < members.count; i++) {
        const struct json *member = members.items[i];
        json_key_span(&json, json_name(member));
        if (span_equal(json_name(member), span_of("profiles"))) {
            put_profiles(&json, member, file, first_new);
        } else {
            json_put_sorted(&json, member);
        }
    }
    json_end_object(&json);
    put_byte(text, '\n');
    free(members.items);
}

static playlog_result save(const char *path, const struct roster_file *file, uint32_t first_new,
                           playlog_error *error)
{
    struct buffer text = {0};
    render(file, first_new, &text);
    playlog_result result = PLAYLOG_OK;
    if (text.failed) {
        result = fail_no_memory(error);
    } else if (text.size > ROSTER_SIZE_MAX) {
        result = fail(error, PLAYLOG_LIMIT_EXCEEDED,
                      "%s would grow to %zu bytes, and the limit is %d; remove something from it",
                      path, text.size, ROSTER_SIZE_MAX);
    } else {
        result = file_replace(path, buffer_span(&text), SYNCED, error);
    }
    buffer_free(&text);
    return result;
}

/* Saves the newcomers that fit, even if others do not. */
static playlog_result extend(const char *path, struct roster_file *file,
                             const struct roster_file *source, uint32_t *added_count,
                             playlog_error *error)
{
    uint32_t first_new = file->roster.count;
    const struct profile *left_out = NULL;
    for (uint32_t i = 0; i < source->roster.count && !left_out; i++) {
        const struct profile *profile = &source->roster.profiles[i];
        if (!admit(file, profile, source->objects[i])) left_out = profile;
    }
    if (file->roster.count > first_new) TRY(save(path, file, first_new, error));
    *added_count = file->roster.count - first_new;
    if (!left_out) return PLAYLOG_OK;
    return fail(error, PLAYLOG_LIMIT_EXCEEDED,
                "no room for \"%s\": %s has the limit of %d profiles; remove one from it",
                left_out->gamertag, path, PLAYLOG_PROFILES_MAX);
}

static playlog_result lock_roster(const char *path, struct file_lock *lock, playlog_error *error)
{
    if (!path[0])
        return fail(error, PLAYLOG_STORAGE,
                    "there is no place for profiles.json; set CNA_GAMER_SERVICES_PROFILES_DIR");
    struct path place;
    TRY(path_format(&place, error, "%s", path));
    if (path_go_up(&place)) TRY(directory_create(place.text, error));
    TRY(path_format(&place, error, "%s.lock", path));
    return file_lock(place.text, lock, error);
}

static bool has_all(const struct roster *roster, const struct roster *wanted)
{
    for (uint32_t i = 0; i < wanted->count; i++) {
        if (!roster_find(roster, span_of(wanted->profiles[i].gamertag))) return false;
    }
    return true;
}

static playlog_result add_missing(const char *path, const struct roster_file *source,
                                  uint32_t *added_count, playlog_error *error)
{
    /* With nothing to add, not even the directory or the lock file is made. */
    struct roster present;
    TRY(roster_read(path, &present, error));
    if (has_all(&present, &source->roster)) return PLAYLOG_OK;

    /* It is read again under the lock, since another game may have changed it meanwhile. */
    struct file_lock lock;
    TRY(lock_roster(path, &lock, error));
    struct roster_file file;
    playlog_result result = load(path, &file, error);
    if (result == PLAYLOG_OK) result = extend(path, &file, source, added_count, error);
    json_document_free(&file.document);
    file_unlock(&lock);
    return result;
}

static playlog_result parse_patch(const struct profile *profile, uint32_t settings,
                                  struct json_document *patch, playlog_error *error)
{
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    profile_put_patch(&json, profile, settings);
    playlog_result result = fail_no_memory(error);
    if (!text.failed)
        result =
            json_parse(buffer_span(&text), ROSTER_FILE, (struct json_options){0}, patch, error);
    buffer_free(&text);
    return result;
}

/* What a new profile is written with. */
static uint32_t settings_in_use(const struct profile *profile)
{
    uint32_t settings = SETTING_BIT(SETTING_AUTO_SIGN_IN);
    for (enum profile_setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (profile_get(profile, setting) != 0) settings |= SETTING_BIT(setting);
    }
    return settings;
}

static playlog_result add_or_patch(const char *path, struct roster_file *file,
                                   struct profile profile, uint32_t changed,
                                   struct roster_file *source, playlog_error *error)
{
    TRY(load(path, file, error));
    const struct profile *known = roster_find(&file->roster, span_of(profile.gamertag));
    if (!known) {
        uint32_t added_count = 0;
        TRY(parse_patch(&profile, settings_in_use(&profile), &source->document, error));
        admit(source, &profile, source->document.root);
        return extend(path, file, source, &added_count, error);
    }
    if (changed == 0) return PLAYLOG_OK;

    memcpy(profile.gamertag, known->gamertag, sizeof profile.gamertag); /* Its spelling stays. */
    TRY(parse_patch(&profile, changed, &source->document, error));
    file->patched = file->objects[known - file->roster.profiles];
    file->patch = source->document.root;
    return save(path, file, file->roster.count, error);
}

playlog_result roster_save(const char *path, const struct profile *profile, uint32_t changed,
                           playlog_error *error)
{
    struct span gamertag = span_of(profile->gamertag);
    if (!is_profile_name(gamertag))
        return fail(error, PLAYLOG_INVALID_GAMERTAG, "%s is not " PROFILE_NAME_RULE,
                    json_quote(gamertag).text);
    struct roster present;
    TRY(roster_read(path, &present, error));
    if (changed == 0 && roster_find(&present, gamertag)) return PLAYLOG_OK;

    struct file_lock lock;
    struct roster_file file;
    struct roster_file source = {0};
    TRY(lock_roster(path, &lock, error));
    playlog_result result = add_or_patch(path, &file, *profile, changed, &source, error);
    json_document_free(&source.document);
    json_document_free(&file.document);
    file_unlock(&lock);
    return result;
}

playlog_result roster_merge(const char *path, const char *source_path, uint32_t *added_count,
                            playlog_error *error)
{
    *added_count = 0;
    struct roster_file source;
    playlog_result result = load(source_path, &source, error);
    if (result == PLAYLOG_OK) result = add_missing(path, &source, added_count, error);
    json_document_free(&source.document);
    return result;
}

static playlog_result leave_out(const char *path, struct roster_file *file, struct span gamertag,
                                bool *removed, playlog_error *error)
{
    TRY(load(path, file, error));
    file->removed = gamertag;
    const struct json *profiles = json_member(file->document.root, "profiles");
    for (const struct json *object = json_first(profiles); object; object = json_next(object))
        *removed |= is_removed(file, object);
    return *removed ? save(path, file, file->roster.count, error) : PLAYLOG_OK;
}

playlog_result roster_remove(const char *path, struct span gamertag, bool *removed,
                             playlog_error *error)
{
    *removed = false;
    if (file_status(path).kind == FILE_MISSING) return PLAYLOG_OK;
    struct file_lock lock;
    struct roster_file file;
    TRY(lock_roster(path, &lock, error));
    playlog_result result = leave_out(path, &file, gamertag, removed, error);
    json_document_free(&file.document);
    file_unlock(&lock);
    return result;
}

playlog_result roster_path_in_store(const char *store, struct path *path, playlog_error *error)
{
    return path_format(path, error, "%s/" ROSTER_FILE, store);
}

playlog_result roster_copy_between_stores(const char *from, const char *to, playlog_error *error)
{
    struct path source;
    struct path target;
    uint32_t added_count = 0;
    TRY(roster_path_in_store(from, &source, error));
    TRY(roster_path_in_store(to, &target, error));
    if (file_status(target.text).kind != FILE_MISSING)
        return roster_merge(target.text, source.text, &added_count, error);

    struct buffer text = {0};
    playlog_result result = file_read(source.text, INT32_MAX, &text, error);
    if (result == PLAYLOG_OK) result = file_replace(target.text, buffer_span(&text), SYNCED, error);
    buffer_free(&text);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}
