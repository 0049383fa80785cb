#include "tests/online/proofs/other_client.h"

#include "io/system.h"
#include "tests/online/proofs/tally.h"
#include "tests/service/operations/given.h"

#include <inttypes.h>

static struct player sign_in(const char *gamertag)
{
    return signed_in(&(struct player){gamertag, gamertag, .password = "tide-and-timber"}, GAME);
}

bool other_client_sync(struct claimed it)
{
    struct player player = sign_in(it.gamertag);
    const char *honest = "{'pace':{'type':'single','value':0.1},'laps':{'type':'int32','value':0},"
                         "'crew':{'type':'string','value':'Tern'}}";
    const struct json *result =
        ok(&player, "playlog.sync",
           "{'clockTicks':%" PRId64 ",'runs':[{'session':'%s','facts':[{'sequence':%" PRIu64
           ",'ticks':%" PRId64 ",'board':'%s','rating':%" PRId64 ",'columns':%s}]}]}",
           clock_now(), it.session, it.sequence, clock_now(), it.board ? it.board : TALLY_BOARD,
           it.rating, it.columns ? it.columns : honest);
    return json_member(result, "recordings") != NULL;
}

const char *other_client_upload(struct claimed it, const char *kind, struct span bytes)
{
    static uint32_t uploads;
    struct player player = sign_in(it.gamertag);
    const char *id = text("%032" PRIx32, ++uploads);
    const char *code = call(&player, "playlog.upload",
                            "{'upload':'%s','kind':'%s','size':%zu,'subject':'%s%016" PRIx64
                            "','label':'','gamertags':[]}",
                            id, kind, bytes.size, it.session, it.sequence)
                           .code;
    struct reader rest = reader_of(bytes);
    for (int piece = 0; rest.left > 0 && strcmp(code, "OK") == 0; piece++) {
        struct buffer data = {0};
        struct json_writer json = json_writer_of(&data, JSON_COMPACT);
        json_put_base64(&json, get_bytes(&rest, rest.left < 32768 ? rest.left : 32768));
        ok(&player, "playlog.uploadPiece", "{'upload':'%s','piece':%d,'data':%.*s}", id, piece,
           SPAN_PRINT(buffer_span(&data)));
        buffer_free(&data);
    }
    return code;
}

const char *other_client_commit(const char *gamertag, int64_t rating)
{
    struct player player = sign_in(gamertag);
    player.id = string_at(ok(&player, "gamer.lookup", "%s", naming(&player)), "userId");
    submit_rating(&player, TALLY_BOARD, rating);
    return each_at(standings(&player, TALLY_BOARD), "entries", "rating");
}
