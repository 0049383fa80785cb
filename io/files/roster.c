#include "io/files/roster.h"

#include "io/files/characters.h"
#include "io/files/profile.h"
#include "io/json/writer.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ROSTER_SIZE_MAX = 262144,
    ROSTER_VERSION = 1,
    ROSTER_INDENT = 1
};

#define ERASURES "erasures"
#define REPAIR_ADVICE ". The file is left as it is; repair it, or move it away"

/* This is a loaded profiles.json, and the edits that `save` is to make to it. */
struct roster_file {
    const char *path;
    struct file_lock lock;
    bool is_locked;
    struct json_document document;
    struct roster roster;                             /* the valid profiles, then any added ones */
    const struct json *objects[PLAYLOG_PROFILES_MAX]; /* the object that each came from */
    uint32_t added_count;
    struct span removed;      /* a gamertag to leave out */
    const char *erasure;      /* an id to add to "erasures" */
    roster_filter *is_erased; /* With that id, it selects more gamertags to leave out. */
    const void *context;
    const struct json *patched; /* an object to write with `patch` applied */
    const struct json *patch;
};

/* Adds a profile, unless the roster has its name already. Returns false if the roster is full. */
static bool add_profile(struct roster_file *file, const struct profile *profile,
                        const struct json *object)
{
    struct roster *roster = &file->roster;
    if (roster_find(roster, span_of(profile->gamertag))) return true;
    if (roster->count == PLAYLOG_PROFILES_MAX) return false;
    file->objects[roster->count] = object;
    roster->profiles[roster->count++] = *profile;
    return true;
}

static playlog_result read_profiles(struct roster_file *file, playlog_error *error)
{
    const char *path = file->path;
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
        if (profile_from_json(object, &profile)) add_profile(file, &profile, object);
    }
    return PLAYLOG_OK;
}

static playlog_result load(struct roster_file *file, playlog_error *error)
{
    struct json_options options = {.size_max = ROSTER_SIZE_MAX};
    playlog_result result = json_read_file(file->path, options, &file->document, error);
    if (result == PLAYLOG_NOT_FOUND) {
        struct span empty = span_of("{\"profiles\": [], \"version\": 1}");
        result = json_parse(empty, file->path, options, &file->document, error);
    }
    if (result == PLAYLOG_MALFORMED_MESSAGE || result == PLAYLOG_LIMIT_EXCEEDED)
        return fail(error, PLAYLOG_DAMAGED, "%s" REPAIR_ADVICE, error->message);
    return result == PLAYLOG_OK ? read_profiles(file, error) : result;
}

/* Loads the file for an edit. The lock keeps other games from changing it until `unload`. */
static playlog_result lock_and_load(struct roster_file *file, playlog_error *error)
{
    if (!file->path[0])
        return fail(error, PLAYLOG_STORAGE,
                    "there is no place for profiles.json; set CNA_GAMER_SERVICES_PROFILES_DIR");
    struct path place;
    TRY(path_format(&place, error, "%s", file->path));
    if (path_go_up(&place)) TRY(directory_create(place.text, error));
    TRY(path_format(&place, error, "%s.lock", file->path));
    TRY(file_lock(place.text, &file->lock, error));
    file->is_locked = true;
    return load(file, error);
}

/* Releases a file, whether or not it was loaded. */
static void unload(struct roster_file *file)
{
    json_document_free(&file->document);
    if (file->is_locked) file_unlock(&file->lock);
}

static void review_profiles(const struct roster_file *file, struct remarks *objections)
{
    const struct json *root = file->document.root;
    struct profile_review review = {file->path, .objections = objections};
    profile_review_top_level(&review, root);
    uint32_t counted = 0;
    const struct json *object = json_first(json_member(root, "profiles"));
    for (; object; object = json_next(object)) {
        struct profile profile;
        const char *cause = "the roster is full";
        if (counted < file->roster.count && object == file->objects[counted]) {
            review.gamertag = span_of(file->roster.profiles[counted++].gamertag);
            profile_review(&review, object);
            continue;
        }
        if (!profile_from_json(object, &profile))
            cause = "it needs a \"gamertag\" that is " PROFILE_NAME_RULE;
        else if (roster_find(&file->roster, span_of(profile.gamertag)))
            cause = "an earlier one has its gamertag";
        remarks_add(objections, (struct span){0},
                    "%s, line %" PRIu32 ": this profile is skipped, as %s", file->path,
                    json_source_line(object), cause);
    }
}

playlog_result roster_review(const char *path, struct roster *roster, struct remarks *objections,
                             playlog_error *error)
{
    struct roster_file file = {.path = path};
    playlog_result result = load(&file, error);
    if (result == PLAYLOG_OK && objections) review_profiles(&file, objections);
    *roster = file.roster;
    unload(&file);
    return result;
}

playlog_result roster_read(const char *path, struct roster *roster, playlog_error *error)
{
    return roster_review(path, roster, NULL, error);
}

/* Tells whether an object, valid as a profile or not, has the gamertag that is to be removed. */
static bool is_removed(const struct roster_file *file, const struct json *object)
{
    struct span gamertag;
    if (!json_get_string(json_member(object, "gamertag"), &gamertag)) return false;
    if (file->is_erased) return file->is_erased(gamertag, file->context);
    return file->removed.size > 0 && span_equal_ignoring_case(gamertag, file->removed);
}

/* Writes all the objects that the file had, valid or not, and then the added profiles. */
static void put_profiles(struct json_writer *json, const struct json *old_profiles,
                         const struct roster_file *file)
{
    json_begin_array(json);
    for (const struct json *object = json_first(old_profiles); object; object = json_next(object)) {
        if (object == file->patched)
            json_put_patched(json, object, file->patch);
        else if (!is_removed(file, object))
            json_put_sorted(json, object);
    }
    for (uint32_t i = file->roster.count - file->added_count; i < file->roster.count; i++)
        json_put_sorted(json, file->objects[i]);
    json_end_array(json);
}

static const struct json *first_erasure(const struct roster_file *file)
{
    const struct json *ids = json_member(file->document.root, ERASURES);
    return json_is(ids, JSON_ARRAY) ? json_first(ids) : NULL;
}

static void put_erasures(struct json_writer *json, const struct roster_file *file)
{
    json_begin_array(json_key(json, ERASURES));
    for (const struct json *id = first_erasure(file); id; id = json_next(id))
        json_put_sorted(json, id);
    json_put_text(json, file->erasure);
    json_end_array(json);
}

static void render(const struct roster_file *file, struct buffer *text)
{
    json_members members = {0};
    if (!json_sort_members(file->document.root, &members)) text->failed = true;

    struct json_writer json = json_writer_of(text, ROSTER_INDENT);
    json_begin_object(&json);
    if (file->erasure) put_erasures(&json, file);
    for (uint32_t i = 0; i < members.count; i++) {
        const struct json *member = members.items[i];
        if (file->erasure && span_equal(json_name(member), span_of(ERASURES))) continue;
        json_key_span(&json, json_name(member));
        if (span_equal(json_name(member), span_of("profiles")))
            put_profiles(&json, member, file);
        else
            json_put_sorted(&json, member);
    }
    json_end_object(&json);
    put_byte(text, '\n');
    free(members.items);
}

static playlog_result save(const struct roster_file *file, playlog_error *error)
{
    struct buffer text = {0};
    render(file, &text);
    playlog_result result = PLAYLOG_OK;
    if (text.failed) {
        result = fail_no_memory(error);
    } else if (text.size > ROSTER_SIZE_MAX) {
        result = fail(error, PLAYLOG_LIMIT_EXCEEDED,
                      "%s would grow to %zu bytes, and the limit is %d; remove something from it",
                      file->path, text.size, ROSTER_SIZE_MAX);
    } else {
        result = file_replace(file->path, buffer_span(&text), SYNCED, error);
    }
    buffer_free(&text);
    return result;
}

/* Adds the profiles of `source` that the file lacks, and saves as many of them as fit. */
static playlog_result add_and_save(struct roster_file *file, const struct roster_file *source,
                                   uint32_t *added_count, playlog_error *error)
{
    uint32_t count_before = file->roster.count;
    const struct profile *left_out = NULL;
    for (uint32_t i = 0; i < source->roster.count && !left_out; i++) {
        const struct profile *profile = &source->roster.profiles[i];
        if (!add_profile(file, profile, source->objects[i])) left_out = profile;
    }
    file->added_count = file->roster.count - count_before;
    if (file->added_count > 0) TRY(save(file, error));
    *added_count = file->added_count;
    if (!left_out) return PLAYLOG_OK;
    return fail(error, PLAYLOG_LIMIT_EXCEEDED,
                "no room for \"%s\": %s has the limit of %d profiles; remove one from it",
                left_out->gamertag, file->path, PLAYLOG_PROFILES_MAX);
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

/* Returns the settings that a new profile is written with. */
static uint32_t settings_in_use(const struct profile *profile)
{
    uint32_t settings = SETTING_BIT(SETTING_AUTO_SIGN_IN);
    if (profile->name.renamed > 0) settings |= DISPLAY_NAME_BIT;
    if (profile->avatar.own.origin != AVATAR_NONE) settings |= AVATAR_BIT;
    for (enum profile_setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (profile_get(profile, setting) != 0) settings |= SETTING_BIT(setting);
    }
    return settings;
}

/* `source` holds the profile's JSON until the file is saved. */
static playlog_result add_or_patch(struct roster_file *file, struct profile profile,
                                   uint32_t changed, struct roster_file *source,
                                   playlog_error *error)
{
    TRY(lock_and_load(file, error));
    const struct profile *known = roster_find(&file->roster, span_of(profile.gamertag));
    if (!known) {
        uint32_t added_count = 0;
        TRY(parse_patch(&profile, settings_in_use(&profile), &source->document, error));
        add_profile(source, &profile, source->document.root);
        return add_and_save(file, source, &added_count, error);
    }
    if (changed == 0) return PLAYLOG_OK;

    memcpy(profile.gamertag, known->gamertag, sizeof profile.gamertag); /* Its spelling stays. */
    TRY(parse_patch(&profile, changed, &source->document, error));
    file->patched = file->objects[known - file->roster.profiles];
    file->patch = source->document.root;
    return save(file, error);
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

    struct roster_file file = {.path = path};
    struct roster_file source = {0};
    playlog_result result = add_or_patch(&file, *profile, changed, &source, error);
    unload(&source);
    unload(&file);
    return result;
}

static playlog_result merge(struct roster_file *file, struct roster_file *source,
                            uint32_t *added_count, playlog_error *error)
{
    /* It first reads without the lock: with nothing to add, no directory or lock file is made. */
    struct roster present;
    TRY(load(source, error));
    TRY(roster_read(file->path, &present, error));
    for (uint32_t i = 0; i < source->roster.count; i++) {
        if (roster_find(&present, span_of(source->roster.profiles[i].gamertag))) continue;
        TRY(lock_and_load(file, error));
        return add_and_save(file, source, added_count, error);
    }
    return PLAYLOG_OK;
}

playlog_result roster_merge(const char *path, const char *source_path, uint32_t *added_count,
                            playlog_error *error)
{
    *added_count = 0;
    struct roster_file file = {.path = path};
    struct roster_file source = {.path = source_path};
    playlog_result result = merge(&file, &source, added_count, error);
    unload(&source);
    unload(&file);
    return result;
}

playlog_result roster_remove(const char *path, struct span gamertag, bool *removed,
                             playlog_error *error)
{
    *removed = false;
    if (file_status(path).kind == FILE_MISSING) return PLAYLOG_OK;
    struct roster_file file = {.path = path, .removed = gamertag};
    playlog_result result = lock_and_load(&file, error);
    if (result == PLAYLOG_OK) {
        const struct json *profiles = json_member(file.document.root, "profiles");
        for (const struct json *object = json_first(profiles); object; object = json_next(object))
            *removed |= is_removed(&file, object);
    }
    if (*removed) result = save(&file, error);
    unload(&file);
    return result;
}

static bool lacks_erasure(const struct roster_file *file)
{
    for (const struct json *id = first_erasure(file); id; id = json_next(id)) {
        struct span text;
        if (json_get_string(id, &text) && span_equal(text, span_of(file->erasure))) return false;
    }
    return true;
}

playlog_result roster_note_erasure(const char *path, const char *id, roster_filter *is_erased,
                                   const void *context, playlog_error *error)
{
    if (file_status(path).kind == FILE_MISSING) return PLAYLOG_OK;
    /* It first reads without the lock, since there is nearly always nothing to do. */
    struct roster_file seen = {.path = path, .erasure = id};
    playlog_result result = load(&seen, error);
    bool is_due = result == PLAYLOG_OK && lacks_erasure(&seen);
    unload(&seen);
    if (!is_due) return result;

    struct roster_file file = {path, .erasure = id, .is_erased = is_erased, .context = context};
    result = lock_and_load(&file, error);
    if (result == PLAYLOG_OK && lacks_erasure(&file)) result = save(&file, error);
    unload(&file);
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
