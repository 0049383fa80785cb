#include "service/cluster/conninfo.h"

#include "io/system.h"

enum {
    SETTINGS_MAX = 96 /* libpq has about half as many. */
};

static const char *value_of(const struct conninfo *conninfo, const char *keyword)
{
    for (const PQconninfoOption *it = conninfo->options; it->keyword; it++) {
        if (strcmp(it->keyword, keyword) == 0 && it->val) return it->val;
    }
    return "";
}

/* An unescaped @ or / in a URI's password puts a part of it where messages would quote it. */
static bool has_spilled_password(const struct conninfo *conninfo)
{
    const char *port = value_of(conninfo, "port");
    const char *at = strrchr(value_of(conninfo, "host"), '@');
    bool names_abstract_socket = at == value_of(conninfo, "host");
    return (at && !names_abstract_socket) || strchr(value_of(conninfo, "dbname"), '@') ||
           port[strspn(port, "0123456789,")] != '\0';
}

playlog_result conninfo_parse(const char *text, struct conninfo *conninfo, playlog_error *error)
{
    /* libpq's own message would quote the text. */
    conninfo->options = PQconninfoParse(text, NULL);
    if (conninfo->options && !has_spilled_password(conninfo)) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_ARGUMENT,
                "--postgres takes \"host=A,B port=N dbname=NAME user=NAME\" or "
                "postgresql://USER@A,B/NAME, in which a password must be quoted or escaped");
}

void conninfo_free(struct conninfo *conninfo)
{
    PQconninfoFree(conninfo->options);
    conninfo->options = NULL;
}

static bool is_list_of_hosts(const char *keyword)
{
    return strcmp(keyword, "host") == 0 || strcmp(keyword, "hostaddr") == 0 ||
           strcmp(keyword, "port") == 0;
}

/* Appends the list with its first `turns` items moved to its end, and a NUL. */
static void put_rotated(struct buffer *out, const char *list, uint32_t turns)
{
    uint32_t count = 1;
    for (const char *it = list; *it; it++)
        count += *it == ',';
    const char *start = list;
    for (turns %= count; turns > 0; turns--)
        start += strcspn(start, ",") + 1;
    put_text(out, start);
    if (start != list) {
        put_byte(out, ',');
        put_bytes(out, list, (size_t)(start - list) - 1);
    }
    put_byte(out, '\0');
}

PGconn *conninfo_connect(const struct conninfo *conninfo, uint32_t first_host)
{
    /* A later setting overrides an earlier one, so the first two are defaults. */
    const char *keywords[SETTINGS_MAX] = {"connect_timeout", "fallback_application_name"};
    const char *values[SETTINGS_MAX] = {"2", "playlogd"};
    struct buffer lists[3] = {{0}};
    size_t count = 2;
    size_t list_count = 0;
    bool has_memory = true;
    for (const PQconninfoOption *it = conninfo->options; it->keyword; it++) {
        if (!it->val || count + 2 == SETTINGS_MAX) continue;
        keywords[count] = it->keyword;
        values[count++] = it->val;
        if (!is_list_of_hosts(it->keyword)) continue;
        struct buffer *list = &lists[list_count++];
        put_rotated(list, it->val, first_host);
        values[count - 1] = list->data;
        has_memory = has_memory && !list->failed;
    }
    keywords[count] = "target_session_attrs";
    values[count] = "read-write";
    PGconn *connection = has_memory ? PQconnectdbParams(keywords, values, false) : NULL;
    for (size_t i = 0; i < list_count; i++)
        buffer_free(&lists[i]);
    return connection;
}

void conninfo_explain(const struct conninfo *conninfo, const char *message, playlog_error *error)
{
    const char *password = value_of(conninfo, "password");
    size_t password_size = strlen(password);
    char room[PLAYLOG_MESSAGE_SIZE];
    struct buffer line = buffer_over(room, sizeof room);
    while (*message) {
        size_t blanks = strspn(message, " \t\r\n");
        if (password_size > 0 && strncmp(message, password, password_size) == 0) {
            put_text(&line, "***");
            message += password_size;
        } else if (blanks > 0) {
            message += blanks;
            if (*message) put_byte(&line, ' ');
        } else {
            put_byte(&line, (uint8_t)*message++);
        }
    }
    error_format(error, PLAYLOG_STORAGE, "PostgreSQL: %.*s", SPAN_PRINT(buffer_span(&line)));
}
