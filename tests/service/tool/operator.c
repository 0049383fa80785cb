#include "tests/service/tool/operator.h"

#include "service/executor/passwords.h"

void operated_enter(void)
{
    service_enter();
    write_quoted("title/GamerServices/Achievements.json",
                 "[{'key':'win','name':'Winner','score':20},{'key':'finish','score':5}]");
    write_quoted("title/GamerServices/Leaderboards.json",
                 "[{'key':'best','keep':'best','maximum':1000},{'key':'latest'},"
                 "{'key':'sum','keep':'sum','maximum':50},"
                 "{'key':'weekly','keep':'best','season':'weekly'},"
                 "{'key':'BestScoreRecent','keep':'best'}]");
    admin("provision", GAME, "title");
    admin("provision", OTHER_GAME, "title");
    server_start(NULL);
}

const char *send_rating(const struct player *player, const char *board, int mode, int rating)
{
    const struct json *begun = ok(player, "leaderboards.game.begin",
                                  "{'kind':'local','participants':['%s']}", player->token);
    return call(player, "leaderboards.game.commit",
                "{'gameplay':'%s','entries':[{'userId':'%s','key':'%s','mode':%d,'rating':%d,"
                "'columns':{}}]}",
                string_at(begun, "gameplay"), player->id, board, mode, rating)
        .code;
}

const char *ratings_on(const struct player *reader, const char *board, int mode)
{
    const struct json *page =
        ok(reader, "leaderboards.read", "{'key':'%s','mode':%d,'start':0,'size':10}", board, mode);
    return each_at(page, "entries", "rating");
}

const char *lines_of_accounts(uint32_t count)
{
    struct password_verifier verifier;
    cr_assert(verifier_make(span_of(IMPORTED_PASSWORD), &verifier));
    return repeated(text("{'username':'user#','gamertag':'Tag#','verifier':'%s'}\n", verifier.text),
                    "", count);
}
