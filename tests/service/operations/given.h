/* Situations that the tests of several operations start from. JSON is given with ' for ". */
#ifndef TESTS_SERVICE_OPERATIONS_GIVEN_H
#define TESTS_SERVICE_OPERATIONS_GIVEN_H

#include "tests/service/support/calls.h"

#define OTHER_GAME "orchard"
#define NO_PROPERTIES "[null,null,null,null,null,null,null,null]"

/* The real clock runs on beneath pass_seconds, so a test stays SLACK short of any deadline. */
enum {
    SLACK = 15,
    MINUTE = 60,
    HOUR = 3600,
    DAY = 86400,
};

/* These three are strangers, and are signed in to GAME when a test of a COMPANY_SUITE begins. */
extern struct player pell, wren, moss;

void company_enter(void);
#define COMPANY_SUITE(name) SERVICE_SUITE_FROM(name, company_enter)

/* These return the object `base` with `changes` added or replaced, or without one member. */
const char *changed(const char *base, const char *changes);
const char *without(const char *base, const char *name);

/* Each of these changes to the arguments must bring that refusal. */
void expect_changes_refused(struct place place, const char *code, const struct player *player,
                            const char *operation, const char *base, const char *const *changes);
#define refused_with_each(code, player, operation, base, ...) \
    expect_changes_refused(HERE, (code), (player), (operation), (base), WORDS(__VA_ARGS__))

/* These return copies of a player that differ in one thing. */
struct player with_request_id(const struct player *player, const char *id);
struct player in_other_game(const struct player *player);

/* Creates players named Crew0, Crew1 and so on. */
void new_crew(struct player *crew, size_t count);

/* Signs in again, after a jump of the clock that outlasts the access token. */
void sign_in_again(struct player *player);

int64_t server_time(const struct player *player);

const char *naming(const struct player *player);
const char *credentials_of(const struct player *player);
const char *refresh_token_of(const struct player *player);

/* Returns a JSON array of the players' access tokens. */
const char *token_array(const struct player *const *players);
#define TOKENS(...) token_array((const struct player *const[]){__VA_ARGS__, NULL})

void befriend(const struct player *one, const struct player *other);
const struct json *friends_of(const struct player *player);
void write_to(const struct player *from, const struct player *to, const char *words);
const struct json *inbox_of(const struct player *player);

/* Invites a friend, who accepts. Gives the party's ID. */
const char *bring_to_party(const struct player *member, const struct player *newcomer);

/* Returns the settings of a player session with four public slots and only the host in it. */
const char *session_settings(const struct player *host);

/* Creates such a session with these changes, and returns its ID. */
const char *host_session(const struct player *host, const char *changes);

/* Each of these gives the snapshot. */
const struct json *join_session(const struct player *player, const char *session);
const struct json *snapshot_for(const struct player *member, const char *session);
const struct json *update_session(const struct player *host, const char *session,
                                  const char *changes);

/* Lets that time pass, up to an hour, while the host keeps the session alive. */
void keep_session_for(const struct player *host, const char *session, int64_t seconds);

const char *in_session(const char *session);
const char *entering(const char *session, const char *tokens);

/* These return the arguments of an update that changes nothing, and of a search for any lobby. */
const char *same_settings(const struct json *snapshot);
#define ANY_LOBBY \
    "{'kind':'player','localCount':1,'properties':" NO_PROPERTIES ",'start':0,'limit':32}"

/* Each gives an ID or a ticket. */
const char *invite(const struct player *from, const char *session, const struct player *to);
const char *relay_ticket(const struct player *player, const char *session);

/* These describe and define an achievement worth 10 in GAME, with these changes. */
const char *achievement_definition(const char *key);
void define_achievement(const char *key, const char *changes);

/* These describe and define a board in GAME, mode 0, that keeps the highest rating. */
const char *board_definition(const char *key);
void define_board(const char *key, const char *changes);
void seed_row(const char *key, const struct player *player, int64_t rating);

const char *board_page(const char *key);
const struct json *standings(const struct player *reader, const char *key);

/* Opens an epoch for the player alone, and gives its ID. */
const char *begin_game(const struct player *player);
const char *row(const struct player *player, const char *key, int64_t rating);
const char *committing(const char *gameplay, const char *rows);
void submit_rating(const struct player *player, const char *key, int64_t rating);

/* Writes the headers of a square PNG, and zeros up to `size` bytes. */
void write_png(const char *path, uint32_t side, size_t size);

/* Imports such a file, picture.png, and gives its hash. */
const char *import_png(const char *game, size_t size);

/* The last two get a file. They return the status, and then its type or the refusal's code. */
const char *headers_of(const char *game, const char *token);
const char *fetch_with(const char *hash, const char *headers);
const char *download(const struct player *player, const char *hash);

/* Returns whether these bytes are anywhere in the store's data file. */
bool data_file_has(const char *bytes);

/* Runs `playlog WORD... --json` on the server's store, for GAME. */
#define inspect(...) json_of(span_of(store_tool(__VA_ARGS__, "--json")))
#define store_tool(...) server_tool(__VA_ARGS__, "--game", GAME)

#endif
