#include "tests/service/operations/given.h"

#include "tests/support/avatar_catalog.h"

#include <inttypes.h>

struct player pell, wren, moss;

void company_enter(void)
{
    served_enter();
    pell = new_player("Pell");
    wren = new_player("Wren");
    moss = new_player("Moss");
}

static const char *merged(const char *base, const char *changes, const char *left_out)
{
    const struct json *added = parsed(changes);
    struct buffer out = {0};
    struct json_writer json = json_writer_of(&out, JSON_COMPACT);
    json_begin_object(&json);
    for (const struct json *it = json_first(parsed(base)); it; it = json_next(it)) {
        if (!json_member(added, json_name(it).data) &&
            !span_equal(json_name(it), span_of(left_out)))
            json_put_value(json_key_span(&json, json_name(it)), it);
    }
    for (const struct json *it = json_first(added); it; it = json_next(it))
        json_put_value(json_key_span(&json, json_name(it)), it);
    json_end_object(&json);
    const char *object = text("%.*s", SPAN_PRINT(buffer_span(&out)));
    buffer_free(&out);
    return object;
}

const char *changed(const char *base, const char *changes)
{
    return merged(base, changes, NULL);
}

const char *without(const char *base, const char *name)
{
    return merged(base, "{}", name);
}

void expect_changes_refused(struct place place, const char *code, const struct player *player,
                            const char *operation, const char *base, const char *const *changes)
{
    for (; *changes; changes++)
        call_expecting(place, code, player, operation, changed(base, *changes));
}

struct player with_request_id(const struct player *player, const char *id)
{
    struct player copy = *player;
    copy.request_id = id;
    return copy;
}

struct player in_other_game(const struct player *player)
{
    static bool exists;
    if (!exists) admin("title", OTHER_GAME, "Orchard");
    exists = true;
    return signed_in(player, OTHER_GAME);
}

void new_crew(struct player *crew, size_t count)
{
    for (size_t i = 0; i < count; i++)
        crew[i] = new_player(text("Crew%zu", i));
}

void sign_in_again(struct player *player)
{
    *player = signed_in(player, player->game);
}

int64_t server_time(const struct player *player)
{
    return int_at(ok(player, "auth.ping", "{}"), "serverTime");
}

const char *naming(const struct player *player)
{
    return text("{'gamertag':'%s'}", player->gamertag);
}

const char *credentials_of(const struct player *player)
{
    return text("{'username':'%s','password':'%s'}", player->username, player->password);
}

const char *refresh_token_of(const struct player *player)
{
    return text("{'refreshToken':'%s'}", player->refresh_token);
}

const char *token_array(const struct player *const *players)
{
    const char *items = text("'%s'", (*players)->token);
    while (*++players)
        items = text("%s,'%s'", items, (*players)->token);
    return text("[%s]", items);
}

void befriend(const struct player *one, const struct player *other)
{
    ok(one, "friends.add", "%s", naming(other));
    ok(other, "friends.accept", "%s", naming(one));
}

const struct json *friends_of(const struct player *player)
{
    return json_at(ok(player, "friends.list", "{}"), "friends");
}

void write_to(const struct player *from, const struct player *to, const char *words)
{
    ok(from, "messages.send", "{'gamertags':['%s'],'text':'%s'}", to->gamertag, words);
}

const struct json *inbox_of(const struct player *player)
{
    return ok(player, "messages.list", "{'start':0,'limit':32}");
}

const char *bring_to_party(const struct player *member, const struct player *newcomer)
{
    befriend(member, newcomer);
    const char *party = string_at(ok(member, "parties.invite", "%s", naming(newcomer)), "party.id");
    ok(newcomer, "parties.accept", "{'party':'%s'}", party);
    return party;
}

const char *session_settings(const struct player *host)
{
    return text("{'kind':'player','maxGamers':4,'privateSlots':0,'properties':" NO_PROPERTIES
                ",'allowJoinInProgress':false,'participants':%s}",
                TOKENS(host));
}

const char *host_session(const struct player *host, const char *changes)
{
    return string_at(ok(host, "sessions.create", "%s", changed(session_settings(host), changes)),
                     "session");
}

const char *in_session(const char *session)
{
    return text("{'session':'%s'}", session);
}

const char *entering(const char *session, const char *tokens)
{
    return text("{'session':'%s','participants':%s}", session, tokens);
}

const struct json *join_session(const struct player *player, const char *session)
{
    return ok(player, "sessions.join", "%s", entering(session, TOKENS(player)));
}

const struct json *snapshot_for(const struct player *member, const char *session)
{
    return ok(member, "sessions.get", "%s", in_session(session));
}

void keep_session_for(const struct player *host, const char *session, int64_t seconds)
{
    for (; seconds > 0; seconds -= MINUTE) {
        pass_seconds(seconds < MINUTE ? seconds : MINUTE);
        ok(host, "sessions.touch", "%s", in_session(session));
    }
}

const char *same_settings(const struct json *snapshot)
{
    return members_at(snapshot, "",
                      "{'session':0,'revision':0,'maxGamers':0,'privateSlots':0,'properties':0,"
                      "'state':0,'allowJoinInProgress':0}");
}

const struct json *update_session(const struct player *host, const char *session,
                                  const char *changes)
{
    const char *settings = changed(same_settings(snapshot_for(host, session)), changes);
    return ok(host, "sessions.update", "%s", settings);
}

const char *invite(const struct player *from, const char *session, const struct player *to)
{
    return string_at(ok(from, "invites.send", "%s", changed(in_session(session), naming(to))),
                     "invite");
}

const char *relay_ticket(const struct player *player, const char *session)
{
    return string_at(ok(player, "sessions.relayTicket", "%s", entering(session, TOKENS(player))),
                     "ticket");
}

const char *achievement_definition(const char *key)
{
    return text("{'key':'%s','name':'Name of %s','description':'Done.','howToEarn':'Do it.',"
                "'score':10}",
                key, key);
}

void define_achievement(const char *key, const char *changes)
{
    expect_text(admin_fed(changed(achievement_definition(key), changes), "achievement", GAME), "");
}

const char *board_definition(const char *key)
{
    return text("{'key':'%s','mode':0,'ascending':false,'aggregation':'best','arbitrated':false,"
                "'columns':{}}",
                key);
}

void define_board(const char *key, const char *changes)
{
    expect_text(admin_fed(changed(board_definition(key), changes), "leaderboard", GAME), "");
}

void seed_row(const char *key, const struct player *player, int64_t rating)
{
    const char *seed = changed(without(row(player, key, rating), "userId"), naming(player));
    expect_text(admin_fed(seed, "seed-leaderboard", GAME), "");
}

const char *board_page(const char *key)
{
    return text("{'key':'%s','mode':0,'start':0,'size':100}", key);
}

const struct json *standings(const struct player *reader, const char *key)
{
    return ok(reader, "leaderboards.read", "%s", board_page(key));
}

const char *begin_game(const struct player *player)
{
    return string_at(
        ok(player, "leaderboards.game.begin", "{'kind':'local','participants':%s}", TOKENS(player)),
        "gameplay");
}

const char *row(const struct player *player, const char *key, int64_t rating)
{
    return text("{'userId':'%s','key':'%s','mode':0,'rating':%" PRId64 ",'columns':{}}", player->id,
                key, rating);
}

const char *committing(const char *gameplay, const char *rows)
{
    return text("{'gameplay':'%s','entries':[%s]}", gameplay, rows);
}

void submit_rating(const struct player *player, const char *key, int64_t rating)
{
    ok(player, "leaderboards.game.commit", "%s",
       committing(begin_game(player), row(player, key, rating)));
}

void write_png(const char *path, uint32_t side, size_t size)
{
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    const uint8_t big_endian[] = {0, 0, (uint8_t)(side >> 8), (uint8_t)side};
    struct buffer png = {0};
    put_bytes(&png, start, sizeof start - 1);
    put_bytes(&png, big_endian, sizeof big_endian);
    put_bytes(&png, big_endian, sizeof big_endian);
    while (png.size < size && !png.failed)
        put_byte(&png, 0);
    write_file(path, (struct span){png.data, size});
    buffer_free(&png);
}

const char *import_png(const char *game, size_t size)
{
    write_png("picture.png", 64, size);
    return admin("asset", game, "image/png", "picture.png");
}

const char *headers_of(const char *game, const char *token)
{
    return text("Authorization: Bearer %s\r\nX-CNA-Game: %s\r\n", token, game);
}

const char *fetch_with(const char *hash, const char *headers)
{
    struct raw_connection connection = server_connect(NULL);
    struct raw_response response;
    cr_assert(raw_get(&connection, text("/cna/v1/files/%s", hash), headers, &response));
    const char *detail = text("%.*s", SPAN_PRINT(response_header(&response, "Content-Type")));
    cr_expect(span_equal(response_header(&response, "Cache-Control"), span_of("no-store")));
    if (response.status == 200) {
        expect_text(sha256_of(response.body), hash);
    } else {
        expect_text(detail, "application/json");
        expect_text(reply_of(response.body).id, "");
        detail = reply_of(response.body).code;
    }
    raw_close(&connection);
    return text("%d %s", response.status, detail);
}

const char *download(const struct player *player, const char *hash)
{
    return fetch_with(hash, headers_of(player->game, player->token));
}

bool data_file_has(const char *bytes)
{
    struct buffer content = {0};
    playlog_error error;
    assert_ok(file_read(DATABASE "/data.mdb", SIZE_MAX, &content, &error));
    bool has = span_find(buffer_span(&content), span_of(bytes)) != SIZE_MAX;
    buffer_free(&content);
    return has;
}
