#include "io/log/serving.h"

#define SIGN_PREFIX "serving-"

static bool find_sign(const struct log *log, const struct session_id *session, struct path *path)
{
    playlog_error error;
    return path_format(path, &error, "%s/" SIGN_PREFIX "%s", log_directory(log),
                       session_id_hex(session).text) == PLAYLOG_OK;
}

/* Also those that crashes have left. */
static void delete_signs(const struct log *log)
{
    struct listing files;
    playlog_error error;
    if (directory_list(log_directory(log), &files, &error) != PLAYLOG_OK) return;
    for (uint32_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        struct path path;
        if (strncmp(name, SIGN_PREFIX, strlen(SIGN_PREFIX)) == 0 &&
            path_format(&path, &error, "%s/%s", log_directory(log), name) == PLAYLOG_OK)
            file_remove(path.text);
    }
    listing_free(&files);
}

void serving_sign_show(struct serving_sign *sign, const struct log *log,
                       const struct session_id *session)
{
    if (memcmp(&sign->session, session, sizeof *session) == 0) return;
    if (sign->is_up) file_unlock(&sign->lock);
    delete_signs(log);

    struct path path;
    playlog_error error;
    sign->session = *session;
    sign->is_up = find_sign(log, session, &path) &&
                  file_try_lock(path.text, &sign->lock, &error) == PLAYLOG_OK;
}

void serving_sign_remove(struct serving_sign *sign, const struct log *log)
{
    if (!sign->is_up) return;
    delete_signs(log);
    file_unlock(&sign->lock);
    *sign = (struct serving_sign){0};
}

bool session_is_serving(const struct log *log, const struct session_id *session)
{
    struct path path;
    return find_sign(log, session, &path) && file_is_locked(path.text);
}
