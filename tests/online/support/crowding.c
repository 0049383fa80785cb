#include "tests/online/support/crowding.h"

#include "tests/service/support/calls.h"

enum {
    MODES_MAX = 1024,
    ENTRIES_MAX = 128,
};

void use_up_modes(const char *username, const char *password, const char *board)
{
    struct player account = {.game = GAME};
    const struct json *credentials =
        ok(&account, "auth.login", "{'username':'%s','password':'%s'}", username, password);
    take_credentials(&account, credentials);
    account.id = string_at(credentials, "identity.userId");
    for (int mode = 1; mode <= MODES_MAX;) {
        struct buffer entries = {0};
        for (int i = 0; i < ENTRIES_MAX; i++, mode++) {
            const char *entry =
                text("%s{'userId':'%s','key':'%s','mode':%d,'rating':1,'columns':{}}",
                     i > 0 ? "," : "", account.id, board, mode);
            put_bytes(&entries, entry, strlen(entry));
        }
        const struct json *begun = ok(&account, "leaderboards.game.begin",
                                      "{'kind':'local','participants':['%s']}", account.token);
        ok(&account, "leaderboards.game.commit", "{'gameplay':'%s','entries':[%.*s]}",
           string_at(begun, "gameplay"), SPAN_PRINT(buffer_span(&entries)));
        buffer_free(&entries);
    }
}
